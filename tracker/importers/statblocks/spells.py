"""A block's spell slots and prepared spells."""

import re

from tracker.importers.statblocks.labels import opens_with_label
from tracker.importers.statblocks.lines import SourceLine
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import CASTING_CLASSES

_OPENING = re.compile(r"(?i)(?:(\w{1,20}) )?spells (known|prepared)\b[ :]*(?:\((\d[\d/+]*))?")
_LEVEL = re.compile(
    r"(?i)(?:^|(?<=[ ;:]))(\d)(?:st|nd|rd|th)?(?: \(([^()]{1,20})\))? ?- ?(?=[a-z])"
)
_WIDEST_WRAPPED_LINE = 80


def spells_in(lines: list[SourceLine]) -> dict[str, str]:
    for index, line in enumerate(lines):
        if opening := _OPENING.search(line.text, 0, 120):
            below = (later.text for later in lines[index + 1 : index + 22] if later.text)
            return _read(opening, _levels([line.text[opening.end() :], *below]))
    return {}


def _levels(lines: list[str]) -> dict[int, tuple[str, str]]:
    """Each spell level's note in brackets, and its list."""
    levels: dict[int, tuple[str, str]] = {}
    for place, line in enumerate(lines):
        if place and not _LEVEL.match(line):
            if (
                opens_with_label(line)
                or len(line) > _WIDEST_WRAPPED_LINE
                or "spell" in line.lower()
            ):
                break
            continue
        parts = _LEVEL.split(line[:3000])[1:]
        for level, note, listed in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            levels.setdefault(int(level), (note or "", re.split(r"[;.]", listed)[0]))
    return levels


def _read(opening: re.Match[str], levels: dict[int, tuple[str, str]]) -> dict[str, str]:
    prepares = opening[2].lower() == "prepared"
    names = {level: _names(listed) if prepares else [] for level, (_, listed) in levels.items()}
    slots = {level: len(listed) for level, listed in names.items()}
    for level, (note, _) in levels.items():
        if daily := re.match(r"(\d\d?)(?:/day)?$", note):
            slots[level] = max(slots[level], int(daily[1]))
    for level, printed in enumerate((opening[3] or "").split("/"), min(min(levels, default=0), 1)):
        total = sum(map(int, re.findall(r"\d\d?", printed)))
        slots[level] = max(slots.get(level, 0), total)
    if not any(slots.values()):
        return {}
    _, ability = CASTING_CLASSES.get((opening[1] or "").lower(), ("", ""))
    return {
        "magic": "prepared" if prepares else "spontaneous",
        "casting": ability,
        "slots": "/".join(str(slots.get(level, 0)) for level in range(max(slots) + 1)),
        "prepared": "; ".join(
            f"{level}: {', '.join(held)}" for level, held in names.items() if held
        ),
    }


def _names(listed: str) -> list[str]:
    names = []
    for item in split_list(listed):
        times = re.search(r"\((\d)[,)]", item)
        name = re.sub(r"(?<=[a-z])D$", "", item.partition("(")[0].strip())  # D marks a domain spell
        names += [name.lower()] * (int(times[1]) if times else 1)
    return [name for name in names if name]
