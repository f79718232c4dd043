"""What a paragraph prints that a reading of it leaves out."""

import re

from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.consequences import (
    EACH_ROUND,
    conditions_stated,
    harm_in,
    penalties_in,
)
from tracker.importers.statblocks.specials.subject import Draft

LEFT_OVER = 'say "Its text has more, which is yours to run."'
# These make an outcome or its size depend on something that isn't read.
_PROVISO = re.compile(
    r"%|\bchance\b|\bfor (?:each|every) (?!hour)|\bequal to (?!the \w+'s hit dice)"
    r"|\bper (?!day|week|hour|minute|round|night|encounter)"
    r"|\b(?:double[ds]?|triple[ds]?|(?:twice|half) that)\b"
    rf"|\bfails? (?:\w+ ){{0,2}}by\b|{phrases.DICE}[^.;(]{{0,25}}\bor {phrases.DICE}"
    r"|\+\d+ (?:\w+ )?bonus|\d to \d|\bhalf \w+,? (?:and )?half\b"
)
_ONLY_SOMETIMES = (
    r"\b(?:while|already|only|against(?! dc)|charg(?:es|ing)|provided|during|first)\b"
    r"|\b(?:of|on|after) a charge|\bwith an? (?:metal|wooden|slashing|piercing|bludgeoning) weapon"
    r"|\b(?:if|when|whenever) (?![^,.]{0,80}\b(?:hit|bit|strik|struck|fail|damage|touch|sav))"
)
_REPEATS = r"\b(?:per|each|every) (?:\w+ )?(?:round|minute|hour)"
_GOES_ON = (
    rf"\b(?:continues? to save|save again) (?:{EACH_ROUND}|or )|{EACH_ROUND}[^.]*\btakes another"
)
_FIGURE = re.compile(
    rf"\b{phrases.DICE}"
    r"|\b\d+(?= (?:(?:hit |lost hit |more |additional )?points?|damage|hp|negative)\b)"
)
_OTHER_TIME = (
    r"\b(?:for|following|next|after|within) (?:[\w+-]+ ){0,3}(?:round|minute|hour|day|turn)s?\b"
    r"|\blater\b"
)
_EXCEPTS = r"\b(?:except(?! that| as)|other than)\b"
_SPARES = (
    r"(?<!poison)(?<!saves)(?<!save) (?:is|are) (?:immune|unaffected|not affected by)\b"
    r"(?![^.]*(?:24 hours|1 day))|\bcreatures (?:immune|with immunity) to (?!poison|fear|mind)"
)
_NEVER_READ = r"duplicates the effect|\bper encounter|\bas long as [^.]* (?:and|plus) (?:for )?\d+d"
_TIME = re.compile(rf"\b(?:for|lasts?) (\d+) {phrases.UNIT}")


def has_proviso(text: str) -> bool:
    return bool(_PROVISO.search(text))


def is_doubtful(notation: str, lead: str, clause: str) -> bool:
    """Tells whether the sentences that were read say more that would change the reading."""
    told = f"{lead}. {clause}"
    unmatched = (
        re.search(words, text) and not re.search(held, notation)
        for words, text, held in (
            (r"\bcritical\b", told, "on hit.*critical"),
            (r"\bunarmed\b", told, "on struck"),
            (r"(?<!regardless of )(?<!'s )\b(?:hd|hit dice)\b", told, "hd <"),
            (_REPEATS, clause, "on exposure|on grappling|each turn|recharge|disease"),
        )
    )
    automatic = re.match("on (?:hit|all-hit|struck)", notation)
    return (
        has_proviso(told)
        or any(unmatched)
        or bool(automatic and re.search(_ONLY_SOMETIMES, lead))
        or _leaves_out(notation, told)
        or _leaves_out_time(notation, clause)
    )


def has_more(notation: str, rest: str) -> bool:
    """Tells whether the later sentences go on to something that the reading leaves out."""
    notation = re.sub(r'say "[^"]*"', "", notation)
    return (
        any(save.dc or " or " in rest[save.end :][:4] for save in phrases.saves_in(rest))
        or _leaves_out(notation, rest)
        or bool(re.search(r"\bfails? (?:\w+ ){0,2}by\b|\bcritical hit\b(?!s)", rest))
        or bool(re.search(r"\b(?:is|are) healed\b", rest))
        or bool(re.search(_GOES_ON, rest) and "each turn" not in notation)
        or bool(re.search(r"\b(?:transformed into|rises? as)\b", rest) and "dies" in notation)
    )


def has_unread_limit(notation: str, lead: str, text: str) -> bool:
    """Tells whether the text limits whom it affects, or when, and the notation doesn't."""
    spares = re.search(_EXCEPTS, lead) or re.search(_SPARES, text)
    return bool(re.search(_NEVER_READ, text) or (spares and "not " not in notation))


def _leaves_out(notation: str, text: str) -> bool:
    """Tells whether the text has dice, a DC, a penalty or a condition that this lacks."""
    held = set(re.findall(r"\d+(?:d\d+(?:[+-]\d+)?)?", notation)) | {"0"}
    figures = (
        *map(phrases.number, _FIGURE.findall(text)),
        *(save.dc for save in phrases.saves_in(text) if save.dc),
    )
    words = (*phrases.harms_in(text), *penalties_in(text), *conditions_stated(text))
    return not held.issuperset(figures) or any(each not in notation for each in words)


def leaves_out_harm(notation: str, text: str) -> bool:
    """Tells whether the text has dice, harm to a score or a condition that the notation lacks."""
    dice = phrases.dice_in(harm_in(text, ""))
    text = re.sub(r"\+\d|\bcan be\b", "", text)  # A bonus is no harm, nor is what only can be.
    words = (*dice, *phrases.harms_in(text), *conditions_stated(text))
    return any(each not in notation for each in words)


def _leaves_out_time(notation: str, text: str) -> bool:
    """Tells whether the text says how long, or when, in a way that the notation doesn't."""
    if any(phrases.span(*time) not in notation for time in _TIME.findall(text)):
        return True
    timed = re.search(r" for \S|until|disease|{", notation)
    return not timed and bool(re.search(_OTHER_TIME, text))


def in_part(draft: Draft) -> Draft:
    """Adds to the draft a line that tells the GM that there is more."""
    return draft._replace(clauses=(*draft.clauses, LEFT_OVER), whole=False)
