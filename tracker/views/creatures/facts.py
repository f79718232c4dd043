"""Things to say of a creature, each ranked so that a small pane can keep the most pressing."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from msgspec import Struct

from tracker.views.lines import Line, Tone


class Priority(IntEnum):
    URGENT = 0  # what stops it or threatens it now
    MAIN = 1  # AC, saves and the first attack
    READY = 2  # what else it can choose to do
    PASSIVE = 3  # what comes by itself, and second weapons
    LESSER = 4  # what is spent, or is in the sums already
    BACKGROUND = 9  # shown only with rows to spare, and never missed


class CardFact(Struct, frozen=True):
    rank: Priority
    brief: Line | None  # for a pane; None if other facts say as much there
    full: Iterable[Line]  # for the sheet, and a tuple if it grows
    grows: bool = True  # A pane with room shows it in full.
    name: str = ""  # the words in it that a pane picks out, for the eye to find it by
    shorter: tuple[str, ...] = ()  # ever shorter forms of the brief one, for a crowded pane
    tally: str = ""  # a word or two that stand for it if even those don't fit


def fact(
    rank: Priority, text: str, tone: Tone = "plain", *, brief: str = "", name: str = ""
) -> CardFact:
    return CardFact(rank, Line(brief or text, tone), (Line(text, tone),), name=name)


def shortened(heading: str, items: Sequence[str], counts: Sequence[int] = ()) -> tuple[str, ...]:
    """Returns ever shorter forms of a list, each with a count of what it leaves out."""
    counts = counts or [1] * len(items)
    kept = range(len(items) - 1, 0, -1)
    forms = (f"{heading} {', '.join(items[:size])} +{sum(counts[size:])}" for size in kept)
    return (*forms, f"{heading} {sum(counts)} left")
