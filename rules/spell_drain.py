"""Spell drain: a dynamic caster pays for magic in nonlethal damage and fatigue."""

from collections.abc import Callable

from rules.dice import Dice, parse_dice
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Cast
from rules.model.effect import Effect, Origin
from rules.model.metamagic import extra_levels, metamagic_in
from rules.model.settings import Settings
from rules.refusal import Refusal, did_you_mean
from rules.srd.casters import usual_level
from rules.srd.checks import roll_d20
from rules.srd.conditions import FATIGUE, step_on
from rules.srd.effects import end_effects, fatigue_causes, impose
from rules.srd.hit_points import change_nonlethal
from rules.stacking import Total
from rules.stats import Stats
from rules.table import Rule, Table

SOURCE = "spell drain"
_ORIGIN = Origin(SOURCE)
_TIRING_MARGIN = 10
# One step each 5 points of DC, from under 20 to 90 and over.
_DRAIN_DICE = "1d4 1d6 1d8 1d10 2d6 2d8 2d10 4d6 4d8 4d10 8d6 8d8 8d10 16d6 16d8 16d10".split()  # noqa: SIM905


def drain_dice(dc: int) -> Dice:
    return parse_dice(_DRAIN_DICE[min(max(0, (dc - 15) // 5), len(_DRAIN_DICE) - 1)])


def tires(total: int, dc: int) -> bool:
    """Returns whether a failed save also tires. Only the margin counts, even on a natural 1."""
    return dc - total >= _TIRING_MARGIN


def casting_dc(settings: Settings, command: Cast) -> int:
    """Returns the spell's DC with the forms used, which sets the save, the dice and Control."""
    dc = _spells_dc(settings, command) if command.dc is None else command.dc
    if dc is None:
        raise Refusal(
            "That spell's DC isn't known. Add dc=N or level=N, or keep one: setting spell NAME DC."
        )
    forms = dict(settings.forms)
    for form in command.forms:
        if form not in forms:
            advice = did_you_mean(form, forms) or " Add one with setting form NAME -5."
            raise Refusal(f"There is no form '{form}'.{advice}")
    return dc + sum(forms[form] for form in dict.fromkeys(command.forms)) + command.dc_change


def _spells_dc(settings: Settings, command: Cast) -> int | None:
    """Returns the spell's own DC, if known. Metamagic adds what the higher level would."""
    own = (dc for name, dc in settings.spell_dcs if metamagic_in(name, command.spell or "") == ())
    dc, spell, level = next(own, None), command.ability, command.level
    if level is None and spell and spell.levels:
        level = usual_level(spell)
    if level is None:
        return dc
    by_level = settings.level_dcs
    raised = by_level[min(level + extra_levels(command.metamagic), len(by_level) - 1)]
    if dc is None:
        return raised
    is_heightened = "heighten" in command.metamagic
    return dc + raised - by_level[usual_level(spell) if spell and is_heightened else level]


def fortitude(caster: Stats) -> Total:
    return caster.save("fort") or Total(())


def control(caster: Stats) -> Total:
    return caster.check(caster.sheet.control)


class SpellDrain(Rule):
    def casting(self, table: Table, command: Cast, finish: Callable[[bool], None]) -> None:
        is_dynamic = table[command.who].sheet.magic == "dynamic"
        if not is_dynamic and (command.dc is not None or command.forms or command.dc_change):
            raise Refusal("dc=, forms= and mod= are for spell drain. A save's DC is save_dc=N.")
        if is_dynamic and table.settings.spell_drain:
            _cast_against_drain(table, command, finish)
        else:
            finish(True)

    def made_whole(self, table: Table, who: CreatureId, points: int) -> int:
        end_effects(table, who, lambda effect: effect.origin == _ORIGIN)
        return points


def _cast_against_drain(table: Table, command: Cast, finish_spell: Callable[[bool], None]) -> None:
    """Rolls the save and the Control check, resolves the spell, and only then drains."""
    who, dc = command.who, casting_dc(table.settings, command)
    caster = table.stats(who)
    save = fortitude(caster)
    purpose = f"Fortitude save against {SOURCE}"
    roll = roll_d20(
        table, who, "save", purpose, save, dc, naturals=True, save="fort", threat=SOURCE
    )
    control_dc = dc + table.settings.control_offset
    finish_spell(
        roll.passed
        or roll_d20(table, who, "control", "Control check", control(caster), control_dc).passed
    )
    if roll.passed or table[who].death:
        return
    if caster.immune_to("nonlethal") and caster.immune_to("fatigue"):
        table.tell("feels-no-drain", who)
        return
    points = table.roll(who, "drain", drain_dice(dc), SOURCE)
    if not caster.immune_to("nonlethal"):
        change_nonlethal(table, who, points, "cost", source=SOURCE)
    if tires(roll.total, dc) and not caster.immune_to("fatigue"):
        _tire(table, who, points)


def _tire(table: Table, who: CreatureId, points: int) -> None:
    if "exhausted" not in table.stats(who).conditions:
        impose(table, who, Effect("fatigued", source=SOURCE, origin=_ORIGIN))
        return
    # The caster wakes exhausted, even if what exhausted them runs out meanwhile.
    lasting = [
        name for cause in fatigue_causes(table[who]) if not cause.ends for name in cause.conditions
    ]
    if step_on(FATIGUE, lasting) != "exhausted":
        impose(table, who, Effect("exhausted", source=SOURCE, origin=_ORIGIN))
    impose(table, who, Effect("unconscious", source=SOURCE, origin=_ORIGIN), points * ROUND)
