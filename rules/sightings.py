"""The order in which the players met each creature, from which they number those of one name."""

from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.state import State


def without_number(name: str) -> str:
    """Returns 'Goblin' for 'Goblin 2'."""
    kind, _, number = name.rpartition(" ")
    return kind if kind and number.isdecimal() else name


def sighted_as(creature: Creature) -> str:
    return without_number(creature.public_name or creature.name)


def in_sight(state: State, creature: Creature) -> bool:
    return not creature.hidden and (creature.side != "foe" or state.fight is not None)


def sightings(state: State) -> dict[CreatureId, str]:
    """Returns what `state.sightings` should now be.

    A creature that is hidden or takes another name gives up its place, as a gap would betray it.
    One that left in plain sight holds its place while others of its name are in sight.
    """
    present = {
        who: sighted_as(each) for who, each in state.creatures.items() if in_sight(state, each)
    }
    kinds = set(present.values())
    earlier = {
        who: kind
        for who, kind in state.sightings.items()
        if present.get(who) == kind or (who not in state.creatures and kind in kinds)
    }
    return earlier | present
