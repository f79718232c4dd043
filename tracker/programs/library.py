"""`roundkeeper library`: add, list and show the GM's creatures, and see what they leave to you."""

import argparse
import json
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from rules.refusal import Refusal
from tracker.importers.collecting import Collection, Source, sources_under
from tracker.importers.library import Library
from tracker.importers.repositories import address_of, fetched, without_login
from tracker.importers.rule_texts import Kind, RuleText, RuleTexts
from tracker.importers.summary import caveats, coverage_lines, kind_line, sheet_lines
from tracker.programs.printing import say, warn
from tracker.views.lines import counted
from tracker.views.reports.snapshot import sheet_json

_SKIPS_SHOWN = 2
_KINDS_COUNTED: tuple[Kind, ...] = ("spell", "feat", "condition")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(has_subverbs=True)
    verbs = parser.add_subparsers(metavar="VERB", required=True)

    add = verbs.add_parser("add", help="read creatures and rule texts into the library")
    add.add_argument(
        "paths", metavar="PATH", nargs="+", help="a file, a folder, a git URL, or srd for the SRD"
    )
    add.add_argument("--details", action="store_true", help="list all that was read or skipped")
    add.add_argument("--replace", action="store_true", help="overwrite entries you have edited")
    add.set_defaults(act=_add)

    listing = verbs.add_parser("list", help="list all creatures, or search them")
    listing.add_argument("words", metavar="WORD", nargs="*", help="a name, a type, or 'cr 3-5'")
    listing.set_defaults(act=_list)

    show = verbs.add_parser("show", help="show one creature")
    show.add_argument("words", metavar="NAME", nargs="+")
    show.set_defaults(act=_show)

    coverage = verbs.add_parser("coverage", help="count the special attacks that run by themselves")
    coverage.add_argument("paths", metavar="PATH", nargs="+", help="as for add; nothing is saved")
    coverage.set_defaults(act=_coverage)

    for verb in (listing, show):
        verb.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    status: int = arguments.act(Library(), arguments)
    return status


def _add(library: Library, arguments: argparse.Namespace) -> int:
    with _progress_bar() as bar:
        found = _collect(arguments.paths, bar)
        sheets = [reading.sheet for reading, _ in found.creatures.values()]
        if found.rule_texts:
            RuleTexts().add(found.rule_texts)
        files = {reading.sheet.name: file.path for reading, file in found.creatures.values()}
        saving = library.add_all(sheets, files, overwrite=arguments.replace) if sheets else ()
        saved = list(bar.track(saving, len(sheets), description="Saving"))
    if not (sheets or found.rule_texts or found.faults or found.skipped):
        places = without_login(", ".join(arguments.paths))
        raise Refusal(f"No creatures or rule texts were found in {places}.")
    kept = [result for result in saved if isinstance(result, Refusal)]
    added = len(saved) - len(kept)
    _report(found, kept, details=arguments.details)
    if added or not found.rule_texts:
        say(f"Added {counted(added, 'creature')} to {library.folder}.")
    if found.rule_texts:
        say(f"Stored {counted(len(found.rule_texts), 'rule text')}: {_kinds(found.rule_texts)}.")
    return int(found.failed or not (added or found.rule_texts))


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn())
    return Progress(*columns, console=console, transient=True, disable=not sys.stderr.isatty())


def _collect(words: list[str], bar: Progress) -> Collection:
    found = Collection()
    with ExitStack() as clones:
        sources: list[Source] = []
        for word in dict.fromkeys(words):
            if address := address_of(word):
                task = bar.add_task("Fetching", total=None)
                sources += sources_under(clones.enter_context(fetched(address)), "")
                bar.update(task, total=1, completed=1)
            else:
                sources += sources_under(Path(word), word)
        for source in bar.track(sources, description="Reading"):
            found.take(source)
    return found


def _report(found: Collection, kept: list[Refusal], *, details: bool) -> None:
    """Prints every gap in a file that was named, and for a folder a sample and a count."""
    doubtful = 0
    for reading, source in found.creatures.values():
        if details:
            say(f"{source.label}: {reading.sheet.name}")
        if details or source.named:
            for caveat in caveats(reading):
                say(f"  {reading.sheet.name}: {caveat}")
        elif caveats(reading):
            doubtful += 1
    skipped = [*kept, *found.skipped]
    shown = [*skipped, *found.passed_over] if details else skipped[:_SKIPS_SHOWN]
    for refusal in (*found.faults, *shown):
        warn(f"Skipped: {refusal}")
    if len(skipped) > len(shown):
        warn(f"Skipped {len(skipped) - len(shown):,} more. --details lists them.")
    if doubtful:
        say(f"Read with gaps: {counted(doubtful, 'creature')}. --details lists the gaps.")


def _kinds(texts: list[RuleText]) -> str:
    counts = Counter(text.kind for text in texts)
    named = [counted(counts.pop(kind), kind) for kind in _KINDS_COUNTED if kind in counts]
    if counts:
        named.append(counted(counts.total(), "other"))
    return ", ".join(named)


def _coverage(_library: Library, arguments: argparse.Namespace) -> int:
    with _progress_bar() as bar:
        found = _collect(arguments.paths, bar)
    for refusal in found.faults:
        warn(f"Skipped: {refusal}")
    if not found.creatures:
        raise Refusal(f"No creatures were found in {without_login(', '.join(arguments.paths))}.")
    for line in coverage_lines([reading for reading, _ in found.creatures.values()]):
        say(line)
    return int(found.failed)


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
