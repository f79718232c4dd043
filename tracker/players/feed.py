"""Follows a campaign's file, and keeps what the players see of it up to date."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rules.model.events import Relabelled
from rules.refusal import Refusal
from tracker.players.public_log import public_log
from tracker.players.view import PlayerView, player_view
from tracker.store.history import History
from tracker.store.journal import Journal
from tracker.store.records import Entry
from tracker.views.lines import Line

LOG_LINES = 100
_LOG_COMMANDS = 150  # How far back the log is worded, so that a long campaign costs no more.


class Broadcast(Struct, frozen=True):
    view: PlayerView
    log: tuple[Line, ...]
    paused: bool = False  # The file can't be read, and this is the last that was known.


class Broadcaster:
    """Makes the broadcast of a history as it changes, and words only the new commands."""

    def __init__(self) -> None:
        self._log: deque[Line] = deque(maxlen=LOG_LINES)
        self._worded = 0  # commands
        self._last_worded: Entry | None = None

    def of(self, history: History) -> Broadcast:
        if not self._log_only_grows(history.entries):
            self._log.clear()
            self._worded = max(0, len(history.entries) - _LOG_COMMANDS)
        for lines in public_log(history, self._worded):
            self._log += lines
        self._worded = len(history.entries)
        self._last_worded = history.entries[-1] if history.entries else None
        return Broadcast(player_view(history.state), tuple(self._log))

    def _log_only_grows(self, entries: Sequence[Entry]) -> bool:
        """Tells whether the lines so far still stand.

        They don't after an undo or a correction, or once a name in them may have become a secret.
        """
        return (
            0 < self._worded <= len(entries) <= self._worded + _LOG_COMMANDS
            and entries[self._worded - 1] is self._last_worded
            and not any(
                type(event) is Relabelled
                for entry in entries[self._worded :]
                for event in entry.events
            )
        )


class Feed:
    def __init__(self, path: Path) -> None:
        self.problem: str | None = None  # for the GM alone: it may quote the file
        self._journal, self._broadcaster = Journal.open(path), Broadcaster()
        self.broadcast = self._broadcaster.of(self._journal.history)

    @property
    def interval(self) -> float:
        """Returns the seconds between looks, which is more while each must read a damaged file."""
        return 1.0 if self.problem else 0.04

    def refresh(self) -> None:
        try:
            changed = self._journal.refresh()
        except Refusal as refusal:
            self.problem = str(refusal)
            self.broadcast = replace(self.broadcast, paused=True)
            return
        if changed or self.problem:
            self.problem = None
            self.broadcast = self._broadcaster.of(self._journal.history)
