"""Who rides whom, and what that does to an attack."""

from msgspec.structs import replace

from rules.abilities.uses import spend, uses_left
from rules.model.ability import Ability, Attack, Limit
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Moment
from rules.model.predicates import Situation
from rules.model.state import State
from rules.model.tactics import Tactics
from rules.srd import skills
from rules.srd.effects import begin_effect
from rules.srd.links import link_to, links_of
from rules.srd.strike import Strike
from rules.table import Table

MOUNTS_PACES = ("hustling", "running")
_MOUNTS = ("war-trained", "untrained-mount")
_ATTACKING = Ability("mounted attack", limit=Limit(1, "round"))
_DIRECTING_DC = 10


def mount_of(state: State, rider: Creature) -> Creature | None:
    seats = links_of(rider, "riding")
    return state.creatures.get(seats[0][1].other or 0) if seats else None


def riders_of(state: State, mount: CreatureId) -> list[Creature]:
    everyone = state.creatures.values()
    return [each for each in everyone if each.effects and link_to(each, mount, "riding")]


def ride_check(table: Table, who: CreatureId, dc: int) -> int:
    return skills.roll(table, skills.roller(table.stats(who), "ride"), dc)


def fight_under_rider(table: Table, strike: Strike) -> bool:
    """Returns whether a rider or a mount gets to attack.

    It takes a Ride check for both to attack in one round, which is rolled as the second does.
    """
    state, own = table.state, strike.attacker.creature
    if "mounted" in strike.attacker.conditions and (mount := mount_of(state, own)):
        rider, other = own, mount
    elif not strike.attacker.traits.isdisjoint(_MOUNTS) and (riders := riders_of(state, own.id)):
        rider, mount, other = riders[0], own, riders[0]
        if "war-trained" not in strike.attacker.traits:
            table.object_to(f"{own.name} can't fight while it carries a rider.")
    else:
        return True
    if "war-trained" not in table.stats(mount.id).traits or "opportunity" in strike.tactics:
        return True
    is_second = uses_left(state, own, _ATTACKING) and not uses_left(state, other, _ATTACKING)
    if is_second and ride_check(table, rider.id, _DIRECTING_DC) < _DIRECTING_DC:
        busy = Effect("a failed Ride check", forbids=("attack",), ends_on=("fight-end",))
        begin_effect(table, own.id, replace(busy, ends=Moment(state.clock + ROUND)))
        return False
    spend(table, own.id, _ATTACKING)
    return True


def height_words(
    table: Table, who: CreatureId, target: CreatureId, attack: Attack
) -> tuple[str, ...]:
    """Returns `above` for a rider whose target is on foot, and smaller than the mount."""
    if attack.ranged or not table[who].effects or not (mount := mount_of(table.state, table[who])):
        return ()
    is_lower = table.stats(target).size < table.stats(mount.id).size
    return ("above",) if is_lower and not mount_of(table.state, table[target]) else ()


def require_fitting_ride(
    table: Table, who: CreatureId, target: CreatureId, tactics: Tactics
) -> None:
    """Objects to a mount's pace on foot, and to an attack of opportunity on one who moves past."""
    attacker = table[who]
    for pace in MOUNTS_PACES:
        if pace in tactics and not mount_of(table.state, attacker):
            table.object_to(f"'{pace}' is the pace of a mount, and {attacker.name} is on foot.")
    if "moving" in tactics and table.stats(target).has("no-provoking", Situation.of("moving")):
        table.object_to(f"{table[target].name} moves in a way that gives no opening.")
    if "opportunity" in tactics:
        for passer in (table[target], *riders_of(table.state, target)):
            if passed := link_to(attacker, passer.id, "passed"):
                feat = passed[0].origin.ability.title()
                table.object_to(f"{passer.name}'s {feat} gives {attacker.name} no opening.")
