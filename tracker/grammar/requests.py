"""What a line can ask for besides a command to the rules."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from rules.model.base import Side
from rules.model.creature import CreatureId
from tracker.store.history import History
from tracker.views.lines import Line


class Step(Struct, frozen=True):
    direction: Literal["undo", "redo"]


class Correct(Struct, frozen=True):
    number: int
    text: str | None  # None strikes the command.


class Import(Struct, frozen=True):
    path: Path
    side: Side | None
    count: int | None = None
    to_library: bool = False


class Report(Struct, frozen=True):
    """Something to read. It changes nothing, so a preview may show it."""

    title: str
    lines: Callable[[History], list[Line]]


class Write(Struct, frozen=True):
    """Something to put in another file. `run` returns what to tell the user."""

    summary: str
    run: Callable[[History], str]


class Show(Struct, frozen=True):
    """Something that only the screen can do."""

    what: Literal["select", "replay", "library", "theme", "quit"]
    who: CreatureId | None = None
    word: str = ""


Request = Step | Correct | Import | Report | Write | Show
