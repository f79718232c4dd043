"""The parts of a sentence about an ability: its save, dice, time, limit and sizes.

Each takes lower-case text, and gives the notation for what it finds, or an empty string.
"""

import re
from typing import NamedTuple

from rules.model.base import SIZES
from rules.srd.defences import WEAPON_TYPES
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import DAMAGE_KINDS, ENERGIES, SCORE_WORDS, kind_of, unique

_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: str(n) for n, word in enumerate(_COUNTS, 1)} | {
    **dict.fromkeys(("a", "an", "once"), "1"),
    "twice": "2",
}
COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)})"
DICE = r"\d{1,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?![\dd]))?"
AMOUNT = rf"(?:{DICE}|\d{{1,4}})"
UNIT = r"(round|minute|hour|day|week)s?\b"
SIZE = "|".join(SIZES)
_SAVE = r"(fort|ref|will)(?:itude|lex)?\b"
SCORE = "|".join(SCORE_WORDS)
_HARM = re.compile(
    rf"(\bdrains? )?\b({AMOUNT}) (?:(?:more |additional )?points? (?:of )?)?"
    r"(permanent |temporary )?"
    rf"((?:(?:{SCORE})(?:,| and|, and) )*(?:{SCORE}))\b(?! penalty| check)( damage| drain)?"
)
_KIND_WORDS = {"crushing": "bludgeoning", "heat": "fire", "flame": "fire", "frost": "cold"}
_KIND = "|".join((*ENERGIES, *WEAPON_TYPES, "lightning", "nonlethal"))
_DAMAGE = re.compile(
    rf"(?<![\d,])\b({AMOUNT})(?: (?:hit )?points?(?: of)?)?"
    r"((?: (?!and \d|or |plus|to |of |round|minute|feet)[a-z]+){0,3}?) damage"
    rf"|\bdamage:? ({AMOUNT})\b(?! ?(?:{UNIT}|feet))((?: [a-z]+)?)"
    rf"|\b(?P<dice>{DICE})(?: points of)? (?P<kind>{_KIND})\b"
)
# The ways to name a save and its DC, with the DC first or last.
_SAVING_THROW = re.compile(
    rf"\bdc (?P<before>\d+),? (?P<first>{_SAVE})(?: sav(?:es?|ing throws?))?"
    rf"|\b(?P<second>{_SAVE})(?:(?: sav(?:es?|ing throws?))?(?: (?:for )?half| negates| partial)?"
    r"[,:]? \(?(?:(?:against|vs\.?|at) (?:a )?)?dc (?P<after>\d+)(?! ?\+|\d)\)?"
    r"| sav(?:es?|ing throws?)| (?=half|negates))"
)
_CHECK = re.compile(
    r"\bdc \d+ (?:[a-z]+ ){1,2}check|\bcheck \(?dc \d+|\b(?:escape artist|heal|break|escape) dc \d+"
)


class SavePhrase(NamedTuple):
    kind: str
    dc: str  # empty if it isn't beside the save
    start: int
    end: int


def number(word: str) -> str:
    return _NUMBERS.get(word, word).replace(" ", "")


def sentences(text: str) -> list[str]:
    return re.split(r"(?<!\bvs)\.\)? (?=\S)", text)


def saves_in(text: str) -> list[SavePhrase]:
    return [
        SavePhrase(
            first_group(_SAVE, found["first"] or found["second"]),
            found["before"] or found["after"] or "",
            *found.span(),
        )
        for found in _SAVING_THROW.finditer(text)
    ]


def dc_in(text: str) -> str:
    """Returns a DC that is printed as one number, and is no skill's."""
    return first_group(r"\bdc(?: is| of)? (\d+)\b(?! ?\+)", _CHECK.sub("", text)) or first_group(
        r"\bsave dc [^.\d]{0,80}\bis (\d+)\b(?! ?\+)", text
    )


def check_dc(check: str, text: str) -> str:
    return first_group(rf"dc (\d+) {check}", text) or first_group(
        rf"{check}(?: check)? \(?dc (\d+)", text
    )


def span(amount: str, unit: str) -> str:
    return f"{number(amount)}{unit[0]}"


