"""The state as players may see it. Nothing reaches them that isn't a field here."""

from msgspec import Struct

from rules.model.base import ROUND, CreatureId, Side
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.state import State
from rules.sightings import PLAINLY_FELT, PLAINLY_VISIBLE, is_told
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.players.sight import HealthWord, SeenTurn, Sight, health_of, without_secrets
from tracker.views.lines import date

# Flat-footed follows the true turn, which may be a hidden one. Helpless follows from another.
_LEFT_UNSAID = ("flat-footed", "helpless")


class SeenCreature(Struct, frozen=True):
    """A creature seen from outside: a foe or an ally."""

    name: str
    side: Side
    health: HealthWord
    conditions: tuple[str, ...]


class Member(SeenCreature, frozen=True):
    """One of the party, whose numbers are the players' own."""

    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int
    level: int
    negative_levels: int
    effects: tuple[str, ...]
    holding: str | None


class PlayerView(Struct, frozen=True):
    """All that players see. `turn`, `next` and `order` are keys of `creatures`."""

    clock: int
    date: str
    round: int | None
    turn: str | None
    next: str | None
    order: tuple[str, ...]
    creatures: dict[str, Member | SeenCreature]


def player_view(state: State, sight: Sight | None = None) -> PlayerView:
    sight = sight or Sight()
    names = sight.seen(state)
    turn = sight.turn(state)
    clock = seeming_clock(state, turn)
    return PlayerView(
        clock=clock,
        date=date(state, clock),
        round=turn.round if turn else None,
        turn=names[turn.who] if turn else None,
        next=names[turn.next] if turn and turn.next is not None else None,
        order=tuple(names[who] for who in names if state.fight and state.creatures[who].seat),
        creatures={name: as_seen(state, who, name) for who, name in names.items()},
    )


def seeming_clock(state: State, turn: SeenTurn | None) -> int:
    """Returns the time in the round that the players take it to be."""
    if state.fight and turn:
        return state.clock + ROUND * (turn.round - state.fight.round)
    return state.clock


def as_seen(state: State, who: CreatureId, name: str) -> SeenCreature:
    if state.creatures[who].side == "party":
        return as_member(state, who, name)
    stats = Stats(without_secrets(state.creatures[who]))
    health = health_of(stats)
    visible = (each for each in PLAINLY_VISIBLE if each in stats.conditions and health != "down")
    return SeenCreature(name, stats.creature.side, health, tuple(visible))


def as_member(state: State, who: CreatureId, name: str) -> Member:
    creature = without_secrets(state.creatures[who])
    stats = Stats(creature)
    told = [effect for effect in creature.effects if is_told(state, effect)]
    known = PLAINLY_FELT.union(*(effect.conditions for effect in told)).difference(_LEFT_UNSAID)
    effects = (
        effect.name
        for effect in told
        if effect.name not in (NEGATIVE_LEVEL, TEMP_HP)
        and effect.name.lower() not in effect.conditions
    )
    return Member(
        name,
        creature.side,
        health_of(stats),
        conditions=tuple(each for each in stats.conditions if each in known),
        hp=creature.hp,
        max_hp=stats.max_hp,
        temp_hp=creature.temp_hp,
        nonlethal=creature.nonlethal,
        level=creature.sheet.level,
        negative_levels=len(creature.negative_levels),
        effects=tuple(dict.fromkeys(effects)),
        holding=creature.seat.holding if creature.seat and not creature.death else None,
    )
