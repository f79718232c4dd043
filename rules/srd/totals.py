"""Lasting changes to a sheet, carried through to the totals that count them."""

from collections.abc import Callable, Collection
from itertools import count

from msgspec.structs import replace

from rules.features.held import Held, held_by
from rules.model.ability import Attack
from rules.model.base import SAVES, Save, Score, modifier_of
from rules.model.predicates import Situation
from rules.model.sheet import Sheet, plain_name
from rules.srd.weapons import (
    aims_by_dex,
    dice_of,
    every_attack,
    resized,
    situation_of,
    strength_damage,
    with_dice,
)
from rules.stacking import NOT_AGAINST_TOUCH, Total

ITERATIVE_STEP = 5  # what each later swing of a weapon loses
_MOST_ITERATIVES = 4
_GIVEN_WITH = {"attacks": "full_attacks", "full_attacks": "attacks"}


def shift_save(sheet: Sheet, save: Save, change: int) -> Sheet:
    total: int | None = getattr(sheet, save)
    return sheet if total is None else replace(sheet, **{save: total + change})


def shift_attacks(sheet: Sheet, *, melee: int, ranged: int) -> Sheet:
    def shifted(attack: Attack) -> Attack:
        change = ranged if attack.ranged else melee
        return replace(attack, bonuses=tuple(bonus + change for bonus in attack.bonuses))

    return with_attacks(sheet, shifted)


def _shift_aim(sheet: Sheet, change: int, *, by_dex: bool) -> Sheet:
    """Shifts the attacks that go by Dexterity, or else those that go by Strength."""

    def shifted(attack: Attack) -> Attack:
        if aims_by_dex(sheet, situation_of(attack)) != by_dex:
            return attack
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


def follow_features(before: Sheet, sheet: Sheet, given: Collection[str] = ()) -> Sheet:
    """Moves each total by the change in what features put into it, but for the `given` fields."""
    old, new = held_by(before), held_by(sheet)
    if not (old.sources or new.sources):
        return sheet

    def change(*stats: str, using: str = "") -> int:
        situation = Situation.of(using=(using,))
        return new.total(*stats, situation=situation) - old.total(*stats, situation=situation)

    def armor(held: Held) -> int:
        terms = (each for each in held.terms("ac") if each.type in NOT_AGAINST_TOUCH)
        return Total(tuple(terms)).value

    of_armor = armor(new) - armor(old)
    moved = shift_natural_armor(shift_every_ac(sheet, change("ac") - of_armor), of_armor)
    for save in SAVES:
        moved = shift_save(moved, save, change(save, "saves"))
    moved = replace(
        _shift_grapple(moved, change("grapple", using="grapple")),
        hp=max(1, sheet.hp + change("max_hp")),
        init=sheet.init + change("init"),
        speed=max(0, sheet.speed + change("speed")),
        heal=None if sheet.heal is None else sheet.heal + change("skills", using="heal"),
        checks={
            name: total + change("skills", using=plain_name(name))
            for name, total in sheet.checks.items()
        },
        attacks=tuple(_following(before, sheet, each, each) for each in sheet.attacks),
        full_attacks=tuple(
            tuple(_following(before, sheet, each, routine[0]) for each in routine)
            for routine in sheet.full_attacks
        ),
    )
    kept = {*given, *(_GIVEN_WITH[field] for field in given if field in _GIVEN_WITH)}
    kept |= {"touch", "flat"} if "ac" in given else set()
    return replace(moved, **{field: getattr(sheet, field) for field in kept})


def _following(before: Sheet, sheet: Sheet, attack: Attack, primary: Attack) -> Attack:
    """Returns one attack, moved by the change in features."""
    old, new, situation = held_by(before), held_by(sheet), situation_of(attack)
    if attack.grip == "natural" and attack.bonuses[0] < primary.bonuses[0]:
        situation = replace(situation, using=situation.using | {"secondary"})

    def change(*stats: str) -> int:
        return new.total(*stats, situation=situation) - old.total(*stats, situation=situation)

    def gained(switch: str) -> int:
        return new.has(switch, situation) - old.has(switch, situation)

    to_hit = change("attack", *situation.against)
    if not (attack.ranged or sheet.score("str") is None):
        to_hit += gained("by-dex") * (sheet.modifier("dex") - sheet.modifier("str"))
    attack = replace(attack, bonuses=tuple(bonus + to_hit for bonus in attack.bonuses))
    if gained("keen") > 0 and not attack.keen:
        attack = replace(attack, threat=max(2, 2 * attack.threat - 21), keen=True)
    elif gained("keen") < 0 and attack.threat < 20:
        attack = replace(attack, threat=(attack.threat + 22) // 2, keen=False)
    sizes, damage = change("weapon_size"), change("damage")
    if not (attack.damage and (sizes or damage)):
        return attack
    return with_dice(attack, resized(dice_of(attack), sizes).plus(damage))


def shift_score(sheet: Sheet, score: Score, points: int) -> Sheet:
    old = sheet.score(score)
    if old is None:
        return sheet
    new = max(0, old + points)
    change = modifier_of(new) - modifier_of(old)
    ac_change = sheet.dex_to_ac(modifier_of(new)) - sheet.dex_to_ac(modifier_of(old))
    if score == "str":
        sheet = _shift_damage(sheet, modifier_of(new))
    sheet = follow_features(sheet, replace(sheet, scores={**sheet.scores, score: new}))
    match score:
        case "str":
            return _shift_aim(_shift_grapple(sheet, change), change, by_dex=False)
        case "dex":
            penalty_change = min(modifier_of(new), 0) - min(modifier_of(old), 0)
            sheet = replace(
                sheet,
                ac=sheet.ac + ac_change,
                touch=None if sheet.touch is None else sheet.touch + ac_change,
                flat=None if sheet.flat is None else sheet.flat + penalty_change,
                init=sheet.init + change,
            )
            return _shift_aim(shift_save(sheet, "ref", change), change, by_dex=True)
        case "con":
            hp = max(min(sheet.level, sheet.hp), sheet.hp + sheet.level * change)
            return shift_save(replace(sheet, hp=hp), "fort", change)
        case "wis":
            heal = None if sheet.heal is None else sheet.heal + change
            return shift_save(replace(sheet, heal=heal), "will", change)
    return sheet
