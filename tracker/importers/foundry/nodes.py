"""Finding one's way in an actor's JSON."""

import re
from typing import Any

SIZE_CODES = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")


class Node:
    """A place in the JSON. What is absent, or of another shape than expected, is empty."""

    def __init__(self, value: Any) -> None:
        self._value = value

    def __getitem__(self, path: str | int) -> "Node":
        value = self._value
        if isinstance(path, int):
            return Node(value[path] if isinstance(value, list) and path < len(value) else None)
        for step in path.split("."):
            value = value.get(step) if isinstance(value, dict) else None
        return Node(value)

    def __bool__(self) -> bool:
        return bool(self._value) and self._value != "false"

    @property
    def is_false(self) -> bool:
        """Tells whether it is switched off, as opposed to absent."""
        return self._value in (False, "false")

    @property
    def system(self) -> "Node":
        """Returns its `system`, which was called `data` before Foundry 10."""
        return self["system"] or self["data"]

    @property
    def children(self) -> list["Node"]:
        values = self._value.values() if isinstance(self._value, dict) else self._value
        return [*map(Node, values)] if isinstance(self._value, dict | list) else []

    @property
    def keys(self) -> list[str]:
        return list(self._value) if isinstance(self._value, dict) else []

    @property
    def text(self) -> str:
        is_scalar = isinstance(self._value, str | int | float) and not isinstance(self._value, bool)
        return str(self._value).strip().removesuffix(".0") if is_scalar else ""

    @property
    def number(self) -> int:
        return int(self.text) if re.fullmatch(r"[+-]?[0-9]{1,9}", self.text) else 0


class Actor:
    def __init__(self, document: Node) -> None:
        self.system = document.system
        self.items = document["items"].children
        self.is_npc = document["type"].text == "npc"
        self.active_items = [item for item in self.items if _is_active(item)]
        size = self.system["traits.actualSize"].text or self.system["traits.size"].text
        self.size_code = size
        self.steps_above_medium = SIZE_CODES.index(size) - 4 if size in SIZE_CODES else 0

    def items_of(self, kind: str) -> list[Node]:
        return [item for item in self.items if item["type"].text == kind]


def _is_active(item: Node) -> bool:
    kind = item["type"].text
    if kind in ("buff", "aura"):
        return bool(item.system["active"])
    if kind in ("equipment", "weapon"):
        return bool(item.system["equipped"]) and not item.system["melded"]
    return kind in ("feat", "race", "class")


def words_of(code: str) -> str:
    """Turns `magicalBeast` into `magical beast`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code).lower()
