"""Lasting changes to a sheet, carried through to the totals that count them."""

from collections.abc import Callable, Collection
from itertools import count

from msgspec.structs import replace

from rules.model.ability import Attack
from rules.model.base import SAVES, Save, Score, modifier_of
from rules.model.sheet import Sheet
from rules.srd.natures import scores_to_ac, scores_to_saves
from rules.srd.weapons import dice_of, every_attack, strength_damage, with_dice

ITERATIVE_STEP = 5  # what each later swing of a weapon loses
_MOST_ITERATIVES = 4


def class_level(sheet: Sheet, *names: str) -> int:
    return sum(taken.levels for taken in sheet.classes if taken.name in names)


def shift_save(sheet: Sheet, save: Save, change: int) -> Sheet:
    total: int | None = getattr(sheet, save)
    return sheet if total is None else replace(sheet, **{save: total + change})


def shift_attacks(sheet: Sheet, *, melee: int, ranged: int) -> Sheet:
    def shifted(attack: Attack) -> Attack:
        change = ranged if attack.ranged else melee
        return replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))

    return with_attacks(sheet, shifted)


def _shift_damage(sheet: Sheet, modifier: int) -> Sheet:
    """Changes each attack's damage to what it is with that Strength modifier."""

    def shifted(attack: Attack) -> Attack:
        if not attack.damage:
            return attack
        was = strength_damage(sheet, attack, sheet.modifier("str"))
        change = strength_damage(sheet, attack, modifier) - was
        return with_dice(attack, dice_of(attack).plus(change))

    return with_attacks(sheet, shifted)


def _shift_grapple(sheet: Sheet, change: int) -> Sheet:
    return sheet if sheet.grapple is None else replace(sheet, grapple=sheet.grapple + change)


def with_attacks(sheet: Sheet, change: Callable[[Attack], Attack]) -> Sheet:
    """Returns the sheet with each attack changed, in the order of `every_attack`."""
    return replace(
        sheet,
        attacks=tuple(map(change, sheet.attacks)),
        full_attacks=tuple(tuple(map(change, routine)) for routine in sheet.full_attacks),
    )


def iteratives_at(base_attack: int) -> int:
    """A second attack comes at +6, a third at +11 and a fourth at +16."""
    return min(_MOST_ITERATIVES, 1 + max(0, base_attack - 1) // ITERATIVE_STEP)


def iterative_bonuses(first: int, swings: int) -> tuple[int, ...]:
    return tuple(first - ITERATIVE_STEP * swing for swing in range(swings))


def iterating(sheet: Sheet) -> tuple[int, ...]:
    """Returns the positions in `every_attack` of those swung as often as base attack allows."""
    spread = ITERATIVE_STEP * (iteratives_at(sheet.bab) - 1)
    singles = len(sheet.attacks) if sheet.full_attacks else 0
    return tuple(
        position
        for position, attack in enumerate(every_attack(sheet))
        if attack.bonuses[0] - attack.bonuses[-1] == spread
        # Below +6 the bonuses don't tell a weapon from claws, so only a character's count.
        and (spread or (position >= singles and attack.count == 1 and not sheet.racial_hit_dice))
    )


def shift_iteratives(sheet: Sheet, positions: Collection[int], change: int) -> Sheet:
    """Gives each of those attacks one swing more or fewer."""
    position = count()

    def shifted(attack: Attack) -> Attack:
        bonuses = attack.bonuses
        if next(position) not in positions:
            return attack
        more, fewer = (*bonuses, bonuses[-1] - ITERATIVE_STEP), bonuses[:-1] or bonuses
        return replace(attack, bonuses=more if change > 0 else fewer)

    return with_attacks(sheet, shifted)


def shift_base_attack(sheet: Sheet, change: int) -> Sheet:
    sheet = _shift_grapple(replace(sheet, bab=sheet.bab + change), change)
    return shift_attacks(sheet, melee=change, ranged=change)


def shift_natural_armor(sheet: Sheet, change: int) -> Sheet:
    return replace(
        sheet, ac=sheet.ac + change, flat=None if sheet.flat is None else sheet.flat + change
    )


def shift_every_ac(sheet: Sheet, change: int) -> Sheet:
    """Adds a bonus that also counts against touch attacks, and when flat-footed."""
    touch = sheet.touch_ac + change
    shifted = shift_natural_armor(sheet, change)
    follows = sheet.touch is None and shifted.touch_ac == touch
    return shifted if follows else replace(shifted, touch=touch)


def _shift_class_bonuses(sheet: Sheet, score: Score, change: int) -> Sheet:
    if score in scores_to_saves(sheet):
        for save in SAVES:
            sheet = shift_save(sheet, save, change)
    return shift_every_ac(sheet, change) if score in scores_to_ac(sheet) else sheet


def shift_score(sheet: Sheet, score: Score, points: int) -> Sheet:
    old = sheet.score(score)
    if old is None:
        return sheet
    new = max(0, old + points)
    change = modifier_of(new) - modifier_of(old)
    ac_change = sheet.dex_to_ac(modifier_of(new)) - sheet.dex_to_ac(modifier_of(old))
    if score == "str":
        sheet = _shift_damage(sheet, modifier_of(new))
    sheet = replace(sheet, scores={**sheet.scores, score: new})
    sheet = _shift_class_bonuses(sheet, score, max(0, modifier_of(new)) - max(0, modifier_of(old)))
    finesse = "weapon-finesse" in sheet.traits or sheet.score("str") is None
    match score:
        case "str":
            return shift_attacks(
                _shift_grapple(sheet, change), melee=0 if finesse else change, ranged=0
            )
        case "dex":
            penalty_change = min(modifier_of(new), 0) - min(modifier_of(old), 0)
            sheet = replace(
                sheet,
                ac=sheet.ac + ac_change,
                touch=None if sheet.touch is None else sheet.touch + ac_change,
                flat=None if sheet.flat is None else sheet.flat + penalty_change,
                init=sheet.init + change,
            )
            return shift_attacks(
                shift_save(sheet, "ref", change), melee=change if finesse else 0, ranged=change
            )
        case "con":
            hp = max(min(sheet.level, sheet.hp), sheet.hp + sheet.level * change)
            return shift_save(replace(sheet, hp=hp), "fort", change)
        case "wis":
            heal = None if sheet.heal is None else sheet.heal + change
            return shift_save(replace(sheet, heal=heal), "will", change)
    return sheet
