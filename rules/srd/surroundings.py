"""What poor light and water do to a creature's attacks."""

import re
from functools import lru_cache

from rules.model.ability import Attack
from rules.srd.weapons import kinds_of
from rules.stacking import Term
from rules.stats import Stats

_MISS_CHANCES = {"dark": 50, "dim": 20}
_USUAL_RANGE = 60
_UNLIMITED = 10**9
_SENSE = re.compile(r"(darkvision|low[- ]light|see in darkness)\D*(\d{1,6})?")
_TYPES_WITH_DARKVISION = frozenset({
    "aberration", "construct", "dragon", "elemental", "magical beast", "monstrous humanoid",
    "outsider", "undead", "vermin",
})  # fmt: skip
_TYPES_WITH_LOW_LIGHT = frozenset({
    "animal", "construct", "dragon", "fey", "giant", "magical beast", "plant",
})  # fmt: skip
_DRAG, _FEET_OF_WATER = -2, 5


@lru_cache(maxsize=256)
def _ranges(senses: tuple[str, ...], kind: str) -> tuple[int, bool]:
    """Returns how many feet a creature sees in the dark, and whether it has low-light vision."""
    found = [each for sense in senses if (each := _SENSE.match(sense.lower()))]
    in_the_dark = [
        int(feet or _USUAL_RANGE) if name == "darkvision" else _UNLIMITED
        for name, feet in (each.groups() for each in found)
        if not name.startswith("low")
    ]
    usual = _USUAL_RANGE if kind in _TYPES_WITH_DARKVISION else 0
    low_light = len(found) > len(in_the_dark) or kind in _TYPES_WITH_LOW_LIGHT
    return max(in_the_dark, default=usual), low_light


def sees_in_any_darkness(seer: Stats) -> bool:
    """Tells whether it sees even through the darkness of a spell, as most devils do."""
    return _ranges(seer.sheet.senses, seer.sheet.type)[0] == _UNLIMITED


def gloom(seer: Stats, seen: Stats, feet: int | None = None) -> int:
    """Returns the miss chance that the light gives, in per cent."""
    light = next((word for word in seen.creature.scene if word in _MISS_CHANCES), None)
    if (
        light is None
        or not seen.traits.isdisjoint(("glowing", "lit"))
        or "true-seeing" in seer.traits
    ):
        return 0
    reach, low_light = _ranges(seer.sheet.senses, seer.sheet.type)
    reach = max(reach, _USUAL_RANGE if "darkvision" in seer.traits else 0)
    low_light = low_light or "low-light-vision" in seer.traits
    sees = (reach and (feet or 0) <= reach) or (low_light and light == "dim")
    return 0 if sees else _MISS_CHANCES[light]


def is_dragged(attacker: Stats, attack: Attack) -> bool:
    """Tells whether water slows a blow, which then deals half damage. It slows no thrust."""
    if "underwater" not in attacker.creature.scene or attack.ranged or attack.touch:
        return False
    if attacker.moves_freely or attacker.sheet.trap or attack.automatic:
        return False
    if attack.weapon in ("tail", "tail slap") and attacker.swims:
        return False
    kinds = kinds_of(attack)
    return "piercing" not in kinds and ("slashing" in kinds or "bludgeoning" in kinds)


def water_terms(attacker: Stats, attack: Attack, feet: int | None) -> list[Term]:
    """Returns what water takes from an attack. A shot with no range is at the next square."""
    if "underwater" not in attacker.creature.scene or attacker.sheet.trap:
        return []
    if attack.ranged and not attack.touch:
        return [Term("underwater", _DRAG * max(1, (feet or 0) // _FEET_OF_WATER))]
    return [Term("underwater", _DRAG)] if is_dragged(attacker, attack) else []
