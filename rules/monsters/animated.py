"""The skeleton and zombie templates. As in the printed samples, a shield stays and armor goes."""

from functools import partial

from msgspec.structs import replace

from rules.model.ability import Attack, UseAbility
from rules.model.sheet import Sheet
from rules.monsters import template_parts as parts
from rules.refusal import Refusal
from rules.srd.defences import WEAPON_TYPES
from rules.srd.natures import TYPES_WITH_HANDS, size_modifier, size_of
from rules.srd.totals import iterative_bonuses, iteratives_at, shift_score, with_attacks
from rules.srd.weapons import every_attack

_WITH_BONES = (*TYPES_WITH_HANDS, "aberration", "animal", "dragon", "magical beast", "outsider")
_KEPT_SUBTYPES = ("air", "aquatic", "cold", "earth", "extraplanar", "fire", "water")
_WIELDED = ("light", "one-handed", "two-handed")
_SECONDARY = -5

# By size, from Fine.
_SKELETON_ARMOR = (0, 0, 0, 1, 2, 2, 3, 6, 10)
_ZOMBIE_ARMOR = (0, 0, 0, 1, 2, 3, 4, 7, 11)
_CLAWS = ("1", "1", "1d2", "1d3", "1d4", "1d6", "1d8", "2d6", "2d8")

# By the most Hit Dice that have each rating.
_SKELETON_RATINGS = {1: "1/3", 3: "1", 5: "2", 7: "3", 9: "4", 11: "5", 14: "6", 17: "7", 20: "8"}
_ZOMBIE_RATINGS = {2: "1/2", 4: "1", 6: "2", 10: "3", 14: "4", 16: "5", 20: "6"}


def skeleton(base: Sheet) -> Sheet:
    _require_bones(base, "a skeleton")
    hit_dice = max(1, base.racial_hit_dice)
    sheet = _animated(shift_score(base, "dex", 2), hit_dice, _SKELETON_ARMOR[size_of(base)])
    if base.type in TYPES_WITH_HANDS or any(each.grip in _WIELDED for each in every_attack(base)):
        claw = _CLAWS[size_of(base)]
        sheet = parts.with_natural_weapon(sheet, "claw", claw, "piercing", "slashing", count=2)
    return replace(
        sheet,
        cr=_rating(_SKELETON_RATINGS, hit_dice),
        init=sheet.init + 4,
        feats=("Improved Initiative",),
    )


def zombie(base: Sheet) -> Sheet:
    _require_bones(base, "a zombie")
    hit_dice = 2 * max(1, base.racial_hit_dice)
    worn = base.ac_parts.get("armor", 0) + base.ac_parts.get("shield", 0)
    hide = base.ac_parts.get("natural", max(0, base.ac - base.touch_ac - worn))
    body = shift_score(shift_score(base, "str", 2), "dex", -min(2, (base.score("dex") or 1) - 1))
    sheet = _animated(body, hit_dice, hide + _ZOMBIE_ARMOR[size_of(base)])
    return replace(
        parts.with_slam(replace(sheet, full_attacks=())),
        cr=_rating(_ZOMBIE_RATINGS, hit_dice),
        hp=sheet.hp + 3,
        hit_dice=f"{hit_dice}d12+3",
        feats=("Toughness",),
    )


def _require_bones(base: Sheet, result: str) -> None:
    parts.require_type(base, _WITH_BONES, result)
    if "swarm" in base.subtypes:
        raise Refusal(f"{base.name} is a swarm, and can't be {result}.")


def _rating(ratings: dict[int, str], hit_dice: int) -> str | None:
    return next((rating for most, rating in ratings.items() if hit_dice <= most), None)


def _animated(body: Sheet, hit_dice: int, natural_armor: int) -> Sheet:
    """Builds a new sheet, as nothing stays but the body and its weapons."""
    dex, shield = body.modifier("dex"), body.ac_parts.get("shield", 0)
    touch = 10 + size_modifier(size_of(body)) + dex
    ac = touch + natural_armor + shield
    sheet = Sheet(
        body.name,
        parts.hit_points_of_d12s(hit_dice),
        hit_dice,
        hit_dice=f"{hit_dice}d12",
        size=body.size,
        type="undead",
        subtypes=tuple(each for each in body.subtypes if each in _KEPT_SUBTYPES),
        align="NE",
        scores={
            "str": body.score("str"),
            "dex": body.score("dex"),
            "con": None,
            "int": None,
            "cha": 1,
        },
        bab=hit_dice // 2,
        fort=hit_dice // 3,
        ref=hit_dice // 3 + dex,
        will=hit_dice // 2 + 2,
        ac=ac,
        touch=touch,
        flat=ac - max(0, dex),
        ac_parts={kind: n for kind, n in (("natural", natural_armor), ("shield", shield)) if n},
        init=dex,
        speed=body.speed,
        reach=body.reach,
        senses=(parts.DARKVISION,),
        traits=tuple(each for each in body.traits if each == "stability"),
    )
    body = with_attacks(body, partial(_without_special_attacks, body))
    routines = (_routine(sheet, routine) for routine in body.full_attacks)
    return replace(
        sheet,
        attacks=tuple(_bare(sheet, attack) for attack in body.attacks if _needs_no_flesh(attack)),
        full_attacks=tuple(filter(None, routines)),
    )


def _without_special_attacks(body: Sheet, attack: Attack) -> Attack:
    """A wielded weapon keeps what is its own, such as being vorpal."""
    lost = {UseAbility(each.name) for each in body.abilities}
    kept = (each for each in attack.riders if attack.grip in _WIELDED and each not in lost)
    return replace(attack, riders=tuple(kept))


def _needs_no_flesh(attack: Attack) -> bool:
    return bool(attack.damage) and not attack.touch


def _routine(sheet: Sheet, routine: tuple[Attack, ...]) -> tuple[Attack, ...]:
    found = []
    for attack in filter(_needs_no_flesh, routine):
        bare = _bare(sheet, attack)
        first = bare.bonuses[0] + (_SECONDARY if attack.bonuses[0] < routine[0].bonuses[0] else 0)
        iterates = attack.grip == "bow" or (attack.grip in _WIELDED and not attack.ranged)
        swings = iteratives_at(sheet.bab) if iterates else 1
        found.append(replace(bare, bonuses=iterative_bonuses(first, swings)))
    return tuple(found)


def _bare(sheet: Sheet, attack: Attack) -> Attack:
    """Returns the attack without feats, or the damage that flesh added."""
    damage = attack.damage[0]
    if attack.grip == "natural":
        damage = replace(damage, kinds=tuple(each for each in damage.kinds if each in WEAPON_TYPES))
    bonus = parts.plain_attack_bonus(sheet, ranged=attack.ranged)
    magic = attack.damage[1:] if attack.enhancement else ()
    return replace(attack, bonuses=(bonus + attack.enhancement,), damage=(damage, *magic))
