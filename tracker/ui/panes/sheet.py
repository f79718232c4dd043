"""The sheet of the selected creature, or of the one whose turn it is."""

from rules.model.creature import CreatureId
from rules.model.state import State
from tracker.ui.panes.pane import Pane, PaneRow
from tracker.ui.panes.party import with_left_edge
from tracker.views.lines import Line
from tracker.views.sheet import sheet_lines


class SheetPane(Pane):
    state = State()
    selected: CreatureId | None = None

    def rows(self, width: int, height: int) -> list[PaneRow]:
        creature = self.state.creatures.get(self.selected or 0) or self.state.current
        lines = (
            sheet_lines(self.state, creature)
            if creature
            else [Line("Select a creature to see its sheet.", "quiet")]
        )
        body = self.wrapped(lines, width - 2)
        note = "more: sheet" if len(body) >= height else ""
        return [
            self.top_edge(creature.name if creature else "Sheet", width, note),
            *with_left_edge(body, height - 1),
        ]
