"""Giving a sheet the abilities that it only names."""

from rules.features.granted import class_abilities
from rules.model.ability import Ability, UseAbility
from rules.model.creature import Creature
from rules.model.sheet import Sheet
from rules.srd.weapons import every_attack
from tracker.content.catalogue import catalogue
from tracker.sheets.abilities import describe_abilities
from tracker.sheets.keys import revise_sheet


def equipped(sheet: Sheet) -> Sheet:
    """Fills in each ability that is only named, as by `abilities=chill` or `plus chill`."""
    if not (wanted := _only_named(sheet)):
        return sheet
    # A barbarian's own rage follows the level, and has its uses.
    by_class = {each.name for each in class_abilities(Creature(0, sheet.name, "foe", sheet, 1))}
    known, wanted = catalogue("abilities"), [name for name in wanted if name not in by_class]
    found = tuple(known.ability(name) for name in wanted if name in known.entries)
    return revise_sheet(sheet, {"abilities": describe_abilities(found)}) if found else sheet


def _only_named(sheet: Sheet) -> list[str]:
    riders = (rider for attack in every_attack(sheet) for rider in attack.riders)
    named = [rider.name for rider in riders if isinstance(rider, UseAbility)]
    named += [each.name for each in sheet.abilities]
    described = {each.name for each in sheet.abilities if each != Ability(each.name)}
    return [name for name in dict.fromkeys(named) if name not in described]
