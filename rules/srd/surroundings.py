"""What darkness, fog and water do to a creature's sight and attacks."""

from rules.model.ability import Attack
from rules.model.effect import Effect, Origin
from rules.model.sheet import UNLIMITED
from rules.srd.links import are_parted
from rules.srd.senses import TRUE_SIGHT
from rules.srd.weapons import kinds_of, situation_of
from rules.stacking import Term
from rules.stats import Stats

UNSEEN, HALF_SEEN = 50, 20  # miss chances
_BY_LIGHT = {"dark": UNSEEN, "dim": HALF_SEEN}
_SIGHT_IN_FOG, _REACH_OF_A_GLOW = 5, 30
_HIDING = frozenset({"in-fog", "screened", "wreathed"})
_DRAG, _FEET_OF_WATER = -2, 5


def sees_in_any_darkness(seer: Stats) -> bool:
    """Tells whether it sees even through the darkness of a spell, as most devils do."""
    return seer.senses.darkvision == UNLIMITED


def is_outshone(seen: Stats, darkness: Origin) -> bool:
    """Tells whether it is a spell of darkness, and the creature has a light of a higher level."""
    lights = (each.origin for each in seen.creature.effects if "lit" in each.traits)
    return "darkness" in darkness.tags and any(
        "light" in each.tags and (each.spell_level or 0) > (darkness.spell_level or 0)
        for each in lights
    )


def sees_truly(seer: Stats, feet: int | None) -> bool:
    """Tells whether true seeing reaches the other, who is near unless the GM gave a range."""
    return "true-seeing" in seer.traits and (feet or 0) <= TRUE_SIGHT


def needs_no_sight(seer: Stats, seen: Stats, feet: int | None) -> bool:
    """Tells whether blindsight finds the other, who is near unless the GM gave a range."""
    senses = "blindsight" in seer.traits or ("lifesense" in seer.traits and not seen.sheet.lifeless)
    return senses and (feet or 0) <= seer.senses.blindsight


def obscurity(seer: Stats, seen: Stats, feet: int | None, *, ranged: bool) -> int:
    """Returns the miss chance, in per cent, of blindness, poor light, fog and screens."""
    is_blind = "blinded" in seer.conditions and any(map(_blinds, seer.creature.effects))
    if (is_blind and not (ranged and "sees-afar" in seer.traits)) or "sightless" in seer.traits:
        return UNSEEN
    found = _gloom(seer, seen, feet or 0) if seen.creature.scene else 0
    if _HIDING.isdisjoint(seer.traits) and _HIDING.isdisjoint(seen.traits):
        return found
    if are_parted(seer.creature, seen.creature, "screened"):
        return UNSEEN
    if "in-fog" in seer.traits or not seen.traits.isdisjoint(("in-fog", "wreathed")):
        is_far = feet > _SIGHT_IN_FOG if feet else ranged
        return max(found, UNSEEN if is_far else HALF_SEEN)
    return found


def _blinds(effect: Effect) -> bool:
    """Tells whether it blinds. One who is only lost in the dark still sees what is lit."""
    return "blinded" in effect.conditions


def _gloom(seer: Stats, seen: Stats, feet: int) -> int:
    light, senses = next((x for x in seen.creature.scene if x in _BY_LIGHT), None), seer.senses
    if light is None or sees_truly(seer, feet) or _is_lit(seen, feet, senses.low_light):
        return 0
    sees = 0 < senses.darkvision >= feet or (senses.low_light and light == "dim")
    return 0 if sees else HALF_SEEN if "half-lit" in seen.traits else _BY_LIGHT[light]


def _is_lit(seen: Stats, feet: int, low_light: bool) -> bool:
    """Tells whether a light shows the creature. A spell's darkness smothers a faint glow."""
    if "faintly-glowing" in seen.traits and feet <= _REACH_OF_A_GLOW * (1 + low_light):
        return all("darkness" not in each.origin.tags for each in seen.creature.effects)
    return not seen.traits.isdisjoint(("glowing", "lit"))


def is_dragged(attacker: Stats, attack: Attack) -> bool:
    """Tells whether water slows a blow, which then deals half damage. It slows no thrust."""
    if "underwater" not in attacker.creature.scene or attack.ranged or attack.touch:
        return False
    if attacker.moves_freely or attacker.sheet.trap or attack.automatic:
        return False
    if "aquatic" in attacker.sheet.subtypes:  # Water hampers only land-based creatures.
        return False
    if "tail" in situation_of(attack).using and attacker.swims:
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
