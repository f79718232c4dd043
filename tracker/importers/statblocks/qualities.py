"""Defences and traits, from a block's special qualities and from its type."""

import re

from rules.model.sheet import RULE_TRAITS
from tracker.importers.statblocks.defences import Defences
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import unique

_BODILESS = ("poison", "sleep", "paralysis", "stunning", "critical-hits")
_IMMUNE_BY_KIND = {
    "dragon": ("sleep", "paralysis"),
    "elemental": _BODILESS,
    "ooze": (*_BODILESS, "mind-affecting"),
    "plant": (*_BODILESS, "mind-affecting"),
    "vermin": ("mind-affecting",),
}
_IMMUNE_BY_SUBTYPE = {
    "cold": ("cold",),
    "elf": ("sleep",),
    "fire": ("fire",),
    "swarm": ("critical-hits",),
}
_OPPOSITES = {"cold": "fire", "fire": "cold"}


def qualities_in(text: str, kind: str, subtypes: str) -> dict[str, str]:
    defences = Defences(text)
    text = text.lower().replace(":", " ").replace("  ", " ")
    marks = [*split_list(subtypes.lower()), *re.findall(r"\b(fire|cold) subtype", text)]
    immune = (
        *defences.immune,
        *_IMMUNE_BY_KIND.get(kind.lower(), ()),
        *(immunity for mark in marks for immunity in _IMMUNE_BY_SUBTYPE.get(mark, ())),
    )
    if re.search(r"immun\w+ (?:to )?weapon damage", text):
        immune += ("bludgeoning", "piercing", "slashing")
    vulnerable = (
        *defences.vulnerable,
        *(_OPPOSITES[mark] for mark in marks if mark in _OPPOSITES),
    )
    return defences.values() | {
        "immune": ", ".join(unique(immune)),
        "vulnerable": ", ".join(unique(vulnerable)),
        "traits": ", ".join(_traits(f"{text}, {subtypes.lower()}")),
    }


def _traits(text: str) -> list[str]:
    pattern = "|".join(trait.replace("-", "[ -]") for trait in RULE_TRAITS)
    found = re.findall(rf"\b({pattern})\b(?! touch)", text)
    return [*found, *["uncanny-dodge"] * ("natural cunning" in text)]
