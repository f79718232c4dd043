"""Unarmed strikes: a monk's damage, ki strike and flurry of blows."""

from msgspec.structs import replace

from rules.dice import Dice, parse_dice
from rules.features.lists import FLURRY_EASES, GREATER_FLURRY, KI_STRIKE, UNARMED_DAMAGE
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.sheet import Sheet
from rules.srd.natures import MEDIUM, size_modifier, size_of
from rules.srd.totals import class_level, iterative_bonuses, iteratives_at, with_attacks
from rules.srd.weapons import dice_of, every_attack, kinds_of, resized, with_dice, with_kinds

_FLURRY = "flurry of blows"
_MONK_DICE = ("1d3", "1d6", "1d8", "1d10", "2d6", "2d8", "2d10")  # by steps, for a Medium one
_KI_KINDS = ("magic", "lawful", "adamantine")


def unarmed_dice(sheet: Sheet) -> Dice:
    dice = _MONK_DICE[UNARMED_DAMAGE.steps_at(class_level(sheet, "monk"))]
    return resized(parse_dice(dice), size_of(sheet) - MEDIUM)


def unarmed_strike(sheet: Sheet) -> Attack:
    """Returns the sheet's unarmed strike, or else one worked out from its figures."""
    printed = [
        attack for attack in every_attack(sheet) if attack.grip == "unarmed" and attack.damage
    ]
    # A flurry is the one whose first swings are alike.
    singles = (a for a in printed if a.count == 1 and len(set(a.bonuses)) == len(a.bonuses))
    if own := next(singles, None):
        return own
    to_hit = sheet.modifier("dex" if "weapon-finesse" in sheet.traits else "str")
    bonus = sheet.bab + to_hit + size_modifier(size_of(sheet))
    kinds = ("bludgeoning",) if class_level(sheet, "monk") else ("bludgeoning", "nonlethal")
    damage = Damage(str(unarmed_dice(sheet).plus(sheet.modifier("str"))), kinds)
    return Attack("unarmed strike", _iterated(sheet, bonus), (damage,), grip="unarmed")


def _iterated(sheet: Sheet, bonus: int) -> tuple[int, ...]:
    return iterative_bonuses(bonus, iteratives_at(sheet.bab))


def flurry(sheet: Sheet) -> Attack:
    level, strike = class_level(sheet, "monk"), unarmed_strike(sheet)
    best = strike.bonuses[0] - 2 + FLURRY_EASES.steps_at(level)
    extra = (best,) * (1 + GREATER_FLURRY.steps_at(level))
    swings = strike.bonuses if len(strike.bonuses) > 1 else _iterated(sheet, strike.bonuses[0])
    usual = tuple(bonus + best - swings[0] for bonus in swings)
    return replace(strike, name=_FLURRY, bonuses=extra + usual)


def monk_attacks(sheet: Sheet, *, full: bool) -> list[Attack]:
    """Returns the attacks that a monk has besides those that the sheet prints."""
    if not (sheet.classes and class_level(sheet, "monk")):
        return []
    strike = unarmed_strike(sheet)
    attacks = [strike, flurry(sheet)] if full else [strike]
    printed = {attack.name for attack in every_attack(sheet)}
    return [attack for attack in attacks if attack.name not in printed]


def with_ki(sheet: Sheet, attack: Attack) -> Attack:
    if attack.grip != "unarmed" or not attack.damage:
        return attack
    gained = _KI_KINDS[: KI_STRIKE.steps_at(class_level(sheet, "monk"))]
    return with_kinds(attack, (*kinds_of(attack), *gained))


def with_unarmed_dice(sheet: Sheet, before: Sheet) -> Sheet:
    """Updates unarmed damage after a change of level. Dice off the table are left alone."""
    old, new = unarmed_dice(before), unarmed_dice(sheet)

    def changed(attack: Attack) -> Attack:
        if attack.grip != "unarmed" or not attack.damage:
            return attack
        dice = dice_of(attack)
        return with_dice(attack, new.plus(dice.bonus)) if dice.bare() == old else attack

    return sheet if old == new else with_attacks(sheet, changed)
