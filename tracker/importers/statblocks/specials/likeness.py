"""Abilities that work as a spell does, which take their outcomes from that spell's entry."""

import re
from functools import cache, lru_cache

from msgspec.structs import replace

from rules.abilities.tree import first_save
from rules.model.ability import Ability, BeginEffect, Outcomes, SavingThrow
from rules.model.amounts import Span
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from rules.refusal import Refusal
from tracker.content.catalogue import our_catalogue
from tracker.content.usual import usual
from tracker.importers.statblocks.specials import phrases
from tracker.sheets.abilities import describe_outcomes
from tracker.sheets.amounts import read_span
from tracker.sheets.vocabulary import one_typo_apart

_LIKENESS = re.compile(
    r"(?:\bas (?:though|if)(?: affected)? (?:by|under)|\baffected by|\bidentical (?:with|to)|\blike"
    r"|\bsimilar to|\bthe effects? of|^as|\bas(?= the| an? )|\buse|\bcause|\bassume)"
    r" (?:an? |the )?(?:spell )?(?=([a-z' /-]{3,60}))"
)
_NAMED_FIRST = r"^([a-z' ]{3,40}?),? \(?as the spell\b"
_LONGEST_NAME = 5  # words
_SHORTEST_MENDED = 12  # letters


def _key(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z']+", name))


@cache
def _spell_names() -> dict[str | frozenset[str], str]:
    names = list(our_catalogue("spells").names())
    return {key: name for name in names for key in (_key(name), name.lower())}


def known_spell(name: str) -> Ability | None:
    """Finds a built-in spell by its name, or else by its words in any order."""
    name = usual("renamed spells").get(name, name)
    found = _spell_names().get(name) or _spell_names().get(_key(name))
    return our_catalogue("spells").ability(found) if found else None


@lru_cache(maxsize=1024)
def present_name(name: str) -> str:
    """Mends a spell's name that is an earlier one, or is long and has one letter amiss."""
    name = str(usual("renamed spells").get(name, name))
    if len(name) < _SHORTEST_MENDED or known_spell(name):
        return name
    near = (each for each in _spell_names() if isinstance(each, str) and one_typo_apart(name, each))
    return name if re.search(r" [ivx]+$", name) else next(near, name)


def plain_spell(name: str) -> tuple[str, tuple[Metamagic, ...]]:
    """Returns a spell's name as our entry has it, and the metamagic that is printed before it."""
    first, _, rest = name.partition(" ")
    if (spell := known_spell(name)) or first not in BY_ADJECTIVE or not rest:
        return spell.name.lower() if spell else name, ()
    plain, feats = plain_spell(rest)
    return plain, (BY_ADJECTIVE[first], *feats)


def spell_opening(text: str) -> Ability | None:
    """Returns the spell with the longest name that the text begins with."""
    words = text.split()[:_LONGEST_NAME]
    names = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    return next(filter(None, map(known_spell, names)), None)


def spell_likened(text: str) -> Ability | None:
    names = (*_LIKENESS.findall(text), *re.findall(_NAMED_FIRST, text))
    return next(filter(None, map(spell_opening, names)), None)


def effect_of_spell(clause: str, level: str) -> str:
    """Returns what failing to save against the likened spell brings, timed as told."""
    if not (spell := spell_likened(clause)) or re.search(r", (?:\w+ )?or \w", clause):
        return ""
    match spell.outcomes:
        case (SavingThrow(on_fail=outcomes, halves=False),):
            pass
        case outcomes if not first_save(spell):
            pass
        case _:
            outcomes = ()
    duration = phrases.duration_in(clause)
    if not duration and not level and spell.duration and spell.duration.length.step:
        return ""  # Its length goes by a caster level that isn't printed.
    try:
        lasts = read_span(duration) if duration else spell.duration
    except Refusal:
        return ""
    timed = _timed(outcomes or (BeginEffect(),), spell.name, lasts, fixed=bool(duration))
    return f"{{{describe_outcomes(Ability('', timed))}}}"


def _timed(outcomes: Outcomes, name: str, lasts: Span | None, *, fixed: bool) -> Outcomes:
    """Times the effects and gives them the spell's name, so what ends the spell ends them too."""
    return tuple(
        replace(each, name=each.name or name, lasts=lasts if fixed else each.lasts or lasts)
        if isinstance(each, BeginEffect)
        else each
        for each in outcomes
    )
