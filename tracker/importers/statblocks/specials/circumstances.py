"""When an ability comes, whom it affects, and what it counts as."""

import re

from rules.srd.natures import ALIGNMENTS
from tracker.importers.names import name_words, singular
from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.subject import Subject, keyed, trigger_with
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import SUBTYPES, TYPES

_HIT = (
    r"\b(?:hit|struck|damaged|wounded|injured) by\b|\b(?:hits|strikes) (?:with|an?|in melee)\b"
    r"|\b(?:hit|blow) from\b|\b(?:bitten|stung|touches)\b|\btouch of\b|\bsuccessful \w+ attack\b"
    r"|\b(?:time|whenever) (?:it|he|she) (?:hits|bites)|\bgrabbed by an? \w+ must|\bon a hit\b"
)
# If the creature has no such attack, no other attack brings the ability.
_OTHER_MEANS = r"\b(?:bit(?:e|ten)|sting|stung|claw|tail|tongue|arrow|touch attack|ray)s?\b"
# What takes an action, or is at the creature's choice, doesn't come with every hit.
_DELIBERATE = r"\b(?:standard|full-round|move|swift) action|\binstead of\b|\b(?:can|may)\b"
_DEATH = (
    r"\b(?:when|if|the moment) (?:[a-z]+ ){0,5}?"
    r"(?:killed|slain|destroyed|dies|reduced to 0 (?:or \w+ )?h)"
    r"|\b(?:killed|slain|destroyed) (?:bursts|explodes)"
    r"|^an? (?:slain|destroyed) [\w ]+ (?:bursts|explodes|releases)"
    r"|\b(?:up)?on (?:(?:its )?death\b(?! effect)|being (?:killed|slain|destroyed))"
)
GRAPPLE_WON = r"(?:with|on|each) (?:an? |each )?successful grapple check|\bwins a grapple check"
TWO_HITS = (
    r"\b(?:with|by) (?:both|two)\b|\btwice in (?:one|1|a|the same) round\b"
    r"|\b(?:both|two)(?: of)?(?: its| his| her)? \w+(?: attacks)? hit\b"
)
CRITICAL_HIT = r"\b(?:scores|confirms|on|with) a (?:successful |confirmed )?critical hit"
_EXPOSING_NAME = r"\b(?:gaze|aura|stench|presence|distraction)\b"
_MEETS_GAZE = r"\bmeet\w* [\w' ]{1,30} gaze"
_EXPOSURE = (
    r"\b(?:begin|start|end)s? (?:its|their) turns?|\b(?:sight of|seeing)\b|\b(?:foot|feet) aura\b"
    rf"|{_MEETS_GAZE}|\b(?:who|that) (?:first )?(?:sees?|views?|looks? (?:directly|at))\b"
    r"|^viewers|^gaze\b|\b(?:constantly|continu(?:ous|al)ly)\b|^(?:each|every) round,"
    r"|\b(?:start|beginning|end) of (?:each of [\w' ]+ turns|its turn,)"
    r"|\b(?:that|who) (?:comes?|moves?) within"
)
STRIKING = (
    r"\b(?:creature|anyone|opponent|attacker|those)s? "
    r"(?:striking|attacking|hitting|(?:that|who) (?:touch(?:es)? (?:\w+ )?or )?"
    r"(?:strikes?|hits?|attacks?|(?:damages?|deals? damage to)(?=[\w ]+ (?:melee|natural))))"
    r"|(?:when|whenever|time|if) an? (?:opponent|foe|creature) (?:strikes|hits)\b"
    r"|\b(?:is (?:hit|struck)|takes damage) (?:by|with|in|from) [\w ]+, (?:the|its) attacker\b"
)
_AREA = (
    r"\b(?:cone|line(?! of sight)|radius|spread|burst|cloud|(?:all|adjacent) creatures|everything"
    r"|everyone in|(?:every|each) (?:living )?(?:creature|enemy) "
    r"(?:[a-z ]{0,30}within \d+|(?:with)?in)"
    r"|creatures [\w ]{1,30} within \d+|(?:roll|run)s? over"
    r"|any (?:living )?enemy within|any \w+ within \d+ feet (?:that|who) can hear"
    r"|(?:anything|anyone|everyone|all|those|creatures|enemies|foes|opponents|all \w+s)"
    r" (?:within|who hears?))\b"
)
_KINDS = r"[a-z]+(?:(?:, [a-z]+){0,4},? (?:and|or) [a-z]+)?"
_A_TYPE = r"(?:(?:monstrous )?humanoid|animal|giant|plant)s?"
_TYPES_OF_VICTIM = (
    rf"(?:\b(?:any|all|each) |^|\. )(?:living )?({_A_TYPE}(?: (?:or|and) {_A_TYPE})?)"
    r" (?!creature)(?:within|in|that|who|must|\w+ by)\b"
)
_TAGS = {
    "fear": r"\bfear\b|\bfright(?:ful)?\b|\bbe(?:come)? (?:panicked|shaken|frightened)",
    "mind-affecting": r"\bmind- ?affecting|mindaffecting",
    "sonic": r"\bsonic,? (?:mind|effect|attack)|\bis an? [\w ,-]*\bsonic\b[\w ,-]* effect",
    "charm": r"\bcharm effect",
    "compulsion": r"\bcompulsion\b",
    "poison": r"immun\w+ to poison|\bpoison effect",
    "death": r"\bdeath effect|^death\b(?! throes| burst).*\b(?:die|death|slain)\b",
    "negative": r"negative energy effect",
}


