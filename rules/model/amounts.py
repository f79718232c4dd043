"""Amounts that grow with a level, lengths of time, and changes to a creature's numbers."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.model.base import Amount, Bonus, Count, DiceText, Level, Score, Seconds, Value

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
    "level",
    "max_hp",
    "size",
    "grapple",
    "bab",
    "sr",
    "fast_healing",
    "caster_level",
]
STATS: tuple[Stat, ...] = get_args(Stat)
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


class Span(Value, frozen=True):
    """A length of time: 1d4 rounds is 1d4 units of 6 seconds."""

    length: Scaled
    unit: Seconds

    @classmethod
    def of(cls, seconds: int) -> "Span":
        return cls(Scaled("1"), seconds)


FOR_GOOD = Span(Scaled(), 0)


class Modifier(Value, frozen=True):
    stat: Stat
    amount: Bonus = 0
    type: str = "untyped"
    operation: Operation = "add"
    against: str | None = None  # It counts only against this: "fear", "melee", "evil".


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
