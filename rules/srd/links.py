"""Who has hold of whom, and what that does to an attack between them."""

from msgspec.structs import replace

from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Link, Role
from rules.stacking import Term
from rules.stats import Stats

HELD: tuple[Role, ...] = ("held", "swallowed", "engulfed")
WITH_ONE_LIMB = -20  # on the grapple checks of one who holds without grappling
GRAPPLING: tuple[Role, ...] = ("holding", "attached", *HELD)


def links_of(creature: Creature, *roles: Role) -> list[tuple[Effect, Link]]:
    """Returns the effects that tie it to another in one of those roles."""
    return [(each, each.link) for each in creature.effects if each.link and each.link.role in roles]


def link_to(creature: Creature, other: CreatureId, *roles: Role) -> tuple[Effect, Link] | None:
    for each in creature.effects:
        if each.link and each.link.other == other and each.link.role in roles:
            return each, each.link
    return None


def help_against(creature: Creature, foe: CreatureId, role: Role) -> list[Term]:
    """Returns what allies have added to its next attack on a foe, or to its AC against one."""
    helps = (pair for pair in links_of(creature, role) if pair[1].other == foe)
    return [Term(f"{each.source}'s help", link.bonus or 0, effect=each) for each, link in helps]


def facing(defender: Stats, attacker: CreatureId, *, ranged: bool) -> Stats:
    """Returns the defender as one attacker finds it.

    It keeps its Dex bonus against one whom it grapples, and loses it to one who has feinted.
    """
    creature = defender.creature
    roles = {
        each.link.role for each in creature.effects if each.link and each.link.other == attacker
    }
    if not roles - {"watching"}:
        return defender
    ignored = {"pinned"} & roles
    if not roles.isdisjoint(("holding", "held")):
        ignored.update(GRAPPLING)
    effects = [each for each in creature.effects if not (each.link and each.link.role in ignored)]
    found = Stats(replace(creature, effects=tuple(effects)))
    return caught_off_guard(found) if "feinted" in roles and not ranged else found


def caught_off_guard(defender: Stats) -> Stats:
    effects = (*defender.creature.effects, Effect("off guard", conditions=("off guard",)))
    return Stats(replace(defender.creature, effects=effects))


def are_parted(one: Creature, other: Creature, trait: str) -> bool:
    """Tells whether just one of them is behind some barrier whose effect has that trait."""
    behind = ([x.origin for x in each.effects if trait in x.traits] for each in (one, other))
    first, second = ({(x.ability, x.by, x.casting) for x in origins} for origins in behind)
    return first != second


def armor_class_within(attacker: Creature, defender: CreatureId) -> int | None:
    """Returns the AC of a gizzard, for one who is in it."""
    inside = link_to(attacker, defender, "swallowed")
    return inside[1].armor_class if inside else None


def is_cramped(attacker: Creature, target: CreatureId) -> bool:
    """Returns whether its attacks on that target take the penalty for grappling."""
    return link_to(attacker, target, *GRAPPLING) is not None
