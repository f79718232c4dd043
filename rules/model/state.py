"""A campaign at one moment."""

from typing import Annotated

from msgspec import Meta

from rules.limits import MAX_CREATURES
from rules.model.ability import Ability
from rules.model.base import DAY, HOUR, Bonus, CreatureId, Side, Value
from rules.model.creature import Creature
from rules.model.effect import TOP_OF_ROUND, Moment, Place
from rules.model.scene import Scene
from rules.model.settings import Settings
from rules.model.sheet import Sheet

SURPRISE_ROUND = 0


class Running(Value, frozen=True):
    """A spell that a creature arrives with."""

    spell: Ability
    choice: str | None = None


class Recruit(Value, frozen=True):
    """Creatures of one sheet, about to be added."""

    sheet: Sheet
    side: Side = "foe"
    count: Annotated[int, Meta(ge=1, le=MAX_CREATURES)] = 1
    initiative: Bonus | None = None
    roll_hp: bool = False
    hidden: bool = False
    running: tuple[Running, ...] = ()


class Fight(Value, frozen=True):
    title: str
    round: int
    turn: CreatureId | None = None
    cursor: Place = TOP_OF_ROUND  # how far this round has come


class Defeat(Value, frozen=True):
    """A foe whose XP hasn't been given yet."""

    name: str
    cr: str | None
    earners: tuple[CreatureId, ...]


class State(Value, frozen=True):
    creatures: dict[CreatureId, Creature] = {}
    fight: Fight | None = None
    clock: int = 0  # seconds since the campaign began
    epoch: int = 8 * HOUR  # the calendar at clock 0, in seconds from the start of day 1
    settings: Settings = Settings()
    encounters: dict[str, tuple[Recruit, ...]] = {}
    scene: Scene = ()
    fights: int = 0
    defeats: tuple[Defeat, ...] = ()
    numbered: dict[str, int] = {}  # the last number given to each name: {"goblin": 3}
    next_id: int = 1  # for creatures and effects alike
    sightings: dict[CreatureId, str] = {}  # whom the players met, in order, and as what: "Goblin"

    @property
    def now(self) -> Moment:
        return Moment(self.clock, self.fight.cursor if self.fight else TOP_OF_ROUND)

    @property
    def current(self) -> Creature | None:
        turn = self.fight.turn if self.fight else None
        return None if turn is None else self.creatures[turn]

    @property
    def order(self) -> list[Creature]:
        seated = [(each.seat.place, each.id) for each in self.creatures.values() if each.seat]
        return [self.creatures[who] for _, who in sorted(seated)]

    @property
    def party(self) -> list[Creature]:
        return [each for each in self.creatures.values() if each.side == "party"]

    @property
    def friends(self) -> list[Creature]:
        """Returns the party and its allies."""
        return [each for each in self.creatures.values() if each.side != "foe"]

    def calendar(self, clock: int) -> tuple[int, int]:
        """Returns the day, from 1, and the seconds since its midnight."""
        days, seconds = divmod(self.epoch + clock, DAY)
        return days + 1, seconds
