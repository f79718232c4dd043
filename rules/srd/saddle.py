"""Who rides whom, and what that does to an attack."""

from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.state import State
from rules.model.tactics import Tactics
from rules.srd.links import link_to, links_of
from rules.table import Table

MOUNTS_PACES = ("hustling", "running")


def mount_of(state: State, rider: Creature) -> Creature | None:
    seats = links_of(rider, "riding")
    return state.creatures.get(seats[0][1].other or 0) if seats else None


def riders_of(state: State, mount: CreatureId) -> list[Creature]:
    everyone = state.creatures.values()
    return [each for each in everyone if each.effects and link_to(each, mount, "riding")]


def height_words(
    table: Table, who: CreatureId, target: CreatureId, attack: Attack
) -> tuple[str, ...]:
    """A rider has the higher ground over one who is on foot, and smaller than the mount."""
    if attack.ranged or not table[who].effects or not (mount := mount_of(table.state, table[who])):
        return ()
    is_lower = table.stats(target).size < table.stats(mount.id).size
    return ("above",) if is_lower and not mount_of(table.state, table[target]) else ()


def require_fitting_ride(
    table: Table, who: CreatureId, target: CreatureId, tactics: Tactics
) -> None:
    """Objects to a mount's pace on foot, and to an attack of opportunity on a ride-by."""
    attacker = table[who]
    for pace in MOUNTS_PACES:
        if pace in tactics and not mount_of(table.state, attacker):
            table.object_to(f"'{pace}' is the pace of a mount, and {attacker.name} is on foot.")
    if "opportunity" in tactics:
        for passer in (table[target], *riders_of(table.state, target)):
            if link_to(attacker, passer.id, "passed"):
                table.object_to(f"{passer.name}'s Ride-By Attack gives {attacker.name} no opening.")
