"""Finding one's way in JSON."""

import json
import re
from typing import Any

from rules.refusal import Refusal


class Node:
    """A place in the JSON. What is absent, or of another shape than expected, is empty."""

    def __init__(self, value: Any, path: str = "", odd: list[str] | None = None) -> None:
        self._value, self._path = value, path
        self.odd = [] if odd is None else odd  # the figures below it that were no numbers

    def __getitem__(self, path: str | int) -> "Node":
        value = self._value
        if isinstance(path, int):
            value = value[path] if isinstance(value, list) and path < len(value) else None
        for step in path.split(".") if isinstance(path, str) else ():
            value = value.get(step) if isinstance(value, dict) else None
        return Node(value, str(path), self.odd)

    def lower(self, path: str, amount: int) -> None:
        """Takes an amount off the number at that place, if there is one."""
        holder, _, name = path.rpartition(".")
        if self[path].figure:
            self[holder]._value[name] = self[path].number - amount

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
        listed = values if isinstance(self._value, dict | list) else ()
        return [Node(value, self._path, self.odd) for value in listed]

    @property
    def keys(self) -> list[str]:
        return list(self._value) if isinstance(self._value, dict) else []

    @property
    def text(self) -> str:
        is_scalar = isinstance(self._value, str | int | float) and not isinstance(self._value, bool)
        return str(self._value).strip().removesuffix(".0") if is_scalar else ""

    @property
    def figure(self) -> str:
        """Returns a whole number as text. Anything else but a blank is noted as odd."""
        if re.fullmatch(r"[+-]?[0-9]{1,9}", self.text):
            return self.text
        if self._value not in (None, ""):
            self.odd.append(f"{self._path}: {self.text or 'no number'}")
        return ""

    @property
    def number(self) -> int:
        return int(self.figure or 0)


def parse_json(text: str) -> Node:
    try:
        return Node(json.loads(text, parse_constant=str))
    except RecursionError:
        raise Refusal("this is not valid JSON: it is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"this is not valid JSON: {error}.") from None
