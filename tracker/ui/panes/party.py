"""What threatens each character."""

from rules.model.state import State
from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.lines import Line
from tracker.views.party import party_lines

_GRAVITY = {"quiet": 0, "plain": 1, "warning": 2, "danger": 3}
_MOST_CARDS = 60


class PartyPane(Pane):
    state = State()

    def rows(self, width: int, height: int) -> list[PaneRow]:
        """When rows are short, the least grave lines give way."""
        cards = [party_lines(self.state, each) for each in self.state.friends[:_MOST_CARDS]]
        kept = {
            (card, place): line
            for card, lines in enumerate(cards)
            for place, line in enumerate(lines)
        }
        heights = {key: len(self.wrap(line, width - 2)) for key, line in kept.items()}

        def gravity(key: tuple[int, int]) -> tuple[int, bool, int, int]:
            # A headline is as grave as the worst line under it, and goes after them.
            card, place = key
            lines = cards[card] if place == 0 else [kept[key]]
            return max(_GRAVITY[line.tone] for line in lines), place == 0, -card, -place

        excess = sum(heights.values()) - (height - 1)
        for key in sorted(kept, key=gravity):
            if excess > 0:
                excess -= heights[key]
                del kept[key]
        lines = [
            Line(line.text, "turn") if line.tone == "plain" else line for line in kept.values()
        ]
        body = self.wrapped(lines or [Line("Nobody yet.", "quiet")], width - 2)
        left_out = len(heights) - len(kept)
        note = f"{left_out} more: status" if left_out else ""
        return [self.top_edge("Party", width, note), *with_left_edge(body, height - 1)]


def with_left_edge(body: list[PaneRow], height: int) -> list[PaneRow]:
    """Adds an edge down the left of the whole pane."""
    return [
        PaneRow([("│ ", "frame"), *row.spans])
        for row in (*body, *[PaneRow()] * (height - len(body)))
    ]
