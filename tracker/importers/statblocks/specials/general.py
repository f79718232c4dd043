"""Any ability, from the parts of its sentences: a save and what a failure brings, or plain harm.

A reading stands only if it accounts for every figure in the sentences that it was read from.
"""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.srd.weapons import every_attack
from tracker.importers.statblocks.specials import circumstances, omissions, phrases
from tracker.importers.statblocks.specials.afflictions import disease_in
from tracker.importers.statblocks.specials.consequences import (
    EACH_ROUND,
    NAMED_ONLY,
    consequence,
    effect_in,
    harm_in,
    named_only,
)
from tracker.importers.statblocks.specials.likeness import spell_likened
from tracker.importers.statblocks.specials.phrases import SavePhrase
from tracker.importers.statblocks.specials.stakes import Stakes, stakes_of
from tracker.importers.statblocks.specials.subject import Draft, Subject, keyed
from tracker.sheets.phrases import first_group

# It is a thing's save, or one of several.
_NOT_ONE_SAVE = (
    r"\b(?:items?|weapons?|armor|clothing|objects?)\b(?! attack| class)|\b(?:two|three|both) $"
)
_WIELDED = r"\b(?:with|by) (?:[a-z]+,? ){1,6}?weapons?\b"  # Such a weapon makes no save.
# A second save that doesn't depend on the first.
_ALSO_SAVES = re.compile(
    r"(?:(?<=half\)) and|\. (?:creatures|those) in the \w+) (?=must (?:also )?(?:succeed|make)\b)"
)
_ALSO_NEGATES = (
    r"\bnegates\b|\band (?:no \w+(?:ness|ion|is)|avoids?|prevents|allows|lets|does not)\b"
)
_HIT_IS = r"^(?:an?|any|the) \w+ (?:hit|struck)(?: by [\w' ]+?)? (?:is|becomes) (.*)"
_HEDGED = r"\b(?:if|unless|only|against|instead|except|while)\b"
_SAVES_AGAIN = (
    r"(?:(?:new|another) (?:\w+ )?sav\w+(?: throw)?|repeat the sav\w+(?: throw)?|save again)"
    r"[\w ]{0,20} (?:each|every) (?:\w+ )?(?:round|turn)"
)
_THREATS = ("fear", "mind-affecting", "charm", "compulsion")


class _Core(NamedTuple):
    """What an ability does, with the words before, of and after that."""

    does: str
    lead: str  # when it comes, and to whom
    clause: str
    rest: str


def read_general(subject: Subject) -> Draft | None:
    text = subject.words
    if not (subject.dc or re.search(r"\d", text)):
        return None
    if re.search(r"[.:] (?!fail|success|recharge|damage|range|save)[a-z]+(?: [a-z]+)?: ", text):
        return None  # It has several kinds, each under a title.
    saves = phrases.saves_in(text)
    core = _saved_twice(subject) or (
        _saved_against(subject, saves[0]) if saves else _unsaved(subject)
    )
    if core is None:
        return None
    trigger = circumstances.trigger_of(subject, core.lead)
    does = _feeding(core.does, core.rest)
    tests = circumstances.affected_by(subject, core.lead)
    spell = spell_likened(core.clause)
    draft = Draft.of(
        trigger,
        *phrases.limits_in(text),
        "" if trigger else circumstances.aim_in(core.lead),
        circumstances.reach_in(text, trigger),
        keyed("affects", *tests),
        circumstances.tags_of(subject, *_threats(does, spell.tags if spell else ())),
        circumstances.immunity_in(text),
        keyed("cl", phrases.caster_level_in(text) if spell else ""),
        _without_extras(subject, core.lead, does) if trigger.startswith("on hit") else does,
    )
    notation = "; ".join((*draft.clauses, does, *(save.dc for save in saves[:1])))
    if omissions.is_doubtful(notation, core.lead, core.clause):
        return None
    unread = omissions.has_unread_limit(notation, core.lead, text)
    return omissions.in_part(draft) if unread or omissions.has_more(notation, core.rest) else draft


