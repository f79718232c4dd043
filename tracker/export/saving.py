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
_FOR_PLAYERS = re.compile(r"(?<![a-z])players?(?![a-z])", re.IGNORECASE)
_ENOUGH_TO_TELL = 1024  # bytes


class FileInTheWay(Refusal):
    """A file is there already, and the user has not asked to replace it."""


def save(path: Path, chunks: Iterable[str], *, private: bool, replace: bool) -> None:
    """Writes all or nothing. A new `private` file is its owner's alone, as a campaign is."""
    try:
        text = list(chunks)  # This takes a while, so look for a file in the way only afterwards.
        require_writable(path, replace=replace)
        replace_file(path, text, private=private)
    except OSError as error:
        raise _unwritable(path, error) from error


def require_honest_name(path: Path, *, players: bool) -> None:
    """Refuses to put the GM's secrets in a file named like players.html."""
    if not players and _FOR_PLAYERS.search(path.name):
        raise Refusal(
            f"{path.name} sounds like the players' recap, but would hold your secrets. "
            "Ask for theirs with players (--players in the shell), or choose another name."
        )


def require_writable(path: Path, *, replace: bool) -> None:
    """Refuses a file that is there already, unless told to replace it, and a log always."""
    if not os.path.lexists(os.path.realpath(path)):
        return
    try:
        _require_no_log(path)
    except OSError as error:
        raise _unwritable(path, error) from error
    if not replace:
        raise FileInTheWay(f"{path} exists already. To write over it, add replace.")


def _unwritable(path: Path, error: OSError) -> Refusal:
    return Refusal(f"Can't write {path}: {error.strerror}.")


def _require_no_log(path: Path) -> None:
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Give the recap a name, such as recap.html.")
    # Opened for writing too, since replacing a file would otherwise ignore that it is read-only.
    with path.open("r+b") as file:
        if _LOG_LINE.search(file.read(_ENOUGH_TO_TELL)):
            raise Refusal(f"{path} is a Roundkeeper log. Choose another name for the recap.")
