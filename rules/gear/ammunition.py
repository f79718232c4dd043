"""Arrows, bolts and bullets, which are counted for those who were given any."""

from msgspec.structs import replace

from rules.abilities.items import count_of, items_of, restock
from rules.gear.worn import present_form
from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.gear import Gear
from rules.model.tactics import Swing
from rules.srd.weapons import UNKNOWN_DICE, dice_of, kinds_of, with_dice, with_kinds
from rules.table import Table


def loaded(table: Table, who: CreatureId, planned: Swing, shots: int) -> Swing:
    """Spends a shot's ammunition, and returns the shot with what that adds to it."""
    sheet, bow = table[who].sheet, planned.attack
    fitting = [each for each in sheet.gear if bow.weapon in each.shot_from] if bow.ranged else []
    if not fitting:
        return planned
    stock = items_of(sheet)
    # When what is ready runs out, only plain ammunition follows unasked.
    usable = (
        each for each in fitting if not (each.stowed and (each.caster_level or each.material))
    )
    left = [each for each in usable if count_of(stock.get(each.name)) >= shots]
    if (piece := min(left, key=lambda each: each.stowed, default=None)) is None:
        if any(each.caster_level == 0 or not each.stowed for each in fitting):
            table.object_to(f"{table[who].name} has too few {fitting[0].ammunition}s left.")
        return planned
    restock(table, who, stock[piece.name], -shots)
    return _with_ammunition(planned, present_form(sheet, piece))


def _with_ammunition(planned: Swing, piece: Gear | None) -> Swing:
    """Adds a missile's magic to its bow's shot. Only the better enhancement counts."""
    bow = planned.attack
    if not (piece and piece.weapon and bow.damage) or bow.damage[0].amount == UNKNOWN_DICE:
        return planned
    (shot,) = piece.weapon.attacks
    shared = min(bow.enhancement, shot.enhancement)
    attack = with_dice(bow, dice_of(bow).plus(dice_of(shot).bonus - shared))
    attack = replace(
        with_kinds(attack, (*kinds_of(bow), *kinds_of(shot))),
        bane=shot.bane or bow.bane,
        qualities=(*bow.qualities, *shot.qualities),
        riders=(*bow.riders, *(each for each in shot.riders if each not in bow.riders)),
    )
    extras = (each for each in shot.damage[1:] if each not in bow.damage[1:])
    attack = replace(attack, damage=(*attack.damage, *extras))
    return replace(planned, attack=attack, bonus=planned.bonus + max(0, _aim(shot) - _aim(bow)))


def _aim(attack: Attack) -> int:
    return max(attack.enhancement, attack.masterwork)