def _threats(does: str, spell_tags: tuple[str, ...]) -> list[str]:
    scares = re.search(r"\b(?:shaken|frightened|panicked)\b", does)
    return [tag for tag in _THREATS if tag in spell_tags or (tag == "fear" and scares)]


def _feeding(does: str, rest: str) -> str:
    gain = first_group(r"gains (\d+) temporary h", rest)
    return f"{does} feeding {gain}" if gain and does.endswith(" drain") else does


def _without_extras(subject: Subject, lead: str, does: str) -> str:
    """Drops damage that the attack's own line deals already, such as `plus 1d6 fire`."""
    attacks = subject.carriers() or subject.attacks_in(lead) or every_attack(subject.sheet)
    for part in (part for hit in attacks for part in hit.damage[1:]):
        does = re.sub(rf"^{re.escape(part.amount)} {' '.join(part.kinds)}(?:; | and )", "", does)
    return does


def _untyped(subject: Subject, lead: str) -> str:
    """Picks a kind for damage that names none: a blow meets damage reduction, a blast doesn't."""
    if re.search(f"{circumstances.GRAPPLE_WON}|{circumstances.TWO_HITS}", lead):
        return subject.kinds_of_blow(subject.attacks_in(lead))
    stuff = first_group(r"\b(?:cone|line|burst|cloud) of (\w+)", lead)
    return " ".join(phrases.kinds_in(f"{subject.name} {stuff}")[:1]) or "spell"


def _saved_twice(subject: Subject) -> _Core | None:
    """Reads a blast with one save for its damage, and another against what else it does."""
    if len(halves := _ALSO_SAVES.split(subject.words)) != 2:
        return None
    parts = (replace(subject, aside="", text=half) for half in halves)
    first, second = (
        _saved_against(part, saves[0]) if (saves := phrases.saves_in(part.text)) else None
        for part in parts
    )
    if not (first and second):
        return None
    clause, rest = f"{first.clause}. {second.clause}", f"{first.rest}. {second.rest}"
    return _Core(f"{first.does}; {second.does}", first.lead, clause, rest)


def _saved_against(subject: Subject, save: SavePhrase) -> _Core | None:
    text = subject.words
    dc = subject.dc or save.dc or phrases.dc_in(text)
    stakes = stakes_of(text, save)
    saver = re.sub(_WIELDED, "", phrases.sentences(text[: save.start])[-1])
    if not dc or not stakes or re.search(_NOT_ONE_SAVE, saver):
        return None
    untyped = _untyped(subject, stakes.lead)
    head = f"{save.kind} {dc}"
    stakes = _narrowed(stakes, untyped)
    if disease := disease_in(f"{stakes.failure}. {stakes.rest}", dc):
        does = disease
    elif stakes.halves:
        failure = _halved(stakes, untyped)
        does = failure and f"{head} half: {failure}"
    elif failure := _failure(subject, stakes, untyped):
        if re.search(_SAVES_AGAIN, stakes.rest) and " for " in failure and ":" not in failure:
            failure += f" each turn: {head} ends"
        success = _success(stakes, failure, untyped)
        does = f"{head}: {{{failure}}} else {success}" if success else f"{head}: {failure}"
    else:
        does = ""
    if not does:
        return None
    always = harm_in(stakes.always, untyped)
    clause, rest = stakes.failure, f"{stakes.success}. {stakes.rest}"
    if NAMED_ONLY in does:  # Any dice in those words are for the GM to roll.
        clause, rest = "", f"{rest}. {clause}"
    return _Core(f"{always}; {does}" if always else does, stakes.lead, clause, rest)


def _narrowed(stakes: Stakes, untyped: str) -> Stakes:
    """Finds which words the save is against, where the effect comes before the save."""
    if stakes.halves or not stakes.failure or not stakes.lead.startswith(stakes.failure):
        return stakes
    told = phrases.sentences(stakes.failure)
    place = max((n for n, each in enumerate(told) if consequence(each, untyped, "1")), default=0)
    always, failure = ". ".join(told[:place]), told[place]
    negated = first_group(r"\b(?:negates|avoids?) (?:the|being) (\w+)", stakes.lead)
    if negated in ("confusion", "entanglement", "fascination") or effect_in(negated):
        # `takes 1d6 damage and is stunned (Fortitude negates the stun)`
        first, damage, failure = failure.rpartition(" damage")
        always = f"{always}. {first}{damage}"
    return stakes._replace(always=always, failure=failure)


