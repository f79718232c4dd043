"""Chooses, from facts that don't all fit a pane, which to show and at what length."""

import re
from collections.abc import Container, Sequence
from enum import IntEnum
from typing import NamedTuple

from rich.cells import cell_len

from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.creatures.facts import CardFact, Priority
from tracker.views.lines import Line

_LONGEST_BRIEF = _LEAST_FOR_A_TALLY = 3  # rows
_DEEPEST_INDENT = 4  # cells
# Between phrases, or else anywhere but before a figure, as in `SR 28`.
_GOOD_BREAKS = (re.compile(r"(?<=[,:;]) | (?=\(|\+ )"), re.compile(r" (?![+-]?[0-9])"))
_GLUE = "\N{NO-BREAK SPACE}"


class _Step(IntEnum):
    APPEAR = 0  # in its shortest form
    IN_BRIEF = 1
    IN_FULL = 2


class Fitted(NamedTuple):
    rows: list[PaneRow]
    left_out: int  # of the facts, not counting background


def fitted(
    pane: Pane, facts: Sequence[CardFact], width: int, room: int, tone: str = "plain"
) -> Fitted:
    """Fits the facts to the room, in their order, with their names drawn in the `tone`.

    None is left out to make room for one that matters less. The last row names what the
    creature could do and has no row of its own.
    """
    shown = _chosen(pane, facts, width, room)
    # A second row is spent on it only to keep every spell level's figure.
    for kept in (1, 2):
        if room > _LEAST_FOR_A_TALLY and _tallies(facts, shown):
            shown = _chosen(pane, facts, width, room - kept)
            figures = [each for each in _tallies(facts, shown) if each[0].isdigit()]
            if len(_tally_texts(pane, figures, width)) <= kept:
                break
    if (spare := room - sum(map(len, shown.values()))) and (tallies := _tallies(facts, shown)):
        shown[len(facts)] = _tally_rows(pane, tallies, width, spare)
    left_out = sum(
        place not in shown and each.rank != Priority.BACKGROUND
        for place, each in enumerate(facts)
        if each.brief
    )
    for place, each in enumerate(facts):
        if place in shown:
            shown[place][0] = _with_name_in(tone, shown[place][0], each.name)
    return Fitted([row for place in sorted(shown) for row in shown[place]], left_out)


def _chosen(
    pane: Pane, facts: Sequence[CardFact], width: int, room: int
) -> dict[int, list[PaneRow]]:
    """Returns the rows of each fact that is shown, by its place."""
    shown: dict[int, list[PaneRow]] = {}
    last_rank = Priority.BACKGROUND
    for rank, step, place in _steps(facts):
        fact, had = facts[place], len(shown.get(place, ()))
        if not fact.brief or rank > last_rank or (step != _Step.APPEAR and not had):
            continue
        lines = [fact.brief, *(Line(text, fact.brief.tone) for text in fact.shorter)]
        if step == _Step.IN_FULL:
            forms = [_rows(pane, line, width) for line in lines]
            if fact.grows:
                forms.insert(0, [row for line in fact.full for row in _rows(pane, line, width)])
            most = had + room
        else:
            forms = [_rows(pane, line, width) for line in lines]
            least = min(map(len, forms))
            most = min(had + room, least if step == _Step.APPEAR else max(least, _LONGEST_BRIEF))
        rows = next((each for each in forms if len(each) <= most), shown.get(place, []))
        if not rows and rank <= Priority.MAIN and room:  # Better cut than missing.
            cut = pane.wrap_within(fact.brief, width, room)
            rows = [PaneRow([(text, fact.brief.tone)]) for text in cut]
        if rows:
            shown[place], room = rows, room + had - len(rows)
        elif rank < last_rank:
            last_rank = rank
    return shown


def _steps(facts: Sequence[CardFact]) -> list[tuple[Priority, _Step, int]]:
    """Puts in order what the rows are spent on. All that can be acted on appears first."""
    steps = []
    for place, fact in enumerate(facts):
        steps.append((fact.rank, _Step.APPEAR, place))
        if fact.shorter:
            steps.append((max(Priority.READY, fact.rank), _Step.IN_BRIEF, place))
        if fact.shorter or (fact.grows and fact.full):
            steps.append((max(Priority.PASSIVE, fact.rank), _Step.IN_FULL, place))
    return sorted(steps)


def _tallies(facts: Sequence[CardFact], shown: Container[int]) -> list[str]:
    """Returns those of the ready facts that are left out. Figures come before names."""
    missing = (each for place, each in enumerate(facts) if place not in shown)
    found = [each.tally for each in missing if each.tally and each.rank <= Priority.READY]
    return sorted(found, key=lambda tally: not tally[0].isdigit())


def _tally_rows(pane: Pane, tallies: list[str], width: int, most: int) -> list[PaneRow]:
    """Lists as many as fit whole. The pane's title counts the rest."""
    lists = (_tally_texts(pane, tallies[:size], width) for size in range(len(tallies), 0, -1))
    return [PaneRow([(text, "plain")]) for text in next((x for x in lists if len(x) <= most), ())]


def _tally_texts(pane: Pane, tallies: list[str], width: int) -> list[str]:
    glued = ", ".join(each.replace(" ", _GLUE) for each in tallies)
    return [text.replace(_GLUE, " ") for text in pane.wrap(Line(f"+ {glued}"), width)]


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
