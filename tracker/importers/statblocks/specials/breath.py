"""The breath weapons of true dragons, their crushing bulk, and frightful presence."""

import re

from tracker.content.usual import usual
from tracker.importers.statblocks.dragons import age_category
from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.consequences import consequence, named_only
from tracker.importers.statblocks.specials.general import read_general
from tracker.importers.statblocks.specials.subject import EXTRAORDINARY, Draft, Subject
from tracker.sheets.phrases import first_group


def read_dragon_breath(subject: Subject) -> list[Draft]:
    """Reads the dice and DC from the table of ages, and the kinds from the text."""
    shapes = re.findall(r"\b(?:line|cone) of ([^.,]+?)(?= and a|[.,])", subject.text)
    dice, dc = phrases.dice_in(subject.aside), phrases.dc_in(subject.aside)
    if not (shapes and dice and dc and (kinds := phrases.kinds_in(shapes[0]))):
        return []
    drafts = [Draft.of(usual("dragon")["breath"], "area", f"ref {dc} half: {dice[0]} {kinds[0]}")]
    if len(shapes) > 1:
        drafts.append(_gas(subject, shapes[1], dc))
    return drafts


def _gas(subject: Subject, gas: str, dc: str) -> Draft:
    name = gas if gas.endswith("gas") else f"{gas} gas"
    age, saves = age_category(subject.sheet.name), phrases.saves_in(subject.text)
    failure = first_group(r" save or ([^.]+)", subject.text)
    if not (age and saves and failure):
        return Draft((), name, whole=False)
    failure = re.sub(r" rounds plus 1 round per age category.*", f"+{age} rounds", failure)
    failure = re.sub(r"\b1 point (of \w+ damage) per age category.*", rf"{age} points \1", failure)
    if not (does := consequence(failure, "spell") or named_only(failure)):
        return Draft((), name, whole=False)
    shared = f"{usual('dragon')['breath']} shared with {subject.name}"
    tags = circumstances.tags_of(subject)
    return Draft.of(shared, "area", tags, f"{saves[0].kind} {dc}: {does}", name=name)


def read_bulk(subject: Subject) -> Draft | None:
    """Reads a dragon's crush or tail sweep, whose figures are among its special attacks."""
    dice, dc = phrases.dice_in(subject.aside), phrases.dc_in(subject.aside)
    size = phrases.size_limit_in(subject.words)
    if not subject.text and subject.sheet.type == "dragon":
        size = usual(subject.name)["size"]
    if not (dice and dc and size):
        return read_general(subject)
    blow = f"{dice[0]} {subject.kinds_of_blow()}"
    pins = "pinned" in subject.text or (usual(subject.name)["pins"] and not subject.text)
    does = f"ref {dc}: {blow} and pinned for 1r" if pins else f"ref {dc} half: {blow}"
    return Draft.of("area", f"affects {size}", EXTRAORDINARY, does)


def read_frightful_presence(subject: Subject) -> Draft | None:
    text, figures = subject.words, usual(subject.name)
    if not (dc := subject.dc or phrases.dc_in(text)):
        return None
    if subject.text and not re.search(r"(?:fewer|less) (?:hd|hit dice)|or (?:less|fewer) h", text):
        return read_general(subject)
    lasts = phrases.duration_in(first_group(r"shaken( [^.]*)", subject.text))
    weak = first_group(r"(\d+) or (?:less|fewer) (?:hd|hit dice)", text)
    if not subject.text:  # With no paragraph, the usual figures for its kind hold.
        lasts = figures["lasts"].get("pathfinder" if subject.pathfinder else subject.sheet.type, "")
        weak = weak or figures["panics"]
    if not (lasts and weak):
        return read_general(subject)
    dragons = ", not dragon" if "presence of other dragons" in text else ""
    return Draft.of(figures["does"].format(dc=dc, lasts=lasts, weak=weak, spared=dragons))
