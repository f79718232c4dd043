"""Whether a creature is still in the fight, and able to fight."""

from enum import IntEnum

from rules.kept import kept
from rules.model.creature import Creature
from rules.srd.actions import hindrance
from rules.stats import Stats, stats_of

_DOWN = frozenset({"unconscious", "petrified"})
_FLEEING = frozenset({"frightened", "panicked", "turned"})


class Standing(IntEnum):
    ABLE = 0
    HINDERED = 1  # in the fight, but stunned, paralyzed, confused, charmed or fleeing
    OUT = 2


def standing_of(creature: Creature) -> Standing:
    if creature.death:
        return Standing.OUT
    return _standing(stats_of(creature))


@kept
def _standing(stats: Stats) -> Standing:
    is_no_fighter = not stats.traits.isdisjoint(("out-of-the-fight", "object"))
    if is_no_fighter or not _DOWN.isdisjoint(stats.conditions):
        return Standing.OUT
    if stands_aside(stats) or "confused" in stats.conditions or hindrance(stats, "attack"):
        return Standing.HINDERED
    return Standing.ABLE


def stands_aside(stats: Stats) -> bool:
    """Tells whether it flees, or is charmed and so leaves its new friend's friends alone."""
    return not _FLEEING.isdisjoint(stats.conditions) or "charmed" in stats.traits
