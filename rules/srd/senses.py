"""How far a creature sees in the dark, and senses without sight."""

from rules.model.sheet import UNLIMITED, Sheet, Sight

_USUAL_RANGE, TRUE_SIGHT = 60, 120  # in feet
_TYPES_WITH_DARKVISION = frozenset({
    "aberration", "construct", "dragon", "elemental", "magical beast", "monstrous humanoid",
    "outsider", "undead", "vermin",
})  # fmt: skip
_TYPES_WITH_LOW_LIGHT = frozenset({
    "animal", "construct", "dragon", "fey", "giant", "magical beast", "plant",
})  # fmt: skip
_NEED_NO_LIGHT = frozenset(
    {"blindsight", "half-lit", "lifesense", "lit", "sightless", "true-seeing"}
)


def sight_of(sheet: Sheet, traits: frozenset[str]) -> Sight:
    """Adds what its type and its traits give to what a creature's sheet says."""
    own = sheet.sight
    by_type = not own.darkvision and sheet.type in _TYPES_WITH_DARKVISION
    return Sight(
        max(own.darkvision, _USUAL_RANGE if by_type or "darkvision" in traits else 0),
        own.blindsight or UNLIMITED,
        own.low_light or "low-light-vision" in traits or sheet.type in _TYPES_WITH_LOW_LIGHT,
    )


def needs_light(senses: Sight, traits: frozenset[str]) -> bool:
    return not senses.darkvision and _NEED_NO_LIGHT.isdisjoint(traits)
