"""Naming the spells in a caster's slots, or the spells and powers that it knows."""

from msgspec.structs import replace

from rules.model.commands import NameSpells
from rules.refusal import Refusal
from rules.srd.levels import change_sheet
from rules.table import Table


def name_spells(table: Table, command: NameSpells) -> None:
    creature, level, names = table[command.who], command.level, command.names
    sheet = creature.sheet
    slots = sheet.slots[level] if level < len(sheet.slots) else 0
    knows_spells = sheet.magic in ("spontaneous", "dynamic")
    if command.powers:
        sheet = replace(
            sheet, magic=sheet.magic or "psionic", powers={**sheet.powers, level: names}
        )
    elif len(names) > slots and not knows_spells:
        raise Refusal(
            f"{creature.name} has {slots} level {level} slots, not {len(names)}. "
            "To change that, use set NAME slots=4/3/2."
        )
    else:
        sheet = replace(sheet, prepared={**sheet.prepared, level: names})
    held = "known" if command.powers or knows_spells else "prepared"
    change_sheet(
        table, command.who, sheet, f"{', '.join(names) or 'nothing'} {held} at level {level}"
    )
