"""Keeping what was worked out for a creature, since a fight asks for the same figures often."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, Protocol, TypeVar, TypeVarTuple

from rules.limits import MAX_CREATURES


class Keeper(Protocol):
    answers: dict[object, Any]


K = TypeVar("K", bound=Keeper)
Args = TypeVarTuple("Args")
T = TypeVar("T")
V = TypeVar("V")

MOST_KEPT = 2 * MAX_CREATURES


def kept(work: Callable[[K, *Args], T]) -> Callable[[K, *Args], T]:
    """Remembers each answer, which must follow from hashable arguments and a creature's basis.

    That is its sheet, scores, conditions and scene, and what its effects give. It is not its hit
    points, its name, or when and by whom an effect was begun.
    """

    @wraps(work)
    def answer(keeper: K, /, *args: *Args) -> T:
        found: T | None = keeper.answers.get((work, args))
        if found is None:
            found = keeper.answers[work, args] = work(keeper, *args)
        return found

    return answer


def kept_by_identity(work: Callable[[V], T]) -> Callable[[V], T]:
    """Remembers the answer for each of the latest values, which can't be hashed."""
    known: dict[int, tuple[V, T]] = {}  # Holding the value keeps its id from being used again.

    @wraps(work)
    def answer(value: V) -> T:
        if (found := known.get(id(value))) is None:
            if len(known) >= MOST_KEPT:
                known.clear()
            found = known[id(value)] = value, work(value)
        return found[1]

    return answer


class kept_property(Generic[T]):
    """A `cached_property` without Python 3.11's lock, which costs a forecast 5% of its time."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, keeper: object, _: type) -> T:
        found = self._work(keeper)
        setattr(keeper, self._work.__name__, found)
        return found
