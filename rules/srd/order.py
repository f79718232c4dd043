"""Places in the order. There is always room for one more between any two."""

from rules.model.effect import Place
from rules.model.state import State

_RANK = 2  # A place starts with its initiative and modifier; the rest only breaks ties.


def first_place(total: int, modifier: int) -> Place:
    return (-total, -modifier, 0)


def tied(place: Place, other: Place) -> bool:
    return place[:_RANK] == other[:_RANK]


def just_before(state: State, place: Place) -> Place:
    earlier = (other for other in _places_in_use(state) if other < place and tied(place, other))
    return _between(max(earlier, default=place[:_RANK]), place)


def just_after(state: State, place: Place) -> Place:
    return _between(
        place, min((other for other in _places_in_use(state) if other > place), default=None)
    )


def _between(low: Place, high: Place | None) -> Place:
    # The shortest that fits, so that places don't grow with every move.
    for length in range(_RANK, len(low)):
        candidate = (*low[:length], low[length] + 1)
        if high is None or candidate < high:
            return candidate
    if high is not None and high[: len(low)] == low:
        return (*low, high[len(low)] - 1)
    return (*low, 0)


def _places_in_use(state: State) -> list[Place]:
    places = [state.now.place]
    for creature in state.creatures.values():
        if creature.seat:
            places.append(creature.seat.place)
        places += [effect.ends.place for effect in creature.effects if effect.ends]
    return places
