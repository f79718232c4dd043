"""Whole logs, written at once: a branch, a rescued game, or a log upgraded to today's format."""

import fcntl
import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.store.records import HEADER, Entry, Record, sealed
from tracker.system.folders import data_folder
from tracker.system.writing import replacing


def write_new(path: Path, entries: Iterable[Entry]) -> None:
    """Writes a new campaign file that holds these commands. It never replaces a file."""
    _write_log(path, (replace(entry, n=n) for n, entry in enumerate(entries, 1)))


def _write_log(path: Path, records: Iterable[Record]) -> None:
    try:
        path.touch(0o600, exist_ok=False)  # This reserves the name.
        try:
            with replacing(path) as file:
                file.write(HEADER)
                file.writelines(sealed(records))
        except OSError:
            path.unlink()
            raise
    except FileExistsError:
        raise Refusal(f"{path} exists already. Choose another name.") from None
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error


def rescue(path: Path, records: list[Record]) -> Path:
    """Saves the game beside its file or, if that folder is gone too, in the user's data folder."""
    name = f"{path.name}.rescued-{time.time_ns()}"
    copy = path.with_name(name)
    try:
        _write_log(copy, records)
    except Refusal:
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
        copy = data_folder() / name
        _write_log(copy, records)
    return copy


def upgrade(path: Path, old: FileIO, log: bytes, suffix: str) -> Path:
    """Puts `log` in the place of the locked file, and keeps the original under that suffix.

    Returns where it is kept. A kill at any point leaves one of the two at `path`, whole.
    """
    old.seek(0)
    original, status = old.readall(), os.fstat(old.fileno())
    kept = _place_for(path.with_name(f"{path.name}.{suffix}"), original)
    with replacing(kept, private=True) as file:
        _share_like(status, file)
        file.write(original)
    with replacing(path) as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # No one adds to it until its name is on the disk.
        _share_like(status, file)
        file.write(log)
    return kept


def _place_for(path: Path, original: bytes) -> Path:
    """Returns a name that is free, or that holds this original from an upgrade cut short."""
    kept, numbers = path, count(2)
    while os.path.lexists(kept) and not _is_copy(kept, original):
        kept = path.with_name(f"{path.name}-{next(numbers)}")
    return kept


def _is_copy(path: Path, content: bytes) -> bool:
    status = path.lstat()
    if not stat.S_ISREG(status.st_mode) or status.st_size != len(content):
        return False
    return path.read_bytes() == content


def _share_like(status: os.stat_result, file: BinaryIO) -> None:
    """Gives a file the original's owner, group and mode, so that other GMs keep their access."""
    with suppress(OSError):
        os.fchown(file.fileno(), -1, status.st_gid)
        os.fchown(file.fileno(), status.st_uid, -1)
    with suppress(OSError):  # Some disks have no permissions.
        os.fchmod(file.fileno(), stat.S_IMODE(status.st_mode))
