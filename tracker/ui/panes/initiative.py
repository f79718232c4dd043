"""The order: whose turn, hit points, AC and conditions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message

from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from tracker.grammar.names import names_in
from tracker.ui.panes.pane import Pane, PaneRow, Span
from tracker.views import initiative
from tracker.views.lines import Line

_NARROW, _WIDE = 44, 70
_INDENT = 7
_LEAST_NAME = 4
_GRAVE = ("dying", "dead", "drained")
_SHORT = {
    "ability damaged": "abil dmg", "ability drained": "abil drain", "blinded": "blind",
    "debilitated": "debil", "delaying": "delay", "drained": "neg", "entangled": "tangle",
    "exhausted": "exhaust", "fatigued": "fatig", "flat-footed": "flat", "frightened": "fright",
    "grappling": "grapple", "invisible": "invis", "nauseated": "nausea", "nonlethal": "nl",
    "panicked": "panic", "paralyzed": "para", "poisoned": "poison", "sickened": "sick",
    "seen as": "as", "staggered": "stagger", "stunned": "stun", "unconscious": "out",
}  # fmt: skip
_FIRST_STEPS = (
    Line("Start with the party:", "turn"),
    Line("  pc Brom 40 17 level=6   hp, initiative"),
    Line("Then the foes, and begin:", "turn"),
    Line("  add wight x2            or paste a stat block"),
    Line("  start"),
    Line("Enter passes the turn. F1 is help.", "quiet"),
)


class _Columns(NamedTuple):
    label: int
    name: int
    ac: bool
    bar: int
    hp: int


class InitiativePane(Pane):
    class Picked(Message):
        def __init__(self, who: CreatureId) -> None:
            super().__init__()
            self.who = who

    state = State()
    selected: CreatureId | None = None
    sparkline: Callable[[CreatureId, int], list[Span]] | None = None  # stands in for the bars
    _top = 0
    _followed: tuple[CreatureId | None, int] | None = None
    _owners: Sequence[CreatureId] = ()  # of the rows in sight

    def rows(self, width: int, height: int) -> list[PaneRow]:
        everyone, room = initiative.line_up(self.state), max(1, height - 1)
        if not everyone:
            steps = self.wrapped(() if self.sparkline else _FIRST_STEPS, width)
            return [self.top_edge("Initiative", width), *steps]
        listed = everyone if len(everyone) <= room else [*filter(self._earns_a_row, everyone)]
        self._keep_in_sight([each.id for each in listed], room)
        in_sight = listed[self._top : self._top + room]
        counts = {
            "↑{}": self._top,
            "↓{}": len(listed) - self._top - len(in_sight),
            "{} dead": len(everyone) - len(listed),
        }
        note = " ".join(form.format(count) for form, count in counts.items() if count)
        table = self._table(initiative.summaries(self.state, in_sight), width, room)
        self._owners = [who for who, _ in table]
        return [self.top_edge("Initiative", width, note), *(row for _, row in table)]

    def _earns_a_row(self, creature: Creature) -> bool:
        """When rows are short, a dead foe is left out unless it is selected or current."""
        in_focus = creature.id == self.selected or creature is self.state.current
        return creature.side != "foe" or not creature.death or in_focus

    def _keep_in_sight(self, order: list[CreatureId], room: int) -> None:
        """Scrolls by pages, since scrolling by one row would repaint every row each turn."""
        who = (
            self.selected if self.selected in order else self.state.fight and self.state.fight.turn
        )
        if who and (who, room) != self._followed:
            position, margin = order.index(who), 1 if room > 2 else 0
            if position < self._top:
                self._top = position - room // 2
            elif position + margin >= self._top + room:
                self._top = position - margin
        self._followed = (who or None, room)
        self._top = max(0, min(self._top, len(order) - room))

    def _table(
        self, shown: list[initiative.CreatureSummary], width: int, room: int
    ) -> list[tuple[CreatureId, PaneRow]]:
        """Conditions that don't fit go on a row of their own, while there are rows to spare."""
        names, wide = names_in(self.state), width >= _WIDE
        bar = 0 if width < _NARROW else 14 if wide else 5
        columns = _Columns(
            label=min(6, max((cell_len(names.label(row.who)) for row in shown), default=0)),
            name=min(24 if wide else 11, max((cell_len(row.name) for row in shown), default=0)),
            ac=True,
            bar=2 * bar if self.sparkline else bar,
            hp=max((len(f"{row.hp}/{row.max_hp}") for row in shown), default=0),
        )
        columns = self._narrowed(columns, shown, width)
        table, spare = [], room - len(shown)
        for row in shown:
            spans = self._cells(row, names.label(row.who), columns)
            left = width - sum(cell_len(text) for text, _ in spans)
            background = (
                "selection" if row.who == self.selected else "bar" if row.current else "background"
            )
            if spare and cell_len(", ".join(row.badges)) > left and row.badges != ("flat-footed",):
                spare -= 1
                table.append((row.who, PaneRow(spans, background)))
                spans, left = [(" " * _INDENT, "text")], width - _INDENT
            table.append(
                (
                    row.who,
                    PaneRow([*spans, (self._badges(row, left), _badge_tone(row))], background),
                )
            )
        return table

    def _narrowed(
        self, columns: _Columns, shown: list[initiative.CreatureSummary], width: int
    ) -> _Columns:
        """Makes room for the hit points, from the bar first, then the name, then the AC."""

        def excess(columns: _Columns) -> int:
            widths = (self._width_of(PaneRow(self._cells(row, "", columns))) for row in shown)
            return max(widths, default=0) - 1 - width  # The last cell is a space.

        if excess(columns) <= 0:
            return columns
        if excess(columns := columns._replace(bar=0)) > max(0, columns.name - _LEAST_NAME):
            columns = columns._replace(ac=False)
        return columns._replace(name=max(0, columns.name - max(0, excess(columns))))

    def _cells(self, row: initiative.CreatureSummary, label: str, columns: _Columns) -> list[Span]:
        tone = "quiet" if row.dead else "foe" if row.side == "foe" else "party"
        total = "" if row.initiative is None else row.initiative
        marks = "▸" if row.current else " ", "*" if row.who == self.selected else " "
        hp = f"{f'{row.hp}/{row.max_hp}':>{columns.hp}}{f'+{row.temp_hp}' if row.temp_hp else ''}"
        return [
            (f"{marks[0]}{total:>2}{marks[1]}", "heading" if row.current else "quiet"),
            (f"{self.fit(label, columns.label)} ", "quiet"),
            (f"{self._fit_name(row.name, columns.name)} ", f"{tone} bold" if row.current else tone),
            (f"AC{row.ac:<2} " if columns.ac else "", "quiet"),
            *(self.sparkline(row.who, columns.bar) if self.sparkline else _bar(row, columns.bar)),
            (f" {hp} ", "quiet" if row.dead else "danger" if row.hp <= 0 else "text"),
        ]

    def _fit_name(self, name: str, width: int) -> str:
        """A name that is cut keeps its number."""
        kind, _, number = name.rpartition(" ")
        if cell_len(name) > width and number.isdecimal() and len(number) < min(4, width):
            return self.fit(kind, width - len(number)) + number
        return self.fit(name, width)

    def _badges(self, row: initiative.CreatureSummary, room: int) -> str:
        """Lists the conditions in full if they fit, or else in short, or else as many as fit."""
        short = [_shortened(badge) for badge in row.badges]
        forms = [", ".join(row.badges), ", ".join(short)]
        forms += [f"{', '.join(short[:kept])}…" for kept in range(len(short) - 1, 0, -1)]
        fitting = (form for form in forms if cell_len(self.theme.glyphs(form)) <= room)
        return self.fit(next(fitting, forms[-1]), max(0, room)).rstrip()

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(self._owners):
            self.post_message(self.Picked(self._owners[event.y - 1]))

    def scroll_by(self, rows: int) -> None:
        self._top += rows
        self.redraw()


def _shortened(badge: str) -> str:
    for name, short in _SHORT.items():
        if badge.startswith(name):
            return short + badge.removeprefix(name)
    return badge


def _badge_tone(row: initiative.CreatureSummary) -> str:
    if row.dead or row.badges == ("flat-footed",):
        return "quiet"
    return "danger" if any(badge.startswith(_GRAVE) for badge in row.badges) else "warning"


def _bar(row: initiative.CreatureSummary, width: int) -> list[Span]:
    if not width:
        return []
    share = 0 if row.dead else max(0, row.hp) / row.max_hp
    # Any wound shows, and so does any hit point left.
    filled = width if share >= 1 else min(width - 1, max(1 if share else 0, round(share * width)))
    tone = "good" if share > 0.5 else "warning" if share > 0.25 else "danger"
    return [("━" * filled, tone), ("╌" * (width - filled), "frame")]
