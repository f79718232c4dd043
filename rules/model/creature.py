"""A creature in play: its sheet and all that has happened to it."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.base import CreatureId as CreatureId
from rules.model.base import Level, Name, Score, Side, SpellLevel, Value
from rules.model.effect import NEGATIVE_LEVEL, Effect, Moment, Place
from rules.model.feature import Feature
from rules.model.scene import Scene
from rules.model.sheet import Sheet

NEVER = -1  # a round before any, the surprise round included


class Seat(Value, frozen=True):
    """A creature's part in the order."""

    place: Annotated[Place, Meta(min_length=3)]
    joined: int | None = None  # the round it entered the fight in; None until the fight starts
    turns: int = 0
    acted: int = NEVER  # the last round whose turn it has had
    upkept: int = NEVER  # the last round whose start-of-turn effects have run
    holding: Literal["delay", "ready"] | None = None

    @property
    def initiative(self) -> int:
        return -self.place[0]

    @property
    def flat_footed(self) -> bool:
        return self.joined is not None and self.turns == 0


class Stability(Value, frozen=True):
    """The state of a creature that is below 0 hit points and no longer bleeds."""

    tended: bool = False
    awake: bool = False
    next_roll: Moment | None = None


class Death(Value, frozen=True):
    cause: str
    clock: int
    by_death_effect: bool = False  # Only resurrection undoes that.
    risen: bool = False
    spawn: CreatureId | None = None  # the undead that it rose as


class Slot(Value, frozen=True):
    level: SpellLevel
    spell: Name | None = None
    spent: bool = False
    drained_by: int | None = None  # a negative level's effect id
    domain: bool = False  # It is for a cleric's domain spell alone.
    school: bool = False  # It is for a spell of a specialist's school alone.
    of_class: Name | None = None  # for a caster of several classes

    @property
    def ready(self) -> bool:
        return not self.spent and self.drained_by is None

    @property
    def label(self) -> str:
        return self.spell or f"a level {self.level} slot"


class Rest(Value, frozen=True):
    since: int
    marks: int = 0  # how many of its 8-hour and 24-hour marks have passed


class Fall(Value, frozen=True):
    """The latest fall below 0 hit points, and how far recovery from near death has come."""

    clock: int
    depth: int
    deepest: int  # of all falls since the last recovery
    spells_rolled: bool = False
    care_hours: int | None = None  # None until care is tried
    rested: int = 0  # seconds that count from earlier rests


class Rising(Value, frozen=True):
    kind: Name
    due: Moment | None  # None once the time has come
    at_night: bool = False


class Advance(Value, frozen=True):
    """What one character level brought that the class tables don't say, so that it can return."""

    level: Level
    class_name: Name | None = None
    hp: int = 0
    dr: int = 0  # points of the kind that nothing bypasses
    traits: tuple[str, ...] = ()
    slots: tuple[int, ...] = ()
    ability: Score | None = None
    skills: dict[str, int] = {}
    feats: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()  # of its class and feats, if the sheet may lack them


class LostLevel(Value, frozen=True):
    advance: Advance
    clock: int


class Chore(Value, frozen=True):
    """What a player must take off a paper sheet with a lost level."""

    level: Level
    text: str

    def __str__(self) -> str:
        return f"Level {self.level}: {self.text}"


class Spent(Value, frozen=True):
    """What is used up of a limited ability."""

    uses: int = 0
    uses_back: Moment | None = None  # None leaves it to rest.
    recharged: Moment | None = None


class Spared(Value, frozen=True):
    """For a time, one creature's ability has no more hold on this one."""

    by: CreatureId
    ability: Name
    until: int


class Creature(Value, frozen=True):
    id: CreatureId
    name: Name
    side: Side
    sheet: Sheet
    hp: int
    nonlethal: int = 0
    nonlethal_eases: Moment | None = None
    stability: Stability | None = None
    death: Death | None = None
    effects: tuple[Effect, ...] = ()
    ability_damage: dict[Score, int] = {}
    ability_drain: dict[Score, int] = {}
    slots: tuple[Slot, ...] = ()
    pp_spent: int = 0
    spent: dict[str, Spent] = {}  # by ability
    spared: tuple[Spared, ...] = ()
    seat: Seat | None = None
    rest: Rest | None = None
    nursed: bool = False  # long-term care, for this rest or the one about to start
    fall: Fall | None = None
    rising: Rising | None = None
    lost_levels: tuple[LostLevel, ...] = ()  # those that magic can still restore, latest last
    checklist: tuple[Chore, ...] = ()
    defeated: bool = False  # Its XP is due, or given.
    hidden: bool = False
    public_name: Name | None = None
    summoned: bool = False
    scene: Scene = ()  # the campaign's, so that its numbers follow from the creature alone

    @property
    def dying(self) -> bool:
        return self.hp < 0 and not self.stability and not self.death

    @property
    def awaits_first_turn(self) -> bool:
        return self.seat is not None and self.seat.flat_footed

    @property
    def fights_on(self) -> bool:
        """Returns whether it stays conscious below 0 hit points."""
        return self.sheet.has_trait("diehard") or self.sheet.has_trait("ferocity")

    @property
    def out_cold(self) -> bool:
        """Returns whether being below 0 hit points has knocked it out."""
        if self.hp >= 0 or self.death or self.fights_on:
            return False
        return not (self.stability and self.stability.awake)

    @property
    def temp_hp(self) -> int:
        return sum([effect.temp_hp for effect in self.effects]) if self.effects else 0

    @property
    def nonlethal_to_spare(self) -> int:
        """Returns how much more would stagger it. Below 0, it is knocked out."""
        return self.hp + self.temp_hp - self.nonlethal

    @property
    def lasting_nonlethal(self) -> int:
        """Returns the nonlethal damage that can't heal while the cold or the hunger lasts."""
        return sum(each.unhealing for each in self.effects)

    @property
    def negative_levels(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.name == NEGATIVE_LEVEL]
