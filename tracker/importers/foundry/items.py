"""An actor's items, and which of them are in force."""

import re

from rules.model.base import SIZES
from tracker.importers.json_data import Node

_SIZE_CODES = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")


class Actor:
    def __init__(self, document: Node) -> None:
        self.system, self.items = document.system, document["items"].children
        self.is_npc = document["type"].text.lower() == "npc"
        in_force = [item for item in self.items if _is_in_force(item)]
        self.buffs = [item for item in in_force if _is_passing(item)]
        self.lasting_items = [item for item in in_force if not _is_passing(item)]
        flags = self.system["attributes.conditions"]
        self.conditions = [name for name in flags.keys if flags[name] and name != "incorporeal"]
        code = self.system["traits.actualSize"].text or self.system["traits.size"].text
        self.size_name = dict(zip(_SIZE_CODES, SIZES, strict=True)).get(code, code)
        self.size = SIZES.index(self.size_name if self.size_name in SIZES else "medium")

    def items_of(self, kind: str) -> list[Node]:
        return [item for item in self.items if item["type"].text == kind]


def _is_in_force(item: Node) -> bool:
    kind = item["type"].text
    if kind in ("buff", "aura"):
        return bool(item.system["active"])
    if kind in ("equipment", "weapon"):
        return bool(item.system["equipped"]) and not item.system["melded"]
    return kind in ("feat", "race", "class")


def _is_passing(item: Node) -> bool:
    return item["type"].text == "buff" and item.system["buffType"].text not in ("perm", "item")


def words_of(code: str) -> str:
    """Turns `magicalBeast` into `magical beast`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", code).lower()
