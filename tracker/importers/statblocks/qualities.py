"""Defences and traits, from a block's special qualities."""

import re

from rules.model.sheet import RULE_TRAITS
from tracker.importers.statblocks.defences import PrintedDefences
from tracker.sheets.phrases import split_list
from tracker.sheets.vocabulary import unique

_IMPLIED_TRAITS = {
    r"natural cunning": "uncanny-dodge",
    r"(?:sun|day)light (?:powerless|vulnerab)|vulnerability to sunlight": "harmed-by-sunlight",
    r"light sensitivity": "light-sensitivity",
    r"light blindness": "light-blindness",
}


def qualities_in(text: str, subtypes: str) -> dict[str, str]:
    """Reads the printed qualities. What a type or a subtype brings is left to the rules."""
    defences = PrintedDefences(text)
    text = text.lower().replace(":", " ").replace("  ", " ")
    immune = tuple(defences.immune)
    if re.search(r"immun\w+ (?:to )?weapon damage", text):
        immune += ("bludgeoning", "piercing", "slashing")
    if re.search(r"immun\w+ (?:to )?magic\b(?! (?:sleep|missile))|\bmagic immunity", text):
        immune += ("magic",)
    if re.search(r"can(?:'t|not) be tripped", text):
        immune += ("tripping",)
    # Older blocks give these two subtypes among the qualities.
    marks = (*split_list(subtypes), *re.findall(r"\b(fire|cold) subtype", text))
    return defences.values() | {
        "immune": ", ".join(unique(immune)),
        "vulnerable": ", ".join(defences.vulnerable),
        "subtypes": ", ".join(unique(mark.lower() for mark in marks)),
        "traits": ", ".join(_traits(f"{text}, {subtypes.lower()}")),
    }


def _traits(text: str) -> list[str]:
    pattern = "|".join(trait.replace("-", "[ -]") for trait in RULE_TRAITS)
    found = re.findall(rf"\b({pattern})\b(?! touch)", text)
    implied = (trait for words, trait in _IMPLIED_TRAITS.items() if re.search(words, text))
    return [*found, *implied]
