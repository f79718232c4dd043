"""The order: whose turn, hit points, AC and conditions."""

from collections.abc import Callable

from rich.cells import cell_len
from textual import events
from textual.message import Message

from rules.model.creature import CreatureId
from rules.model.state import State
from tracker.grammar.names import names_in
from tracker.ui.panes.pane import Pane, Row, Span
from tracker.views import initiative
from tracker.views.lines import Line

_WIDE = 70
_GRAVE = ("dying", "dead", "drained")
_IN_PARTY_PANE = ("drained", "debilitated", "ability d", "flat-footed")
_FIRST_STEPS = (
    Line("Start with the party:", "turn"),
    Line("  pc Brom 40 17 level=6   hp, initiative"),
    Line("Then the foes, and begin:", "turn"),
    Line("  add wight x2            or paste a stat block"),
    Line("  start"),
    Line("Enter passes the turn. F1 is help.", "quiet"),
)


class InitiativePane(Pane):
    class Picked(Message):
        def __init__(self, who: CreatureId) -> None:
            super().__init__()
            self.who = who

    state = State()
    selected: CreatureId | None = None
    trace: Callable[[CreatureId, int], list[Span]] | None = None  # stands in for the bars
    _top = 0
    _followed: tuple[CreatureId | None, int] | None = None
    _in_sight: tuple[CreatureId, ...] = ()

    def rows(self, width: int, height: int) -> list[Row]:
        everyone = initiative.line_up(self.state)
        if not everyone:
            return [
                self.rule("Initiative", width),
                *self.wrapped(() if self.trace else _FIRST_STEPS, width),
            ]
        room = max(1, height - 1)
        self._keep_in_sight([each.id for each in everyone], room)
        shown = [
            initiative.row_of(self.state, each) for each in everyone[self._top : self._top + room]
        ]
        self._in_sight = tuple(row.who for row in shown)
        above, below = self._top, len(everyone) - self._top - len(shown)
        note = " ".join([f"↑{above}"] * bool(above) + [f"↓{below}"] * bool(below))
        return [self.rule("Initiative", width, note), *self._table(shown, width)]

    def _keep_in_sight(self, order: list[CreatureId], room: int) -> None:
        """By pages, since scrolling a row a turn would repaint them all each time."""
        who = (
            self.selected if self.selected in order else self.state.fight and self.state.fight.turn
        )
        if who and (who, room) != self._followed:
            position = order.index(who)
            if position < self._top:
                self._top = position - room // 2
            elif position + (room > 2) >= self._top + room:
                self._top = position - (room > 2)
        self._followed = (who or None, room)
        self._top = max(0, min(self._top, len(order) - room))

    def _table(self, shown: list[initiative.Row], width: int) -> list[Row]:
        labels = [names_in(self.state).label(row.who) for row in shown]
        wide = width >= _WIDE
        label_width = min(6, max(map(cell_len, labels)))
        name_width = min(24 if wide else 11, max(cell_len(row.name) for row in shown))
        hp_width = max(len(row.hp_text) for row in shown)
        bar_width = (28 if wide else 10) if self.trace else (14 if wide else 5)
        rows = []
        for row, label in zip(shown, labels, strict=True):
            tone = "quiet" if row.dead else "foe" if row.side == "foe" else "party"
            total = "" if row.initiative is None else row.initiative
            spans: list[Span] = [
                (f"▸{total:>2} ", "heading") if row.current else (f" {total:>2} ", "quiet"),
                (f"{self.fit(label, label_width)} ", "quiet"),
                (
                    f"{self._fit_name(row.name, name_width)} ",
                    f"{tone} bold" if row.current else tone,
                ),
                *(self.trace(row.who, bar_width) if self.trace else _bar(row, bar_width)),
                (
                    f" {row.hp_text:>{hp_width}} ",
                    "quiet" if row.dead else "danger" if row.hp <= 0 else "text",
                ),
                (f"{'AC ' if wide else 'AC'}{row.ac:<2} ", "quiet"),
            ]
            room = width - sum(cell_len(text) for text, _ in spans)
            spans.append((self._badges(row, room), _badge_tone(row)))
            rows.append(
                Row(
                    spans,
                    "selection"
                    if row.who == self.selected
                    else "bar"
                    if row.current
                    else "background",
                )
            )
        return rows

    def _fit_name(self, name: str, width: int) -> str:
        """A name that is cut keeps its number."""
        kind, _, number = name.rpartition(" ")
        if cell_len(name) > width and number.isdecimal() and len(number) < 4:
            return self.fit(kind, width - len(number)) + number
        return self.fit(name, width)

    def _badges(self, row: initiative.Row, room: int) -> str:
        """In full if they fit, else shortened with the time left kept, else counted."""
        badges = list(row.badges)
        if row.side != "foe" and cell_len(", ".join(badges)) > room:
            badges.sort(key=lambda badge: badge.startswith(_IN_PARTY_PANE))
        forms = [", ".join(badges)]
        for kept in range(len(badges), 0, -1):
            others = [f"+{len(badges) - kept}"] * (kept < len(badges))
            forms += [
                " ".join([*(_shortened(each, letters) for each in badges[:kept]), *others])
                for letters in (8, 5)
            ]
        return self.fit(
            next((form for form in forms if cell_len(form) <= room), forms[-1]), max(0, room)
        ).rstrip()

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(self._in_sight):
            self.post_message(self.Picked(self._in_sight[event.y - 1]))

    def on_mouse_scroll_up(self) -> None:
        self._top -= 2
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._top += 2
        self.redraw()


def _shortened(badge: str, letters: int) -> str:
    name, _, left = badge.rpartition(" ")
    if name and left[:1].isdigit():
        return f"{name[:letters].rstrip()}:{left}"
    return "flat" if badge == "flat-footed" else badge[:letters].rstrip()


def _badge_tone(row: initiative.Row) -> str:
    if row.dead or row.badges == ("flat-footed",):
        return "quiet"
    return "danger" if any(badge.startswith(_GRAVE) for badge in row.badges) else "warning"


def _bar(row: initiative.Row, width: int) -> list[Span]:
    share = 0 if row.dead else max(0, row.hp) / row.max_hp
    # Any wound shows, and so does any hit point left.
    filled = width if share >= 1 else min(width - 1, max(share > 0, round(share * width)))
    tone = "good" if share > 0.5 else "warning" if share > 0.25 else "danger"
    return [("━" * filled, tone), ("╌" * (width - filled), "frame")]
