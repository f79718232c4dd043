"""A block's name and number, and how to tell a name from the lines around it."""

import re
from enum import IntEnum

from rules.limits import MAX_NAME
from tracker.importers.names import singular
from tracker.importers.statblocks import kinds
from tracker.importers.statblocks.labels import ANY_NAME, SECTION
from tracker.sheets.vocabulary import SIZES, TYPES

_NO_TITLE = re.compile(
    r"(?i)(?:when|while|without|if|base statistics|source|page|by|posted|created by|written by"
    r"|originally posted|last edited|edit|quote|spoiler|jump to|copyright|https?)\b"
)
VERB = re.compile(r"\b(?:has|have|is|are|can|with|its?|their)\b")


class Likeness(IntEnum):
    """How much a line looks like a name. The lowest near the figures is taken."""

    NAME = 0
    EITHER = 1  # `Town Guard 2` or `Tengu Swashbuckler 2`; `Huge Viper` or `Huge Warp-Spawn`
    DESCRIPTION = 2  # `Human fighter 5` is a name only if nothing else is.


def name_in(text: str) -> str:
    """Returns the name that a line opens with, or nothing if it is prose or only describes."""
    text = text[:300].strip()
    text = text[: kinds.description_start(text)]
    name = re.sub(r"(?i)\(CR [^()]*\)|\[edit\]", "", text).partition(";")[0].strip(" \t:,-(")
    parted = re.fullmatch(r"(.+?)(?:[,:]| -| \()\s*(\D.*\d)\)?", name)
    if parted and kinds.is_class_line(parted[2]) and not kinds.is_class_line(parted[1]):
        name = parted[1]
    if _is_prose(name) or _is_label(name) or kinds.is_alignment(name):
        return ""
    return name.rstrip(".") if re.match(r"[\"']?(?:\d+\S* )?[^\W\d]", name) else ""


def _is_prose(text: str) -> bool:
    most_words = 3 if text.endswith((".", "!")) else 9
    too_long = len(text.split()) > most_words or len(text) > MAX_NAME
    return too_long or bool(_NO_TITLE.match(text) or VERB.search(text))


def _is_label(text: str) -> bool:
    """Tells whether it is a label, alone or with a value that couldn't be read."""
    label = re.split(r"[:\t]", text)[0]
    return bool(SECTION.fullmatch(text) or ANY_NAME.fullmatch(label))


def may_follow_name(text: str) -> bool:
    """Tells whether it is like `Scourge of the North`, `the Red` or `Gunslinger 6`."""
    return bool(re.match(r"(?i)the |(?:\S+ ){1,2}of |\w+ \d\d?$", text))


def likeness(name: str, *, above_type: bool) -> Likeness:
    if name.lower() in TYPES or kinds.is_class_line(name):
        return Likeness.DESCRIPTION
    sized = name.lower().startswith(SIZES) and not above_type
    if sized or re.search(r"\w \w+ \d\d?$|\w[:\t] ?\w|^(?:An?|The) [a-z]", name):
        return Likeness.EITHER
    return Likeness.NAME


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
