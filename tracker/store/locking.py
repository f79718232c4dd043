"""A campaign's file, open and locked."""

import fcntl
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path

from rules.refusal import Refusal

_PATIENCE = 10.0  # seconds


class Busy(Refusal):
    pass


@contextmanager
def locked(path: Path, *, to_write: bool) -> Iterator[FileIO]:
    """Opens and locks a file. Many may read at once, or one may write."""
    mode, kind = ("r+", fcntl.LOCK_EX) if to_write else ("r", fcntl.LOCK_SH)
    patience_ends = time.monotonic() + _PATIENCE
    while time.monotonic() < patience_ends:
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refusal(f"{path} is not a file, so it can't be a campaign.")
        with FileIO(path, mode) as file:
            # An upgrade may have put another file at the path since this one was opened.
            if _try_lock(file, kind) and os.path.samestat(os.fstat(file.fileno()), path.stat()):
                yield file
                return
        time.sleep(0.002)
    raise Busy(f"Another program keeps {path} locked. Try again.")


def _try_lock(file: FileIO, kind: int) -> bool:
    try:
        fcntl.flock(file, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
