"""Every stat block in a text."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.importers.findings import Findings
from tracker.importers.reading import NothingToRead, Reading, Results, attempts
from tracker.importers.statblocks.blocks import Block, find_blocks, variants_in
from tracker.importers.statblocks.character_sheets import without_boxes
from tracker.importers.statblocks.creature import read_block
from tracker.importers.statblocks.dragons import with_dragons
from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.markup import plain_lines
from tracker.importers.statblocks.parts import gather, rows_of
from tracker.importers.statblocks.passages import Extent, Page
from tracker.importers.statblocks.spellings import respelled, with_labelled_weapons
from tracker.importers.statblocks.tables import with_tabs_for_spaces, without_tables
from tracker.importers.statblocks.titles import name_and_count
from tracker.importers.statblocks.wrapping import unwrapped

_MOST_LINES = 200_000
# Quick to look for, and absent from most pages that hold no creature.
_HINT = re.compile(r"(?i)\b(?:hp|hd|ac|hit[\W_]{0,3}(?:points|dic?e)|armou?r\Wclass)")


def read_statblocks(text: str) -> Results:
    """Returns a reading for each block, or the reason why it couldn't be read."""
    if text.count("\n") > _MOST_LINES:
        raise Refusal(f"this is more than {_MOST_LINES:,} lines. Split the file.")
    plain = plain_lines(with_tabs_for_spaces(text)) if _HINT.search(text.replace("_", " ")) else []
    lines = unwrapped(without_tables(without_boxes(with_dragons([*map(respelled, plain)]))))
    rows = rows_of(map(with_labelled_weapons, lines))
    blocks = attempts(
        list(find_blocks(rows)), _read, lambda one: f"line {one.line}, {_title(one)[0]}"
    )
    if results := [*variants_in(rows), *blocks]:
        return results
    raise NothingToRead(
        "no stat block was found. One needs a name and labelled figures, such as "
        "'Hit Dice: 4d12 (26 hp)' or 'hp 26; AC 15'."
    )


def read_printed(found: Findings, labelled: Iterable[str], paragraphs: Iterable[str]) -> Reading:
    """Reads one creature, of which another program has words as a stat block would print them."""
    head, prose = (plain_lines("\n".join(each)) for each in (labelled, paragraphs))
    rows = rows_of(map(respelled, head))
    lines = [*(row.line for row in rows), SourceLine(0, "Special Abilities"), *prose]
    page = Page(lines, [Extent(found.name, 0, 0, len(lines))])
    parts = gather(rows, found.name, 0, len(rows))
    return read_block(Block(0, found.name, [], parts, lines, page.prose_of(0)), found)


def _title(block: Block) -> tuple[str, int]:
    return name_and_count(block.title or "Creature")


def _read(block: Block) -> Reading:
    name, count = _title(block)
    return replace(read_block(block, Findings(name)), count=count)
