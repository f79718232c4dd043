"""A creature's sheet: its figures when nothing is wrong with it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.limits import MAX_NUMBER, MAX_SLOTS
from rules.model.base import (
    Amount,
    Bonus,
    Count,
    DiceText,
    Level,
    Name,
    Score,
    SpellLevel,
    Value,
    modifier_of,
)

Magic = Literal["prepared", "spontaneous", "dynamic", "psionic"]

# The traits that change outcomes. A sheet may hold others, which are only shown.
RULE_TRAITS = (
    "diehard",
    "evasion",
    "ferocity",
    "improved-evasion",
    "incorporeal",
    "uncanny-dodge",
    "weapon-finesse",
)


class Damage(Value, frozen=True):
    """One part of a hit. Kinds are lower case and hyphenated: `fire`, `slashing`, `cold-iron`."""

    amount: DiceText
    kinds: tuple[str, ...] = ()


class AbilityHarm(Value, frozen=True):
    score: Score
    amount: DiceText
    drain: bool = False


class Poison(Value, frozen=True):
    dc: Count
    initial: tuple[AbilityHarm, ...] = ()
    secondary: tuple[AbilityHarm, ...] = ()


class Attack(Value, frozen=True):
    """One weapon, used `count` times at each of its bonuses."""

    name: Name
    bonuses: Annotated[tuple[Bonus, ...], Meta(min_length=1, max_length=20)]
    damage: tuple[Damage, ...] = ()  # A critical hit multiplies only the first part.
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    ranged: bool = False
    touch: bool = False
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    drains: bool = False  # bestows the sheet's negative levels
    poisons: bool = False  # injects the sheet's poison
    harms: tuple[AbilityHarm, ...] = ()
    rider: str = ""  # what the GM is reminded of on a hit: "paralysis"


class Reduction(Value, frozen=True):
    """`10/cold iron or good` is bypassed by (("cold-iron",), ("good",)); `5/-` by nothing."""

    amount: Count
    bypass: tuple[tuple[str, ...], ...] = ()


class Regeneration(Value, frozen=True):
    amount: Count
    lethal: tuple[str, ...] = ()


class Delay(Value, frozen=True):
    """A rolled length of time: 1d4 rounds is ("1d4", 6)."""

    amount: DiceText
    unit: Amount  # seconds


class ClassLevels(Value, frozen=True):
    name: Name  # lower case
    levels: Level


class LevelRecord(Value, frozen=True):
    """What the player wrote down on reaching one character level."""

    hp: Amount | None = None
    ability: Score | None = None
    skills: dict[str, Count] = {}
    feats: tuple[str, ...] = ()


class Sheet(Value, frozen=True):
    """Saves, AC, initiative and attacks are totals, with ability modifiers counted in."""

    name: Name
    hp: Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
    level: Level = 1  # whole Hit Dice, racial and class
    classes: tuple[ClassLevels, ...] = ()  # latest last
    hit_dice: DiceText | None = None  # for rolled hit points
    xp: Annotated[int, Meta(ge=0, le=100 * MAX_NUMBER)] | None = None
    cr: str | None = None  # as printed: "3", "1/2"
    size: str | None = None
    type: str = "humanoid"  # lower case: "undead", "magical beast"
    subtypes: tuple[str, ...] = ()

    scores: dict[Score, Count | None] = {}  # Absent is 10; None is no score.
    bab: Bonus = 0
    fort: Bonus | None = 0  # None is no such save.
    ref: Bonus | None = 0
    will: Bonus | None = 0
    ac: Bonus = 10
    touch: Bonus | None = None  # None follows from AC and Dex, as does `flat`.
    flat: Bonus | None = None
    ac_parts: dict[str, Count] = {}  # typed bonuses inside `ac`, for stacking: {"armor": 4}
    init: Bonus = 0
    speed: Count = 30

    attacks: tuple[Attack, ...] = ()  # alternatives for a single attack
    full_attacks: tuple[tuple[Attack, ...], ...] = ()  # alternative routines
    poison: Poison | None = None
    traits: tuple[str, ...] = ()
    dr: tuple[Reduction, ...] = ()
    resist: dict[str, Count] = {}
    immune: tuple[str, ...] = ()  # damage kinds, or `poison`, `fear`, `paralysis`, ...
    vulnerable: tuple[str, ...] = ()
    fast_healing: Count = 0
    regeneration: Regeneration | None = None
    sr: Count | None = None

    drain: Level | None = None  # negative levels a hit
    drain_dc: Count | None = None
    drain_temp: Count | None = None
    spawn: Name | None = None  # the kind its victims rise as, in lower case
    spawn_time: Delay | None = None

    magic: Magic | None = None
    casting: Score | None = None
    slots: Annotated[tuple[Annotated[int, Meta(ge=0, le=MAX_SLOTS)], ...], Meta(max_length=10)] = ()
    prepared: dict[SpellLevel, tuple[Name, ...]] = {}
    powers: dict[SpellLevel, tuple[Name, ...]] = {}
    pp: Amount | None = None
    control: Bonus = 0

    heal: Bonus | None = None  # the Heal skill's total
    skills: dict[str, Count] = {}  # ranks, not totals
    feats: tuple[str, ...] = ()
    record: dict[Level, LevelRecord] = {}
    familiar_of: Name | None = None
    companion_of: Name | None = None
    notes: tuple[str, ...] = ()  # a line each, for the GM alone

    def score(self, name: Score) -> int | None:
        return self.scores.get(name, 10)

    def modifier(self, name: Score) -> int:
        return modifier_of(self.score(name))

    @property
    def touch_ac(self) -> int:
        return min(self.ac, 10 + self.modifier("dex")) if self.touch is None else self.touch

    @property
    def flat_ac(self) -> int:
        return self.ac - max(0, self.modifier("dex")) if self.flat is None else self.flat

    @property
    def racial_hit_dice(self) -> int:
        return max(0, self.level - sum(taken.levels for taken in self.classes))

    @property
    def lifeless(self) -> bool:
        return self.type in ("undead", "construct")
