"""Keeping what was worked out for a creature, since a fight asks for the same figures often."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar


class Keeper(Protocol):
    answers: dict[object, Any]


K = TypeVar("K", bound=Keeper)
P = ParamSpec("P")
T = TypeVar("T")


def kept(work: Callable[Concatenate[K, P], T]) -> Callable[Concatenate[K, P], T]:
    """Remembers each answer, which must follow from `Stats.basis` and hashable arguments."""

    @wraps(work)
    def answer(keeper: K, /, *args: P.args, **kwargs: P.kwargs) -> T:
        question = (work, args, *kwargs.items()) if kwargs else (work, args)
        found: T | None = keeper.answers.get(question)
        if found is None:
            found = keeper.answers[question] = work(keeper, *args, **kwargs)
        return found

    return answer


class kept_property(Generic[T]):
    """A `cached_property` without Python 3.11's lock, which costs a forecast 5% of its time."""

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work = work

    def __get__(self, keeper: object, _: type) -> T:
        found = self._work(keeper)
        setattr(keeper, self._work.__name__, found)
        return found
