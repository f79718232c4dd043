"""What comes later: delayed outcomes, an effect's lines for the GM, and time that stands still."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.abilities.amounts import roll_span
from rules.abilities.effects import effect_from
from rules.abilities.lingering import runs_in_time
from rules.abilities.tree import calls_in
from rules.functions import function, function_of
from rules.model.ability import Attack, BeginEffect, Invoke, ReminderMoment
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Cast
from rules.model.creature import Creature
from rules.model.effect import Effect, Moment
from rules.model.events import EffectChanged, Remarked, Working
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.summoning import chosen_creature
from rules.srd.effects import begin_effect
from rules.srd.order import moment_after
from rules.stacking import Total
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table


@function("after TIME: OUTCOMES", "after {lasts}")
def _after(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A creature that will be brought is asked for now, as nobody can be asked then."""
    brings = any(function_of(each).creatures for each in calls_in(call.outcomes))
    coming = Effect(
        f"coming {use.origin.ability or 'effect'}",
        origin=use.origin,
        secret=True,
        stacks=True,
        then=call.outcomes,
        conjured=chosen_creature(use) if brings else None,
    )
    begin_effect(table, who, coming, roll_span(table, use, who, call.lasts, "delay"))


@function("this-turn: OUTCOMES", "for the rest of the turn")
def _this_turn(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _begin_until(table, use, who, call, moment_after(table.state, table.state.now))


@function("through-next-round: OUTCOMES", "until the end of the next round")
def _through_next_round(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _begin_until(table, use, who, call, Moment(table.state.clock + 2 * ROUND))


def _begin_until(
    table: Table, use: Resolution, who: CreatureId, call: Invoke, ends: Moment
) -> None:
    for outcome in call.outcomes:
        if not isinstance(outcome, BeginEffect):
            raise Refusal(f"{call.function} takes only effects, as in: {call.function}: no attack.")
        begin_effect(table, who, replace(effect_from(table, use, who, outcome), ends=ends))


def _remind(table: Table, who: CreatureId, moment: ReminderMoment, *effects: Effect) -> None:
    for effect in effects or table[who].effects:
        for reminder in effect.reminders:
            event = Remarked(f"{effect.name}: {reminder.text}", "effect-reminds", (who,))
            if reminder.moment == moment and event not in table.events:
                table.emit(event)


def _resume(table: Table, who: CreatureId, stopped_at: int) -> None:
    """Gives what was running on a creature back the time for which it stood still."""
    for effect in filter(runs_in_time, table[who].effects):
        lost = table.state.clock - max(stopped_at, effect.began)
        ends, again = (
            due and Moment(due.clock + lost, due.place) for due in (effect.ends, effect.next_repeat)
        )
        if lost and (ends or again):
            table.emit(EffectChanged(who, replace(effect, ends=ends, next_repeat=again)))


class Later(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        _remind(table, who, "turn")

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        _remind(table, who, "attack")
        _remind(table, target, "incoming")
        return False

    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        _remind(table, command.who, "cast")
        finish(True)

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if "paralyzed" in effect.conditions and "waterborne" in table.stats(who).own_words:
            table.tell("sinks", who)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if not table.is_alive(who):
            return
        _remind(table, who, "end", effect)
        stopped_time = "timeless" in effect.traits or "petrified" in effect.conditions
        if stopped_time and not table.stats(who).timeless:
            _resume(table, who, effect.began)

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        return 0 if creature.effects and stats_of(creature).timeless else amount, ()
