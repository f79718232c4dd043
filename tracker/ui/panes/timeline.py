"""A replayed stretch of the log from end to end, with its turning points."""

from rules.model.creature import CreatureId
from tracker.ui.panes.pane import Pane, PaneRow, TonedText
from tracker.views.reports.timeline import MARKS, Timeline

_HEIGHTS = "▁▂▃▄▅▆"  # Full blocks would run into the row above.


class TimelinePane(Pane):
    timeline: Timeline | None = None
    position = 0

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not (timeline := self.timeline):
            return []
        columns = max(1, width - 2)
        marks, here = timeline.marks_by_column(columns), timeline.column(self.position, columns)
        track: list[TonedText] = [(" ", "text")]
        for column in range(columns):
            mark = marks.get(column, "╌" if column > here else "─")
            tone = "danger bold" if mark in MARKS else "quiet" if column > here else "accent"
            track.append((mark, f"{tone} reverse" if column == here else tone))
        legend = "  ".join(f"{mark} {meaning}" for mark, meaning in MARKS.items())
        return [self.top_edge("Timeline", width, f"│ round  {legend}"), PaneRow(track)]

    def sparkline(self, who: CreatureId, width: int) -> list[TonedText]:
        """Draws hit points over the whole timeline, dimmed after the present position."""
        if not (width and (timeline := self.timeline)):
            return []
        line = "".join(map(_spark, timeline.health(who, width)))
        passed = timeline.column(self.position, width) + 1
        return [(line[:passed], "accent"), (line[passed:], "frame")]


def _spark(share: float | None) -> str:
    if share is None:
        return " "
    return "x" if share < 0 else _HEIGHTS[round(share * (len(_HEIGHTS) - 1))]
