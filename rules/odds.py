"""The exact odds of one who is dying."""

from fractions import Fraction

from rules.model.creature import Creature
from rules.model.state import State
from rules.srd.hit_points import death_threshold, fights_to_the_last


def rounds_to_live(state: State, creature: Creature) -> int:
    return max(0, creature.hp - death_threshold(creature, state.settings))


def stabilises_in_time(state: State, creature: Creature) -> Fraction:
    """Returns the chance to stop bleeding before death, with no help or new wound."""
    if creature.sheet.fast_healing:
        return Fraction(1)
    if fights_to_the_last(creature):
        return Fraction(0)
    bleeds = 1 - Fraction(state.settings.stabilise_chance, 100)
    return 1 - bleeds ** rounds_to_live(state, creature)
