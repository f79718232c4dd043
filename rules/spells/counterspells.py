"""Casting a spell to undo another as that one is cast."""

from rules.model.ability import Ability
from rules.model.commands import Cast
from rules.model.keywords import SCHOOLS
from rules.srd import skills
from rules.table import Table

_SPELLCRAFT_DC = 15


def can_counter(table: Table, command: Cast, other: Ability, level: int | None) -> bool:
    """Objects to a spell that is no match for the other, and rolls to recognise that one."""
    caster, own = table.stats(command.who), command.ability
    theirs = other.levels.get("wizard", min(other.levels.values(), default=0))
    if not (own and own.name == other.name):
        is_akin = own and set(own.tags).intersection(other.tags, SCHOOLS)
        if not caster.has("counters-by-school"):
            table.object_to("A spell counters only itself, or one that its text names.")
        elif not is_akin or (level or 0) <= theirs:
            table.object_to(f"It takes a spell of the same school, above level {theirs}.")
    dc = _SPELLCRAFT_DC + theirs
    return skills.roll(table, skills.roller(caster, "spellcraft"), dc) >= dc
