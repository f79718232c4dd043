"""Figures in our notation, for the few abilities whose prose defeats reading."""

import re

from tracker.content.catalogue import our_catalogue
from tracker.content.usual import stand_ins
from tracker.importers.names import name_words
from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.subject import Draft, Subject
from tracker.sheets.abilities import describe_outcomes

_BLANK = r"\b(?:DICE|DC(?! \d+ [A-Z]))\b"
_SPELL = r"SPELL\(([a-z ]+)\)"
_FIGURE_ONLY_SAID = r'\bsay "[^"]*(?:\dd\d|DC \d)'


def stand_in(subject: Subject, page_text: str) -> list[Draft]:
    """Returns our entry for the ability, but only if the page prints the same DCs and dice."""
    words = set(name_words(subject.sheet.name))
    holders = (name for name, abilities in stand_ins().items() if subject.name in abilities)
    if not (fitting := [name for name in holders if set(name_words(name)) <= words]):
        return []
    entry = stand_ins()[max(fitting, key=len)][subject.name]
    lines = entry if isinstance(entry, dict) else {subject.name: entry}
    notation = " ".join(lines.values())
    dcs = re.findall(r"(?:\b(?:fort|ref|will|dc|poison|disease) |(?<= )\+)(\d+)", notation)
    printed = {
        *phrases.dice_in(page_text),
        *re.findall(r"\d+", page_text),
        subject.dc,
        subject.dice,
    }
    if not printed >= {*dcs, *phrases.dice_in(notation)}:
        return []
    dice = set(phrases.dice_in(subject.words))
    agreed = len({save.dc for save in phrases.saves_in(subject.words) if save.dc}) <= 1
    figures = {
        "DC": subject.dc or (phrases.dc_in(subject.words) if agreed else ""),
        "DICE": subject.dice or (dice.pop() if len(dice) == 1 else ""),
    }
    if not all(figures[blank] for blank in re.findall(_BLANK, notation)):
        return []
    filled = {
        name: re.sub(_BLANK, lambda blank: figures[blank[0]], " ".join(line.split()))
        for name, line in lines.items()
    }
    return [
        Draft.of(
            re.sub(_SPELL, _outcomes_of_spell, line),
            name=name,
            whole=not re.search(_FIGURE_ONLY_SAID, line),
        )
        for name, line in filled.items()
    ]


def _outcomes_of_spell(blank: re.Match[str]) -> str:
    return f"{{{describe_outcomes(our_catalogue('spells').ability(blank[1]))}}}"
