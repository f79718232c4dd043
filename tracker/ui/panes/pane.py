"""What all panes share: rows of toned text, painted through Textual's line API.

Text reaches the terminal only as segments, so nothing that users typed is ever read as markup.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.geometry import NULL_SIZE, Region
from textual.strip import Strip
from textual.widget import Widget

from rules.refusal import Refusal
from tracker.system.faults import guarded
from tracker.system.text import printable, without_last_figure
from tracker.ui.theme import Theme
from tracker.views.lines import Line
from tracker.views.wrapping import wrap

TonedText = tuple[str, str]  # text and tone


class PaneRow(NamedTuple):
    spans: Sequence[TonedText] = ()
    background: str = "background"


class Pane(Widget, inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, theme: Theme, id: str) -> None:
        super().__init__(id=id)
        self.theme = theme
        self._rows: list[PaneRow] = []
        self._drawn_at = NULL_SIZE

    def rows(self, width: int, height: int) -> list[PaneRow]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.display):
            self._drawn_at = NULL_SIZE
            return
        old = self._rows
        self._work_rows_out()
        for y in range(height):
            was, now = _at(old, y), _at(self._rows, y)
            if was != now:
                # Repaint only the cells that either row's text reaches, to send fewer bytes.
                reach = max(self._width_of(was), self._width_of(now))
                if was.background != now.background:
                    reach = width
                self.refresh(Region(0, y, min(width, reach), 1))

    def _work_rows_out(self) -> None:
        width, height = self._drawn_at = self.size
        try:
            with guarded():
                self._rows = [
                    self._cropped(row, width) for row in self.rows(width, height)[:height]
                ]
        except Refusal as refusal:
            self._rows = self.wrapped([Line(printable(str(refusal)), "danger")], width)

    def restyle(self, theme: Theme) -> None:
        self.theme = theme
        self.redraw()
        self.refresh()

    def scroll_by(self, rows: int) -> None:
        """Does nothing, unless the pane can hold more than it shows."""

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def render_line(self, y: int) -> Strip:
        if self.size != self._drawn_at:  # So the first frame at a new size is not a blank one.
            self._work_rows_out()
        row, theme = _at(self._rows, y), self.theme
        segments = [
            Segment(theme.glyphs(text), theme.style(tone, row.background))
            for text, tone in row.spans
        ]
        return (
            Strip(segments)
            .adjust_cell_length(self.size.width, theme.style("text", row.background))
            .simplify()
        )

    def _cropped(self, row: PaneRow, width: int) -> PaneRow:
        """Cuts a row that is too wide, but never inside a number."""
        if self._width_of(row) <= width:
            return row
        spans = []
        for text, tone in row.spans:
            text = self.theme.glyphs(text)
            if cell_len(text.rstrip()) > width:
                text = without_last_figure(set_cell_size(text, max(0, width)))
            spans.append((text, tone))
            width -= cell_len(text)
        return PaneRow(spans, row.background)

    def _width_of(self, row: PaneRow) -> int:
        return sum(cell_len(self.theme.glyphs(text)) for text, _ in row.spans)

    def top_edge(self, title: str, width: int, note: str = "", corner: str = "─") -> PaneRow:
        """Draws a line across the pane, with a title at its left and a note at its right."""
        note = self.theme.glyphs(f" {note} ") if note else ""
        room = max(8, width - cell_len(note) - 3)
        title = self.fit(f" {title} ", min(cell_len(self.theme.glyphs(title)) + 2, room))
        dashes = "─" * max(0, width - cell_len(title + note) - 2)
        start = [(corner, "frame"), (title, "heading")]
        return PaneRow([*start, (dashes, "frame"), (note, "quiet"), ("─", "frame")])

    def fit(self, text: str, width: int) -> str:
        """Pads or cuts the text to exactly that many cells."""
        text, more = self.theme.glyphs(text), "~" if self.theme.ascii_only else "…"
        if cell_len(text) > width > 1:
            text = without_last_figure(set_cell_size(text, width - 1)).rstrip() + more
        return set_cell_size(text, width)

    def wrap(self, line: Line, width: int, hang: int = 2) -> list[str]:
        return wrap(self.theme.glyphs(line.text), width, hang)

    def wrap_within(self, line: Line, width: int, most: int, hang: int = 2) -> list[str]:
        """Wraps a line, and cuts it with an ellipsis after that many rows."""
        rows = self.wrap(line, width, hang)
        if len(rows) > most:
            rows[most - 1 :] = [self.fit(f"{rows[most - 1]} {rows[most].strip()}", width)]
        return rows

    def wrapped(self, lines: Sequence[Line], width: int) -> list[PaneRow]:
        return [PaneRow([(text, line.tone)]) for line in lines for text in self.wrap(line, width)]


def _at(rows: list[PaneRow], y: int) -> PaneRow:
    return rows[y] if y < len(rows) else PaneRow()
