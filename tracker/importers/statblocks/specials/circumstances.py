"""When an ability comes, whom it affects, and what it counts as."""

import re

from tracker.importers.names import name_words, singular
from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.subject import Subject, keyed, trigger_with
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import SUBTYPES, TYPES

_HIT = (
    r"\b(?:hit|struck|damaged|wounded|injured) by\b|\b(?:hits|strikes) (?:with|an?|in melee)\b"
    r"|\b(?:hit|blow) from\b|\b(?:bitten|stung|touches)\b|\btouch of\b|\bsuccessful \w+ attack\b"
    r"|\b(?:time|whenever) it (?:hits|bites)|\bgrabbed by an? \w+ must"
)
# If the creature has no such attack, no other attack brings the ability.
_OTHER_MEANS = r"\b(?:bit(?:e|ten)|sting|stung|claw|tail|tongue|arrow|touch attack|ray)s?\b"
_TWO_HITS = r"\bwith (?:both|two or more)\b|\btwice in one round\b"
_EXPOSURE = r"\b(?:gaze|aura|stench|presence|distraction)\b"
_STRIKING = r"\b(?:creature|anyone|opponent)s? (?:striking|attacking|(?:that|who) (?:strikes|hits))"
_AREA = (
    r"\b(?:cone|line|radius|spread|burst|cloud|all creatures|everything"
    r"|(?:anything|anyone|all|those|creatures) within)\b"
)
_TAGS = {
    "fear": r"\bfear\b|\bfright(?:ful)?\b|\bbe(?:come)? (?:panicked|shaken|frightened)",
    "mind-affecting": r"\bmind- ?affecting|mindaffecting",
    "sonic": r"\bsonic,? (?:mind|effect|attack)",
    "charm": r"\bcharm effect",
    "compulsion": r"\bcompulsion\b",
    "poison": r"immun\w+ to poison|\bpoison effect",
    "death": r"\bdeath effect|^death\b(?! throes)",
    "negative": r"negative energy effect",
}


def trigger_of(subject: Subject, lead: str) -> str:
    """From the attack lines, and from `lead`, the words up to what it does."""
    named = subject.attacks_in(lead)
    if re.search(r"\b(?:when|if) (?:it is )?(?:killed|slain|destroyed)", lead):
        return "on death"
    if re.search(_TWO_HITS, lead):
        return trigger_with("all-hit", named)
    if carriers := subject.carriers():
        return trigger_with("hit", carriers)
    if re.search(r"(?:with|on) a successful grapple check", lead):
        return "on grapple"
    if re.search(_STRIKING, lead):
        return "on struck"
    if re.search(_HIT, lead) and (named or not re.search(_OTHER_MEANS, lead)):
        return trigger_with("hit", [] if "melee or" in lead else named)
    if re.search(_EXPOSURE, subject.name) or re.search(r"begins its turn|\bsight of\b", lead):
        return "on exposure"
    return ""


def aim_in(text: str) -> str:
    if "ranged touch attack" in text:
        return "ray"
    return "touch" if re.search(r"\b(?:melee|special|successful|a) touch attack", text) else ""


def fills_area(text: str) -> bool:
    return bool(re.search(_AREA, text))


def tags_of(subject: Subject, *others: str) -> str:
    text = f"{subject.name} {subject.words}"
    tags = [tag for tag, words in _TAGS.items() if re.search(words, text)]
    if "gaze" in subject.name:
        tags.append("gaze")
    if subject.mark == "ex":
        tags.append("extraordinary")
    return keyed("tags", *tags, *others)


def immunity_in(text: str) -> str:
    """The day's grace that follows a save, or follows any exposure."""
    for sentence in phrases.sentences(text):
        if re.search(
            r"(?:cannot be affected|immune to|not again vulnerable)[^.]*(?:24 hours|one day|1 day)",
            sentence,
        ):
            always = re.search(r"whether or not|affected by this \w+ or|regardless", sentence)
            return f"immunity {'always' if always else 'on-save'}"
    return ""


def affected_by(subject: Subject, lead: str) -> list[str]:
    """The tests that a victim must pass."""
    tests = []
    if re.search(r"\bliving (?:creature|opponent|foe|victim|target)", lead):
        tests.append("living")
    if kinds := first_group(r"\b(?:any|all) (humanoid(?: or giant)?|animal)s?\b", lead):
        tests.append(kinds)
    if most := first_group(r"\b(?:less|fewer) than (\d+) (?:hd|hit dice)", lead):
        tests.append(f"hd < {most}")
    elif most := first_group(
        r"\b(\d+) (?:hd |hit dice )?or (?:less|fewer)(?= hd| hit dice| must)", lead
    ):
        tests.append(f"hd <= {most}")
    elif re.search(r"\bfewer (?:hd|hit dice)", lead) and not phrases.caster_level_in(subject.words):
        tests.append("hd < level")
    if (size := phrases.size_limit_in(lead)) and size != "any":
        tests.append(size)
    spared = re.findall(
        r"\b(?:except(?: for)?|other than) (?:other |another )?([a-z]+)(?=\)| within| that| must)"
        r"|(?:^|\. )(?:other )?([a-z]+) (?:have immunity|are immune) to th",
        subject.words,
    )
    for word in (singular(first or second) for first, second in spared):
        if word in (*TYPES, *SUBTYPES):
            tests.append(f"not {word}")
        elif word in name_words(subject.sheet.name):
            tests.append("not kin")
    return tests
