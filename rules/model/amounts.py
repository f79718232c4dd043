"""Amounts that grow with a level, lengths of time, and changes to a creature's numbers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.model.base import Amount, Bonus, Count, DiceText, Level, Name, Score, Seconds, Value
from rules.model.predicates import Predicate

Stat = Literal[
    Score,
    "attack",
    "melee",
    "ranged",
    "damage",
    "saves",
    "fort",
    "ref",
    "will",
    "checks",
    "skills",
    "init",
    "ac",
    "speed",
    "flight",  # A bonus is a fly speed of its own, and the best counts.
    "other_speeds",  # in the air and in water, which a bonus at most doubles
    "level",
    "max_hp",
    "size",
    "grapple",
    "bab",
    "sr",
    "fast_healing",
    "caster_level",
    "hit_dice",  # for what affects creatures by their Hit Dice
    "dc",
    "penetration",  # checks against spell resistance
    "uses",  # of an ability, each day
    "extra_attacks",  # at the highest bonus, in a full attack
    "off_hand_attacks",
    "opportunities",
    "arrows",
    "increment",  # of range, in per cent
    "weapon_size",  # for a weapon's dice alone
    "multiplier",  # further copies of a weapon's damage
    "murk",  # the miss chance of attacks on it and by it
    "slow_fall",  # the feet that a wall takes off a fall
    "sneak_dice",
    "sneak_level",  # It outflanks a `guard_level` that is 4 lower.
    "guard_level",
    "flurry_attacks",
    "flurry_bonus",
    "unarmed_dice",  # steps up the monk's table
    "favored_enemies",
    "doubled_slots",  # the spell level whose arcane slots from the class table are doubled
    "fortification",  # the chance in 100 that a critical hit or a sneak attack is a plain hit
    "turning_level",  # against undead; several classes add up
    "turning",  # levels, added to turning of any kind
]
STATS: tuple[Stat, ...] = get_args(Stat)
# A rule that is on or off, for the rolls that a predicate picks.
Switch = Literal[
    "allows", "counts-as", "by-dex", "keen", "no-provoking", "no-counter", "ignores-cover",
    "ignores-concealment", "ignores-unseen", "rerolls-miss", "feels-the-way", "always-ready",
    "lethal-hands", "keeps-shield", "casts-in-shape", "proficient", "quick-reload",
    "casts-in-light-armor", "no-weapon", "runs-well", "flurries", "counters-by-school",
    "draws-freely",
]  # fmt: skip
SWITCHES: tuple[Switch, ...] = get_args(Switch)
Operation = Literal["add", "halve", "lose-third", "keep-two-thirds", "zero", "at-most"]


class Scaled(Value, frozen=True):
    """A base, and a step for every `per` levels above `above`. There is no other arithmetic."""

    base: DiceText = "0"
    step: DiceText | None = None
    per: Level = 1
    above: Count = 0
    fewest_steps: Amount = 0
    most_steps: Amount | None = None
    score: Score | Literal["casting"] | None = None  # whose modifier is added
    times_score: bool = False  # The score's bonus multiplies the amount instead.
    of_class: Name | None = None  # whose levels count, in place of the ability's or the feature's
    other_classes: bool = False  # All levels count but that class's.


class Span(Value, frozen=True):
    """A length of time: 1d4 rounds is 1d4 units of 6 seconds."""

    length: Scaled
    unit: Seconds

    @classmethod
    def of(cls, seconds: int) -> "Span":
        return cls(Scaled("1"), seconds)


FOR_GOOD = Span(Scaled(), 0)


class Modifier(Value, frozen=True):
    stat: Stat | Switch
    amount: Bonus = 0
    type: str = "untyped"  # of a bonus, or the word that `allows` and `counts-as` take
    operation: Operation = "add"
    when: Predicate | None = None


class ScaledModifier(Value, frozen=True):
    """A modifier of 1 or -1, which is multiplied by `size` when its effect begins."""

    modifier: Modifier
    size: Scaled
    at_most_doubles: bool = False  # A bonus to speed is no more than the speed itself.


class Damage(Value, frozen=True):
    """One part of a hit. Kinds are lower case and hyphenated: `fire`, `slashing`, `cold-iron`."""

    amount: DiceText
    kinds: tuple[str, ...] = ()
    against: str | None = None  # It hurts only such creatures: "undead", "evil outsider".
    on_critical: bool = False  # It comes once for each step of the multiplier past 1.


class Reduction(Value, frozen=True):
    """`10/cold iron or good` is bypassed by (("cold-iron",), ("good",)); `5/-` by nothing."""

    amount: Count
    bypass: tuple[tuple[str, ...], ...] = ()


Percent = Annotated[int, Meta(ge=0, le=100)]
