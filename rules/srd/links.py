"""Who has hold of whom, and what that does to an attack between them."""

from msgspec.structs import replace

from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Link, Role
from rules.model.keywords import DISARMED
from rules.srd.effects import end_effect
from rules.stats import Stats
from rules.table import Table

HELD: tuple[Role, ...] = ("held", "swallowed", "engulfed")
GRAPPLING: tuple[Role, ...] = ("holding", "attached", *HELD)
_UNWIELDY = ("one-handed", "two-handed", "bow", "mechanical")


def links_of(creature: Creature, *roles: Role) -> list[tuple[Effect, Link]]:
    """Returns the effects that tie it to another in one of those roles."""
    return [(each, each.link) for each in creature.effects if each.link and each.link.role in roles]


def link_to(creature: Creature, other: CreatureId, *roles: Role) -> tuple[Effect, Link] | None:
    for each in creature.effects:
        if each.link and each.link.other == other and each.link.role in roles:
            return each, each.link
    return None


def facing(defender: Stats, attacker: CreatureId, *, ranged: bool) -> Stats:
    """Returns the defender as one attacker finds it.

    It keeps its Dex bonus against one whom it grapples, and loses it to one who has feinted.
    """
    creature = defender.creature
    roles = {
        each.link.role for each in creature.effects if each.link and each.link.other == attacker
    }
    if not roles:
        return defender
    ignored = {"pinned"} & roles
    if not roles.isdisjoint(("holding", "held")):
        ignored.update(GRAPPLING)
    effects = [each for each in creature.effects if not (each.link and each.link.role in ignored)]
    if "feinted" in roles and not ranged:
        effects.append(Effect("off guard", conditions=("off guard",)))
    return Stats(replace(creature, effects=tuple(effects)))


def armor_class_within(attacker: Creature, defender: CreatureId) -> int | None:
    """Returns the AC of a gizzard, for one who is in it."""
    inside = link_to(attacker, defender, "swallowed")
    return inside[1].armor_class if inside else None


def is_cramped(attacker: Creature, target: CreatureId) -> bool:
    """Returns whether its attacks on that target take the penalty for grappling."""
    return link_to(attacker, target, *GRAPPLING) is not None


def require_in_reach(table: Table, who: CreatureId, target: CreatureId, weapon: Attack) -> None:
    """A grapple leaves room for only small weapons, and a dropped one must be picked up."""
    attacker = table[who]
    if any(each.name == DISARMED and each.source == weapon.name for each in attacker.effects):
        table.object_to(
            f"{attacker.name} has lost the {weapon.name}. Once it is picked up: uncond disarmed."
        )
    if is_cramped(attacker, target) and weapon.grip in _UNWIELDY:
        table.object_to(f"In a grapple, {attacker.name} needs a light or natural weapon.")
    for _, inside in links_of(attacker, "swallowed", "engulfed"):
        if inside.other not in (None, target):
            table.object_to(f"{attacker.name} is {inside.role}, and can reach nobody outside.")
    if links_of(attacker, "holding", "held") and not is_cramped(attacker, target):
        if _holds_with_a_limb(table, attacker):
            table.tell("holds-with-a-limb", who)
        else:
            table.object_to(f"{attacker.name} can attack only within the grapple.")


def _holds_with_a_limb(table: Table, holder: Creature) -> bool:
    """Says whether all its holds are by improved grab, which can leave the rest of it free."""
    held = (link_to(each, holder.id, "held") for each in table.creatures)
    return not links_of(holder, "held") and all(found[1].weapon for found in held if found)


def spend_feint(table: Table, who: CreatureId, target: CreatureId, attack: Attack) -> None:
    feint = link_to(table[target], who, "feinted") if target in table.state.creatures else None
    if feint and not attack.ranged:
        end_effect(table, target, feint[0])
