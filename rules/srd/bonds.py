"""Familiars, animal companions and special mounts follow their master's table."""

from msgspec.structs import replace

from rules.features.held import held_by
from rules.model.ability import Attack
from rules.model.base import SAVES, Save
from rules.model.predicates import Situation
from rules.model.sheet import Sheet
from rules.monsters.advancement import with_abilities_moved, with_more_hit_dice
from rules.monsters.bodies import natural_armor, with_ac_part, with_type
from rules.monsters.natural_weapons import SECONDARY_PENALTY, is_secondary
from rules.parts.figures import follow, shift_score, with_score
from rules.parts.hit_dice import base_save_parts, racial_table
from rules.srd.classes import base_save

_GOOD_SAVES = ("fort", "ref")
_MOUNT_ROWS = (5, 8, 11, 15)  # the paladin levels at which a mount improves
_LAST_ROW = {"companion": 6, "familiar": 10}
_MULTIATTACK_ROW, _MULTIATTACK_BONUS = 3, 3
_SWIFT_MOUNT_ROW, _SWIFT_MOUNT_FEET = 2, 10
_LEAST_INT = 5  # A familiar or a mount has this, and 1 for each row.


def is_bound_to(sheet: Sheet, master: str) -> bool:
    """Returns whether it is that creature's familiar, companion or mount, and shares its spells."""
    masters = (sheet.familiar_of, sheet.companion_of, sheet.mount_of)
    return master.casefold() in (each.casefold() for each in masters if each)


def master_level(bond: str | None, master: Sheet) -> int:
    """Returns the level that a bond goes by. For a master with no class, that is every Hit Die."""
    if not master.classes:
        return master.level
    if bond == "companion":
        ranger = master.class_level("ranger")
        return master.class_level("druid") + (ranger // 2 if ranger >= 4 else 0)
    if bond == "mount":
        return master.class_level("paladin")
    return max(1, master.class_level("wizard", "sorcerer", "adept"))


def newly_bound(animal: Sheet, master: Sheet, handicap: int = 0) -> Sheet:
    """Returns an ordinary animal, which names its master, as the master's table makes it."""
    if animal.bond != "companion" and animal.type == "animal":
        animal = with_type(animal, "magical beast")
    return _on_row(animal, None, master, 0, master_level(animal.bond, master) - handicap)


def following(sheet: Sheet, master: str, before: Sheet, after: Sheet) -> Sheet:
    """Returns the sheet, once the master of that name has gone from one sheet to another."""
    if not is_bound_to(sheet, master):
        return sheet
    was, now = (master_level(sheet.bond, each) for each in (before, after))
    stood = was if sheet.bonded is None else sheet.bonded
    return _on_row(sheet, before, after, stood, stood + now - was)


def _on_row(sheet: Sheet, before: Sheet | None, master: Sheet, stood: int, level: int) -> Sheet:
    """Moves it from the row of one level to that of another. `before` is its master until now."""
    old, new = (_row(sheet.bond, each) for each in (stood, level))
    moved = follow(sheet, replace(sheet, bonded=level))
    if sheet.bond == "companion":
        moved = shift_score(_trained(moved, new - old, 2 * (new - old)), "dex", new - old)
        gained = (new >= _MULTIATTACK_ROW) - (old >= _MULTIATTACK_ROW)
        return with_abilities_moved(sheet, _with_multiattack(moved, gained))
    if sheet.bond == "mount":
        moved = _trained(moved, new - old, 2 * (new - old + bool(new) - bool(old)))
        swifter = (new >= _SWIFT_MOUNT_ROW) - (old >= _SWIFT_MOUNT_ROW)
        moved = replace(moved, speed=max(0, moved.speed + swifter * _SWIFT_MOUNT_FEET))
    else:
        moved = _with_thicker_hide(moved, new - old)
        bab = moved.bab + master.bab - before.bab if before else master.bab
        moved = follow(moved, replace(moved, bab=bab), ("bab",))
        # Its hit points aren't rolled, and its level brings no figure of its own.
        moved = replace(moved, level=master.level, hp=max(1, master.hp // 2), hit_dice=None)
    if new:
        shifted = (sheet.score("int") or 0) + new - old if old else 0
        moved = with_score(moved, "int", max(shifted, _LEAST_INT + new))
    lent = {
        save: total + _lent(moved, master, save) - (_lent(sheet, before, save) if before else 0)
        for save in SAVES
        if (total := getattr(moved, save)) is not None
    }
    return replace(moved, **lent)


def _row(bond: str | None, level: int) -> int:
    """Returns how many times the table has improved the creature by that level of its master."""
    if bond == "mount":
        return sum(level >= each for each in _MOUNT_ROWS)
    row = level // 3 if bond == "companion" else (level + 1) // 2
    return max(0, min(row, _LAST_ROW[bond or "familiar"]))


def _trained(sheet: Sheet, rows: int, armor: int) -> Sheet:
    """Adds rows of a companion's or a mount's table, each of 2 Hit Dice and 1 Str."""
    if not rows:
        return sheet
    return shift_score(_with_thicker_hide(with_more_hit_dice(sheet, 2 * rows), armor), "str", rows)


def _with_thicker_hide(sheet: Sheet, points: int) -> Sheet:
    return with_ac_part(sheet, "natural", natural_armor(sheet) + points) if points else sheet


def _lent(sheet: Sheet, master: Sheet, save: Save) -> int:
    """Returns how much better its master's base save is than its own."""
    own = base_save(sheet.level if sheet.bond == "mount" else 1, good=save in _GOOD_SAVES)
    return max(0, base_save_parts(master, save, racial_table(master)).value - own)


def _with_multiattack(sheet: Sheet, sign: int) -> Sheet:
    """Gives or takes Multiattack or, with under three attacks, a second blow of the first."""
    if not (sign and sheet.attacks):
        return sheet
    has_the_feat = held_by(sheet).total("attack", situation=Situation.of(using=("secondary",)))

    def changed(routine: tuple[Attack, ...]) -> tuple[Attack, ...]:
        first, *others = routine
        if sum(each.count for each in routine) < 3:
            again = (first.bonuses[0] + SECONDARY_PENALTY,) * (sign > 0)
            return (replace(first, bonuses=(first.bonuses[0], *again)), *others)
        change = 0 if has_the_feat else sign * _MULTIATTACK_BONUS
        return tuple(
            replace(each, bonuses=(min(each.bonuses[0] + change, first.bonuses[0] - 2),))
            if is_secondary(sheet, each, routine)
            else each
            for each in routine
        )

    routines = sheet.full_attacks or tuple((each,) for each in sheet.attacks)
    return replace(sheet, full_attacks=tuple(map(changed, routines)))
