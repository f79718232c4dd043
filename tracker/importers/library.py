"""The GM's creatures, one editable file each, over the starter set."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from tracker.content.made import Maker, kind_in
from tracker.content.templates import templates
from tracker.importers.disk import load_text, save_text
from tracker.importers.entries import (
    Entry,
    entries_in,
    entry_text,
    provenance_of,
    read_entry,
    read_index,
    write_index,
)
from tracker.importers.names import name_words, play_name, play_words
from tracker.importers.precedence import says_no_more_than
from tracker.importers.summary import kind_line
from tracker.sheets.phrases import PLAIN_SIGNS
from tracker.system.folders import data_folder
from tracker.system.text import either, printable

EARLIER = "earlier"  # the folder of release 1's entries that have been read again
_LONGEST_QUERY = 200
_SRD_CREATURES = 566  # A library with fewer doesn't hold the SRD yet.
_MORE_CREATURES = " For all of the SRD's, run 'roundkeeper library add srd' in a shell."
_RATING = r"([0-9]{1,3}(?:/[1-9][0-9]?|\.[0-9]{1,3})?)"
_RATINGS = rf"\bcr[ :=]?{_RATING}(?: ?- ?{_RATING})?"

Fit = Callable[[Entry], bool]


class NameTaken(Refusal):
    """The library has a different creature of that name."""


class Library:
    """The GM's creatures. Every call sees the files as they are, so an edit needs no restart."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "library"
        self._known: list[Entry] = []

    def names(self) -> list[str]:
        return [entry.name for entry in self._entries()]

    def find(self, query: str) -> Sheet:
        """Returns the creature that a loose name means, named for play."""
        query = printable(query[:_LONGEST_QUERY]).strip()
        entries = self._entries()
        # A young red dragon skeleton is made, and isn't taken for the young adult that is printed.
        for ways in (_whole_names, _parts_of_names):
            if sheet := Maker(partial(_find, entries, ways), name_words).made(query):
                return sheet
        suggestion = did_you_mean(kind_in(query), (play_name(entry.name) for entry in entries))
        more = _MORE_CREATURES if len(entries) < _SRD_CREATURES else ""
        raise Refusal(f"There is no '{query}' in the library.{suggestion}{more}")

    def search(self, query: str = "") -> list[Sheet]:
        """Finds by words of the name, size or type, and by `cr 3` or `cr3-5`."""
        query = query[:_LONGEST_QUERY].lower().translate(PLAIN_SIGNS)
        ratings = re.search(_RATINGS, query)
        wanted = name_words(re.sub(rf"{_RATINGS}-?|\bcr *$", " ", query))
        by_name: list[Sheet] = []
        by_kind: list[Sheet] = []
        for entry, sheet in self._loaded():
            if isinstance(sheet, str) or (ratings and not _is_rated(sheet, ratings)):
                continue
            if all(word in "".join(entry.words) for word in wanted):
                by_name.append(sheet)
            elif _opens_words(wanted, (*entry.words, *name_words(kind_line(sheet)))):
                by_kind.append(sheet)
        by_name.sort(key=lambda sheet: not _opens_words(wanted, name_words(sheet.name)))
        return by_name + by_kind

    def problems(self) -> list[str]:
        """Says why each broken entry can't be read, with its file and line."""
        return [problem for _, problem in self._loaded() if isinstance(problem, str)]

    def outdated(self, name: str | None = None) -> str | None:
        """Returns advice for the GM if an earlier version read that creature, or any."""
        words = name_words(name or "")
        meant = (words, tuple(word for word in words if word not in templates()))
        entries = (each for each in self._entries() if not name or play_words(each.name) in meant)
        if not (stale := sum(entry.provenance.is_outdated for entry in entries)):
            return None
        which = name or f"{stale} of the library's creatures"
        return (
            f"An earlier version read {which}, and may have missed abilities. "
            "Run 'roundkeeper library add srd' again, or add your own files again. "
            "What you kept or edited stays."
        )

    def add(self, sheet: Sheet, source: Path | None = None, *, overwrite: bool = False) -> Path:
        """Saves a creature that was read from `source`, or else is the GM's own."""
        sources = {sheet.name: source} if source else {}
        result = next(self.add_all([sheet], sources, overwrite=overwrite))
        if isinstance(result, Refusal):
            raise result
        return result

    def add_all(
        self,
        sheets: Iterable[Sheet],
        sources: Mapping[str, Path] | None = None,
        *,
        overwrite: bool = False,
    ) -> Iterator[Path | Refusal]:
        """Saves each, and yields its path or its refusal.

        `sources` has the file that each name was read from. Without `overwrite`, only an earlier
        reading of the same file gives way.
        """
        paths = {each.name.casefold(): Path(each.file) for each in self._entries() if each.file}
        for sheet in sheets:
            source = (sources or {}).get(sheet.name)
            path = paths.get(sheet.name.casefold()) or self._free_path(sheet.name)
            paths[sheet.name.casefold()] = path
            try:
                if overwrite or not path.exists() or _gives_way(path, sheet, source):
                    if path.exists() and provenance_of(path).kind == "unrecorded":
                        copy = self.folder / EARLIER / path.name  # It may be the GM's own.
                        save_text(copy, load_text(path), make_folder=True)
                    save_text(path, entry_text(sheet, source), make_folder=True)
                yield path
            except NameTaken as refusal:
                yield refusal

    def _free_path(self, name: str) -> Path:
        stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:55] or "creature"
        paths = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.toml" for n in count(1))
        return next(path for path in paths if not path.exists())

    def _entries(self) -> list[Entry]:
        self._known = entries_in(self.folder, self._known or read_index(self.folder))
        return self._known

    def _loaded(self) -> list[tuple[Entry, Sheet | str]]:
        """Reads every entry. That is slow, so the index keeps them for the next run."""
        entries = self._entries()
        has_news = any(entry.loaded is None for entry in entries)
        loaded = [(entry, entry.load()) for entry in entries]
        if has_news:
            write_index(self.folder, entries)
        return loaded