def trigger_of(subject: Subject, lead: str) -> str:
    """Reads the trigger from the attack lines and from `lead`, the words before its effect."""
    named = subject.attacks_in(lead)
    if re.fullmatch("death (?:throes|burst)", subject.name) or re.search(_DEATH, lead):
        return "on death"
    if re.search(TWO_HITS, lead):
        return trigger_with("all-hit", named)
    if carriers := subject.carriers():
        return trigger_with("hit", carriers)
    if re.search(GRAPPLE_WON, lead):
        return "on grapple"
    if re.search(STRIKING, lead):
        bare = re.search(r"unarmed|natural (?:weapon|attack)", lead)
        armed = re.search(r"handheld|manufactured|melee weapon", lead)
        return "on struck with natural" if bare and not armed else "on struck"
    if re.search(r"\b(?:anyone|creatures?) (?:grappling|(?:that|who) grapples?) ", lead):
        return "on grappling"
    if any("/" in limit for limit in phrases.limits_in(subject.words)):
        return ""  # The GM says when one of its few uses is spent.
    if re.search(f"{_HIT}|{CRITICAL_HIT}", lead) and (named or not re.search(_OTHER_MEANS, lead)):
        return trigger_with("hit", [] if "melee or" in lead else named)
    if re.search(_EXPOSING_NAME, subject.name) or re.search(_EXPOSURE, lead):
        return "on exposure"
    if named and not (fills_area(lead) or aim_in(lead) or re.search(_DELIBERATE, lead)):
        return trigger_with("hit", named)
    return ""


def aim_in(text: str) -> str:
    found = re.search(
        r"(?:([+-]\d+) )?\b(ranged touch|melee touch|(?:special|successful|a) touch(?= attack))"
        r"(?: attack)?(?: at| of|,)?(?: \(?([+-]\d+)\b)?",
        text,
    )
    if not found:
        return ""
    return f"{'ray' if 'ranged' in found[2] else 'touch'} {found[1] or found[3] or ''}".strip()


def fills_area(text: str) -> bool:
    return bool(re.search(_AREA, text))


def reach_in(text: str, trigger: str) -> str:
    """Reads how many it reaches at once: a number of targets, or all in an area."""
    if trigger:
        return "area" if trigger == "on death" else ""
    most = first_group(rf"\bup to ({phrases.COUNT}) (?:creatures|targets|opponents|foes)", text)
    return keyed("targets", phrases.number(most)) or ("area" if fills_area(text) else "")


