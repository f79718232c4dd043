"""What no key holds: it is kept as a note, known as background, or reported."""

import re

from rules.model.base import SAVES, SCORES
from tracker.importers.findings import Findings
from tracker.importers.statblocks.defences import HEADING
from tracker.importers.statblocks.kinds import describes, is_type_line
from tracker.importers.statblocks.labels import FIGURES, SECTION
from tracker.importers.statblocks.parts import Parts
from tracker.sheets.phrases import is_nothing, mask_brackets, split_list

# Each note's label, and its fields. Fields that name themselves need no label.
_NOTES = (
    ("Senses: ", ("senses", "perception")),
    ("Aura: ", ("aura",)),
    ("Special attacks: ", ("specials",)),
    ("Special qualities: ", ("qualities", "defences")),
    ("", ("spell_likes",)),
    ("", ("spells",)),
    ("", ("tactics",)),
    ("Grapple: ", ("grapple",)),
    ("", ("maneuvers", "reach")),
    ("Skills: ", ("skills",)),
    ("Languages: ", ("languages",)),
    ("Alignment: ", ("alignment",)),
    ("", ("gear",)),
)
# What the readers of figures take from a field, once its brackets are gone.
_NUMBER = r"[+-]? ?\d+|-|none|n/a"
_DICE_WORDS = r"(?:[\d +,/-]|d\d|plus|and|hp|hd|hit points|each)*"
_READ: dict[str, str] = {
    **dict.fromkeys(("hp", "hit_dice"), _DICE_WORDS),
    **dict.fromkeys(SCORES, rf"(?:- )?(?:{_NUMBER})(?: ?/? ?[+-]\d+| 0)?"),
    "ac": rf"(?:{_NUMBER})(?:[ ,/]+-?\d+ (?:touch|flat[- ]*footed|flat|ff))*",
    "bab": r"[\d +/-]+",
    "cr": r"0?,\d+|[\d/.]+",
    "saves": r"(?:[FRW]? ?[+-]\d+[ ,/]*){3}|",
    "scores": "",
}
_LAND_SPEED = re.compile(r"(?i)^(?:walk )?\d+ ?(?:ft|feet|')?\.?(?: ?\(\d+ sq\w*\.?\))?\.?")
_CONDITION = re.compile(r"(?i)\b(?:vs|against|with|without|while|when|if|or|in|for)\b")
# Feats and bonuses that apply now and then are printed after these.
_ANNOTATED = ("ac", "touch", "flat", *SAVES)


def take_leftovers(parts: Parts, taken: set[str], found: Findings) -> tuple[str, ...]:
    """Sorts all but the `taken` fields and items, and returns those that are background."""
    fields, notes, unread = parts.fields, found.kept, found.unread
    unread += parts.strays
    for key, value in fields.items():
        if key == "speed":
            if _LAND_SPEED.sub("", value):
                notes.append(f"Speed: {value}")
        elif key == "name":
            unread += (clause for clause in split_list(value, ";")[1:] if not describes(clause))
        elif key in FIGURES or key in _READ:
            conditional, odd = _after_figure(key, value)
            unread += odd
            if conditional:
                notes.append(f"{parts.labels[key]} {value}")
    for label, keys in _NOTES:
        texts = (_without(fields.get(key, ""), taken) for key in keys)
        if text := "; ".join(each for each in texts if not is_nothing(each)):
            notes.append(label + text)
    background = split_list(fields.get("background", ""), ";")
    lines = [f"{len(parts.prose)} lines of description"] if parts.prose else []
    return (*background, *lines)


def _without(text: str, taken: set[str]) -> str:
    if text in taken:
        return ""
    items = split_list(text)
    if taken.isdisjoint(items):
        return text
    return ", ".join(item for item in items if item not in taken)


def _after_figure(key: str, value: str) -> tuple[bool, list[str]]:
    """Returns whether the figure has a condition, and any clauses that mean nothing."""
    outside = re.sub(r"\(_*\)?", "", mask_brackets(value))
    has_aside = bool(re.match(r"[^;(]*\([^()]*[a-z]{2}", value))
    conditional = has_aside and key in (*SAVES, *SCORES, "cr")
    read = re.match(_READ.get(key, _NUMBER), outside, re.IGNORECASE)
    odd = []
    for place, clause in enumerate(outside[read.end() if read else 0 :].split(";")):
        clause = clause.strip(" ,.:/)")
        if not clause or SECTION.fullmatch(clause) or _is_read_elsewhere(key, clause):
            continue
        if _CONDITION.search(clause) or (place and (key in _ANNOTATED or conditional)):
            conditional = True
        else:
            odd.append(clause)
    return conditional, odd


def _is_read_elsewhere(key: str, clause: str) -> bool:
    if is_type_line(clause):
        return True
    if key in ("hp", "hit_dice"):
        return bool(HEADING.match(clause.lower()) or re.fullmatch(r"[\d,]+ ?hp", clause))
    return key == "cr" and describes(clause)
