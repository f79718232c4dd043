"""Beside the order: the turn card, and under it what threatens the party."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.ui.panes.fitting import fitted
from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.creatures.facts import CardFact, Priority, fact
from tracker.views.creatures.initiative import next_up
from tracker.views.creatures.party import by_urgency, threat_facts

_MOST_FRIENDS = 60
_EDGE = 2  # cells
_TITLE_EDGE = 7  # cells
_LEAST_PARTY = 4  # rows that grave threats may always have, with their title
_LEAST_SECOND_CARD = 9  # rows


class _Section(NamedTuple):
    title: str
    facts: Sequence[CardFact]
    tone: str = "plain"  # of the facts' names
    command: str = "sheet"  # shows what is left out


_NO_CARD = _Section("Card", [fact(Priority.MAIN, "Select a creature to see its card.", "quiet")])


class SidePane(Pane):
    fills_cards = False  # A card has only its title until the first frame is on the screen.
    _state = State()
    _focus: Creature | None = None
    _card = _NO_CARD
    _threats: Sequence[CardFact] = ()

    def show(self, state: State, selected: CreatureId | None) -> None:
        self._state, self._focus = state, state.creatures.get(selected or 0) or state.current
        self._card = self._card_of(self._focus) if self._focus else _NO_CARD
        friends = by_urgency(state.friends)[:_MOST_FRIENDS]
        self._threats = [each for friend in friends for each in threat_facts(state, friend)]

    @property
    def has_card(self) -> bool:
        return self._focus is not None

    @property
    def is_empty(self) -> bool:
        return not (self._focus or self._threats)

    def rows(self, width: int, height: int) -> list[PaneRow]:
        party = _Section("Party", self._threats, command="status")
        if self._threats and not self._focus:
            return _padded(self._section_rows(party, width, height, "┬"), height)
        below = self._section_rows(party, width, self._party_room(width, height))
        room = height - len(below)
        cards = self._section_rows(self._card, width, room, "┬")
        if room - len(cards) > _LEAST_SECOND_CARD and (second := self._second_card()):
            cards = _padded(cards, len(cards) + 1)
            cards += self._section_rows(second, width, room - len(cards))
        return [*_padded(cards, room), *below]

    def _card_of(self, creature: Creature, lead: str = "") -> _Section:
        tone = "foe" if creature.side == "foe" else "party"
        if not self.fills_cards:
            return _Section(lead + creature.name, (), tone)
        from tracker.views.creatures.sheet import sheet_facts

        return _Section(lead + creature.name, sheet_facts(self._state, creature), tone)

    def _second_card(self) -> _Section | None:
        """Returns the card for a tall pane to add: the current creature's, or the next one's."""
        if (current := self._state.current) and current is not self._focus:
            return self._card_of(current, "Now: ")
        following = next_up(self._state)
        return self._card_of(following, "Next: ") if following else None

    def _party_room(self, width: int, height: int) -> int:
        """Gives grave threats up to a third of the rows, and the rest what the card can spare."""
        if not self._threats:
            return 0

        def needed(facts: Sequence[CardFact], least: Priority) -> int:
            pressing = [each for each in facts if each.rank <= least]
            return 1 + len(fitted(self, pressing, width - _EDGE, height).rows)

        for_the_grave = min(needed(self._threats, Priority.READY), max(_LEAST_PARTY, height // 3))
        most = min(
            height - 2, max(for_the_grave, height - needed(self._card.facts, Priority.PASSIVE))
        )
        return most if most > 1 else 0

    def _section_rows(
        self, section: _Section, width: int, most: int, corner: str = "├"
    ) -> list[PaneRow]:
        if most < 1:
            return []
        rows, left_out = fitted(self, section.facts, width - _EDGE, most - 1, section.tone)
        note = f"{left_out} more: {section.command}" if left_out else ""
        if note and len(section.title + note) + _TITLE_EDGE > width:
            note = f"+{left_out}"
        return [self.top_edge(section.title, width, note, corner), *map(_with_edge, rows)]


def _padded(rows: list[PaneRow], height: int) -> list[PaneRow]:
    return rows + [_with_edge(PaneRow())] * (height - len(rows))


def _with_edge(row: PaneRow) -> PaneRow:
    return PaneRow([("│ ", "frame"), *row.spans])
