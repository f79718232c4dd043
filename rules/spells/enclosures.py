"""Walls, spheres and cages. With no map, those who bear one's effect are on its far side."""

from functools import partial

from msgspec.structs import replace

from rules.abilities.amounts import is_commanded, user_of
from rules.abilities.castings import end_parts, is_same_casting, parts_of
from rules.abilities.effects import begin
from rules.abilities.gate import spell_resistance_stops
from rules.functions import function
from rules.model.ability import Ability, Attack, BeginEffect, EndEffects, Invoke, Limit
from rules.model.amounts import Scaled
from rules.model.base import DAY, CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectBegan, Unaffected
from rules.model.keywords import EXTRAORDINARY, OBJECT, OUT_OF_THE_PLANE
from rules.model.predicates import IsOneOf
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.checks import chance
from rules.srd.effects import effect_with_trait, end_effect
from rules.srd.natures import MEDIUM
from rules.srd.weapons import kinds_of, situation_of
from rules.stacking import Total
from rules.stats import Stats
from rules.table import Rule, Table

_WALLS, _BARS = "enclosed", "barred-in"  # traits
_CIRCLE, _DIAGRAM = "encircled", "sealed-in"  # These stop only what goes out.
_WIND = "behind-wind"
_DIAGRAM_DC, _STRAIN_DC, _FOR_DIAGRAM = 20, 15, 5
_MISSILE_PASSES_WIND = 70  # percent


