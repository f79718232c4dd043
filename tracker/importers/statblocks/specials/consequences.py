"""What befalls a victim, from such words as "be paralyzed for 1d4+1 rounds"."""

import re

from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.likeness import effect_of_spell
from tracker.sheets.vocabulary import SCORE_NAMES

_PLAINLY_NAMED = ("dazzled", "shaken", "frightened", "entangled", "fascinated", "staggered")
_CONDITIONS = {
    "paralyzed": r"paraly[sz](?:e[ds]|is)",
    "petrified": r"turn(?:s|ed)? (?:\w+ ){0,3}?(?:in)?to stone|petrifie[ds]|petrification",
    "asleep": r"a?sleep|slumber",
    "unconscious": r"unconscious(?:ness)?|lose consciousness",
    "blinded": r"blind(?:ed|ness|s|ing(?= every| all| any))?",
    "deafened": r"deaf(?:ened|ness|ens)?",
    "cowering": r"cower(?:s|ing)?",
    "confused": r"confused|confusion(?= for)",
    "prone": r"prone|knocked down",
    "stunned": r"stun(?:ned|s)?",
    "dazed": r"daze[ds]?",
    "nauseated": r"nausea(?:te[ds])?",
    "sickened": r"sicken(?:ed|s)",
    "panicked": r"panicked|in (?:a )?panic",
    "fatigued": r"fatigued?",
    "exhausted": r"exhaust(?:ed|ion)",
    "slowed": r"slow(?:ed|s)",
    **{name: name for name in _PLAINLY_NAMED},
}
_CONDITION = re.compile("|".join(rf"\b(?P<{name}>{each})\b" for name, each in _CONDITIONS.items()))
_STATS: dict[str, str] = {
    "ac": r"\bac\b|armor class",
    "attack": r"\battacks?\b",
    "damage": r"\bdamage\b",
    "saves": r"\bsav(?:es|ing throws)",
    "checks": r"(?<!skill )\bchecks\b",
    "speed": r"\bspeed\b",
    "skills": r"\bskill checks",
    **{score: rf"\b(?:{name}|{score})\b" for name, score in SCORE_NAMES.items()},
}
_DEATH = (
    r"(?:^|\b(?:it|they|target|victim) )(?:instantly |immediately )?"
    r"(?:dies?|death|(?:be|is|are) (?:instantly )?(?:slain|killed))\b(?! effect| ward)"
)
# What only describes the effect, or says how it ends early.
_AFTERTHOUGHT = r",? (?:although|even if|unless|or until|as visions|but)\b.*"
_STATED = re.compile(
    r"\b(?:is|are|be|becomes?|falls?|left|and(?! \w+s\b)|stands?) "
    r"(?:also |instead |then |automatically |merely |only )?"
    rf"(?:knocked |rendered )?(?:{_CONDITION.pattern})"
)
_NUMBERS = (
    r"\d (?:hit )?points?\b|\bdamage\b(?! naturally)|\b(?:indicated|dc|half|per|penalty|levels?)\b"
)
_NEXT_EFFECT = (
    r"\b(?:(?<=round)|(?<=minute)|(?<=hour)|(?<=rounds)|(?<=minutes)),? (?:and|(?=then ))"
)
NAMED_ONLY = "The victim will"
EACH_ROUND = r"\b(?:per|each|every) round\b"


def consequence(clause: str, untyped: str, level: str = "") -> str:
    """Returns the clause's outcomes, or nothing if it names none that can be run."""
    clause = re.sub(_AFTERTHOUGHT, "", clause.strip())
    if re.search(_DEATH, clause):
        return "dies"
    harm, effect = harm_in(clause, untyped), effect_in(clause) or effect_of_spell(clause, level)
    if harm and not effect and re.search(EACH_ROUND, clause):
        lasts = phrases.duration_in(clause)
        return f"marked for {lasts} each turn: {harm}" if lasts else harm
    return " and ".join(filter(None, (harm, effect)))


