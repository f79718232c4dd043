"""Walls, spheres and cages. With no map, those who bear one's effect are on its far side."""

from functools import partial

from rules.abilities.amounts import is_commanded, user_of
from rules.abilities.castings import end_parts, is_same_casting, parts_of
from rules.model.ability import Ability, Attack
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import Unaffected
from rules.resolution import Resolution
from rules.srd.effects import effect_with_trait, end_effects
from rules.stacking import Total
from rules.table import Rule, Table

_WALLS, _BARS = "enclosed", "barred-in"  # traits


def _between(table: Table, one: CreatureId, other: CreatureId, trait: str) -> Effect | None:
    """Returns the effect of a barrier that one of the two is behind, and the other isn't."""
    for inside, outside in ((one, other), (other, one)):
        for effect in table[inside].effects:
            if trait in effect.traits and not any(
                trait in each.traits and is_same_casting(each.origin, effect.origin)
                for each in table[outside].effects
            ):
                return effect
    return None


def _is_solid(barrier: Effect) -> bool:
    return "force" not in barrier.origin.tags


def _leave(table: Table, who: CreatureId) -> None:
    if who in table.state.creatures:
        end_effects(table, who, lambda effect: not {_WALLS, _BARS}.isdisjoint(effect.traits))


class Enclosures(Rule):
    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        ends = (table[who], table[target]) if attack.ranged and not attack.touch else ()
        if any(effect_with_trait(each, "stops-missiles") for each in ends):
            table.emit(Unaffected(target, attack.name, "barrier"))
            return True
        barrier = _between(table, who, target, _WALLS)
        barrier = barrier or (None if attack.ranged else _between(table, who, target, _BARS))
        if barrier is None or (_is_solid(barrier) and table.stats(who).incorporeal):
            return False
        if attack.touch and attack.ranged and not attack.damage:
            return False  # A ray is stopped as its spell, which may destroy the barrier.
        table.emit(Unaffected(target, attack.name, "barrier"))
        return True

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by = user_of(table, use)
        if by is None or not ability.name or not (table[by].effects or table[who].effects):
            return False
        barrier = _between(table, by, who, _WALLS)
        if "disintegrating" in ability.tags and (hit := barrier or _between(table, by, who, _BARS)):
            table.emit(Unaffected(who, ability.name, "barrier"))
            end_parts(table, parts_of(table, hit.origin))
            return True
        if barrier is None:
            if "teleportation" in ability.tags and use.willing and use.afterwards is not None:
                use.afterwards.append(partial(_leave, table, who))
            return False
        dispels = "dispelling" in ability.tags and "undispellable" not in barrier.origin.tags
        if not _is_solid(barrier) and (dispels or "gaze" in ability.tags):
            return False
        if is_same_casting(barrier.origin, use.origin) or not is_commanded(use):
            return False
        table.emit(Unaffected(who, ability.name, "barrier"))
        return True
