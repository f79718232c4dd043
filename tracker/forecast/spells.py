"""Which spells a caster brings to a forecast."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from msgspec import Struct

from rules.abilities.tree import walk
from rules.functions import has_role
from rules.model.ability import Ability, Cure, Invoke
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.srd.casters import casting_classes
from rules.stats import Stats
from tracker.content.catalogue import catalogue
from tracker.content.coverage import extent_of


class Spell(Struct, frozen=True):
    name: str  # as the sheet has it
    ability: Ability
    metamagic: tuple[Metamagic, ...] = ()


def spells_of(caster: Stats) -> Iterator[Spell]:
    sheet = caster.sheet
    if sheet.magic in (None, "psionic"):
        return
    for name in named_spells(sheet):
        bare, feats = _without_metamagic(name)
        if bears_on_a_fight(bare) and (ability := spell_named(bare)):
            yield Spell(name, ability, feats)
    if "cleric" in casting_classes(sheet):  # Any spell can be given up for a cure.
        within_reach = (each for each in _cures() if each.levels["cleric"] < len(sheet.slots))
        yield from (Spell(each.name, each) for each in within_reach)


def named_spells(sheet: Sheet) -> list[str]:
    lists = (*sheet.prepared.values(), *sheet.powers.values())
    return list(dict.fromkeys(name.rstrip("* ") for names in lists for name in names))


def spell_named(name: str) -> Ability | None:
    entry = catalogue("spells").find(name)
    return entry.ability if entry else None


def bears_on_a_fight(name: str) -> bool:
    entry = catalogue("spells").find(name)
    return entry is None or extent_of(entry) != "outside"


def heals(ability: Ability) -> bool:
    return any(
        (isinstance(each, Cure) and each.energy != "negative")
        or (isinstance(each, Invoke) and has_role(each, "heals"))
        for each in walk(ability.outcomes)
    )


def _without_metamagic(name: str) -> tuple[str, tuple[Metamagic, ...]]:
    first, _, rest = name.partition(" ")
    if first.lower() not in BY_ADJECTIVE or spell_named(name):
        return name, ()
    bare, feats = _without_metamagic(rest)
    return bare, tuple(sorted((BY_ADJECTIVE[first.lower()], *feats)))


@cache
def _cures() -> list[Ability]:
    spells, known = catalogue("spells"), []
    for name in spells.names():
        if "cleric" in spells.levels(name):
            with suppress(Refusal):  # No sheet names it, so its being broken stops nothing.
                known.append(spells.ability(name))
    return [spell for spell in known if heals(spell) and not spell.duration]