def _gives_way(path: Path, sheet: Sheet, source: Path | None) -> bool:
    """Tells whether to write the entry anew. Refuses if that would lose something."""
    provenance = provenance_of(path)
    if source and provenance.quoted_name == json.dumps(source.name):
        return True
    old = read_entry(path)
    if old == sheet:
        return provenance.kind in ("imported", "unrecorded")
    is_outgrown = isinstance(old, Sheet) and says_no_more_than(old, sheet)
    if source and provenance.kind == "unrecorded" and is_outgrown:
        return True
    whose = {
        "imported": f"was imported from {provenance.quoted_name}",
        "kept": "you kept",
        "edited": "you have edited",
        "unrecorded": "you may have kept",
    }
    raise NameTaken(
        f"{sheet.name} was not saved: the library has another, which {whose[provenance.kind]} "
        f"({path}). Give it another name, or write over that one with replace "
        "(--replace, in library add)."
    )


def _find(entries: list[Entry], ways: Callable[[str], Iterator[Fit]], query: str) -> Sheet | None:
    for fits in ways(query):
        found = [entry for entry in entries if fits(entry)]
        if len(found) == 1:
            if isinstance(sheet := found[0].load(), str):
                raise Refusal(sheet)
            return replace(sheet, name=play_name(sheet.name) or sheet.name)
        if found:
            raise Refusal(f"'{query}' could be {_candidates(found)}.")
    return None


def _whole_names(query: str) -> Iterator[Fit]:
    yield lambda entry: entry.name.casefold() == query.casefold()
    if words := name_words(query):
        joined, shuffled = "".join(words), sorted(words)
        yield lambda entry: sorted(entry.words) == shuffled
        yield lambda entry: sorted(play_words(entry.name)) == shuffled
        yield lambda entry: joined in ("".join(entry.words), "".join(play_words(entry.name)))
        yield lambda entry: sorted(entry.words) == sorted((*words, "form"))


def _parts_of_names(query: str) -> Iterator[Fit]:
    if words := name_words(query):
        yield lambda entry: set(words) <= set(entry.words)
        yield lambda entry: "".join(play_words(entry.name)).startswith("".join(words))
        yield lambda entry: _opens_words(words, entry.words)


def _opens_words(beginnings: tuple[str, ...], words: tuple[str, ...]) -> bool:
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)


def _candidates(entries: list[Entry]) -> str:
    names = [play_name(entry.name) for entry in entries]
    if len(set(names)) < len(names):
        names = [f"{e.name} ({Path(e.file).name})" if e.file else e.name for e in entries]
    return either(sorted(names, key=len))


def _is_rated(sheet: Sheet, ratings: re.Match[str]) -> bool:
    lowest, highest = sorted((Fraction(ratings[1]), Fraction(ratings[2] or ratings[1])))
    return sheet.cr is not None and lowest <= Fraction(sheet.cr) <= highest
