"""Signs in a stat block that a creature has more than two legs, and so resists trips."""

import re

_BEASTS = ("animal", "magical beast")


def is_many_legged(creature_type: str, attacks: str, specials: str) -> bool:
    """Judges by its type and by how it fights, since no block counts legs."""
    kind, words = creature_type.lower(), set(re.findall(r"[a-z]+", f"{attacks} {specials}"))
    if kind in _BEASTS and words & {"gore", "rake", "trample", "trip"}:
        return True
    # A dragon that stands on two legs, as a wyvern does, has talons.
    return kind == "vermin" or "hooves" in words or (kind == "dragon" and "claws" in words)
