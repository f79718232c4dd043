"""Whom an ability or one of its branches is for."""

from rules.abilities.amounts import user_of
from rules.abilities.castings import is_same_casting
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.predicates import Filter, IsOneOf, Within
from rules.model.sheet import Sheet
from rules.resolution import Resolution
from rules.srd.classes import class_table
from rules.srd.links import HELD, link_to
from rules.srd.natures import MEDIUM, alignment_of
from rules.stats import Stats
from rules.table import Table

# What `IsOneOf` can ask besides a type, a subtype, an alignment, a condition or an effect.
STANDINGS = (
    "living",
    "mindless",
    "has-vitals",
    "neutral",
    "ally",
    "foe",
    "self",
    "first",
    "critical",
    "again",
    "reached",
    "latecomer",
    "sole",
    "kin",
    "sharing-it",
    "in-its-hold",
    "other-type",
    "own-mount",
    "arcane",
    "fighting",
    "overmatching",
    "overwhelming",
    "shield-bearing",
)


def on_one_side(one: Creature, other: Creature) -> bool:
    return fights_for_foes(one) == fights_for_foes(other)


def fights_for_foes(creature: Creature) -> bool:
    """Tells whether it is a foe, or one of the party who has been turned against it."""
    if creature.side == "party" and creature.effects:
        return any("turncoat" in effect.traits for effect in creature.effects)
    return creature.side == "foe"


def _are_kin(user: Stats, other: Stats, name: str) -> bool:
    """Tells whether the other is of the user's type, and has the ability of that name too."""
    if other.sheet.type != user.sheet.type:
        return False
    own = [(x.name, x.tags) for x in user.sheet.abilities if x.name.lower() == name.lower()]
    shares_it = bool(own) and any((x.name, x.tags) in own for x in other.sheet.abilities)
    return shares_it or other.creature.id == user.creature.id


def _has_overwhelming_aura(sheet: Sheet) -> bool:
    """Tells whether the aura of its alignment is of the greatest strength that can be detected."""
    hit_dice = {"outsider": 11, "undead": 21}.get(sheet.type, 51)
    devout = max(map(sheet.class_level, ("cleric", "paladin", "blackguard")))
    return sheet.level >= hit_dice or devout >= 11


def fits(table: Table, use: Resolution, who: CreatureId, only: Filter) -> bool:
    if not only:
        return True
    target, by = table.stats(who), user_of(table, use)
    user = None if by is None else table.stats(by)
    borne, fight = target.creature.effects, table.state.fight
    of_the_use = {
        "first": who == use.first_target,
        "sole": use.targets_named == 1,
        "critical": use.critical,
        "kin": user is not None and _are_kin(user, target, use.origin.ability),
        "sharing-it": any(each.name == use.origin.ability for each in target.sheet.abilities),
        "again": use.again,
        "latecomer": use.again and fight is not None and fight.turn != by,
        "reached": use.again and any(is_same_casting(x.origin, use.origin) for x in borne),
    }
    place = {word for word, holds in of_the_use.items() if holds}

    def passes(test: IsOneOf | Within) -> bool:
        if isinstance(test, Within):
            return _is_within(test, target, user, use.origin.level)
        if user is None and test.words == ("self",):
            return True  # The GM has named whom it is for.
        return test.holds(_words_for(target, user) | place)

    return all(map(passes, only))


def _words_for(target: Stats, user: Stats | None) -> set[str]:
    """Returns every word that `IsOneOf` finds true of the target."""
    sheet, creature = target.sheet, target.creature
    classes = (sheet.casts_as, *(taken.name for taken in sheet.classes))
    standing = {
        "living": not sheet.lifeless,
        "has-vitals": not target.immune_to("critical-hits"),
        "mindless": sheet.score("int") is None,
        "neutral": not alignment_of(sheet),
        # With no user, the GM has named those whom it should help.
        "ally": user is None or on_one_side(creature, user.creature),
        "foe": user is not None and not on_one_side(creature, user.creature),
        "self": user is not None and creature.id == user.creature.id,
        "own-mount": user is None or sheet.mount_of == user.creature.name,
        "other-type": user is not None and sheet.type != user.sheet.type,
        "arcane": any(class_table(each).source == "arcane" for each in classes),
        "overmatching": user is not None and sheet.level >= 2 * user.sheet.level,
        "overwhelming": _has_overwhelming_aura(sheet),
        "shield-bearing": "shield" in sheet.ac_parts,
        "fighting": creature.seat is not None,
        "in-its-hold": user is not None and bool(link_to(creature, user.creature.id, *HELD)),
    }
    words = {*target.own_words, *(word for word, holds in standing.items() if holds)}
    if "outsider-to-magic" in words and not creature.death:
        return words - {sheet.type} | {"outsider"}
    return words


def _is_within(test: Within, target: Stats, user: Stats | None, level: int) -> bool:
    match test.figure:
        case "hd":
            found, zero = target.hit_dice, level
        case "cl":
            found, zero = level, 0
        case "hp":
            found, zero = target.creature.hp, 0
        case "size":
            found, zero = target.size, user.size if user else MEDIUM
        case "range" | "arrows" | "bab" | "perform":
            return False  # These are of a roll, and the notation keeps them out of here.
        case score:
            if (points := target.points_left(score)) is None:
                return False
            found, zero = points, 0
    return test.holds(found - zero if test.relative else found)
