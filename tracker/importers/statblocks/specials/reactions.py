"""Abilities that answer what is done to the creature, or that are always at work."""

import re

from tracker.importers.statblocks.specials import phrases
from tracker.importers.statblocks.specials.likeness import spell_opening
from tracker.importers.statblocks.specials.subject import Draft, Subject
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import IMMUNITIES, kind_of, unique

_GAINS = {
    "str": r"strength",
    "con": r"constitution",
    "morale will": r"morale bonus on will",
    "ac": r"(?:penalty to )?(?:ac\b|armor class)",
}


def read_rage(subject: Subject) -> Draft | None:
    text = subject.words
    found = (
        (stat, first_group(rf"([+-]\d+) (?:to )?{words}", text)) for stat, words in _GAINS.items()
    )
    if not (gains := ", ".join(f"{change} {stat}" for stat, change in found if change)):
        return None
    limits = phrases.limits_in(text)
    if "takes damage" not in text:
        lasts = phrases.duration_in(text)
        return Draft.of(*limits, "harmless", f"{gains} for {lasts}") if lasts else None
    calm = f'affects not "{subject.name}"'
    return Draft.of("on wound", *limits, calm, f"next-turn: {gains}, until fight-end")


def read_split(subject: Subject) -> Draft | None:
    kinds = phrases.kinds_in(
        first_group(r"^(.*?) (?:deals? no damage|do(?:es)? not harm)", subject.text)
    )
    least = first_group(r"(\d+) (?:hit points|hp) or (?:less|fewer)", subject.text)
    if subject.aside:
        kinds, least = phrases.kinds_in(subject.aside), first_group(r"(\d+) hp", subject.aside)
    if not kinds or not least:
        return None
    return Draft.of(f"on damage with {', '.join(kinds)}", f"if hp > {least}: split")


def read_invisibility(subject: Subject) -> Draft | None:
    if re.search(r"\bconstant\b|remains? invisible", subject.text) or not subject.text:
        return Draft.of("on always", "invisible")
    if "as the spell" in subject.text:
        return Draft.of("harmless", "invisible, until attacking")
    return None


def read_immunities(subject: Subject) -> Draft | None:
    if re.search(r"\b(?:except|unless|while|when|if|only)\b", subject.text):
        return None
    lists = re.findall(r"(?:immune to|immunity to|not subject to) ([^.;]*)", subject.text)
    items = re.split(r",? (?:and|or)\b,? ?|, ", ", ".join(lists))
    kinds = [kind for kind in unique(map(kind_of, items)) if kind in IMMUNITIES]
    return Draft.of("on always", f"immune {'/'.join(kinds)}") if kinds else None


def read_displacement(subject: Subject) -> Draft | None:
    chance = first_group(r"(\d+)% miss chance", subject.words)
    return Draft.of("on always", f"{chance}% miss") if chance else None


def read_magic_immunity(subject: Subject) -> list[Draft]:
    """Returns one ability for each exception that the text makes."""
    if let_through := first_group(r"spell resistance,? except ([^.]+)", subject.text):
        spells = filter(None, map(spell_opening, re.split(r", | and ", let_through)))
        return [Draft.of(f"on spell with {', '.join(spell.name.lower() for spell in spells)}")]
    clauses = re.split(r"\. |, while ", subject.text)
    return [Draft(()), *filter(None, map(_exception, clauses))]


def _exception(clause: str) -> Draft | None:
    outcomes = []
    if re.search(r"\bbreaks any slow", clause):
        outcomes.append("remove slow")
    if share := first_group(r"heals 1 point of damage for (?:every|each) (\d+)", clause):
        outcomes.append(f"mend {share}")
    elif re.search(r"heals all (?:of )?its lost hit points", clause):
        outcomes.append("heal 9999")
    elif dice := first_group(rf"deals ({phrases.DICE}) points of damage", clause):
        outcomes.append(f"{dice} spell")
    if re.search(r"\bslows\b", clause) and (lasts := phrases.duration_in(clause)):
        outcomes.append(f"slowed for {lasts}")
    if "negates its damage reduction" in clause and (lasts := phrases.duration_in(clause)):
        outcomes.append(f"trait unwarded for {lasts}")
    if not outcomes or clause.startswith("for example"):
        return None
    if kinds := phrases.kinds_in(first_group(r"^(\w+)(?: damage)? (?:heals|slows)", clause)):
        name = f"reaction to {kinds[0]}"
        return Draft.of(f"on damage with {kinds[0]}", *outcomes, name=name)
    if kinds := phrases.kinds_in(first_group(r"magical attack .*?deals ([a-z ]+?) damage", clause)):
        trigger = f"on damage with {', '.join(f'magic {kind}' for kind in kinds)}"
        return Draft.of(trigger, *outcomes, name=f"reaction to {' and '.join(kinds)}")
    if spell := spell_opening(re.sub(r"^an? ", "", clause)):
        name = spell.name.lower()
        return Draft.of(f"on spell with {name}", *outcomes, name=f"reaction to {name}")
    return None
