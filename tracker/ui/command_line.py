"""The one line that the GM types in."""

from typing import Self

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.widgets import Input

from tracker.grammar.tokens import MAX_LINE
from tracker.system.text import printable

_EDITING = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding) and binding.action not in ("submit", "copy", "paste")
    for key in binding.key.split(",")
}


class CommandLine(Input):
    """The input, to which the app hands each key in turn.

    Left to itself, Input runs editing keys as bindings, after later letters from the same burst
    have already gone in.
    """

    _reach = 0

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self.cursor_blink = False

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        """Repaints only the cells that text has reached, to send fewer bytes over SSH."""
        if self.is_mounted and not regions and self.value:
            self._reach = max(self._reach, cell_len(self.value) + 1)
            regions = (Region(0, 0, min(self._reach, self.size.width), 1),)
        elif not regions:
            self._reach = 0
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def get_component_rich_style(
        self, *names: str, partial: bool = False, default: Style | None = None
    ) -> Style:
        # Reversed, the cursor and a selection show in any theme, and with no colour at all.
        return Style(reverse=True)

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
