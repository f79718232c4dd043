"""The lists of the summoning spells."""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules.model.ability import Choice, Invoke, Outcome
from rules.model.sheet import Conjured, Sheet
from tracker.system.toml import read_toml


@cache
def _tables() -> dict[str, Any]:
    return read_toml(Path(__file__).with_suffix(".toml"))


@cache
def summon_list(title: str) -> dict[str, int]:
    """Returns each creature on the `monster` or the `nature` list, with its level there."""
    return {name: int(level) for name, level in _by_name(_tables()[title]).items()}


def _by_name(lists: dict[str, str]) -> dict[str, Any]:
    """Returns the key of the list that each name is on."""
    return {name.strip(): key for key, names in lists.items() for name in names.split(",")}


def as_listed(
    name: str, level: int, look_up: Callable[[str], Sheet], *, natural: bool = False
) -> Conjured:
    """Returns a listed creature as the list's footnotes have it."""
    footnotes = _tables()["footnotes"]
    kind = footnotes["kinds"].get(name, {"entry": name, "lacks": ()})
    sheet, lacks = look_up(kind["entry"]), kind["lacks"]
    abilities = tuple(
        replace(each, outcomes=tuple(_without(outcome, lacks) for outcome in each.outcomes))
        for each in sheet.abilities
        if each.name not in lacks
    )
    swims = name.endswith(tuple(footnotes["swimmers"]))
    footnote = "It can be summoned only into water." if swims else ""
    alignments = _by_name(footnotes["alignments"]["nature" if natural else "monster"])
    sheet = replace(sheet, abilities=abilities, align=alignments.get(name, sheet.align))
    return Conjured(name, sheet, level, footnote)


def _without(outcome: Outcome, options: Collection[str]) -> Outcome:
    match outcome:
        case Choice():
            return Choice(
                {key: each for key, each in outcome.options.items() if key not in options}
            )
        case Invoke():
            inner = tuple(_without(each, options) for each in outcome.outcomes)
            return replace(outcome, outcomes=inner)
    return outcome
