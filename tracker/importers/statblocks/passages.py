"""The titled paragraphs of a page, and which of them speak of one creature."""

import re
from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, pairwise
from typing import NamedTuple

from tracker.importers.names import name_words
from tracker.importers.statblocks.labels import SECTION, opens_with_label
from tracker.importers.statblocks.lines import SourceLine

_LONGEST_PASSAGE = 3_500  # characters
_MOST_LINES = 40  # of one passage
_MOST_PASSAGES = 200  # of one creature
_WIDEST_TABLE = 4  # creatures side by side
_FAMILY_DEPTH = 2  # A heading of this level gathers creatures that share their abilities.
_MARK = r"\((ex|su|sp|ps)(?: or su)?\)"
_MARKED = re.compile(
    rf"(?i)-? ?(?!s[aq]\b|special (?:att|qual))([^\W\d][^.:;,()\t]{{0,50}}?) ?"
    rf"{_MARK}(?! ?[,;])[:. ]*"
)
_UNMARKED = re.compile(r"-? ?([A-Z][A-Za-z' -]{1,40}):() (?=\S)")
# Such a title counts only if the block lists an ability of that name.
_LOOSE = re.compile(r"-? ?([A-Z][A-Za-z' -]{1,40}?)()(?:\. | ?- | (?=\d+x?/|At will)|:?$)")
_LIST = re.compile(r"(?:^Special (?:Att|Act|Qual)\w+|^Atk Options|\bS[AQ]\b):?\s([^;]*)")
# Adventures run one ability on from the last.
_RUN_IN = re.compile(r"(?<=[.)]) (?=(?:[A-Z][a-z'-]+ ?){1,4}(?:\((?:Ex|Su|Sp)\):|Abilities:))")


class TitledText(NamedTuple):
    title: str  # in lower case
    mark: str  # "ex", "su", "sp", "ps" or none
    text: str
    place: int  # the index of its first line


class Bearing(IntEnum):
    """How nearly a passage speaks of the creature, from the nearest."""

    OWN = 0
    SHARED = 1  # with the others of its table
    FAMILY = 2
    RELATIVE = 3  # It is about the creature that this one is a variety of.


class Prose(NamedTuple):
    """What a page says of one creature."""

    passages: list[tuple[Bearing, TitledText]]  # the nearest first
    own_lines: list[str]  # those under its own heading
    table_rows: list[list[str]]
    stands_alone: bool  # and not in a table with others

    def paragraph(self, title: str) -> str:
        """Returns the nearest paragraph of that title, in lower case."""
        return next((each.text.lower() for _, each in self.passages if each.title == title), "")


class Extent(NamedTuple):
    """A block's place on the page, by the indexes of lines."""

    title: str
    top: int
    figures: int
    end: int


