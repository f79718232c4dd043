"""Effects are data: conditions, buffs, negative levels and the GM's own share one shape."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.model.base import Amount, Bonus, Count, Name, Score, SpellLevel, Value
from rules.model.sheet import AbilityHarm, Damage, Reduction

# A place in the order of a round; lower acts earlier. It starts (-initiative, -modifier) and
# goes on with as many numbers as it takes to fit between two others.
Place = tuple[int, ...]
TOP_OF_ROUND: Place = ()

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
]
STATS: tuple[Stat, ...] = get_args(Stat)
Operation = Literal["add", "halve", "lose-third", "keep-two-thirds", "zero"]

NEGATIVE_LEVEL = "negative level"


class Moment(Value, frozen=True, order=True, array_like=True):
    """Just before a place in the order, in the round that starts at `clock`."""

    clock: int
    place: Place = TOP_OF_ROUND


class Modifier(Value, frozen=True):
    stat: Stat
    amount: Bonus = 0
    type: str = "untyped"
    operation: Operation = "add"
    against: str | None = None  # It counts only against this: "fear", "melee".


class LostPower(Value, frozen=True):
    name: Name
    level: SpellLevel


class Effect(Value, frozen=True):
    name: Name
    id: int = 0  # This and `began` are given as the effect begins.
    began: int = 0
    source: str | None = None
    secret: bool = False  # Players are not told of it.
    ends: Moment | None = None
    ends_with_fight: bool = False
    ends_with_attack: bool = False
    modifiers: tuple[Modifier, ...] = ()
    stacks: bool = False  # with others of its name
    conditions: tuple[str, ...] = ()
    leaves: str | None = None  # a condition for the rest of the fight, once it ends
    temp_hp: Amount = 0
    immune: tuple[str, ...] = ()
    resist: dict[str, Count] = {}
    dr: Reduction | None = None
    miss_chance: Annotated[int, Meta(ge=0, le=100)] = 0
    extra_attack: bool = False
    recurring: Damage | None = None  # at the start of each of the bearer's turns
    save_dc: Count | None = None  # A Fortitude save falls due as it ends.
    secondary: tuple[AbilityHarm, ...] = ()  # what a poison does if that save fails
    power: LostPower | None = None  # what a negative level holds back
