"""The spells that a ready-made caster has, which a forecast also lends to one that names none."""

from itertools import cycle, islice

from rules.model.sheet import Sheet
from rules.srd.casters import casting_classes
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL
from tracker.content.catalogue import catalogue
from tracker.content.stepped import tables_of
from tracker.sheets.phrases import split_list

Spells = dict[int, tuple[str, ...]]  # by spell level


def usual_spells(sheet: Sheet) -> Spells:
    """Returns what a ready-made caster of the sheet's classes and levels prepares or knows."""
    found: Spells = {}
    for name, level in casting_classes(sheet).items():
        for spell_level, spells in _of_class(sheet, name, level).items():
            found[spell_level] = found.get(spell_level, ()) + spells
    if sheet.slots and sheet.magic != "spontaneous":  # A stat block's slots may be fewer.
        found = {level: found.get(level, ())[:room] for level, room in enumerate(sheet.slots)}
    return {level: spells for level, spells in sorted(found.items()) if spells}


def _of_class(sheet: Sheet, name: str, level: int) -> Spells:
    entry, known = tables_of("usual_spells").get(name), CLASSES.get(name)
    if not (entry and known and known.casting):
        return {}
    score, found = sheet.score(known.casting), {}
    slots = known.daily_slots(level, score)
    # A score that was never entered locks no spell.
    highest = (score or 0) - 10 if known.casting in sheet.scores else len(entry["spells"])
    for spell_level, line in enumerate(entry["spells"][: max(0, highest + 1)]):
        favourites, count = split_list(line), slots.get(spell_level, 0)
        if count and "known" in entry:
            row = entry["known"].split()[min(level, LAST_CLASS_LEVEL) - 1]
            found[spell_level] = tuple(favourites[: int(row[spell_level])])
        elif count and spell_level and known.domain_slot:
            own = islice(cycle(favourites), count - 1)
            found[spell_level] = (*own, *_of_domains(sheet.domains, spell_level)[:1])
        else:
            found[spell_level] = tuple(islice(cycle(favourites), count))
    return found


def _of_domains(domains: tuple[str, ...], level: int) -> list[str]:
    spells = catalogue("spells")
    return [
        name
        for each in domains
        for name in spells.names()
        if spells.levels(name).get(each) == level
    ]
