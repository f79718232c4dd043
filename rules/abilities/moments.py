"""The moments at which a feature acts by itself, or the GM is told what it leaves to them."""

from msgspec.structs import replace

from rules.abilities.outcomes import resolve, set_off
from rules.abilities.tree import awaiting_the_gm, is_follow_up
from rules.abilities.uses import triggered_by, waits_for
from rules.functions import function
from rules.model.ability import Ability, EndEffects, Invoke, SavingThrow, Trigger
from rules.model.base import ROUND, CreatureId, Save
from rules.model.effect import Effect
from rules.model.events import Remarked, Thwarted
from rules.model.keywords import EXTRAORDINARY
from rules.model.predicates import ANY_TIME, Situation
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd.effects import begin_effect
from rules.srd.strike import Strike
from rules.table import Rule, Table


def react(
    table: Table,
    who: CreatureId,
    trigger: Trigger,
    occasion: Occasion,
    target: CreatureId | None = None,
) -> Occasion:
    """Sets off a creature's abilities that wait for this moment. With no target, it is its own."""
    if not waits_for(table, who, trigger):
        return occasion
    target = who if target is None else target
    for ability in triggered_by(table, who, trigger):
        waits = table.stats(who).holds(ability.when, occasion.situation)
        acts = ability.outcomes and not is_follow_up(ability)
        if waits and acts and target in table.state.creatures:
            set_off(table, who, ability, target, occasion=occasion)
    remind(table, who, trigger, occasion.situation)
    return occasion


def remind(table: Table, who: CreatureId, trigger: Trigger, situation: Situation) -> None:
    """Tells the GM of each feature, and each ability with no outcomes, that waits for this."""
    if who in table.state.creatures and waits_for(table, who, trigger):
        stats = table.stats(who)
        own = filter(is_reminder, triggered_by(table, who, trigger))
        for reminder in (*stats.held.reminders.get(trigger, ()), *own):
            event = Remarked(f"{reminder.name}: {reminder.text}", "left-to-gm", (who,))
            if stats.holds(reminder.when, situation) and event not in table.events:
                table.emit(event)


def is_reminder(ability: Ability) -> bool:
    """Tells whether it only reminds the GM. One that rides on a weapon is told of by the hit."""
    return not (
        ability.outcomes or ability.casts or (ability.trigger == "hit" and not ability.when)
    )


def _occasion_of(use: Resolution, call: Invoke) -> Occasion:
    if use.occasion is None:
        name = use.origin.ability.capitalize() or call.function
        raise Refusal(f"{name} comes by itself when its moment does, and takes no command.")
    return use.occasion


@function("deflect", "turns the hit aside")
def _deflect(_: Table, use: Resolution, __: CreatureId, call: Invoke) -> None:
    _occasion_of(use, call).share = "none"


@function("soften", "halves the blow")
def _soften(_: Table, use: Resolution, __: CreatureId, call: Invoke) -> None:
    _occasion_of(use, call).share = "half"


@function("at-damage: OUTCOMES", "with the blow's damage as the DC")
def _at_damage(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    origin = replace(use.origin, dc=_occasion_of(use, call).damage)
    resolve(table, replace(use, origin=origin), who, call.outcomes)


@function("second-save", "a failed save is rolled again a round later")
def _second_save(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if chance := _occasion_of(use, call).failed_save:
        begin_effect(table, who, replace(chance, name=use.origin.ability), ROUND)


def _hinders_by_magic(effect: Effect) -> bool:
    tags = effect.origin.tags
    hinders = ("hindering" in tags or "paralysis" in tags) and not effect.dormant
    return hinders and EXTRAORDINARY not in tags


class Moments(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        first = (seat := table[who].seat) and seat.turns == 1
        if first and (names := awaiting_the_gm(table[who].sheet.abilities)):
            table.tell("yours-to-run", who, text=", ".join(names))
        if waits_for(table, who, "turn"):
            react(table, who, "turn", Occasion(Situation.of("first-turn") if first else ANY_TIME))

    def settling(self, table: Table) -> None:
        for creature in table.under_special_effects():
            if any(map(_hinders_by_magic, creature.effects)):
                react(table, creature.id, "hindered", Occasion(ANY_TIME))

    def stops_hit(self, table: Table, strike: Strike, total: int) -> bool:
        if not waits_for(table, strike.target, "incoming"):
            return False
        occasion = react(table, strike.target, "incoming", Occasion(strike.incoming, total))
        if occasion.share == "none":
            table.emit(Thwarted(strike.who, strike.target, "deflection"))
        return occasion.share == "none"

    def save_failed(
        self, table: Table, use: Resolution, who: CreatureId, save: Save, dc: int
    ) -> None:
        origin = use.origin
        if use.effect or all(each.origin != origin for each in table[who].effects):
            # It is a later save already, or the failure left nothing to throw off.
            remind(table, who, "failed-save", Situation.of(against=origin.tags))
            return
        again = SavingThrow(save, dc, on_pass=(EndEffects((origin.ability.lower(),)),))
        chance = Effect("second save", origin=replace(origin, spell_level=None), then=(again,))
        occasion = Occasion(Situation.of(against=origin.tags), failed_save=chance)
        react(table, who, "failed-save", occasion)
