"""Every spell that `apply` knows."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.model.commands import Apply
from rules.model.creature import CreatureId
from rules.model.effect import Effect
from rules.refusal import Refusal
from rules.spells import life, restoration
from rules.spells.buffs import BUFFS, Buff, Casting
from rules.srd.checks import saving_throw
from rules.srd.classes import CLASSES
from rules.srd.damage import ENERGIES
from rules.srd.effects import begin_with_temp_hp, end_effects, unaffected
from rules.srd.totals import class_level
from rules.stats import Stats
from rules.table import Table


class Spell(Struct, frozen=True):
    summary: str
    least_level: int  # the caster level assumed when none is given
    resolve: Callable[[Table, Apply, int], None]


def apply(table: Table, command: Apply) -> None:
    if command.spell not in SPELLS:
        raise Refusal(f"There is no spell '{command.spell}'.")
    spell = SPELLS[command.spell]
    level = command.caster_level
    if level is None:
        level = spell.least_level if command.by is None else caster_level(table.stats(command.by))
    table.remark(f"{command.spell.capitalize()}, at caster level {level}.")
    spell.resolve(table, command, level)


def caster_level(caster: Stats) -> int:
    """The best casting class's levels, or all Hit Dice if the sheet names none."""
    sheet = caster.sheet
    by_class = [
        class_level(sheet, taken.name) // (2 if taken.name in ("paladin", "ranger") else 1)
        for taken in sheet.classes
        if taken.name not in CLASSES or CLASSES[taken.name].spells
    ]
    return max(1, max(by_class, default=sheet.level) + caster.effective_level().value - sheet.level)


def _bestow_buff(buff: Buff, table: Table, command: Apply, level: int) -> None:
    if buff.needs_energy and command.variant not in ENERGIES:
        raise Refusal(f"Against which energy? Add energy={'|'.join(ENERGIES)}.")
    for who in command.targets:
        if unaffected(table, who, command.spell, *buff.resisted_by):
            continue
        dc = command.dc if buff.negated_by_will else None
        if dc is not None and saving_throw(table, who, "will", dc, buff.resisted_by[:1]):
            continue
        if any(effect.name == buff.cancels for effect in table[who].effects):
            end_effects(table, who, lambda effect: effect.name == buff.cancels)
            continue
        casting = Casting(level, table.stats(who), command.variant or "")
        effect = _effect_of(buff, table, command, casting, who)
        begin_with_temp_hp(table, who, effect, command.seconds or buff.seconds(casting))


def _effect_of(
    buff: Buff, table: Table, command: Apply, casting: Casting, who: CreatureId
) -> Effect:
    temp_hp = (
        table.roll(who, "damage", buff.temp_hp(casting), "temporary hp") if buff.temp_hp else 0
    )
    source = None if command.by is None else table[command.by].name
    return replace(buff.effect(casting), name=command.spell, source=source, temp_hp=temp_hp)


def _wound_spells() -> dict[str, Spell]:
    spells = {}
    for verb, energy in (("cure", "positive"), ("inflict", "negative")):
        spells[f"{verb} minor wounds"] = Spell(
            "1 hp", 1, partial(life.channel, energy=energy, dice=0, most=1)
        )
        for dice, degree in enumerate(("light", "moderate", "serious", "critical"), start=1):
            for prefix, most, least in (
                ("", 5 * dice, 2 * dice - 1),
                ("mass ", 20 + 5 * dice, 7 + 2 * dice),
            ):
                resolve = partial(life.channel, energy=energy, dice=dice, most=most)
                spells[f"{prefix}{verb} {degree} wounds"] = Spell(
                    f"{dice}d8 + level (up to {most})", least, resolve
                )
    return spells


SPELLS: dict[str, Spell] = {
    "heal": Spell("10 hp a level (up to 150); ends debilitation and most ills", 11, life.heal),
    "harm": Spell("10 damage a level (up to 150)", 11, life.harm),
    "enervation": Spell("1d4 negative levels, 1 hour a level", 7, life.enervation),
    "energy drain": Spell("2d4 negative levels, with the save a day later", 17, life.drain_energy),
    "lesser restoration": Spell("1d4 ability damage; eases fatigue", 3, restoration.lesser),
    "restoration": Spell(
        "negative levels, ability damage, one drained score, one lost level",
        7,
        restoration.standard,
    ),
    "greater restoration": Spell(
        "all negative levels, drain and lost levels", 13, restoration.greater
    ),
    "raise dead": Spell("back to life, for a level", 9, restoration.raise_dead),
    **_wound_spells(),
    **{
        name: Spell(buff.summary, buff.least_level, partial(_bestow_buff, buff))
        for name, buff in BUFFS.items()
    },
}
