"""Every spell and ability that can be named. The files of each kind are read on first use."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from rules.model.ability import Ability
from rules.model.metamagic import name_key
from rules.refusal import Refusal
from tracker.content.entries import ContentEntry
from tracker.content.files import OURS, Versions, entries_in, files_of, read_each, users_versions
from tracker.sheets.unknown_words import doubts_about
from tracker.system.text import printable

# A spell can be cast, and an ability can be put on a sheet. Both can be applied.
Kind = Literal["spells", "abilities"]
_USERS_FILES = {"spells": ("spells",), "abilities": ("abilities", "effects")}


class Catalogue(Struct, frozen=True):
    entries: dict[str, ContentEntry]  # by lower-case name
    problems: tuple[str, ...] = ()  # why each of the user's broken files is left out

    def names(self) -> Iterable[str]:
        return self.entries.keys()

    def find(self, name: str) -> ContentEntry | None:
        """Returns the entry of that name, however it is spelled: `mass heal` or `heal, mass`."""
        if name in self.entries:
            return self.entries[name]
        key = name_key(name)
        return next((each for each in self.entries.values() if name_key(each.name) == key), None)

    def ability(self, name: str) -> Ability:
        return self.entries[name].ability

    def levels(self, name: str) -> dict[str, int]:
        return self.entries[name].levels


@cache
def our_catalogue(kind: Kind) -> Catalogue:
    return _read({}, files_of(OURS, kind))


def catalogue(kind: Kind) -> Catalogue:
    """Returns our entries with the user's over them, read anew if a file has changed."""
    versions = users_versions(*_USERS_FILES[kind])
    return _with_users(kind, versions) if versions else our_catalogue(kind)


def every_name() -> list[str]:
    return [*catalogue("spells").entries, *catalogue("abilities").entries]


def doubts_about_entry(entry: ContentEntry) -> list[str]:
    """Says which words of a user's entry are unknown. They stay, as the user's own."""
    if entry.is_ours:
        return []
    try:
        doubts = list(doubts_about(entry.ability, entry.notation, every_name))
    except Refusal as refusal:
        return [str(refusal)]
    return [printable(f"{entry.path.name}, [{entry.name}]: {doubt}") for doubt in doubts]


@lru_cache(maxsize=2)
def _with_users(kind: Kind, versions: Versions) -> Catalogue:
    return _read(our_catalogue(kind).entries, (path for path, *_ in versions))


def _read(earlier: dict[str, ContentEntry], paths: Iterable[Path]) -> Catalogue:
    entries, problems = read_each(paths, lambda path: entries_in(path, ContentEntry))
    return Catalogue(earlier | {each.name: each for each in entries}, problems)
