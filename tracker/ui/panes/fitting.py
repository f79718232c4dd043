"""Chooses, from facts that don't all fit a pane, which to show and at what length."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.creatures.facts import CardFact, Priority
from tracker.views.lines import Line

_LONGEST_BRIEF = 3  # rows
_DEEPEST_INDENT = 4  # cells
# Between phrases, or else anywhere but before a figure, as in `SR 28`.
_GOOD_BREAKS = (re.compile(r"(?<=[,:;]) | (?=\(|\+ )"), re.compile(r" (?![+-]?[0-9])"))
_GLUE = "\N{NO-BREAK SPACE}"


class Fitted(NamedTuple):
    rows: list[PaneRow]
    left_out: int  # of the facts, not counting background


def fitted(
    pane: Pane, facts: Sequence[CardFact], width: int, room: int, tone: str = "plain"
) -> Fitted:
    """Fits the facts to the room, in their order, with their names drawn in the `tone`.

    None is left out to make room for one that matters less.
    """
    briefs = {place: each.brief for place, each in enumerate(facts) if each.brief}
    # Every fact that can be acted on is shown in brief before any grows to its full length.
    steps = [(facts[place].rank, False, place) for place in briefs]
    steps += [
        (max(Priority.PASSIVE, facts[at].rank), True, at) for at in briefs if _grows(facts[at])
    ]
    shown: dict[int, list[PaneRow]] = {}
    for rank, in_full, place in sorted(steps):
        if not in_full and room:
            rows = _brief_rows(pane, briefs[place], width, min(room, _LONGEST_BRIEF))
            is_whole = len(rows) == len(pane.wrap(briefs[place], width))
            if is_whole or rank != Priority.BACKGROUND:
                shown[place], room = rows, room - len(rows)
        elif in_full and place in shown:
            rows = [row for line in facts[place].full for row in _rows(pane, line, width)]
            if len(rows) - len(shown[place]) > room:
                rows = _brief_rows(pane, briefs[place], width, len(shown[place]) + room)
            shown[place], room = rows, room + len(shown[place]) - len(rows)
    left_out = sum(at not in shown and facts[at].rank != Priority.BACKGROUND for at in briefs)
    for place, rows in shown.items():
        rows[0] = _with_name_in(tone, rows[0], facts[place].name)
    return Fitted([row for place in sorted(shown) for row in shown[place]], left_out)


def _grows(fact: CardFact) -> bool:
    return fact.grows and bool(fact.full)


def _brief_rows(pane: Pane, line: Line, width: int, most: int) -> list[PaneRow]:
    if len(rows := _rows(pane, line, width)) <= most:
        return rows
    return [PaneRow([(text, line.tone)]) for text in pane.wrap_within(line, width, most)]


def _rows(pane: Pane, line: Line, width: int) -> list[PaneRow]:
    """Wraps a line at the best kind of place that takes no more rows."""
    texts = pane.wrap(line, width)
    if len(texts) == 1:
        return [PaneRow([(texts[0], line.tone)])]
    for breaks in _GOOD_BREAKS:
        parts = [part.replace(" ", _GLUE) for part in breaks.split(line.text)]
        tried = pane.wrap(Line(" ".join(parts)), width)
        if len(tried) == len(texts) and max(map(cell_len, parts)) <= width - _DEEPEST_INDENT:
            return [PaneRow([(text.replace(_GLUE, " "), line.tone)]) for text in tried]
    return [PaneRow([(text, line.tone)]) for text in texts]


def _with_name_in(tone: str, row: PaneRow, name: str) -> PaneRow:
    [(text, own_tone)] = row.spans
    before, found, after = text.partition(name) if name else (text, "", "")
    if not found or own_tone != "plain":
        return row
    return PaneRow([(before, own_tone), (name, tone), (after, own_tone)])
