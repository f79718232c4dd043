"""`roundkeeper library`: add, list and show the GM's creatures."""

import argparse
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers.files import SUFFIXES, survey_file
from tracker.importers.library import Library
from tracker.importers.reading import NothingToRead, Reading
from tracker.importers.summary import caveats, kind_line, sheet_lines
from tracker.system.text import printable
from tracker.views.snapshot import sheet_json


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(has_subverbs=True)
    verbs = parser.add_subparsers(metavar="VERB", required=True)

    add = verbs.add_parser("add", help="read files and folders into the library")
    add.add_argument("paths", metavar="PATH", nargs="+", type=Path)
    add.add_argument("--replace", action="store_true", help="overwrite entries you have edited")
    add.set_defaults(act=_add)

    listing = verbs.add_parser("list", help="list all creatures, or search them")
    listing.add_argument("words", metavar="WORD", nargs="*", help="a name, a type, or 'cr 3-5'")
    listing.set_defaults(act=_list)

    show = verbs.add_parser("show", help="show one creature")
    show.add_argument("words", metavar="NAME", nargs="+")
    show.set_defaults(act=_show)

    for verb in (listing, show):
        verb.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.act(Library(), arguments)
    return status


def _add(library: Library, arguments: argparse.Namespace) -> int:
    """A file that was named is taken whole or not at all. Of a folder, all that can be read."""
    files = list(dict.fromkeys(file for path in arguments.paths for file in _files_under(path)))
    sheets: dict[str, Sheet] = {}
    skipped: list[Refusal] = []
    failed = False
    for number, file in enumerate(files, 1):
        named = file in arguments.paths
        results = survey_file(file)
        if not named:
            results = [_unless_sketchy(result, file) for result in results]
        readings = [result for result in results if isinstance(result, Reading)]
        refusals = [result for result in results if isinstance(result, Refusal)]
        skipped += (why for why in refusals if named or not isinstance(why, NothingToRead))
        if named and any(not isinstance(why, NothingToRead) for why in refusals):
            failed = True
            continue
        if readings:
            _say(f"[{number}/{len(files)}] {file}: {_creatures(len(readings))}")
        skipped += _collect(readings, file, sheets)

    saved = list(library.add_all(sheets.values(), overwrite=arguments.replace)) if sheets else []
    kept = [result for result in saved if isinstance(result, Refusal)]
    for refusal in (*skipped, *kept):
        _warn(f"Skipped: {refusal}")
    if not sheets and not skipped:
        raise Refusal(f"No creatures were found in {', '.join(map(str, arguments.paths))}.")
    _say(f"Added {_creatures(len(saved) - len(kept))} to {library.folder}.")
    return int(failed or len(saved) == len(kept))


def _unless_sketchy(result: Reading | Refusal, file: Path) -> Reading | Refusal:
    """Among a rulebook's pages, a door or a rope has an AC and hit points too."""
    if isinstance(result, Reading) and {"type", "init", "will", "dex"} <= set(result.missing):
        return Refusal(
            f"{file}: {result.sheet.name} has few figures. To keep it, add that file by name."
        )
    return result


def _collect(readings: list[Reading], file: Path, sheets: dict[str, Sheet]) -> list[Refusal]:
    """Take the readings that can be filed under a name of their own; return why others can't."""
    refusals = []
    for reading in readings:
        name = reading.sheet.name
        if "name" in reading.missing:
            refusals.append(Refusal(f"{file}: a stat block has no name on the line above it."))
        elif sheets.setdefault(name.casefold(), reading.sheet) != reading.sheet:
            refusals.append(Refusal(f"{file}: another {name} was read before this one."))
        else:
            for caveat in caveats(reading):
                _say(f"  {name}: {caveat}")
    return refusals


def _files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from (file for file in files if file.suffix.lower() in SUFFIXES and file.is_file())


def _list(library: Library, arguments: argparse.Namespace) -> int:
    sheets = library.search(" ".join(arguments.words))
    for problem in library.problems():
        _warn(f"Skipped: {problem}")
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


def _creatures(count: int) -> str:
    return f"{count} creature{'' if count == 1 else 's'}"


def _say(text: str) -> None:
    print(printable(text), flush=True)


def _warn(text: str) -> None:
    print(printable(text), file=sys.stderr)
