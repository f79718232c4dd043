"""What `forecast` and `tune` share: their options, and the count of fights as they run."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from rules.refusal import Refusal
from tracker.grammar.requests import MAX_RUNS, RunForecast
from tracker.grammar.values import read_number
from tracker.system.text import printable

_SECONDS_BETWEEN_COUNTS = 0.25
_COLUMNS = 70


def add_options(parser: ArgumentParser) -> None:
    usual = RunForecast()
    parser.add_argument(
        "--runs",
        type=number_from("The number of fights", 1, MAX_RUNS),
        default=usual.runs,
        metavar="N",
        help=f"how many fights, from 1 to {MAX_RUNS:,} (default {usual.runs:,})",
    )
    parser.add_argument(
        "--seed", type=int, default=usual.seed, metavar="N", help="play with other dice"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def number_from(what: str, lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_number(text, what, lowest, highest)
        except Refusal as refusal:
            raise ArgumentTypeError(printable(str(refusal))) from None

    return read


@contextmanager
def showing_progress(progress: Callable[[], str]) -> Iterator[None]:
    """Counts the fights on a terminal, on one line that is wiped at the end."""
    done = Event()

    def count() -> None:
        while sys.stderr.isatty() and not done.wait(_SECONDS_BETWEEN_COUNTS):
            print(f"\r{progress():<{_COLUMNS}}", end="", file=sys.stderr, flush=True)
        if sys.stderr.isatty():
            print(f"\r{' ' * _COLUMNS}\r", end="", file=sys.stderr, flush=True)

    counter = Thread(target=count)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
