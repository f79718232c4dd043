"""Potions, scrolls, wands and other things. Each is an ability, counted down on the sheet."""

from typing import Literal

from msgspec.structs import replace

from rules.limits import MAX_NUMBER
from rules.model.ability import ITEM, Ability, Limit
from rules.model.base import CreatureId
from rules.model.commands import Give, Take
from rules.model.events import Stocked
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.srd.casters import lowest_caster_level, lowest_dc, usual_level
from rules.table import Table

Vessel = Literal["potion", "oil", "scroll", "wand"]
POTION = "potion"
WAND_CHARGES = 50


def thing(name: str, count: int) -> Ability:
    """Builds an item that does nothing, and is only counted."""
    return Ability(name, limit=Limit(count, "ever"), tags=(ITEM,))


def spell_item(vessel: Vessel, spell: Ability, count: int, caster_level: int | None) -> Ability:
    """Builds an item that casts a spell, at the DC of the least score that can cast it."""
    lowest = lowest_caster_level(spell)
    if caster_level is not None and caster_level < lowest:
        raise Refusal(f"{spell.name.capitalize()} needs a caster level of {lowest} or more.")
    earliest = (
        level
        for name, level in spell.levels.items()
        if lowest_caster_level(replace(spell, levels={name: level})) == lowest
    )
    level = max(earliest, default=usual_level(spell))
    return replace(
        thing(f"{vessel} of {spell.name}", count),
        tags=(ITEM, POTION) if vessel in ("potion", "oil") else (ITEM,),
        casts=spell.name,
        level=caster_level or lowest,
        dc=lowest_dc(level),
    )


def items_of(sheet: Sheet) -> dict[str, Ability]:
    return {each.name: each for each in sheet.abilities if ITEM in each.tags}


def count_of(item: Ability | None) -> int:
    return (item and item.limit and item.limit.uses) or 0


def restock(table: Table, who: CreatureId, item: Ability, change: int) -> None:
    count = max(0, count_of(items_of(table[who].sheet).get(item.name)) + change)
    if count > MAX_NUMBER:
        raise Refusal(f"Nobody carries more than {MAX_NUMBER:,} of one thing.")
    table.emit(Stocked(who, replace(item, limit=replace(item.limit or Limit(), uses=count))))


def give(table: Table, command: Give) -> None:
    for who in command.targets:
        item, sheet = command.item, table[who].sheet
        held = next((each for each in sheet.abilities if each.name == item.name), None)
        if held and ITEM not in held.tags:
            raise Refusal(f"{table[who].name} has an ability called {item.name}. Use another name.")
        if held and item.casts and held.level != item.level:
            item = replace(item, name=f"{item.name} cl {item.level}")
        restock(table, who, items_of(sheet).get(item.name, item), count_of(item))


def take(table: Table, command: Take) -> None:
    holder = table[command.who]
    item = items_of(holder.sheet).get(command.name)
    if item is None:
        raise Refusal(f"{holder.name} carries no {command.name}.")
    if (command.count or 0) > count_of(item):
        raise Refusal(f"{holder.name} has only {count_of(item)} of {command.name}.")
    restock(table, holder.id, item, -(command.count or count_of(item)))
