"""Damage to a weapon or a shield, which adds up until it is destroyed."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.gear.handling import lose, piece_of
from rules.model.base import SIZES, CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectChanged, Topic
from rules.model.gear import Gear
from rules.model.sheet import Sheet
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effects
from rules.srd.levels import change_sheet
from rules.srd.natures import MEDIUM, size_of
from rules.srd.weapons import every_attack, is_one_of, less_one, number_wielded
from rules.table import Table

_ADAMANTINE_HARDNESS = 20  # An adamantine weapon ignores any less.
_DIVISORS = {"electricity": 2, "fire": 2, "cold": 4}


def strike_item(table: Table, who: CreatureId, item: Gear, blows: Sequence[Blow]) -> None:
    """Damages an item. The damage is an effect on its bearer, and lifting that repairs it."""
    wards = [each for each in table[who].effects if "abjuration" in each.origin.tags]
    damage, kinds = sum(_worth(each, wards) for each in blows), blows[0].kinds if blows else ()
    if not item.hit_points:
        table.tell("item-unknown", who, text=item.name, figures=(damage,))
        return
    is_cut_through = "adamantine" in kinds and item.hardness < _ADAMANTINE_HARDNESS
    hardness, name = 0 if is_cut_through else item.hardness, f"damaged {item.name}"
    through = max(0, damage - hardness)
    left = wear_down(table, who, name, hit_points(item, table[who].sheet), through)
    tell_of(table, who, item.name, through, hardness, left)
    if left <= 0:
        _destroy(table, who, item)


def wear_down(table: Table, who: CreatureId, name: str, whole: int, damage: int) -> int:
    """Returns what is left of a thing's hit points, which an effect of that name keeps."""
    wear = next((each for each in table[who].effects if each.name == name), None)
    left = ((wear and wear.points) or whole) - damage
    if left <= 0:
        end_effects(table, who, lambda effect: effect.name == name)
    elif damage and wear:
        table.emit(EffectChanged(who, replace(wear, points=left)))
    elif damage:
        begin_effect(table, who, Effect(name, points=left))
    return left


def tell_of(table: Table, who: CreatureId, name: str, dealt: int, hardness: int, left: int) -> None:
    if left <= 0:
        table.tell("item-destroyed", who, text=name, figures=(dealt, hardness))
    else:
        topic: Topic = "item-damaged" if dealt else "item-unharmed"
        table.tell(topic, who, text=name, figures=(dealt, hardness, left))


def _worth(blow: Blow, wards: Sequence[Effect]) -> int:
    """Returns what a part of a hit does to an object, before hardness. Resist energy covers it."""
    if "nonlethal" in blow.kinds:
        return 0
    resisted = max((x.resist.get(kind, 0) for x in wards for kind in blow.kinds), default=0)
    return max(0, blow.amount - resisted) // max(
        (_DIVISORS.get(kind, 1) for kind in blow.kinds), default=1
    )


def hit_points(item: Gear, owner: Sheet) -> int:
    """Returns an item's hit points, which double or halve with each size."""
    steps = (SIZES.index(item.size) if item.size else size_of(owner)) - MEDIUM
    return max(1, item.hit_points << steps if steps > 0 else item.hit_points >> -steps)


def _destroy(table: Table, who: CreatureId, item: Gear) -> None:
    sheet = table[who].sheet
    if any(each.name == item.name for each in sheet.gear):
        lose(table, who, item.name)
        sheet = table[who].sheet
        # A stat block's attack doesn't follow from the gear, and so it has outlived the weapon.
        is_printed = any(is_one_of(each, item.name) for each in every_attack(sheet))
        if item.armor or piece_of(table, who, item.name) or not is_printed:
            return
    if item.armor:
        bonus = sheet.ac_parts.get("shield", item.armor.bonus + item.enhancement)
        parts = {kind: points for kind, points in sheet.ac_parts.items() if kind != "shield"}
        flat, touch = sheet.flat_ac - bonus, min(sheet.touch_ac, sheet.ac - bonus)
        sheet = replace(sheet, ac=sheet.ac - bonus, flat=flat, touch=touch, ac_parts=parts)
    routines = (tuple(less_one(each, item.name)) for each in sheet.full_attacks)
    has_another = number_wielded(sheet, item.name) > 1
    attacks = tuple(x for x in sheet.attacks if has_another or not is_one_of(x, item.name))
    sheet = replace(sheet, attacks=attacks, full_attacks=tuple(filter(None, routines)))
    change_sheet(table, who, sheet, f"without the {item.name}")
