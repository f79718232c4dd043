"""`roundkeeper library`: add, list and show the GM's creatures, and see what they leave to you."""

import argparse
import json

from rules.refusal import Refusal
from tracker.importers.library import Library
from tracker.importers.summary import kind_line, sheet_lines
from tracker.programs.printing import warn
from tracker.views.reports.snapshot import sheet_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(has_subverbs=True)
    verbs = parser.add_subparsers(metavar="VERB", required=True)

    add = verbs.add_parser("add", help="read creatures and rule texts into the library")
    add.add_argument(
        "paths", metavar="PATH", nargs="+", help="a file, a folder, a git URL, or srd for the SRD"
    )
    add.add_argument("--details", action="store_true", help="list all that was read or skipped")
    add.add_argument("--replace", action="store_true", help="overwrite entries you have edited")
    add.set_defaults(act=_read, saves=True)

    listing = verbs.add_parser("list", help="list all creatures, or search them")
    listing.add_argument("words", metavar="WORD", nargs="*", help="a name, a type, or 'cr 3-5'")
    listing.set_defaults(act=_list)

    show = verbs.add_parser("show", help="show one creature")
    show.add_argument("words", metavar="NAME", nargs="+")
    show.set_defaults(act=_show)

    coverage = verbs.add_parser("coverage", help="count the creatures that run in full")
    coverage.add_argument("paths", metavar="PATH", nargs="+", help="as for add; nothing is saved")
    coverage.set_defaults(act=_read, saves=False)

    for verb in (listing, show):
        verb.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.act(Library(), arguments)
    return status


def _read(library: Library, arguments: argparse.Namespace) -> int:
    from tracker.programs.library_reading import add, coverage  # The readers are slow to import.

    return add(library, arguments) if arguments.saves else coverage(arguments)


def _list(library: Library, arguments: argparse.Namespace) -> int:
    sheets = library.search(" ".join(arguments.words))
    for problem in library.problems():
        warn(f"Skipped: {problem}")
    if advice := library.outdated():
        warn(advice)
    if arguments.json:
        print(json.dumps([sheet_json(sheet) for sheet in sheets]))
        return 0
    if not sheets:
        raise Refusal(f"No creature in the library fits '{' '.join(arguments.words)}'.")
    width = max(len(sheet.name) for sheet in sheets)
    for sheet in sheets:
        print(
            f"{sheet.name:<{width}}  CR {sheet.cr or '-':<4} {sheet.hp:>4} hp  {kind_line(sheet)}"
        )
    return 0


def _show(library: Library, arguments: argparse.Namespace) -> int:
    sheet = library.find(" ".join(arguments.words))
    if arguments.json:
        print(json.dumps(sheet_json(sheet)))
    else:
        print("\n  ".join((sheet.name, *sheet_lines(sheet))))
    return 0
