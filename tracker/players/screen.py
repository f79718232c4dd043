"""One viewer's terminal. It is sent only the rows that changed."""

import re
from collections.abc import Mapping

from tracker.players.feed import Broadcast
from tracker.players.frame import FrameRow, frame
from tracker.views.lines import Line, Tone

MAX_COLUMNS, MAX_ROWS = 200, 100
OPEN = b"\x1b[?1049h\x1b[?25l"  # the alternate screen, with no cursor
CLOSE = b"\x1b[0m\x1b[?25h\x1b[?1049l"

_QUIT_KEYS = frozenset(b"qQ\x03\x04")
# Other keys' codes hold those letters too: F2 is ESC O Q.
_KEY_CODE = re.compile(rb"\x1b(?:\[[0-?]*+|O[0-9;]*+)[@-~]")
_UNFINISHED_KEY_CODE = re.compile(rb"\x1b(?:[\[O][0-?]{0,16})?\Z")
_CLEAR = "\x1b[2J"
_EMPHASIS: dict[Tone, str] = {"heading": "1", "turn": "1", "danger": "1"}
# Only the terminal's own palette, so that it suits a light background as well as a dark one.
_COLOURS: dict[Tone, str] = _EMPHASIS | {
    "turn": "1;36",
    "good": "32",
    "warning": "33",
    "danger": "1;31",
}


def can_draw_on(terminal_type: str | None) -> bool:
    return terminal_type not in (None, "", "dumb")


class ViewerScreen:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._styles = _EMPHASIS if environment.get("NO_COLOR") else _COLOURS
        self._broadcast: Broadcast | None = None
        self._size: tuple[int, int] | None = None
        self._rows: list[FrameRow] = []
        self._unfinished_key = b""

    def asks_to_quit(self, received: bytes) -> bool:
        keys = self._unfinished_key + received
        unfinished = _UNFINISHED_KEY_CODE.search(keys)
        self._unfinished_key = unfinished[0] if unfinished else b""
        return not _QUIT_KEYS.isdisjoint(_KEY_CODE.sub(b"", keys))

    def update(self, broadcast: Broadcast, columns: int, rows: int) -> bytes:
        """Returns the bytes that bring the terminal up to date. A size of 0 is unknown."""
        if broadcast is self._broadcast and (columns, rows) == self._size:
            return b""
        wanted = frame(broadcast, min(columns or 80, MAX_COLUMNS), min(rows or 24, MAX_ROWS))
        output = []
        if (columns, rows) != self._size:
            output.append(_CLEAR)
            self._rows = [()] * len(wanted)
        for number, (old, new) in enumerate(zip(self._rows, wanted, strict=True), start=1):
            if new != old:
                output += [f"\x1b[{number};1H\x1b[K", *map(self._styled, new)]
        self._broadcast, self._size, self._rows = broadcast, (columns, rows), wanted
        return "".join(output).encode()

    def _styled(self, stretch: Line) -> str:
        style = self._styles.get(stretch.tone)
        return f"\x1b[{style}m{stretch.text}\x1b[0m" if style else stretch.text
