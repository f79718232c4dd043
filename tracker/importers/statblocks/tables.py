"""Tables, turned into labelled lines: a creature's column after another's."""

import re
from collections.abc import Iterator
from textwrap import dedent

from tracker.importers.reading import check_total
from tracker.importers.statblocks.labels import ANY_NAME, FIGURE_NAME, opens_with_label
from tracker.importers.statblocks.lines import SourceLine

_HP = re.compile(r"\d hp\)", re.IGNORECASE)
_HIT_DICE_ROW = re.compile(r"(?:hit dice|hd|hit points|hp) ?:?\t++d?\d", re.IGNORECASE)
_LONGEST_GAP = 3  # lines of a cell that ran over, between two rows


def without_tables(lines: list[SourceLine]) -> list[SourceLine]:
    return [line for rows in _runs(_under_their_labels(lines)) for line in _by_column(rows)]


def with_tabs_for_spaces(text: str) -> str:
    """Puts tabs between columns that only runs of spaces keep apart."""
    unmarked = (line for line in text.split("\n") if not re.search(r"[\t|<]", line))
    if any(len(_HP.findall(line)) > 1 for line in unmarked):
        return re.sub(r"  ++", "\t", dedent(text))
    return text


def _under_their_labels(lines: list[SourceLine]) -> list[SourceLine]:
    """Makes one labelled line of `Str Dex Con` over `12 14 13`."""
    paired: list[SourceLine] = []
    for line in lines:
        labels = _items(paired[-1].text) if paired and len(paired[-1].text) < 200 else []
        across = len(labels) > 2 and all(map(FIGURE_NAME.fullmatch, labels))
        if across and not line.text:
            continue
        values = _items(re.sub(r" ?\([+-]?\d+\)", "", line.text)) if across else []
        if across and len(values) == len(labels):
            text = "; ".join(map(" ".join, zip(labels, values, strict=True)))
            paired[-1] = paired[-1]._replace(text=text)
        else:
            paired.append(line)
    return paired


def _items(text: str) -> list[str]:
    return text.strip("\t").split("\t") if "\t" in text else text.split()


def _runs(lines: list[SourceLine]) -> Iterator[list[SourceLine]]:
    """Yields each table's rows, and each stretch of other lines."""
    table: list[SourceLine] = []
    gap: list[SourceLine] = []
    has_figures = False
    for index, line in enumerate(lines):
        if "\t" not in line.text:
            gap.append(line)
            continue
        ahead = lines[index : index + 4]
        apart = len(gap) > _LONGEST_GAP or any(between.heading for between in gap)
        apart |= bool(gap) and not any(map(_is_labelled, ahead))
        past_head = has_figures or (bool(gap) and len(table) > 4)
        if not table or apart or (past_head and _opens_table(ahead)):
            yield from (table, gap)
            table, gap, has_figures = [], [], False
        table += (*gap, line)
        gap = []
        has_figures |= bool(_HIT_DICE_ROW.match(line.text))
    yield from (table, gap)


def _opens_table(rows: list[SourceLine]) -> bool:
    """Tells whether a new table begins here, with names and types above Hit Dice."""
    first = rows[0].text.lower()
    head = not _is_labelled(rows[0]) or first.startswith(("size", "name", "hit dice", "hd"))
    return head and any(_HIT_DICE_ROW.match(row.text) for row in rows)


def _is_labelled(row: SourceLine) -> bool:
    label = row.cells[0]
    return bool(label) and (opens_with_label(row.text) or bool(ANY_NAME.fullmatch(label)))


def _by_column(rows: list[SourceLine]) -> list[SourceLine]:
    hit_dice = next((row for row in rows if _HIT_DICE_ROW.match(row.text)), None)
    cells = hit_dice.cells if hit_dice else []
    places = [place for place, cell in enumerate(cells) if place and re.match(r"\d|d\d", cell)]
    if len(places) < 2:
        return [row._replace(text="\t".join(filter(None, row.cells))) for row in rows]
    check_total(len(places) * len(rows) // 50)
    columns: list[list[SourceLine]] = [[] for _ in places]
    for row, label, values in _aligned(rows, places):
        for column, value in zip(columns, values, strict=True):
            if re.match(r"\(?same as ", value, re.IGNORECASE):
                value = values[0]
            if value:
                column.append(SourceLine(row.number, f"{label} {value}".strip(), in_column=True))
    return [line for column in columns for line in (*column, SourceLine(rows[-1].number, ""))]


def _aligned(rows: list[SourceLine], places: list[int]) -> list[tuple[SourceLine, str, list[str]]]:
    """Returns each row's label and values. One that slipped down fills the holes above it."""
    aligned: list[tuple[SourceLine, str, list[str]]] = []
    for row in rows:
        label, values = _label_and_values(row, places)
        filled = [value for value in values if value]
        if aligned and aligned[-1][1] and not label and len(filled) == aligned[-1][2].count(""):
            aligned[-1][2][:] = [value or filled.pop(0) for value in aligned[-1][2]]
        else:
            aligned.append((row, label, values))
    return aligned


def _label_and_values(row: SourceLine, places: list[int]) -> tuple[str, list[str]]:
    label, *cells = row.cells
    if not cells:
        return "", [""] * len(places)
    label, _, spilled = label.partition(":")
    if spilled.strip():
        cells.insert(0, spilled.strip())
    elif label and not _is_labelled(row) and sum(map(bool, cells)) < len(places):
        label, cells = "", [label, *cells]
    filled = [cell for cell in cells if cell]
    if len(filled) != len(places):
        filled = [cells[place - 1] if place <= len(cells) else "" for place in places]
    return f"{label}:" if label else "", filled
