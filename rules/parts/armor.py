"""What armor, size, Dexterity and features make of a sheet's three ACs and its speed."""

from typing import Literal

from msgspec.structs import replace

from rules.features.held import held_by
from rules.gear.worn import armor_worn
from rules.model.amounts import Modifier
from rules.model.predicates import ANY_TIME
from rules.model.sheet import Sheet
from rules.parts.hit_dice import score_label
from rules.srd.natures import size_modifier, size_of
from rules.stacking import NOT_AGAINST_TOUCH, Sourced, Term, Total, stacked

ArmorClass = Literal["ac", "touch", "flat"]
_USUAL_SPEED = 30


def _worn_bonuses(sheet: Sheet) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    for piece, armor in armor_worn(sheet):
        kind = "shield" if armor.is_shield else "armor"
        bonuses |= {kind: armor.bonus, f"{kind} enhancement": piece.enhancement}
    return bonuses


def _dex_limit(sheet: Sheet) -> int | None:
    limits = (armor.max_dex for _, armor in armor_worn(sheet))
    return min((each for each in limits if each is not None), default=None)


def with_armor_noted(before: Sheet, after: Sheet) -> Sheet:
    """Brings `ac_parts` and `max_dex` into line with the gear, which replaces printed armor."""
    old, new = _worn_bonuses(before), _worn_bonuses(after)
    if old == new and _dex_limit(before) == _dex_limit(after):
        return after
    parts = after.ac_parts | dict.fromkeys(old, 0) | new
    keeps_limit = "armor" not in old | new and _dex_limit(before) == _dex_limit(after)
    return replace(
        after,
        ac_parts={kind: points for kind, points in parts.items() if points},
        max_dex=after.max_dex if keeps_limit else _dex_limit(after),
    )


def with_moved_deflection(before: Sheet, after: Sheet) -> Sheet:
    """Keeps an incorporeal creature's deflection bonus at its Cha bonus, and at least 1."""
    old, new = (max(1, each.modifier("cha")) for each in (before, after))
    if "incorporeal" not in before.subtypes or after.ac_parts.get("deflection") != old:
        return after
    return replace(after, ac_parts=after.ac_parts | {"deflection": new})


def armor_class_parts(sheet: Sheet, which: ArmorClass) -> Total:
    names = {
        "shield" if armor.is_shield else "armor": each.name for each, armor in armor_worn(sheet)
    }
    worn = dict(sheet.ac_parts)
    for kind in ("armor", "shield"):  # With its enhancement, each is one bonus.
        worn[kind] = worn.get(kind, 0) + worn.pop(f"{kind} enhancement", 0)
    bonuses = [
        Sourced(Modifier("ac", points, kind), names.get(kind, "on the sheet"))
        for kind, points in worn.items()
        if points
    ]
    held, dex = held_by(sheet), sheet.dex_to_ac(sheet.modifier("dex"))
    bonuses += held.fitting(held.counted.get("ac", ()), ANY_TIME)
    lost = {"ac": (), "touch": NOT_AGAINST_TOUCH, "flat": ("dodge",)}[which]
    limited = ", as far as the armor allows" if dex < sheet.modifier("dex") else ""
    return (
        Total((Term("base", 10, follows="sheet"),))
        .plus("size", size_modifier(size_of(sheet)))
        .plus(score_label(sheet, "dex") + limited, min(dex, 0) if which == "flat" else dex)
        .joined(stacked(each for each in bonuses if each.modifier.type not in lost))
    )


def _slowing_armor(sheet: Sheet) -> str | None:
    heavy = (
        piece.name for piece, armor in armor_worn(sheet) if armor.weight in ("medium", "heavy")
    )
    return None if sheet.has_trait("unslowed") else next(heavy, None)


def _slowed(speed: int) -> int:
    """Returns two thirds of a speed, rounded up to a whole 5 ft."""
    return -(-2 * speed // 15) * 5


def speed_parts(sheet: Sheet, base: int = _USUAL_SPEED) -> Total:
    found = Total((Term("base", base, follows="sheet"), *held_by(sheet).terms("speed")))
    armor = _slowing_armor(sheet)
    return found.plus(armor, _slowed(found.value) - found.value) if armor else found


def base_speed(sheet: Sheet) -> int:
    """Returns the speed that its features and armor would make into the sheet's."""
    speed = sheet.speed
    if _slowing_armor(sheet):
        unslowed = (each for each in range(0, 2 * speed + 1, 5) if _slowed(each) == speed)
        speed = min(unslowed, key=lambda each: (each % 10, each), default=speed)
    return speed - held_by(sheet).total("speed")
