"""`roundkeeper forecast`: plays a fight out many times, and changes nothing."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from rules.refusal import Refusal
from tracker.forecast.report import progress, report_json, report_lines
from tracker.forecast.runner import EXAMPLES, Forecast
from tracker.forecast.scenario import scenario_for
from tracker.grammar.verbs.forecasts import encounters_named
from tracker.programs.forecasting import add_options, showing_progress
from tracker.programs.printing import print_json
from tracker.store.history import History
from tracker.store.journal import Journal
from tracker.system.text import printable
from tracker.views.log import narrate_briefly


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument(
        "encounters",
        nargs="*",
        default=[],
        metavar="ENCOUNTER",
        help="planned encounters, fought in a row; without any, the fight or the foes present",
    )
    add_options(parser)
    parser.add_argument("--tell", choices=EXAMPLES, help="print the log of one of the fights")


def run(arguments: Namespace) -> int:
    if arguments.tell and arguments.json:
        raise Refusal("Give either --tell or --json.")
    state = Journal.open(arguments.file).state
    encounters = encounters_named(state, printable(" ".join(arguments.encounters)).split())
    forecast = Forecast(scenario_for(state, encounters), arguments.runs, arguments.seed)
    with showing_progress(partial(progress, forecast)):
        forecast.run()
    if arguments.json:
        print_json(report_json(forecast))
    elif arguments.tell:
        _tell(forecast.example(arguments.tell))
    else:
        lines = report_lines(forecast, how_to_replay="add --tell typical or --tell bad")
        print("\n".join(line.text for line in lines))
    return 0


def _tell(history: History) -> None:
    for before, entry in enumerate(history.entries):
        for line in narrate_briefly(history.state_at(before), entry.events):
            print(line.text)
