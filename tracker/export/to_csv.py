"""A recap as one table. The `record` column says what each row is."""

import csv
import io
import re
from collections.abc import Iterator

from tracker.export.model import HitPoints, Portrait, Recap, RecapPart, Tally, When
from tracker.export.wording import defeat

COLUMNS = (
    *("part", "fight", "title", "round", "date", "record", "creature", "side", "cr"),
    *("dealt", "taken", "taken_nonlethal", "healed", "hp", "max_hp", "nonlethal", "text"),
)
Cells = dict[str, str | float | None]

# Where a spreadsheet would start a formula. In some countries it splits cells at semicolons.
_FORMULA = re.compile(r"^(?=\s*[-+=@－＋＝＠])|(?<=;)(?=\s*[-+=@－＋＝＠])")
_CR = re.compile(r"([0-9]{1,4})(?:/([1-9][0-9]?))?")


def write_csv(recap: Recap) -> Iterator[str]:
    table = io.StringIO()
    table.write("\ufeff")  # Without it, Excel doesn't read UTF-8.
    writer = csv.DictWriter(table, COLUMNS)
    writer.writeheader()
    writer.writerows({key: _inert(cell) for key, cell in row.items()} for row in _rows(recap))
    yield table.getvalue()


def _inert(cell: str | float | None) -> str | float | None:
    """Keeps a spreadsheet from taking a cell's text for a formula."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


def _rows(recap: Recap) -> Iterator[Cells]:
    for number, part in enumerate(recap.parts, start=1):
        place: Cells = {"part": number, "fight": part.fight, "title": part.title, "date": part.date}
        yield from (place | row for row in _part_rows(recap, part))
    for each in recap.still_open:
        who: Cells = {"creature": each.name, "side": each.side}
        yield _row("open", each.text, When(recap.date)) | who


def _part_rows(recap: Recap, part: RecapPart) -> Iterator[Cells]:
    for tally in part.tallies:
        yield _row("creature", tally.last.status) | _who(tally.last) | _sums(recap, tally)
    for foe in part.defeated:
        yield _row("defeated", defeat(foe)) | _who(foe)
    for highlight in part.highlights:
        yield _row(highlight.kind, highlight.text, highlight.when) | _who(highlight.tally.last)
    for tally in part.tallies:
        for sample in tally.samples:
            yield _row("hp", "", sample.when) | _who(tally.last) | _hit_points(sample.hit_points)
    for note in part.notes:
        yield _row("public note" if note.public else "note", note.text, note.when)
    for passage in part.log:
        yield from (_row("log", line.text, passage.when) for line in passage.lines)


def _row(record: str, text: str, when: When | None = None) -> Cells:
    row: Cells = {"record": record, "text": text}
    return row | {"round": when.round, "date": when.date} if when else row


def _who(portrait: Portrait) -> Cells:
    return {"creature": portrait.name, "side": portrait.side, "cr": _rating(portrait.cr)}


def _rating(cr: str | None) -> str | float | None:
    """Turns a CR into a number, since a spreadsheet would read 1/2 as a date."""
    if not (match := _CR.fullmatch(cr or "")):
        return cr
    return round(int(match[1]) / int(match[2]), 3) if match[2] else int(match[1])


def _sums(recap: Recap, tally: Tally) -> Cells:
    if not tally.last.hit_points:
        return {}
    sums = _hit_points(tally.last.hit_points) | {"taken": tally.taken, "healed": tally.healed}
    if recap.for_players:
        return sums
    return sums | {"dealt": tally.dealt, "taken_nonlethal": tally.nonlethal}


def _hit_points(hit_points: HitPoints) -> Cells:
    return {"hp": hit_points.hp, "max_hp": hit_points.max_hp, "nonlethal": hit_points.nonlethal}
