"""The entries of weapons, armor and magic items, and the index that finds them by name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from rules.refusal import Refusal
from tracker.content.catalogue import OURS, Versions, files_of, name_in, users_versions
from tracker.content.entries import as_text
from tracker.sheets.phrases import split_list
from tracker.sheets.weapon_table import name_words, variants_of
from tracker.system.text import printable
from tracker.system.toml import place_of, read_toml


class ItemEntry:
    """One item, or one thing that can be added to an item, with its variables filled in."""

    def __init__(self, name: str, keys: Mapping[str, Any], path: Path, title: str) -> None:
        self.name, self.keys, self.path, self.title = name, keys, path, title

    def text(self, key: str) -> str:
        return as_text(key, self.keys.get(key, ""))

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(split_list(self.text(key).lower()))

    def lines(self, key: str) -> list[str]:
        value = self.keys.get(key, [])
        return [as_text(key, each) for each in (value if isinstance(value, list) else [value])]

    @property
    def is_addition(self) -> bool:
        return "goes_on" in self.keys

    @contextmanager
    def reading(self, key: str) -> Iterator[None]:
        """Gives a fault its file and line."""
        try:
            yield
        except Refusal as refusal:
            place = place_of(self.path, self.title, getattr(refusal, "key", key) or self.title)
            raise Refusal(printable(f"{place}, [{self.name}]: {refusal}")) from None


class ItemBook:
    """Our entries, with those of the user's files over them. The files are read on first use."""

    def __init__(self, versions: Versions = ()) -> None:
        self._users = [path for path, *_ in versions]
        self.problems: list[str] = []  # why each of the user's broken files is left out

    @cached_property
    def entries(self) -> list[ItemEntry]:
        found = [entry for path in files_of(OURS, "items") for entry in _entries_in(path)]
        for path in self._users:
            try:
                found += list(_entries_in(path))
            except Refusal as refusal:
                self.problems.append(printable(str(refusal)))
        return found

    @cached_property
    def _by_key(self) -> dict[str, list[ItemEntry]]:
        index: dict[str, list[ItemEntry]] = {}
        for entry in reversed(self.entries):
            for name in (entry.name, *entry.words("called")):
                for key in _keys_of(name_words(name)):
                    index.setdefault(key, []).append(entry)
        return index

    def called(self, words: tuple[str, ...]) -> list[ItemEntry]:
        """Returns the entries that these words name, in any order, with the user's first."""
        return next(filter(None, map(self._by_key.get, _keys_of(words))), [])

    def names(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.entries if not each.is_addition))


def _keys_of(words: tuple[str, ...]) -> tuple[str, str]:
    """`crossbow, light` has the words of a light crossbow, and `chain mail` its letters."""
    return " ".join(sorted(words)), "".join(words)


def _entries_in(path: Path) -> Iterator[ItemEntry]:
    for title, table in read_toml(path).items():
        with ItemEntry(name_in(title), {}, path, title).reading(""):
            if not isinstance(table, Mapping):
                raise Refusal("an entry opens with its name in [square brackets].")
            variants = list(variants_of(title, table))
            for place, (name, keys) in enumerate(variants):
                if (levels := keys.get("cl")) and isinstance(levels, list):
                    # It has one for each value of the first variable, which changes slowest.
                    keys["cl"] = levels[place * len(levels) // len(variants)]
                yield ItemEntry(name_in(name), keys, path, title)


_book_of = lru_cache(maxsize=2)(ItemBook)


def our_item_book() -> ItemBook:
    return _book_of(())


def item_book() -> ItemBook:
    """Returns our entries with the user's over them, read anew if a file has changed."""
    return _book_of(users_versions("items"))
