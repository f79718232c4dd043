"""The tables of the classes, and of each type's own Hit Dice, as `classes.toml` has them."""

from typing import Literal

from msgspec import Struct

from rules.model.base import Score, modifier_of
from rules.model.feature import Progression
from rules.model.sheet import Sheet
from rules.srd import read_table

LAST_CLASS_LEVEL = 20
_QUARTERS = {"good": 4, "average": 3, "poor": 2}  # of a point of base attack, each level

Source = Literal["arcane", "divine"]


class CharacterClass(Progression, frozen=True):
    kind: Literal["base", "npc", "prestige"] = "base"
    last_level: int = LAST_CLASS_LEVEL
    also_called: tuple[str, ...] = ()
    saves_vary: bool = False  # Creatures of this type differ in which saves are good.
    bonus_feats: tuple[int, ...] = ()  # the level of each feat that the class brings
    # The monsters whose strengths it plays to: all, or those with a sneak attack.
    suits: Literal["any", "sneak"] | None = None

    casting: Score | None = None
    source: Source | None = None
    # Spells a day: one word a class level, one digit a spell level from 0. `-` is no access,
    # and 0 is bonus spells only.
    spells: str = ""
    spontaneous: bool = False
    half_caster: bool = False  # Its caster level is half its class level.
    domain_slot: bool = False
    studies: bool = False  # It has a spellbook, and may take a school and give up others.
    # What it may give a prepared spell up for: a cure or inflict spell, or nature's ally.
    converts: Literal["energy", "summons"] | None = None
    sings: bool = False  # Its spells all need words, even those that have none for others.
    keeps_alignment: bool = False  # It casts no spell of an opposed alignment.
    # Each level from `advances_from` on adds to one casting class of each of these sources.
    advances: tuple[tuple[Source, ...], ...] = ()
    advances_from: int = 1

    def caster_level(self, level: int) -> int:
        return level // 2 if self.half_caster else level

    def table_slots(self, level: int) -> dict[int, int]:
        """Returns the slots a day of each spell level that the class level gives access to."""
        if not self.spells or level < 1:
            return {}
        row = self.spells.split()[min(level, self.last_level) - 1]
        return {spell_level: int(count) for spell_level, count in enumerate(row) if count != "-"}

    def daily_slots(self, level: int, score: int | None) -> dict[int, int]:
        """Returns the table's slots, with bonus spells and the domain slot."""
        slots, for_domain = self.table_slots(level), 1 if self.domain_slot else 0
        for spell_level in slots.keys() - {0}:
            slots[spell_level] += bonus_spells(score, spell_level) + for_domain
        return slots


class _Tables(Struct, forbid_unknown_fields=True):
    classes: dict[str, CharacterClass]
    types: dict[str, CharacterClass]
    manifesters: dict[str, Score]


_TABLES = read_table("classes", _Tables)
CLASSES, TYPES, MANIFESTERS = _TABLES.classes, _TABLES.types, _TABLES.manifesters
_UNKNOWN = CharacterClass(8, "poor", (), 2)


def class_table(name: str | None) -> CharacterClass:
    """Returns a class's table. A class that we don't know has a d8, and nothing of its own."""
    return CLASSES.get(name or "", _UNKNOWN)


def progression_of(sheet: Sheet, name: str | None) -> Progression | None:
    """Returns what a class's levels are worth, by the GM's own entry or else by the SRD's."""
    own = (each.progression for each in sheet.features if each.progression and each.of == name)
    return next(own, CLASSES.get(name or ""))


def base_attack(table: Progression, level: int) -> int:
    return level * _QUARTERS[table.attack] // 4


def base_save(level: int, *, good: bool) -> int:
    return 2 + level // 2 if good and level else level // 3


def bonus_spells(score: int | None, spell_level: int) -> int:
    return max(0, (modifier_of(score) - spell_level) // 4 + 1)
