"""The attacks that a sheet's weapons give it."""

from msgspec.structs import replace

from rules.features.held import held_by
from rules.gear.worn import armor_worn, in_use
from rules.model.ability import Attack, Grip
from rules.model.base import SIZES
from rules.model.gear import Gear, Loading, Weapon
from rules.model.predicates import Situation
from rules.model.sheet import Sheet
from rules.srd.natures import MEDIUM, groups_of, size_of
from rules.srd.totals import iterative_bonuses, iteratives_at
from rules.srd.weapons import bare_bonus, dice_of, resized, situation_of, strength_damage, with_dice
from rules.stacking import Total

_NOT_PROFICIENT, _EACH_SIZE_OFF, _TOO_WEAK = -4, -2, -2
_EFFORTS: tuple[Grip, ...] = ("light", "one-handed", "two-handed")
_ARMOR_TRAINING = {"shield": "shield", "tower": "tower shield"}


def weapons_ready(sheet: Sheet) -> list[Gear]:
    """Returns what it fights with unasked, which leaves out shields and ammunition."""
    return [each for each in in_use(sheet) if each.weapon and not (each.armor or each.ammunition)]


def attacks_on_request(sheet: Sheet, typed: str) -> list[Attack]:
    """Returns the attacks of its shield or armor that the GM's words name."""
    words = typed.casefold().removesuffix("bash").strip().removesuffix("s")
    found = (each for piece, _ in armor_worn(sheet) for each in attacks_with(sheet, piece))
    return [each for each in found if typed and words in f"{each.name} {each.weapon}"]


def attacks_with(sheet: Sheet, piece: Gear) -> tuple[Attack, ...]:
    """Returns a weapon's attacks as a sheet would print them: in hand first, and then thrown."""
    ways = piece.weapon.attacks if piece.weapon else ()
    return tuple(_as_wielded(sheet, piece, way) for way in ways)


def handling(sheet: Sheet, piece: Gear, way: Attack) -> Total:
    """Returns what a weapon and its wielder's training add to the attack bonus."""
    assert piece.weapon
    made_for = SIZES.index(piece.size) if piece.size else size_of(sheet)
    is_too_stiff = way.grip == "bow" and sheet.modifier("str") < (way.rating or 0) and way.rating
    return (
        Total(())
        .plus("enhancement" if way.enhancement else "masterwork", way.bonuses[0])
        .plus("not proficient", 0 if is_proficient(sheet, piece.weapon, way) else _NOT_PROFICIENT)
        .plus("unfamiliar armor", -unfamiliar_armor_penalty(sheet))
        .plus("made for another size", _EACH_SIZE_OFF * abs(made_for - size_of(sheet)))
        .plus("too weak for the bow", _TOO_WEAK if is_too_stiff else 0)
    )


def is_proficient(sheet: Sheet, weapon: Weapon, way: Attack) -> bool:
    """Tells whether it knows the weapon. A creature with no class knows its own."""
    names = {way.weapon or "", weapon.also_counts_as or "", f"{weapon.training} weapon"}
    if weapon.familiar in groups_of(sheet) or (
        weapon.martial_in_two_hands and way.grip == "two-handed"
    ):
        names.add("martial weapon")
    return way.grip in ("unarmed", "natural") or _is_trained(sheet, *names)


def unfamiliar_armor_penalty(sheet: Sheet) -> int:
    """Returns the check penalty of what it wears without proficiency, which attacks take too."""
    return sum(
        armor.check_penalty
        for _, armor in armor_worn(sheet)
        if not _is_trained(sheet, _ARMOR_TRAINING.get(armor.weight, f"{armor.weight} armor"))
    )


def _is_trained(sheet: Sheet, *names: str) -> bool:
    is_a_character = sheet.classes and not sheet.racial_hit_dice
    return not is_a_character or held_by(sheet).has("proficient", Situation.of(using=names))


def _as_wielded(sheet: Sheet, piece: Gear, way: Attack) -> Attack:
    made_for = SIZES.index(piece.size) if piece.size else size_of(sheet)
    if way.grip in _EFFORTS and not way.ranged:
        effort = _EFFORTS.index(way.grip) + made_for - size_of(sheet)
        way = replace(way, grip=_EFFORTS[max(0, min(effort, len(_EFFORTS) - 1))])
    if piece.weapon and (other := piece.weapon.also_counts_as):
        way = max(way, replace(way, weapon=other), key=lambda each: bare_bonus(sheet, each))
    held, situation = held_by(sheet), situation_of(way)
    best = bare_bonus(sheet, way) + handling(sheet, piece, way).value
    loading = piece.weapon.loading if piece.weapon and way.ranged else "free"
    is_quick = _is_quick(sheet, loading, way)
    attack = replace(
        way, bonuses=iterative_bonuses(best, iteratives_at(sheet.bab) if is_quick else 1)
    )
    if held.has("keen", situation) and not attack.keen:
        attack = replace(attack, threat=max(2, 2 * attack.threat - 21), keen=True)
    if not attack.damage:
        return attack
    dice = resized(dice_of(way), made_for - MEDIUM + held.total("weapon_size", situation=situation))
    strength = strength_damage(sheet, replace(way, damage=()), sheet.modifier("str"))
    return with_dice(attack, dice.plus(strength + held.total("damage", situation=situation)))


def needs_reloading(sheet: Sheet, attack: Attack) -> bool:
    """Tells whether a crossbow or a sling of its gear shoots at most once a round."""
    weapon = next((x.weapon for x in weapons_ready(sheet) if x.name == attack.name), None)
    return bool(weapon and weapon.shoots and not _is_quick(sheet, weapon.loading, attack))


def _is_quick(sheet: Sheet, loading: Loading, way: Attack) -> bool:
    is_trained = loading == "move" and held_by(sheet).has("quick-reload", situation_of(way))
    return loading == "free" or is_trained
