"""`roundkeeper forecast`: plays a fight out many times, and changes nothing."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from rules.refusal import Refusal
from tracker.forecast.report import progress, report_json, report_lines
from tracker.forecast.runner import Forecast
from tracker.forecast.scenario import scenario_for
from tracker.grammar.requests import MAX_RUNS, RunForecast
from tracker.grammar.values import read_number
from tracker.grammar.verbs.creatures import encounter_named
from tracker.programs.printing import print_json
from tracker.store.journal import Journal
from tracker.system.text import printable

_SECONDS_BETWEEN_COUNTS = 0.25


def configure(parser: ArgumentParser) -> None:
    usual = RunForecast()
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.add_argument(
        "encounter",
        nargs="*",
        default=[],
        metavar="ENCOUNTER",
        help="a planned encounter; without one, the fight as it stands or the foes present",
    )
    parser.add_argument(
        "--runs",
        type=_read_runs,
        default=usual.runs,
        metavar="N",
        help=f"how many fights, from 1 to {MAX_RUNS:,} (default {usual.runs:,})",
    )
    parser.add_argument(
        "--seed", type=int, default=usual.seed, metavar="N", help="play with other dice"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _read_runs(text: str) -> int:
    try:
        return read_number(text, "The number of fights", 1, MAX_RUNS)
    except Refusal as refusal:
        raise ArgumentTypeError(printable(str(refusal))) from None


def run(arguments: Namespace) -> int:
    state = Journal.open(arguments.file).state
    typed = printable(" ".join(arguments.encounter))
    scenario = scenario_for(state, encounter_named(state, typed) if typed else None)
    forecast = Forecast(scenario, arguments.runs, arguments.seed)
    with _showing_progress(forecast):
        forecast.run()
    if arguments.json:
        print_json(report_json(forecast))
    else:
        print("\n".join(line.text for line in report_lines(forecast)))
    return 0


@contextmanager
def _showing_progress(forecast: Forecast) -> Iterator[None]:
    """Counts the fights on a terminal, on one line that is wiped at the end."""
    done = Event()

    def count() -> None:
        while sys.stderr.isatty() and not done.wait(_SECONDS_BETWEEN_COUNTS):
            print(f"\r{progress(forecast)}", end="", file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            print(f"\r{' ' * len(progress(forecast))}\r", end="", file=sys.stderr, flush=True)

    counter = Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
