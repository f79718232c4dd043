"""Finds where each creature's block begins and ends, and gathers its fields."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.reading import check_total
from tracker.importers.statblocks.labels import ABILITY_MARK, FIGURES, Field, split_fields
from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.titles import SECTION, describes, name_in

# A block holds each of these once, so a second one belongs to the next creature.
_OPENERS = frozenset({"hit_dice", "hp", "init", "ac"})
_ANCHORS = _OPENERS | {"fort", "str"}
_ABOVE_FIGURES = frozenset({"name", "cr", "type", "subtypes", "class", "other"})
_JOINERS = {
    **dict.fromkeys(("melee", "ranged"), " or "),
    **dict.fromkeys(("specials", "qualities", "defences", "type"), "; "),
}
_TITLE_REACH = 20  # lines above the first figure
_STRAY_REACH = 12  # lines within which a lone figure needs others
_BLOCK_REACH = 300  # lines below the title
_LONGEST_FIELD = 3_000  # characters


class Block(NamedTuple):
    line: int
    title: str  # empty if there is none
    descriptions: list[str]  # the unlabelled text among its first lines
    fields: dict[str, str]
    text: list[SourceLine]  # the block and the prose that goes with it

    @property
    def shares_prose(self) -> bool:
        return any(line.in_column for line in self.text)


class _Scanned(NamedTuple):
    line: SourceLine
    lead: str
    fields: list[Field]

    @property
    def keys(self) -> set[str]:
        return {field.key for field in self.fields}

    @property
    def is_title(self) -> bool:
        return bool(self.line.heading) and not SECTION.fullmatch(self.line.text)


class _Start(NamedTuple):
    top: int  # the index of its first line
    figures: int  # and of its first figure
    title: str
    depth: int  # of the heading that it stands under


def find_blocks(lines: list[SourceLine]) -> Iterator[Block]:
    scanned = [_Scanned(line, *split_fields(line.text)) for line in lines]
    starts = _starts(scanned)
    for place, start in enumerate(starts):
        later = starts[place + 1 : place + _BLOCK_REACH]
        end = _end(scanned, start, later[0].top if later else len(lines))
        own = scanned[start.top : end]
        if lines[start.figures].in_column:
            apart = (other.top for other in later if not lines[other.figures].in_column)
            end = _end(scanned, start, next(apart, len(lines)))
        above = own[: start.figures - start.top + 4]
        descriptions = [text for row in above for text in _unlabelled(row)]
        number = lines[start.top].number
        yield Block(number, start.title, descriptions, _gathered(own), lines[start.top : end])


def _starts(scanned: list[_Scanned]) -> list[_Start]:
    starts: list[_Start] = []
    clusters = list(_clusters(scanned))
    floor = depth = looked = 0
    for first, last, keys in clusters:
        depth = next(
            (r.line.heading for r in scanned[looked : first + 1][::-1] if r.is_title), depth
        )
        top, title = _title(scanned, first, max(floor, first - _TITLE_REACH))
        looked = first
        if _is_creature(keys, titled=bool(title), alone=len(clusters) == 1):
            starts.append(_Start(top, first, title, depth))
            check_total(len(starts))
            floor = last + 1
    return starts


def _clusters(scanned: list[_Scanned]) -> Iterator[tuple[int, int, set[str]]]:
    """Runs of lines in which no anchor repeats: their first and last anchors, and their figures."""
    first = last = 0
    keys: set[str] = set()
    named = False  # since the last anchor
    for index, row in enumerate(scanned):
        anchors = row.keys & _ANCHORS
        named = named or "name" in row.keys or (bool(keys) and bool(name_in(row.lead)))
        stray = len(keys) < 3 and index - last > _STRAY_REACH
        # A whole block, or a mention in prose, may lack the anchor that the next one opens with.
        succeeded = named and anchors & _OPENERS and (len(keys) > 7 or not keys & _OPENERS)
        if keys and (anchors & keys or stray or succeeded or row.is_title):
            yield first, last, keys
            keys = set()
        if anchors:
            first, last, named = first if keys else index, index, False
        if keys or anchors:
            keys |= row.keys & FIGURES
    if keys:
        yield first, last, keys


def _is_creature(keys: set[str], *, titled: bool, alone: bool) -> bool:
    """Prose, too, mentions an AC or hit points now and then, as of a barbarian who isn't raging."""
    whole = len(keys) >= 5 and bool(keys & {"init", "speed", "hit_dice"})
    if keys & {"hp", "hit_dice"}:
        several = len(keys) >= (2 if "hp" in keys or alone else 3)
        return whole or several + titled + alone >= 2
    return "ac" in keys and (whole or (alone and len(keys) >= 2))


def _title(scanned: list[_Scanned], first: int, floor: int) -> tuple[int, str]:
    """The line that names the creature whose figures begin at `first`, and the name."""
    plain: list[tuple[int, str]] = []
    top = first
    for index in range(first, floor - 1, -1):
        row = scanned[index]
        if "name" in row.keys:
            return index, name_in(dict(row.fields)["name"])
        name = name_in(row.lead)
        if name and "cr" in row.keys and not describes(name):
            return index, name
        has_name = any(not describes(found) for _, found in plain)
        if index < first and (row.keys - _ABOVE_FIGURES or (row.fields and has_name)):
            break
        if name:
            plain.append((index, name))
        if row.is_title:
            break
        top = index if first - index < 5 else top
    return min(plain, key=lambda found: describes(found[1]), default=(top, ""))


def _end(scanned: list[_Scanned], start: _Start, limit: int) -> int:
    """A block's text stops at the next heading as high as its own."""
    limit = min(limit, start.top + _BLOCK_REACH)
    for index in range(start.figures + 1, limit):
        row = scanned[index]
        peer = row.is_title and row.line.heading <= start.depth
        if peer and not ABILITY_MARK.search(row.line.text):
            return index
    return limit


def _unlabelled(row: _Scanned) -> list[str]:
    """The lead, and what follows a field after a semicolon: `CR 8; Large undead; HD 18d12`."""
    tails = (value.partition(";")[2] if key != "cr" else value for key, value in row.fields[:6])
    return [text[:300].strip() for text in (row.lead, *tails) if text]


def _gathered(rows: list[_Scanned]) -> dict[str, str]:
    """The first value under each label, with any lines that it ran over on to."""
    fields: dict[str, str] = {}
    open_key = ""
    overrun: list[str] = []
    for row in rows:
        if not row.fields:
            overrun.append(row.lead)
            if fields.keys() >= {"ac", "fort", "str"} and ABILITY_MARK.search(row.lead):
                break  # What follows is prose, even where it looks like a field.
            if not row.lead or row.line.heading or SECTION.fullmatch(row.lead) or len(overrun) > 3:
                open_key = ""
            continue
        if open_key and not row.keys & _ANCHORS & fields.keys():
            fields[open_key] = " ".join((fields[open_key], *overrun, row.lead))[
                :_LONGEST_FIELD
            ].strip()
        overrun = []
        for key, value in row.fields:
            open_key = key
            if key not in fields:
                fields[key] = value[:_LONGEST_FIELD]
            elif key in _JOINERS:
                fields[key] = f"{fields[key]}{_JOINERS[key]}{value}"[:_LONGEST_FIELD]
            else:
                open_key = ""
    return fields
