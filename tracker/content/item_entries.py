"""The entries of weapons, armor and magic items, and the index that finds them by name."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tracker.content.files import (
    Entry,
    Versions,
    as_text,
    entries_in,
    name_in,
    ours_then_users,
    read_each,
    users_versions,
)
from tracker.sheets.phrases import split_list
from tracker.sheets.weapon_table import name_words, variants_of


class ItemEntry(Entry):
    """One item, or one thing that can be added to an item, with its variables filled in."""

    def __init__(self, name: str, keys: Mapping[str, Any], path: Path, title: str) -> None:
        super().__init__(name, keys, path, title)
        self.keys = keys

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(split_list(self.text(key).lower()))

    def lines(self, key: str) -> list[str]:
        value = self.keys.get(key, [])
        return [as_text(key, each) for each in (value if isinstance(value, list) else [value])]

    @property
    def is_addition(self) -> bool:
        return "goes_on" in self.keys


class ItemBook:
    """Our entries, with those of the user's files over them."""

    def __init__(self, versions: Versions = ()) -> None:
        self.entries, self.problems = read_each(ours_then_users("items", versions), _variants_in)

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
    """Returns a name's two keys: its sorted words for `crossbow, light`, and its letters."""
    return " ".join(sorted(words)), "".join(words)


def _variants_in(path: Path) -> Iterator[ItemEntry]:
    for entry in entries_in(path, Entry):
        table = entry.checked_table()
        with entry.reading():
            variants = list(variants_of(entry.title, table))
        for place, (name, keys) in enumerate(variants):
            if (levels := keys.get("cl")) and isinstance(levels, list):
                # It has one for each value of the first variable, which changes slowest.
                keys["cl"] = levels[place * len(levels) // len(variants)]
            yield ItemEntry(name_in(name), keys, path, entry.title)


_book_of = lru_cache(maxsize=2)(ItemBook)


def our_item_book() -> ItemBook:
    return _book_of(())


def item_book() -> ItemBook:
    """Returns our entries with the user's over them, read anew if a file has changed."""
    return _book_of(users_versions("items"))
