"""One use of an ability, as it is being resolved."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rules.dice import Dice
from rules.model.amounts import Span
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import Reason
from rules.model.predicates import Situation
from rules.model.sheet import Conjured
from rules.model.tactics import Tactics
from rules.stacking import Term


class Occasion(Struct):
    """The moment that set an ability off. Its outcomes may change how that moment goes on."""

    situation: Situation
    damage: int = 0  # of the blow
    share: Literal["whole", "half", "none"] = "whole"  # how much of the blow is still to land
    failed_save: Effect | None = None  # what would give another try


class Resolution(Struct, frozen=True):
    """What an outcome needs to know besides its target. Each step passes a changed copy down."""

    origin: Origin = Origin()
    duration: Span | None = None  # for the effects that name none
    choice: str | None = None
    penetration: tuple[Term, ...] = ()  # added to checks against spell resistance
    amount: int | None = None  # the points that the user means to spend
    creature: Conjured | None = None
    weapon: str | None = None
    first_target: CreatureId | None = None
    unknown_dc: str | None = None  # what to refuse with, should a save turn out to need the DC
    dc_given: bool = False  # typed or printed, so that a spell's own rule yields to it
    immunity: Literal["on-save", "always"] | None = None
    willing: bool = False  # The target forgoes its save.
    save_bonus: int = 0  # for the circumstances
    targets_named: int = 1
    tactics: Tactics = Tactics()  # for its attack roll, if it has one
    sneak: Dice | None = None  # what a sneak attack adds to this hit
    is_a_hit: bool = False  # The ability is its own weapon, as a ray is, and has just hit.
    hit_bonus: int = 0  # what features add to this hit's damage
    occasion: Occasion | None = None
    critical: bool = False
    copies: int = 1  # how often the damage dice count, for missiles or a critical hit
    area: bool = False
    touch: bool = False
    lessened: Reason | None = None  # why the damage is halved or evaded
    effect: Effect | None = None  # the one whose repeat or end this is
    held: Effect | None = None  # the one by which the user can use this again
    again: bool = False  # It is a later use of a held spell, and not its casting.
    measure: int | None = None  # a figure of the target that amounts go by, in place of the level
    halves: int = 2  # how many halves of the damage and of durations count
    # Every copy of a use shares these three. The first keeps what is rolled once for all targets.
    rolled: dict[object, int] = field(default_factory=dict)
    disbelief: dict[CreatureId, bool] = field(default_factory=dict)  # It outlasts each hit.
    # Saves against massive damage wait here until every target has had the ability's own.
    afterwards: list[Callable[[], None]] | None = None

    def as_hit(self, *, critical: bool, multiplier: int = 2) -> "Resolution":
        """Returns the use for one hit, which rolls its own damage."""
        copies = multiplier if critical else 1
        return replace(self, is_a_hit=True, critical=critical, copies=copies, rolled={})

    def at_strength(self, percent: int) -> "Resolution":
        return replace(self, origin=replace(self.origin, strength=percent))
