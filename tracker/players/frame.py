"""A broadcast laid out for one size of terminal, in ASCII but for the names in it."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from tracker.players.feed import Broadcast
from tracker.players.view import Member, PlayerView, SeenCreature
from tracker.players.wording import heading, health_text, remarks, turn_lines
from tracker.system.text import printable, without_last_figure
from tracker.views.lines import Line, Tone
from tracker.views.wrapping import wrap

FrameRow = tuple[Line, ...]  # its stretches of text, left to right

_LEAST_LOG_ROWS = 4  # its rule included
_BAR_WIDTH, _BARS_FROM_WIDTH = 10, 60
_MAX_NAME_WIDTH = 30
_HEALTH_TONES: dict[str, Tone] = {
    "unhurt": "good",
    "hurt": "plain",
    "badly hurt": "warning",
    "down": "danger",
}


def frame(broadcast: Broadcast, width: int, height: int) -> list[FrameRow]:
    """Returns exactly `height` rows, none wider than `width`."""
    rows = [*_header(broadcast), _rule("Order" if broadcast.view.order else "Party", width)]
    rows += _roster(broadcast.view, width, height - len(rows) - _LEAST_LOG_ROWS)
    rows.append(_rule("Log", width))
    rows += _log(broadcast.log, width, height - len(rows))
    rows += [()] * (height - len(rows))
    return [_cropped(row, width) for row in rows[:height]]


def _header(broadcast: Broadcast) -> Iterator[FrameRow]:
    yield (Line(heading(broadcast.view), "heading"),)
    if broadcast.paused:
        yield (Line("Paused: waiting for the GM.", "warning"),)
    for position, text in enumerate(turn_lines(broadcast.view)):
        yield (Line(text, "plain" if position else "turn"),)


def _rule(title: str, width: int) -> FrameRow:
    return (Line(f"-- {title} ".ljust(width, "-"), "quiet"),)


def _roster(view: PlayerView, width: int, room: int) -> list[FrameRow]:
    """Lays out the creatures. If not all fit, it keeps the party and then those who act soonest."""
    layout = _RosterLayout(view, width)
    blocks: dict[str, list[FrameRow]] = {}
    used = 0
    for name in _by_urgency(view):
        creature = view.creatures[name]
        block = layout.rows(creature, current=name == view.turn)
        rows_for_the_rest = 1 if len(blocks) + 1 < len(view.creatures) else 0
        if used + len(block) + rows_for_the_rest > room and not isinstance(creature, Member):
            break
        blocks[name] = block
        used += len(block)
    rows = [row for name in view.creatures for row in blocks.get(name, ())]
    left_out = len(view.creatures) - len(blocks)
    return [*rows, (Line(f"  and {left_out} more", "quiet"),)] if left_out else rows


def _by_urgency(view: PlayerView) -> list[str]:
    names = list(view.creatures)
    now = names.index(view.turn) if view.turn else 0
    return sorted(
        names[now:] + names[:now],
        key=lambda name: (
            view.creatures[name].side != "party",
            view.creatures[name].health == "down",
        ),
    )


class _RosterLayout:
    def __init__(self, view: PlayerView, width: int) -> None:
        self._width = width
        self._with_bars = width >= _BARS_FROM_WIDTH
        # As wide as the longest health word, so that the columns don't shift during a fight.
        healths = [*_HEALTH_TONES, *map(self._health, view.creatures.values())]
        self._health_width = max(map(len, healths))
        longest = max(map(cell_len, view.creatures), default=0)
        self._name_width = max(4, min(longest, _MAX_NAME_WIDTH, width - self._health_width - 4))

    def rows(self, creature: SeenCreature, *, current: bool) -> list[FrameRow]:
        name = _shortened(creature.name, self._name_width)
        start = (
            Line(f"{'>' if current else ' '} {name}  ", "turn" if current else "plain"),
            Line(self._health(creature).ljust(self._health_width), _HEALTH_TONES[creature.health]),
        )
        text = remarks(creature)
        if not text:
            return [start]
        taken = self._name_width + self._health_width + 6
        if cell_len(text) <= self._width - taken:
            return [(*start, Line(f"  {text}"))]
        return [start, *((Line(f"    {part}"),) for part in wrap(text, self._width - 4))]

    def _health(self, creature: SeenCreature) -> str:
        if not (self._with_bars and isinstance(creature, Member)):
            return health_text(creature)
        filled = min(_BAR_WIDTH, -(-_BAR_WIDTH * max(0, creature.hp) // creature.max_hp))
        return f"[{'#' * filled:.<{_BAR_WIDTH}}] {health_text(creature)}"


def _shortened(name: str, width: int) -> str:
    """Cuts a name to the width, and keeps the number that tells one goblin from another."""
    if cell_len(name) <= width:
        return set_cell_size(name, width)
    number = name.rpartition(" ")[2]
    ending = f"~{number}" if number.isdecimal() and len(number) < width - 2 else "~"
    return set_cell_size(name, width - len(ending)) + ending


def _log(log: tuple[Line, ...], width: int, room: int) -> list[FrameRow]:
    newest_first: list[FrameRow] = []
    for line in reversed(log):
        if len(newest_first) >= room:
            break
        parts = wrap(line.text[-width * room :], width)
        newest_first += [(Line(part, line.tone),) for part in reversed(parts)]
    return newest_first[: max(0, room)][::-1]


def _cropped(row: FrameRow, width: int) -> FrameRow:
    kept = []
    for stretch in row:
        text = printable(stretch.text)
        if cell_len(text.rstrip()) > width:
            text = without_last_figure(set_cell_size(text, width))
        elif cell_len(text) > width:
            text = set_cell_size(text, width)
        width -= cell_len(text)
        kept.append(Line(text, stretch.tone))
    return tuple(kept)
