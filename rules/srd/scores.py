"""Ability damage and drain."""

from rules.dice import Dice
from rules.model.base import PHYSICAL_SCORES, CreatureId, Score
from rules.model.events import AbilityChanged, Unaffected
from rules.srd.effects import unaffected
from rules.srd.hit_points import break_rest, carrying_hp
from rules.table import Table


def immunities_to_harm(score: Score, *, drain: bool) -> list[str]:
    threat = "ability-drain" if drain else "ability-damage"
    return [threat, f"physical-{threat}"] if score in PHYSICAL_SCORES else [threat]


def harm(
    table: Table, who: CreatureId, score: Score, dice: Dice, *, drain: bool, halved: bool = False
) -> int:
    """Returns the points lost."""
    what = f"{score.title()} {'drain' if drain else 'damage'}"
    if unaffected(table, who, what, *immunities_to_harm(score, drain=drain)):
        return 0
    if not (left := table.stats(who).points_left(score)):
        table.emit(Unaffected(who, score.title(), "no-score"))
        return 0
    points = min(left, max(0, table.roll(None, "damage", dice, what)) // (2 if halved else 1))
    break_rest(table, who)
    _shift(table, who, score, damage=0 if drain else points, drain=points if drain else 0)
    return points


def mend(table: Table, who: CreatureId, score: Score, *, damage: int = 0, drain: int = 0) -> None:
    damage = min(damage, table[who].ability_damage.get(score, 0))
    drain = min(drain, table[who].ability_drain.get(score, 0))
    if damage or drain:
        _shift(table, who, score, damage=-damage, drain=-drain)


def mend_all_damage(table: Table, who: CreatureId) -> None:
    for score, points in table[who].ability_damage.items():
        mend(table, who, score, damage=points)


def mend_all_drain(table: Table, who: CreatureId) -> None:
    for score, points in table[who].ability_drain.items():
        mend(table, who, score, drain=points)


def _shift(table: Table, who: CreatureId, score: Score, *, damage: int, drain: int) -> None:
    creature = table[who]
    damage += creature.ability_damage.get(score, 0)
    drain += creature.ability_drain.get(score, 0)
    with carrying_hp(table, who, "constitution"):
        table.emit(AbilityChanged(who, score, damage, drain))