def _failure(subject: Subject, stakes: Stakes, untyped: str) -> str:
    clause = stakes.failure
    follows = clause not in stakes.lead
    if not follows and re.search(_HEDGED, re.sub(r"^(?:if|when)[^,]*hits[^,]*,", "", clause)):
        return ""
    if spell_likened(clause) and harm_in(clause, untyped):
        return ""  # It isn't said which of the two the save is against.
    if does := consequence(clause, untyped, phrases.caster_level_in(subject.words)):
        return does
    return named_only(clause) if f" or {clause}" in subject.words else ""


def _success(stakes: Stakes, failure: str, untyped: str) -> str:
    """Reads what a passed save brings. A bare amount is of the failure's kind."""
    amount = first_group(
        rf"^(?:\w+ takes )?(?:only )?({phrases.AMOUNT})(?: points?)?\.?$", stakes.success
    )
    kind = first_group(r"^\d\S* ([a-z ]+)$", failure)
    if amount and kind:
        return f"{amount} {kind}"
    return "" if re.search(r"\bnot?\b", stakes.success) else consequence(stakes.success, untyped)


def _halved(stakes: Stakes, untyped: str) -> str:
    """Reads damage that a save halves, and any effect that is said to come on a failure."""
    text = stakes.failure
    blows = [phrases.damage_in(each, untyped) for each in phrases.sentences(text)]
    blow = next(filter(None, blows), "")
    if not blow and (dice := re.findall(rf"\b({phrases.DICE})(?=[,;]| \()", text)):
        blow = f"{dice[0]} {untyped}"
    told = text.removeprefix(stakes.lead)
    if negated := re.search(_ALSO_NEGATES, stakes.lead):
        told = text[: negated.start()]
    if not blow or not (effect := effect_in(told)):
        return blow
    spared = first_group(r"unless they have immunity to (fire|cold)", told)
    if "living creatures" in told:
        return f"{blow} and if living{spared and f', not {spared}'}: {effect}"
    return f"{blow} and {effect}"


def _effect_of_hit(sentence: str) -> str:
    """Reads `a creature hit is entangled for 1d4 rounds`, if it says for how long."""
    effect = effect_in(first_group(_HIT_IS, sentence))
    return effect if " for " in effect else ""


def _unsaved(subject: Subject) -> _Core | None:
    """Reads harm that comes with no save."""
    told = phrases.sentences(subject.words)
    harmful = (harm_in(each, "spell") or _effect_of_hit(each) for each in told)
    place = next((place for place, harm in enumerate(harmful) if harm), None)
    if place is None or re.search(
        r"\bdc\b|(?<!\bno )\bsav(?:e|ing)\b|'s armor|\bundead\b", subject.words
    ):
        return None
    sentence, lead, rest = told[place], ". ".join(told[: place + 1]), ". ".join(told[place + 1 :])
    has_victim = (
        circumstances.trigger_of(subject, lead)
        or circumstances.aim_in(lead)
        or circumstances.fills_area(lead)
        or re.search(r"^(?:anyone|the target)\b.* takes\b", sentence)
    )
    if not has_victim or re.search(r"\binstead\b|\bheals?\b|\bunless", sentence):
        return None
    untyped = _untyped(subject, lead)
    repeats = re.search(EACH_ROUND, sentence)
    does = consequence(sentence, untyped) if repeats else harm_in(sentence, untyped)
    if not does:
        return _Core(_effect_of_hit(sentence), lead, sentence, rest)
    if effect := effect_in(first_group(r" and (?:is|are|becomes?|leaves) (.*)", sentence)):
        does += f" and {effect}"
    if score := first_group(r"reduced to (str|con|dex)\w* 0 [^.]*\bdies", rest):
        does += f"; if {score} <= 0: dies"
    return _Core(does, lead, sentence, rest)
