"""Any ability, from the parts of its sentences: a save and what a failure brings, or plain harm.

A reading stands only if it accounts for the dice and saves that the text prints.
"""

import re
from typing import NamedTuple

from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.afflictions import disease_in
from tracker.importers.statblocks.specials.consequences import (
    consequence,
    lasting,
    named_only,
    penalties_in,
)
from tracker.importers.statblocks.specials.likeness import spell_likened
from tracker.importers.statblocks.specials.phrases import SavePhrase
from tracker.importers.statblocks.specials.subject import Draft, Subject, keyed
from tracker.sheets.phrases import first_group

LEFT_OVER = 'say "Its text has more, which is yours to run."'
_REPEATS = r"\b(?:per|each|every) (?:\w+ )?(?:round|minute|hour)|\bfor each\b|\bper (?!day)[a-z]+"
_OF_A_THING = r"\b(?:items?|weapons?|armor|clothing|objects?)\b(?! attack)"
_HEDGED = r"\b(?:if|unless|only|against|instead|except|while)\b"


class _Core(NamedTuple):
    """What an ability does, and the words before that, which say when and to whom."""

    does: str
    lead: str
    rest: str  # the sentences after it
    clause: str = ""  # the words that `does` was read from


def read_general(subject: Subject) -> Draft | None:
    text = subject.words
    if re.search(r"[.:] [a-z]+(?: [a-z]+)?: ", text):
        return None  # It has several kinds, each under a title.
    saves = phrases.saves_in(text)
    core = _saved_against(subject, saves[0]) if saves else _unsaved(subject)
    if core is None:
        return None
    limits = phrases.limits_in(text)
    accounted = phrases.dice_in(re.sub(r"(?<=\d)(?=[rmhdw]\b)", " ", f"{core.does} {limits}"))
    if any(dice not in accounted for dice in phrases.dice_in(f"{core.lead} {core.clause}")):
        return None
    trigger = circumstances.trigger_of(subject, core.lead)
    if re.search(_REPEATS, core.clause) and trigger != "on exposure":
        return None
    tests = circumstances.affected_by(subject, core.lead)
    by_hit_dice = re.search(r"(?<!regardless of )\b(?:hd|hit dice)\b", f"{core.lead} {core.clause}")
    if (
        by_hit_dice
        and not any(test.startswith("hd") for test in tests)
        and "equal to" not in core.lead
    ):
        return None
    whole = not _has_more(core, accounted)
    spell = spell_likened(core.clause)
    return Draft.of(
        trigger,
        *limits,
        "" if trigger else circumstances.aim_in(core.lead),
        "area" if trigger in ("", "on death") and circumstances.fills_area(text) else "",
        keyed("affects", *tests),
        circumstances.tags_of(subject, *_threats(spell.tags if spell else ())),
        circumstances.immunity_in(text),
        keyed("cl", phrases.caster_level_in(text) if spell else ""),
        _feeding(core.does, core.rest),
        "" if whole else LEFT_OVER,
        whole=whole,
    )


def _has_more(core: _Core, accounted: list[str]) -> bool:
    """Whether the text goes on to figures, or to a spell, that the reading leaves out."""
    rest = core.rest
    saves = (save for save in phrases.saves_in(rest) if save.dc or " or " in rest[save.end :][:4])
    harms = (*phrases.harms_in(rest), *penalties_in(rest))
    return (
        any(saves)
        or any(dice not in accounted for dice in phrases.dice_in(rest))
        or any(harm not in core.does for harm in harms)
        or bool(
            re.search(r"\b(?:takes|deals|heals|regains) (?:another )?\d+ (?:lost|points)", rest)
        )
        or bool(re.search(r"duplicates the effects?|who fail their saves become", core.lead + rest))
    )


def _threats(tags: tuple[str, ...]) -> list[str]:
    return [tag for tag in tags if tag in ("fear", "mind-affecting", "charm", "compulsion")]


def _feeding(does: str, rest: str) -> str:
    gain = first_group(r"gains (\d+) temporary hit p", rest)
    return f"{does} feeding {gain}" if gain and does.endswith(" drain") else does


def _untyped(subject: Subject, lead: str) -> str:
    """Damage reduction stops a blow, and not a blast."""
    if re.search(r"grapple check|both \w+ attacks", lead):
        return subject.kinds_of_blow(subject.attacks_in(lead))
    stuff = first_group(r"\b(?:cone|line) of (\w+)", lead)
    return " ".join(phrases.kinds_in(f"{subject.name} {stuff}")[:1]) or "spell"


