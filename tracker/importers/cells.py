"""A spreadsheet's cells as values. A cell that is not understood costs only itself."""

import re

from rules.model.base import SAVES, SCORES
from tracker.importers.findings import Findings
from tracker.importers.reading import CORE_FIGURES
from tracker.sheets.vocabulary import SIZE_LETTERS

_FIGURES = ("hp", "max_hp", "touch", "flat", "sr", *CORE_FIGURES)
# `17 (19 with shield)`, or `30 ft., fly 60 ft.`
_FIGURE_AND_ASIDE = re.compile(r"([+−-]?\d+(?: ?(?:ft\.?|feet))?)(?: ?\(|[,;] [a-z])")
_SIGNED = ("init", "bab", "heal", *SAVES)
# What is dropped from the end of a key's cell
_DRESSINGS: dict[str, str] = {
    "bab": r"(?: ?/ ?\+?\d+)+$",
    "level": r"(?<=\d)(?:st|nd|rd|th)$",
    **dict.fromkeys(("hp", "max_hp"), r"(?i) ?hp$"),
    **dict.fromkeys(SCORES, r" ?\([+−–-]?\d+\)$"),
}
_FROM_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def take_cell(found: Findings, key: str, header: str, cell: str) -> None:
    if key == "level" and re.match(r"\d+d\d", cell):
        key = "hit_dice"
    text, earlier = _undressed(key, cell), found.values.get(key, "")
    if key in _FIGURES and (aside := _FIGURE_AND_ASIDE.match(text)):
        found.unread.append(f"{header}: all after {aside[1]} in {cell}")
        text = aside[1]
    if key == "hp" and text.isdecimal() and earlier.isdecimal() and float(text) > float(earlier):
        found.values[key], text, cell = text, earlier, earlier  # The less is what is left today.
    found.take(key, text, f"{header}: {cell}")


def _undressed(key: str, cell: str) -> str:
    """Makes plain numbers of such cells as `'+2`, `14.00`, `10 500`, `16 (+3)` and `12/20`."""
    if key in ("name", "notes") or len(cell) > 40:
        return cell
    cell = re.sub(_DRESSINGS.get(key, "$"), "", cell.translate(_FROM_FULL_WIDTH))
    if key == "size":
        return SIZE_LETTERS.get(cell.lower(), cell)
    both = re.fullmatch(r"(-?\d+) ?/ ?(\d+)", cell)
    if key in ("hp", "max_hp") and both and int(both[1]) <= int(both[2]):
        return both[2]
    thousands = r"[\s'’.]" if key == "xp" else r"[\s'’]"
    if re.fullmatch(rf"\d{{1,3}}(?:{thousands}\d{{3}})+", cell):
        return re.sub(r"\D", "", cell)
    if negative := re.fullmatch(r"\((\d+)\)|(\d+)-", cell):  # as accounts write it
        return f"-{negative[1] or negative[2]}" if key in _SIGNED else cell
    if re.fullmatch(r"-?\d(?:\.\d+)?[Ee][+-]0\d", cell):
        cell = str(float(cell))
    return re.sub(r"^['=](?=[+-]?\d)|(?<=\d)[.,]00?$", "", cell)
