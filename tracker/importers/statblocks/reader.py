"""Every stat block in a text."""

import re
from collections.abc import Iterator

from rules.refusal import Refusal
from tracker.importers.reading import NothingToRead, Reading
from tracker.importers.statblocks.blocks import find_blocks
from tracker.importers.statblocks.character_sheets import without_boxes
from tracker.importers.statblocks.creature import read_block
from tracker.importers.statblocks.dragons import with_dragons
from tracker.importers.statblocks.markup import plain_lines
from tracker.importers.statblocks.spellings import respelled, with_labelled_weapons
from tracker.importers.statblocks.tables import with_tabs_for_spaces, without_tables
from tracker.importers.statblocks.wrapping import unwrapped

_MOST_LINES = 200_000
# Quick to look for, and absent from most pages that hold no creature.
_HINT = re.compile(r"(?i)\b(?:hp|hd|ac|hit[\W_]{0,3}(?:points|dic?e)|armou?r\Wclass)")


def read_statblocks(text: str) -> list[Reading | Refusal]:
    """Returns a reading for each block, or the reason why it couldn't be read."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal(f"this is more than {_MOST_LINES:,} lines. Split the file.")
    results = list(_results(text)) if _HINT.search(text.replace("_", " ")) else []
    if not results:
        raise NothingToRead(
            "no stat block was found. One needs a name and labelled figures, such as "
            "'Hit Dice: 4d12 (26 hp)' or 'hp 26; AC 15'."
        )
    return results


def _results(text: str) -> Iterator[Reading | Refusal]:
    lines = [respelled(line) for line in plain_lines(with_tabs_for_spaces(text))]
    lines = unwrapped(without_tables(without_boxes(with_dragons(lines))))
    for block in find_blocks([with_labelled_weapons(line) for line in lines]):
        try:
            yield block if isinstance(block, Refusal) else read_block(block)
        except Refusal as refusal:
            yield refusal