def _saved_against(subject: Subject, save: SavePhrase) -> _Core | None:
    text = subject.words
    if not (dc := subject.dc or save.dc or phrases.dc_in(text)):
        return None
    before, (after, *later) = text[: save.start], phrases.sentences(text[save.end :])
    sentence, rest = phrases.sentences(f"{before} ")[-1], ". ".join(later)
    if re.search(_OF_A_THING, sentence):
        return None
    head = f"{save.kind} {dc}"
    if failure := first_group(r"^(?: \([^()]*\))?,? or (.*)", after):
        return _on_failure(subject, head, before, failure, rest)
    if re.search(r"\bhal(?:f|ve)\b", text[save.start : save.end] + after[:40]):
        return _for_half(subject, head, before, after, rest)
    if re.search(r"\bnegates?\b", text[save.start : save.end] + after[:20]):
        return _negated(subject, head, before, after, rest)
    return None


def _on_failure(subject: Subject, head: str, lead: str, failure: str, rest: str) -> _Core | None:
    """`takes 1d4 acid damage, and must succeed on a save or be blinded`"""
    untyped = _untyped(subject, lead)
    first = " and ".join(filter(None, (phrases.damage_in(lead, untyped), *phrases.harms_in(lead))))
    first = f"{first}; " if first else ""
    if disease := disease_in(f"{failure}. {rest}", head.partition(" ")[2]):
        return _Core(first + disease, lead, rest, failure)
    does = consequence(failure, untyped, phrases.caster_level_in(subject.words))
    if not does:
        if re.search(
            r"\d (?:hit )?points?\b|\bdamage\b(?! naturally)|\bindicated\b|\bdc\b", failure
        ):
            return None
        does = named_only(failure)
        failure = "" if not phrases.dice_in(failure) else failure
    if passed := first_group(r"(?:that|who) (?:successfully )?saves? (?:are|is) ([^.]*)", rest):
        lesser = consequence(passed, untyped)
        does = f"{{{does}}} else {lesser}" if lesser else does
    return _Core(f"{first}{head}: {does}", lead, rest, failure)


def _for_half(subject: Subject, head: str, lead: str, after: str, rest: str) -> _Core | None:
    """`damage 4d6 cold, Reflex DC 16 half`"""
    untyped = _untyped(subject, lead)
    does = phrases.damage_in(f"{lead} {after}", untyped) or _bare_damage(lead)
    if not does or re.search(r"\bfor (?:each|every)\b", lead):
        return None
    if (effect := _for_those_who_fail(rest)) and "living creatures that fail" in rest:
        kinds = first_group(r"unless they have immunity to (\w+)", rest)
        does += f" and if living{f', not {kinds}' if kinds in ('fire', 'cold') else ''}: {effect}"
    elif effect:
        does += f" and {effect}"
    return _Core(f"{head} half: {does}", f"{lead} {after}", rest)


def _bare_damage(text: str) -> str:
    """`6d6 fire`, with no word of damage."""
    found = re.findall(rf"\b({phrases.DICE}) ([a-z]+)", text)
    typed = [f"{dice} {kinds[0]}" for dice, word in found if (kinds := phrases.kinds_in(word))]
    return " plus ".join(typed)


def _for_those_who_fail(rest: str) -> str:
    told = first_group(r"\bfails? (?:their|its|the) saves?\b([^.]*(?:\. this effect[^.]*)?)", rest)
    if penalties := penalties_in(told):
        return lasting(", ".join(penalties), phrases.duration_in(told), told)
    return consequence(told, "spell")


def _negated(subject: Subject, head: str, lead: str, after: str, rest: str) -> _Core | None:
    """`Paralysis for 1d6 rounds, 30 feet, Fortitude DC 13 negates`"""
    clause = phrases.sentences(f"{lead} ")[-1]
    if re.search(_HEDGED, clause) or re.search(r"negates the|\bhd\b", clause + after):
        return None
    if spell_likened(clause) and phrases.dice_in(clause):
        return None  # It isn't said which of the two the save is against.
    level = phrases.caster_level_in(subject.words)
    does = consequence(clause, _untyped(subject, lead), level) or _for_those_who_fail(rest)
    return _Core(f"{head}: {does}", lead, rest) if does else None


def _unsaved(subject: Subject) -> _Core | None:
    """Harm that comes with no save, on a plain trigger or by a touch attack."""
    told = phrases.sentences(subject.words)
    for place, sentence in enumerate(told):
        lead = ". ".join(told[: place + 1])
        harms = (phrases.damage_in(sentence, _untyped(subject, lead)), *phrases.harms_in(sentence))
        if does := " and ".join(filter(None, harms)):
            rest = ". ".join(told[place + 1 :])
            plain = (
                circumstances.trigger_of(subject, lead)
                or circumstances.aim_in(lead)
                or circumstances.fills_area(lead)
            )
            doubtful = re.search(r"\bdc\b|\bsave\b|'s armor|\bunarmed\b|\bundead\b", subject.words)
            doubtful = doubtful or re.search(
                r"\binstead\b|\bheals?\b|\bcritical\b|\bunless", sentence
            )
            if score := first_group(r"reduced to (str|con|dex)\w* 0 [^.]*\bdies", rest):
                does += f"; if {score} <= 0: dies"
            repeats = first_group(r"((?:per|each) round)", sentence)
            return _Core(does, lead, rest, repeats) if plain and not doubtful else None
    return None
