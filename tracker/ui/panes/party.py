"""What threatens each character."""

from rules.model.state import State
from tracker.ui.panes.pane import Pane, Row
from tracker.views.lines import Line
from tracker.views.party import party_lines

_FIRST_TO_GO = ("quiet", "warning", "danger")


class PartyPane(Pane):
    state = State()

    def rows(self, width: int, height: int) -> list[Row]:
        friends = [each for each in self.state.creatures.values() if each.side != "foe"]
        room = height - 1
        cards = [party_lines(self.state, each) for each in friends[: max(1, room)]]
        left_out = len(friends) - len(cards)
        heights = {line: len(self.wrap(line, width - 2)) for card in cards for line in card}
        excess = sum(heights[line] for card in cards for line in card) - room
        for tone in _FIRST_TO_GO:
            for card in reversed(cards):
                for line in [line for line in reversed(card[1:]) if line.tone == tone]:
                    if excess > 0:
                        card.remove(line)
                        excess -= heights[line]
                        left_out += 1
        lines = [
            Line(line.text, "turn") if line is card[0] and line.tone == "plain" else line
            for card in cards
            for line in card
        ]
        body = self.wrapped(lines or [Line("Nobody yet.", "quiet")], width - 2)
        return [
            self.rule("Party", width, f"{left_out} more: see sheet" if left_out else ""),
            *beside(body, room),
        ]


def beside(body: list[Row], height: int) -> list[Row]:
    """The rows, with an edge down the left of the whole pane."""
    return [Row([("│ ", "frame"), *row.spans]) for row in (*body, *[Row()] * (height - len(body)))]
