"""The tables of the 11 base and 5 NPC classes. Their features are in `rules.features`."""

from msgspec import Struct

from rules.model.base import Save, Score, modifier_of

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


class CharacterClass(Struct, frozen=True):
    hit_die: int
    attack_quarters: int  # of a point of base attack, each level
    good_saves: tuple[Save, ...]
    skill_points: int
    casting: Score | None = None
    spells: str = ""
    domain_slot: bool = False

    def base_attack(self, level: int) -> int:
        return level * self.attack_quarters // 4

    def base_save(self, save: Save, level: int) -> int:
        return base_save(level, good=save in self.good_saves)

    def table_slots(self, level: int) -> dict[int, int]:
        """Returns the slots a day of each spell level that the class level gives access to."""
        if not self.spells or level < 1:
            return {}
        row = self.spells.split()[min(level, LAST_CLASS_LEVEL) - 1]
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


CLASSES = {
    "barbarian": CharacterClass(12, 4, ("fort",), 4),
    "bard": CharacterClass(6, 3, ("ref", "will"), 6, "cha", _BARD),
    "cleric": CharacterClass(8, 3, ("fort", "will"), 2, "wis", _PRIEST, domain_slot=True),
    "druid": CharacterClass(8, 3, ("fort", "will"), 4, "wis", _PRIEST),
    "fighter": CharacterClass(10, 4, ("fort",), 2),
    "monk": CharacterClass(8, 3, ("fort", "ref", "will"), 4),
    "paladin": CharacterClass(10, 4, ("fort",), 2, "wis", _CHAMPION),
    "ranger": CharacterClass(8, 4, ("fort", "ref"), 6, "wis", _CHAMPION),
    "rogue": CharacterClass(6, 3, ("ref",), 8),
    "sorcerer": CharacterClass(4, 2, ("will",), 2, "cha", _SORCERER),
    "wizard": CharacterClass(4, 2, ("will",), 2, "int", _WIZARD),
    "adept": CharacterClass(6, 2, ("will",), 2, "wis", _ADEPT),
    "aristocrat": CharacterClass(8, 3, ("will",), 4),
    "commoner": CharacterClass(4, 2, (), 2),
    "expert": CharacterClass(6, 3, ("will",), 6),
    "warrior": CharacterClass(8, 4, ("fort",), 2),
}
