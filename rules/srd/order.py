"""Places in the order, between any two of which there is always room, and who is yet to act."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Collection

from msgspec.structs import replace

from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Moment, Place
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.model.state import State
from rules.srd.hit_points import is_down
from rules.stats import stats_of

_RANK = 2  # A place starts with its initiative and modifier; the rest only breaks ties.


def first_place(total: int, modifier: int) -> Place:
    return (-total, -modifier, 0)


class Places:
    """The places in use, with those that tie kept together and in order."""

    def __init__(self, state: State) -> None:
        self._ties: defaultdict[Place, list[Place]] = defaultdict(list)
        self._seated: defaultdict[Place, dict[CreatureId, Place]] = defaultdict(dict)
        self._use(state.now.place)
        for creature in state.creatures.values():
            if creature.seat:
                self.seat(creature.id, creature.seat.place)
            for effect in creature.effects:
                if effect.ends:
                    self._use(effect.ends.place)

    def _use(self, place: Place) -> None:
        insort(self._ties[place[:_RANK]], place)

    def seat(self, who: CreatureId, place: Place) -> None:
        self._use(place)
        self._seated[place[:_RANK]][who] = place

    def tied_with(self, place: Place, *, but: Collection[CreatureId]) -> list[Place]:
        """Returns the places of the creatures that tie with this one, in order."""
        return sorted(each for who, each in self._seated[place[:_RANK]].items() if who not in but)

    def before(self, place: Place) -> Place:
        ties = self._ties[place[:_RANK]]
        position = bisect_left(ties, place)
        return _between(ties[position - 1] if position else place[:_RANK], place)

    def after(self, place: Place) -> Place:
        ties = self._ties[place[:_RANK]]
        position = bisect_right(ties, place)
        return _between(place, ties[position] if position < len(ties) else None)


def just_before(state: State, place: Place) -> Place:
    return Places(state).before(place)


def moment_after(state: State, moment: Moment) -> Moment:
    """Returns the moment at which the turn that starts at this one is over."""
    return replace(moment, place=just_after(state, moment.place))


def just_after(state: State, place: Place) -> Place:
    return Places(state).after(place)


def stops_play(creature: Creature) -> bool:
    """Returns whether play waits for its turn, as it doesn't for the dead or downed foes."""
    if creature.death or creature.side != "foe" or creature.sheet.trap:
        return not creature.death
    return not is_down(creature) and OUT_OF_THE_FIGHT not in stats_of(creature).traits


def still_to_act(state: State) -> list[Creature]:
    """Returns those who haven't had this round's turn, in order."""
    return [state.creatures[who] for _, who in sorted(places_to_come(state))]


def places_to_come(state: State) -> list[tuple[Place, CreatureId]]:
    """Returns the same with their places, in no order."""
    this_round = state.fight.round if state.fight else 0
    return [
        (each.seat.place, each.id)
        for each in state.creatures.values()
        if each.seat and each.seat.acted < this_round and not each.death
    ]


def _between(low: Place, high: Place | None) -> Place:
    # The shortest that fits, so that places don't grow with every move.
    for length in range(_RANK, len(low)):
        candidate = (*low[:length], low[length] + 1)
        if high is None or candidate < high:
            return candidate
    if high is not None and high[: len(low)] == low:
        return (*low, high[len(low)] - 1)
    return (*low, 0)
