"""The changes of body that templates are made of: new weapons, animation, and a second shape."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from rules.dice import Dice, parse_dice
from rules.features.held import held_by
from rules.model.ability import Attack, UseAbility
from rules.model.base import PHYSICAL_SCORES, SAVES, SIZES
from rules.model.sheet import Sheet
from rules.monsters.natural_weapons import is_secondary, natural_bonus, natural_damage
from rules.parts.figures import follow, parts_of, with_score
from rules.parts.hit_dice import bare_hit_dice, base_save_parts, original_type, racial_table
from rules.srd.defences import WEAPON_TYPES
from rules.srd.natures import TYPES_WITH_HANDS, size_of
from rules.srd.totals import iterative_bonuses, iteratives_at, with_attacks
from rules.srd.weapons import bare_bonus, dice_of, every_attack, resized, situation_of, with_dice

Shape = Literal["own", "hybrid", "animal"]

_SUBTYPES_OF_THE_BODY = ("air", "aquatic", "cold", "earth", "extraplanar", "fire", "water")
_WIELDED = ("light", "one-handed", "two-handed")
_WORKED_OUT = ("hp", "bab", *SAVES, "ac", "touch", "flat", "init")
_LARGEST_DIE = 12


def has_hands(sheet: Sheet) -> bool:
    return sheet.type in TYPES_WITH_HANDS or any(map(is_wielded, every_attack(sheet)))


def is_wielded(attack: Attack) -> bool:
    return attack.grip in _WIELDED


def natural_armor(sheet: Sheet) -> int:
    """Returns the bonus as listed, or else what armor and shield leave of the AC over touch."""
    worn = sum(sheet.ac_parts.get(kind, 0) for kind in ("armor", "shield"))
    unlisted = 0 if sheet.classes or sheet.gear else max(0, sheet.ac - sheet.touch_ac - worn)
    return sheet.ac_parts.get("natural", unlisted)


def with_ac_part(sheet: Sheet, kind: str, points: int) -> Sheet:
    before = replace(sheet, ac_parts=sheet.ac_parts | {"natural": natural_armor(sheet)})
    parts = {name: n for name, n in (before.ac_parts | {kind: points}).items() if n > 0}
    return follow(before, replace(sheet, ac_parts=parts))


def without_gear(sheet: Sheet) -> Sheet:
    """Takes away its gear, and the armor and shield that its stat block prints."""
    bare = follow(sheet, replace(sheet, gear=()))
    parts = {kind: n for kind, n in bare.ac_parts.items() if kind not in ("armor", "shield")}
    return follow(bare, replace(bare, ac_parts=parts, max_dex=None))


def with_type(sheet: Sheet, kind: str) -> Sheet:
    """Changes its type, but not its base attack or base saves. The lifeless get new hit points."""
    subtypes = dict.fromkeys(
        (*sheet.subtypes, f"augmented-{original_type(sheet).replace(' ', '-')}")
    )
    changed = follow(sheet, replace(sheet, type=kind, subtypes=tuple(subtypes)))
    if not changed.lifeless:
        return changed
    changed = with_score(changed, "con", None)
    dice = changed.hit_dice or str(bare_hit_dice(changed))
    return replace(changed, hp=max(1, _average(parse_dice(dice))), hit_dice=dice)


def _average(dice: Dice) -> int:
    return sum(count * (sides + 1) for count, sides in dice.groups) // 2 + dice.bonus


def with_larger_dice(sheet: Sheet) -> Sheet:
    """Makes its own Hit Dice, and not its classes', one size larger."""
    count, sides = sheet.racial_hit_dice, racial_table(sheet).hit_die
    if not count or sides >= _LARGEST_DIE:
        return sheet
    dice = sheet.hit_dice and sheet.hit_dice.replace(f"d{sides}", f"d{sides + 2}", 1)
    return replace(sheet, hp=sheet.hp + count, hit_dice=dice)


