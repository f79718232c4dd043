"""`roundkeeper show`: a campaign's state, as text or JSON."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.refusal import Refusal
from tracker.programs.printing import TORN_WRITE, print_json, warn
from tracker.store.history import History
from tracker.store.journal import Journal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument("--json", action="store_true", help="print the state as JSON")
    parser.add_argument("--at", type=int, metavar="N", help="as it was after command N of the log")
    parser.add_argument("--players", action="store_true", help="only what players may see")


def run(arguments: Namespace) -> int:
    journal = Journal.open(arguments.file)
    standing = len(journal.history.entries)
    at = standing if arguments.at is None else arguments.at
    if not 0 <= at <= standing:
        raise Refusal(f"--at runs from 0 to {standing}, the number of commands that stand.")
    if journal.torn:
        warn(TORN_WRITE)
    show = _show_to_players if arguments.players else _show_to_gm
    show(journal.history, at, arguments.json)
    return 0


def _show_to_gm(history: History, at: int, as_json: bool) -> None:
    state = history.state_at(at)
    if as_json:
        from tracker.views.reports.snapshot import state_json

        print_json(state_json(state))
    else:
        from tracker.views.creatures.initiative import overview

        print("\n".join(overview(state)))


def _show_to_players(history: History, at: int, as_json: bool) -> None:
    from tracker.players.sight import Sight
    from tracker.players.view import player_view
    from tracker.players.wording import overview

    view = player_view(history.state_at(at), Sight(history.entries[at:]))
    if as_json:
        print_json(view)
    else:
        print("\n".join(overview(view)))
