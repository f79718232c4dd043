"""What a body does by itself: each turn, each hour and each day."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.model.base import DAY, HOUR
from rules.model.creature import Creature, CreatureId
from rules.model.events import NonlethalChanged, StabilityChanged
from rules.srd.checks import chance
from rules.srd.damage import deal, roll_blows
from rules.srd.hit_points import (
    change_nonlethal,
    healing_room,
    lose_hp,
    restore_hp,
    stabilise,
    stability_for,
)
from rules.table import Deadline, Rank, Table

WAKE_CHANCE = 10


def needs_upkeep(table: Table, creature: Creature) -> bool:
    """Whether a turn's start would change anything, so that a skip can't jump over rounds."""
    if creature.death:
        return False
    sheet = creature.sheet
    if creature.dying or any(effect.recurring for effect in creature.effects):
        return True
    if creature.nonlethal and (
        sheet.fast_healing or (sheet.regeneration and sheet.regeneration.amount)
    ):
        return True
    return bool(sheet.fast_healing and healing_room(table, creature.id))


def start_of_turn(table: Table, who: CreatureId) -> None:
    if not needs_upkeep(table, table[who]):
        return
    sheet = table[who].sheet
    if sheet.regeneration:
        change_nonlethal(table, who, -sheet.regeneration.amount, "regeneration")
    if sheet.fast_healing:
        _heal_fast(table, who, sheet.fast_healing)
    if table[who].dying:
        _bleed(table, who)
    for effect in table[who].effects:
        if effect.recurring and not table[who].death:
            deal(table, who, roll_blows(table, None, [effect.recurring]), cause=effect.name)


def _heal_fast(table: Table, who: CreatureId, points: int) -> None:
    eased = min(points, table[who].nonlethal)
    change_nonlethal(table, who, -eased, "fast healing")
    if points > eased and healing_room(table, who):
        restore_hp(table, who, points - eased, "fast healing", "natural")
    stabilise(table, who, tended=True)


def _bleed(table: Table, who: CreatureId) -> None:
    if chance(table, who, "stabilise", table.settings.stabilise_chance, "to stabilise"):
        stabilise(table, who, tended=False)
    else:
        lose_hp(table, who, 1, "bleeding")


def deadlines(creature: Creature) -> Iterator[Deadline]:
    who, stability = creature.id, creature.stability
    if stability and stability.next_roll:
        what = "daily roll to start healing" if stability.awake else "hourly roll to wake"
        yield Deadline(
            stability.next_roll, Rank.HOURLY, who, what, partial(_roll_to_recover, who=who)
        )
    if creature.nonlethal_eases:
        fire = partial(_ease_nonlethal, who=who)
        yield Deadline(creature.nonlethal_eases, Rank.HOURLY, who, "nonlethal damage eases", fire)


def _roll_to_recover(table: Table, who: CreatureId) -> None:
    stability = table[who].stability
    assert stability
    assert stability.next_roll
    if chance(
        table, who, "wake", WAKE_CHANCE, "to start healing" if stability.awake else "to wake"
    ):
        better = stability_for(table, tended=stability.tended or stability.awake, awake=True)
        table.emit(StabilityChanged(who, better))
        for rule in table.house_rules:
            rule.rallied(table, who)
        return
    again = replace(
        stability.next_roll, clock=table.state.clock + (DAY if stability.awake else HOUR)
    )
    table.emit(StabilityChanged(who, replace(stability, next_roll=again)))
    if not stability.tended:
        lose_hp(table, who, 1, "lying untended", wounds=False)


def _ease_nonlethal(table: Table, who: CreatureId) -> None:
    total = max(0, table[who].nonlethal - max(1, table.stats(who).effective_level().value))
    table.emit(
        NonlethalChanged(who, total, "an hour's recovery", table.after(HOUR) if total else None)
    )
