"""One player's SSH session: a screen to draw on, and a key to leave with."""

import asyncssh

from tracker.players.feed import Broadcast
from tracker.players.screen import CLOSE, OPEN, ViewerScreen, can_draw_on

_NO_TERMINAL = b"The live view needs a terminal that it can draw on. Use ssh -t, with TERM set.\r\n"


class Viewer(asyncssh.SSHServerSession[bytes]):
    """The base class refuses exec and subsystems, and with them scp and sftp."""

    def __init__(self) -> None:
        self._screen: ViewerScreen | None = None  # only while the view is open

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def connection_lost(self, exc: Exception | None) -> None:
        self._screen = None

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if can_draw_on(self._channel.get_terminal_type()):
            self._screen = ViewerScreen(self._channel.get_environment())
            self._channel.write(OPEN)
        else:
            self._channel.write_stderr(_NO_TERMINAL)
            self._channel.exit(1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._screen and self._screen.asks_to_quit(data):
            self.close()

    def eof_received(self) -> bool:
        return True  # A wall display has no keyboard, and goes on watching.

    def show(self, broadcast: Broadcast) -> None:
        """Skips a viewer who has stopped reading, who later gets only the latest broadcast."""
        if self._screen and not (self._channel.is_closing() or self._is_behind()):
            columns, rows, _, _ = self._channel.get_terminal_size()
            self._channel.write(self._screen.update(broadcast, columns, rows))

    def close(self) -> None:
        if self._screen and not self._channel.is_closing():
            self._channel.write(CLOSE)
            self._channel.exit(0)

    def _is_behind(self) -> bool:
        return self._channel.get_write_buffer_size() > 0