def harm_in(clause: str, untyped: str) -> str:
    """Reads damage to hit points and to scores, and negative levels."""
    levels = re.findall(rf"\b(an?|{phrases.COUNT}|{phrases.DICE}) negative levels?", clause)
    drains = (f"drain {phrases.number(count)}" for count in levels)
    harms = (phrases.damage_in(clause, untyped), *phrases.harms_in(clause), *drains)
    return " and ".join(filter(None, harms))


def names_condition(text: str) -> bool:
    return bool(_CONDITION.search(text))


def conditions_stated(text: str) -> list[str]:
    """Returns the conditions that someone is said to have, not those only mentioned."""
    return [str(found.lastgroup) for found in _STATED.finditer(text)]


def named_only(clause: str) -> str:
    """Turns what has no numbers into a timed mark on the victim, and a line for the log."""
    if re.search(_NUMBERS, clause) or names_condition(clause):
        return ""
    words = re.sub(r'; .*| ?\([^()]*\)?|["{}\[\]|]', "", clause).strip(". ")
    if re.match(r"(?:its|his|her|their) ", words):  # The clause has a subject of its own.
        words = f"find that {words}"
    marked = lasting("marked", phrases.duration_in(clause), clause)
    return f'{marked} and say "{NAMED_ONLY} {words}."'


def effect_in(clause: str) -> str:
    """Reads conditions and penalties, with their time."""
    own = re.split(r"\bas (?:though|if|the|by)\b|\baffected by\b", clause)[0]
    if len(parts := re.split(_NEXT_EFFECT, own)) == 2 and all(map(phrases.duration_in, parts)):
        return _two_effects(*parts)
    found = list(_CONDITION.finditer(own))
    conditions = list(dict.fromkeys(str(each.lastgroup) for each in found))
    duration = phrases.duration_in(clause)
    after = own[found[-1].end() :] if found else ""
    if bare := re.match(rf",? \(?({phrases.AMOUNT}) {phrases.UNIT}", after):
        duration = phrases.span(bare[1], bare[2])
    if conditions == ["slowed"] or "by a slow spell" in clause:
        return f"slowed for {duration}" if duration else ""
    between = own[found[0].start() : found[-1].end()] if found else ""
    if "slowed" in conditions or re.search(rf"\b(?:or|if|then|{phrases.UNIT})", between):
        return ""  # Which of them comes, and when, is decided by something that isn't read.
    lamed = ["half speed"] if re.search(r"speed (?:is )?halved|half speed", own) else []
    if not (items := [*conditions, *penalties_in(own), *lamed]):
        return ""
    if conditions == ["petrified"]:
        duration = duration or "good"
    if duration and "prone" in items[:-1]:  # The time is the other's: one who falls must get up.
        items.remove("prone")
        return f"prone and {lasting(', '.join(items), duration, clause)}"
    return lasting(", ".join(items), duration, clause)


def _two_effects(first: str, second: str) -> str:
    """Reads effects that each have their own time, together or one after the other."""
    follows = re.search(r"\b(?:then|thereafter|afterwards?|after that)\b", second)
    first, second = effect_in(first), effect_in(second)
    if not (first and second):
        return ""
    return f"{{{first} then: {second}}}" if follows else f"{first} and {second}"


def lasting(items: str, duration: str, clause: str) -> str:
    if duration:
        return f"{items} for {duration}"
    if "as long as" in clause:
        return f"{items}, until fight-end/user-gone"
    return items


def penalties_in(text: str) -> list[str]:
    penalties = []
    for amount, what in re.findall(
        r"(?<!\w)(-\d+(?: morale)?) (?:(?:\w+ )?penalty )?(?:on|to) ([^-.;]*)", text
    ):
        if stats := [stat for stat, words in _STATS.items() if re.search(words, what)]:
            penalties.append(f"{amount} {'/'.join(stats)}")
    return penalties
