"""Lasting changes to a sheet, carried through to the totals that count them."""

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.model.base import Save, Score, modifier_of
from rules.model.sheet import Attack, Sheet


def class_level(sheet: Sheet, *names: str) -> int:
    return sum(taken.levels for taken in sheet.classes if taken.name in names)


def shift_save(sheet: Sheet, save: Save, change: int) -> Sheet:
    total: int | None = getattr(sheet, save)
    return sheet if total is None else replace(sheet, **{save: total + change})


def shift_attacks(sheet: Sheet, *, melee: int, ranged: int, melee_damage: int = 0) -> Sheet:
    def shifted(attack: Attack) -> Attack:
        change = ranged if attack.ranged else melee
        damage = attack.damage
        if damage and melee_damage and not attack.ranged:
            amount = parse_dice(damage[0].amount).plus(melee_damage)
            damage = (replace(damage[0], amount=str(amount)), *damage[1:])
        return replace(
            attack, bonuses=tuple(bonus + change for bonus in attack.bonuses), damage=damage
        )

    return replace(
        sheet,
        attacks=tuple(map(shifted, sheet.attacks)),
        full_attacks=tuple(tuple(map(shifted, routine)) for routine in sheet.full_attacks),
    )


def shift_base_attack(sheet: Sheet, change: int) -> Sheet:
    return shift_attacks(replace(sheet, bab=sheet.bab + change), melee=change, ranged=change)


def shift_natural_armor(sheet: Sheet, change: int) -> Sheet:
    return replace(
        sheet, ac=sheet.ac + change, flat=None if sheet.flat is None else sheet.flat + change
    )


def shift_score(sheet: Sheet, score: Score, points: int) -> Sheet:
    old = sheet.score(score)
    if old is None:
        return sheet
    new = max(0, old + points)
    change = modifier_of(new) - modifier_of(old)
    sheet = replace(sheet, scores={**sheet.scores, score: new})
    finesse = "weapon-finesse" in sheet.traits
    match score:
        case "str":
            return shift_attacks(
                sheet, melee=0 if finesse else change, ranged=0, melee_damage=change
            )
        case "dex":
            penalty_change = min(modifier_of(new), 0) - min(modifier_of(old), 0)
            sheet = replace(
                sheet,
                ac=sheet.ac + change,
                touch=None if sheet.touch is None else sheet.touch + change,
                flat=None if sheet.flat is None else sheet.flat + penalty_change,
                init=sheet.init + change,
            )
            return shift_attacks(
                shift_save(sheet, "ref", change), melee=change if finesse else 0, ranged=change
            )
        case "con":
            return shift_save(
                replace(sheet, hp=max(1, sheet.hp + sheet.level * change)), "fort", change
            )
        case "wis":
            return shift_save(
                replace(sheet, heal=None if sheet.heal is None else sheet.heal + change),
                "will",
                change,
            )
    return sheet