def with_natural_weapons(sheet: Sheet, weapons: Sequence[Attack]) -> Sheet:
    """Adds natural weapons, the primary one first. One that it has keeps the better dice."""
    sheet = with_attacks(sheet, lambda attack: _with_better_dice(attack, weapons))
    had = {each.weapon: each for each in every_attack(sheet) if each.damage}
    if all(each.weapon in had for each in weapons):
        return sheet
    is_sole = sum(each.count for each in weapons) == 1 and not any(
        each.grip == "natural" for each in every_attack(sheet)
    )
    primary = _grown(sheet, weapons[0], halves=3 if is_sole else 2)
    others = tuple(_grown(sheet, had.get(each.weapon, each), halves=1) for each in weapons[1:])
    routines = sheet.full_attacks or tuple((attack,) for attack in sheet.attacks)
    lacking = tuple(each for each in others if each.weapon not in had)
    routines = tuple(each if each[0].ranged else (*each, *lacking) for each in routines)
    if primary.weapon in had:
        return replace(sheet, full_attacks=routines)
    single = replace(primary, name=primary.weapon or primary.name, count=1)
    has_routines = sheet.full_attacks or others or primary.count > 1
    return replace(
        sheet,
        attacks=(*sheet.attacks, single),
        full_attacks=(*routines, (primary, *others)) if has_routines else (),
    )


def _with_better_dice(attack: Attack, weapons: Sequence[Attack]) -> Attack:
    same = next((each for each in weapons if each.weapon == attack.weapon), None)
    if not (same and attack.damage and dice_of(same).groups):
        return attack
    own, offered = dice_of(attack), dice_of(same)
    return with_dice(attack, offered.plus(own.bonus)) if offered.highest > own.highest else attack


def _grown(sheet: Sheet, weapon: Attack, *, halves: int) -> Attack:
    """Returns a new natural weapon with its bonuses. One with half of Strength is secondary."""
    bonus = natural_bonus(bare_bonus(sheet, weapon), secondary=halves == 1)
    is_new = weapon not in every_attack(sheet)  # An old one's dice hold its feats already.
    sizes = held_by(sheet).total("weapon_size", situation=situation_of(weapon)) if is_new else 0
    dice = natural_damage(resized(dice_of(weapon).bare(), sizes), sheet.score("str"), halves)
    return with_dice(replace(weapon, bonuses=(bonus,)), dice)


def animated(base: Sheet, times: int) -> Sheet:
    """Returns a mindless undead with only the body, its weapons and its shield.

    It has that many times the base creature's own Hit Dice.
    """
    worn = {"natural": natural_armor(base), "shield": base.ac_parts.get("shield", 0)}
    scores = {"str": base.score("str"), "dex": base.score("dex"), "con": None, "int": None}
    level = times * max(1, base.racial_hit_dice)
    sheet = Sheet(
        base.name,
        1,
        level,
        hit_dice=f"{level}d{_LARGEST_DIE}",
        advancement={size: times * least for size, least in base.advancement.items()},
        size=base.size,
        type="undead",
        subtypes=tuple(each for each in base.subtypes if each in _SUBTYPES_OF_THE_BODY),
        scores={**scores, "cha": 1},  # type: ignore[dict-item]
        ac_parts={kind: points for kind, points in worn.items() if points},
        speed=base.speed,
        fly=base.fly,
        swim=base.swim,
        reach=base.reach,
        traits=tuple(each for each in base.traits if each == "stability"),
    )
    figures = parts_of(sheet)
    sheet = replace(sheet, **{name: figures[name].value for name in _WORKED_OUT})
    routines = (_fleshless_routine(base, sheet, routine) for routine in base.full_attacks)
    return replace(
        sheet,
        attacks=tuple(_fleshless(base, sheet, each) for each in base.attacks if _is_a_blow(each)),
        full_attacks=tuple(filter(None, routines)),
    )


def _is_a_blow(attack: Attack) -> bool:
    return bool(attack.damage) and not attack.touch


