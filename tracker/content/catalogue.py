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
from tracker.sheets.unknown_words import doubts_about
from tracker.system.folders import config_folder
from tracker.system.text import printable
from tracker.system.toml import read_toml

# A spell can be cast, and an ability can be put on a sheet. Both can be applied.
Kind = Literal["spells", "abilities"]
OURS = Path(__file__).parent
Versions = tuple[tuple[Path, int, int], ...]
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


def name_in(title: str) -> str:
    return " ".join(printable(title).replace("’", "'").split()).lower()


def _entries(path: Path) -> dict[str, ContentEntry]:
    return {
        name_in(title): ContentEntry(name_in(title), table, path, title=title)
        for title, table in read_toml(path).items()
    }


def files_of(folder: Path, stem: str) -> list[Path]:
    """Finds `STEM.toml`, and any TOML files in a folder `STEM`."""
    found = [*folder.glob(f"{stem}.toml"), *sorted(folder.glob(f"{stem}/*.toml"))]
    return [path for path in found if path.is_file()]


@cache
def our_catalogue(kind: Kind) -> Catalogue:
    entries = {}
    for path in files_of(OURS, kind):
        entries.update(_entries(path))
    return Catalogue(entries)


def users_versions(*stems: str) -> Versions:
    """Returns the user's files of some kinds, with what tells that one has changed."""
    paths = (path for stem in stems for path in files_of(config_folder(), stem))
    return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths)


def catalogue(kind: Kind) -> Catalogue:
    """Returns our entries with the user's over them, read anew if a file has changed."""
    versions = users_versions(*_USERS_FILES[kind])
    return _with_users(kind, versions) if versions else our_catalogue(kind)


def every_name() -> list[str]:
    return [*catalogue("spells").entries, *catalogue("abilities").entries]


def doubts_about_entry(entry: ContentEntry) -> list[str]:
    """Says which words of a user's entry are unknown. They stay, as the user's own."""
    if entry.path.is_relative_to(OURS):
        return []
    try:
        doubts = list(doubts_about(entry.ability, entry.notation, every_name))
    except Refusal as refusal:
        return [str(refusal)]
    return [printable(f"{entry.path.name}, [{entry.name}]: {doubt}") for doubt in doubts]


@lru_cache(maxsize=2)
def _with_users(kind: Kind, versions: Versions) -> Catalogue:
    entries, problems = dict(our_catalogue(kind).entries), []
    for path, *_ in versions:
        try:
            entries.update(_entries(path))
        except Refusal as refusal:
            problems.append(printable(str(refusal)))
    return Catalogue(entries, tuple(problems))
