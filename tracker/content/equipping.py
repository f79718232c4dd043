"""Giving a sheet the features and the abilities that it only names."""

from functools import lru_cache

from rules.features.held import held_by
from rules.model.ability import Ability, UseAbility
from rules.model.feature import Feature
from rules.model.sheet import Sheet
from rules.srd.weapons import every_attack
from tracker.content.catalogue import catalogue
from tracker.content.feature_books import Books, books
from tracker.content.typed_weapons import with_weapon_powers
from tracker.sheets.abilities import describe_abilities
from tracker.sheets.keys import revise_sheet


@lru_cache(maxsize=64)
def _whole_race(known: Books, race: str | None) -> tuple[Feature, ...]:
    """Returns a race's traits with their fixed figures, which a subtype leaves out."""
    entries = known.book("race").get(race, ()) if race else ()
    return tuple(each for entry in entries for each in entry.features("race", race or ""))


def features_for(sheet: Sheet, known: Books) -> tuple[Feature, ...]:
    """Returns what its subtypes, classes, domains and feats bring."""
    recorded = (feat for level in sheet.record.values() for feat in level.feats)
    return (
        *known.features("race", (each for each in sheet.subtypes if each != sheet.race)),
        *_whole_race(known, sheet.race),
        *known.features("class", (taken.name for taken in sheet.classes)),
        *known.features("domain", sheet.domains),
        *known.features("bond", filter(None, (sheet.bond,))),
        *known.features("feat", (*sheet.feats, *recorded)),
    )


def equipped(sheet: Sheet) -> Sheet:
    """Adds its features, and fills in each ability that is only named, as by `plus chill`."""
    sheet = with_weapon_powers(sheet).with_features(features_for(sheet, books()))
    if not (wanted := _only_named(sheet)):
        return sheet
    # A barbarian's own rage follows the level, and has its uses.
    by_feature = {each.name for each in held_by(sheet).abilities}
    known, wanted = catalogue("abilities"), [name for name in wanted if name not in by_feature]
    found = tuple(known.ability(name) for name in wanted if name in known.entries)
    return revise_sheet(sheet, {"abilities": describe_abilities(found)}) if found else sheet


def _only_named(sheet: Sheet) -> list[str]:
    riders = (rider for attack in every_attack(sheet) for rider in attack.riders)
    named = [rider.name for rider in riders if isinstance(rider, UseAbility)]
    named += [each.name for each in sheet.abilities]
    described = {each.name for each in sheet.abilities if each != Ability(each.name)}
    return [name for name in dict.fromkeys(named) if name not in described]
