"""What an item's name says that it is made of: `+1 keen cold iron longsword`."""

import re
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_NAME
from rules.model.base import SIZES, Size
from rules.refusal import Refusal
from tracker.content.item_entries import ItemBook, ItemEntry
from tracker.sheets.phrases import split_list
from tracker.sheets.weapon_table import name_words
from tracker.system.text import either

_MOST_WORDS, _MOST_ENHANCEMENT, _MOST_SUGGESTED = 16, 20, 3
_RATING = r"\(?\+(\d\d?) str(?:ength)?(?: bonus| rating)?\)?|(?<=bow) \(\+(\d\d?)\)"
Words = tuple[str, ...]


class UnknownItem(Refusal):
    pass


class Recipe(Struct, frozen=True):
    name: str
    base: ItemEntry
    additions: tuple[list[ItemEntry], ...] = ()  # each is all the entries of one name
    enhancement: int = 0
    size: Size | None = None
    rating: int | None = None  # of a composite bow
    stored: tuple[str, ...] = ()  # the spells that it holds

    @property
    def store(self) -> ItemEntry | None:
        """Returns the entry by which it can hold spells."""
        entries = (self.base, *(each[0] for each in self.additions))
        return next((each for each in entries if "stores" in each.keys), None)


def recipe_for(typed: str, book: ItemBook) -> Recipe:
    name = " ".join(typed.lower().replace("’", "'").replace('"', "'").split())
    if len(name) > MAX_NAME:
        raise Refusal(f"An item's name has at most {MAX_NAME} characters.")
    if recipe := find_recipe(name, book):
        return recipe
    raise UnknownItem(" ".join((f"There is no item called '{name}'.", *_advice(name, book))))


def find_recipe(name: str, book: ItemBook) -> Recipe | None:
    if base := _base_called(name_words(name), book):
        return Recipe(base.name, base)
    rated = re.search(_RATING, name)
    # A double weapon may be written +1/+1.
    words = name_words(re.sub(r"(\+\d+)/\1", r"\1", re.sub(_RATING, " ", name)))
    pluses = [word for word in words if re.fullmatch(r"\+\d\d?", word)]
    size = next((each for each in SIZES if each in words[:2]), None)
    rest = tuple(word for word in words if word not in (*pluses, size))
    if len(pluses) < 2 and len(rest) <= _MOST_WORDS:
        for base, additions in chain(
            _readings(rest, book), _readings(_material_last(rest, book), book)
        ):
            enhancement, rating = sum(map(int, pluses)), rated and int(rated[1] or rated[2])
            if enhancement > _MOST_ENHANCEMENT:
                raise Refusal(f"An enhancement is at most +{_MOST_ENHANCEMENT}.")
            if len({each[0].name for each in additions}) < len(additions):
                raise Refusal(f"'{name}' names one thing twice.")
            return Recipe(name, base, additions, enhancement, size, rating)
    head, _, spells = name.removesuffix(")").rpartition(" (")
    if head and (holder := find_recipe(head, book)) and holder.store:
        return replace(holder, name=f"{holder.name} ({spells})", stored=tuple(split_list(spells)))
    return None


def _base_called(words: Words, book: ItemBook) -> ItemEntry | None:
    return next((each for each in book.called(words) if not each.is_addition), None)


def _readings(
    words: Words, book: ItemBook
) -> Iterator[tuple[ItemEntry, tuple[list[ItemEntry], ...]]]:
    """Yields each way to read a run of the words as an item, and the rest as additions to it."""
    runs = (
        (start, start + size)
        for size in range(len(words), 0, -1)
        for start in range(len(words) - size + 1)
    )
    for start, end in runs:
        if base := _base_called(words[start:end], book):
            before, after = _additions(words[:start], book), _additions(words[end:], book)
            if before is not None and after is not None:
                yield base, before + after


def _material_last(words: Words, book: ItemBook) -> Words:
    """Moves a material out from inside a name, as in heavy mithral shield, to its end."""
    return tuple(
        sorted(
            words, key=lambda word: any("material" in each.keys for each in book.called((word,)))
        )
    )


def _additions(words: Words, book: ItemBook) -> tuple[list[ItemEntry], ...] | None:
    if not words:
        return ()
    for size in range(len(words), 0, -1):
        found = [each for each in book.called(words[:size]) if each.is_addition]
        if found and (rest := _additions(words[size:], book)) is not None:
            return (found, *rest)
    return None


def _advice(name: str, book: ItemBook) -> Iterator[str]:
    from difflib import get_close_matches  # Slow to import, and only slips need it.

    known = {each.name: name_words(each.name) for each in book.entries}
    vocabulary = {word for words in known.values() for word in words}
    typed = name_words(name)[:_MOST_WORDS]
    mended = [next(iter(get_close_matches(word, vocabulary, 1, 0.75)), word) for word in typed]
    items = book.names()
    # A name that lacks only a figure or a sort has all of the typed words.
    nearest = [each for each in items if set(mended) <= set(known[each])]
    if slips := [f"{new} for {old}" for old, new in zip(typed, mended, strict=True) if old != new]:
        nearest = nearest or (
            [" and ".join(slips)]
            if any(_readings(tuple(w for w in mended if w[0] != "+"), book))
            else []
        )
    nearest = nearest or get_close_matches(name, items, _MOST_SUGGESTED, 0.6)
    if nearest and typed:
        yield f"Did you mean {either(nearest)}?"
    yield from book.problems[:1]
