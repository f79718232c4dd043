"""Poison and disease, in the SRD's words and in the one-line forms of later books."""

import re

from tracker.importers.statblocks.specials import omissions, phrases
from tracker.importers.statblocks.specials.consequences import (
    consequence,
    named_only,
    names_condition,
)
from tracker.importers.statblocks.specials.subject import Draft, Subject, trigger_with
from tracker.sheets.phrases import first_group

_TIME = rf"({phrases.AMOUNT}) {phrases.UNIT}"
_LONGEST_POISON = 800  # characters within which both of its stages are told
_BEFORE = r"(?<![^.;])([^.;]*?)\b"  # the words of a clause that lead up to a label
_STAGE_LABEL = r"^\W*(?:and |then )?(?:damage|effect)?(?: is| of)?\W*"


def read_poison(subject: Subject) -> Draft | None:
    text = subject.words
    if not (dc := subject.dc or phrases.dc_in(text)):
        return None
    does = _by_frequency(text, dc) if "frequency" in text else _in_two_stages(subject, dc)
    if not does:
        return None
    if re.search(r"\b(?:cone|cloud|cube|line)\b", text) and not subject.carriers():
        return Draft.of(*phrases.limits_in(text), "area", "tags poison", does)
    return Draft.of(_delivery(subject), "tags poison", does)


def _delivery(subject: Subject) -> str:
    """Returns its trigger, or nothing if no attack brings it and the GM must `use` it."""
    attacks = subject.carriers() or subject.attacks_in(subject.opening)
    return trigger_with("hit", attacks) if attacks else ""


def _in_two_stages(subject: Subject, dc: str) -> str:
    if subject.dice:
        return f"poison {dc}: {subject.dice}"
    stages = [_stage(each) for each in _stages_in(subject.words)]
    if len(stages) == 2 and all(stages):
        return f"poison {dc}: {stages[0]} then {stages[1]}"
    return _by_failures(subject.words, dc)


def _stages_in(text: str) -> tuple[str, ...]:
    """Returns the words for what comes at once and for what comes after a minute."""
    text = text[:_LONGEST_POISON].replace("no initial damage", "initial none")
    if both := re.search(rf"{_BEFORE}initial(?: and | ?[&/] ?)secondary([^.;]*)", text):
        stage = both[2] if _stage(both[2]) else both[1]
        return stage, stage
    forms = (
        rf"{_BEFORE}initial([^.]*?)[.,;]? (?:and )?(?:the )?secondary([^.;]*)",
        rf"{_BEFORE}(?:immediately|at once|initially)()([^.;]*) minutes? later",
        rf"{_BEFORE}then ()([^.;]*)",
        r"(?:^|[,;:)] )([^/,;.]+)()/([^/,;.]+)",
    )
    found = next(filter(None, (re.search(form, text) for form in forms)), None)
    if not found or re.search(r"\b(?:save|again|dc \d+\)?) or\b", text):
        return ()
    before, between, after = found.groups()
    if _stage(after):
        return between if _stage(between) else before, after
    return before, between  # `1d4 Dex initial, 2d4 Dex secondary`


def _stage(text: str) -> str:
    text = re.sub(_STAGE_LABEL, "", text).strip(" ,")
    if omissions.has_proviso(text):
        return ""
    return "nothing" if text in ("none", "0", "-") else consequence(text, "spell")


def _by_failures(text: str, dc: str) -> str:
    """Reads a poison told as `save or fall unconscious. After 1 minute, another save or…`."""
    failures = re.findall(r"(?:\bsave(?: again)?|\bdc \d+\)?) or ([^.;]+)", text)
    stages = [consequence(failure, "spell") for failure in failures]
    if len(stages) == 1 and stages[0] and not re.search("secondary|later", text):
        return f"fort {dc}: {stages[0]}"
    if len(stages) == 1 and not phrases.dice_in(failures[0]) and (named := named_only(failures[0])):
        return f"fort {dc}: {named}"
    if len(stages) == 2 and all(stages) and "1 minute" in text:
        first, second = stages
        if " for " not in first and not first[0].isdigit():
            first += " for 1m"
        return f"poison {dc}: {first} then {second}"
    return ""


def _by_frequency(text: str, dc: str) -> str:
    """Reads a poison told as `frequency 1/round for 4 rounds; effect 1d2 Str`."""
    often = re.search(r"frequency 1/(round|min)\w*\.?(?: for (\d+) |;)", text)
    effect = consequence(first_group(r"\beffect:? ([^;]+)", text), "spell")
    if not often or not effect or re.search(r"onset|secondary|initial", text):
        return ""
    unit, times = often[1][0], int(often[2] or 0)
    if times == 1:
        return f"fort {dc}: {effect}"
    cure = phrases.number(first_group(rf"\bcure:? ({phrases.COUNT})", text))
    again = f"fort {dc} {cure} passes end" if cure else f"fort {dc}"
    lasts = f" for {times - 1}{unit}" if times else ""
    when = "each turn" if unit == "r" else "every 1m"
    return f"fort {dc}: {effect} and poisoned{lasts} {when}: {again}: {effect}"


def disease_in(text: str, dc: str) -> str:
    onset = re.search(rf"\b(?:incubation(?: period| time)?|onset)(?: is| of|:)? {_TIME}", text)
    if not onset or not dc:
        return ""
    start = text.rfind(". ", 0, onset.start()) + 1
    harm = phrases.sentences(text[onset.end() :].lstrip(". "))[0]
    if not phrases.harms_in(harm):
        harm = text[start : onset.start()]
    harms = " and ".join(phrases.harms_in(harm))
    if (
        not harms
        or names_condition(harm)
        or len(phrases.dice_in(harm)) > len(phrases.harms_in(harm))
    ):
        return ""
    endless = re.search(r"continues until the victim|\bcure:? -|can only be cured", text)
    stubborn = re.search(r"\b(?:three|3) (?:consecutive|successful)", text)
    kind = "incurable disease" if endless else "stubborn disease" if stubborn else "disease"
    return f"{kind} {dc} after {phrases.span(onset[1], onset[2])}: {harms}"


def read_disease(subject: Subject) -> Draft | None:
    does = disease_in(subject.words, subject.dc or phrases.dc_in(subject.words))
    if not does:
        return None
    draft = Draft.of(_delivery(subject), does)
    return omissions.in_part(draft) if "another dc " in subject.text else draft
