"""Printing for the verbs that have no screen."""

import sys

import msgspec

from tracker.system.text import printable

TORN_WRITE = "The last line is torn, by an interrupted write or a copy cut short, and is left out."


def say(text: str) -> None:
    print(printable(text), flush=True)


def warn(text: str) -> None:
    print(printable(text), file=sys.stderr)


def print_json(value: object) -> None:
    """Prints one line of JSON, which is UTF-8 in any locale."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
