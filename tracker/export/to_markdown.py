"""A recap as Markdown, with GitHub's tables."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from tracker.export import wording
from tracker.export.model import Recap, RecapPart, Tally

_MARKUP = re.compile(
    r"""
      [\\`*_\[\]{}|~^$\#]
    | ^[-+=](?!\d)                    # a list or a rule
    | :(?=[^\s\d]) | (?<=\w)\.(?=\w)  # a bare address, which would become a link
    | (?<=[wW]{3})\.                  # GitHub links www. whatever follows it
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)")


def plain(text: str) -> str:
    """Escapes text, so that it renders as it was typed."""
    escaped = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text.strip()))
    # GitHub links an e-mail address even when it is escaped, but not across a word joiner.
    return html.escape(escaped, quote=False).replace("@", "@&#8288;")


def write_markdown(recap: Recap) -> Iterator[str]:
    yield f"# {plain(recap.title)}\n\n{wording.subtitle(recap)}\n"
    yield "\n## Still open\n\n"
    for name, texts in wording.open_by_creature(recap):
        yield f"- {plain(name)}\n"
        yield from (f"  - {plain(text)}\n" for text in texts)
    if not recap.still_open:
        yield "Nothing.\n"
    if recap.totals:
        yield "\n## The party in all\n"
        yield from _table(recap, recap.totals)
    for part in recap.parts:
        yield from _part(recap, part)


def _part(recap: Recap, part: RecapPart) -> Iterator[str]:
    yield f"\n## {plain(wording.heading(part))}\n\n{wording.summary(part)}\n"
    if part.tallies:
        yield from _table(recap, part.tallies)
    yield from _list(
        "### Turning points", [f"{wording.moment(h.when)}: {h.text}" for h in part.highlights]
    )
    yield from _list("### Defeated", [f"{f.name}: {wording.defeat(f)}" for f in part.defeated])
    yield from _list("### Notes", [f"{wording.note_label(recap, n)}: {n.text}" for n in part.notes])
    yield "\n### Log\n"
    for passage in part.log:
        lines = [line.text for line in passage.lines]
        yield from _list(f"#### {wording.moment(passage.when)}", lines)


def _list(heading: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield f"\n{heading}\n\n"
        yield from (f"- {plain(item)}\n" for item in items)


def _table(recap: Recap, tallies: Sequence[Tally]) -> Iterator[str]:
    columns = wording.tally_columns(recap, tallies)
    yield "\n"
    yield _row(column.heading for column in columns)
    yield _row("--:" if column.numeric else "---" for column in columns)
    for cells in zip(*(column.cells for column in columns), strict=True):
        yield _row(map(plain, cells))


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"
