"""Spells of positive and negative energy: cure, inflict, heal, harm, and the two that drain."""

from rules import energy_drain, near_death
from rules.dice import D4, Dice
from rules.model.base import DAY, HOUR, modifier_of
from rules.model.commands import Apply
from rules.model.creature import CreatureId
from rules.spell_drain import SOURCE as SPELL_DRAIN
from rules.srd.abilities import mend_all_damage
from rules.srd.checks import saving_throw
from rules.srd.conditions import FATIGUE
from rules.srd.damage import Blow, deal
from rules.srd.effects import end_conditions, end_effects, unaffected
from rules.srd.healing import cure, living_among
from rules.table import Table

_HEAL_A_LEVEL, _HEAL_MOST = 10, 150
_ENERVATION_MOST_HOURS = 15
_ENERGY_DRAIN_LEVEL = 9
_ENDED_BY_HEAL = (
    *FATIGUE, "blinded", "confused", "dazed", "dazzled", "deafened",
    "nauseated", "sickened", "stunned", "diseased", "poisoned",
)  # fmt: skip


def channel(table: Table, command: Apply, level: int, *, energy: str, dice: int, most: int) -> None:
    """A cure or inflict spell: d8s and a point a caster level, up to `most`."""
    amount = Dice(((dice, 8),) if dice else (), min(level, most))
    targets = living_among(table, command.targets)
    points = table.roll(command.by, "damage", amount, command.spell)
    for who in targets:
        _flood(table, command, who, energy, points)


def _flood(
    table: Table, command: Apply, who: CreatureId, energy: str, points: int, *, spares: bool = False
) -> None:
    """Positive energy heals the living and hurts the undead, and negative the reverse."""
    kind = table[who].sheet.type
    if kind == "construct":
        table.remark(f"{table[who].name} is a construct: {command.spell} does nothing.")
    elif (kind == "undead") == (energy == "negative"):
        cure(table, who, points)
    elif command.dc is None or not saving_throw(table, who, "will", command.dc):
        deal(table, who, [Blow(points, (energy,))], by=command.by)
    elif spares and points // 2 >= (left := table[who].hp + table[who].temp_hp):
        deal(table, who, [Blow(max(0, left - 1), (energy,))], reason="leaving 1 hp", by=command.by)
    else:
        blows = [Blow(points, (energy,))]
        deal(table, who, blows, halves=1, reason="halved by the save", by=command.by)


def harm(table: Table, command: Apply, level: int) -> None:
    for who in living_among(table, command.targets):
        _flood(table, command, who, "negative", min(level * _HEAL_A_LEVEL, _HEAL_MOST), spares=True)


def heal(table: Table, command: Apply, level: int) -> None:
    for who in living_among(table, command.targets):
        points = min(level * _HEAL_A_LEVEL, _HEAL_MOST)
        if not table[who].sheet.lifeless:
            in_full = table[who].fall and table.settings.heal_spell == "full"
            near_death.roll_spell_loss(table, who)
            near_death.recover(table, who)
            mend_all_damage(table, who)
            end_conditions(table, who, *_ENDED_BY_HEAL)
            end_effects(table, who, lambda effect: effect.source == SPELL_DRAIN)
            if in_full:
                points = max(points, table.stats(who).max_hp - table[who].hp, table[who].nonlethal)
        _flood(table, command, who, "positive", points, spares=True)


def enervation(table: Table, command: Apply, level: int) -> None:
    _sap(table, command, D4, min(level, _ENERVATION_MOST_HOURS) * HOUR, None)


def drain_energy(table: Table, command: Apply, _: int) -> None:
    dc = command.dc
    if dc is None:
        caster = None if command.by is None else table.stats(command.by)
        score = caster.score(caster.sheet.casting) if caster and caster.sheet.casting else None
        # Of an unknown caster, assume the least score that can cast it.
        dc = 10 + _ENERGY_DRAIN_LEVEL + modifier_of(score or 10 + _ENERGY_DRAIN_LEVEL)
    _sap(table, command, D4.times(2), DAY, dc)


def _sap(table: Table, command: Apply, dice: Dice, seconds: int, dc: int | None) -> None:
    for who in command.targets:
        if unaffected(table, who, "negative levels"):
            continue
        levels = table.roll(command.by, "levels", dice, "negative levels")
        if table[who].sheet.type == "undead" and table.settings.energy_drain:
            energy_drain.feed(table, who, levels * energy_drain.TEMP_HP_A_LEVEL)
        else:
            energy_drain.bestow(table, who, levels, seconds, dc, None, command.spell)
