"""Casting a spell to undo another as that one is cast."""

from rules.model.ability import Ability
from rules.model.commands import Cast
from rules.model.keywords import SCHOOLS
from rules.srd import skills
from rules.table import Table

_SPELLCRAFT_DC = 15
_OPPOSITES = (
    *({"antipathy", "sympathy"}, {"bane", "bless"}, {"bestow curse", "remove curse"}),
    *({"blindness/deafness", "remove blindness/deafness"}, {"cause fear", "remove fear"}),
    *({"chill metal", "heat metal"}, {"consecrate", "desecrate"}, {"hallow", "unhallow"}),
    *({"crushing despair", "good hope"}, {"diminish plants", "plant growth"}, {"haste", "slow"}),
    *({"enlarge person", "reduce person"}, {"transmute mud to rock", "transmute rock to mud"}),
)


def _is_a_match(own: Ability, other: Ability, *, is_weaker: bool) -> bool:
    """Light and darkness undo each other too, up to their own level."""
    if own.name == other.name or {own.name, other.name} in _OPPOSITES:
        return True
    lights = [{"light", "darkness"}.intersection(each.tags) for each in (own, other)]
    return all(lights) and lights[0] != lights[1] and not is_weaker


def can_counter(table: Table, command: Cast, other: Ability, level: int | None) -> bool:
    """Objects to a spell that is no match for the other, and rolls to recognise that one."""
    caster, own = table.stats(command.who), command.ability
    theirs = other.levels.get("wizard", min(other.levels.values(), default=0))
    if not (own and _is_a_match(own, other, is_weaker=(level or 0) < theirs)):
        is_akin = own and set(own.tags).intersection(other.tags, SCHOOLS)
        if not caster.has("counters-by-school"):
            table.object_to("A spell counters only itself, or one that its text names.")
        elif not is_akin or (level or 0) <= theirs:
            table.object_to(f"It takes a spell of the same school, above level {theirs}.")
    dc = _SPELLCRAFT_DC + theirs
    return skills.roll(table, skills.roller(caster, "spellcraft"), dc) >= dc
