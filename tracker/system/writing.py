"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, chunks: Iterable[str], *, private: bool = False) -> None:
    """A file that was there keeps its permissions. A new `private` one is its owner's alone."""
    target = Path(os.path.realpath(path))
    unfinished = target.with_name(f".unfinished-{os.urandom(8).hex()}")
    unfinished.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with unfinished.open("w", encoding="utf-8", newline="") as file:
            if target.exists():
                shutil.copymode(target, unfinished)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
