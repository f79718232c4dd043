"""Who the players can see, under what name, and whose turn it seems to be."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rules.model.creature import Creature, CreatureId
from rules.model.events import Event, Relabelled
from rules.model.state import State
from rules.srd.initiative import seat_of
from rules.srd.turns import still_to_act, stops_play
from rules.stats import Stats

Health = Literal["unhurt", "hurt", "badly hurt", "down"]


def health_of(stats: Stats) -> Health:
    """Nonlethal damage looks like any other, and the dying look like the dead."""
    creature = stats.creature
    if creature.death or "unconscious" in stats.conditions:
        return "down"
    left = creature.hp - creature.nonlethal
    if left >= stats.max_hp:
        return "unhurt"
    return "hurt" if 2 * left > stats.max_hp else "badly hurt"


def takes_turns(creature: Creature) -> bool:
    if creature.side == "foe":
        return health_of(Stats(creature)) != "down"
    return not creature.death


class Turn(Struct, frozen=True):
    round: int
    who: CreatureId
    next: CreatureId | None


class Sight:
    def __init__(self, later: Iterable[Event] = ()) -> None:
        """What the GM hides or renames in `later` events is kept from the past as well."""
        self._last_labels = {event.who: event for event in later if type(event) is Relabelled}

    def sees(self, state: State, creature: Creature) -> bool:
        if creature.hidden or self._last_labels.get(creature.id, creature).hidden:
            return False
        return creature.side != "foe" or bool(state.fight and creature.seat)

    def name(self, creature: Creature) -> str:
        last = self._last_labels.get(creature.id, creature)
        return creature.public_name or last.public_name or last.name

    def turn(self, state: State) -> Turn | None:
        """While a hidden creature acts, the turn seems to stay where it was: a gap would show."""
        if state.fight is None:
            return None
        waiting = still_to_act(state)
        coming = (
            each for each in waiting + state.order if self.sees(state, each) and takes_turns(each)
        )
        if state.current and self.sees(state, state.current):
            holder, in_round = state.current, state.fight.round
        elif latest := self._latest_to_act(state):
            holder, in_round = latest, seat_of(latest).acted
        elif first := next(coming, None):
            holder, in_round = first, state.fight.round + (first not in waiting)
        else:
            return None
        following = next((each.id for each in coming if each.id != holder.id), None)
        return Turn(in_round, holder.id, following)

    def _latest_to_act(self, state: State) -> Creature | None:
        have_acted = (
            each
            for each in state.order
            if self.sees(state, each)
            and seat_of(each).turns
            and (each.death or stops_play(each))  # Play passes over a fallen foe at once.
        )
        return max(
            have_acted, key=lambda each: (seat_of(each).acted, seat_of(each).place), default=None
        )
