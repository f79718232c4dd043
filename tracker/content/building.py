"""Sheets from typed keys, with the gear and features that they name and the figures that follow."""

from collections.abc import Callable, Mapping
from itertools import dropwhile

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.metamagic import BY_ADJECTIVE
from rules.model.sheet import Sheet
from rules.monsters.ratings import rating_with_classes
from rules.parts.armor import with_armor_noted
from rules.parts.attacks import gear_attacks, made_from
from rules.parts.casting import slots_by_class
from rules.parts.figures import follow
from rules.refusal import Refusal, did_you_mean
from rules.spells.preparation import require_room, with_homes
from rules.srd.classes import progression_of
from rules.srd.weapons import every_attack
from tracker.content.catalogue import catalogue
from tracker.content.equipping import equipped
from tracker.content.gear import describe_gear, read_gear
from tracker.content.peoples import as_race, race_names, with_race_keys
from tracker.sheets.keys import (
    KEYS,
    build_sheet,
    given_by,
    read_name,
    read_value,
    revise_sheet,
    sheet_values,
    spelt_out,
    validated,
)

Keys = Mapping[str, str]
Finder = Callable[[str], Sheet]  # It returns a creature by name, or refuses.

_NOBODY = Sheet("?", 4)  # Each of its figures is what its parts make: 4 is the average of a d8.


def built(
    name: str,
    keys: Keys,
    model: Sheet | None = None,
    *,
    party: bool = False,
    find: Finder | None = None,
) -> Sheet:
    """Returns a newcomer's sheet: a model as the keys change it, or else only what they make."""
    keys, name = spelt_out(keys), read_name(name)
    race = read_value("race", keys.get("race", ""))
    if race and model is None and race not in race_names():
        model = replace(as_race(_creature_called(race, find)), race=race)
        model = replace(model, cr=None, align=None) if party else model
    before = equipped(replace(model or _NOBODY, name=name))
    after = revised(before, keys)
    if "hp" in keys:
        after = replace(after, hp_by=None)
    elif "class" in keys or model is None:
        _require_hit_dice(after)
        after = replace(after, hp_by="full-first-die" if party else "average")
    sheet = follow(before, after, given_by(keys))
    if "class" in keys and "cr" not in keys and not party:
        sheet = replace(sheet, cr=rating_with_classes(before, sheet))
    if "gear" in keys and "attacks" not in keys and "full_attack" not in keys:
        sheet = _gear_first(sheet)
    return validated(sheet)


def revised(sheet: Sheet, keys: Keys) -> Sheet:
    """Returns the sheet with these keys, and its totals not yet moved."""
    race = read_value("race", keys.get("race", ""))
    if race and race != sheet.race and race not in race_names():
        advice = did_you_mean(race, race_names()) or f" It can be {', '.join(race_names())}."
        raise Refusal(f"{sheet.name}'s race can't become '{race[:40]}'.{advice}")
    if "hd" in keys:
        raise Refusal("hd= advances a monster of the library as it is added: add wolf hd=6.")
    after = equipped(_with_gear(revise_sheet(sheet, with_race_keys(sheet, keys)), keys))
    spells = _prepared_spells(after)
    after = with_homes(after, spells)
    for level in after.prepared if "prepared" in keys and spells else ():
        require_room(after, level, spells)
    return after


def changed(sheet: Sheet, keys: Keys) -> Sheet:
    """Returns the sheet with these keys, and all that follows from them."""
    return validated(follow(sheet, revised(sheet, keys), given_by(keys)))


def printed(name: str, keys: Keys) -> Sheet:
    """Returns a finished sheet, whose totals hold its race, feats and gear already."""
    sheet = build_sheet(name, with_race_keys(_NOBODY, keys) if "race" in keys else keys)
    sheet = with_homes(sheet, _prepared_spells(sheet))
    if "gear" not in keys:
        return sheet
    geared = with_armor_noted(sheet, _with_gear(sheet, keys))
    if "max_dex" in keys:
        geared = replace(geared, max_dex=sheet.max_dex)
    if every_attack(sheet):
        return geared
    return replace(geared, attacks=tuple(gear_attacks(equipped(geared))))


def keys_of(sheet: Sheet) -> dict[str, str]:
    """Returns the keys from which `printed` makes this sheet again."""
    values = sheet_values(sheet) | ({"gear": describe_gear(sheet.gear)} if sheet.gear else {})
    return {key: values[key] for key in KEYS if key in values}


def _with_gear(sheet: Sheet, keys: Keys) -> Sheet:
    if "gear" not in keys:
        return sheet
    return replace(sheet, gear=read_gear(", ".join(read_value("gear", keys["gear"]))))


def _prepared_spells(sheet: Sheet) -> list[Ability]:
    """Returns its prepared spells, if a school, a spellbook or a second class limits them."""
    is_limited = sheet.school or sheet.barred or sheet.spellbook or len(slots_by_class(sheet)) > 1
    if not (is_limited and sheet.prepared):
        return []
    names = {name.rstrip("* ").lower() for each in sheet.prepared.values() for name in each}
    plain = (" ".join(dropwhile(BY_ADJECTIVE.__contains__, name.split())) for name in names)
    found = filter(None, map(catalogue("spells").find, sorted({*names, *plain})))
    return [each.ability for each in found]


def _creature_called(race: str, find: Finder | None) -> Sheet:
    try:
        if find:
            return find(race)
        reason = ""
    except Refusal as refusal:
        reason = f" {refusal}"
    raise Refusal(f"There is no race '{race[:40]}'.{did_you_mean(race, race_names()) or reason}")


def _require_hit_dice(sheet: Sheet) -> None:
    if not (sheet.classes or sheet.hit_dice):
        raise Refusal(f"{sheet.name} needs hit points or a class. Try hp=26 or class=fighter3.")
    for unknown in (each.name for each in sheet.classes if not progression_of(sheet, each.name)):
        raise Refusal(f"The {unknown} has no table here, so {sheet.name} needs hp=N.")


def _gear_first(sheet: Sheet) -> Sheet:
    """Makes the weapons that were typed come before those that the model prints."""
    by_gear = gear_attacks(sheet)
    attacks = tuple(sorted(sheet.attacks, key=lambda each: not made_from(each, by_gear)))
    routines = sorted(sheet.full_attacks, key=lambda each: not made_from(each[0], by_gear))
    if by_gear and attacks and routines and not made_from(routines[0][0], by_gear):
        routines.insert(0, attacks[:1])
    return replace(sheet, attacks=attacks, full_attacks=tuple(routines))
