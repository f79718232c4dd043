"""The creatures and rule texts in many files, gathered for the library."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rules.refusal import Refusal
from tracker.importers.disk import load_text
from tracker.importers.files import SUFFIXES, survey_file
from tracker.importers.reading import Dependent, NothingToRead, Reading
from tracker.importers.rule_pages import read_rule_page
from tracker.importers.rule_texts import RuleText


class Source(NamedTuple):
    path: Path
    label: str  # what messages call it
    named: bool = False  # by the user, as opposed to found in a folder


def sources_under(path: Path, label: str) -> Iterator[Source]:
    if not os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)
        yield Source(path, label, named=True)
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            if file.suffix.lower() in SUFFIXES and file.is_file():
                yield Source(file, str(label / file.relative_to(path)))


class Collection:
    """What files held. A named file is taken whole or not at all, and a folder as it can be."""

    def __init__(self) -> None:
        self.creatures: dict[str, tuple[Reading, Source]] = {}
        self.rule_texts: list[RuleText] = []
        self.faults: list[Refusal] = []  # in files that were named
        self.skipped: list[Refusal] = []  # in folders
        self.passed_over: list[Refusal] = []  # on pages of rules, where a stat block is unlikely
        self.failed = False  # a file that was named is broken

    def take(self, source: Source) -> None:
        texts = _rule_texts(source.path)
        results = survey_file(source.path, source.label)
        readings = [result for result in results if isinstance(result, Reading)]
        refusals = [result for result in results if isinstance(result, Refusal)]
        broken = [why for why in refusals if not isinstance(why, NothingToRead)]
        only_rules = bool(texts) and all(map(_is_sketchy, readings))
        whole = source.named and not only_rules
        in_folder = self.passed_over if only_rules else self.skipped
        report = self.faults if source.named else in_folder
        report += refusals if whole else broken
        if whole and not all(isinstance(why, Dependent) for why in broken):
            self.failed = True
            return
        self.rule_texts += texts
        for reading in readings:
            if _is_sketchy(reading) and not whole:
                objection = f"{reading.sheet.name} has few figures. To keep it, add it by itself."
            else:
                objection = self._file(reading, source)
            if objection:
                report.append(Refusal(f"{source.label}: {objection}"))

    def _file(self, reading: Reading, source: Source) -> str:
        """Files the creature under its name, or returns why it can't."""
        name = reading.sheet.name
        if "name" in reading.missing:
            return "a stat block has no name on the line above it."
        earlier, _ = self.creatures.setdefault(name.casefold(), (reading, source))
        return "" if earlier.sheet == reading.sheet else f"another {name} was read before this one."


def _is_sketchy(reading: Reading) -> bool:
    """Tells whether it has as few figures as a door or a rope in a rulebook."""
    return {"type", "init", "will", "dex"} <= set(reading.missing)


def _rule_texts(path: Path) -> list[RuleText]:
    with suppress(Refusal):  # The search for creatures reports a file that can't be read.
        if path.suffix.lower() in (".md", ".markdown"):
            return read_rule_page(path, load_text(path))
    return []
