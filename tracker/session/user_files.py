"""The user's files that commands draw on, each read when it is first needed."""

from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.catalogue import Catalogue, catalogue, doubts_about_entry
from tracker.content.equipping import equipped
from tracker.content.feature_books import Books, books
from tracker.content.perils import PerilKind, Perils, perils
from tracker.system.text import printable
from tracker.views.reports.why import TOPICS

if TYPE_CHECKING:
    from tracker.importers.library import Library

_MOST_FILES = 2_000


class UserFiles:
    why_topics = TOPICS

    def __init__(self) -> None:
        self._looked_up: set[str] = set()  # in the library, by the names that were found
        self._advised = False
        self._spells: Catalogue | None = None

    @cached_property
    def library(self) -> "Library":
        from tracker.importers.library import Library

        return Library()

    def rule_titles(self) -> list[str]:
        from tracker.importers.rule_texts import RuleTexts

        return RuleTexts().names()

    def creature_names(self) -> list[str]:
        return self.library.names()

    def creature(self, query: str) -> Sheet:
        sheet = self.library.find(query)
        self._looked_up.add(sheet.name)
        return sheet

    def advice_on(self, names: Iterable[str]) -> tuple[str, ...]:
        """Says once that the library should be read again, if these came from an old reading."""
        if self._advised:
            return ()
        for name in self._looked_up.intersection(names):
            if advice := self.library.outdated(name):
                self._advised = True
                return (advice,)
        return ()

    def warnings_about(self, name: str) -> tuple[str, ...]:
        """Names the user's broken files, and any unknown word in the user's entry of this name."""
        entry = self.spells.find(name) or self.abilities.find(name)
        doubts = doubts_about_entry(entry) if entry else ()
        return (*self.spells.problems, *self.abilities.problems, *doubts)

    def has_creature(self, name: str) -> bool:
        try:
            return self.library.find(name).name.casefold() == name.casefold()
        except Refusal:
            return False

    def paths(self, typed: str) -> list[str]:
        folder, slash, start = typed.rpartition("/")
        entries = islice(Path(folder + slash or ".").expanduser().iterdir(), _MOST_FILES)
        found = (
            each
            for each in entries
            if each.name.startswith(start) and (start or each.name[0] != ".")
        )
        paths = (f"{folder}{slash}{each.name}{'/' if each.is_dir() else ''}" for each in found)
        return sorted(path for path in paths if printable(path) == path)

    def look_again(self) -> None:
        """Forgets the spells, so that the next line sees any edit to the user's files."""
        self._spells = None

    @property
    def spells(self) -> Catalogue:
        self._spells = self._spells or catalogue("spells")
        return self._spells

    @property
    def abilities(self) -> Catalogue:
        return catalogue("abilities")

    @property
    def books(self) -> Books:
        return books()

    def perils(self, kind: PerilKind) -> Perils:
        return perils(kind)

    def equipped(self, sheet: Sheet) -> Sheet:
        return equipped(sheet)
