"""How a sheet's attacks move with its parts, and come and go with its weapons."""

from msgspec.structs import replace

from rules.features.held import held_by
from rules.features.unarmed import unarmed_dice
from rules.gear.wielding import attacks_with, handling, unfamiliar_armor_penalty, weapons_ready
from rules.model.ability import Attack, UseAbility
from rules.model.sheet import Sheet
from rules.monsters.natural_weapons import innate_kinds, is_secondary
from rules.srd.natures import size_of
from rules.srd.totals import ITERATIVE_STEP, iteratives_at
from rules.srd.weapons import (
    UNKNOWN_DICE,
    bare_bonus,
    dice_of,
    every_attack,
    kinds_of,
    resized,
    situation_of,
    strength_damage,
    with_dice,
    with_kinds,
)


def gear_attacks(sheet: Sheet) -> list[Attack]:
    """Returns the attacks that its weapons give, as the parts make them."""
    found = (each for piece in weapons_ready(sheet) for each in attacks_with(sheet, piece))
    return list({(each.name, each.ranged): as_its_own(sheet, each) for each in found}.values())


def as_its_own(sheet: Sheet, attack: Attack) -> Attack:
    """Adds what the attack counts as, against damage reduction, because of who makes it."""
    innate = innate_kinds(sheet, attack) if attack.damage else ()
    kinds = [each for each in innate if each not in kinds_of(attack)]
    return with_kinds(attack, (*kinds_of(attack), *kinds)) if kinds else attack


def with_moved_attacks(before: Sheet, after: Sheet) -> Sheet:
    """Moves the attacks of `after`, which stand for the parts of `before`."""
    old, new = gear_attacks(before), gear_attacks(after)
    arrivals = [each for each in new if not _named_like(each, old)]

    def moved(attack: Attack, routine: tuple[Attack, ...]) -> Attack | None:
        if (was := made_from(attack, old)) is None:
            return _moved(before, after, attack, routine)
        # A weapon whose magic stops or starts changes its name.
        now = _named_like(was, new) or _of_its_kind(was, arrivals)
        if now is None or attack == was:
            return now
        if now.name != was.name:
            return _exchanged(attack, was, now)
        return _shifted(_moved(before, after, attack, routine), _training(before, after, now))

    routines = (tuple(filter(None, (moved(a, each) for a in each))) for each in after.full_attacks)
    sheet = replace(
        after,
        attacks=tuple(filter(None, (moved(each, ()) for each in after.attacks))),
        full_attacks=tuple(filter(None, routines)),
    )
    return with_new_weapons(before, sheet)


def with_new_weapons(before: Sheet, sheet: Sheet) -> Sheet:
    """Adds an attack for each weapon that has become ready, unless the sheet prints one."""
    old, new = gear_attacks(before), gear_attacks(sheet)
    printed = [made_from(each, new) for each in every_attack(sheet)]
    added = [each for each in new if each not in printed and not _named_like(each, old)]
    return replace(sheet, attacks=(*sheet.attacks, *added)) if added else sheet


def made_from(attack: Attack, by_gear: list[Attack]) -> Attack | None:
    """Returns the attack of the gear that a printed one stands for."""
    alike = [each for each in by_gear if each.enhancement == attack.enhancement]
    return _named_like(attack, by_gear) or _of_its_kind(attack, alike)


def _named_like(attack: Attack, others: list[Attack]) -> Attack | None:
    return next((a for a in others if (a.name, a.ranged) == (attack.name, attack.ranged)), None)


def _of_its_kind(attack: Attack, others: list[Attack]) -> Attack | None:
    kin = (a for a in others if a.weapon and (a.weapon, a.ranged) == (attack.weapon, attack.ranged))
    return min(kin, key=lambda each: each.grip != attack.grip, default=None)


