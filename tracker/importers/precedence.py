"""Which of two sheets of one name is played: the starter set's, or one that was imported."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.model.ability import Ability, SavingThrow
from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.srd.natures import nature_of
from rules.srd.weapons import every_attack
from tracker.sheets.abilities import describe_abilities, describe_outcomes
from tracker.sheets.keys import revise_sheet

_FIGURES = ("hp", "level", "ac", "init", "speed", *SAVES)
# A reading may lack these, and still be of the same creature.
_DEFENCES = ("sr", "fast_healing", "drain", "drain_dc", "spawn", "cr")


def says_no_more_than(sheet: Sheet, fuller: Sheet) -> bool:
    """Tells whether all of a sheet's figures are on the fuller one too."""
    return (
        all(getattr(sheet, key) == getattr(fuller, key) for key in _FIGURES)
        and all(sheet.score(score) == fuller.score(score) for score in SCORES)
        and all(getattr(sheet, key) in (None, 0, getattr(fuller, key)) for key in _DEFENCES)
        and {each.amount for each in sheet.dr} <= {each.amount for each in fuller.dr}
        and sheet.resist.items() <= fuller.resist.items()
        and _weaknesses(sheet) <= _weaknesses(fuller)
        and _swings(sheet) <= _swings(fuller)
        and set(_dcs(sheet)) <= set(_dcs(fuller))
    )


def _weaknesses(sheet: Sheet) -> frozenset[str]:
    return nature_of(sheet).vulnerable.union(sheet.vulnerable)


def _swings(sheet: Sheet) -> set[tuple[int, str]]:
    harmful = (each for each in every_attack(sheet) if each.damage and each.damage[0].amount != "0")
    return {(each.bonuses[0], each.damage[0].amount) for each in harmful}


def _dcs(sheet: Sheet) -> Iterator[int]:
    for ability in sheet.abilities:
        saves = (each.dc for each in walk(ability.outcomes) if isinstance(each, SavingThrow))
        yield from filter(None, (ability.dc, *saves))


def _twin_of(ability: Ability, starter: Sheet) -> str | None:
    """Names the starter's ability of the same name, or else of the same trigger and figures."""
    if any(each.name == ability.name for each in starter.abilities):
        return ability.name
    figures = _figures_in(ability)
    alike = (each for each in starter.abilities if each.trigger == ability.trigger)
    return next((each.name for each in alike if figures and _figures_in(each) == figures), None)


def _figures_in(ability: Ability) -> set[str]:
    return set(re.findall(r"\d+(?:d\d+)?", describe_outcomes(ability)))


def enriched(starter: Sheet, imported: Sheet) -> Sheet:
    """Adds to a starter the import's descriptions, and whatever the starter omits."""
    twins = {each.name: _twin_of(each, starter) for each in imported.abilities}
    texts = {twins[each.name]: each.text for each in imported.abilities if each.text}
    others = tuple(each for each in imported.abilities if twins[each.name] is None)
    sheet = replace(
        starter,
        name=imported.name,
        abilities=tuple(
            replace(each, text=texts.get(each.name, each.text)) for each in starter.abilities
        ),
        checks=imported.checks | starter.checks,
        feats=imported.feats or starter.feats,
        traits=tuple(dict.fromkeys((*starter.traits, *imported.traits))),
        immune=tuple(dict.fromkeys((*starter.immune, *imported.immune))),
        notes=tuple(dict.fromkeys((*starter.notes, *imported.notes))),
    )
    return revise_sheet(sheet, {"abilities": describe_abilities(others)}) if others else sheet
