"""Naming the spells in a caster's slots, or the spells and powers that it knows."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.commands import NameSpells
from rules.model.metamagic import extra_levels, metamagic_in, with_adjectives
from rules.model.sheet import Sheet
from rules.parts.casting import slots_by_class
from rules.parts.fresh_slots import OF_THE_SCHOOL, filled_slots, takes_a_slot
from rules.refusal import Refusal
from rules.srd.casters import (
    classes_with,
    domain_level,
    is_domain,
    is_off_list,
    listed_level,
    require_permitted,
)
from rules.srd.levels import change_sheet
from rules.table import Table


def name_spells(table: Table, command: NameSpells) -> None:
    creature, level, names = table[command.who], command.level, command.names
    sheet = creature.sheet
    slots = sheet.slots[level] if level < len(sheet.slots) else 0
    knows_spells = sheet.magic == "spontaneous" or sheet.casts_from_any_list
    if command.powers:
        sheet = replace(
            sheet, magic=sheet.magic or "psionic", powers={**sheet.powers, level: names}
        )
    else:
        homed = with_homes(
            replace(sheet, prepared={**sheet.prepared, level: names}), command.listings
        )
        needed = sum(takes_a_slot(homed, name) for name in names)
        if needed > slots and not sheet.casts_from_any_list:
            raise Refusal(
                f"{creature.name} has {slots} level {level} slots, not {needed}. "
                "To change that, use set NAME slots=4/3/2."
            )
        require_room(homed, level, command.listings)
        sheet = homed
    held = "known" if command.powers or knows_spells else "prepared"
    change_sheet(
        table, command.who, sheet, f"{', '.join(names) or 'nothing'} {held} at level {level}"
    )
    for name in dict.fromkeys(names):
        for spell in command.listings:
            _warn_of_misfit(table, command, name, spell)


def with_homes(sheet: Sheet, spells: Iterable[Ability]) -> Sheet:
    """Notes which slots these spells may take, if the sheet has slots of several kinds."""
    if not sheet.school and len(slots_by_class(sheet)) < 2:
        return sheet
    names = [name for each in sheet.prepared.values() for name in each]
    homes = {name: kinds for name, kinds in sheet.homes.items() if name in names}
    for spell in spells:
        # One that no list has is the GM's word, and may take any class's slot.
        listed = classes_with(sheet, spell)
        held_at = (n for n, each in sheet.prepared.items() for x in each if _is_spell(x, spell))
        highest = max(held_at, default=0)
        fitting = [name for name, level in listed.items() if level <= highest]
        classes = fitting or listed or slots_by_class(sheet)
        kinds = (*classes, *((OF_THE_SCHOOL,) if sheet.school in spell.tags else ()))
        homes |= {name: kinds for name in names if _is_spell(name, spell)}
    return replace(sheet, homes=homes)


def require_room(sheet: Sheet, level: int, spells: Iterable[Ability]) -> None:
    """Refuses a prepared spell that is barred, or has no slot of its own class or school."""
    for spell in spells:
        if any(_is_spell(name, spell) for name in sheet.prepared[level]):
            require_permitted(sheet, spell)
    slots, misfits = filled_slots(sheet, level)
    if misfits:
        kinds = Counter(f"{sheet.school} only" if s.school else s.of_class or "any" for s in slots)
        has = ", ".join(f"{count} for {kind}" for kind, count in kinds.items())
        raise Refusal(
            f"{sheet.name} has no level {level} slot left for {misfits[0]}: it has {has}."
        )


def _is_spell(name: str, spell: Ability) -> bool:
    return metamagic_in(name.removesuffix("*"), spell.name) is not None


def _warn_of_misfit(table: Table, command: NameSpells, name: str, spell: Ability) -> None:
    """Says so if the name is that spell's, and the class lists wouldn't allow it at that level."""
    sheet = table[command.who].sheet
    if (feats := metamagic_in(name.removesuffix("*"), spell.name)) is None:
        return
    # A star says that the spell is a domain's, though the sheet may name no domains.
    starred = name.endswith("*") and any(map(is_domain, spell.levels))
    if is_off_list(sheet, spell) and not starred:
        table.tell("off-list", command.who, text=spell.name)
        return
    own = None if starred else listed_level(sheet, spell)
    if own is None:
        own = min(spell.levels.values(), default=0)
    least = min(own, domain_level(sheet, spell) or own, *classes_with(sheet, spell).values())
    least += extra_levels(feats)
    if command.level < least:
        table.tell("level-too-low", text=with_adjectives(spell.name, feats), figures=(least,))
