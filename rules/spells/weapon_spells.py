"""Magic weapon and its kin. `rules.srd.enchantments` works them into each attack."""

from typing import Any

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount
from rules.abilities.effects import effect_from
from rules.features.unarmed import is_trained_unarmed, unarmed_strike
from rules.functions import function
from rules.model.ability import Ability, Attack, BeginEffect, Enchantment, Invoke, UseAbility
from rules.model.amounts import Damage, Scaled
from rules.model.base import CreatureId
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.motion import sway
from rules.srd.effects import begin_effect, spend_points
from rules.srd.enchantments import as_enchanted, suits
from rules.srd.natures import ALIGNMENTS
from rules.srd.weapons import every_attack, is_called, kinds_of, situation_of
from rules.stacking import Total
from rules.table import Rule, Table

_SORTS = ("made", "natural", "melee", "ranged")
_QUALITIES: dict[str, dict[str, Any]] = {
    "blessed": {"blessed": True, "kinds": ("good",)},
    "cudgel": {"sizes": 2},
    "flaming": {"extras": (Damage("1d6", ("fire",)),)},
    "holy": {"kinds": ("good",), "extras": (Damage("2d6", against="evil"),)},
    "keen": {"keen": True},
    "silver": {"kinds": ("silver",)},
    **{alignment: {"kinds": (alignment,)} for alignment in ALIGNMENTS},
}
_OR_ALL, _AMMUNITION = "or-all", "ammunition"
_PROJECTILES = 50
_CUDGELS = frozenset({"club", "quarterstaff"})


def _enchantment(call: Invoke, bonus: int) -> Enchantment:
    spell = Enchantment(bonus=bonus, sorts=tuple(word for word in call.words if word in _SORTS))
    for word in call.words:
        spell = replace(spell, **_QUALITIES.get(word, {}))
    return replace(spell, kinds=(*spell.kinds, "magic")) if bonus else spell


def _is_shuriken(weapon: Attack) -> bool:
    return "shuriken" in situation_of(weapon).using


def _shoots(weapon: Attack) -> bool:
    """Tells whether it uses ammunition, as these spells take shuriken to be."""
    return "projectile" in situation_of(weapon).using or _is_shuriken(weapon)


def _takes(spell: Enchantment, weapon: Attack, *, needs_ammunition: bool) -> bool:
    if needs_ammunition and not _shoots(weapon):
        return False
    is_cudgel = not _CUDGELS.isdisjoint(situation_of(weapon).using)
    return suits(spell, weapon) and (is_cudgel or not spell.sizes)


def _is_aligned_twice(spell: Enchantment, weapon: Attack) -> bool:
    only_aligns = spell.kinds and set(spell.kinds) <= set(ALIGNMENTS) and not spell.blessed
    return bool(only_aligns) and bool(set(kinds_of(weapon)) & set(ALIGNMENTS) - set(spell.kinds))


def _weapon_for(
    table: Table, use: Resolution, who: CreatureId, spell: Enchantment, call: Invoke
) -> Attack | None:
    """Returns the weapon named, or the first that suits. None stands for whatever is wielded."""
    sheet = table.stats(who).sheet
    attacks = every_attack(sheet)
    # A fist is a natural weapon, though a monk's can be made magic as a sword can.
    takes_fist = "made" not in spell.sorts or (spell.bonus and is_trained_unarmed(sheet))
    choices = [each for each in attacks if takes_fist or each.grip != "unarmed"]
    if (
        takes_fist
        and (attacks or use.weapon or is_trained_unarmed(sheet))
        and "melee" not in spell.sorts
    ):
        choices.append(unarmed_strike(sheet))
    shot = _AMMUNITION in call.words and "ranged" in spell.sorts
    suitable = {each.name: each for each in choices if _takes(spell, each, needs_ammunition=shot)}
    wanted = [each for each in suitable.values() if is_called(each, use.weapon or "")]
    if wanted or not attacks:
        return next(iter(wanted), None)
    if suitable:
        raise Refusal(f"{table[who].name} has no {use.weapon} for it, only {', '.join(suitable)}.")
    table.object_to(f"{table[who].name} has no weapon that {use.origin.ability} can go on.")
    return None


@function(
    "enchant [AMOUNT] [WORDS] [for TIME] [: OUTCOMES]",
    "one weapon is {weapon}",
    words=(*_SORTS, *_QUALITIES, _OR_ALL, _AMMUNITION),
    roles=("weapon",),
)
def _enchant(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    spell = _enchantment(call, roll_amount(table, use, who, call.amount or Scaled(), "bonus"))
    effect = effect_from(table, use, who, BeginEffect(lasts=call.lasts))
    if use.weapon == "all" and _OR_ALL in call.words:
        spell = replace(spell, bonus=1)
    elif weapon := _weapon_for(table, use, who, spell, call):
        spell = replace(spell, weapon=weapon.name)
        if _is_aligned_twice(spell, as_enchanted(table.stats(who), weapon)):
            table.object_to(f"The {weapon.name} has an alignment already, and takes no other.")
        if spell.blessed and _shoots(weapon):
            effect = replace(effect, points=1)  # It goes on one arrow, and never on the bow.
        elif _is_shuriken(weapon) or (_AMMUNITION in call.words and _shoots(weapon)):
            effect = replace(effect, points=_PROJECTILES)
    if call.outcomes:
        on_hit = Ability(effect.name, call.outcomes, level=use.origin.level, dc=use.origin.dc)
        spell = replace(spell, riders=(UseAbility(effect.name),))
        effect = replace(effect, abilities=(on_hit,))
    begin_effect(table, who, replace(effect, enchantment=spell))
    if spell.weapon:
        table.tell("enchanted", text=spell.weapon)


class EnchantedAmmunition(Rule):
    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """Each shot uses one up, hit or miss. Each swing or shot unsteadies one who levitates."""
        if attack.damage or not attack.touch:
            sway(table, who)
        for effect in table[who].effects:
            if effect.points and effect.enchantment and effect.enchantment.weapon == attack.name:
                spend_points(table, who, effect.id, 1)
        return False
