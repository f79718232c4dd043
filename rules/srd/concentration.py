"""Casting under threat: what it provokes, and the Concentration checks that it takes."""

from collections.abc import Iterator

from rules.abilities.moments import react
from rules.abilities.uses import bar_to_use, spend
from rules.model.ability import Ability, Limit
from rules.model.base import CreatureId
from rules.model.commands import Distraction
from rules.model.effect import Effect
from rules.model.predicates import ANY_TIME, Situation
from rules.resolution import Occasion
from rules.srd.casters import situation_with
from rules.srd.checks import roll_d20
from rules.srd.opportunities import provoke_anyone
from rules.srd.skills import skill_total
from rules.table import Table

_BOUND = {"pinned": 20, "grappling": 20, "entangled": 15}  # DCs, before the spell's level
_UPSETTING = frozenset({"distracted", "harried", "quaking"})
_QUAKE_DC, _USUAL_DC = 20, 15
_QUICKENED = Ability("quickened spell", limit=Limit(1, "turn"))
_DEFENSIVE = Situation.of("defensive")


def keeps_concentration(
    table: Table, who: CreatureId, distraction: Distraction | None, level: int | None
) -> bool:
    """Rolls a check for each cause, until one fails. Returns whether all passed."""
    caster = table.stats(who)
    hampered = caster.conditions if level is not None else []
    checks = list(_checks(distraction or Distraction(), level or 0, hampered))
    if level is not None and not _UPSETTING.isdisjoint(caster.traits):
        checks += _upsets(caster.creature.effects, level)
    for purpose, dc, defensive in checks:
        bonus = skill_total(caster, "concentration", _DEFENSIVE if defensive else ANY_TIME)
        if not roll_d20(table, who, "check", purpose, bonus, dc).passed:
            return False
    return True


def _upsets(effects: tuple[Effect, ...], level: int) -> Iterator[tuple[str, int, bool]]:
    for effect in effects:
        if not _UPSETTING.isdisjoint(effect.traits):
            dc = _QUAKE_DC if "quaking" in effect.traits else effect.origin.dc or _USUAL_DC
            dc += 0 if "harried" in effect.traits else level
            yield f"Concentration check for the {effect.name}", dc, False


def _checks(
    distraction: Distraction, level: int, conditions: list[str]
) -> Iterator[tuple[str, int, bool]]:
    """Yields each check's purpose and DC, and whether it is to cast defensively."""
    if distraction.dc is None and (cause := next((c for c in _BOUND if c in conditions), None)):
        yield f"Concentration check while {cause}", _BOUND[cause] + level, False
    if distraction.defensively:
        yield "Concentration check to cast defensively", 15 + level, True
    if distraction.injury is not None:
        yield "Concentration check for the wound", 10 + distraction.injury + level, False
    if distraction.dc is not None:
        yield "Concentration check", distraction.dc, False


def require_air(table: Table, who: CreatureId, ability: Ability) -> None:
    is_stifled = "needs-air" in ability.tags and "underwater" in table.state.scene
    if is_stifled and "unquenched" not in table.stats(who).traits:
        table.object_to(f"{ability.name.capitalize()} doesn't work under water.")


def begin_casting(
    table: Table,
    who: CreatureId,
    spell: Ability | None,
    distraction: Distraction | None,
    *,
    quickened: bool,
    metamagic: tuple[str, ...] = (),
) -> None:
    """Tells the GM what a casting provokes, and sets off what waits for one."""
    situation = situation_with(spell)
    if spell:
        require_air(table, who, spell)
    if quickened and table.state.fight:
        if bar_to_use(table.state, table[who], _QUICKENED):
            table.object_to(f"{table[who].name} has already cast a quickened spell this round.")
        spend(table, who, _QUICKENED)
    if not (quickened or (distraction and distraction.defensively)):
        provoke_anyone(table, who, situation)
    react(table, who, "cast", Occasion(situation.plus(*metamagic)))
