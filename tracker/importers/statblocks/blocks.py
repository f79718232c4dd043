"""Finds where each creature's block begins and ends, and gathers its fields."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.importers.reading import Dependent, check_total
from tracker.importers.statblocks.defences import HEADING
from tracker.importers.statblocks.kinds import alignment_in, is_type_line
from tracker.importers.statblocks.labels import ABILITY_MARK, FIGURES
from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.parts import Parts, Row, gather
from tracker.importers.statblocks.passages import Extent, Page, Prose
from tracker.importers.statblocks.title_search import find_title
from tracker.importers.statblocks.titles import name_in

# A block holds each of these once, so a second one belongs to the next creature.
_OPENERS = frozenset({"hit_dice", "hp", "init", "ac"})
_ANCHORS = _OPENERS | {"fort", "str"}
_STRAY_REACH = 12  # lines within which a lone figure needs others
_BLOCK_REACH = 300  # lines below the title
_TABLE_REACH = 600  # and for a column, whose prose is below all the others: a dragon has twelve


class Block(NamedTuple):
    line: int
    title: str  # empty if there is none
    descriptions: list[str]  # the unlabelled text among its first lines
    parts: Parts
    text: list[SourceLine]  # the block and the prose that goes with it
    prose: Prose

    @property
    def shares_prose(self) -> bool:
        return any(line.in_column for line in self.text)


class _Start(NamedTuple):
    top: int  # the index of its first line
    figures: int  # and of its first figure
    last_anchor: int
    title: str
    depth: int  # of the heading that it stands under


def find_blocks(scanned: list[Row]) -> Iterator[Block]:
    lines, starts = [row.line for row in scanned], _starts(scanned)
    extents = [_extent(scanned, starts, place) for place in range(len(starts))]
    page = Page(lines, [extent for extent, _ in extents])
    for place, (start, (extent, own_end)) in enumerate(zip(starts, extents, strict=True)):
        own = scanned[start.top : own_end]
        above = own[: start.figures - start.top + 4]
        descriptions = [text for row in above for text in _unlabelled(row)]
        number = lines[start.top].number
        parts = gather(own, start.title, start.figures - start.top, start.last_anchor - start.top)
        parts.fields.setdefault("alignment", alignment_in(descriptions))
        text = lines[start.top : extent.end]
        yield Block(number, start.title, descriptions, parts, text, page.prose_of(place))


def variants_in(scanned: list[Row]) -> Iterator[Dependent]:
    """Reports entries that print only what differs from a creature elsewhere."""
    rows = [row for row in scanned if row.line.text]
    for index, row in enumerate(rows):
        if not row.is_title:
            continue
        below = list(takewhile(lambda each: not each.line.heading, rows[index + 1 : index + 30]))
        if not any(is_type_line(each.line.text) for each in below[:2] if len(each.line.text) < 60):
            continue
        keys = {key for each in below for key in each.keys}
        if keys & {"specials", "qualities"} and not keys & {"hp", "hit_dice", "init", "ac"}:
            yield Dependent(
                f"line {row.line.number}, {row.line.text[:80]}: this prints only what differs from "
                "another creature. Add that one, and change it with 'set'."
            )


def _extent(scanned: list[Row], starts: list[_Start], place: int) -> tuple[Extent, int]:
    """Returns the block's place, with any prose below its table, and where its own lines end."""
    start, later = starts[place], starts[place + 1 : place + _BLOCK_REACH]
    end = own_end = _end(scanned, start, later[0].top if later else len(scanned))
    if scanned[start.figures].line.in_column:
        apart = (other.top for other in later if not scanned[other.figures].line.in_column)
        end = _end(scanned, start, next(apart, len(scanned)))
    return Extent(start.title, start.top, start.figures, end), own_end


def _starts(scanned: list[Row]) -> list[_Start]:
    starts: list[_Start] = []
    clusters = list(_clusters(scanned))
    floor = depth = looked = 0
    for first, last, keys in clusters:
        depth = next(
            (r.line.heading for r in scanned[looked : first + 1][::-1] if r.is_title), depth
        )
        top, title = find_title(scanned, first, floor)
        looked = first
        typed = any(is_type_line(row.lead) for row in scanned[top + 1 : first])
        if _is_creature(keys, titled=bool(title), alone=len(clusters) == 1, typed=typed):
            starts.append(_Start(top, first, last, title, depth))
            check_total(len(starts))
            floor = last + 1
    return starts


def _clusters(scanned: list[Row]) -> Iterator[tuple[int, int, set[str]]]:
    """Yields each run of lines in which no anchor repeats: its first, its last and its keys."""
    first = last = 0
    keys: set[str] = set()
    named = introduced = False  # since the last anchor: by a name, and then by a type or CR
    for index, row in enumerate(scanned):
        anchors = row.keys & _ANCHORS
        named = named or "name" in row.keys or (bool(keys) and bool(name_in(row.lead)))
        introduced = introduced or (named and ("cr" in row.keys or is_type_line(row.lead)))
        stray = len(keys) < 3 and index - last > _STRAY_REACH
        # A whole block, or a mention in prose, may lack the anchor that the next one opens with.
        ended = len(keys) > 7 or not keys & _OPENERS or (introduced and keys & {"hp", "hit_dice"})
        succeeded = named and anchors & _OPENERS and ended
        if keys and (anchors & keys or stray or succeeded or row.is_title):
            yield first, last, keys
            keys = set()
        if anchors:
            first, last = first if keys else index, index
            named = introduced = False
        if keys or anchors:
            keys |= row.keys & FIGURES
    if keys:
        yield first, last, keys


def _is_creature(keys: set[str], *, titled: bool, alone: bool, typed: bool) -> bool:
    """Tells a block from prose that only mentions an AC or hit points."""
    whole = len(keys) >= 5 and bool(keys & {"init", "speed", "hit_dice"})
    if keys & {"hp", "hit_dice"}:
        several = len(keys) >= (2 if "hp" in keys or alone or typed else 3)
        return whole or several + titled + alone >= 2
    return "ac" in keys and (whole or (alone and len(keys) >= 2))


def _end(scanned: list[Row], start: _Start, limit: int) -> int:
    """Returns where a block's text stops, at the next heading as high as its own."""
    in_column = scanned[start.figures].line.in_column
    limit = min(limit, start.top + (_TABLE_REACH if in_column else _BLOCK_REACH))
    for index in range(start.figures + 1, limit):
        row = scanned[index]
        peer = row.is_title and row.line.heading <= start.depth
        if peer and not ABILITY_MARK.search(row.line.text):
            return index
    return limit


def _unlabelled(row: Row) -> list[str]:
    """Returns the row's text that has no label, as in `CR 8; Large undead; HD 18d12`."""
    tails = (
        value if key in ("cr", "background") else value.partition(";")[2]
        for key, value, _ in row.fields[:6]
    )
    texts = (text[:300].strip() for text in (row.lead, *tails) if text)
    return [text for text in texts if not HEADING.search(text.lower())]
