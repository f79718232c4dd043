"""Outcomes that depend on how two creatures meet: the weapon, their strength, a ward."""

from rules.abilities.amounts import user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.events import Attacked
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.defences import BASIC_ENERGIES, Blow, Defences
from rules.srd.weapons import every_attack, situation_of
from rules.table import Table


@function("unless-with WORDS: OUTCOMES", "unless its blow was with {words}")
def _unless_with(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The words are weapons or grips, and the blow is the one that the target has just made."""
    blows = (each for each in reversed(table.events) if isinstance(each, Attacked))
    name = next((each.weapon for each in blows if each.who == who), None)
    weapons = (each for each in every_attack(table.stats(who).sheet) if each.name == name)
    if all(situation_of(each).using.isdisjoint(call.words) for each in weapons):
        resolve(table, use, who, call.outcomes)


@function("overpower: OUTCOMES", "on a won Strength check")
def _overpower(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sides = (table.stats(each) for each in (user_of(table, use) or who, who))
    if skills.opposed(table, *(skills.roller(each, "str") for each in sides)):
        resolve(table, use, who, call.outcomes)


@function("unless-proof WORD: OUTCOMES", "unless warded from {words}", words=BASIC_ENERGIES)
def _unless_proof(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if Defences(table.stats(who)).filter(Blow(1, call.words))[0]:
        resolve(table, use, who, call.outcomes)
