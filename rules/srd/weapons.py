"""What a weapon is, and how Strength and size change its damage."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.dice import Dice, parse_dice
from rules.features.held import held_by
from rules.gear.worn import armor_worn
from rules.model.ability import Attack, Grip
from rules.model.amounts import Damage
from rules.model.creature import Creature
from rules.model.keywords import DISARMED
from rules.model.predicates import Situation
from rules.model.sheet import Sheet
from rules.srd import read_table
from rules.srd.natures import size_modifier, size_of


class _Tables(Struct, forbid_unknown_fields=True):
    sorts: dict[str, frozenset[str]]
    larger: dict[str, str]
    smaller: dict[str, str]


_TABLES = read_table("weapons", _Tables)
_HALF, _WHOLE, _HALF_AGAIN = 1, 2, 3  # Strength's share, in halves
_HIGHEST_BELOW_EPIC = 5
OTHER_END = " (other end)"  # after the name of a double weapon
UNKNOWN_DICE = "0"  # the amount of a weapon whose dice aren't on the sheet


def every_attack(sheet: Sheet) -> list[Attack]:
    return [*sheet.attacks, *(attack for routine in sheet.full_attacks for attack in routine)]


def is_one_of(attack: Attack, name: str) -> bool:
    """Returns whether it is the weapon of that name, in the singular or the plural."""
    return attack.name.removesuffix("s") == name.removesuffix("s")


def number_wielded(sheet: Sheet, name: str) -> int:
    """Returns how many of a weapon it fights with at once, as an ettin does with two."""
    counts = (sum(x.count for x in each if is_one_of(x, name)) for each in sheet.full_attacks)
    return max((1, *counts))


def less_one(routine: Sequence[Attack], name: str) -> list[Attack]:
    """Returns a routine without the last of its weapons of that name."""
    left = list(routine)
    if places := [place for place, each in enumerate(left) if is_one_of(each, name)]:
        last = left.pop(places[-1])
        if last.count > 1:
            left.insert(places[-1], replace(last, count=last.count - 1))
    return left


def weapons_dropped(creature: Creature) -> list[str]:
    return [each.source or "" for each in creature.effects if each.name == DISARMED]


def has_dropped_all(creature: Creature, sheet: Sheet, attack: Attack) -> bool:
    dropped = sum(is_one_of(attack, name) for name in weapons_dropped(creature))
    return dropped > 0 and dropped >= number_wielded(sheet, attack.name)


def situation_of(attack: Attack) -> Situation:
    """Returns what is true of every roll with a weapon, whoever it is at."""
    return _with_weapon(attack.name, attack.weapon, attack.grip, attack.ranged, attack.touch)


def word_for(name: str) -> str:
    """Returns the word by which a predicate's `with` picks the one weapon of that name."""
    return name.removesuffix(OTHER_END).replace("+", "")


@lru_cache(maxsize=512)
def _with_weapon(
    name: str, weapon: str | None, grip: Grip | None, ranged: bool, touch: bool
) -> Situation:
    sorts = (sort for sort, weapons in _TABLES.sorts.items() if weapon in weapons)
    using, mode = (
        {word_for(name), weapon or "", grip or "", *sorts},
        "ranged" if ranged else "melee",
    )
    if touch:
        using.add("ray" if ranged and grip in (None, "mechanical") else "touch")
    if not ranged or "ray" in using:
        using.discard("projectile")
    elif "projectile" not in using:
        using.add("projectile" if grip in ("bow", "mechanical") else "thrown")
    found = Situation.of(mode, using=using, against=(mode,))  # It may be `vs melee` or `if melee`.
    found = found.plus(*using.intersection(("massive", "thrown")))
    return found.plus("touch") if touch else found


def aims_by_dex(sheet: Sheet, situation: Situation) -> bool:
    if "ranged" in situation.words or sheet.score("str") is None:
        return True
    if not held_by(sheet).has("by-dex", situation):
        return sheet.has_trait("weapon-finesse")
    return sheet.modifier("dex") - _shield_penalty(sheet) >= sheet.modifier("str")


def _shield_penalty(sheet: Sheet) -> int:
    """Returns what a shield takes from a melee attack that is aimed by Dex."""
    return sum(armor.check_penalty for _, armor in armor_worn(sheet) if armor.is_shield)


def bare_bonus(sheet: Sheet, attack: Attack) -> int:
    """Returns the bonus of an attack that the sheet doesn't print."""
    situation = situation_of(attack)
    score = sheet.modifier("str")
    if aims_by_dex(sheet, situation):
        score = sheet.modifier("dex") - (0 if attack.ranged else _shield_penalty(sheet))
    by_features = held_by(sheet).total("attack", *situation.against, situation=situation)
    return sheet.bab + score + size_modifier(size_of(sheet)) + by_features


def is_called(attack: Attack, typed: str) -> bool:
    """Returns whether what the GM typed is any part of the weapon's name."""
    return typed.casefold() in attack.name.casefold()


def dice_of(attack: Attack) -> Dice:
    """Returns the printed dice of the attack's main damage, which it must have."""
    return parse_dice(attack.damage[0].amount)


