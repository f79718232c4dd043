"""A second dose, as Pathfinder has it: poisons add up, and of two bleeds the worse counts."""

from msgspec.structs import replace

from rules.abilities.amounts import dice_for, roll_span
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in, walk
from rules.functions import function
from rules.limits import MAX_BONUS
from rules.model.ability import BeginEffect, Invoke, Outcomes, SavingThrow
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.resolution import Resolution
from rules.srd.effects import end_effect
from rules.table import Table

_DC_FOR_A_DOSE = 2


@function("doses [for TIME]: OUTCOMES", "in doses that add up")
def _doses(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """While the poison runs, a failed save brings its harm, but starts no second course."""
    course = _course_of(table, use, who, call)
    if course is None or course.origin.dc is None:
        resolve(table, use, who, call.outcomes)
        return
    dc = min(course.origin.dc + _DC_FOR_A_DOSE, MAX_BONUS)
    stronger = Invoke("stronger-dose", lasts=call.lasts, outcomes=course.repeats)
    for save in (each for each in call.outcomes if isinstance(each, SavingThrow)):
        harm = (each for each in save.on_fail if not isinstance(each, BeginEffect))
        resolve(table, use, who, (replace(save, dc=dc, on_fail=(stronger, *harm)),))


@function("stronger-dose [for TIME]: OUTCOMES", "the course that repeats these grows worse")
def _stronger_dose(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    course = _course_of(table, use, who, call)
    if course and course.origin.dc is not None:
        origin = replace(course.origin, dc=min(course.origin.dc + _DC_FOR_A_DOSE, MAX_BONUS))
        longer = roll_span(table, use, who, call.lasts) or 0
        ends = course.ends and replace(course.ends, clock=course.ends.clock + longer)
        table.emit(EffectChanged(who, replace(course, origin=origin, ends=ends, passes=0)))


def _course_of(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> Effect | None:
    """Finds the same poison at work: one with the same harm, from a creature of as many levels."""
    begun = (each.repeats for each in walk(call.outcomes) if isinstance(each, BeginEffect))
    repeats, source = next(begun, call.outcomes), (use.origin.ability, use.origin.level)
    same = (each for each in table[who].effects if each.repeats == repeats)
    return next((each for each in same if (each.origin.ability, each.origin.level) == source), None)


@function("worse-bleed: OUTCOMES", "in place of a lesser bleed")
def _worse_bleed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    def severity(outcomes: Outcomes) -> int:  # twice the average loss
        bleeds = (x.amount for x in calls_in(outcomes) if x.function == "bleed" and x.amount)
        dice = (dice_for(table, use, who, each) for each in bleeds)
        return sum(each.lowest + each.highest + 2 * each.bonus for each in dice)

    wounds = [each for each in table[who].effects if "bleeding" in each.conditions]
    if all(severity(each.repeats) < severity(call.outcomes) for each in wounds):
        for each in wounds:
            end_effect(table, who, each)
        resolve(table, use, who, call.outcomes)
