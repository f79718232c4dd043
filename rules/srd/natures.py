"""What a type, a subtype, a class or an alignment brings, however the creature was entered."""

from functools import lru_cache

from msgspec import Struct

from rules.model.base import SIZES
from rules.model.sheet import RULE_TRAITS, ClassLevels, Sheet
from rules.srd.classes import CLASSES

MEDIUM = SIZES.index("medium")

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
    "elf": ("sleep",),
    "fire": ("fire",),
    "swarm": ("critical-hits", "flanking"),
}
_VULNERABLE_BY_SUBTYPE = {"cold": "fire", "fire": "cold"}
_ALIGNMENT_LETTERS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
ALIGNMENTS = tuple(sorted(_ALIGNMENT_LETTERS.values()))


class Nature(Struct, frozen=True):
    immune: frozenset[str]
    vulnerable: frozenset[str]
    traits: frozenset[str]
    reduction: int  # of the kind that nothing bypasses


def nature_of(sheet: Sheet) -> Nature:
    return _nature(sheet.type, sheet.subtypes, sheet.classes, sheet.score("int") is None)


@lru_cache(maxsize=256)
def _nature(
    kind: str, subtypes: tuple[str, ...], classes: tuple[ClassLevels, ...], mindless: bool
) -> Nature:
    immune = {*_IMMUNE_BY_TYPE.get(kind, ()), *(["mind-affecting"] if mindless else [])}
    immune.update(threat for each in subtypes for threat in _IMMUNE_BY_SUBTYPE.get(each, ()))
    gained = _features_gained(classes)
    traits = {feature.replace(" ", "-") for feature in gained}.union(subtypes)
    return Nature(
        frozenset(immune),
        frozenset(filter(None, map(_VULNERABLE_BY_SUBTYPE.get, subtypes))),
        frozenset(traits.intersection(RULE_TRAITS)),
        gained.count("damage reduction"),
    )


def _features_gained(classes: tuple[ClassLevels, ...]) -> list[str]:
    """A feature that improves is listed once for each step."""
    levels: dict[str, int] = {}
    for taken in classes:
        levels[taken.name] = levels.get(taken.name, 0) + taken.levels
    return [
        feature
        for name in levels.keys() & CLASSES
        for feature, steps in CLASSES[name].features.items()
        for step in steps
        if step <= levels[name]
    ]


def alignment_of(sheet: Sheet) -> tuple[str, ...]:
    """An alignment subtype counts whatever the alignment. With neither, a creature is neutral."""
    held = {*map(_ALIGNMENT_LETTERS.get, sheet.align or ""), *sheet.subtypes}
    return tuple(each for each in ALIGNMENTS if each in held)


def size_of(sheet: Sheet) -> int:
    """From 0 for Fine."""
    return SIZES.index(sheet.size) if sheet.size else MEDIUM


def size_modifier(size: int) -> int:
    """On attacks and AC."""
    return (8, 4, 2, 1, 0, -1, -2, -4, -8)[size]


def grapple_size_modifier(size: int) -> int:
    return 4 * (size - MEDIUM)
