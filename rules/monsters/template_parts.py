"""The changes that several templates make."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.model.ability import Attack
from rules.model.amounts import Damage, Reduction
from rules.model.sheet import Alignment, Sheet
from rules.refusal import Refusal
from rules.srd.natures import size_modifier, size_of
from rules.srd.totals import with_attacks
from rules.srd.weapons import dice_of, every_attack, kinds_of, with_dice, with_kinds

DARKVISION = "darkvision 60 ft"
# The alignment that a template gives, by the first letter of the old one.
AS_GOOD: dict[str, Alignment] = {"L": "LG", "N": "NG", "C": "CG"}
AS_EVIL: dict[str, Alignment] = {"L": "LE", "N": "NE", "C": "CE"}
_SLAMS = ("1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "2d8", "4d6")  # by size, from Fine


def require_type(base: Sheet, types: Collection[str], result: str) -> None:
    if base.type not in types:
        raise Refusal(f"{base.name} is of the {base.type} type, which can't be {result}.")
    if "incorporeal" in base.subtypes:
        raise Refusal(f"{base.name} is incorporeal, and can't be {result}.")


def joined(own: Iterable[str], *more: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*own, *more)))


def hit_points_of_d12s(count: int) -> int:
    return count * 13 // 2


def raised_rating(rating: str | None, steps: int) -> str | None:
    """Raises a challenge rating by some steps. A fraction of 1 counts as 0."""
    if rating is None or not steps:
        return rating
    return str(steps + (0 if "/" in rating else int(rating)))


def with_resistance(sheet: Sheet, points: int, *kinds: str) -> Sheet:
    better = {kind: max(points, sheet.resist.get(kind, 0)) for kind in kinds}
    return replace(sheet, resist=sheet.resist | better)


def with_magic_reduction(sheet: Sheet, reduction: Reduction) -> Sheet:
    """Adds damage reduction, which makes the natural weapons count as magic."""

    def enchanted(attack: Attack) -> Attack:
        if attack.grip != "natural" or not attack.damage:
            return attack
        return with_kinds(attack, (*kinds_of(attack), "magic"))

    alike = [each for each in sheet.dr if each.bypass == reduction.bypass]
    best = max([reduction, *alike], key=lambda each: each.amount)
    others = (each for each in sheet.dr if each not in alike)
    return with_attacks(replace(sheet, dr=(*others, best)), enchanted)


def plain_attack_bonus(sheet: Sheet, *, ranged: bool = False) -> int:
    return sheet.bab + size_modifier(size_of(sheet)) + sheet.modifier("dex" if ranged else "str")


def with_natural_weapon(sheet: Sheet, name: str, dice: str, *kinds: str, count: int = 1) -> Sheet:
    """Adds a natural weapon. A creature that has it already keeps the better dice."""

    def is_same(attack: Attack) -> bool:
        return attack.name.removesuffix("s") == name and bool(attack.damage)

    def improved(attack: Attack) -> Attack:
        if not is_same(attack):
            return attack
        own = dice_of(attack)
        better = parse_dice(dice).plus(own.bonus)
        if not better.groups or own.highest >= better.highest:
            return attack
        return with_dice(attack, better)

    if any(map(is_same, every_attack(sheet))):
        return with_attacks(sheet, improved)
    strength = sheet.modifier("str")
    if strength > 0 and count == 1 and all(each.grip != "natural" for each in every_attack(sheet)):
        strength = strength * 3 // 2
    damage = Damage(str(parse_dice(dice).plus(strength)), kinds)
    single = Attack(name, (plain_attack_bonus(sheet),), (damage,), grip="natural", weapon=name)
    if count == 1 and not sheet.full_attacks:
        return replace(sheet, attacks=(*sheet.attacks, single))
    routines = sheet.full_attacks or tuple((attack,) for attack in sheet.attacks)
    every = replace(single, name=name if count == 1 else f"{name}s", count=count)
    return replace(sheet, attacks=(*sheet.attacks, single), full_attacks=(*routines, (every,)))


def with_slam(sheet: Sheet) -> Sheet:
    return with_natural_weapon(sheet, "slam", _SLAMS[size_of(sheet)], "bludgeoning")
