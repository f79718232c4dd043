"""Outcomes that depend on how two creatures meet: the weapon, their strength, a ward."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.effects import with_modifiers
from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike, roll_touch
from rules.features.unarmed import unarmed_strike
from rules.functions import function
from rules.manoeuvres.contests import required_user
from rules.model.ability import Attack, Invoke
from rules.model.amounts import Modifier
from rules.model.base import SCORES, CreatureId
from rules.model.events import Attacked, EffectChanged
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.defences import BASIC_ENERGIES, Blow, Defences
from rules.srd.weapons import dice_of, every_attack, kinds_of, situation_of
from rules.table import Table

_MOST_INCREMENTS = 5


@function("unless-with WORDS: OUTCOMES", "unless its blow was with {words}")
def _unless_with(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The words are weapons or grips, and the blow is the one that the target has just made."""
    blows = (each for each in reversed(table.events) if isinstance(each, Attacked))
    name = next((each.weapon for each in blows if each.who == who), None)
    sheet = table.stats(who).sheet
    weapons = (each for each in (*every_attack(sheet), unarmed_strike(sheet)) if each.name == name)
    if all(situation_of(each).using.isdisjoint(call.words) for each in weapons):
        resolve(table, use, who, call.outcomes)


@function("overpower: OUTCOMES", "on a won Strength check")
def _overpower(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    sides = (table.stats(each) for each in (user_of(table, use) or who, who))
    if skills.opposed(table, *(skills.roller(each, "str") for each in sides)):
        resolve(table, use, who, call.outcomes)


@function("outwit WORDS: OUTCOMES", "if it wins {scores}", words=(*SCORES, *skills.SKILLS))
def _outwit(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The first skill is the target's, and the last the user's."""
    own = skills.roller(table.stats(user_of(table, use) or who), call.words[-1])
    if skills.opposed(table, skills.roller(table.stats(who), call.words[0]), own):
        resolve(table, use, who, call.outcomes)


@function("lob NUMBER: OUTCOMES", "a ranged touch, by increments of {amount} ft", roles=("attack",))
def _lob(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by, increment = required_user(table, use, call), fixed_amount(table, use, who, call)
    if (use.tactics.feet or 0) > (most := _MOST_INCREMENTS * increment):
        table.object_to(f"The {use.origin.ability} reaches only {most} ft.")
    thrown = Attack(use.origin.ability, (0,), ranged=True, touch=True, increment=increment)
    if hit := roll_touch(table, use, aimed_strike(table, use, by, who, thrown)):
        resolve(table, hit, who, call.outcomes)


@function("by-target: OUTCOMES", "on the user, as the target's doing")
def _by_target(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = required_user(table, use, call)
    resolve(table, replace(use, origin=replace(use.origin, by=who)), by, call.outcomes)


@function("stick NUMBER", "its weapon sticks, until a DC {amount} Str check")
def _stick(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    before = len(table[who].effects)
    resolve(table, use, who, (Invoke("drop"),))
    for lost in table[who].effects[before:]:
        stuck = replace(lost, origin=use.origin, break_dc=fixed_amount(table, use, who, call))
        table.emit(EffectChanged(who, stuck))


@function("thin-hide: OUTCOMES", "with 1 less natural armor")
def _thin_hide(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    loss = min(1, table.stats(who).sheet.ac_parts.get("natural", 0))
    resolve(table, use, who, with_modifiers(call.outcomes, Modifier("ac", -loss, "natural")))


@function("unless-proof WORD: OUTCOMES", "unless warded from {words}", words=BASIC_ENERGIES)
def _unless_proof(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if Defences(table.stats(who)).filter(Blow(1, call.words))[0]:
        resolve(table, use, who, call.outcomes)


@function("if-vulnerable: OUTCOMES", "if its attack can hurt")
def _if_vulnerable(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The user's attacks are tried at their highest damage."""
    own = every_attack(table.stats(required_user(table, use, call)).sheet)
    blows = (Blow(dice_of(each).highest, kinds_of(each)) for each in own if each.damage)
    if any(Defences(table.stats(who)).filter(each)[0] for each in blows):
        resolve(table, use, who, call.outcomes)
