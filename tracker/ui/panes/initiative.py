"""The order: whose turn, hit points, AC and conditions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.message import Message

from rules.model.creature import Creature, CreatureId
from rules.model.keywords import FLED
from rules.model.state import State
from rules.srd.hit_points import is_down
from tracker.grammar.names import names_in
from tracker.ui.panes import badges
from tracker.ui.panes.pane import Pane, PaneRow, TonedText
from tracker.views.creatures import initiative
from tracker.views.creatures.badges import Gravity
from tracker.views.creatures.initiative import CreatureSummary
from tracker.views.lines import Line

_NARROW, _WIDE = 44, 70
_INDENT = 7
_LEAST_NAME = 4
_LEAST_BADGE = 7  # cells kept for the gravest condition
_FIRST_STEPS = (
    Line("Start with the party:", "turn"),
    Line("  pc Brom dwarf fighter 3  or pc alone, for a form"),
    Line("Then the foes, and begin:", "turn"),
    Line("  add wight x2             or paste a stat block"),
    Line("  start"),
    Line("Enter passes the turn. F1 is help.", "quiet"),
)


class _Columns(NamedTuple):
    label: int
    name: int
    ac: bool
    bar: int
    hp: int
    temp_hp: int


class InitiativePane(Pane):
    class Picked(Message):
        def __init__(self, who: CreatureId) -> None:
            super().__init__()
            self.who = who

    state = State()
    selected: CreatureId | None = None
    sparkline: Callable[[CreatureId, int], list[TonedText]] | None = None  # stands in for the bars
    _top = 0
    _followed: tuple[CreatureId | None, int] | None = None
    _owners: Sequence[CreatureId] = ()  # of the rows in sight

    def rows(self, width: int, height: int) -> list[PaneRow]:
        everyone, room = initiative.line_up(self.state), max(1, height - 1)
        if not everyone:
            steps = self.wrapped(() if self.sparkline else _FIRST_STEPS, width)
            return [self.top_edge("Initiative", width), *steps]
        listed = [each for each in everyone if self._earns_a_row(each)]
        fallen = [each for each in everyone if not self._earns_a_row(each)]
        # Where the others need every row, the fallen are only counted.
        fates = {word: [x for x in fallen if _fate(x) == word] for word in ("dying", FLED, "dead")}
        groups = [(word, group) for word, group in fates.items() if group]
        told = dict(groups[: max(0, room - len(listed))])
        folded = [self._folded_row(word, group, width) for word, group in told.items()]
        self._keep_in_sight([each.id for each in listed], room)
        in_sight = listed[self._top : self._top + room]
        counts = {
            "↑{}": self._top,
            "↓{}": len(listed) - self._top - len(in_sight),
            **{f"{{}} {word}": len(group) for word, group in groups if word not in told},
        }
        note = " · ".join(form.format(count) for form, count in counts.items() if count)
        shown = initiative.summaries(self.state, in_sight, names_in(self.state).label)
        table = self._table(shown, width, room - len(folded))
        self._owners = [who for who, _ in table]
        return [self.top_edge("Initiative", width, note), *(row for _, row in table), *folded]

    def _earns_a_row(self, creature: Creature) -> bool:
        """Tells whether it has its own row. A foe that is out has one only while in focus."""
        in_focus = creature.id == self.selected or creature is self.state.current
        return creature.side != "foe" or not _fate(creature) or in_focus

    def _folded_row(self, word: str, group: list[Creature], width: int) -> PaneRow:
        label = names_in(self.state).label
        names = ", ".join(label(each.id) + _plight(each) for each in group)
        text = f"    {word}: {names}"
        if cell_len(text) > width:
            text = f"    {len(group)} {word}: {names}"
        return PaneRow([(self.fit(text, width).rstrip(), "quiet")])

    def _keep_in_sight(self, order: list[CreatureId], room: int) -> None:
        """Scrolls by pages, since scrolling by one row would repaint every row each turn."""
        turn = self.state.fight.turn if self.state.fight else None
        who = self.selected if self.selected in order else turn
        if who and (who, room) != self._followed:
            position, margin = order.index(who), 1 if room > 2 else 0
            if position < self._top:
                self._top = position - room // 2
            elif position + margin >= self._top + room:
                self._top = position - margin
        self._followed = (who, room)
        self._top = max(0, min(self._top, len(order) - room))

    def _table(
        self, shown: list[CreatureSummary], width: int, room: int
    ) -> list[tuple[CreatureId, PaneRow]]:
        """Lays the rows out. Conditions take a bar's place if they must, and then a spare row."""
        names, wide = names_in(self.state), width >= _WIDE
        bar = 0 if width < _NARROW else 14 if wide else 5
        columns = _Columns(
            label=min(6, max((cell_len(names.label(row.who)) for row in shown), default=0)),
            name=min(24 if wide else 11, max((cell_len(row.name) for row in shown), default=0)),
            ac=True,
            bar=2 * bar if self.sparkline else bar,
            hp=max((len(f"{row.hp}/{row.max_hp}") for row in shown), default=0),
            temp_hp=max((len(_temp_hp(row)) for row in shown if wide), default=0),
        )
        columns = self._narrowed(columns, shown, width)
        table, spare = [], room - len(shown)
        for row in shown:
            cells = self._cells(row, names.label(row.who), columns)
            lines = self._with_badges(row, cells, columns.bar, width, has_spare=spare > 0)
            spare -= len(lines) - 1
            background = "bar" if row.current else "background"
            if row.who == self.selected:
                background = "selection"
            table += [(row.who, PaneRow(spans, background)) for spans in lines]
        return table

    def _with_badges(
        self,
        row: CreatureSummary,
        cells: list[TonedText],
        bar_width: int,
        width: int,
        *,
        has_spare: bool,
    ) -> list[list[TonedText]]:
        bar = self.sparkline(row.who, bar_width) if self.sparkline else _bar(row, bar_width)
        bar = [] if row.is_trap else bar
        if bar:
            bar.append((" ", "text"))
        left = width - badges.width_of(cells)
        beside_bar = left - badges.width_of(bar)
        needed = badges.width_of(badges.in_full(row.badges))
        is_faint = all(each.gravity == Gravity.FAINT for each in row.badges)
        if needed <= beside_bar or (is_faint and beside_bar >= len("flat")):
            return [[*cells, *bar, *badges.within(row.badges, beside_bar)]]
        if is_faint and self.sparkline:
            return [[*cells, *bar]]
        if has_spare and row.badges and (needed > left or self.sparkline):
            below = badges.within(row.badges, width - _INDENT)
            return [[*cells, *bar], [(" " * _INDENT, "text"), *below]]
        return [[*cells, *badges.within(row.badges, left)]]

    def _narrowed(self, columns: _Columns, shown: list[CreatureSummary], width: int) -> _Columns:
        """Makes room for hit points and the gravest condition, from the name and then the AC."""
        grave = any(each.gravity <= Gravity.HAMPERED for row in shown for each in row.badges)
        widths = (badges.width_of(self._cells(row, "", columns)) for row in shown)
        excess = max(widths, default=0) - width + (_LEAST_BADGE if grave else -1)
        if excess <= 0:
            return columns
        if excess > max(0, columns.name - _LEAST_NAME):
            columns, excess = columns._replace(ac=False), excess - len("AC10*")
        return columns._replace(name=max(0, columns.name - max(0, excess)))

    def _cells(self, row: CreatureSummary, label: str, columns: _Columns) -> list[TonedText]:
        tone = "quiet" if row.dead else "foe" if row.side == "foe" else "party"
        total = "" if row.initiative is None else row.initiative
        marks = "▸" if row.current else " ", "◂" if row.who == self.selected else " "
        hp = f"{f'{row.hp}/{row.max_hp}':>{columns.hp}}{_temp_hp(row):<{columns.temp_hp}}"
        ac = f"AC{row.ac}{'*' if row.other_acs else ''}"
        if row.is_trap:
            hp, ac = " " * len(hp), "trap"
        return [
            (f"{marks[0]}{total:>2}{marks[1]}", "heading" if row.current else "quiet"),
            (f"{self.fit(label, columns.label)} ", "quiet"),
            (f"{self._fit_name(row.name, columns.name)} ", f"{tone} bold" if row.current else tone),
            (f"{ac:<5}" if columns.ac else "", "warning" if row.other_acs else "quiet"),
            (f" {hp} " if columns.ac else f"{hp} ", _hp_tone(row)),
        ]

    def _fit_name(self, name: str, width: int) -> str:
        """Fits a name to the width, and keeps its number if it is cut."""
        kind, _, number = name.rpartition(" ")
        if cell_len(name) > width and number.isdecimal() and len(number) < min(4, width):
            return self.fit(kind, width - len(number)) + number
        return self.fit(name, width)

    def on_click(self, event: events.Click) -> None:
        if 1 <= event.y <= len(self._owners):
            self.post_message(self.Picked(self._owners[event.y - 1]))

    def scroll_by(self, rows: int) -> None:
        self._top += rows
        self.redraw()


def _fate(foe: Creature) -> str | None:
    if foe.death or is_down(foe):
        return "dead" if foe.death else "dying"
    return FLED if any(FLED in each.conditions for each in foe.effects) else None


def _plight(foe: Creature) -> str:
    return "" if _fate(foe) != "dying" else f" {foe.hp}{' stable' if foe.stability else ''}"


def _temp_hp(row: CreatureSummary) -> str:
    return f"+{row.temp_hp}" if row.temp_hp else ""


def _hp_tone(row: CreatureSummary) -> str:
    return "quiet" if row.dead else "danger" if row.hp <= 0 else "text"


def _bar(row: CreatureSummary, width: int) -> list[TonedText]:
    if not width:
        return []
    share = 0 if row.dead else max(0, row.hp) / row.max_hp
    # Any wound shows, and so does any hit point left.
    filled = width if share >= 1 else min(width - 1, max(1 if share else 0, round(share * width)))
    tone = "good" if share > 0.5 else "warning" if share > 0.25 else "danger"
    return [("━" * filled, tone), ("╌" * (width - filled), "frame")]