def _exchanged(attack: Attack, was: Attack, now: Attack) -> Attack:
    """Returns another weapon's attack, as far from its parts as the printed one was."""
    own = (
        each for each in attack.riders if isinstance(each, UseAbility) and each not in was.riders
    )
    bonuses = _shifted(attack, now.bonuses[0] - was.bonuses[0]).bonuses
    other = replace(now, bonuses=bonuses, count=attack.count, riders=(*now.riders, *own))
    if not (attack.damage and was.damage and now.damage):
        return other
    return with_dice(other, dice_of(now).plus(dice_of(attack).bonus - dice_of(was).bonus))


def _training(before: Sheet, after: Sheet, attack: Attack) -> int:
    """Returns the change in what the handling of its weapon adds, apart from any armor."""

    def on(sheet: Sheet) -> int:
        return unfamiliar_armor_penalty(sheet) + max(
            handling(sheet, piece, way).value
            for piece in weapons_ready(sheet)
            for way in (piece.weapon.attacks if piece.weapon else ())
            if way.name == attack.name
        )

    return on(after) - on(before)


def _shifted(attack: Attack, change: int) -> Attack:
    return replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))


def _moved(before: Sheet, after: Sheet, attack: Attack, routine: tuple[Attack, ...]) -> Attack:
    situation = situation_of(attack)
    lesser = situation
    if is_secondary(before, attack, routine):
        lesser = replace(situation, using=situation.using | {"secondary"})

    def aim(sheet: Sheet) -> int:
        usual, own = (
            held_by(sheet).total("attack", *situation.against, situation=each)
            for each in (situation, lesser)
        )
        return bare_bonus(sheet, attack) + own - usual - unfamiliar_armor_penalty(sheet)

    moved = _shifted(_with_moved_damage(before, after, attack), aim(after) - aim(before))
    was_keen, is_keen = (held_by(each).has("keen", situation) for each in (before, after))
    if is_keen and not (was_keen or attack.keen):
        moved = replace(moved, threat=max(2, 2 * attack.threat - 21), keen=True)
    elif was_keen and not is_keen and attack.threat < 20:
        moved = replace(moved, threat=(attack.threat + 22) // 2, keen=False)
    if not _iterates(before, attack, routine):
        return moved
    swings = max(1, len(moved.bonuses) + iteratives_at(after.bab) - iteratives_at(before.bab))
    more = (moved.bonuses[-1] - ITERATIVE_STEP * n for n in range(1, swings))
    return replace(moved, bonuses=(*moved.bonuses, *more)[:swings])


def _iterates(sheet: Sheet, attack: Attack, routine: tuple[Attack, ...]) -> bool:
    """Tells whether an attack is swung as often as base attack allows."""
    spread = ITERATIVE_STEP * (iteratives_at(sheet.bab) - 1)
    if attack.bonuses[0] - attack.bonuses[-1] != spread:
        return False
    if spread:
        return True
    # Below +6 the bonuses don't tell a sword from claws, so the grip must.
    leads = attack is routine[0] if routine else not sheet.full_attacks
    if not leads or attack.count > 1 or attack.grip in ("natural", "off-hand", "mechanical"):
        return False
    is_thrown = attack.ranged and attack.grip != "bow"
    return not sheet.racial_hit_dice or bool(attack.grip and not is_thrown and not attack.touch)


def _with_moved_damage(before: Sheet, after: Sheet, attack: Attack) -> Attack:
    if not attack.damage or attack.damage[0].amount == UNKNOWN_DICE:
        return attack
    situation, dice = situation_of(attack), dice_of(attack)

    def bonus(sheet: Sheet) -> int:
        is_ray = "ray" in situation.using
        strength = 0 if is_ray else strength_damage(before, attack, sheet.modifier("str"))
        return strength + held_by(sheet).total("damage", situation=situation)

    def size(sheet: Sheet) -> int:
        return size_of(sheet) + held_by(sheet).total("weapon_size", situation=situation)

    if attack.grip == "unarmed" and dice.bare() == unarmed_dice(before):
        grown = unarmed_dice(after).plus(dice.bonus)
    else:
        grown = resized(dice, size(after) - size(before))
    moved = grown.plus(bonus(after) - bonus(before))
    return attack if moved == dice else with_dice(attack, moved)
