"""A party or an encounter as a spreadsheet saves it, a creature to a row or to a column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.importers.cells import take_cell
from tracker.importers.findings import Findings
from tracker.importers.headers import key_for
from tracker.importers.reading import MAX_READINGS, NothingToRead, Reading, check_total
from tracker.importers.records import Record, read_records
from tracker.system.text import printable

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 40  # that may stand above the header
_MOST_COLUMNS = 500
_SUMMARIES = re.compile(r"(?i)(?:grand |party )?(?:totals?|sum|average|avg)\b:?")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def is_header(self) -> bool:
        keys = set(map(key_for, self.cells[:_MOST_COLUMNS]))
        return "name" in keys and not keys.isdisjoint(("hp", "max_hp", "class"))


def is_spreadsheet(text: str) -> bool:
    try:
        return _separator(text) is not None
    except Refusal:
        return False


def read_spreadsheet(text: str) -> list[Reading]:
    if separator := _separator(text):
        rows = list(islice(_rows(text, separator), MAX_READINGS + 2 * _TITLE_ROWS))
        check_total(len(rows) - _TITLE_ROWS)
    else:
        rows = _turned(text)
    place = next(place for place, row in enumerate(rows) if row.is_header)
    header, body = rows[place], rows[place + 1 :]
    if any(any(row.cells[_MOST_COLUMNS:]) for row in rows):
        raise Refusal(f"this is more than the limit of {_MOST_COLUMNS} columns.")
    records = [_record(header, row) for row in body if _is_creature(header, row)]
    if not records:
        raise Refusal(f"line {header.line}: there are no creatures under this header.")
    ignored = tuple(
        printable(title[:40]) or f"column {place + 1} (no header)"
        for place, title in enumerate(header.cells[:_MOST_COLUMNS])
        if not key_for(title) and (title or any(any(row.cells[place : place + 1]) for row in body))
    )
    return [replace(reading, ignored=ignored) for reading in read_records(records, strict=False)]


def _rows(text: str, separator: str) -> Iterator[_Row]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=separator != "\t")
    line = 1
    try:
        for cells in reader:
            if any(re.search(r"[^\s:=-]", cell) for cell in cells):
                yield _Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"line {line}: {error}. Is a quote left open?") from None


def _separator(text: str) -> str | None:
    """Returns the separator with which some row reads as a header."""
    for separator in _SEPARATORS:
        if any(row.is_header for row in islice(_rows(text[:100_000], separator), _TITLE_ROWS)):
            return separator
    return None


def _turned(text: str) -> list[_Row]:
    """Returns the rows of a sheet that has its headers down the side."""
    for separator in _SEPARATORS:
        filled = (row for row in _rows(text, separator) if any(row.cells[1:]))
        rows = list(islice(filled, _MOST_COLUMNS + 1))  # One too many is refused.
        check_total(max((len(row.cells) for row in rows), default=0) - _TITLE_ROWS)
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        turned = [_Row(rows[0].line, list(cells)) for cells in columns if any(cells)]
        if turned and turned[0].is_header:
            return turned
    raise NothingToRead(
        "no row has both a Name and an HP column. Give the sheet a header such as "
        "'Name, HP, AC, Fort, Ref, Will'."
    )


def _is_creature(header: _Row, row: _Row) -> bool:
    """Tells a creature from a repeated header, a row of totals or a remark."""
    first = next(cell for cell in row.cells if cell)
    is_remark = first.startswith("#") or (sum(map(bool, row.cells)) == 1 and len(first.split()) > 3)
    return not (row.cells == header.cells or is_remark or _SUMMARIES.fullmatch(first))


def _record(header: _Row, row: _Row) -> Record:
    if any(row.cells[len(header.cells) :]):
        raise Refusal(
            f"line {row.line}: this row has more cells than the header. "
            "Put quotes around a value that holds the separator."
        )
    found = Findings()
    for title, cell in zip(header.cells, row.cells, strict=False):
        if cell and (key := key_for(title)):
            take_cell(found, key, title, cell)
    return Record(found, lambda _key: row.line)
