"""What befalls a victim, from such words as "be paralyzed for 1d4+1 rounds"."""

import re

from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.likeness import effect_of_spell

_CONDITIONS = {
    "paralyzed": r"paraly[sz](?:ed|is)",
    "petrified": r"turn(?:s|ed)? (?:in)?to stone|petrified|petrification",
    "asleep": r"a?sleep",
    "unconscious": r"unconscious(?:ness)?|lose consciousness",
    "blinded": r"blind(?:ed|ness)?",
    "deafened": r"deaf(?:ened|ness)?",
    "cowering": r"cower(?:s|ing)?",
    "confused": r"confused",
    "prone": r"prone",
    **{
        name: name
        for name in (
            *("stunned", "dazed", "dazzled", "nauseated", "sickened", "shaken", "frightened"),
            *("panicked", "fatigued", "exhausted", "entangled", "fascinated", "staggered"),
        )
    },
}
_CONDITION = re.compile("|".join(rf"\b(?P<{name}>{each})\b" for name, each in _CONDITIONS.items()))
_STATS = {
    "ac": r"\bac\b|armor class",
    "attack": r"\battacks?\b",
    "damage": r"\bdamage\b",
    "saves": r"\bsav(?:es|ing throws)",
    "checks": r"(?<!skill )\bchecks\b",
    "skills": r"\bskill checks",
    **{score[:3]: rf"\b{score}\b" for score in ("strength", "dexterity", "constitution")},
}
_DEATH = r"^(?:instantly |immediately )?(?:die|death|be (?:instantly )?(?:slain|killed))\b"
# What only describes the effect, or says how it ends early.
_AFTERTHOUGHT = r"; .*|,? (?:although|even if|unless|or until|as visions|but)\b.*"


def consequence(clause: str, untyped: str, level: str = "") -> str:
    """Its outcomes, or nothing if the clause names none that can be run."""
    clause = re.sub(_AFTERTHOUGHT, "", clause.strip())
    if re.search(_DEATH, clause):
        return "dies"
    lasting = _effect(clause) or effect_of_spell(clause, level)
    outcomes = (phrases.damage_in(clause, untyped), *phrases.harms_in(clause), lasting)
    return " and ".join(filter(None, outcomes))


def named_only(clause: str) -> str:
    """What can't be put in numbers is still named on the victim, timed, and said in the log."""
    words = re.sub(r'; .*| ?\([^()]*\)?|["{}\[\]|]', "", clause).strip(". ")
    marked = lasting("marked", phrases.duration_in(clause), clause)
    return f'{marked} and say "The victim will {words}."'


def _effect(clause: str) -> str:
    duration = phrases.duration_in(clause)
    own = re.split(r"\bas (?:though|if|the)\b|\baffected by\b", clause)[0]
    if re.search(r"\bslowed\b", own) or "by a slow spell" in clause:
        return f"slowed for {duration}" if duration else ""
    conditions = list(dict.fromkeys(str(found.lastgroup) for found in _CONDITION.finditer(own)))
    if len(conditions) > 1 and re.search(r"\b(?:or|if|then)\b", own):
        return ""  # Which of them comes is decided by something that isn't read.
    items = [*conditions, *penalties_in(own)]
    if not items:
        return ""
    if conditions == ["petrified"]:
        duration = duration or "good"
    return lasting(", ".join(items), duration, clause)


def lasting(items: str, duration: str, clause: str) -> str:
    if duration:
        return f"{items} for {duration}"
    if "as long as" in clause:
        return f"{items}, until fight-end/user-gone"
    return items


def penalties_in(text: str) -> list[str]:
    penalties = []
    for amount, what in re.findall(r"(-\d+) (?:\w+ )?penalty (?:on|to) ([^-.;]*)", text):
        if stats := [stat for stat, words in _STATS.items() if re.search(words, what)]:
            penalties.append(f"{amount} {'/'.join(stats)}")
    return penalties
