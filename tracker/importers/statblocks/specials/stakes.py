"""Parts a paragraph at its saving throw, into what comes anyway, on a failure and on a pass."""

import re
from typing import NamedTuple

from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.phrases import SavePhrase
from tracker.sheets.phrases import first_group

_WHO = r"(?:those|anyone|(?:an? |any |all )?(?:living )?(?:creature|target|victim|opponent)s?)"
_THE_SAVE = r"(?: (?:on |at )?(?:the|this|its|their|an?) sav(?:es?|ing throws?))?"
_IF = r"(?:even )?if (?:the save|it|they|he or she|the \w+)"
_ON_FAILURE = re.compile(
    rf"(?:(?:on )?(?:a )?fail(?:ure|ed save)(?: means)?|(?:{_IF}|{_WHO} (?:who|that)) fails?"
    rf"{_THE_SAVE}|{_WHO} failing{_THE_SAVE})\b(?! by)[,:]? (.*)"
)
_PASSES = rf"(?:successfully )?(?:saves?|succeeds?|pass(?:es)?|makes?(?= \w+ sav)){_THE_SAVE}"
_ON_PASS = re.compile(
    rf"(?:(?:even )?(?:on )?(?:a )?success(?:ful save)?(?: means)?|{_IF} is (?:successful|made)"
    rf"|(?:{_IF}|{_WHO} (?:who|that)) {_PASSES})\b[,:]? (.*)"
)
_TO_AVOID = r"(?:is (?:required|needed) )?to avoid (?:being|becoming|taking|falling|gaining)"
_OR_ELSE = rf"^\)?(?: \([^()]*\))?,? (?:or(?: else)?|{_TO_AVOID}) (.*)"
# These three end where the save begins.
_UNLESS = (
    r"\bunless [a-z ]+? (?:succeeds?(?: on| at)?|makes?|pass(?:es)?) (?:an?|its|their)"
    r"(?: successful)? $"
)
_IF_FAILED = r"(?:\bif [a-z ]+? |\b(?:who|that|and) )fails? (?:an?|its|their) $"
_AVOIDED_WITH = r"\b(?:avoid|negate|resist) [\w ]+ with an? $"
_LASTS = r"(?:this|the) (?:effect|condition|penalty) (?:lasts|imposes)"
_HALF = r"\bhal(?:f|ves?|ved)\b"
_NEGATES = r"\b(?:neg(?:ates?)?|avoids?|to resist|resists|prevents)\b"


class Stakes(NamedTuple):
    """A paragraph's words for what comes anyway, on a failed save and on a passed one."""

    always: str
    failure: str
    success: str
    halves: bool
    lead: str  # all up to the end of the save's sentence, but for a failure that follows "or"
    rest: str  # the sentences that are none of these


def stakes_of(text: str, save: SavePhrase) -> Stakes | None:
    """Parts the text at the save, or returns None if it doesn't say what the save is for."""
    lead = text[: save.start]
    *earlier, before = phrases.sentences(f"{lead}|")
    before = before.removesuffix("|")
    after, *later = phrases.sentences(text[save.end :])
    after = after.rstrip(".")
    failed, passed = _taken(_ON_FAILURE, later), _taken(_ON_PASS, later)
    told = Stakes("", failed, passed, False, f"{lead}{after}", ". ".join(later))
    spoken = text[save.start : save.end] + after[:40]
    if failure := first_group(_OR_ELSE, after):
        halves = bool(re.search(_HALF, passed))
        rest = ". ".join(filter(None, (failed, told.rest)))
        return Stakes(lead, failure, "" if halves else passed, halves, lead, rest)
    if re.search(_HALF, f"{before[-45:]}{spoken} {passed}"):
        failure = ". ".join(filter(None, (f"{lead}{after}", failed)))
        return told._replace(failure=failure, success="", halves=True)
    if lesser := first_group(r"^\)? reduces (?:this|it|the \w+)(?: damage)? to (.*)", after):
        return told._replace(failure=lead, success=lesser)
    if condition := re.search(_UNLESS, before) or re.search(_IF_FAILED, before):
        first = before[: condition.start()]
        if re.search(rf"(?: and|;) {_WHO} $", first):  # `3d6 damage, and those who fail are blind`
            return told._replace(always=". ".join((*earlier, first)), failure=after)
        return told._replace(always=". ".join(earlier), failure=f"{first} {after}")
    if failed:
        return told._replace(always=lead)
    partial = passed and "partial" in spoken
    if partial or re.search(_NEGATES, spoken) or re.search(_AVOIDED_WITH, before):
        return told._replace(failure=lead)
    return None


def _taken(opening: re.Pattern[str], later: list[str]) -> str:
    """Takes from the list the first sentence that opens so, and returns the rest of it."""
    for place, sentence in enumerate(later):
        found = opening.match(sentence)
        if found and not re.search(r"cannot be affected|\bimmune to (?:th|\w+'s)", sentence):
            lasts = [each for each in later[place + 1 : place + 2] if re.match(_LASTS, each)]
            del later[place : place + 1 + len(lasts)]
            living = "living creatures " if sentence.startswith("living") else ""
            return living + ". ".join((found[1], *lasts))
    return ""
