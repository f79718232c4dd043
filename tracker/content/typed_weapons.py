"""Giving a typed attack all that its weapon's name brings, as with a `sun blade +12 1d10+2`."""

from msgspec.structs import replace

from rules.model.ability import Attack
from rules.model.gear import Gear
from rules.model.sheet import Sheet
from rules.srd.totals import with_attacks
from rules.srd.weapons import every_attack, kinds_of, with_kinds
from tracker.content.gear import find_gear
from tracker.sheets.enchantments import with_extra, with_rider
from tracker.sheets.weapons import is_listed


def with_weapon_powers(sheet: Sheet) -> Sheet:
    """Gives each typed attack the powers of the magic weapon that it names.

    Its figures stand as typed, so the piece that is added to the gear has no attack of its own.
    """
    real = tuple(each for each in sheet.gear if not each.printed)
    named = (each for each in every_attack(sheet) if each.grip != "natural" and each.damage)
    names = {each.name: None for each in named if not is_listed(each.name)}
    found = {name: find_gear(name) for name in names if all(name != p.name for p in real)}
    weapons = {
        name: each for name, each in found.items() if each and each.weapon and each.caster_level
    }
    if not weapons and real == sheet.gear:
        return sheet
    sheet = with_attacks(sheet, lambda each: _completed(each, weapons.get(each.name)))
    had = {each.name: each for each in sheet.gear}
    powers = (had.get(each.name) or _powers_of(each) for each in weapons.values())
    return replace(sheet, gear=(*real, *(each for each in powers if each)))


def _completed(attack: Attack, piece: Gear | None) -> Attack:
    if not (piece and piece.weapon and attack.damage):
        return attack
    model = piece.weapon.attacks[0]
    attack = replace(
        with_kinds(attack, (*kinds_of(attack), *kinds_of(model))),
        enhancement=attack.enhancement or model.enhancement,
        qualities=tuple(dict.fromkeys((*attack.qualities, *model.qualities))),
        weapon=model.weapon,
    )
    for extra in model.damage[1:]:
        attack = with_extra(attack, extra)
    for rider in model.riders:
        attack = with_rider(attack, rider)
    return attack


def _powers_of(piece: Gear) -> Gear | None:
    if not (piece.features or piece.burdens or piece.attuned):
        return None
    attuned = piece.attuned and replace(piece.attuned, weapon=None)
    return replace(piece, weapon=None, mundane=None, attuned=attuned, printed=True)
