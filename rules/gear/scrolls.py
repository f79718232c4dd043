"""Reading a scroll in armor, or with too low a caster level."""

from rules.abilities.uses import bar_to_use, spend
from rules.gear.casting import is_foreign, spell_failure
from rules.model.ability import Ability
from rules.model.base import CreatureId
from rules.model.events import SpellCast
from rules.srd.actions import hindrance
from rules.srd.casters import caster_level, casting_class
from rules.srd.checks import chance, roll_d20
from rules.srd.skills import skill_total
from rules.stacking import total_of
from rules.stats import Stats
from rules.table import Table

_MISHAP_DC = 5


def reads(table: Table, who: CreatureId, scroll: Ability, spell: Ability) -> bool:
    """Rolls what a reading takes. One who has no magic for the spell is the GM's to judge."""
    reader = table.stats(who)
    is_usable = not (bar_to_use(table.state, table[who], scroll) or hindrance(reader, "cast"))
    if not (is_usable and reader.sheet.magic) or is_foreign(reader.sheet, spell):
        return True
    bonus, needed = total_of("caster level", _reading_level(reader, spell)), scroll.level or 0
    purpose = "caster level check"
    if (
        bonus.value < needed
        and not roll_d20(table, who, "check", purpose, bonus, needed + 1).passed
    ):
        wits = roll_d20(table, who, "check", "Wis check", skill_total(reader, "wis"), _MISHAP_DC)
        if wits.passed and wits.total - skill_total(reader, "wis").value != 1:
            table.tell("misread", who, text=scroll.name)
            return False
        table.tell("mishap", who, text=scroll.name)
    else:
        percent = spell_failure(reader, spell)
        if not (percent and chance(table, who, "chance", percent, "that armor spoils the spell")):
            return True
        table.emit(SpellCast(who, spell.name, works=False))
    spend(table, who, scroll)
    return False


def _reading_level(reader: Stats, spell: Ability) -> int:
    """Returns the caster level. For a wizard's spell, some clerics add half of their own."""
    sheet = reader.sheet
    own = casting_class(sheet, spell)
    if not (sheet.has_trait("wizards-devices") and "wizard" in spell.levels):
        return caster_level(reader, spell)
    as_wizard = sheet.class_level("wizard") + max(1, sheet.class_level("cleric") // 2)
    return max(as_wizard, caster_level(reader, spell) if own in spell.levels else 0)
