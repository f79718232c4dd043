"""`roundkeeper show`: a campaign's state, as text or JSON."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rules.model.state import State
from rules.refusal import Refusal
from tracker.programs.printing import TORN_WRITE, print_json, warn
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
    show(journal.history.state_at(at), arguments.json)
    return 0


def _show_to_gm(state: State, as_json: bool) -> None:
    if as_json:
        from tracker.views.reports.snapshot import state_json

        print_json(state_json(state))
    else:
        from tracker.views.creatures.initiative import overview

        print("\n".join(overview(state)))


def _show_to_players(state: State, as_json: bool) -> None:
    from tracker.players.view import player_view
    from tracker.players.wording import overview

    if as_json:
        print_json(player_view(state))
    else:
        print("\n".join(overview(player_view(state))))
