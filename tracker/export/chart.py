"""A fight's hit points as SVG: a named strip for each creature, so no colour is needed.

Across, all is placed in percent, so the chart fits any width while its text keeps its size.
"""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import count, groupby

from msgspec import Struct

from rules.model.state import SURPRISE_ROUND
from tracker.export.model import Highlight, HighlightKind, HitPoints, RecapPart, Tally, When

MAX_STRIPS = 16
COLUMNS = 200  # Changes closer together than one of these are drawn as their range.
_MARK_COLUMNS = 40
_MAX_TICKS = 8
_LAST_TICK = 90  # percent; a later one's label would run off a phone
_AXIS, _LABEL, _PLOT, _GAP = 22, 22, 40, 10  # heights in pixels
_STRIP = _LABEL + _PLOT + _GAP

_SHAPES: dict[HighlightKind, str] = {
    "drain": "M0-6l6 6-6 6-6-6z",
    "fall": "M-6-5h12l-6 11z",
    "knock-out": "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
    "death": "M-6-4l2-2 4 4 4-4 2 2-4 4 4 4-2 2-4-4-4 4-2-2 4-4z",
    "revival": "M-6 5h12l-6-11z",
    "lost level": "M-5-5h10v10h-10z",
}


class _Timeline:
    """The horizontal scale. Rounds are equally wide, and each spreads its changes evenly."""

    def __init__(self, beats: dict[int, int]) -> None:
        self._beats = beats
        self.rounds = {number: place for place, number in enumerate(beats)}

    def column(self, when: When, beat: int) -> int:
        if when.round is None:
            return 0
        within = max(beat, 0.5) / (self._beats[when.round] + 1)
        return round(COLUMNS * (self.rounds[when.round] + within) / len(self.rounds))


class _Scale(Struct, frozen=True):
    low: int
    high: int

    def y(self, points: int) -> int:
        return round(_PLOT * (self.high - points) / (self.high - self.low))


def hp_chart(part: RecapPart) -> Iterator[str]:
    """Yields the chart, or nothing if nobody's hit points changed."""
    changed = [tally for tally in part.tallies if tally.samples]
    if not changed or not part.beats:
        return
    drawn = _worth_drawing(changed)
    timeline, height = _Timeline(part.beats), _AXIS + _STRIP * len(drawn)
    yield f'<figure><svg class="chart" width="100%" height="{height}" role="img" '
    yield 'aria-label="Hit points by round. The table and the log give the same figures.">'
    yield from _axis(timeline)
    kinds: set[HighlightKind] = set()
    for place, tally in enumerate(drawn):
        marked = [highlight for highlight in part.highlights if highlight.tally is tally]
        kinds.update(highlight.kind for highlight in marked)
        yield f'<svg y="{_AXIS + _STRIP * place + _LABEL}" class="{tally.last.side}">'
        yield from _strip(tally, marked, timeline)
        yield "</svg>"
    yield "</svg><figcaption>"
    yield from _legend(kinds, nonlethal=any(map(_had_nonlethal, drawn)))
    if len(changed) > len(drawn):
        yield f"<span>{len(changed) - len(drawn)} more are in the table.</span>"
    yield "</figcaption></figure>\n"


def _worth_drawing(tallies: list[Tally]) -> list[Tally]:
    """Picks the party's side and then the foes hit hardest, in the table's order."""
    ranked = sorted(enumerate(tallies), key=lambda row: (row[1].last.side == "foe", -row[1].taken))
    return [tally for _, tally in sorted(ranked[:MAX_STRIPS], key=lambda row: row[0])]


def _ticks(timeline: _Timeline) -> list[tuple[int, float]]:
    """Returns the rounds to label, each with the percent at which it begins."""
    rounds = timeline.rounds
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if len(rounds) <= step * _MAX_TICKS)
    ticks = [(n, 100 * place / len(rounds)) for n, place in rounds.items() if n % step == 0]
    return [(number, percent) for number, percent in ticks if percent <= _LAST_TICK]


def _axis(timeline: _Timeline) -> Iterator[str]:
    for number, percent in _ticks(timeline):
        name = "S" if number == SURPRISE_ROUND else f"R{number}"
        yield f'<text class="tick" x="{percent:.1f}%" y="13" dx="4">{name}</text>'
        yield f'<line class="grid" x1="{percent:.1f}%" x2="{percent:.1f}%" y2="100%"/>'


