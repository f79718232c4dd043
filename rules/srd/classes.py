"""The 11 base and 5 NPC classes: what each level brings."""

from collections.abc import Iterable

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
    features: dict[str, Iterable[int]] = {}  # the levels at which each is gained or improves
    casting: Score | None = None
    spells: str = ""
    domain_slot: bool = False

    def base_attack(self, level: int) -> int:
        return level * self.attack_quarters // 4

    def base_save(self, save: Save, level: int) -> int:
        return base_save(level, good=save in self.good_saves)

    def features_at(self, level: int) -> list[str]:
        """A feature's later steps are worded as steps, since the first one stays."""
        return [
            name if level == min(levels) or name in _PICKED_ANEW else f"the latest step of {name}"
            for name, levels in self.features.items()
            if level in levels
        ]

    def table_slots(self, level: int) -> dict[int, int]:
        """By spell level, for those that the class level gives access to."""
        if not self.spells or level < 1:
            return {}
        row = self.spells.split()[min(level, LAST_CLASS_LEVEL) - 1]
        return {spell_level: int(count) for spell_level, count in enumerate(row) if count != "-"}

    def daily_slots(self, level: int, score: int | None) -> dict[int, int]:
        """With bonus spells and the domain slot."""
        return {
            spell_level: count
            + (bonus_spells(score, spell_level) + self.domain_slot if spell_level else 0)
            for spell_level, count in self.table_slots(level).items()
        }


def base_save(level: int, *, good: bool) -> int:
    return 2 + level // 2 if good and level else level // 3


def bonus_spells(score: int | None, spell_level: int) -> int:
    return max(0, (modifier_of(score) - spell_level) // 4 + 1)


def _every(step: int, first: int) -> range:
    return range(first, LAST_CLASS_LEVEL + 1, step)


_PICKED_ANEW = ("a bonus feat", "a special ability", "a favored enemy")

# fmt: off
CLASSES = {
    "barbarian": CharacterClass(12, 4, ("fort",), 4, {
        "fast movement": [1], "rage": [1, *_every(4, 4)], "uncanny dodge": [2],
        "trap sense": _every(3, 3), "improved uncanny dodge": [5], "damage reduction": _every(3, 7),
        "greater rage": [11], "indomitable will": [14], "tireless rage": [17], "mighty rage": [20],
    }),
    "bard": CharacterClass(6, 3, ("ref", "will"), 6, {
        "bardic music": [1], "bardic knowledge": [1], "countersong": [1], "fascinate": [1],
        "inspire courage": [1, 8, 14, 20], "inspire competence": [3], "suggestion": [6],
        "inspire greatness": [9], "song of freedom": [12], "inspire heroics": [15],
        "mass suggestion": [18],
    }, "cha", _BARD),
    "cleric": CharacterClass(8, 3, ("fort", "will"), 2, {"turn or rebuke undead": [1]},
        "wis", _PRIEST, domain_slot=True),
    "druid": CharacterClass(8, 3, ("fort", "will"), 4, {
        "animal companion": [1], "nature sense": [1], "wild empathy": [1], "woodland stride": [2],
        "trackless step": [3], "resist nature's lure": [4], "venom immunity": [9],
        "wild shape": [5, 6, 7, 8, 10, 11, 12, 14, 15, 16, 18, 20], "a thousand faces": [13],
        "timeless body": [15],
    }, "wis", _PRIEST),
    "fighter": CharacterClass(10, 4, ("fort",), 2, {"a bonus feat": [1, *_every(2, 2)]}),
    "monk": CharacterClass(8, 3, ("fort", "ref", "will"), 4, {
        "a bonus feat": [1, 2, 6], "flurry of blows": [1], "unarmed strike": [1, *_every(4, 4)],
        "evasion": [2], "still mind": [3], "fast movement": _every(3, 3), "ki strike": [4, 10, 16],
        "slow fall": _every(2, 4), "purity of body": [5], "AC bonus": _every(5, 5),
        "wholeness of body": [7], "improved evasion": [9], "diamond body": [11],
        "greater flurry": [11], "abundant step": [12], "diamond soul": [13], "quivering palm": [15],
        "timeless body": [17], "tongue of the sun and moon": [17], "empty body": [19],
        "perfect self": [20],
    }),
    "paladin": CharacterClass(10, 4, ("fort",), 2, {
        "aura of good": [1], "detect evil": [1], "smite evil": [1, *_every(5, 5)],
        "divine grace": [2], "lay on hands": [2], "aura of courage": [3], "divine health": [3],
        "turn undead": [4], "special mount": [5], "remove disease": _every(3, 6),
    }, "wis", _CHAMPION),
    "ranger": CharacterClass(8, 4, ("fort", "ref"), 6, {
        "a favored enemy": [1, *_every(5, 5)], "Track": [1], "wild empathy": [1],
        "combat style": [2, 6, 11], "Endurance": [3], "animal companion": [4],
        "woodland stride": [7], "swift tracker": [8], "evasion": [9], "camouflage": [13],
        "hide in plain sight": [17],
    }, "wis", _CHAMPION),
    "rogue": CharacterClass(6, 3, ("ref",), 8, {
        "sneak attack": _every(2, 1), "trapfinding": [1], "evasion": [2],
        "trap sense": _every(3, 3), "uncanny dodge": [4], "improved uncanny dodge": [8],
        "a special ability": _every(3, 10),
    }),
    "sorcerer": CharacterClass(4, 2, ("will",), 2, {"summon familiar": [1]}, "cha", _SORCERER),
    "wizard": CharacterClass(4, 2, ("will",), 2, {
        "summon familiar": [1], "Scribe Scroll": [1], "a bonus feat": _every(5, 5),
    }, "int", _WIZARD),
    "adept": CharacterClass(6, 2, ("will",), 2, {"summon familiar": [2]}, "wis", _ADEPT),
    "aristocrat": CharacterClass(8, 3, ("will",), 4),
    "commoner": CharacterClass(4, 2, (), 2),
    "expert": CharacterClass(6, 3, ("will",), 6),
    "warrior": CharacterClass(8, 4, ("fort",), 2),
}
# fmt: on