def with_dice(attack: Attack, dice: Dice) -> Attack:
    first, *extras = attack.damage
    return replace(attack, damage=(replace(first, amount=str(dice)), *extras))


def kinds_of(attack: Attack) -> tuple[str, ...]:
    """Returns the kinds of the attack's main damage."""
    return attack.damage[0].kinds if attack.damage else ()


def kinds_of_enhancement(bonus: int) -> tuple[str, ...]:
    return ("magic", "epic") if bonus > _HIGHEST_BELOW_EPIC else ("magic",)


def all_kinds_of(attack: Attack) -> tuple[str, ...]:
    """Returns the kinds of all the attack's damage, its extra dice included."""
    return tuple(kind for part in attack.damage for kind in part.kinds)


def with_kinds(attack: Attack, kinds: tuple[str, ...]) -> Attack:
    """Returns the attack with its main damage of just these kinds. Unknown dice stay unknown."""
    first, *extras = attack.damage or (Damage(UNKNOWN_DICE),)
    return replace(attack, damage=(replace(first, kinds=tuple(dict.fromkeys(kinds))), *extras))


def strength_damage(sheet: Sheet, attack: Attack, modifier: int) -> int:
    """Returns what a Strength modifier adds to the damage. A penalty always counts once."""
    if attack.grip == "mechanical":
        return 0
    if modifier < 0:
        return modifier
    if attack.grip == "bow":
        return min(modifier, _rating(sheet, attack))
    return modifier * _strength_share(sheet, attack) // 2


def regripped(sheet: Sheet, attack: Attack, grip: Grip) -> Attack:
    """Returns the attack held another way, which changes Strength's share of its damage."""
    held = replace(attack, grip=grip)
    if not attack.damage or attack.damage[0].amount == UNKNOWN_DICE:
        return held
    now, was = (strength_damage(sheet, each, sheet.modifier("str")) for each in (held, attack))
    return with_dice(held, dice_of(attack).plus(now - was))


def paired(sheet: Sheet, first: Attack, second: Attack) -> tuple[Attack, Attack]:
    """Returns two weapons as they are used together. A double one is one-handed and light."""
    if first.grip != "two-handed" or second.name.removesuffix(OTHER_END) != first.name:
        return first, second
    ends = (each for each in every_attack(sheet) if each.name == first.name + OTHER_END)
    return regripped(sheet, first, "one-handed"), next(ends, regripped(sheet, second, "light"))


def _rating(sheet: Sheet, bow: Attack) -> int:
    printed = max(0, min(sheet.modifier("str"), _printed_bonus(bow)))
    return printed if bow.rating is None else bow.rating


def is_too_stiff(sheet: Sheet, attack: Attack, modifier: int) -> bool:
    """Returns whether a lowered Strength modifier falls short of a composite bow's rating."""
    rating = _rating(sheet, attack) if attack.grip == "bow" else 0
    return rating > 0 and modifier < rating <= sheet.modifier("str")


def _strength_share(sheet: Sheet, attack: Attack) -> int:
    """Returns how many halves of the Strength bonus go into the attack's damage."""
    if attack.grip in ("two-handed", "off-hand"):
        return _HALF_AGAIN if attack.grip == "two-handed" else _HALF
    is_of_gear = any(each.weapon and each.name == attack.name for each in sheet.gear)
    if attack.ranged or is_of_gear or not attack.damage:
        return _WHOLE
    modifier, printed = sheet.modifier("str"), _printed_bonus(attack)
    # A one-handed weapon's bonus can be high for many reasons, and low for only one.
    shares = (_HALF, _WHOLE, _HALF_AGAIN) if attack.grip in (None, "natural") else (_HALF,)
    fitting = [share for share in shares if modifier * share // 2 == printed]
    if modifier > 0 and len(fitting) == 1:
        return fitting[0]
    return _natural_share(sheet, attack) if attack.grip == "natural" else _WHOLE


def _natural_share(sheet: Sheet, attack: Attack) -> int:
    for routine in sheet.full_attacks:
        if attack in routine and attack.bonuses[0] < routine[0].bonuses[0]:
            return _HALF
    natural = [each for each in every_attack(sheet) if each.grip == "natural"]
    sole = all(each.name == attack.name and each.count == 1 for each in natural)
    return _HALF_AGAIN if sole else _WHOLE


def _printed_bonus(attack: Attack) -> int:
    return dice_of(attack).bonus if attack.damage else 0


def resized(dice: Dice, steps: int) -> Dice:
    """Returns the dice of a weapon that has grown or shrunk by that many sizes."""
    for _ in range(abs(steps)):
        if len(dice.groups) != 1:
            break
        count, sides = dice.groups[0]
        # Past the table, the number of dice goes on as its last rows do: 2, 3, 4, 6.
        more = count * 3 // 2 if steps > 0 else (2 * count + 1) // 3
        listed = _TABLES.larger if steps > 0 else _TABLES.smaller
        dice = parse_dice(listed.get(str(dice.bare()), f"{more}d{sides}")).plus(dice.bonus)
    return dice