def tags_of(subject: Subject, *others: str) -> str:
    text = f"{subject.name} {subject.words}"
    tags = [tag for tag, words in _TAGS.items() if re.search(words, text)]
    if "gaze" in subject.name or re.search(rf"{_MEETS_GAZE}|^gaze\b", subject.words):
        tags.append("gaze")
    if subject.mark == "ex":
        tags.append("extraordinary")
    return keyed("tags", *tags, *others)


def immunity_in(text: str) -> str:
    """Reads the day's grace that follows a save, or follows any exposure."""
    for sentence in phrases.sentences(text):
        if re.search(
            r"(?:cannot be affected|immune (?:to|for)|not again vulnerable)[^.]*(?:24 hours|1 day)",
            sentence,
        ):
            always = re.search(r"whether or not|affected by this \w+ or|regardless", sentence)
            return f"immunity {'always' if always else 'on-save'}"
    return ""


def affected_by(subject: Subject, lead: str) -> list[str]:
    """Returns the tests that a victim must pass."""
    tests = []
    lead += first_group(r"\baffects only( [^.]*)", subject.words)
    if re.search(r"\bliving (?:creature|opponent|foe|victim|target|being|enem)", lead):
        tests.append("living")
    if re.search(r"\benem(?:y|ies) (?:with)?in\b", lead):
        tests.append("foe")
    tests += re.findall(
        r"\ban? (paralyzed|helpless|flat-footed|prone|pinned|stunned) (?:target|creature|foe|opp)",
        lead,
    )
    if re.search(CRITICAL_HIT, lead):
        tests.append("critical")
    if kinds := first_group(_TYPES_OF_VICTIM, lead):
        tests.append(" or ".join(map(singular, re.split(" or | and ", kinds))))
    tests += _kinds_of_victim(lead)
    if most := first_group(r"\b(?:less|fewer) than (\d+) (?:hd|hit dice)", lead):
        tests.append(f"hd < {most}")
    elif most := first_group(
        r"\b(\d+) (?:hd |hit dice )?or (?:less|fewer)(?= hd| hit dice| must| within)", lead
    ):
        tests.append(f"hd <= {most}")
    elif re.search(r"\b(?:fewer|less) (?:hd|hit dice)", lead) and not phrases.caster_level_in(
        subject.words
    ):
        tests.append("hd < level")
    if least := first_group(r"\bintelligence (?:scores? )?of (\d+) or (?:higher|more)", lead):
        tests.append(f"int >= {least}")
    if (size := phrases.size_limit_in(lead)) and size != "any":
        tests.append(size)
    spared = re.findall(
        rf"\b(?:except(?: for)?|other than) (?:other |another |an? )?({_KINDS})"
        r"(?=[),]| within| that| must| ha[sv])"
        rf"|(?:^|\. )(?:other )?({_KINDS})(?: creatures)? "
        r"(?:have immunity|are immune|are unaffected)(?: to th| by th|\.|$)",
        subject.words,
    )
    for word in name_words(" ".join(first or second for first, second in spared)):
        if word in (*TYPES, *SUBTYPES, *ALIGNMENTS):
            tests.append(f"not {word}")
        elif word in name_words(subject.sheet.name):
            tests.append("not kin")
    kin = rf"{_own_name(subject)}s?\b(?!')"
    excepted = rf"\b(?:except(?: for)?|other than) (?:other |another |an? )?{kin}"
    if re.search(rf"{excepted}|\bother {kin} are immune", subject.words):
        tests.append("not kin")
    return tests


def _own_name(subject: Subject) -> str:
    return " ".join(map(re.escape, name_words(subject.sheet.name)))


def _kinds_of_victim(lead: str) -> list[str]:
    """Makes tests of such words as `good creatures` and `non-elves`."""
    known = (*TYPES, *SUBTYPES, *ALIGNMENTS)
    spared = re.findall(r"\bnon-?([a-z]+)|\b(?:except|other than) ([a-z]+) creatures", lead)
    others = [singular(first or second) for first, second in spared]
    named = re.findall(r"(?<![\w-])([a-z]+)(?=(?: or [a-z]+)? creatures?\b)", lead)
    only = [word for word in named if word in known]
    tests = [f"not {kind}" for kind in others if kind in known]
    return tests or ([" or ".join(dict.fromkeys(only))] if only else [])
