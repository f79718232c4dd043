"""A hive mind, whose members all know what any one of them does."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.abilities.filters import on_one_side
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.events import Seated
from rules.table import Table

HIVE_MIND = "hive-mind"


def hive_mates(table: Table, who: CreatureId) -> list[Creature]:
    member = table[who]
    if HIVE_MIND not in member.sheet.traits:
        return []
    return [
        each
        for each in table.creatures
        if HIVE_MIND in each.sheet.traits and each.id != who and on_one_side(each, member)
        if "unconscious" not in table.stats(each.id).conditions and not each.death
    ]


def with_hive_mates(table: Table, aware: Collection[CreatureId]) -> set[CreatureId]:
    return {*aware, *(mate.id for who in aware for mate in hive_mates(table, who))}


def alert_hive(table: Table, who: CreatureId) -> None:
    for mate in hive_mates(table, who):
        if mate.seat and mate.seat.flat_footed:
            table.emit(Seated(mate.id, replace(mate.seat, turns=1), "alert"))


def has_alert_hive(table: Table, who: CreatureId) -> bool:
    return any(x.seat and not x.seat.flat_footed for x in hive_mates(table, who))


def is_watched_over(table: Table, who: CreatureId) -> bool:
    """Tells whether one of its hive isn't flanked. The GM marks those who are, with cond."""
    return any("flanked" not in table.stats(x.id).conditions for x in hive_mates(table, who))
