"""Where a creature is: on the ground, in the air or in water."""

from rules.model.predicates import Situation

_OFF_THE_GROUND = ("flying", "incorporeal")


def footing_of(words: frozenset[str]) -> tuple[str, ...]:
    """Returns what follows from a creature's conditions and the scene.

    Under water it swims, unless it is said to be wading along the bottom.
    """
    if "wading" in words:
        return "in-water", "on-ground"
    if "swimming" in words or "underwater" in words:
        return "in-water", "waterborne"
    return ("on-ground",) if words.isdisjoint(_OFF_THE_GROUND) else ()


def air_penalty(words: frozenset[str], situation: Situation) -> int:
    """Returns what a flier loses on attack and damage against a master of the air."""
    return -1 if "air-mastery" in situation.against and "flying" in words else 0
