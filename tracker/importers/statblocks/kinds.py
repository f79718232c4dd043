"""What the unlabelled lines above a block's figures say: size, type, alignment and classes."""

import re
from collections.abc import Iterable

from tracker.sheets.phrases import first_group, mask_brackets
from tracker.sheets.vocabulary import (
    CASTING_CLASSES,
    CLASS_ABBREVIATIONS,
    SIZE_LETTERS,
    SIZES,
    TYPES,
)

_SIZE, _TYPE = "|".join(SIZES), "|".join(TYPES)
_CLASS = "|".join(sorted({*CLASS_ABBREVIATIONS, *CLASS_ABBREVIATIONS.values(), *CASTING_CLASSES}))
_ALIGNMENT = (
    r"(?:(?:always|usually|often) )?"
    r"(?:(?:lawful|chaotic|neutral|true) )?(?:good|evil|neutral|[LNC][GNE]|T?N)"
)
_SUBTYPES = r" ?[(\[]([^()\[\]]*+)[)\]]"
_SIZE_AND_TYPE = re.compile(
    rf"(?i)\b(?:{_ALIGNMENT},? )?({_SIZE})(?:-sized?)? ({_TYPE}|beast|shapechanger)"
    rf"(?:{_SUBTYPES}|(?= ?(?:[;,.\t]|$)))"
)
# A type of the author's own, or none.
_SIZE_AND_ANY = rf"({_SIZE})(?:-sized?)?(?: ([a-z][a-z' -]{{0,40}}?))?(?:{_SUBTYPES})?(?= ?(?:;|$))"
_ALIGNED_SIZE = re.compile(
    rf"(?i)(?:^|(?<=; ))(?:{_ALIGNMENT}|any(?: [\w-]+)?(?: alignment)?),? {_SIZE_AND_ANY}"
)
_BARE_SIZE = re.compile(rf"(?i)(?:^|(?<=; )){_SIZE_AND_ANY}")
_LABELLED_SIZE = re.compile(
    rf"(?i)\b({_SIZE}|(?:^|(?<=; ))[{''.join(SIZE_LETTERS)}])\b(?:-sized?)?"
)
# As in the patterns above, the second group is the type and the third its subtypes.
_BARE_TYPE = re.compile(rf"(?i)(?:^|; )({_ALIGNMENT} )?({_TYPE})(?:{_SUBTYPES}|(?=[;,]|$))")
_LABELLED_TYPE = re.compile(rf"(?i)()\b({_TYPE})\b(?:{_SUBTYPES})?")
_LABELLED_WORDS = re.compile(rf"(?i)([ ;,/]*)([a-z][a-z' -]*[a-z])(?:{_SUBTYPES})?")
_SEX = re.compile(r"(?i)\b(?:fe)?male\b")
_RACE = re.compile(r"(?i)(?:half-\w+|human|dwarf|elf|gnome|halfling|orc|drow)\b.* \w+ ?\d\d?$")
_ORDINAL_LEVEL = re.compile(rf"(?i)\b(\d\d?)(?:st|nd|rd|th)[- ]level (?:\w+ )??({_CLASS})\b")
_PATRON = r"(?: \([^()]*+\))?(?: of [^\W\d][\w.' -]{0,34}?)?"
_KNOWN_LEVELS = re.compile(rf"\b((?i:{_CLASS})){_PATRON} ?(\d\d?)\b")
_ANY_LEVELS = re.compile(
    rf"(?:(?<=/)([A-Za-z ]+?)|\b([A-Za-z]+)){_PATRON} ?(\d\d?)(?= ?(?:[/(;:,]|$))"
)


def description_start(text: str) -> int:
    """Returns where a line stops naming and begins to describe."""
    found = (pattern.search(text) for pattern in (_SIZE_AND_TYPE, _ALIGNED_SIZE, _SEX))
    return min((each.start() for each in found if each), default=len(text))


def is_alignment(text: str) -> bool:
    return bool(re.fullmatch(f"(?i){_ALIGNMENT}", text))


def is_type_line(text: str) -> bool:
    text = text[:300].strip()
    return bool(_SIZE_AND_TYPE.search(text) or _ALIGNED_SIZE.search(text) or _BARE_SIZE.match(text))


def is_class_line(text: str) -> bool:
    """Tells whether it gives class levels, even of a class that the SRD lacks."""
    text = text[:300].strip(" :;,")
    unknown = re.search(rf"\S [a-z]{{3,}}{_PATRON} \d\d?(?:$|/| \()|[a-z] ?\d\d?/[A-Za-z]", text)
    return bool(_KNOWN_LEVELS.search(text) or _RACE.match(text) or unknown)


def describes(text: str) -> bool:
    """Tells whether the text says what a creature is, in one of the ways that are read."""
    bare = text.partition("(")[0].strip().lower()
    marked = _SEX.search(text) or _ORDINAL_LEVEL.search(text) or is_alignment(bare)
    return bool(marked) or bare in TYPES or is_type_line(text) or is_class_line(text)


def alignment_in(descriptions: list[str]) -> str:
    opening = (
        rf"(?i)(?:^|[;,] | (?=(?-i:[LNC][GNE]) ))({_ALIGNMENT})(?:,? (?:{_SIZE}|{_TYPE})\b|;|$)"
    )
    unbracketed = map(mask_brackets, descriptions)
    return next(filter(None, (first_group(opening, text) for text in unbracketed)), "")


def size_and_type(descriptions: list[str], labelled: str, name: str) -> dict[str, str]:
    """Reads them from a line such as `Large Giant (Cold)`, or else from their own labels."""
    size = kind = _first(_SIZE_AND_TYPE, (labelled, *descriptions)) or _first(
        _ALIGNED_SIZE, descriptions
    )
    if not size and labelled:
        size = _LABELLED_SIZE.search(labelled)
        rest = labelled.replace(size[0], "", 1) if size else labelled
        kind = _LABELLED_TYPE.search(rest) or _LABELLED_WORDS.match(rest)
    elif not size:
        size = _first(
            _BARE_SIZE, (d for d in descriptions if d.strip(":;, ").lower() != name.lower())
        )
        kind = _first(_BARE_TYPE, descriptions) or size
    return {
        "size": SIZE_LETTERS[size[1][0].lower()] if size else "",
        "type": (kind[2] or "") if kind else "",
        "subtypes": (kind[3] or "") if kind else "",
    }


def _first(pattern: re.Pattern[str], texts: Iterable[str]) -> re.Match[str] | None:
    return next(filter(None, map(pattern.search, texts)), None)


def race_in(background: str, descriptions: list[str]) -> str:
    """Returns the words that may name its race, from a label or from `Male elf wizard 5`."""
    lines = (text for text in descriptions if _SEX.search(text) or _RACE.match(text))
    line = re.sub(r"(?i).*\b(?:fe)?male\b", "", next(lines, ""))
    return first_group(r"(?i)\brace\W+([^;]+)", background) or line


def classes_in(descriptions: list[str]) -> list[tuple[str, int]]:
    for text in descriptions:
        if ordinals := _ORDINAL_LEVEL.findall(text):
            return [(name, int(levels)) for levels, name in ordinals]
        for clause in filter(is_class_line, text.split(";")):
            found = (*_ANY_LEVELS.finditer(clause.strip()), *_KNOWN_LEVELS.finditer(clause.strip()))
            by_end = {
                each.end(): (each[1] or each[2], int(each[each.lastindex or 0])) for each in found
            }
            return [by_end[end] for end in sorted(by_end)]
    return []
