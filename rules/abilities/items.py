"""Potions, scrolls, wands and other things. Each is an ability, counted down on the sheet."""

from typing import Literal

from msgspec.structs import replace

from rules.abilities.kinds import as_changed
from rules.abilities.spell_uses import spell_use
from rules.gear.charges import account_of, charges_of, powers_of
from rules.limits import MAX_NUMBER
from rules.model.ability import ITEM, Ability, Limit
from rules.model.base import CreatureId
from rules.model.events import Stocked
from rules.model.keywords import BY_THE_ROUND, STAFF
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.casters import (
    caster_level,
    lowest_caster_level,
    lowest_dc,
    save_dc,
    spell_level,
    usual_level,
)
from rules.stats import Stats
from rules.table import Table

Vessel = Literal["potion", "oil", "scroll", "wand"]
POTION, SCROLL, SPELL_TRIGGER = "potion", "scroll", "spell-trigger"
_TAGS = {"potion": (POTION,), "oil": (POTION,), "scroll": (SCROLL,), "wand": (SPELL_TRIGGER,)}
WAND_CHARGES = 50


def thing(name: str, count: int) -> Ability:
    """Builds an item that does nothing, and is only counted."""
    return Ability(name, limit=Limit(count, "ever"), tags=(ITEM,))


def spell_item(vessel: Vessel, spell: Ability, count: int, made_at: int | None) -> Ability:
    """Builds an item that casts a spell, at the DC of the least score that can cast it."""
    lowest = lowest_caster_level(spell)
    if made_at is not None and made_at < lowest:
        raise Refusal(f"{spell.name.capitalize()} needs a caster level of {lowest} or more.")
    earliest = (
        level
        for name, level in spell.levels.items()
        if lowest_caster_level(replace(spell, levels={name: level})) == lowest
    )
    level = max(earliest, default=usual_level(spell))
    return replace(
        thing(f"{vessel} of {spell.name}", count),
        tags=(ITEM, *_TAGS[vessel]),
        casts=spell.name,
        level=made_at or lowest,
        dc=lowest_dc(level),
    )


def item_spell(
    user: Stats, item: Ability, spell: Ability, own: Resolution
) -> tuple[Resolution, Ability]:
    """Starts an item's spell. A staff's has its wielder's DC, and the higher caster level."""
    spell = as_changed(spell, replace(item, tags=tuple({BY_THE_ROUND}.intersection(item.tags))))
    spell = (
        replace(spell, levels=dict.fromkeys(spell.levels, usual_level(item)))
        if item.levels
        else spell
    )
    spell = replace(spell, left_to_gm=f"{spell.left_to_gm} {item.left_to_gm}".strip())
    level, dc = own.origin.level, own.origin.dc
    if STAFF in item.tags and user.sheet.magic:
        level = max(level, caster_level(user, spell))
        dc = save_dc(user, spell_level(user.sheet, spell), spell)
    origin = replace(own.origin, level=level, dc=dc or lowest_dc(usual_level(spell)))
    return spell_use(user, spell, replace(own, origin=origin)), spell


def items_of(sheet: Sheet) -> dict[str, Ability]:
    """Returns all that is counted down: its things, and the charges of its gear."""
    charges = (each for piece in sheet.gear for each in charges_of(piece).items())
    things = {each.name: each for each in sheet.abilities if ITEM in each.tags}
    return {name: thing(name, count) for name, count in charges} | things


def count_of(item: Ability | None) -> int:
    return (item and item.limit and item.limit.uses) or 0


def restock(table: Table, who: CreatureId, item: Ability, change: int) -> None:
    stock = items_of(table[who].sheet)
    item = stock.get(account_of(item) or item.name, item)
    count = max(0, count_of(stock.get(item.name)) + change)
    if count > MAX_NUMBER:
        raise Refusal(f"Nobody carries more than {MAX_NUMBER:,} of one thing.")
    table.emit(Stocked(who, replace(item, limit=replace(item.limit or Limit(), uses=count))))


def give_thing(table: Table, who: CreatureId, item: Ability) -> None:
    sheet = table[who].sheet
    powers = (each for piece in sheet.gear for each in powers_of(piece))
    held = next((each for each in (*sheet.abilities, *powers) if each.name == item.name), None)
    if held and (ITEM not in held.tags or not account_of(held)):
        raise Refusal(f"{table[who].name} has an ability called {item.name}. Use another name.")
    if held and item.casts and held.level != item.level:
        item = replace(item, name=f"{item.name} cl {item.level}")
    restock(table, who, item, count_of(item))


def take_thing(table: Table, who: CreatureId, name: str, count: int | None) -> None:
    holder = table[who]
    if (item := items_of(holder.sheet).get(name)) is None:
        raise Refusal(f"{holder.name} carries no {name}.")
    if (count or 0) > count_of(item):
        raise Refusal(f"{holder.name} has only {count_of(item)} of {name}.")
    restock(table, who, item, -(count or count_of(item)))
