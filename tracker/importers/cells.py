"""A spreadsheet's cells as values. A cell that is not understood costs only itself."""

import re
from collections.abc import Iterable

from rules.model.base import SAVES, SCORES
from tracker.importers.findings import can_hold
from tracker.importers.reading import CORE_FIGURES
from tracker.sheets.keys import KEYS, read_value
from tracker.sheets.phrases import is_nothing

_FIGURES = ("hp", "max_hp", "touch", "flat", "sr", *CORE_FIGURES)
# `17 (19 with shield)`, or `30 ft., fly 60 ft.`
_FIGURE_AND_ASIDE = re.compile(r"([+−-]?\d+(?: ?(?:ft\.?|feet))?)(?: ?\(|[,;] [a-z])")
_SIGNED = ("init", "bab", "heal", *SAVES)
# Several columns of these make one list.
_JOINERS = {"attacks": " or ", "notes": "\n", "feats": ", "}


def row_values(cells: Iterable[tuple[str, str, str]]) -> tuple[dict[str, str], list[str]]:
    """Takes each cell's key, header and text. Returns the values, and what wasn't understood."""
    values: dict[str, str] = {}
    unread = []
    for key, header, cell in cells:
        if key == "level" and re.match(r"\d+d\d", cell):
            key = "hit_dice"
        text = _undressed(key, cell)
        aside = _FIGURE_AND_ASIDE.match(text)
        if aside and key in _FIGURES:
            unread.append(f"{header}: all after {aside[1]} in {cell}")
            text = aside[1]
        if not text:
            continue
        if key in ("hp", "max_hp") or key not in KEYS or can_hold(key, text):
            other = _merge(values, key, text)
        else:
            other = cell
        if other:
            unread.append(f"{header}: {other}")
    return values, unread


def _merge(values: dict[str, str], key: str, text: str) -> str:
    """Adds the text to the values, and returns what was left out if two columns disagree."""
    earlier = values.setdefault(key, text)
    if earlier == text or (is_nothing(text) and key not in SCORES):
        return ""
    if key in _JOINERS:
        values[key] = text if is_nothing(earlier) else f"{earlier}{_JOINERS[key]}{text}"
        return ""
    if key not in KEYS or not (can_hold(key, text) and can_hold(key, earlier)):
        return text
    if key == "hp" and read_value(key, text) > read_value(key, earlier):  # The less is what's left.
        values[key] = text
        return earlier
    return "" if read_value(key, text) == read_value(key, earlier) else text


def _maximum(cell: str) -> str:
    """Returns the maximum from a cell such as `12/20`, and any other cell as it is."""
    both = re.fullmatch(r"(-?\d+) ?/ ?(\d+)", cell)
    return both[2] if both and int(both[1]) <= int(both[2]) else cell


def _undressed(key: str, cell: str) -> str:
    """Makes plain numbers of such cells as `'+2`, `14.00`, `10 500`, `16 (+3)` and `+6/+1`."""
    if key in ("name", "notes") or len(cell) > 40:
        return cell
    if key == "bab":
        cell = re.sub(r"(?: ?/ ?\+?\d+)+$", "", cell)
    if key in ("hp", "max_hp"):
        cell = _maximum(re.sub(r"(?i) ?hp$", "", cell))
    if key == "level":
        cell = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", cell)
    if key in SCORES:
        cell = re.sub(r" ?\([+−–-]?\d+\)$", "", cell)
    thousands = r"[\s'’.]" if key == "xp" else r"[\s'’]"
    if re.fullmatch(rf"\d{{1,3}}(?:{thousands}\d{{3}})+", cell):
        return re.sub(r"\D", "", cell)
    if negative := re.fullmatch(r"\((\d+)\)|(\d+)-", cell):  # as accounts write it
        return f"-{negative[1] or negative[2]}" if key in _SIGNED else cell
    if re.fullmatch(r"-?\d(?:\.\d+)?[Ee]\+0\d", cell):
        cell = str(float(cell))
    return re.sub(r"^['=](?=[+-]?\d)|(?<=\d)[.,]00?$", "", cell)
