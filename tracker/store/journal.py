"""A campaign's file: followed as it grows, and appended to under a short lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from rules.model.state import State
from rules.refusal import Refusal
from tracker.store import copies
from tracker.store.copies import write_new
from tracker.store.history import History
from tracker.store.locking import Busy, locked
from tracker.store.reader import MAX_LINE, Damaged, Reader
from tracker.store.records import HEADER, VERSION, Record, require_storable, sealed
from tracker.system.writing import sync, sync_folder

__all__ = ["Damaged", "Journal", "write_new"]

MAX_FILE = 512 * 2**20
_TORN = "The last line was torn, by an interrupted write or in a copy that was cut short."


class _Stamp(NamedTuple):
    """The facts about a file that show a change without its being read."""

    inode: int
    size: int
    changed: int

    @classmethod
    def at(cls, status: os.stat_result) -> "_Stamp":
        return cls(status.st_ino, status.st_size, status.st_ctime_ns)


class Journal:
    """A campaign's file and its history. If the file is damaged, that ends before the damage."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []  # for the user, to be taken by whoever shows them
        self._for_play = False
        self._reader = Reader(path)
        self._seen: _Stamp | None = None  # the file, when it was last found sound
        self._rescued: tuple[Path, list[Record]] | None = None  # the latest copy, and its records

    @classmethod
    def open(cls, path: Path) -> "Journal":
        journal = cls(path)
        journal.refresh()
        return journal

    @classmethod
    def open_or_create(cls, path: Path) -> "Journal":
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds the GM's secrets, perhaps on a shared server.
            sync_folder(path)
        journal = cls(path)
        journal._for_play = True
        journal.refresh()
        if journal.torn or journal.version is None:
            # If it can't be mended now, it opens all the same, so that `branch` can save it.
            with suppress(Refusal), journal.writing() as file:
                if not journal.is_outdated:
                    journal._write(file, b"")
        if journal.torn:
            journal.notices.append(f"{_TORN} It is left out.")
        return journal

    @property
    def history(self) -> History:
        return self._reader.history

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def count(self) -> int:
        """Returns how many records the log holds."""
        return len(self._reader.records)

    @property
    def torn(self) -> bytes:
        """Returns the unfinished last line, if there is one."""
        return self._reader.torn

    @property
    def whole_lines(self) -> int:
        return self._reader.line_ends

    @property
    def version(self) -> int | None:
        """Returns the file's format, or None while it is empty."""
        return self._reader.version

    @property
    def is_outdated(self) -> bool:
        """Returns whether the file is in an earlier format, which the next write upgrades."""
        return self.version not in (None, VERSION)

    def refresh(self) -> bool:
        """Reads what others have added, and returns whether the file has changed."""
        with self._rescuing():
            if _Stamp.at(self.path.stat()) == self._seen:
                return False
            with locked(self.path, to_write=False) as file:
                unread = self._unread(file)
        self._take(*unread)
        if self.version is None and not self._for_play:
            self._seen = None
            raise Damaged(self.path, 1, "the file is empty or cut short, and holds no campaign.")
        return True

    def trouble(self) -> str | None:
        """Returns why the file doesn't hold the game just now, and where the game is instead."""
        try:
            self.refresh()
        except Refusal as refusal:
            return str(refusal)
        return None

    @contextmanager
    def writing(self) -> Iterator[FileIO]:
        """Locks and catches up, for one append. Never draw or ask while it is locked."""
        try:
            with locked(self.path, to_write=True) as file:
                with self._rescuing():
                    unread = self._unread(file)
                self._take(*unread)
                yield file
        except OSError as error:
            self.trouble()  # If the file is gone, this rescues the game.
            raise Refusal(
                f"Not saved: {error.strerror} ({self.path}). To save elsewhere, use branch FILE."
            ) from error

    def append(self, file: FileIO, record: Record) -> None:
        """Saves a record to the disk, and only then applies it to the history."""
        require_storable(record)
        if self.is_outdated:
            self._upgrade(file, record)
            return
        (line,) = sealed([record], self._reader.checksum)
        _require_room(line, self._reader.size + len(line))
        self._write(file, line)

    def _upgrade(self, file: FileIO, record: Record) -> None:
        lines = [HEADER, *sealed([*self._reader.records, record])]
        log, upgraded = b"".join(lines), Reader(self.path)
        _require_room(lines[-1], len(log))
        upgraded.take(log)  # Nothing is replaced by a log that wouldn't open.
        kept = copies.upgrade(self.path, file, log, f"format-{self.version}")
        self.notices.append(
            f"The campaign is now in log format {VERSION}, which older releases can't open. "
            f"The original is kept in {kept}."
        )
        if self.torn:
            self.notices.append(f"{_TORN} It is kept at the end of {kept}.")
        self._reader, self._seen = upgraded, None

    def _write(self, file: FileIO, line: bytes) -> None:
        reader = self._reader
        if self.torn:
            self._set_torn_aside(file)
        if self.version is None:
            line = HEADER + line
        if reader.size and not reader.tail.endswith(b"\n"):
            line = b"\n" + line
        try:
            file.seek(reader.size)
            unwritten = memoryview(line)
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
            sync(file.fileno())
        except OSError:
            file.truncate(reader.size)
            raise
        reader.take(line)
        self._seen = _Stamp.at(os.fstat(file.fileno()))

    def _set_torn_aside(self, file: FileIO) -> None:
        aside = self.path.with_name(f"{self.path.name}.torn")
        aside.touch(mode=0o600)
        with aside.open("ab") as kept:
            kept.write(self.torn + b"\n")
            kept.flush()
            sync(kept.fileno())
        sync_folder(aside)
        file.truncate(self._reader.size)
        self._reader.torn = b""
        self.notices.append(f"{_TORN} Its bytes are in {aside}.")

    def _unread(self, file: FileIO) -> tuple[_Stamp, bytes, bool]:
        """Returns the bytes to take, and whether they follow those taken before or start anew."""
        stamp = _Stamp.at(os.fstat(file.fileno()))
        if stamp.size > MAX_FILE:
            raise Refusal(f"{self.path} is past the limit of {MAX_FILE >> 20} MB.")
        follows = self._still_holds_what_was_read(file, stamp)
        file.seek(self._reader.size if follows else 0)
        return stamp, file.readall(), follows

    def _still_holds_what_was_read(self, file: FileIO, stamp: _Stamp) -> bool:
        reader, seen = self._reader, self._seen
        grew = seen is not None and stamp.inode == seen.inode and stamp.size > seen.size
        if self.version == VERSION and (grew or stamp == seen):
            # The last line's checksum stands for every line before it.
            file.seek(reader.size - len(reader.tail))
            return file.read(len(reader.tail)) == reader.tail
        return crc32(file.read(reader.size)) == reader.digest

    def _take(self, stamp: _Stamp, data: bytes, follows: bool) -> None:
        self._seen = None
        if follows:
            self._reader.take(data)
        else:
            self._take_replacement(data)
        self._seen = stamp

    def _take_replacement(self, data: bytes) -> None:
        """Reads a file that took the log's place: an upgrade, a backup, or a slip of the shell."""
        new = Reader(self.path)
        try:
            new.take(data)
        finally:
            if new.records[: self.count] != self._reader.records:
                self._rescue("The file was replaced.")
            self._reader = new

    @contextmanager
    def _rescuing(self) -> Iterator[None]:
        """Saves the game elsewhere if the block can't read the file, and then refuses."""
        try:
            yield
        except Busy:
            raise
        except (OSError, Refusal) as error:
            self._seen, told = None, str(error)
            if isinstance(error, OSError):
                told = f"Can't read {self.path}: {error.strerror}."
            if copy := self._rescue(told):
                told = f"The campaign's file is lost. To play on, quit and open {copy}"
            raise Refusal(told) from error

    def _rescue(self, cause: str) -> Path | None:
        """Saves the game to a new file, as this memory may now be its only copy."""
        records = self._reader.records
        if not (self._for_play and records):
            return None
        if self._rescued and self._rescued[1] == records and self._rescued[0].exists():
            return self._rescued[0]
        try:
            copy = copies.rescue(self.path, records)
        except Refusal as refusal:
            raise Refusal(f"{cause} The game is NOT saved: use branch FILE now.") from refusal
        self._rescued = copy, list(records)
        self.notices.append(f"{cause} The game as it stood is saved in {copy}.")
        return copy


def _require_room(line: bytes, size: int) -> None:
    if len(line) > MAX_LINE or size > MAX_FILE:
        raise Refusal(
            "The log would pass its size limit. Use savefight FILE to go on in a new one."
        )
