"""The log. Only the commands in sight are put into words, so its length never matters."""

from tracker.store.history import History
from tracker.store.records import Entry
from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.lines import Line, round_name
from tracker.views.log import narrate

_MOST_CACHED = 500


class LogPane(Pane):
    history = History()
    count = 0  # of commands shown
    _anchor: tuple[int, int] | None = None  # when scrolled: the bottom row's command, and row in it
    _cached_rows: dict[int, tuple[Entry, object, list[PaneRow]]]

    def show(self, history: History, count: int) -> None:
        if history is not self.history:
            self._cached_rows = {}
        if (history, count) != (self.history, self.count):
            self._anchor = None
        self.history, self.count = history, count

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not self.count:
            return [self.top_edge("Log", width)]
        room = max(1, height - 1)
        position, end = self._anchor or (self.count - 1, None)
        body = self._rows_of(position)[:end][-room:]
        note = self._note(position, room)
        while position and len(body) < room:
            position -= 1
            body = self._rows_of(position)[-room:] + body
        return [self.top_edge("Log", width, note), *body[-room:]]

    def _note(self, position: int, room: int) -> str:
        if self._anchor:
            fight = self.history.state_at(position + 1).fight
            return f"{f'{round_name(fight.round)} · ' if fight else ''}↓ newer below"
        above = len(self._rows_of(position)) - room
        return f"↑ {above} more from this command" if above > 0 else ""

    def _rows_of(self, position: int) -> list[PaneRow]:
        entry, width = self.history.entries[position], self.size.width
        gutter = max(3, len(str(self.count))) + 1
        shape = (width, gutter, self.theme)
        known = self._cached_rows.get(position)
        if known is None or known[0] is not entry or known[1] != shape:
            if len(self._cached_rows) > _MOST_CACHED:
                self._cached_rows.clear()
            lines = narrate(self.history.state_at(position), entry.events) or [
                Line(entry.text, "quiet")
            ]
            texts = [
                (text, line.tone)
                for line in lines
                for text in self.wrap(_with_dashes_if_heading(line), width - gutter)
            ]
            numbers = [f"{position + 1:>{gutter - 1}} ", *[" " * gutter] * (len(texts) - 1)]
            rows = [
                PaneRow([(number, "quiet"), span])
                for number, span in zip(numbers, texts, strict=True)
            ]
            known = self._cached_rows[position] = (entry, shape, rows)
        return known[2]

    def scroll_by(self, rows: int) -> None:
        if not self.count:
            return
        position, end = self._anchor or (self.count - 1, len(self._rows_of(self.count - 1)))
        position, end = self._moved(position, end + rows)
        # The first page stays full.
        self._anchor = max((position, end), self._moved(0, self.size.height - 1))
        if self._anchor == (self.count - 1, len(self._rows_of(self.count - 1))):
            self._anchor = None
        self.redraw()

    def _moved(self, position: int, end: int) -> tuple[int, int]:
        while end <= 0 < position:
            position -= 1
            end += len(self._rows_of(position))
        while end > len(self._rows_of(position)) and position < self.count - 1:
            end -= len(self._rows_of(position))
            position += 1
        return position, max(1, min(end, len(self._rows_of(position))))


def _with_dashes_if_heading(line: Line) -> Line:
    return Line(f"── {line.text} ──", "heading") if line.tone == "heading" else line
