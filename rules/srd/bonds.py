"""Familiars and animal companions follow their master's level."""

from msgspec.structs import replace

from rules.model.base import SAVES, Save
from rules.model.sheet import Sheet
from rules.srd.classes import CLASSES, base_save
from rules.srd.totals import (
    shift_base_attack,
    shift_natural_armor,
    shift_save,
    shift_score,
)

_ANIMAL_GOOD_SAVES = ("fort", "ref")


def is_bound_to(sheet: Sheet, master: str) -> bool:
    """Returns whether it is that creature's familiar or companion, and so shares its spells."""
    masters = (sheet.familiar_of, sheet.companion_of)
    return master.casefold() in (each.casefold() for each in masters if each)


def following(sheet: Sheet, master: str, before: Sheet, after: Sheet) -> Sheet:
    """Returns the sheet, once the master of that name has gone from one sheet to another."""
    if (sheet.familiar_of or "").casefold() == master.casefold():
        return _familiar(sheet, before, after)
    if (sheet.companion_of or "").casefold() == master.casefold():
        return _companion(sheet, _companion_tier(after) - _companion_tier(before))
    return sheet


def _familiar(sheet: Sheet, before: Sheet, after: Sheet) -> Sheet:
    steps = _familiar_tier(after) - _familiar_tier(before)
    sheet = shift_score(shift_natural_armor(sheet, steps), "int", steps)
    sheet = shift_base_attack(sheet, after.bab - before.bab)
    for save in SAVES:
        sheet = shift_save(sheet, save, _familiar_save(after, save) - _familiar_save(before, save))
    return replace(sheet, level=after.level, hp=max(1, after.hp // 2))


def _familiar_tier(master: Sheet) -> int:
    levels = master.class_level("wizard", "sorcerer", "adept") if master.classes else master.level
    return (levels + 1) // 2


def _familiar_save(master: Sheet, save: Save) -> int:
    """Returns the better of its own base save and its master's."""
    names = {taken.name for taken in master.classes if taken.name in CLASSES}
    borrowed = sum(CLASSES[name].base_save(save, master.class_level(name)) for name in names)
    return max(borrowed, base_save(1, good=save in _ANIMAL_GOOD_SAVES))


def _companion_tier(master: Sheet) -> int:
    levels = master.class_level("druid") + master.class_level("ranger") // 2
    return (levels if master.classes else master.level) // 3


def _companion(sheet: Sheet, tiers: int) -> Sheet:
    """Each tier is 2 Hit Dice, +2 natural armor, and +1 Str and Dex."""
    if not tiers:
        return sheet
    old, new = sheet.level, max(1, sheet.level + 2 * tiers)
    hp = sheet.hp + (new - old) * (9 + 2 * sheet.modifier("con")) // 2
    sheet = shift_base_attack(replace(sheet, level=new, hp=max(1, hp)), new * 3 // 4 - old * 3 // 4)
    for save in SAVES:
        good = save in _ANIMAL_GOOD_SAVES
        sheet = shift_save(sheet, save, base_save(new, good=good) - base_save(old, good=good))
    return shift_score(
        shift_score(shift_natural_armor(sheet, 2 * tiers), "str", tiers), "dex", tiers
    )
