"""Naming the spells in a caster's slots, or the spells and powers that it knows."""

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.commands import NameSpells
from rules.model.metamagic import extra_levels, metamagic_in, with_adjectives
from rules.refusal import Refusal
from rules.srd.casters import domain_level, is_domain, is_off_list, listed_level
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
    for name in dict.fromkeys(names):
        for spell in command.listings:
            _warn_of_misfit(table, command, name, spell)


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
    least = min(own, domain_level(sheet, spell) or own) + extra_levels(feats)
    if command.level < least:
        table.tell("level-too-low", text=with_adjectives(spell.name, feats), figures=(least,))
