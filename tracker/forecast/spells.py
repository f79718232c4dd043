"""Which spells a caster brings to a forecast."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from msgspec import Struct

from rules.abilities.tree import walk
from rules.functions import has_role
from rules.model.ability import Ability, Cure, DealDamage, Invoke
from rules.model.creature import fresh_slots
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.srd.casters import caster_level, casting_classes, listed_level
from rules.stats import Stats
from tracker.content.catalogue import catalogue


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
        if ability := spell_named(bare):
            yield Spell(name, ability, feats)
    # A cleric can give up any spell for a cure, whatever is prepared.
    takes_any, is_cleric = has_unnamed_spells(sheet), "cleric" in casting_classes(sheet)
    if not (takes_any or is_cleric):
        return
    for ability in _stand_ins():
        if (takes_any or heals(ability)) and _is_within_reach(caster, ability):
            yield Spell(ability.name, ability)


def named_spells(sheet: Sheet) -> list[str]:
    lists = (*sheet.prepared.values(), *sheet.powers.values())
    return list(dict.fromkeys(name.rstrip("* ") for names in lists for name in names))


def has_unnamed_spells(sheet: Sheet) -> bool:
    """Tells whether some must be guessed. Cantrips don't count once any is named."""
    if sheet.magic == "prepared" and sheet.prepared:
        return any(slot.level and not slot.spell for slot in fresh_slots(sheet))
    return not sheet.prepared and (sheet.magic == "dynamic" or any(sheet.slots))


def spell_named(name: str) -> Ability | None:
    entry = catalogue("spells").find(name)
    return entry.ability if entry else None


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
def _stand_ins() -> list[Ability]:
    """Returns the damaging evocations and the cure and inflict spells, if they act at once."""
    spells, known = catalogue("spells"), []
    for name in spells.names():
        with suppress(Refusal):  # No sheet names it, so its being broken stops nothing.
            known.append(spells.ability(name))
    return [spell for spell in known if not spell.duration and _is_plain(spell)]


def _is_plain(spell: Ability) -> bool:
    kinds = set(map(type, walk(spell.outcomes)))
    return Cure in kinds or (DealDamage in kinds and "evocation" in spell.tags)


def _is_within_reach(caster: Stats, spell: Ability) -> bool:
    """Tells whether it can cast the spell. A dynamic caster reaches a wizard's levels."""
    sheet = caster.sheet
    level = listed_level(sheet, spell) if casting_classes(sheet) else spell.levels.get("wizard")
    highest = (caster_level(caster) + 1) // 2 if sheet.magic == "dynamic" else len(sheet.slots) - 1
    return level is not None and level <= highest
