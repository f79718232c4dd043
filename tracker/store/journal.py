"""A campaign's file: followed as it grows, and appended to under a short lock."""

import fcntl
import os
import stat
import time
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rules.model.state import State
from rules.refusal import Refusal
from tracker.store import records
from tracker.store.history import History
from tracker.store.records import HEADER, Entry, Record

MAX_FILE = 512 * 2**20
MAX_LINE = 16 * 2**20
_LOCK_PATIENCE = 10.0  # seconds


class Damaged(Refusal):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}")
        self.line, self.cause = line, cause


class Journal:
    """Reading never changes the file. After damage, `history` holds all that came before it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []  # for the user, to be taken by whoever shows them
        self._for_play = False
        self._forget()

    def _forget(self) -> None:
        self.history = History()
        self.count = 0  # of records
        self.torn = b""  # what an interrupted write left at the end
        self._has_header = False
        self._offset = self._lines = 0  # the bytes and the line ends taken so far
        self._last_line = b""
        self._seen: tuple[int, ...] = ()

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
            _sync_folder(path)
        journal = cls.open(path)
        journal._for_play = True
        if os.access(path, os.W_OK) and (journal.torn or not journal._has_header):
            with journal.writing() as file:
                journal._write(file, b"")
        return journal

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def _at_line_start(self) -> bool:
        return not self._offset or self._last_line.endswith(b"\n")

    def refresh(self) -> bool:
        """Read what others have added. True if the file has changed."""
        try:
            if _signature(self.path.stat()) == self._seen:
                return False
            with self._locked("r", fcntl.LOCK_SH) as file:
                data = self._unread(file)
        except OSError as error:
            raise Refusal(f"Can't read {self.path}: {error.strerror}.") from error
        self._take(data)
        return True

    @contextmanager
    def writing(self) -> Iterator[FileIO]:
        """Lock, and catch up. Never draw or ask inside: a frozen terminal would keep the lock."""
        try:
            with self._locked("r+", fcntl.LOCK_EX) as file:
                self._take(self._unread(file))
                yield file
        except OSError as error:
            raise Refusal(
                f"Not saved: {error.strerror} ({self.path}). To save elsewhere, use branch FILE."
            ) from error

    def append(self, file: FileIO, record: Record) -> None:
        """The record is on the disk before the history changes."""
        line, record = records.encode(record)
        if len(line) > MAX_LINE or self._offset + len(line) > MAX_FILE:
            raise Refusal(
                "The log would pass its size limit. Use savefight FILE to go on in a new one."
            )
        self._write(file, line)
        self.history.apply(record)
        self.count += 1

    def _write(self, file: FileIO, line: bytes) -> None:
        if self.torn:
            self._set_torn_aside(file)
        lines = line if self._has_header else HEADER + line
        line = lines if self._at_line_start else b"\n" + lines
        try:
            file.seek(self._offset)
            unwritten = memoryview(line)
            while unwritten:
                unwritten = unwritten[file.write(unwritten) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(self._offset)
            raise
        self._offset += len(line)
        self._lines += line.count(b"\n")
        self._has_header = True
        self._last_line = line or self._last_line
        self._seen = _signature(os.fstat(file.fileno()))

    def _set_torn_aside(self, file: FileIO) -> None:
        aside = self.path.with_name(f"{self.path.name}.torn")
        aside.touch(mode=0o600)
        with aside.open("ab") as kept:
            kept.write(self.torn + b"\n")
            kept.flush()
            os.fsync(kept.fileno())
        file.truncate(self._offset)
        self.torn = b""
        self.notices.append(
            f"The last write was torn before it was saved. Its bytes are in {aside}."
        )

    @contextmanager
    def _locked(self, mode: str, kind: int) -> Iterator[FileIO]:
        if not stat.S_ISREG(self.path.stat().st_mode):
            raise Refusal(f"{self.path} is not a file, so it can't be a campaign.")
        with FileIO(self.path, mode) as file:
            patience_ends = time.monotonic() + _LOCK_PATIENCE
            while True:
                try:
                    fcntl.flock(file, kind | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    if time.monotonic() > patience_ends:
                        raise Refusal(
                            f"Another program keeps {self.path} locked. Try again."
                        ) from None
                    time.sleep(0.002)
            yield file

    def _unread(self, file: FileIO) -> bytes:
        status = os.fstat(file.fileno())
        if status.st_size > MAX_FILE:
            raise Refusal(f"{self.path} is past the limit of {MAX_FILE >> 20} MB.")
        file.seek(self._offset - len(self._last_line))
        if file.read(len(self._last_line)) != self._last_line:
            # Something replaced the file: a restored backup, or a slip of the shell.
            self._rescue()
            self._forget()
            file.seek(0)
        self._seen = _signature(status)
        return file.readall()

    def _rescue(self) -> None:
        """This memory may now be the only copy of the game."""
        if self._for_play and self.history.entries:
            copy = self.path.with_name(f"{self.path.name}.rescued-{time.time_ns()}")
            write_new(copy, self.history.entries)
            self.notices.append(f"The file was replaced. The game as it stood is saved in {copy}.")

    def _take(self, data: bytes) -> None:
        self.torn = b""
        start = 0
        while start < len(data):
            end = data.find(b"\n", start) + 1 or len(data)
            line, start = data[start:end], end
            try:
                self._take_line(line)
            except Damaged:
                self._seen = ()
                raise
            if not self.torn:
                self._offset += len(line)
                self._lines += line.endswith(b"\n")
                self._last_line = line

    def _take_line(self, line: bytes) -> None:
        if line.removeprefix(BOM_UTF8).isspace():
            return
        if not self._has_header:
            self._take_header(line)
            return
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"it is longer than {MAX_LINE >> 20} MB")
            record = records.decode(line)
            if record.n != self.count + 1:
                raise Refusal(f"record {record.n} stands where record {self.count + 1} should")
            self.history.apply(record)
            self.count += 1
        except (msgspec.ValidationError, Refusal) as error:
            raise self._damage(str(error)) from error
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            if line.endswith(b"\n"):
                raise self._damage(str(error)) from error
            self.torn = line
        except LookupError as error:
            raise self._damage(
                f"its events can't follow from the lines before ({error})"
            ) from error

    def _take_header(self, line: bytes) -> None:
        if len(line) < len(HEADER) - 1 and HEADER.startswith(line):
            self.torn = line
            return
        try:
            header = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=records.Header)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            header = None
        if header is None or header.format != records.FORMAT or header.version < 1:
            cause = "this is not a Roundkeeper log, which is UTF-8 and starts with its header."
            raise Damaged(self.path, self._lines + 1, cause)
        if header.version > records.VERSION:
            cause = f"this log is in a newer format ({header.version}). Upgrade Roundkeeper."
            raise Damaged(self.path, self._lines + 1, cause)
        self._has_header = True

    def _damage(self, cause: str) -> Damaged:
        advice = "To save the part before it: roundkeeper check FILE --salvage NEW"
        return Damaged(self.path, self._lines + 1, f"damaged: {cause[:200].rstrip('.')}. {advice}")


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    """A new campaign file that holds these commands. It never replaces a file."""
    lines = [
        HEADER,
        *(msgspec.json.encode(replace(entry, n=n)) + b"\n" for n, entry in enumerate(entries, 1)),
    ]
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise Refusal(f"{path} exists already. Choose another name.") from None
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(lines)
            file.flush()
            os.fsync(descriptor)
        _sync_folder(path)
    except OSError as error:
        path.unlink()
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error


def _signature(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _sync_folder(path: Path) -> None:
    """A new file's name is on the disk only once its folder is."""
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
