"""`roundkeeper statblock`: read a file of creatures and print what was found."""

import argparse
import json
from pathlib import Path

from tracker.content.building import keys_of
from tracker.importers.files import read_file
from tracker.importers.reading import Reading
from tracker.importers.summary import caveats, sheet_lines
from tracker.views.reports.snapshot import sheet_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="stat blocks or a party file; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print a list of creatures as JSON")


def run(arguments: argparse.Namespace) -> int:
    readings = read_file(Path("/dev/stdin" if arguments.file == "-" else arguments.file))
    if arguments.json:
        print(json.dumps([_as_json(reading) for reading in readings]))
    else:
        print("\n\n".join(map(_as_text, readings)))
    return 0


def _as_json(reading: Reading) -> dict[str, object]:
    side = "party" if reading.party else "foe"
    return {
        **sheet_json(reading.sheet),
        "side": side,
        "count": reading.count,
        "sheet": keys_of(reading.sheet),
        "missing": reading.missing,
        "kept": reading.kept,
        "background": reading.background,
        "ignored": reading.ignored,
        "unread": reading.unread,
        "skipped": reading.skipped,
    }


def _as_text(reading: Reading) -> str:
    title = reading.sheet.name + (f" x{reading.count}" if reading.count > 1 else "")
    return "\n  ".join((title, *sheet_lines(reading.sheet), *caveats(reading)))
