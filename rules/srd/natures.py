"""What a type, a subtype or an alignment brings, however the creature was entered."""

from functools import lru_cache

from msgspec import Struct

from rules.model.base import SIZES
from rules.model.keywords import TRAITS
from rules.model.sheet import Sheet

MEDIUM = SIZES.index("medium")
TYPES_WITH_HANDS = ("fey", "giant", "humanoid", "monstrous humanoid")

_NO_VITALS = ("poison", "sleep", "paralysis", "stunning", "critical-hits")
_LIFELESS = (
    *_NO_VITALS,
    *("energy-drain", "nonlethal", "fatigue", "massive-damage", "disease", "death", "fear"),
    *("mind-affecting", "ability-drain", "physical-ability-damage"),
)
_IMMUNE_BY_TYPE = {
    "construct": (*_LIFELESS, "ability-damage", "necromancy"),
    "dragon": ("sleep", "paralysis"),
    "elemental": (*_NO_VITALS, "flanking"),
    "ooze": (*_NO_VITALS, "mind-affecting", "polymorph", "flanking", "gaze"),
    "plant": (*_NO_VITALS, "mind-affecting", "polymorph"),
    "undead": _LIFELESS,
    "vermin": ("mind-affecting",),
}
_IMMUNE_BY_SUBTYPE = {
    "angel": ("acid", "cold", "petrification"),
    "archon": ("electricity", "petrification"),
    "cold": ("cold",),
    "fire": ("fire",),
    "swarm": ("critical-hits", "flanking"),
}
_VULNERABLE_BY_SUBTYPE = {"cold": "fire", "fire": "cold"}
_BLOOD_OF = {"half-elf": "elf", "half-orc": "orc"}
_ALIGNMENT_LETTERS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
ALIGNMENTS = tuple(sorted(_ALIGNMENT_LETTERS.values()))


class Nature(Struct, frozen=True):
    immune: frozenset[str]
    vulnerable: frozenset[str]
    traits: frozenset[str]


def nature_of(sheet: Sheet) -> Nature:
    return _nature(sheet.type, sheet.subtypes, sheet.score("int") is None)


@lru_cache(maxsize=256)
def _nature(kind: str, subtypes: tuple[str, ...], mindless: bool) -> Nature:
    immune = set(_IMMUNE_BY_TYPE.get(kind, ()))
    if mindless:
        immune.add("mind-affecting")
    immune.update(threat for each in subtypes for threat in _IMMUNE_BY_SUBTYPE.get(each, ()))
    return Nature(
        frozenset(immune),
        frozenset(filter(None, map(_VULNERABLE_BY_SUBTYPE.get, subtypes))),
        frozenset(subtypes).intersection(TRAITS),
    )


def alignment_of(sheet: Sheet) -> tuple[str, ...]:
    """Returns the words of its alignment and its alignment subtypes. Neutral has none."""
    return _alignment(sheet.align, sheet.subtypes)


@lru_cache(maxsize=256)
def _alignment(align: str | None, subtypes: tuple[str, ...]) -> tuple[str, ...]:
    held = {*map(_ALIGNMENT_LETTERS.get, align or ""), *subtypes}
    return tuple(each for each in ALIGNMENTS if each in held)


def groups_of(sheet: Sheet) -> frozenset[str]:
    """Returns what a bonus against its kind may name: "undead", "orc", "evil outsider"."""
    return _groups(sheet.type, sheet.subtypes, sheet.align)


@lru_cache(maxsize=256)
def _groups(kind: str, subtypes: tuple[str, ...], align: str | None) -> frozenset[str]:
    blood = (_BLOOD_OF[each] for each in subtypes if each in _BLOOD_OF)
    details = (*subtypes, *blood, *_alignment(align, subtypes))
    return frozenset({kind, *details, *(f"{each} {kind}" for each in details)})


def size_of(sheet: Sheet) -> int:
    """Returns the sheet's size as an index into `SIZES`."""
    return SIZES.index(sheet.size) if sheet.size else MEDIUM


def size_modifier(size: int) -> int:
    """Returns what a size adds to attacks and AC."""
    return (8, 4, 2, 1, 0, -1, -2, -4, -8)[size]


def grapple_size_modifier(size: int) -> int:
    return 4 * (size - MEDIUM)
