"""What a confused creature does with its turn, whatever confused it."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount
from rules.dice import D100
from rules.functions import function
from rules.model.ability import Ability, Action, Attack, Invoke
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.events import Behaviour, Compelled
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import chance
from rules.srd.effects import begin_effect, end_effects
from rules.stacking import Total
from rules.table import Rule, Table

_PROVOKED, _SET_ON, _DRIVEN = "provoked", "set on a foe", "driven at a foe"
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


def _marked(creature: Creature, *marks: str) -> list[CreatureId | None]:
    return [each.origin.by for each in creature.effects if not {*marks}.isdisjoint(each.traits)]


def _stay_set_on(table: Table, who: CreatureId, target: CreatureId) -> None:
    if target in _marked(table[who], _PROVOKED, _SET_ON, _DRIVEN):
        return
    name, other = table[who].name, table[target].name
    if table.state.fight and table.state.fight.turn != who:
        table.object_to(f"{name} is confused, and takes no opportunity against {other}.")
    elif foes := [each for each in _marked(table[who], _DRIVEN) if each and table.is_alive(each)]:
        table.object_to(f"{name} is confused, and must attack {table[foes[0]].name}.")
    end_effects(table, who, lambda each: _SET_ON in each.traits)
    begin_effect(table, who, replace(_mark(_SET_ON, table[target]), secret=True))


def _drive(
    table: Table, who: CreatureId, foes: list[CreatureId | None], forbids: tuple[Action, ...] = ()
) -> None:
    """Has it attack one of these foes this turn. A confusion that nobody cast names none."""
    table.emit(Compelled(who, "attacks", foes[0]))
    for foe in (table[each] for each in foes if each and table.is_alive(each)):
        begin_effect(table, who, replace(_mark(_DRIVEN, foe), secret=True, forbids=forbids), ROUND)


def _drive_at_the_nearest(table: Table, who: CreatureId, cause: CreatureId | None) -> None:
    table.emit(Compelled(who, "attacks-nearest", cause))
    urge = Effect(_DRIVEN, traits=(_DRIVEN,), secret=True, ends_on=("fight-end",))
    begin_effect(table, who, urge, ROUND)


def require_the_urge(table: Table, who: CreatureId, target: CreatureId, ability: Ability) -> None:
    """Objects to a spell or an ability that isn't the attack that its user is driven to."""
    if ability.trigger != "use" or not ability.name or not (foes := _marked(table[who], _DRIVEN)):
        return
    is_astray = not (ability.area or None in foes or target in foes)
    if ability.harmless or is_astray or (target == who and not ability.area):
        table.object_to(f"{table[who].name} is driven to attack, and can do nothing else.")


def provoke_the_confused(table: Table, who: CreatureId, target: CreatureId) -> None:
    victim = table[target]
    if victim.seat and _confusion(table, target) and who not in _marked(victim, _PROVOKED):
        begin_effect(table, target, _mark(_PROVOKED, table[who]))


@function("rampage", "attacks the nearest creature")
def _rampage(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    if not hindrance(table.stats(who)):
        _drive_at_the_nearest(table, who, None)


@function("dithers NUMBER", "loses the turn on {amount} or less on d%")
def _dithers(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    percent, purpose = fixed_amount(table, use, who, call), "the chance to lose the turn"
    if chance(table, who, "chance", percent, purpose):
        begin_effect(table, who, Effect("idle", conditions=("dazed",)), ROUND)


class Confusion(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        if not table.stats(who).has_special_effects:
            return
        attackers = _marked(table[who], _PROVOKED)
        end_effects(table, who, lambda each: _PROVOKED in each.traits or _SET_ON in each.traits)
        if not (cause := _confusion(table, who)) or hindrance(table.stats(who)):
            return
        if attackers:
            _drive(table, who, attackers)
            return
        face = table.roll(who, "chance", D100, "confusion")
        behaviour = next(each for highest, each in _BEHAVIOURS if face <= highest)
        if behaviour == "attacks":
            _drive(table, who, [cause.origin.by], forbids=("cast",))
            return
        if behaviour == "attacks-nearest":
            _drive_at_the_nearest(table, who, cause.origin.by)
            return
        table.emit(Compelled(who, behaviour, cause.origin.by))
        if behaviour in _IDLE:
            idle = Effect(_IDLE[behaviour], forbids=("attack", "cast", "use"), secret=True)
            begin_effect(table, who, replace(idle, ends_on=("attacked", "fight-end")), ROUND)

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        if table[who].seat and _confusion(table, who):
            _stay_set_on(table, who, target)
        return False
