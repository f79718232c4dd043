"""A block's spell slots and prepared spells."""

import re

from tracker.importers.statblocks.labels import opens_with_label
from tracker.importers.statblocks.lines import DOMAIN_MARK, SourceLine
from tracker.importers.statblocks.passages import Prose
from tracker.importers.statblocks.specials.likeness import present_name
from tracker.sheets.phrases import first_group, split_list
from tracker.sheets.vocabulary import CASTING_CLASSES

_OPENING = re.compile(r"(?i)(?:(\w{1,20}) )?spells (known|prepared)\b[ :]*(?:\((\d[\d/+]*))?")
_LEVEL = re.compile(
    r"(?i)(?:^|(?<=[ ;:]))(\d)(?:st|nd|rd|th)?(?: \(([^()]{1,20})\))? ?- ?(?=[a-z])"
)
_WIDEST_WRAPPED_LINE = 80


def spells_in(lines: list[SourceLine], prose: Prose, listed: str) -> dict[str, str]:
    """Reads its own list if it has one, and else the one that it shares with its table."""
    values = _as_a_caster(prose.paragraph("spells"), listed)
    for texts in (prose.own_lines, [line.text for line in lines]):
        for index, text in enumerate(texts):
            if opening := _OPENING.search(text, 0, 120):
                below = list(filter(None, texts[index + 1 : index + 22]))
                heading = text[opening.start() : opening.end() + 60]
                printed = _read(opening, _levels([text[opening.end() :], *below]))
                if not printed:
                    continue
                printed |= _figures(heading, [text, *below])
                return values | {key: value for key, value in printed.items() if value}
    return values


def _as_a_caster(paragraph: str, listed: str) -> dict[str, str]:
    """Reads `casts spells as a 9th-level sorcerer`, or a dragon's level from its table."""
    found = re.search(
        rf"\bas (?:an? )?(?:(\d+)\w\w[- ]?level )?({'|'.join(CASTING_CLASSES)})",
        paragraph or first_group(r"caster level \w+ (\([^()]*)", listed),
    )
    level = (found and found[1]) or first_group(r"caster level (\d+)", listed)
    if not found or not level:
        return {}
    magic, score = CASTING_CLASSES[found[2]]
    return {"cl": level, "casts_as": found[2], "magic": magic, "casting": score}


def _figures(heading: str, lines: list[str]) -> dict[str, str]:
    """Returns the caster level, the DC of a level 0 spell, and the domains."""
    domains = first_group(
        r"\bDomains:? ([A-Z][a-z]+(?:,? (?:and )?[A-Z][a-z]+)*)", " ; ".join(lines[:14])
    )
    return {
        "cl": first_group(r"(?i)\b(?:cl|caster level) (\d+)", heading),
        "spell_dc": first_group(r"(?i)\bdc (\d+) ?\+ ?spell level", heading),
        "domains": ", ".join(re.findall(r"[A-Z][a-z]+", domains)),
    }


def _levels(lines: list[str]) -> dict[int, tuple[str, str]]:
    """Returns each spell level's note in brackets, and its list."""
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
    names = {level: _names(listed) for level, (_, listed) in levels.items()}
    slots = {level: len(listed) if prepares else 0 for level, listed in names.items()}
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
        "casts_as": (opening[1] or "").lower() if ability else "",
        "slots": "/".join(str(slots.get(level, 0)) for level in range(max(slots) + 1)),
        "prepared": "; ".join(
            f"{level}: {', '.join(held)}" for level, held in names.items() if held
        ),
    }


def _names(listed: str) -> list[str]:
    names = []
    for item in split_list(listed.replace(" 's", "'s")):
        times = re.search(r"\((\d)[,)]", item)
        name = item.partition("(")[0].strip()
        plain = re.sub(rf"(?<=[a-z])D$|{DOMAIN_MARK}", "", name).strip().lower()
        held = [present_name(plain)] * (int(times[1]) if times else 1)
        if held and plain and (DOMAIN_MARK in item or plain != name.lower()):
            held[0] += "*"
        names += held
    return [name for name in names if name]
