"""Chooses, from facts that don't all fit a pane, which to show and at what length."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.facts import Fact, Rank
from tracker.views.lines import Line

_LONGEST_BRIEF = 3  # rows


class Fitted(NamedTuple):
    rows: list[PaneRow]
    left_out: int  # of the facts, not counting background


def fitted(pane: Pane, facts: Sequence[Fact], width: int, room: int) -> Fitted:
    """The facts keep their order. None is left out to make room for one of a lesser rank."""
    briefs = {place: each.brief for place, each in enumerate(facts) if each.brief}
    # Every fact that can be acted on is shown in brief before any grows to its full length.
    steps = [(facts[place].rank, False, place) for place in briefs]
    steps += [(max(Rank.PASSIVE, facts[at].rank), True, at) for at in briefs if _grows(facts[at])]
    shown: dict[int, list[PaneRow]] = {}
    for rank, in_full, place in sorted(steps):
        if not in_full and room:
            rows = _brief_rows(pane, briefs[place], width, min(room, _LONGEST_BRIEF))
            is_whole = rows == pane.wrapped([briefs[place]], width)
            if is_whole or rank != Rank.BACKGROUND:
                shown[place], room = rows, room - len(rows)
        elif in_full and place in shown:
            rows = pane.wrapped(facts[place].full, width)
            if len(rows) - len(shown[place]) > room:
                rows = _brief_rows(pane, briefs[place], width, len(shown[place]) + room)
            shown[place], room = rows, room + len(shown[place]) - len(rows)
    left_out = sum(at not in shown and facts[at].rank != Rank.BACKGROUND for at in briefs)
    return Fitted([row for place in sorted(shown) for row in shown[place]], left_out)


def _grows(fact: Fact) -> bool:
    return fact.grows and bool(fact.full)


def _brief_rows(pane: Pane, line: Line, width: int, most: int) -> list[PaneRow]:
    return [PaneRow([(text, line.tone)]) for text in pane.wrap_within(line, width, most)]