@function(
    "encircle [WORD] for TIME",
    "bound in a circle{for_time}",
    words=("diagram",),
    roles=("resistible",),
)
def _encircle(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A diagram that is badly drawn leaves a plain circle."""
    strain = Ability(
        "break free",
        (Invoke("strain"),),
        harmless=True,
        affects=(IsOneOf(("self",)),),
        limit=Limit(1),
        tags=(EXTRAORDINARY,),
    )
    circle = BeginEffect("bound", call.lasts, traits=(_CIRCLE,), abilities=(strain,))
    if call.words and _draws_well(table, user_of(table, use)):
        begin(table, use, who, replace(circle, traits=(_DIAGRAM,)))
    elif not spell_resistance_stops(table, use, who):
        if table.stats(who).spell_resistance_against(use.origin.tags) is not None:
            circle = replace(circle, every=DAY, repeats=(Invoke("test-circle"),))
        begin(table, use, who, circle)


def _draws_well(table: Table, who: CreatureId | None) -> bool:
    if who is None:
        return True
    spellcraft = skills.roller(table.stats(who), "spellcraft")
    return skills.roll(table, spellcraft, _DIAGRAM_DC) >= _DIAGRAM_DC


@function("test-circle", "its spell resistance may free it")
def _test_circle(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if use.effect and spell_resistance_stops(table, use, who):
        end_effect(table, who, use.effect)


@function("strain", "a Charisma check may free it")
def _strain(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    for circle in table[who].effects:
        if _CIRCLE in circle.traits or _DIAGRAM in circle.traits:
            dc = _STRAIN_DC + circle.origin.level // 2 + _FOR_DIAGRAM * (_DIAGRAM in circle.traits)
            if (by := circle.origin.by) is not None and by in table.state.creatures:
                dc += table.stats(by).modifier_in(Scaled(score="cha"))
            if skills.roll(table, skills.roller(table.stats(who), "cha"), dc) >= dc:
                end_parts(table, parts_of(table, circle.origin))


def _around(table: Table, inside: CreatureId, outside: CreatureId, trait: str) -> Effect | None:
    """Returns the effect of a barrier that the first is behind, and the second isn't."""
    for effect in table[inside].effects:
        if trait in effect.traits and not any(
            trait in each.traits and is_same_casting(each.origin, effect.origin)
            for each in table[outside].effects
        ):
            return effect
    return None


def _between(table: Table, one: CreatureId, other: CreatureId, trait: str) -> Effect | None:
    return _around(table, one, other, trait) or _around(table, other, one, trait)


def is_walled_off(table: Table, one: CreatureId, other: CreatureId) -> bool:
    return _between(table, one, other, _WALLS) is not None


def _is_solid(barrier: Effect) -> bool:
    return "force" not in barrier.origin.tags and OUT_OF_THE_PLANE not in barrier.traits


def _leave(table: Table, who: CreatureId) -> None:
    if who in table.state.creatures:
        barriers = {_WALLS, _BARS, _CIRCLE, _DIAGRAM}
        for effect in table[who].effects:
            # No jump within a plane leads out of a maze.
            if not barriers.isdisjoint(effect.traits) and OUT_OF_THE_PLANE not in effect.traits:
                end_effect(table, who, effect)


def _turned_by_wind(table: Table, who: CreatureId, target: CreatureId, attack: Attack) -> bool:
    """Tells whether a gale or a wall of wind stops a missile, or a small flyer's blow."""
    attacker, is_walled = table.stats(who), _between(table, who, target, _WIND)
    if not attack.ranged:
        is_light = "flying" in attacker.own_words and attacker.size < MEDIUM
        stopped = is_walled and not attacker.incorporeal and (is_light or _is_gas(attacker))
    elif (attack.touch and attack.grip is None) or "massive" in situation_of(attack).words:
        return False
    elif "in-gale" in attacker.traits | table.stats(target).traits:
        stopped = True
    elif is_walled and attack.grip != "bow" and attack.grip != "mechanical":
        return not chance(table, who, "miss", _MISSILE_PASSES_WIND, "to pass the wind wall")
    else:
        stopped = is_walled
    if stopped:
        table.emit(Unaffected(target, attack.name, "wind"))
    return bool(stopped)


def _has_been_cast(table: Table, use: Resolution) -> bool:
    """Tells whether a held spell is being used again, as when a cloud drifts on."""
    begun = (each.effect.id for each in table.events if isinstance(each, EffectBegan))
    return use.held is not None and use.held.id not in begun


def _is_thin(attack: Attack) -> bool:
    """Tells whether it passes between bars: a small missile, or a made weapon that pierces."""
    if attack.ranged:
        return "massive" not in situation_of(attack).words
    is_broad = not {"bludgeoning", "slashing"}.isdisjoint(kinds_of(attack))
    is_made = attack.grip not in ("natural", "unarmed")
    return is_made and "piercing" in kinds_of(attack) and not is_broad


def _is_gas(stats: Stats) -> bool:
    return "gaseous" in stats.conditions


def _destroys(ability: Ability, barrier: Effect) -> bool:
    if OUT_OF_THE_PLANE in barrier.traits:
        return False
    is_force = "force" in barrier.origin.tags
    return "disintegrating" in ability.tags or (is_force and "disjunction" in ability.tags)


def _passes(table: Table, use: Resolution, ability: Ability, barrier: Effect) -> bool:
    """A spell isn't stopped by what it has just made, nor by what it is meant to undo."""
    began = (each.effect for each in table.events if isinstance(each, EffectBegan))
    endings = (each.words for each in ability.outcomes if isinstance(each, EndEffects))
    if barrier in began or any(barrier.origin.ability in words for words in endings):
        return True
    if OUT_OF_THE_PLANE in barrier.traits:
        return False
    is_aimed = use.targets_named <= 1 and use.choice != "area"
    dispels = "dispelling" in ability.tags and "undispellable" not in barrier.origin.tags
    if not _is_solid(barrier) and ((dispels and is_aimed) or "gaze" in ability.tags):
        return True
    return is_same_casting(barrier.origin, use.origin) or not is_commanded(use)


class Enclosures(Rule):
    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        if OBJECT in table[target].sheet.traits:
            return False
        ends = (table[who], table[target]) if attack.ranged and not attack.touch else ()
        circles = (_DIAGRAM,) if attack.ranged else (_DIAGRAM, _CIRCLE)
        is_bound = any(_around(table, who, target, each) for each in circles)
        if is_bound or any(effect_with_trait(each, "stops-missiles") for each in ends):
            table.emit(Unaffected(target, attack.name, "barrier"))
            return True
        if _turned_by_wind(table, who, target, attack):
            return True
        barrier = _between(table, who, target, _WALLS)
        barrier = barrier or (None if _is_thin(attack) else _between(table, who, target, _BARS))
        if barrier is None or (_is_solid(barrier) and table.stats(who).incorporeal):
            return False
        if attack.touch and attack.ranged and not attack.damage:
            return False  # A ray is stopped as its spell, which may destroy the barrier.
        table.emit(Unaffected(target, attack.name, "barrier"))
        return True

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if "disintegrating" in ability.tags and OBJECT in table[who].sheet.traits:
            end_parts(table, [(who, effect) for effect in table[who].effects])
            return True
        by = user_of(table, use)
        if by is None or not ability.name or not (table[by].effects or table[who].effects):
            return False
        if _around(table, by, who, _DIAGRAM) and use.effect is None:
            table.emit(Unaffected(who, ability.name, "barrier"))
            return True
        drifts = "gas" in ability.tags or ("fog" in ability.tags and _has_been_cast(table, use))
        if drifts and _between(table, by, who, _WIND):
            table.emit(Unaffected(who, ability.name, "wind"))
            return True
        if OBJECT in (*table[by].sheet.traits, *table[who].sheet.traits):
            return False  # A wall faces both sides.
        barrier = _between(table, by, who, _WALLS)
        if (hit := barrier or _between(table, by, who, _BARS)) and _destroys(ability, hit):
            table.emit(Unaffected(who, ability.name, "barrier"))
            end_parts(table, parts_of(table, hit.origin))
            return True
        if barrier is None:
            goes = "teleportation" in ability.tags and not table.stats(who).immune_to(
                "teleportation"
            )
            if goes and use.willing and use.afterwards is not None:
                for each in {who} if ability.aim else {who, by}:  # A touch sends another alone.
                    use.afterwards.append(partial(_leave, table, each))
            return False
        if _passes(table, use, ability, barrier):
            return False
        table.emit(Unaffected(who, ability.name, "barrier"))
        return True
