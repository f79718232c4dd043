"""What a body does by itself: each turn, each hour and each day."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.abilities import lingering
from rules.model.base import DAY, HOUR, CreatureId
from rules.model.creature import Creature, Stability
from rules.model.effect import Moment
from rules.model.events import NonlethalChanged, StabilityChanged
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.srd.checks import chance
from rules.srd.hit_points import (
    can_heal_naturally,
    change_nonlethal,
    fights_to_the_last,
    lose_hp,
    restore_hp,
    stabilise,
    stability_for,
)
from rules.stats import Stats, stats_of
from rules.table import Deadline, Rank, Rule, Table

_WAKE_CHANCE = 10


def needs_upkeep(table: Table, creature: Creature) -> bool:
    """Returns whether a turn's start would change anything, so that a skip can't jump it."""
    if creature.death or (stats := stats_of(creature)).timeless:
        return False
    sheet, fast_healing = creature.sheet, _fast_healing(stats)
    if creature.dying or (creature.effects and lingering.repeats_each_turn(creature)):
        return True
    regenerates = sheet.regeneration and sheet.regeneration.amount
    if (fast_healing or regenerates) and creature.nonlethal > creature.lasting_nonlethal:
        return True
    return fast_healing > 0 and can_heal_naturally(table, creature.id, fast_healing)


def _fast_healing(stats: Stats) -> int:
    return 0 if OUT_OF_THE_FIGHT in stats.traits else stats.fast_healing


def start_of_turn(table: Table, who: CreatureId) -> None:
    if needs_upkeep(table, table[who]):
        if regeneration := table.stats(who).sheet.regeneration:
            change_nonlethal(table, who, -regeneration.amount, "regeneration")
        if points := _fast_healing(table.stats(who)):
            _heal_fast(table, who, points)
        if table[who].dying:
            _bleed(table, who)
    lingering.repeat_on_turn(table, who)


def _heal_fast(table: Table, who: CreatureId, points: int) -> None:
    eased = min(points, table[who].nonlethal)
    change_nonlethal(table, who, -eased, "fast-healing")
    if can_heal_naturally(table, who, points - eased):
        restore_hp(table, who, points - eased, "fast-healing", "natural")
    stabilise(table, who, tended=True)


def _bleed(table: Table, who: CreatureId) -> None:
    odds = table.settings.stabilise_chance
    if not fights_to_the_last(table[who]) and chance(table, who, "stabilise", odds, "to stabilise"):
        stabilise(table, who, tended=False)
    else:
        lose_hp(table, who, 1, "bleeding")


def deadlines(creature: Creature) -> Iterator[Deadline]:
    who, stability = creature.id, creature.stability
    if stability and (due := stability.next_roll):
        what = "daily roll to start healing" if stability.awake else "hourly roll to wake"
        roll = partial(_roll_to_recover, who=who, stability=stability, due=due)
        yield Deadline(due, Rank.HOURLY, who, what, roll)
    if creature.nonlethal_eases:
        fire = partial(_ease_nonlethal, who=who)
        yield Deadline(creature.nonlethal_eases, Rank.HOURLY, who, "nonlethal damage eases", fire)


def _roll_to_recover(table: Table, who: CreatureId, stability: Stability, due: Moment) -> None:
    purpose = "to start healing" if stability.awake else "to wake"
    frozen = table.stats(who).timeless
    if not frozen and chance(table, who, "wake", _WAKE_CHANCE, purpose):
        better = stability_for(table, tended=stability.tended or stability.awake, awake=True)
        table.emit(StabilityChanged(who, better))
        table.notify(Rule.rallied, who, None)
        return
    again = Moment(due.clock + (DAY if stability.awake else HOUR), due.place)
    table.emit(StabilityChanged(who, replace(stability, next_roll=again)))
    if not (stability.tended or frozen):
        lose_hp(table, who, 1, "neglect", wounds=False)


def _ease_nonlethal(table: Table, who: CreatureId) -> None:
    creature, level = table[who], max(1, table.stats(who).effective_level().value)
    total = max(min(creature.nonlethal, creature.lasting_nonlethal), creature.nonlethal - level)
    table.emit(NonlethalChanged(who, total, "hour", table.after(HOUR) if total else None))
    if not total:
        table.notify(Rule.nonlethal_gone, who)
