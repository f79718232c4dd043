"""`roundkeeper library add` and `coverage`, which read files of creatures."""

import argparse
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
from tracker.importers.summary import caveats, coverage_lines
from tracker.programs.printing import say, warn
from tracker.views.lines import counted

_SKIPS_SHOWN = 2
_KINDS_COUNTED: tuple[Kind, ...] = ("spell", "feat", "condition")


def add(library: Library, arguments: argparse.Namespace) -> int:
    with _progress_bar() as bar:
        found = _collect(arguments.paths, bar)
        sheets = [reading.sheet for reading, _ in found.creatures.values()]
        if found.rule_texts:
            RuleTexts().add(found.rule_texts)
        files = {reading.sheet.name: file.path for reading, file in found.creatures.values()}
        saving = library.add_all(sheets, files, overwrite=arguments.replace) if sheets else ()
        saved = list(bar.track(saving, len(sheets), description="Saving"))
        if saved:
            library.search()  # It makes the index, so that the first list is quick too.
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


def coverage(arguments: argparse.Namespace) -> int:
    with _progress_bar() as bar:
        found = _collect(arguments.paths, bar)
    for refusal in found.faults:
        warn(f"Skipped: {refusal}")
    if not found.creatures:
        raise Refusal(f"No creatures were found in {without_login(', '.join(arguments.paths))}.")
    for line in coverage_lines([reading for reading, _ in found.creatures.values()]):
        say(line)
    return int(found.failed)