def _fleshless_routine(
    base: Sheet, sheet: Sheet, routine: tuple[Attack, ...]
) -> tuple[Attack, ...]:
    found = []
    for attack in filter(_is_a_blow, routine):
        bare = _fleshless(base, sheet, attack)
        first = natural_bonus(bare.bonuses[0], secondary=is_secondary(base, attack, routine))
        iterates = attack.grip == "bow" or (is_wielded(attack) and not attack.ranged)
        swings = iteratives_at(sheet.bab) if iterates else 1
        found.append(replace(bare, bonuses=iterative_bonuses(first, swings)))
    return tuple(found)


def _fleshless(base: Sheet, sheet: Sheet, attack: Attack) -> Attack:
    """Returns the attack without feats or special attacks. A weapon keeps its own magic."""
    damage = attack.damage[0]
    if attack.grip == "natural":
        damage = replace(damage, kinds=tuple(each for each in damage.kinds if each in WEAPON_TYPES))
    lost = {UseAbility(each.name) for each in base.abilities}
    return replace(
        attack,
        bonuses=(bare_bonus(sheet, attack) + attack.enhancement,),
        damage=(damage, *(attack.damage[1:] if attack.enhancement else ())),
        riders=tuple(each for each in attack.riders if is_wielded(attack) and each not in lost),
    )


def blended(base: Sheet, animal: Sheet, shape: Shape) -> Sheet:
    """Returns a creature that has an animal's Hit Dice and feats besides its own, in one shape."""
    gains = {score: 2 * animal.modifier(score) for score in PHYSICAL_SCORES}
    sheet = _with_hit_dice_of(base, animal)
    if shape == "own":
        return sheet
    sheet = without_gear(sheet)
    scores = sheet.scores | {
        each: max(1, (sheet.score(each) or 10) + gains[each]) for each in gains
    }
    size = size_of(animal) if shape == "animal" else max(size_of(animal), size_of(base))
    unarmed = replace(sheet, attacks=(), full_attacks=())
    sheet = follow(unarmed, replace(unarmed, scores=scores, size=SIZES[size]), ("hp", "hit_dice"))
    if shape == "hybrid":
        reach = max(base.reach or 0, 5 * (size - SIZES.index("small")), 5)
        hide = max(natural_armor(animal), natural_armor(base))
        return with_ac_part(replace(sheet, reach=reach), "natural", hide)
    trained = replace(
        animal, scores=scores, bab=sheet.bab, feats=sheet.feats, features=sheet.features
    )
    beast = follow(animal, trained, ("bab",))
    return replace(
        with_ac_part(sheet, "natural", natural_armor(animal)),
        attacks=beast.attacks,
        full_attacks=beast.full_attacks,
        abilities=animal.abilities,
        traits=tuple(dict.fromkeys((*sheet.traits, *animal.traits))),
        speed=animal.speed,
        fly=animal.fly,
        swim=animal.swim,
        reach=animal.reach,
    )


def _with_hit_dice_of(base: Sheet, animal: Sheet) -> Sheet:
    known = {each.name for each in held_by(base).features}
    new = (each.of for each in animal.features if each.kind == "feat" and each.name not in known)
    feats = tuple(dict.fromkeys((*base.feats, *new)))
    trained = replace(base.with_features(animal.features), bab=base.bab + animal.bab, feats=feats)
    sheet, table = follow(base, trained, ("bab",)), racial_table(animal)
    saves = {
        save: total + base_save_parts(animal, save, table).value
        for save in SAVES
        if (total := getattr(sheet, save)) is not None
    }
    own, con = bare_hit_dice(base), base.modifier("con") + animal.modifier("con")
    dice = bare_hit_dice(animal).plus(animal.level * con)
    return replace(
        sheet,
        level=base.level + animal.level,
        hp=sheet.hp + max(animal.level, _average(own.joined(dice)) - _average(own)),
        hit_dice=sheet.hit_dice and str(parse_dice(sheet.hit_dice).joined(dice)),
        **saves,
    )
