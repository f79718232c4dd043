"""`roundkeeper do`: commands with no screen. At a terminal it is a plain prompt."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from rules.refusal import Refusal
from tracker.grammar.requests import Show
from tracker.grammar.tokens import MAX_LINE
from tracker.programs.printing import print_json, warn
from tracker.session import Saved, Session, Told
from tracker.store.journal import Journal
from tracker.system.faults import guarded
from tracker.system.text import printable
from tracker.views.reports.snapshot import state_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign; created if needed")
    parser.add_argument(
        "commands",
        nargs="*",
        default=[],
        metavar="COMMAND",
        help="one quoted command each; without any, lines of standard input",
    )
    parser.add_argument("--keep-going", action="store_true", help="don't stop at a refusal")
    parser.add_argument("--seed", type=int, metavar="N", help="fix the dice")
    parser.add_argument("--json", action="store_true", help="print a JSON line for each command")


def run(arguments: Namespace) -> int:
    session = Session(Journal.open_or_create(arguments.file), seed=arguments.seed)
    prompting = not arguments.commands and sys.stdin.isatty()
    refused = False
    session.offer_renewal()
    _print_notices(session.journal)
    for line in arguments.commands or (_prompted() if prompting else _piped()):
        if (not line.strip() and len(line) <= MAX_LINE) or line.lstrip().startswith("#"):
            continue
        try:
            log, error = _play(session, line), None
        except Refusal as refusal:
            log, error, refused = [], printable(str(refusal)), True
        if log is None:
            break
        _print_notices(session.journal)
        _reply(session, log, error, as_json=arguments.json)
        if error and not (arguments.keep_going or prompting):
            break
    session.journal.trouble()  # This last look rescues a campaign that was deleted meanwhile.
    _print_notices(session.journal)
    return int(refused and not prompting)


def _play(session: Session, line: str) -> list[str] | None:
    """Runs one line and returns its log, or None if the line says to quit."""
    if any("\udc80" <= character <= "\udcff" for character in line):
        raise Refusal("That line is not UTF-8. Save the commands as UTF-8.")
    with guarded():
        match session.run(line):
            case Saved() as saved:
                return [each.text for each in saved.lines()]
            case Told(lines=lines):
                return [each.text for each in lines]
            case Show("quit"):
                return None
    raise Refusal("That command needs the screen: run roundkeeper FILE.")


def _reply(session: Session, log: list[str], error: str | None, *, as_json: bool) -> None:
    if as_json:
        state = state_json(session.state)
        print_json({"ok": error is None, "error": error, "log": log, "state": state})
    elif error:
        print(f"Refused: {error}", file=sys.stderr)
    elif log:
        print("\n".join(log))
    sys.stdout.flush()


def _print_notices(journal: Journal) -> None:
    while journal.notices:
        warn(journal.notices.pop(0))


def _piped() -> Iterator[str]:
    # A line is read only so far past the limit as to be refused, and its rest is passed over.
    with open(
        sys.stdin.fileno(), encoding="utf-8-sig", errors="surrogateescape", closefd=False
    ) as lines:
        while line := lines.readline(MAX_LINE + 2):
            yield line.rstrip("\n")
            while line and not line.endswith("\n"):
                line = lines.readline(2**16)


def _prompted() -> Iterator[str]:
    import readline  # noqa: F401  # Importing it gives input() editing and history.

    print("Type a command, help, or quit.")
    while True:
        try:
            yield input("> ")
        except EOFError:
            return
