"""A recap as one HTML page, with no script and nothing to fetch."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from html import escape
from importlib.resources import files

from tracker.export import wording
from tracker.export.chart import hp_chart
from tracker.export.model import Recap, RecapPart, Tally


def write_html(recap: Recap) -> Iterator[str]:
    yield _head(recap.title)
    yield f"<header><h1>{escape(recap.title)}</h1>"
    yield f'<p class="aside">{wording.subtitle(recap)}</p></header>\n<main>\n'
    yield from _still_open(recap)
    if recap.totals:
        yield "<section><h2>The party in all</h2>\n"
        yield from _table(recap, recap.totals)
        yield "</section>\n"
    yield from _contents(recap)
    for part in recap.parts:
        yield from _part(recap, part)
    yield "</main>\n</body>\n</html>\n"


def _head(title: str) -> str:
    style = files("tracker.export").joinpath("page.css").read_text("utf-8")
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n</head>\n<body>\n"
    )


def _still_open(recap: Recap) -> Iterator[str]:
    yield '<section class="open"><h2>Still open</h2>\n'
    if recap.still_open:
        yield from _pairs(wording.open_by_creature(recap))
    else:
        yield "<p>Nothing.</p>"
    yield "</section>\n"


def _contents(recap: Recap) -> Iterator[str]:
    fights = [part for part in recap.parts if part.fight]
    if len(fights) > 1:
        yield "<nav><h2>Fights</h2><ol>\n"
        for part in fights:
            yield f'<li><a href="#fight-{part.fight}">{escape(part.title)}</a> '
            yield f'<span class="aside">{wording.summary(part)}</span></li>\n'
        yield "</ol></nav>\n"


def _part(recap: Recap, part: RecapPart) -> Iterator[str]:
    yield f'<section class="fight" id="fight-{part.fight}">' if part.fight else "<section>"
    yield f"<h2>{escape(wording.heading(part))}</h2>"
    yield f'<p class="aside">{wording.summary(part)}</p>\n'
    yield from hp_chart(part)
    if part.tallies:
        yield from _table(recap, part.tallies)
    lists = {
        "Turning points": [(wording.moment(each.when), [each.text]) for each in part.highlights],
        "Defeated": [(foe.name, [wording.defeat(foe)]) for foe in part.defeated],
        "Notes": [(wording.note_label(recap, note), [note.text]) for note in part.notes],
    }
    for heading, pairs in lists.items():
        if pairs:
            yield f"<h3>{heading}</h3>\n"
            yield from _pairs(pairs)
    yield from _log(part, unfolded=len(recap.parts) == 1)
    yield "</section>\n"


def _pairs(pairs: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    """Yields a description list, in which a run of equal terms is named once."""
    yield "<dl>\n"
    latest = None
    for term, texts in pairs:
        if term != latest:
            yield f"<dt>{escape(term)}</dt>"
        yield from (f"<dd>{escape(text)}</dd>\n" for text in texts)
        latest = term
    yield "</dl>\n"


def _table(recap: Recap, tallies: Sequence[Tally]) -> Iterator[str]:
    names, *columns = wording.tally_columns(recap, tallies)
    aligned = [' class="number"' if column.numeric else "" for column in columns]
    yield f'<table><thead><tr><th scope="col">{names.heading}</th>'
    for column, alignment in zip(columns, aligned, strict=True):
        yield f'<th scope="col"{alignment}>{column.heading}</th>'
    yield "</tr></thead><tbody>\n"
    for row, name in enumerate(names.cells):
        yield f'<tr><th scope="row">{escape(name)}</th>'
        for column, alignment in zip(columns, aligned, strict=True):
            yield f"<td{alignment}>{escape(column.cells[row])}</td>"
        yield "</tr>\n"
    yield "</tbody></table>\n"


def _log(part: RecapPart, *, unfolded: bool) -> Iterator[str]:
    yield f"<details{' open' if unfolded else ''}><summary>Log</summary>\n"
    for passage in part.log:
        yield f"<h4>{wording.moment(passage.when)}</h4><ul>\n"
        yield from (f'<li class="{line.tone}">{escape(line.text)}</li>\n' for line in passage.lines)
        yield "</ul>\n"
    yield "</details>\n"
