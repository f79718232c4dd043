"""Something to read or to pick from, laid over the other panes."""

import sys
from collections.abc import Sequence
from itertools import chain, repeat

from msgspec import Struct

from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.lines import Line


class Overlay(Struct, frozen=True):
    title: str
    lines: Sequence[Line]
    chosen: int | None = None  # makes it a list, of one row an item
    from_end: bool = False
    code: Sequence[str] = ()  # the rows of a QR code, with the lines beside it


class OverlayPane(Pane):
    overlay: Overlay | None = None
    _top = 0

    def show(self, overlay: Overlay | None, width: int, most: int) -> None:
        old, self.overlay, self.display = self.overlay, overlay, overlay is not None
        if overlay is None:
            return
        if old is None or (overlay.title, overlay.lines) != (old.title, old.lines):
            self._top = sys.maxsize if overlay.from_end else 0  # `rows` brings it within bounds.
        if overlay.chosen is None and not overlay.code:
            self.styles.height = min(most, len(self.wrapped(overlay.lines[:most], width - 1)) + 1)
        else:
            # A list keeps its height while it is narrowed, so that its rows stay under the eye.
            self.styles.height = most

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not (overlay := self.overlay):
            return []
        room = max(1, height - 1)
        if overlay.code:
            beside = self.wrapped(overlay.lines, width - len(overlay.code[0]) - 3)
            body = [
                PaneRow([(" ", "text"), (code, "code"), ("  ", "text"), *row.spans])
                for code, row in zip(overlay.code, chain(beside, repeat(PaneRow())), strict=False)
            ]
        elif overlay.chosen is None:
            body = [
                PaneRow([(" ", "text"), *row.spans])
                for row in self.wrapped(overlay.lines, width - 1)
            ]
        else:
            self._top = overlay.chosen // room * room
            body = [
                self._item(line, width, chosen=place == overlay.chosen)
                for place, line in enumerate(overlay.lines)
            ]
        self._top = max(0, min(self._top, len(body) - room))
        note = f"{self._top + 1}-{self._top + room} of {len(body)}" if len(body) > room else ""
        return [self.top_edge(overlay.title, width, note), *body[self._top : self._top + room]]

    def _item(self, line: Line, width: int, *, chosen: bool) -> PaneRow:
        text = self.fit(f"{'▸' if chosen else ' '}{line.text}", width).rstrip()
        return PaneRow([(text, line.tone)], "selection" if chosen else "background")

    def scroll_by(self, rows: int) -> None:
        self._top += rows
        self.redraw()
