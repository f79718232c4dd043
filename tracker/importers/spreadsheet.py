"""A party or an encounter as a spreadsheet saves it, a creature to a row or to a column."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.importers.cells import row_values
from tracker.importers.headers import key_for
from tracker.importers.reading import MAX_READINGS, NothingToRead, Reading, check_total
from tracker.importers.records import RawCreature, read_records
from tracker.system.text import printable

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 40  # that may stand above the header
_MOST_COLUMNS = 500
_SUMMARIES = re.compile(r"(?i)(?:grand |party )?(?:totals?|sum|average|avg)\b:?")


class _Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def keys(self) -> list[str | None]:
        return [key_for(cell) for cell in self.cells[:_MOST_COLUMNS]]

    @property
    def is_header(self) -> bool:
        keys = self.keys
        return "name" in keys and ("hp" in keys or "max_hp" in keys)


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
    records = [_record(header, row) for row in body if _is_creature(header, row)]
    if not records:
        raise Refusal(f"line {header.line}: there are no creatures under this header.")
    columns = zip(header.cells, header.keys, strict=False)
    ignored = tuple(printable(title[:40]) for title, key in columns if title and not key)
    ignored += tuple(
        f"column {place + 1} (no header)"
        for place, title in enumerate(header.cells[:_MOST_COLUMNS])
        if not title and any(any(row.cells[place : place + 1]) for row in body)
    )
    return [replace(reading, ignored=ignored) for reading in read_records(records)]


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


def _opening(text: str, separator: str, rows: int) -> list[_Row]:
    return list(islice(_rows(text[:100_000], separator), rows))


def _separator(text: str) -> str | None:
    """Returns the separator with which some row reads as a header."""
    for separator in _SEPARATORS:
        if any(row.is_header for row in _opening(text, separator, _TITLE_ROWS)):
            return separator
    return None


def _turned(text: str) -> list[_Row]:
    """Returns the rows of a sheet that has its headers down the side."""
    for separator in _SEPARATORS:
        rows = [row for row in _opening(text, separator, _MOST_COLUMNS) if any(row.cells[1:])]
        columns = islice(zip_longest(*(row.cells for row in rows), fillvalue=""), _MOST_COLUMNS)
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


def _record(header: _Row, row: _Row) -> RawCreature:
    if any(row.cells[len(header.cells) :]):
        raise Refusal(
            f"line {row.line}: this row has more cells than the header. "
            "Put quotes around a value that holds the separator."
        )
    cells = zip(header.keys, header.cells, row.cells, strict=False)
    values, unread = row_values((key, title, cell) for key, title, cell in cells if key)
    return RawCreature(values, lambda _key: row.line, tuple(unread), lenient=True)
