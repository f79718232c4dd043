"""The tables of the SRD's classes, and of each type's Hit Dice. Features are in the content."""

from typing import Any, Literal

from msgspec import Struct

from rules.model.base import SAVES, Save, Score, modifier_of

LAST_CLASS_LEVEL = 20

# Spells a day: one word a class level, one digit a spell level from 0. `-` is no access, and
# 0 is bonus spells only.
_PRIEST = """31 42 421 532 5321 5332 64321 64332 644321 644332 6544321 6544332 65544321 65544332
    655544321 655544332 6555544321 6555544332 6555554433 6555554444"""
_WIZARD = """31 42 421 432 4321 4332 44321 44332 444321 444332 4444321 4444332 44444321 44444332
    444444321 444444332 4444444321 4444444332 4444444433 4444444444"""
_SORCERER = """53 64 65 663 664 6653 6664 66653 66664 666653 666664 6666653 6666664 66666653
    66666664 666666653 666666664 6666666653 6666666664 6666666666"""
_BARD = """2 30 31 320 331 332 3320 3331 3332 33320 33331 33332 333320 433331 443332 4443320
    4444331 4444432 4444443 4444444"""
_CHAMPION = "- - - -0 -0 -1 -1 -10 -10 -11 -110 -111 -111 -2110 -2111 -2211 -2221 -3221 -3332 -3333"
_ADEPT = """31 31 32 320 321 321 332 3320 3321 3321 3332 33320 33321 33321 33332 333320 333321
    333321 333332 333332"""
_ASSASSIN = "-0 -1 -20 -31 -320 -331 -3320 -3331 -3332 -3333"
_BLACKGUARD = "-0 -1 -10 -11 -110 -111 -2110 -2111 -2211 -2221"

Source = Literal["arcane", "divine"]
_EITHER: tuple[Source, ...] = ("arcane", "divine")


class CharacterClass(Struct, frozen=True):
    hit_die: int
    attack_quarters: int  # of a point of base attack, each level
    good_saves: tuple[Save, ...]
    skill_points: int
    casting: Score | None = None
    spells: str = ""
    domain_slot: bool = False
    source: Source = "divine"
    spontaneous: bool = False
    kind: Literal["base", "npc", "prestige"] = "base"
    last_level: int = LAST_CLASS_LEVEL
    # Each level from `advances_from` on adds to one casting class of each of these sources.
    advances: tuple[tuple[Source, ...], ...] = ()
    advances_from: int = 1
    bonus_feats: tuple[int, ...] = ()  # the level of each feat that the class brings

    def base_attack(self, level: int) -> int:
        return level * self.attack_quarters // 4

    def base_save(self, save: Save, level: int) -> int:
        return base_save(level, good=save in self.good_saves)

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


def base_save(level: int, *, good: bool) -> int:
    return 2 + level // 2 if good and level else level // 3


