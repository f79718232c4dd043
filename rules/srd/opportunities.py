"""Attacks of opportunity: who has one left, and reminders of what provokes them."""

from rules.abilities import uses
from rules.abilities.filters import on_one_side
from rules.model.ability import Ability, Limit
from rules.model.base import CreatureId
from rules.model.predicates import Situation
from rules.model.state import State
from rules.srd.actions import hindrance
from rules.stats import Stats
from rules.table import Table

_NAME = "attack of opportunity"


def _allowance(stats: Stats) -> Ability:
    return Ability(_NAME, limit=Limit(max(0, 1 + stats.total("opportunities")), "turn"))


def bar_to_opportunity(state: State, stats: Stats) -> str | None:
    """Returns why a creature can make no attack of opportunity now."""
    name, conditions = stats.creature.name, stats.conditions
    if "flat-footed" in conditions and not stats.has("always-ready"):
        return f"{name} is flat-footed, and makes no {_NAME}."
    if "grappling" in conditions and "spare-limbs" not in stats.traits:
        return f"{name} is grappling, and threatens nobody."
    if stats.creature.spent and not uses.uses_left(state, stats.creature, _allowance(stats)):
        return f"{name} has no {_NAME} left until its next turn."
    return hindrance(stats, "attack")


def take_opportunity(table: Table, who: CreatureId) -> None:
    if reason := bar_to_opportunity(table.state, table.stats(who)):
        table.object_to(reason)
    uses.spend(table, who, _allowance(table.stats(who)))


def provoke_target(
    table: Table, who: CreatureId, target: CreatureId, situation: Situation, *, foils: bool = False
) -> None:
    """Reminds the GM of the target's attack of opportunity, unless a feat prevents it."""
    is_guarded = table.stats(who).has("no-provoking", situation)
    if not is_guarded and not bar_to_opportunity(table.state, table.stats(target)):
        table.tell("provokes-to-foil" if foils else "provokes", target)


def provoke_anyone(table: Table, who: CreatureId, situation: Situation) -> None:
    """Reminds the GM that a spell or a shot provokes, if any foe in the fight could answer."""
    if not table.state.fight or table.stats(who).has("no-provoking", situation):
        return
    foes = (each for each in table.creatures if each.seat and not on_one_side(each, table[who]))
    if any(not bar_to_opportunity(table.state, table.stats(each.id)) for each in foes):
        table.tell("provokes-anyone", who)
