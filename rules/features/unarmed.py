"""Unarmed strikes, and a monk's flurry of them."""

from msgspec.structs import replace

from rules.dice import Dice, parse_dice
from rules.features.held import held_by
from rules.gear.wielding import unfamiliar_armor_penalty
from rules.model.ability import Attack
from rules.model.amounts import Damage
from rules.model.sheet import Sheet
from rules.srd.natures import MEDIUM, size_of
from rules.srd.totals import iterative_bonuses, iteratives_at
from rules.srd.weapons import bare_bonus, every_attack, regripped, resized, situation_of

FLURRY = "flurry of blows"
_BARE_HANDS = Attack("unarmed strike", (0,), grip="unarmed", weapon="unarmed strike")
_DICE = ("1d3", "1d6", "1d8", "1d10", "2d6", "2d8", "2d10")  # by steps, for a Medium creature


def is_trained_unarmed(sheet: Sheet) -> bool:
    return held_by(sheet).total("unarmed_dice") > 0


def unarmed_dice(sheet: Sheet) -> Dice:
    steps = max(0, min(held_by(sheet).total("unarmed_dice"), len(_DICE) - 1))
    return resized(parse_dice(_DICE[steps]), size_of(sheet) - MEDIUM)


def unarmed_strike(sheet: Sheet) -> Attack:
    """Returns the sheet's unarmed strike, or else one worked out from its figures."""
    printed = [
        attack for attack in every_attack(sheet) if attack.grip == "unarmed" and attack.damage
    ]
    # A flurry is the one whose first swings are alike.
    singles = (a for a in printed if a.count == 1 and len(set(a.bonuses)) == len(a.bonuses))
    if own := next(singles, None):
        return own
    kinds = ("bludgeoning",) if is_trained_unarmed(sheet) else ("bludgeoning", "nonlethal")
    held, situation = held_by(sheet), situation_of(_BARE_HANDS)
    by_features = held.total("damage", situation=situation)
    damage = Damage(str(unarmed_dice(sheet).plus(sheet.modifier("str") + by_features)), kinds)
    bonuses = _iterated(sheet, bare_bonus(sheet, _BARE_HANDS) - unfamiliar_armor_penalty(sheet))
    threat = 19 if held.has("keen", situation) else 20
    return replace(_BARE_HANDS, bonuses=bonuses, damage=(damage,), threat=threat)


def _iterated(sheet: Sheet, bonus: int) -> tuple[int, ...]:
    return iterative_bonuses(bonus, iteratives_at(sheet.bab))


def is_a_flurry(attack: Attack) -> bool:
    return attack.name.endswith(FLURRY)


def flurry(sheet: Sheet, weapon: Attack | None = None) -> Attack:
    """Returns a flurry's attack. It has the whole Str bonus, however the weapon is held."""
    held, strike = held_by(sheet), weapon or unarmed_strike(sheet)
    name = f"{weapon.weapon} {FLURRY}" if weapon else FLURRY
    strike = regripped(sheet, strike, "one-handed") if strike.grip == "two-handed" else strike
    best = strike.bonuses[0] + held.total("flurry_bonus")
    swings = strike.bonuses if len(strike.bonuses) > 1 else _iterated(sheet, strike.bonuses[0])
    usual = tuple(bonus + best - swings[0] for bonus in swings)
    return replace(strike, name=name, bonuses=(best,) * held.total("flurry_attacks") + usual)


def is_weaponless(sheet: Sheet) -> bool:
    """Tells whether it has no weapon, on a sheet that was worked out and so would show one."""
    return bool(sheet.hp_by and sheet.classes and not every_attack(sheet))


def unprinted_attacks(sheet: Sheet, *, full: bool) -> list[Attack]:
    """Returns a monk's attacks, or the bare hands of one who has nothing else."""
    return monk_attacks(sheet, full=full) or [unarmed_strike(sheet)] * is_weaponless(sheet)


def monk_attacks(sheet: Sheet, *, full: bool) -> list[Attack]:
    """Returns the attacks that training gives it, besides those that the sheet prints."""
    if "unarmed_dice" not in held_by(sheet).added:
        return []
    attacks = [unarmed_strike(sheet)]
    if full and held_by(sheet).total("flurry_attacks"):
        attacks.append(flurry(sheet))
        fitting = (x for x in sheet.attacks if held_by(sheet).has("flurries", situation_of(x)))
        weapons = {each.weapon: each for each in reversed(list(fitting))}
        attacks += (flurry(sheet, each) for each in weapons.values())
    printed = {attack.name for attack in every_attack(sheet)}
    return [attack for attack in attacks if attack.name not in printed]