def bonus_spells(score: int | None, spell_level: int) -> int:
    return max(0, (modifier_of(score) - spell_level) // 4 + 1)


def _prestige(
    hit_die: int,
    quarters: int,
    saves: tuple[Save, ...],
    skills: int,
    last: int = 10,
    **casting: Any,
) -> CharacterClass:
    return CharacterClass(
        hit_die, quarters, saves, skills, kind="prestige", last_level=last, **casting
    )


CLASSES = {
    "barbarian": CharacterClass(12, 4, ("fort",), 4),
    "bard": CharacterClass(
        6, 3, ("ref", "will"), 6, "cha", _BARD, source="arcane", spontaneous=True
    ),
    "cleric": CharacterClass(8, 3, ("fort", "will"), 2, "wis", _PRIEST, domain_slot=True),
    "druid": CharacterClass(8, 3, ("fort", "will"), 4, "wis", _PRIEST),
    "fighter": CharacterClass(10, 4, ("fort",), 2, bonus_feats=(1, *range(2, 21, 2))),
    "monk": CharacterClass(8, 3, SAVES, 4, bonus_feats=(1, 1, 2, 6)),
    "paladin": CharacterClass(10, 4, ("fort",), 2, "wis", _CHAMPION),
    "ranger": CharacterClass(
        8, 4, ("fort", "ref"), 6, "wis", _CHAMPION, bonus_feats=(1, 2, 3, 6, 11)
    ),
    "rogue": CharacterClass(6, 3, ("ref",), 8, bonus_feats=(10, 13, 16, 19)),
    "sorcerer": CharacterClass(
        4, 2, ("will",), 2, "cha", _SORCERER, source="arcane", spontaneous=True
    ),
    "wizard": CharacterClass(
        4, 2, ("will",), 2, "int", _WIZARD, source="arcane", bonus_feats=(1, 5, 10, 15, 20)
    ),
    "adept": CharacterClass(6, 2, ("will",), 2, "wis", _ADEPT, kind="npc"),
    "aristocrat": CharacterClass(8, 3, ("will",), 4, kind="npc"),
    "commoner": CharacterClass(4, 2, (), 2, kind="npc"),
    "expert": CharacterClass(6, 3, ("will",), 6, kind="npc"),
    "warrior": CharacterClass(8, 4, ("fort",), 2, kind="npc"),
    "arcane archer": _prestige(8, 4, ("fort", "ref"), 4),
    "arcane trickster": _prestige(4, 2, ("ref", "will"), 4, advances=(_EITHER,)),
    "archmage": _prestige(4, 2, ("will",), 2, 5, advances=(("arcane",),)),
    "assassin": _prestige(
        6, 3, ("ref",), 4, casting="int", spells=_ASSASSIN, source="arcane", spontaneous=True
    ),
    "blackguard": _prestige(10, 4, ("fort",), 2, casting="wis", spells=_BLACKGUARD),
    "dragon disciple": _prestige(12, 3, ("fort", "will"), 2),
    "duelist": _prestige(10, 4, ("ref",), 4),
    "dwarven defender": _prestige(12, 4, ("fort", "will"), 2),
    "eldritch knight": _prestige(6, 4, ("fort",), 2, advances=(("arcane",),), advances_from=2),
    "hierophant": _prestige(8, 2, ("fort", "will"), 2, 5),
    "horizon walker": _prestige(8, 4, ("fort",), 4),
    "loremaster": _prestige(4, 2, ("will",), 4, advances=(_EITHER,)),
    "mystic theurge": _prestige(4, 2, ("will",), 2, advances=(("arcane",), ("divine",))),
    "shadowdancer": _prestige(8, 3, ("ref",), 6),
    "thaumaturgist": _prestige(4, 2, ("will",), 2, 5, advances=(_EITHER,)),
}

# What each type's own Hit Dice are worth.
TYPES = {
    "aberration": CharacterClass(8, 3, ("will",), 2),
    "animal": CharacterClass(8, 3, ("fort", "ref"), 2),
    "construct": CharacterClass(10, 3, (), 2),
    "dragon": CharacterClass(12, 4, SAVES, 6),
    "elemental": CharacterClass(8, 3, ("fort",), 2),
    "fey": CharacterClass(6, 2, ("ref", "will"), 6),
    "giant": CharacterClass(8, 3, ("fort",), 2),
    "humanoid": CharacterClass(8, 3, ("ref",), 2),
    "magical beast": CharacterClass(10, 4, ("fort", "ref"), 2),
    "monstrous humanoid": CharacterClass(8, 4, ("ref", "will"), 2),
    "ooze": CharacterClass(10, 3, (), 2),
    "outsider": CharacterClass(8, 4, SAVES, 8),
    "plant": CharacterClass(8, 3, ("fort",), 2),
    "undead": CharacterClass(12, 2, ("will",), 4),
    "vermin": CharacterClass(8, 3, ("fort",), 2),
}
TYPES_WHOSE_SAVES_VARY = ("animal", "elemental", "humanoid")
