"""Ability damage and drain, and poison."""

from collections.abc import Iterator
from functools import partial

from rules.dice import parse_dice
from rules.model.base import MINUTE, PHYSICAL_SCORES, Score
from rules.model.commands import Envenom, HarmAbility
from rules.model.creature import Creature, CreatureId
from rules.model.effect import Effect
from rules.model.events import AbilityChanged
from rules.model.sheet import AbilityHarm, Poison
from rules.srd.checks import saving_throw
from rules.srd.effects import begin_effect, end_effect, unaffected
from rules.srd.hit_points import break_rest, carrying_hp
from rules.table import Deadline, Rank, Table

POISONED = "poisoned"


def harm_ability(table: Table, command: HarmAbility) -> None:
    for who in command.targets:
        harm(table, who, command.harm)


def harm(table: Table, who: CreatureId, done: AbilityHarm, times: int = 1) -> None:
    score, kind = done.score, "drain" if done.drain else "damage"
    what = f"{score.title()} {kind}"
    immunities = [
        f"ability-{kind}",
        *([f"physical-ability-{kind}"] if score in PHYSICAL_SCORES else []),
    ]
    if unaffected(table, who, what, *immunities):
        return
    left = table.stats(who).points_left(score)
    if not left:
        table.remark(f"{table[who].name} has no {score.title()} to lose.")
        return
    points = min(
        left, max(0, table.roll(None, "damage", parse_dice(done.amount).times(times), what))
    )
    break_rest(table, who)
    _shift(table, who, score, damage=0 if done.drain else points, drain=points if done.drain else 0)


def mend(table: Table, who: CreatureId, score: Score, *, damage: int = 0, drain: int = 0) -> None:
    damage = min(damage, table[who].ability_damage.get(score, 0))
    drain = min(drain, table[who].ability_drain.get(score, 0))
    if damage or drain:
        _shift(table, who, score, damage=-damage, drain=-drain)


def mend_all_damage(table: Table, who: CreatureId) -> None:
    for score, points in table[who].ability_damage.items():
        mend(table, who, score, damage=points)


def _shift(table: Table, who: CreatureId, score: Score, *, damage: int, drain: int) -> None:
    creature = table[who]
    damage += creature.ability_damage.get(score, 0)
    drain += creature.ability_drain.get(score, 0)
    with carrying_hp(table, who, "Constitution"):
        table.emit(AbilityChanged(who, score, damage, drain))


def envenom(table: Table, command: Envenom) -> None:
    for who in command.targets:
        inject(table, who, command.poison)


def inject(table: Table, who: CreatureId, poison: Poison) -> None:
    """The second save comes a minute later, whatever the first one's result."""
    if unaffected(table, who, "poison", "poison"):
        return
    _save_or_suffer(table, who, poison.dc, poison.initial)
    if not table[who].death:
        dose = Effect(
            POISONED, conditions=(POISONED,), save_dc=poison.dc, secondary=poison.secondary
        )
        begin_effect(table, who, dose, MINUTE)


def deadlines(creature: Creature) -> Iterator[Deadline]:
    for dose in creature.effects:
        if dose.name == POISONED and dose.ends and dose.save_dc is not None:
            fire = partial(_second_save, who=creature.id, dose=dose, dc=dose.save_dc)
            what = f"second save against poison, DC {dose.save_dc}"
            yield Deadline(dose.ends, Rank.EFFECT, creature.id, what, fire)


def _second_save(table: Table, who: CreatureId, dose: Effect, dc: int) -> None:
    if not unaffected(table, who, "poison", "poison"):
        _save_or_suffer(table, who, dc, dose.secondary)
    end_effect(table, who, dose)


def _save_or_suffer(table: Table, who: CreatureId, dc: int, harms: tuple[AbilityHarm, ...]) -> None:
    if not saving_throw(table, who, "fort", dc, ["poison"]):
        for each in harms:
            harm(table, who, each)