def _course(tally: Tally) -> list[HitPoints]:
    opening = [tally.first.hit_points] if tally.first.hit_points else []
    return [*opening, *(sample.hit_points for sample in tally.samples)]


def _had_nonlethal(tally: Tally) -> bool:
    return any(hit_points.nonlethal for hit_points in _course(tally))


def _strip(tally: Tally, highlights: list[Highlight], timeline: _Timeline) -> Iterator[str]:
    course = _course(tally)
    first, last = course[0], course[-1]
    high = max(max(each.hp, each.max_hp, each.nonlethal) for each in course)
    # Overkill would flatten the rest, so the strip ends at half as far below 0 as above.
    scale = _Scale(max(min(0, *(each.hp for each in course)), -(high // 2)), high)
    columns = [timeline.column(sample.when, sample.beat) for sample in tally.samples]
    changes = list(zip(columns, (sample.hit_points for sample in tally.samples), strict=True))
    hp = [(column, min(_PLOT, scale.y(hit_points.hp))) for column, hit_points in changes]
    line, zero = _steps(min(_PLOT, scale.y(first.hp)), hp), scale.y(0)
    yield f'<text class="name" y="-7">{escape(_shortened(tally.last.name))}</text>'
    yield f'<text x="100%" y="-7" text-anchor="end">{first.hp} → {last.hp} of {last.max_hp}</text>'
    yield f'<svg height="{_PLOT}" viewBox="0 0 {COLUMNS} {_PLOT}" preserveAspectRatio="none">'
    yield f'<path class="area" d="{line}V{zero}H0z"/><path class="zero" d="M0 {zero}H{COLUMNS}"/>'
    if _had_nonlethal(tally):
        nonlethal = [(column, scale.y(hit_points.nonlethal)) for column, hit_points in changes]
        yield f'<path class="nonlethal" d="{_steps(scale.y(first.nonlethal), nonlethal)}"/>'
    yield f'<path class="hp" d="{line}"/></svg>'
    yield from _marks(highlights, timeline)


def _shortened(name: str) -> str:
    """Cuts a name to fit on a phone, and keeps its end, which holds its number."""
    return name if len(name) <= 24 else f"{name[:18]}…{name[-5:]}"


def _steps(start: int, points: Iterable[tuple[int, int]]) -> str:
    """Returns SVG path data. Within a column, it keeps only the extremes and the last height."""
    path, height = [f"M0 {start}"], start
    for column, group in groupby(points, key=lambda point: point[0]):
        heights = [y for _, y in group]
        moves = ""
        for y in (min(heights), max(heights), heights[-1]):
            if y != height:
                moves, height = f"{moves}V{y}", y
        if moves:
            path.append(f"H{column}{moves}")
    return f"{''.join(path)}H{COLUMNS}"


def _marks(highlights: list[Highlight], timeline: _Timeline) -> Iterator[str]:
    """Draws one mark of each kind where they crowd. A drain sits higher, to clear a fall."""
    spaced: dict[tuple[int, HighlightKind], int] = {}
    for highlight in highlights:
        column = timeline.column(highlight.when, highlight.beat)
        spaced.setdefault((column * _MARK_COLUMNS // COLUMNS, highlight.kind), column)
    for (_, kind), column in spaced.items():
        y = _PLOT // 5 if kind in ("drain", "lost level") else _PLOT * 2 // 3
        yield f'<svg x="{100 * column / COLUMNS:g}%" y="{y}">{_shape(kind)}</svg>'


def _shape(kind: HighlightKind) -> str:
    return f'<path class="mark" d="{_SHAPES[kind]}"/>'


def _legend(kinds: set[HighlightKind], *, nonlethal: bool) -> Iterator[str]:
    keys = {"hit points": '<path class="hp" d="M-9 0H9"/>'}
    if nonlethal:
        keys["nonlethal damage"] = '<path class="nonlethal" d="M-9 0H9"/>'
    keys |= {kind: _shape(kind) for kind in _SHAPES if kind in kinds}
    for name, drawing in keys.items():
        icon = (
            f'<svg width="18" height="14" viewBox="-9 -7 18 14" aria-hidden="true">{drawing}</svg>'
        )
        yield f"<span>{icon} {name}</span>"
