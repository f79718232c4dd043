"""Whether a creature is still in the fight, and able to fight."""

from enum import IntEnum

from rules.model.creature import Creature
from rules.srd.actions import hindrance
from rules.stats import Stats

_DOWN = frozenset({"unconscious", "petrified"})
_FLEEING = frozenset({"frightened", "panicked", "turned"})


class Standing(IntEnum):
    ABLE = 0
    HINDERED = 1  # in the fight, but it can't attack: stunned, paralyzed or fleeing
    OUT = 2


def standing_of(creature: Creature) -> Standing:
    if creature.death:
        return Standing.OUT
    harmed = creature.nonlethal or creature.ability_damage or creature.ability_drain
    if creature.hp > 0 and not (harmed or creature.effects or creature.sheet.traits):
        return Standing.ABLE  # This is asked about everyone on every turn, so it must be quick.
    stats = Stats(creature)
    if "out-of-the-fight" in stats.traits or not _DOWN.isdisjoint(stats.conditions):
        return Standing.OUT
    if is_fleeing(stats) or hindrance(stats, "attack"):
        return Standing.HINDERED
    return Standing.ABLE


def is_fleeing(stats: Stats) -> bool:
    return not _FLEEING.isdisjoint(stats.conditions)
