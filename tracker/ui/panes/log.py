"""The log. Only the commands in sight are put into words, so its length never matters."""

from collections.abc import Sequence

from tracker.store.history import History
from tracker.store.records import Entry
from tracker.ui.panes.pane import Pane, PaneRow, TonedText
from tracker.views.lines import Line, round_name
from tracker.views.log import narrate, narrate_briefly, summary

_MOST_CACHED = 500
_LONGEST_SUMMARY = 2  # rows


class LogPane(Pane):
    history = History()
    count = 0  # of commands shown
    detailed = False  # with every die and sum
    details_key = ""
    _anchor: tuple[int, int] | None = None  # when scrolled: the bottom row's command, and row in it
    _summary: tuple[Entry, int, Line] | None = None  # the last that was needed, and its width
    _cached_rows: dict[int, tuple[Entry, object, list[PaneRow]]]

    def show(self, history: History, count: int) -> None:
        if history is not self.history:
            self._cached_rows = {}
        if (history, count) != (self.history, self.count):
            self._anchor = None
        self.history, self.count = history, count

    def toggle_details(self) -> None:
        self.detailed = not self.detailed
        if self._anchor:
            self._anchor = (self._anchor[0], len(self._rows_of(self._anchor[0])))
        self.redraw()

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not self.count:
            return [self.top_edge("Log", width)]
        room = max(1, height - 1)
        position, end = self._anchor or (self.count - 1, None)
        note = self._note(position)
        body = self._rows_of(position)[:end][-room - 1 :]
        while position and len(body) < room:
            position -= 1
            body = self._rows_of(position)[-room - 1 :] + body
        if len(body) > room and not self._anchor:
            # The topmost command is cut, so its summary stands in for what is out of sight.
            own_rows = room - sum(len(self._rows_of(n)) for n in range(position + 1, self.count))
            head = self._summary_rows(position, width, min(own_rows, _LONGEST_SUMMARY))
            body = head + body[-room:][len(head) :]
        return [self.top_edge("Log", width, note), *body[-room:]]

    def _note(self, position: int) -> str:
        if self._anchor:
            fight = self.history.state_at(position + 1).fight
            return f"{f'{round_name(fight.round)} · ' if fight else ''}↓ newer below"
        return f"{self.details_key} {'hides' if self.detailed else 'shows'} the dice"

    @property
    def _gutter(self) -> int:
        return max(3, len(str(self.count))) + 1

    def _summary_rows(self, position: int, width: int, most: int) -> list[PaneRow]:
        entry = self.history.entries[position]
        room = width - self._gutter - len("↑ ")
        if (
            self._summary is None
            or self._summary[0] is not entry
            or self._summary[1] != room * most
        ):
            line = summary(self.history.state_at(position), entry.events, room * most)
            self._summary = (entry, room * most, line or Line(entry.text, "quiet"))
        line = self._summary[2]
        texts = self.wrap_within(Line(f"↑ {line.text}"), width - self._gutter, most)
        return self._numbered(position, [(text, line.tone) for text in texts])

    def _numbered(self, position: int, spans: Sequence[TonedText]) -> list[PaneRow]:
        return [
            PaneRow([(f"{'' if place else position + 1:>{self._gutter - 1}} ", "quiet"), span])
            for place, span in enumerate(spans)
        ]

    def _rows_of(self, position: int) -> list[PaneRow]:
        entry, width = self.history.entries[position], self.size.width
        shape = (width, self._gutter, self.theme, self.detailed)
        known = self._cached_rows.get(position)
        if known is None or known[0] is not entry or known[1] != shape:
            if len(self._cached_rows) > _MOST_CACHED:
                self._cached_rows.clear()
            tell = narrate if self.detailed else narrate_briefly
            lines = tell(self.history.state_at(position), entry.events)
            spans = [
                (text, line.tone)
                for line in lines or [Line(entry.text, "quiet")]
                for text in self.wrap(_with_dashes_if_heading(line), width - self._gutter)
            ]
            known = self._cached_rows[position] = (entry, shape, self._numbered(position, spans))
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
