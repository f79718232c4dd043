"""What a type, a subtype, a class or an alignment brings, however the creature was entered."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.features.feature import Feature
from rules.features.lists import FAVORED_ENEMY, SNEAK_ATTACK, features_of
from rules.model.amounts import Modifier, Reduction
from rules.model.base import SIZES, Score
from rules.model.sheet import RULE_TRAITS, ClassLevels, Sheet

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
    "elf": ("sleep",),
    "fire": ("fire",),
    "swarm": ("critical-hits", "flanking"),
}
_VULNERABLE_BY_SUBTYPE = {"cold": "fire", "fire": "cold"}
# A sheet's totals can't hold these, as each counts only against something.
_RACIAL_SAVES = {
    "dwarf": (
        Modifier("saves", 2, "racial", against="poison"),
        Modifier("saves", 2, "racial", against="spell"),
    ),
    "elf": (Modifier("saves", 2, "racial", against="enchantment"),),
    "gnome": (Modifier("saves", 2, "racial", against="illusion"),),
    "halfling": (Modifier("saves", 2, "morale", against="fear"),),
}
_ALIGNMENT_LETTERS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
ALIGNMENTS = tuple(sorted(_ALIGNMENT_LETTERS.values()))


class Nature(Struct, frozen=True):
    immune: frozenset[str]
    vulnerable: frozenset[str]
    traits: frozenset[str]
    dr: tuple[Reduction, ...]
    spell_resistance: int
    against: tuple[tuple[str, Modifier], ...]  # each with the name of its feature or race


def nature_of(sheet: Sheet) -> Nature:
    return _nature(sheet.type, sheet.subtypes, sheet.classes, sheet.score("int") is None)


@lru_cache(maxsize=256)
def _nature(
    kind: str, subtypes: tuple[str, ...], classes: tuple[ClassLevels, ...], mindless: bool
) -> Nature:
    immune = set(_IMMUNE_BY_TYPE.get(kind, ()))
    if mindless:
        immune.add("mind-affecting")
    immune.update(threat for each in subtypes for threat in _IMMUNE_BY_SUBTYPE.get(each, ()))
    held = features_of(classes)
    immune.update(threat for feature, _ in held for threat in feature.immune)
    traits = {trait for feature, _ in held for trait in feature.traits}
    return Nature(
        frozenset(immune),
        frozenset(filter(None, map(_VULNERABLE_BY_SUBTYPE.get, subtypes))),
        frozenset(traits.union(set(subtypes).intersection(RULE_TRAITS))),
        tuple(
            replace(feature.dr, amount=feature.dr.amount * feature.steps_at(level))
            for feature, level in held
            if feature.dr
        ),
        max(
            (each.spell_resistance + level for each, level in held if each.spell_resistance),
            default=0,
        ),
        tuple(
            (feature.name, replace(bonus, amount=bonus.amount * steps))
            for feature, steps in _steps_added_up(held)
            for bonus in feature.against
        )
        + tuple((race, bonus) for race in subtypes for bonus in _RACIAL_SAVES.get(race, ())),
    )


def _steps_added_up(held: tuple[tuple[Feature, int], ...]) -> list[tuple[Feature, int]]:
    """Trap sense from two classes stacks."""
    features = {id(feature): feature for feature, _ in held if feature.against}.values()
    return [
        (feature, sum(each.steps_at(level) for each, level in held if each is feature))
        for feature in features
    ]


def class_defences(sheet: Sheet) -> list[str]:
    """Returns the names of the features that guard it at all times."""
    guards = (
        each.name
        for each, _ in features_of(sheet.classes)
        if each.traits or each.immune or each.dr or each.against or each.spell_resistance
    )
    return list(dict.fromkeys(guards))


def standing_features(sheet: Sheet) -> list[str]:
    """Returns the names of the class features that work with no command."""
    others = (
        each.name
        for each, _ in features_of(sheet.classes)
        if each in (SNEAK_ATTACK, FAVORED_ENEMY) or each.score_to_saves
    )
    return [*class_defences(sheet), *others]


def counts_for(sheet: Sheet, feature: Feature) -> bool:
    """Returns whether a feature counts: some of a monk's need no armor and no shield."""
    armored = sheet.max_dex is not None or not {"armor", "shield"}.isdisjoint(sheet.ac_parts)
    return not (feature.unarmored and armored)


def scores_to_saves(sheet: Sheet) -> dict[Score, str]:
    """Returns the scores whose bonus a class adds to every save, with the features' names."""
    held = features_of(sheet.classes)
    return {each.score_to_saves: each.name for each, _ in held if each.score_to_saves}


def scores_to_ac(sheet: Sheet) -> list[Score]:
    held = features_of(sheet.classes)
    return [each.score_to_ac for each, _ in held if each.score_to_ac and counts_for(sheet, each)]


def alignment_of(sheet: Sheet) -> tuple[str, ...]:
    """An alignment subtype counts whatever the alignment. With neither, a creature is neutral."""
    return _alignment(sheet.align, sheet.subtypes)


@lru_cache(maxsize=256)
def _alignment(align: str | None, subtypes: tuple[str, ...]) -> tuple[str, ...]:
    held = {*map(_ALIGNMENT_LETTERS.get, align or ""), *subtypes}
    return tuple(each for each in ALIGNMENTS if each in held)


def groups_of(sheet: Sheet) -> frozenset[str]:
    """Returns what a bonus against its kind may name: "undead", "orc", "evil outsider"."""
    return _groups(sheet.type, (*sheet.subtypes, *alignment_of(sheet)))


@lru_cache(maxsize=256)
def _groups(kind: str, details: tuple[str, ...]) -> frozenset[str]:
    return frozenset({kind, *details, *(f"{each} {kind}" for each in details)})


def size_of(sheet: Sheet) -> int:
    """Returns the sheet's size as an index into `SIZES`."""
    return SIZES.index(sheet.size) if sheet.size else MEDIUM


def size_modifier(size: int) -> int:
    """Returns what a size adds to attacks and AC."""
    return (8, 4, 2, 1, 0, -1, -2, -4, -8)[size]


def grapple_size_modifier(size: int) -> int:
    return 4 * (size - MEDIUM)
