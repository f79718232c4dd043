"""What a confused creature does with its turn, whatever confused it."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount
from rules.dice import D100
from rules.functions import function
from rules.model.ability import Attack, Invoke
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.events import Behaviour, Compelled
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import chance
from rules.srd.effects import begin_effect, effect_with_trait, end_effect, end_effects
from rules.stacking import Total
from rules.table import Rule, Table

_PROVOKED, _SET_ON = "provoked", "set on a foe"
_IDLE = {"babbles": "babbling", "flees": "fleeing"}
# Each with the highest roll that gives it.
_BEHAVIOURS: tuple[tuple[int, Behaviour], ...] = (
    (10, "attacks"),
    (20, "normal"),
    (50, "babbles"),
    (70, "flees"),
    (100, "attacks-nearest"),
)


def _confusion(table: Table, who: CreatureId) -> Effect | None:
    return next((each for each in table[who].effects if "confused" in each.conditions), None)


def _mark(name: str, other: Creature) -> Effect:
    origin = Origin(by=other.id)
    return Effect(name, source=other.name, origin=origin, traits=(name,), ends_on=("fight-end",))


def _stay_set_on(table: Table, who: CreatureId, target: CreatureId) -> None:
    marks = (each for each in table[who].effects if {_PROVOKED, _SET_ON} & {*each.traits})
    if target in (each.origin.by for each in marks):
        return
    if table.state.fight and table.state.fight.turn != who:
        name, other = table[who].name, table[target].name
        table.object_to(f"{name} is confused, and takes no opportunity against {other}.")
    end_effects(table, who, lambda each: _SET_ON in each.traits)
    begin_effect(table, who, replace(_mark(_SET_ON, table[target]), secret=True))


@function("rampage", "attacks the nearest creature")
def _rampage(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    if not hindrance(table.stats(who)):
        table.emit(Compelled(who, "attacks-nearest", None))


@function("dithers NUMBER", "loses the turn on {amount} or less on d%")
def _dithers(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    percent, purpose = fixed_amount(table, use, who, call), "the chance to lose the turn"
    if chance(table, who, "chance", percent, purpose):
        begin_effect(table, who, Effect("idle", conditions=("dazed",)), ROUND)


class Confusion(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        if provoked := effect_with_trait(table[who], _PROVOKED):
            end_effect(table, who, provoked)
        if last_target := effect_with_trait(table[who], _SET_ON):
            end_effect(table, who, last_target)
        if not (cause := _confusion(table, who)) or hindrance(table.stats(who)):
            return
        if provoked:
            table.emit(Compelled(who, "attacks", provoked.origin.by))
            return
        face = table.roll(who, "chance", D100, "confusion")
        behaviour = next(each for highest, each in _BEHAVIOURS if face <= highest)
        table.emit(Compelled(who, behaviour, cause.origin.by))
        if behaviour in _IDLE:
            idle = Effect(_IDLE[behaviour], forbids=("attack", "cast", "use"), secret=True)
            begin_effect(table, who, replace(idle, ends_on=("attacked", "fight-end")), ROUND)

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """The confused turn on their first attacker, and take no opportunity against another."""
        if table[who].seat and _confusion(table, who):
            _stay_set_on(table, who, target)
        victim = table[target]
        if victim.seat and _confusion(table, target) and not effect_with_trait(victim, _PROVOKED):
            begin_effect(table, target, _mark(_PROVOKED, table[who]))
        return False
