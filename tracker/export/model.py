"""A recap, as the writers get it. All its text is plain: each writer escapes it its own way."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from rules.model.base import Side
from tracker.views.lines import Line

HighlightKind = Literal["fall", "death", "drain", "knock-out", "lost level", "revival"]
_STATUSES = ("dead", "petrified", "dying", "stable", "unconscious", "disabled", "staggered")


def status_among(conditions: Collection[str]) -> str:
    """Returns the gravest condition that bears on staying in a fight, if there is one."""
    return next((name for name in _STATUSES if name in conditions), "")


class When(Struct, frozen=True):
    date: str
    round: int | None = None  # None outside a fight


class HitPoints(Struct, frozen=True):
    hp: int
    max_hp: int
    nonlethal: int = 0


class Portrait(Struct, frozen=True):
    """A creature as the reader may know it."""

    name: str
    side: Side
    hit_points: HitPoints | None  # None where the reader isn't told the numbers
    status: str = ""  # "dying", "badly hurt"
    down: bool = False
    cr: str | None = None


class Sample(Struct, frozen=True):
    """One change of health. `beat` counts the changes of its round, anyone's, from 1."""

    when: When
    beat: int
    hit_points: HitPoints


class Tally(Struct):
    """One creature's figures over one part of a recap."""

    first: Portrait
    last: Portrait
    stood: bool  # whether it was ever on its feet, so that nobody is defeated twice over
    dealt: int = 0
    taken: int = 0
    nonlethal: int = 0  # how much of `taken`
    healed: int = 0
    samples: list[Sample] = []

    @property
    def defeated(self) -> bool:
        return self.last.side == "foe" and self.stood and self.last.down


class Highlight(Struct, frozen=True):
    when: When
    beat: int
    kind: HighlightKind
    tally: Tally
    text: str


class Annotation(Struct, frozen=True):
    when: When
    text: str
    public: bool


class LogSection(Struct, frozen=True):
    """The log of one round, or of one stretch outside a fight."""

    when: When
    lines: list[Line] = []


class RecapPart(Struct, frozen=True):
    """A fight, or the time between two."""

    title: str
    fight: int | None
    date: str
    beats: dict[int, int]  # for each round that began, how many changes of health it had
    running: bool
    tallies: list[Tally]
    highlights: list[Highlight]
    notes: list[Annotation]
    log: list[LogSection]

    @property
    def defeated(self) -> list[Portrait]:
        return [tally.last for tally in self.tallies if tally.defeated]


class Consequence(Struct, frozen=True):
    name: str
    side: Side
    text: str


class Recap(Struct, frozen=True):
    title: str
    for_players: bool
    date: str  # at its end
    parts: list[RecapPart]
    totals: list[Tally]  # of the party and its allies; empty if there is only one part
    still_open: list[Consequence]
