"""What an importer found, and what became of each part of its input."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.building import changed
from tracker.system.text import printable

MAX_READINGS = 2_000  # in one file
CORE_FIGURES = ("level", *SCORES, "init", "speed", "ac", *SAVES, "bab")
_LONGEST_QUOTE = 80  # characters of a part that was not understood
_MOST_QUOTES = 5


class Reading(Struct, frozen=True):
    """One creature as it was read.

    Each part of the source is in `values`, `kept`, `background`, `ignored` or `unread`.
    """

    sheet: Sheet
    values: Mapping[str, str]  # what was read, in the notation of `tracker.sheets`
    count: int = 1
    missing: tuple[str, ...] = ()  # keys that weren't found, so the sheet has their defaults
    ignored: tuple[str, ...] = ()  # a spreadsheet's columns that mean nothing here
    party: bool = False
    kept: tuple[str, ...] = ()  # parts that no rule acts on, and that the notes hold as text
    unread: tuple[str, ...] = ()  # parts that were not understood, in the source's words
    background: tuple[str, ...] = ()  # parts known to be of no use in a fight, such as treasure
    skipped: tuple[str, ...] = ()  # the file's `Dependent` blocks, on the first of its readings
    side_stated: bool = False  # whether the source itself says party or foe
    special_attacks: tuple[str, ...] = ()  # their names

    def update(self, sheet: Sheet) -> Sheet:
        """Returns an earlier sheet of this creature, changed in what the source held."""
        news = self.values.get("notes", "").splitlines()
        labels = {line.partition(":")[0] for line in news}
        # The GM's own notes stay. Only those whose label comes again give way.
        own = (line for line in sheet.notes if line.partition(":")[0] not in labels)
        notes = {"notes": "\n".join((*own, *news))} if news else {}
        return changed(sheet, {**self.values, **notes})


Results = Sequence[Reading | Refusal]
Source = TypeVar("Source")


class NothingToRead(Refusal):
    """The text isn't about creatures at all, as opposed to holding a broken one."""


class Dependent(Refusal):
    """A block that takes its hit points from another creature. It costs its file nothing else."""


def attempts(
    sources: Sequence[Source], read: Callable[[Source], Reading], place: Callable[[Source], str]
) -> Results:
    """Reads each creature. One that is refused costs only itself, and is named by its place."""
    check_total(len(sources))
    results: list[Reading | Refusal] = []
    for source in sources:
        try:
            results.append(read(source))
        except Refusal as refusal:
            results.append(type(refusal)(f"{place(source)}: {refusal}"))
    return results


def or_refusal(read: Callable[[], Results]) -> Results:
    try:
        return read()
    except Refusal as refusal:
        return [refusal]


def excerpts(parts: Sequence[str]) -> str:
    """Quotes the beginnings of the first few parts."""
    quotes = [
        f"'{part}'" if len(part) <= _LONGEST_QUOTE else f"'{part[: _LONGEST_QUOTE - 3]}...'"
        for part in (" ".join(printable(part).split()) for part in parts[:_MOST_QUOTES])
    ]
    others = len(parts) - len(quotes)
    return ", ".join(quotes) + (f" and {others} more" if others else "")


def check_total(creatures: int) -> None:
    if creatures > MAX_READINGS:
        raise Refusal(f"there are more than {MAX_READINGS:,} creatures here. Split the file.")
