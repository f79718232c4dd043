"""A block's spell slots and prepared spells."""

import re
from typing import NamedTuple

from tracker.importers.statblocks.labels import opens_with_label
from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.passages import Prose
from tracker.importers.statblocks.specials.spell_names import plain_spell, present_name
from tracker.sheets.career import describe_spells
from tracker.sheets.phrases import describe_counts, first_group, split_list
from tracker.sheets.vocabulary import CASTING_CLASSES, CLASS_ABBREVIATIONS

_OPENING = re.compile(r"(?i)(?:(\w{1,20}) )?spells (known|prepared)\b[ :]*(?:\((\d[\d/+]*))?")
_LEVEL = re.compile(
    r"(?i)(?:^|(?<=[ ;:]))(\d)(?:st|nd|rd|th)?(?: \(([^()]{1,20})\))? ?- ?(?=(?:\d ?x ?)?[a-z])"
)
_DOMAIN_MARK = re.compile(r"(?<=[a-zIVX)]) ?D(?=$| ?\()|[\[(]D[\])]|\(D, ?|, ?D(?=\))|\^D\^?")
_WIDEST_WRAPPED_LINE = 80


class _Spell(NamedTuple):
    name: str
    times: int
    dc: str
    is_domain: bool


def spells_in(lines: list[SourceLine], prose: Prose, listed: str) -> dict[str, str]:
    """Reads its own list if it has one, and else the one that it shares with its table."""
    values = _as_a_caster(prose.paragraph("spells"), listed)
    for texts in (prose.own_lines, [line.text for line in lines]):
        for index, text in enumerate(texts):
            if opening := _OPENING.search(text, 0, 120):
                below = list(filter(None, texts[index + 1 : index + 22]))
                heading = text[opening.start() : opening.end() + 60]
                whole = " ; ".join((text, *below[:13]))
                levels = _levels([text[opening.end() :], *below])
                if printed := _read(opening, levels, stars="domain" in whole.lower()):
                    printed |= _figures(heading, whole)
                    return values | {key: value for key, value in printed.items() if value}
    return values


def lists_in(text: str) -> int:
    """Counts the lists of spells in a text. Only the first of them is read."""
    return len(re.findall(r"Spells (?:Known|Prepared)", text))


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


def _figures(heading: str, text: str) -> dict[str, str]:
    """Returns the caster level, the DC of a level 0 spell, and the domains."""
    domains = first_group(r"\bDomains:? ([A-Z][a-z]+(?:,? (?:and )?[A-Z][a-z]+)*)", text)
    return {
        "cl": first_group(r"(?i)\b(?:cl|caster level) ?(\d+)", heading),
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


def _read(
    opening: re.Match[str], levels: dict[int, tuple[str, str]], *, stars: bool
) -> dict[str, str]:
    """Reads the lists. With `stars`, a star marks a domain spell, and is no footnote."""
    prepares = opening[2].lower() == "prepared"
    spells = {
        level: [_spell(item, stars) for item in split_list(listed.replace(" 's", "'s"))]
        for level, (_, listed) in levels.items()
    }
    names = {level: [n for each in listed for n in _held(each)] for level, listed in spells.items()}
    slots = {level: len(listed) if prepares else 0 for level, listed in names.items()}
    for level, (note, _) in levels.items():
        if daily := re.match(r"(\d\d?)(?:/day)?$", note):
            slots[level] = max(slots[level], int(daily[1]))
    for level, printed in enumerate((opening[3] or "").split("/"), min(min(levels, default=0), 1)):
        total = sum(map(int, re.findall(r"\d\d?", printed)))
        slots[level] = max(slots.get(level, 0), total)
    if not any(slots.values()):
        return {}
    caster = (opening[1] or "").lower()
    caster = CLASS_ABBREVIATIONS.get(caster, caster)
    _, ability = CASTING_CLASSES.get(caster, ("", ""))
    # Of a spell that is printed at two levels, the lower stands.
    highest_first = (each for level in sorted(spells, reverse=True) for each in spells[level])
    return {
        "magic": "prepared" if prepares else "spontaneous",
        "casting": ability,
        "casts_as": caster if ability else "",
        "slots": "/".join(str(slots.get(level, 0)) for level in range(max(slots) + 1)),
        "prepared": describe_spells({level: tuple(held) for level, held in names.items() if held}),
        "printed_dcs": describe_counts(
            {plain_spell(each.name)[0]: each.dc for each in highest_first if each.dc}
        ),
    }


def _spell(item: str, stars: bool) -> _Spell:
    """Reads `hold personD (2, DC 15)`, `bless x2` and their like."""
    bare = _DOMAIN_MARK.sub(lambda mark: "(" * mark[0].startswith("(D,"), item)
    times = re.search(r"\(x?(\d\d?)[,;)]|[,;] x?(\d)\)| x ?(\d\d?)\b|^(\d) ?x ?", bare)
    # Other capitals at the end of a name, and letters in brackets, name the book that it is from.
    name = re.sub(r"^\d ?x ?| x ?\d.*|[(\[*].*|(?<=[a-z])[A-Z]{1,4}\b", "", bare).strip().lower()
    return _Spell(
        name and present_name(name),
        int(times[times.lastindex or 0]) if times else 1,
        first_group(r"\bDC ?(\d+)", bare) if name else "",
        bare != item or (stars and "*" in item),
    )


def _held(spell: _Spell) -> list[str]:
    names = [spell.name] * spell.times if spell.name else []
    return [f"{names[0]}*", *names[1:]] if names and spell.is_domain else names
