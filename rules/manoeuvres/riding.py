"""Getting on and off a mount, falling from one, and what a rider's feats do."""

from msgspec.structs import replace

from rules.abilities.moments import react
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.manoeuvres.flight import drop_if_limp
from rules.model.ability import DamagePart, DealDamage, Invoke
from rules.model.amounts import Modifier, Scaled
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Ride
from rules.model.creature import Creature
from rules.model.effect import Effect, Link, Origin
from rules.model.events import EffectChanged, Manoeuvred, Thwarted
from rules.model.predicates import IsOneOf, Predicate
from rules.model.tactics import Swing, Tactics
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd.actions import hindrance, require_able
from rules.srd.checks import chance
from rules.srd.effects import begin_effect, end_effect, end_effects
from rules.srd.initiative import move_behind
from rules.srd.links import links_of
from rules.srd.order import moment_after
from rules.srd.saddle import mount_of, ride_check, riders_of
from rules.srd.stances import CHARGING
from rules.srd.strike import Strike
from rules.srd.swing import swing
from rules.srd.weapons import every_attack, situation_of
from rules.table import Rule, Table

_MOUNTED, _SLUMPED = "mounted", "slumped"
_SOFT_FALL_DC, _CONTROL_DC, _STAYS_ON = 15, 20, 50
_FALL = DealDamage((DamagePart(Scaled("1d6"), ("falling",)),))
_FALLEN = frozenset({"dead", "helpless", "prone"})


def _when(word: str, *weapons: str) -> Predicate:
    return Predicate(weapons, tests=(IsOneOf((word,)),))


_IN_THE_SADDLE = (
    Modifier("multiplier", 1, when=_when("charge", "lance")),
    Modifier("ranged", -4, when=_when("hustling")),
    Modifier("ranged", -8, when=_when("running")),
)


def ride(table: Table, command: Ride) -> None:
    who, old = command.who, mount_of(table.state, table[command.who])
    if command.mount is None and old is None:
        table.tell("is-not", who, text=_MOUNTED)
        return
    require_able(table, who)
    end_effects(table, who, lambda effect: _MOUNTED in effect.conditions)
    if command.mount is None:
        table.emit(Manoeuvred(who, old.id if old else None, "dismount", True))
        return
    mount = table[command.mount]
    _require_a_steed(table, table[who], mount)
    table.emit(Manoeuvred(who, mount.id, "mount", True))
    seat = Effect(_MOUNTED, source=mount.name, conditions=(_MOUNTED,), modifiers=_IN_THE_SADDLE)
    begin_effect(table, who, replace(seat, link=Link("riding", mount.id)))
    if table[who].seat:
        move_behind(table, who, mount.id)


def _require_a_steed(table: Table, rider: Creature, mount: Creature) -> None:
    if mount.id == rider.id or mount.sheet.trap or mount_of(table.state, mount):
        raise Refusal(f"{rider.name} can't ride {mount.name}.")
    if fallen := _FALLEN.intersection(table.stats(mount.id).conditions):
        raise Refusal(f"{mount.name} is {min(fallen)}, and can carry nobody.")
    if "prone" in table.stats(rider.id).conditions:
        raise Refusal(f"{rider.name} is prone. Use stand first.")
    if table.stats(mount.id).size <= table.stats(rider.id).size:
        table.object_to(f"{mount.name} is no larger than {rider.name}, and can't be ridden.")


