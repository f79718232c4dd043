"""Putting a recap on the disk, at no risk to what is there."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from rules.refusal import Refusal
from tracker.store.records import FORMAT
from tracker.system.writing import replace_file

# A log's header, or one of its records, in case the header is what got damaged.
_LOG_LINE = re.compile(
    rb'^\W*\{.*"(format"\s*:\s*"%b|line"\s*:\s*"do)"' % FORMAT.encode(), re.MULTILINE
)
_ENOUGH_TO_TELL = 1024  # bytes


def save(path: Path, chunks: Iterable[str], *, private: bool) -> None:
    """All or nothing. A new `private` file is readable only by its owner, as a campaign is."""
    try:
        if os.path.lexists(os.path.realpath(path)):
            _require_replaceable(path)
        replace_file(path, chunks, private=private)
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}.") from error


def _require_replaceable(path: Path) -> None:
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Give the recap a name, such as recap.html.")
    # Opened for writing too, since replacing a file would otherwise ignore that it is read-only.
    with path.open("r+b") as file:
        if _LOG_LINE.search(file.read(_ENOUGH_TO_TELL)):
            raise Refusal(f"{path} is a Roundkeeper log. Choose another name for the recap.")
