"""The line that the GM types in, which takes more rows as it grows."""

from itertools import accumulate
from typing import Self

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import Input

from tracker.grammar.tokens import MAX_LINE
from tracker.system.text import printable

_MOST_ROWS = 6
_EDITING = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding) and binding.action not in ("submit", "copy", "paste")
    for key in binding.key.split(",")
}


class CommandLine(Input, inherit_css=False):
    """The input, to which the app hands each key in turn.

    Left to itself, Input runs editing keys as bindings, after later letters from the same burst
    have already gone in.
    """

    _reach = 0

    def __init__(self) -> None:
        super().__init__(select_on_focus=False)
        self.cursor_blink = False

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Repaints only the cells that text has reached, to send fewer bytes over SSH."""
        if self.is_mounted and not regions and self.value and self.size.height == 1:
            self._reach = max(self._reach, cell_len(self.value) + 1)
            regions = (Region(0, 0, min(self._reach, self.size.width), 1),)
        elif not regions:
            self._reach = 0
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def rows_at(self, width: int) -> list[tuple[int, str]]:
        """Returns the rows in sight, each with its place in the text. The cursor's is one."""
        texts = chop_cells(f"{self.value} ", max(2, width))
        rows = list(zip(accumulate(map(len, texts), initial=0), texts, strict=False))
        last = sum(start <= self.cursor_position for start, _ in rows)
        return rows[max(0, last - _MOST_ROWS) :][:_MOST_ROWS]

    def render_line(self, y: int) -> Strip:
        width, plain = self.size.width, self.rich_style
        start, text = next(iter(self.rows_at(width)[y:]), (0, ""))
        low, high = sorted(self.selection)
        low, high = max(0, low - start), max(0, max(high, low + 1) - start)
        # Reversed, the cursor and a selection show in any theme, and with no colour at all.
        marked = Segment(text[low:high], plain + Style(reverse=True))
        segments = [Segment(text[:low], plain), marked, Segment(text[high:], plain)]
        return Strip(segments).adjust_cell_length(width, plain).simplify()

    @property
    def cursor_screen_offset(self) -> Offset:
        """Returns where the terminal is to show a character that is being composed."""
        at = self.cursor_position
        before = [
            text[: at - start] for start, text in self.rows_at(self.size.width) if start <= at
        ]
        return self.content_region.offset + Offset(cell_len(before[-1]), len(before) - 1)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        event.prevent_default()
        for start, text in self.rows_at(self.size.width)[event.y :][:1]:
            self.cursor_position = start + (len(chop_cells(text, event.x)[0]) if event.x > 1 else 0)

    async def press(self, event: events.Key) -> None:
        if event.is_printable and event.character:
            self.write(event.character)
        elif event.key in _EDITING:
            await self.run_action(_EDITING[event.key])

    def write(self, text: str) -> None:
        # One character past the limit is kept, so that a line is refused and never silently cut.
        self.replace(printable(text)[: max(0, MAX_LINE + 1 - len(self.value))], *self.selection)

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
