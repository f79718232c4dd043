"""What stands above a block's figures: its name, number, size, type and classes."""

import re

from rules.limits import MAX_NAME
from tracker.importers.names import singular
from tracker.sheets.vocabulary import (
    CASTING_CLASSES,
    CLASS_ABBREVIATIONS,
    SIZE_LETTERS,
    SIZES,
    TYPES,
)

_SIZE, _TYPE = "|".join(SIZES), "|".join(TYPES)
_CLASS = "|".join(sorted({*CLASS_ABBREVIATIONS.values(), *CASTING_CLASSES}))
_ALIGNMENT = (
    r"(?:(?:always|usually|often) )?"
    r"(?:(?:lawful|chaotic|neutral|true) )?(?:good|evil|neutral|[LNC][GNE]|N)"
)
_SIZE_AND_TYPE = re.compile(
    rf"(?i)\b(?:{_ALIGNMENT},? )?({_SIZE})(?:-sized?)? ({_TYPE}|beast|shapechanger)"
    r"(?: ?[(\[]([^()\[\]]*+)[)\]]|(?= ?(?:[;,.\t]|$)))"
)
_CLASS_LEVELS = re.compile(
    rf"(?i)\b(\d\d?)(?:st|nd|rd|th)[- ]level (?:\w+ )??({_CLASS})\b"
    rf"|\b({_CLASS}|{'|'.join(CLASS_ABBREVIATIONS)}) ?(\d\d?)\b"
)
_SEX = re.compile(r"(?i)\b(?:fe)?male\b")
SECTION = re.compile(
    r"(?i)(?:defen[cs]es?|offen[cs]e|statistics|stats|ecology|tactics|combat|description"
    r"|special abilities|abilities|saves|attacks|skills|feats):?"
)
_NO_TITLE = re.compile(r"(?i)(?:when|while|without|if|base statistics|source|page)\b")
_VERB = re.compile(r"\b(?:has|have|is|are|can|with|its?|their)\b")


def name_in(text: str) -> str:
    """The name that a line opens with, or nothing if the line is prose or only describes."""
    text = text[:300].strip()
    for pattern in (_SIZE_AND_TYPE, _SEX):
        if found := pattern.search(text):
            text = text[: found.start()]
    name = re.sub(r"(?i)\(CR [^()]*\)", "", text).partition(";")[0].strip(" \t:,-(")
    if _is_prose(name) or SECTION.fullmatch(name) or re.fullmatch(f"(?i){_ALIGNMENT}", name):
        return ""
    return name.rstrip(".") if re.match(r"[\"']?(?:\d+\S* )?[^\W\d]", name) else ""


def _is_prose(text: str) -> bool:
    most_words = 3 if text.endswith((".", "!")) else 9
    too_long = len(text.split()) > most_words or len(text) > MAX_NAME
    return too_long or bool(_NO_TITLE.match(text) or _VERB.search(text))


def describes(text: str) -> bool:
    """`Human fighter 5` says what a creature is, and is its name only if nothing else is."""
    return text.lower() in TYPES or any(found[3] for found in _CLASS_LEVELS.finditer(text[:300]))


def name_and_count(title: str) -> tuple[str, int]:
    name = re.sub(r"(?i)^sample ", "", re.sub(r", ?", ", ", " ".join(title.split())))
    if re.sub(r"x ?\d+$", "", name).isupper() or name.islower():
        name = re.sub(r"(?<![\w'])[^\W\d]", lambda letter: letter[0].upper(), name.lower())
    counted = re.fullmatch(r"(?P<name>.+?) ?(?:\((\d{1,3})\)|\b[xX] ?(\d{1,3}))", name)
    if counted:
        name, count = counted["name"], int(counted[2] or counted[3])
    elif counted := re.fullmatch(r"(\d{1,3})x? (.+)", name):
        name, count = counted[2], int(counted[1])
    else:
        return name, 1
    return singular(name) if count > 1 else name, max(1, count)


def size_and_type(descriptions: list[str], labelled: str) -> dict[str, str]:
    """From `Large Giant (Cold)` anywhere above the figures, or else from their own labels."""
    for text in (labelled, *descriptions):
        if found := _SIZE_AND_TYPE.search(text):
            return {"size": found[1], "type": found[2], "subtypes": found[3] or ""}
    size = re.search(rf"(?i)\b({_SIZE}|[{''.join(SIZE_LETTERS)}])\b", labelled)
    kinds = (
        re.search(rf"(?i)(?:^|{opening})({_TYPE})(?: ?\(([^()]*+)\)|(?=[;,]|$))", text)
        for opening, text in ((r"\b", labelled), *(("; ", text) for text in descriptions))
    )
    kind = next(filter(None, kinds), None)
    return {
        "size": SIZE_LETTERS[size[1][0].lower()] if size else "",
        "type": kind[1] if kind else "",
        "subtypes": (kind[2] or "") if kind else "",
    }


def classes_in(descriptions: list[str]) -> list[tuple[str, int]]:
    for text in descriptions:
        if found := _CLASS_LEVELS.findall(text):
            return [(late or early, int(levels or nth)) for nth, early, late, levels in found]
    return []
