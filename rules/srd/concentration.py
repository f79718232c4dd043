"""The Concentration checks that the GM asks of a caster."""

from collections.abc import Iterator

from rules.model.base import CreatureId
from rules.model.commands import Distraction
from rules.srd.checks import roll_d20
from rules.srd.skills import skill_total
from rules.table import Table

_COMBAT_CASTING = 4


def keeps_concentration(
    table: Table, who: CreatureId, distraction: Distraction | None, level: int | None
) -> bool:
    """Rolls a check for each cause, until one fails. Returns whether all passed."""
    if distraction is None:
        return True
    caster = table.stats(who)
    trained = caster.sheet.has_feat("combat casting")
    for purpose, dc, feat_counts in _checks(distraction, level or 0):
        bonus = skill_total(caster, "concentration")
        if trained and (feat_counts or "grappling" in caster.conditions):
            bonus = bonus.plus("Combat Casting", _COMBAT_CASTING)
        if not roll_d20(table, who, "check", purpose, bonus, dc).passed:
            return False
    return True


def _checks(distraction: Distraction, level: int) -> Iterator[tuple[str, int, bool]]:
    """Yields each check's purpose and DC, and whether Combat Casting helps."""
    if distraction.defensively:
        yield "Concentration check to cast defensively", 15 + level, True
    if distraction.injury is not None:
        yield "Concentration check for the wound", 10 + distraction.injury + level, False
    if distraction.dc is not None:
        yield "Concentration check", distraction.dc, False
