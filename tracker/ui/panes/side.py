"""Beside the order: the turn card, and under it what threatens the party."""

from collections.abc import Sequence

from rules.model.creature import CreatureId
from rules.model.state import State
from tracker.ui.panes.fitting import fitted
from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.facts import Fact, Rank, fact
from tracker.views.party import threat_facts
from tracker.views.sheet import sheet_facts

_MOST_FRIENDS = 60
_EDGE = 2  # cells
_LEAST_PARTY = 4  # rows that the threats may always have, with their title
_NO_CARD = (fact(Rank.MAIN, "Select a creature to see what it can do.", "quiet"),)


class SidePane(Pane):
    _title = ""
    _card: Sequence[Fact] = ()
    _threats: Sequence[Fact] = ()

    def show(self, state: State, selected: CreatureId | None) -> None:
        creature = state.creatures.get(selected or 0) or state.current
        self._title = creature.name if creature else ""
        self._card = sheet_facts(state, creature) if creature else ()
        friends = state.friends[:_MOST_FRIENDS]
        self._threats = [each for friend in friends for each in threat_facts(state, friend)]

    @property
    def is_empty(self) -> bool:
        return not (self._card or self._threats)

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not self._threats:
            return self._card_rows(width, height)
        if not self._card:
            return self._padded(self._party_rows(width, height), height)
        # The threats may have a third of the rows, and any more that the card has no need of.
        pressing = [each for each in self._card if each.rank <= Rank.PASSIVE]
        needed = 1 + len(fitted(self, pressing, width - _EDGE, height).rows)
        most = min(height - 2, max(_LEAST_PARTY, height // 3, height - needed))
        party = self._party_rows(width, most, "├") if most > 1 else []
        return [*self._card_rows(width, height - len(party)), *party]

    def _card_rows(self, width: int, height: int) -> list[PaneRow]:
        rows, left_out = fitted(self, self._card or _NO_CARD, width - _EDGE, height - 1)
        note = f"{left_out} more: sheet" if left_out else ""
        edge = self.top_edge(self._title or "Card", width, note, corner="┬")
        return self._padded([edge, *map(_with_edge, rows)], height)

    def _party_rows(self, width: int, most: int, corner: str = "┬") -> list[PaneRow]:
        rows, left_out = fitted(self, self._threats, width - _EDGE, most - 1)
        note = f"{left_out} more: status" if left_out else ""
        return [self.top_edge("Party", width, note, corner=corner), *map(_with_edge, rows)]

    def _padded(self, rows: list[PaneRow], height: int) -> list[PaneRow]:
        return rows + [_with_edge(PaneRow())] * (height - len(rows))


def _with_edge(row: PaneRow) -> PaneRow:
    return PaneRow([("│ ", "frame"), *row.spans])
