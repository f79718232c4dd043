"""Writing a file whole or not at all, and making sure that it is on the disk."""

import fcntl
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def sync(descriptor: int) -> None:
    """Returns once what was written would outlast a power cut."""
    # On macOS, fsync leaves the data in the drive's cache. Some network disks offer no more.
    if hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    """Syncs the folder that holds `path`. Until then, a new file's name isn't on the disk."""
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        sync(folder)
    finally:
        os.close(folder)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """Yields a file to write, which takes the place of `path` once it is whole.

    A file that was there keeps its permissions. A new `private` one is its owner's alone.
    """
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(f".unfinished-{os.urandom(8).hex()}")
    unfinished.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with unfinished.open("wb") as file:
            if target.exists():
                shutil.copymode(target, unfinished)
            yield file
            file.flush()
            sync(file.fileno())
            unfinished.replace(target)
            sync_folder(target)
    finally:
        unfinished.unlink(missing_ok=True)


def replace_file(path: Path, chunks: Iterable[str], *, private: bool = False) -> None:
    with replacing(path, private=private) as file:
        file.writelines(chunk.encode() for chunk in chunks)
