"""A line of text with a tone, and the small phrases that lines are made of."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, Protocol

from msgspec import Struct

from rules.model.base import DAY, HOUR, MINUTE, ROUND
from rules.model.creature import Creature, CreatureId
from rules.model.effect import Moment
from rules.model.sheet import Sheet
from rules.model.state import SURPRISE_ROUND, State

Tone = Literal["plain", "quiet", "heading", "turn", "good", "warning", "danger"]
TONES_BY_GRAVITY: tuple[Tone, ...] = ("danger", "warning", "good", "plain", "quiet")


class Line(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


def gravest(tones: Iterable[Tone]) -> Tone:
    present = set(tones)
    return next((tone for tone in TONES_BY_GRAVITY if tone in present), "plain")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


class Counted(Protocol):
    @property
    def sheet(self) -> Sheet: ...
    @property
    def count(self) -> int: ...


def headcount(groups: Iterable[Counted]) -> str:
    counts: Counter[str] = Counter()
    for group in groups:
        counts[group.sheet.name] += group.count
    return listed(f"{name} x{count}" for name, count in counts.items())


def name_of(state: State, who: CreatureId | None) -> str:
    return state.creatures[who].name if who in state.creatures else "Someone"


def hit_points(creature: Creature, maximum: int) -> str:
    return f"{creature.hp}/{maximum}{f'+{creature.temp_hp}' if creature.temp_hp else ''}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}"


def percent(chance: Fraction) -> str:
    """Words a chance, so that only what is certain or impossible reads as 100% or 0%."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if 1 > chance >= Fraction(1999, 2000):
        return ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def span(seconds: int) -> str:
    """Words a length of time in full: `1 day 3 hours`, `4 rounds`."""
    if seconds < 2 * MINUTE and seconds != MINUTE:
        return counted(seconds // ROUND, "round")
    parts = []
    for unit, noun in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (ROUND, "round")):
        whole, seconds = divmod(seconds, unit)
        if whole:
            parts.append(counted(whole, noun))
    return " ".join(parts)


def rough_span(seconds: int) -> str:
    """Words a length of time in one unit, rounded up: `3 rounds`, `24 hours`."""
    return counted(*_in_one_unit(seconds))


def short_span(seconds: int) -> str:
    """Words a length of time as `rough_span` does, with a letter for the unit: `3r`, `24h`."""
    count, noun = _in_one_unit(seconds)
    return f"{count}{noun[0]}"


def _in_one_unit(seconds: int) -> tuple[int, str]:
    for unit, noun, from_size in (
        (DAY, "day", 2 * DAY),
        (HOUR, "hour", 2 * HOUR),
        (MINUTE, "minute", 2 * MINUTE + 1),
    ):
        if seconds >= from_size:
            return -(-(seconds - ROUND) // unit), noun  # The rest of this round adds no hour.
    return -(-seconds // ROUND), "round"


def time_left(state: State, due: Moment) -> int:
    """Returns the seconds until then. A part of a round counts as a whole one."""
    seconds = due.clock - state.clock
    if state.fight and due.place > state.fight.cursor:
        return seconds + ROUND
    return seconds


def date(state: State, clock: int | None = None) -> str:
    day, seconds = state.calendar(state.clock if clock is None else clock)
    return f"Day {day}, {seconds // HOUR:02}:{seconds % HOUR // MINUTE:02}"


def round_name(number: int) -> str:
    return "Surprise round" if number == SURPRISE_ROUND else f"Round {number}"


def banner(state: State) -> str:
    fight = state.fight
    parts = (fight.title, round_name(fight.round)) if fight else ()
    return " · ".join((*parts, *state.scene, date(state)))
