"""The sheet of the selected creature, or of the one whose turn it is."""

from rules.model.creature import CreatureId
from rules.model.state import State
from tracker.ui.panes.pane import Pane, Row
from tracker.ui.panes.party import beside
from tracker.views.lines import Line
from tracker.views.sheet import sheet_lines


class SheetPane(Pane):
    state = State()
    selected: CreatureId | None = None

    def rows(self, width: int, height: int) -> list[Row]:
        creature = self.state.creatures.get(self.selected or 0) or self.state.current
        lines = (
            sheet_lines(self.state, creature)
            if creature
            else [Line("Select a creature to see its sheet.", "quiet")]
        )
        body = self.wrapped(lines, width - 2)
        note = "more: sheet" if len(body) >= height else ""
        return [
            self.rule(creature.name if creature else "Sheet", width, note),
            *beside(body, height - 1),
        ]