def duration_in(text: str) -> str:
    lead = r"\b(?:for|lasts?|until|duration(?: of)?)(?: another| the next| up to)?"
    if found := re.search(rf"{lead} ({AMOUNT}(?:x10)?) {UNIT}", text):
        return span(found[1], found[2])
    return "good" if re.search(r"\bpermanent(?:ly)?\b", text) else ""


def limits_in(text: str) -> list[str]:
    """Returns its uses in a day or a week, and its time to recharge."""
    limits = []
    times = rf"\b(once|twice|{COUNT}(?= times| per))(?: times| uses)? (?:per|a|each) |\b(\d+)/"
    if found := re.search(rf"(?:{times})(day|night|week)\b", text):
        limits.append(f"{number(found[1] or found[2])}/{found[3].replace('night', 'day')}")
    waits = (
        rf"\b(?:once|usable)(?: once)? (?:every|per|in) ({AMOUNT}) {UNIT}",
        r"\b(?:(?<!affected )again (?:until|for|after)|wait"
        r"|recharg\w+(?: in| after| time)?:?|cooldown:?) "
        rf"\(?({AMOUNT}) {UNIT}",
        rf"(?:\b(?=every {DICE})|^|[,;] )every ({AMOUNT}) (round)s\b",
        r"\b(once|1)(?: per | an? | every |/)(minute|hour)\b",
        r"\b(once) (?:per|a) (round)\b",
    )
    if found := next(filter(None, (re.search(wait, text) for wait in waits)), None):
        limits.append(f"recharge {span(found[1], found[2])}")
    return limits


def caster_level_in(text: str) -> str:
    found = re.search(
        r"\b(?:caster level|cl)(?: is)? (\d+)|\b(\d+)(?:st|nd|rd|th)?[- ]?level "
        r"(?:caster|sorcerer|wizard|cleric|druid)|manifester level (\d+)",
        text,
    )
    return found[1] or found[2] or found[3] if found else ""


def harms_in(text: str) -> list[str]:
    """Reads ability damage and drain, which older books call permanent damage."""
    for_good = re.search(r"\bpermanently (?:lose|drain)", text)
    harms: list[str] = []
    for verb, dice, lasting, scores, noun in _HARM.findall(text):
        drains = noun == " drain" or "perm" in lasting or for_good or (verb and not noun)
        harms += (
            f"{number(dice)} {SCORE_WORDS[score]}{' drain' if drains else ''}"
            for score in re.findall(rf"\b(?:{SCORE})\b", scores)
        )
    return harms


def kinds_in(text: str) -> tuple[str, ...]:
    words = (kind_of(_KIND_WORDS.get(word, word)) for word in re.findall(r"[a-z]+", text))
    return unique(word for word in words if word in DAMAGE_KINDS)


def damage_in(text: str, untyped: str) -> str:
    """Reads all hit point damage as one hit. `untyped` is the kind of any that names none."""
    parts = []
    for found in _DAMAGE.finditer(_HARM.sub("harm", text)):
        kinds = " ".join(kinds_in(found[2] or found[5] or found["kind"] or ""))
        parts.append(f"{number(found[1] or found[3] or found['dice'])} {kinds or untyped}".strip())
    return " plus ".join(parts)


def dice_in(text: str) -> list[str]:
    return [number(dice) for dice in re.findall(rf"\b{DICE}", text)]


def size_limit_in(text: str) -> str:
    """Returns a test for the largest creature that it works on, or `any` for no limit."""
    steps = rf"\b({COUNT})(?: or more)? sizes?(?: categor(?:y|ies))?(?: or more)? (smaller|larger)"
    if found := re.search(steps, text):
        return f"size <= user{'-' if found[2] == 'smaller' else '+'}{number(found[1])}"
    named = rf"\b({SIZE})(?: size|-size)? (?:or|and) smaller|\bup to ({SIZE})\b"
    if found := re.search(named, text):
        return f"size <= {found[1] or found[2]}"
    if re.search(r"\b(?:its|own|same) size or smaller|up to its own size", text):
        return "size <= user"
    if re.search(r"\bsmaller (?:size )?than", text):
        return "size < user"
    return "any" if "any size" in text else ""