class Page:
    def __init__(self, lines: Sequence[SourceLine], extents: Sequence[Extent]) -> None:
        self._lines = lines
        self._extents = extents
        tops = {extent.top for extent in extents}
        self._passages = list(_passages(lines, tops))
        self._indexes = [passage.place for passage in self._passages]
        self._headings = [
            index
            for index, line in enumerate(lines)
            if line.heading and not SECTION.fullmatch(line.text) and not _MARKED.match(line.text)
        ]
        self._families = [i for i in self._headings if lines[i].heading <= _FAMILY_DEPTH]
        self._tops = sorted(tops)

    def prose_of(self, place: int) -> Prose:
        extent = self._extents[place]
        shared = self._lines[extent.figures].in_column
        passages: list[tuple[Bearing, TitledText]] = []
        own_lines: list[str] = []
        for start, end, named in self._sections(extent):
            bearing = Bearing.OWN if named or not shared else Bearing.SHARED
            passages += ((bearing, passage) for passage in self._between(start, end))
            if bearing is Bearing.OWN:
                own_lines += (line.text for line in self._lines[start:end])
        # Of two that share a title, the one that has more of its name comes first.
        wanted = set(name_words(extent.title))
        repeated = Counter(passage.title for _, passage in passages)

        def nearness(found: tuple[Bearing, TitledText]) -> tuple[Bearing, int]:
            bearing, passage = found
            opening = passage.text[:200] if repeated[passage.title] > 1 else ""
            return bearing, -len(wanted.intersection(name_words(opening)))

        passages.sort(key=nearness)
        passages = passages or [(Bearing.SHARED, passage) for passage in self._of_next(place)]
        passages += ((Bearing.FAMILY, passage) for passage in self._of_family(extent))
        passages += ((Bearing.FAMILY, passage) for passage in self._of_preface(extent))
        passages += ((Bearing.RELATIVE, passage) for passage in self._of_relative(place))
        below = self._lines[extent.figures : extent.end]
        rows = [line.cells for line in below if "\t" in line.text]
        return Prose(passages, own_lines, rows, not shared)

    def _between(self, start: int, end: int) -> list[TitledText]:
        first, last = bisect_left(self._indexes, start), bisect_left(self._indexes, end)
        return self._passages[first : min(last, first + _MOST_PASSAGES)]

    def _sections(self, extent: Extent) -> Iterator[tuple[int, int, bool]]:
        """Yields each stretch below its figures that isn't another's, and if it names it."""
        limit = extent.end
        if self._lines[extent.figures].in_column:  # Its heading may be as high as its table's.
            later = (
                marks[bisect_left(marks, limit) :][:1] for marks in (self._tops, self._families)
            )
            limit = min(chain(*later, [len(self._lines)]))
        first, last = (bisect_left(self._headings, i) for i in (extent.figures, limit))
        headings = self._headings[first : min(last, first + _MOST_PASSAGES)]
        yield extent.top, min([*headings[:1], extent.end]), False
        wanted = set(name_words(extent.title))
        for start, end in zip(headings, (*headings[1:], limit), strict=False):
            if set(name_words(self._lines[start].text.partition("(")[0])) <= wanted:
                yield start, end, True

    def _of_family(self, extent: Extent) -> list[TitledText]:
        """Returns the passages between the family's heading and its first creature."""
        place = bisect_left(self._families, extent.figures)
        if not place or self._lines[start := self._families[place - 1]].heading != _FAMILY_DEPTH:
            return []
        first = bisect_left(self._tops, start)
        return self._between(start, self._tops[first]) if first < len(self._tops) else []

    def _of_preface(self, extent: Extent) -> list[TitledText]:
        """Returns what the page says of a whole kind, such as dragons, above the first of them."""
        words = name_words(extent.title)
        above = self._families[: bisect_left(self._families, self._tops[0])][:3]
        for start, end in pairwise(above):
            if not set(name_words(self._lines[start].text)[:1]).isdisjoint(words):
                return self._between(start, end)
        return []

    def _of_next(self, place: int) -> list[TitledText]:
        """Returns the passages of the variety that follows, if the two share one text."""
        words = set(name_words(self._extents[place].title))
        if not words or place + 1 == len(self._extents):
            return []
        other = self._extents[place + 1]
        if words < set(name_words(other.title)) and self._ends_bare(place):
            return self._between(other.top, other.end)
        return []

    def _ends_bare(self, place: int) -> bool:
        extent = self._extents[place]
        below = self._lines[extent.figures : self._extents[place + 1].top]
        return not any(SECTION.fullmatch(line.text) for line in below)

    def _of_relative(self, place: int) -> list[TitledText]:
        """Returns the passages of the plainer kind above, as a giant crocodile needs."""
        extent = self._extents[place]
        for other in reversed(self._extents[max(0, place - 3) : place]):
            words = set(name_words(other.title))
            if words and words < set(name_words(extent.title)) and other.end <= extent.figures:
                return self._between(other.top, other.end)
        return []


def _passages(lines: Sequence[SourceLine], tops: set[int]) -> Iterator[TitledText]:
    attacks: deque[str] = deque(maxlen=2 * _WIDEST_TABLE)  # the latest lists of abilities
    for index, line in enumerate(lines):
        attacks.extend(each[:300].lower() for each in _LIST.findall(line.text[:1_000]))
        if line.in_column:
            continue
        listed = ", ".join(attacks)
        pieces = _RUN_IN.split(line.text[: 4 * _LONGEST_PASSAGE])
        for place, piece in enumerate(pieces, 1):
            if title := _MARKED.match(piece) or _listed(piece, listed) or _UNMARKED.match(piece):
                text, mark = piece[title.end() :], title[2].lower()
                if place == len(pieces):
                    more = _carried_on(lines, index + 1, tops, bool(mark), listed)
                    text = " ".join((text, *more))
                text = re.split(r" (?:Skills|[A-Z][a-z]+ Traits): ", text)[0][:_LONGEST_PASSAGE]
                yield TitledText(title[1].lower().strip(), mark, " ".join(text.split()), index)


def _listed(text: str, attacks: str) -> re.Match[str] | None:
    title = _LOOSE.match(text)
    listed = re.split(r"[:,] | \(", attacks) if title else []
    return title if title and title[1].lower() in listed else None


def _carried_on(
    lines: Sequence[SourceLine], start: int, tops: set[int], marked: bool, attacks: str
) -> Iterator[str]:
    """Yields the lines that go on with a passage. A marked one may hold titles of its own."""
    for index in range(start, min(len(lines), start + _MOST_LINES)):
        line = lines[index]
        text = line.text
        if line.heading or line.in_column or index in tops or _MARKED.match(text):
            return
        if not line.wrapped and _listed(text, attacks):
            return
        if not text or "\t" in text:
            continue
        if SECTION.fullmatch(text) or text.startswith(("Typical ", "*")):
            return
        if text.startswith("-") and (not marked or _UNMARKED.match(text)):
            return
        below_title = _MARKED.fullmatch(lines[index - 1].text or lines[index - 2].text)
        if not (line.wrapped or below_title) and text[0].isupper() and opens_with_label(text):
            return
        title = None if line.wrapped else _UNMARKED.match(text)
        if title and (not marked or title[1].lower() in re.split(r"[:,]\s", attacks)):
            return
        yield text
