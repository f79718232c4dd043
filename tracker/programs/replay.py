"""`roundkeeper replay`: step through a saved log."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.refusal import Refusal
from tracker.store.journal import Journal
from tracker.store.reader import Damaged
from tracker.system.terminal import require_terminal
from tracker.system.text import printable


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the log; it is never changed")


def run(arguments: Namespace) -> int:
    journal, damage = Journal(arguments.file), ""
    try:
        journal.refresh()
    except Damaged as damaged:
        if not journal.history.entries:
            raise
        damage = printable(f"Line {damaged.line}: {damaged.cause}")
    try:
        require_terminal("roundkeeper show FILE --at N, or roundkeeper export FILE")
    except Refusal as refusal:
        raise Refusal(f"{damage} {refusal}".strip()) from None
    from tracker.ui.launch import launch
    from tracker.ui.modes.replay import ReplayMode

    return launch(lambda app: ReplayMode(app, journal.history, damage))
