"""Something to read or to pick from, laid over the other panes."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.ui.panes.pane import Pane, Row
from tracker.views.lines import Line


class Page(Struct, frozen=True):
    title: str
    lines: Sequence[Line]
    chosen: int | None = None  # makes it a list, of one row an item
    from_end: bool = False


class OverlayPane(Pane):
    page: Page | None = None
    _top = 0

    def show(self, page: Page | None, width: int, most: int) -> None:
        if page and (
            self.page is None or (page.title, page.lines) != (self.page.title, self.page.lines)
        ):
            self._top = len(page.lines) * 99 if page.from_end else 0
        self.page, self.display = page, page is not None
        if page:
            # A list keeps its height while it is narrowed, so that its rows stay under the eye.
            wanted = (
                most
                if page.chosen is not None
                else len(self.wrapped(page.lines[:most], width - 1)) + 1
            )
            self.styles.height = min(most, wanted)

    def rows(self, width: int, height: int) -> list[Row]:
        if not (page := self.page):
            return []
        room = max(1, height - 1)
        if page.chosen is None:
            body = [Row([(" ", "text"), *row.spans]) for row in self.wrapped(page.lines, width - 1)]
        else:
            self._top = page.chosen // room * room
            body = [
                self._item(line, width, chosen=place == page.chosen)
                for place, line in enumerate(page.lines)
            ]
        self._top = max(0, min(self._top, len(body) - room))
        note = (
            f"{self._top + 1}-{min(len(body), self._top + room)} of {len(body)}"
            if len(body) > room
            else ""
        )
        return [self.rule(page.title, width, note), *body[self._top : self._top + room]]

    def _item(self, line: Line, width: int, *, chosen: bool) -> Row:
        text = self.fit(f"{'▸' if chosen else ' '}{line.text}", width).rstrip()
        return Row([(text, line.tone)], "selection" if chosen else "background")

    def scroll_by(self, rows: int) -> None:
        self._top += rows
        self.redraw()
