"""Mirror image: an attack or a targeted spell may pick a double. Each double is a point."""

from msgspec.structs import replace

from rules.abilities.amounts import user_of
from rules.abilities.gate import passes_defences
from rules.abilities.outcomes import resolve
from rules.model.ability import Ability
from rules.model.base import CreatureId, modifier_of
from rules.model.effect import Effect
from rules.model.events import Attacked, EffectChanged, Thwarted
from rules.resolution import Resolution
from rules.spells.barriers import is_targeted
from rules.srd.checks import chance, roll_d20
from rules.srd.effects import effect_with_trait, end_effects, spend_points
from rules.srd.natures import size_modifier
from rules.srd.strike import Strike, is_unseen
from rules.srd.surroundings import UNSEEN, needs_no_sight, obscurity, sees_truly
from rules.stacking import Total
from rules.table import Rule, Table

_IMAGES = "mirror-images"
_MOST_IMAGES = 8


def _image_picked(
    table: Table, who: CreatureId, target: CreatureId, feet: int | None, *, ranged: bool
) -> Effect | None:
    """Returns the spell's effect if the attacker picks an image, and None if the caster."""
    if (
        not (images := effect_with_trait(table[target], _IMAGES))
        or not images.points
        or who == target
    ):
        return None
    attacker, caster = table.stats(who), table.stats(target)
    if sees_truly(attacker, feet) or needs_no_sight(attacker, caster, feet):
        return None
    is_hidden = obscurity(attacker, caster, feet, ranged=ranged) >= UNSEEN
    if is_hidden or is_unseen(caster, attacker, feet):
        return None
    purpose = f"to pick {table[target].name} from among the images"
    return None if chance(table, who, "miss", 100 // (images.points + 1), purpose) else images


class MirrorImage(Rule):
    def effect_began(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if _IMAGES in effect.traits:
            end_effects(table, who, lambda each: _IMAGES in each.traits and each.id != effect.id)
            if (effect.points or 0) > _MOST_IMAGES:
                table.emit(EffectChanged(who, replace(effect, points=_MOST_IMAGES)))

    def diverts(self, table: Table, strike: Strike, bonus: Total) -> bool:
        who, target, attack, feet = strike.who, strike.target, strike.attack, strike.tactics.feet
        if attack.automatic and not attack.touch:  # A swarm or an aura reaches them all.
            return False
        if not (images := _image_picked(table, who, target, feet, ranged=attack.ranged)):
            return False
        caster = table.stats(target)
        armor_class = 10 + size_modifier(caster.size) + modifier_of(caster.score("dex"))
        purpose = f"{attack.name} at an image of {caster.creature.name}"
        if roll_d20(table, who, "attack", purpose, bonus, armor_class, naturals=True).passed:
            table.emit(Thwarted(who, target, "image"))
            spend_points(table, target, images.id, 1)
        else:
            table.emit(Attacked(who, target, attack.name, "miss"))
        return True

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        """Each missile picks for itself, and destroys the image that it finds."""
        by = user_of(table, use)
        if by is None or use.origin.spell_level is None or not is_targeted(use, ability):
            return False
        on_the_caster, is_afar = use.copies, "sees-afar" in table.stats(by).traits
        for _ in range(use.copies):
            if images := _image_picked(table, by, who, use.tactics.feet, ranged=is_afar):
                on_the_caster -= 1
                table.emit(Thwarted(by, who, "image"))
                if ability.shots:
                    spend_points(table, who, images.id, 1)
        if on_the_caster == use.copies:
            return False
        if on_the_caster and passes_defences(table, use, who, ability):
            resolve(table, replace(use, copies=on_the_caster), who, ability.outcomes)
        return True
