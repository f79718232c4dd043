"""What all panes share: rows of toned text, painted through Textual's line API.

Text reaches the terminal only as segments, so nothing that users typed is ever read as markup.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from rules.refusal import Refusal
from tracker.system.faults import guarded
from tracker.system.text import printable
from tracker.ui.theme import Theme
from tracker.views.lines import Line

Span = tuple[str, str]  # text and tone


class Row(NamedTuple):
    spans: Sequence[Span] = ()
    ground: str = "background"


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, look: Theme, id: str) -> None:
        super().__init__(id=id)
        self.look = look
        self._rows: list[Row] = []

    def rows(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height and self.display):
            return
        old = self._rows
        try:
            with guarded():
                self._rows = self.rows(width, height)[:height]
        except Refusal as refusal:
            self._rows = self.wrapped([Line(printable(str(refusal)), "danger")], width)
        for y in range(height):
            was, now = _at(old, y), _at(self._rows, y)
            if was != now:
                # Only as far as either row's text reaches: over SSH every byte is paid for.
                reach = (
                    width
                    if was.ground != now.ground
                    else max(self._width_of(was), self._width_of(now))
                )
                self.refresh(Region(0, y, min(width, reach), 1))

    def restyle(self, look: Theme) -> None:
        self.look = look
        self.redraw()
        self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def on_show(self) -> None:
        self.redraw()

    def scroll_by(self, rows: int) -> None:
        """For a pane that holds more than it shows."""

    def on_mouse_scroll_up(self) -> None:
        self.scroll_by(-2)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_by(2)

    def render_line(self, y: int) -> Strip:
        row, look = _at(self._rows, y), self.look
        segments = [
            Segment(look.glyphs(text), look.style(tone, row.ground)) for text, tone in row.spans
        ]
        return (
            Strip(segments)
            .adjust_cell_length(self.size.width, look.style("text", row.ground))
            .simplify()
        )

    def _width_of(self, row: Row) -> int:
        return sum(cell_len(self.look.glyphs(text)) for text, _ in row.spans)

    def rule(self, title: str, width: int, note: str = "") -> Row:
        """A pane's top edge."""
        note = self.look.glyphs(f" {note} ") if note else ""
        title = self.fit(
            f" {title} ",
            min(cell_len(self.look.glyphs(title)) + 2, max(8, width - cell_len(note) - 3)),
        )
        dashes = "─" * max(0, width - cell_len(title + note) - 2)
        return Row(
            [("─", "frame"), (title, "heading"), (dashes, "frame"), (note, "quiet"), ("─", "frame")]
        )

    def fit(self, text: str, width: int) -> str:
        """Padded or cut to exactly that many cells."""
        text, more = self.look.glyphs(text), "~" if self.look.ascii_only else "…"
        return (
            set_cell_size(text, width)
            if cell_len(text) <= width or width < 2
            else set_cell_size(text, width - 1) + more
        )

    def wrap(self, line: Line, width: int, hang: int = 2) -> list[str]:
        """Rows after the first are indented by `hang` more than it."""
        text = self.look.glyphs(line.text)
        if cell_len(text) <= width:
            return [text]
        indent = " " * min(len(text) - len(text.lstrip()) + hang, width // 2)
        rows = [""]
        for word in text.split(" "):
            for piece in chop_cells(word, max(2, width - len(indent))) or [""]:
                if cell_len(rows[-1] + piece) > width:
                    rows.append(indent)
                rows[-1] += f"{piece} "
        return [row.rstrip() for row in rows]

    def wrapped(self, lines: Sequence[Line], width: int) -> list[Row]:
        return [Row([(text, line.tone)]) for line in lines for text in self.wrap(line, width)]


def _at(rows: list[Row], y: int) -> Row:
    return rows[y] if y < len(rows) else Row()