def _keep_seat(table: Table, who: CreatureId, seat: Effect) -> None:
    """Throws a rider whose mount is down or gone, or who is pulled off or knocked out."""
    mount, conditions = mount_of(table.state, table[who]), table.stats(who).conditions
    is_out = "unconscious" in conditions
    if mount is None or "prone" in conditions:
        _unhorse(table, who, seat, hurt=False)
    elif not _FALLEN.isdisjoint(table.stats(mount.id).conditions):
        hurt = is_out or ride_check(table, who, _SOFT_FALL_DC) < _SOFT_FALL_DC
        _unhorse(table, who, seat, hurt=hurt)
    elif is_out == (_SLUMPED in seat.conditions):
        return
    elif not is_out:
        table.emit(EffectChanged(who, replace(seat, conditions=(_MOUNTED,))))
    elif chance(table, who, "chance", _STAYS_ON, "to stay in the saddle"):
        table.emit(EffectChanged(who, replace(seat, conditions=(_MOUNTED, _SLUMPED))))
        table.tell("in-the-saddle", who)
    else:
        _unhorse(table, who, seat, hurt=True)


def _unhorse(table: Table, who: CreatureId, seat: Effect, *, hurt: bool) -> None:
    table.tell("unhorsed", who)
    end_effect(table, who, seat)
    if hurt:
        resolve(table, Resolution(Origin()), who, (_FALL,))


def _control(table: Table, who: CreatureId) -> None:
    """Rolls to control a mount that fears battle: a move action, or on a failure the round."""
    mount = mount_of(table.state, table[who])
    traits = table.stats(mount.id).traits if mount else ()
    if "untrained-mount" in traits and "war-trained" not in traits:
        is_calm = ride_check(table, who, _CONTROL_DC) >= _CONTROL_DC
        busy = Effect(
            "controlling the mount",
            forbids=("full-attack",) if is_calm else ("attack", "cast", "use"),
            ends_on=("fight-end",),
        )
        begin_effect(table, who, busy, ROUND)


@function("outride", "a Ride check above the attack roll turns the hit aside")
def _outride(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if (hit := use.occasion) is None:
        raise Refusal(f"{use.origin.ability.capitalize()} comes by itself when the mount is hit.")
    if ride_check(table, who, hit.damage + 1) > hit.damage:
        hit.share = "none"


@function("mount-strikes WORD", "the mount strikes with a {words}")
def _mount_strikes(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    rider = table.state.creatures.get(use.origin.by or 0)
    if not (rider and (mount := mount_of(table.state, rider)) and table.is_alive(who)):
        return
    for attack in every_attack(table.stats(mount.id).sheet):
        if not situation_of(attack).using.isdisjoint(call.words):
            swing(table, mount.id, who, Swing(attack, attack.bonuses[0]), Tactics())
            return


@function("ride-past", "the target gets no attack of opportunity")
def _ride_past(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """It holds until the turn passes."""
    state = table.state
    ends = moment_after(state, state.now)
    passed = Effect("passed by", origin=use.origin, link=Link("passed", use.origin.by))
    passed = replace(passed, ends=ends if state.fight else table.after(ROUND))
    begin_effect(table, who, replace(passed, ends_on=("fight-end",), secret=True))


class Riding(Rule):
    commands = {Ride: ride}

    def turn_started(self, table: Table, who: CreatureId) -> None:
        if (stats := table.stats(who)).has_special_effects and not hindrance(stats):
            _control(table, who)

    def stops_hit(self, table: Table, strike: Strike, total: int) -> bool:
        for rider in riders_of(table.state, strike.target):
            if not hindrance(table.stats(rider.id)):
                hit = react(table, rider.id, "mount-hit", Occasion(strike.incoming, total))
                if hit.share == "none":
                    table.emit(Thwarted(strike.who, strike.target, "deflection"))
                    return True
        return False

    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        """A rider and a mount charge as one, so both take the penalty to AC."""
        if CHARGING in effect.conditions:
            mount = mount_of(table.state, table[who])
            for other in (*riders_of(table.state, who), *((mount,) if mount else ())):
                if CHARGING not in table.stats(other.id).conditions:
                    begin_effect(table, other.id, effect)

    def settling(self, table: Table) -> None:
        for each in table.under_special_effects():
            drop_if_limp(table, each.id)
            for seat, _ in links_of(each, "riding"):
                _keep_seat(table, each.id, seat)
