"""Falling, and being hit by what falls."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import BeginEffect, DamagePart, DealDamage, Invoke
from rules.model.amounts import FOR_GOOD, Modifier, Scaled, ScaledModifier, Span
from rules.model.base import ROUND, CreatureId
from rules.model.events import Unaffected
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.effects import effect_with_trait, end_effect, end_effects
from rules.table import Table

FALLING = "falling"
LANDINGS = ("jump", "tumble", "soft", "water", "dive", "wall")
_STOREY, _MOST_DICE = 10, 20  # A die for each whole 10 feet
_LANDING_DC = 15
_HEIGHT_OF_FOG, _STEP = 20, 5
_SLIP = 5  # A Balance check that fails by this much is a fall.
_DIVE_FEET, _DIVE_STEP = 50, 5
_HEAVY = 200  # pounds
_FEET_A_DIE = ((101, 20), (51, 30), (31, 40), (11, 50), (6, 60), (1, 70))  # by the least weight


@function("falls NUMBER [WORDS]", "a fall of {amount} ft", words=LANDINGS)
def _falls(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Words after the distance, or from the GM, say how the fall is broken."""
    words, stats = {*call.words, *use.tactics.words}, table.stats(who)
    if stats.immune_to(FALLING):
        table.emit(Unaffected(who, "the fall", "immune"))
        end_effects(table, who, lambda each: FALLING in each.immune and "used" in each.ends_on)
        return
    feet = fixed_amount(table, use, who, call)
    feet -= stats.total("slow_fall") if "wall" in words else 0
    if any(each.zone and "thick-fog" in each.origin.tags for each in stats.creature.effects):
        feet -= _HEIGHT_OF_FOG
    dive_dc = _LANDING_DC + _DIVE_STEP * (feet // _DIVE_FEET)
    dice, gentle, sides = feet // _STOREY, 0, 6
    if "dive" in words and _lands_well(table, who, "swim", dive_dc):
        dice = 0
    elif not words.isdisjoint(("water", "dive")):
        dice, gentle, sides = dice - 2, 2, 3
    else:
        gentle = (not words.isdisjoint(("jump", "tumble"))) + ("soft" in words)
        if not words.isdisjoint(("jump", "tumble")) and dice > 0:
            dice -= _lands_well(table, who, "jump", _LANDING_DC)
    dice = min(dice, _MOST_DICE)
    gentle = min(gentle, dice)
    parts = (
        (dice - gentle, 6, (FALLING,)),
        (gentle, sides, (FALLING, "nonlethal")),
    )
    hit = tuple(DamagePart(Scaled(f"{n}d{die}"), kinds) for n, die, kinds in parts if n > 0)
    if hit:
        resolve(table, replace(use, rolled={}), who, (DealDamage(hit),))
    else:
        table.tell("soft-landing", who)


def _lands_well(table: Table, who: CreatureId, skill: str, dc: int) -> bool:
    """Rolls that skill or Tumble, whichever is the better."""
    rollers = (skills.roller(table.stats(who), each) for each in (skill, "tumble"))
    return skills.roll(table, max(rollers, key=lambda each: each.bonus.value), dc) >= dc


@function("balance NUMBER [: OUTCOMES]", "a DC {amount} Balance check to move")
def _balance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """One who fails can't move this round, and meets the outcomes unless it has fallen."""
    dc = fixed_amount(table, use, who, call)
    short = dc - skills.roll(table, skills.roller(table.stats(who), "balance"), dc)
    if short > 0:
        still = ScaledModifier(Modifier("speed", operation="zero"), Scaled("1"))
        fall = BeginEffect(lasts=FOR_GOOD, conditions=("prone",))
        then = (fall,) if short >= _SLIP else call.outcomes
        resolve(table, use, who, (BeginEffect("slipping", Span.of(ROUND), (still,)), *then))


@function("wade NUMBER WORDS", "a check moves it 5 ft. for each 5 over {amount}")
def _wade(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Rolls the best of the checks named. It goes no further than its own speed."""
    stats, dc = table.stats(who), fixed_amount(table, use, who, call)
    best = max((skills.roller(stats, way) for way in call.words), key=lambda x: x.bonus.value)
    feet = max(0, skills.roll(table, best) - dc) // _STEP * _STEP
    table.tell("wades", who, figures=(min(feet, stats.sheet.speed),))


@function("dropped NUMBER", "{amount} lb. falls on it")
def _dropped(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The GM's `range` is how far the object fell."""
    pounds, feet = fixed_amount(table, use, who, call), use.tactics.feet or _STOREY
    if slowed := effect_with_trait(table[who], "feathered-load"):
        end_effect(table, who, slowed)
        feet, use = _STOREY, replace(use, lessened="halved")
    if pounds >= _HEAVY:
        dice = pounds // _HEAVY + feet // _STOREY - 1 if feet >= _STOREY else 0
    else:
        dice = next((feet // needed for least, needed in _FEET_A_DIE if pounds >= least), 0)
    if dice:
        part = DamagePart(Scaled(f"{min(dice, _MOST_DICE)}d6"), ("bludgeoning",))
        resolve(table, replace(use, rolled={}), who, (DealDamage((part,)),))
    else:
        table.tell("soft-landing", who)
