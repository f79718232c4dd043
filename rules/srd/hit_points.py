"""Hit points. All loss goes through `lose_hp`, and all healing through `restore_hp`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rules.model.base import DAY, HOUR, CreatureId
from rules.model.creature import Creature, Death, Stability
from rules.model.events import (
    Adjustment,
    Cause,
    Died,
    EffectEnded,
    HpChanged,
    NonlethalChanged,
    RestChanged,
    StabilityChanged,
    Working,
)
from rules.model.keywords import NO_ACTION
from rules.model.settings import Settings
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table


def fights_to_the_last(creature: Creature) -> bool:
    return creature.fights_on and "fights-to-the-last" in stats_of(creature).traits


def death_threshold(creature: Creature, settings: Settings) -> int:
    if creature.sheet.lifeless or "swarm" in creature.sheet.subtypes:
        return 0
    if settings.death_at == "con" or fights_to_the_last(creature):
        return -max(1, stats_of(creature).points_left("con") or 10)
    return settings.death_at


def is_down(creature: Creature) -> bool:
    """Returns whether it is unconscious below 0 hp, from the wounds or from anything else."""
    return creature.hp < 0 and "unconscious" in stats_of(creature).conditions


def lose_hp(
    table: Table,
    who: CreatureId,
    amount: int,
    cause: Cause,
    *,
    dealt: int | None = None,
    working: Working = (),
    by: CreatureId | None = None,
    source: str = "",
    wounds: bool = True,
) -> None:
    """Takes hit points away, with all that follows.

    `dealt` counts what temporary hit points took too. Only a loss that `wounds` restarts the
    bleeding.
    """
    before = table[who].hp
    table.emit(
        HpChanged(
            who, before - amount, cause, amount if dealt is None else dealt, working, by, source
        )
    )
    if not amount or die_if_spent(table, who) or table[who].hp >= before:
        return
    creature = table[who]
    if creature.hp < 0 and creature.sheet.has_trait("diehard"):
        if not creature.stability:
            table.emit(StabilityChanged(who, stability_for(table, tended=False, awake=True)))
    elif wounds and creature.stability:
        table.emit(StabilityChanged(who, None))
    elif not wounds and before >= 0 > creature.hp:
        table.emit(StabilityChanged(who, stability_for(table, tended=True, awake=True)))
    table.notify(Rule.hp_fell, who, before)


def restore_hp(table: Table, who: CreatureId, amount: int, cause: Cause, kind: HealingKind) -> int:
    """Heals, and returns what the healing was worth before any cap."""
    worth, working = healing_worth(table, who, amount, kind)
    _raise_hp(table, who, worth, cause, offered=amount, working=working)
    if worth:
        stabilise(table, who, tended=True)
    return worth


def healing_worth(
    table: Table, who: CreatureId, amount: int, kind: HealingKind
) -> tuple[int, Working]:
    working = Working()
    for rule in table.rules_at(Rule.limit_healing):
        amount, steps = rule.limit_healing(table[who], amount, kind)
        working += steps
    return amount, working


def can_heal_naturally(table: Table, who: CreatureId, amount: int) -> bool:
    return bool(
        amount and healing_room(table, who) and healing_worth(table, who, amount, "natural")[0]
    )


def healing_room(table: Table, who: CreatureId) -> int:
    return max(0, _ceiling(table, who) - table[who].hp)


def _ceiling(table: Table, who: CreatureId) -> int:
    caps = (rule.healing_cap(table[who]) for rule in table.rules_at(Rule.healing_cap))
    return min([table.stats(who).max_hp, *(cap for cap in caps if cap is not None)])


def _raise_hp(
    table: Table,
    who: CreatureId,
    amount: int,
    cause: Cause,
    *,
    offered: int,
    working: Working = (),
    source: str = "",
) -> None:
    gain = min(amount, healing_room(table, who))
    if gain < amount:
        ceiling = _ceiling(table, who)
        is_maximum = ceiling == table.stats(who).max_hp
        working += (Adjustment("maximum" if is_maximum else "cap", ceiling),)
    put_hp_up(table, who, table[who].hp + gain, cause, offered, working, source)


def put_hp_up(
    table: Table,
    who: CreatureId,
    hp: int,
    cause: Cause,
    amount: int,
    working: Working = (),
    source: str = "",
) -> None:
    """Assigns higher hit points, past any cap, with what follows from them."""
    table.emit(HpChanged(who, hp, cause, amount, working, source=source))
    if hp >= 0 and table[who].stability:
        table.emit(StabilityChanged(who, None))
    table.notify(Rule.rallied, who, cause)


def give_back_hp(
    table: Table, who: CreatureId, amount: int, cause: Cause, source: str = ""
) -> None:
    """Adds the hit points that return with a level or Constitution, unhalved, up to the cap."""
    _raise_hp(table, who, amount, cause, offered=amount, source=source)


def keep_within_maximum(table: Table, who: CreatureId, cause: Cause) -> None:
    excess = table[who].hp - table.stats(who).max_hp
    if excess > 0:
        table.emit(HpChanged(who, table[who].hp - excess, cause, excess))


@contextmanager
def carrying_hp(
    table: Table, who: CreatureId, cause: Cause, source: str = "", *, boost: bool = False
) -> Iterator[None]:
    """Wraps a change to effects or Constitution, and moves hit points with the maximum.

    A `boost` passes the healing cap, since it will take as much away when it ends.
    """
    before = table.stats(who).hp_shift - table.carried.get(who, 0)
    yield
    stats = table.stats(who)
    # One effect may bring another, whose own change has been carried already.
    change = stats.hp_shift - table.carried.get(who, 0) - before
    table.carried[who] = stats.hp_shift - before
    if table[who].death:
        return
    if change == 0 or stats.points_left("con") == 0:
        die_if_spent(table, who)
    elif change < 0:
        with table.acting(table.actor, "effect", source) if source else nullcontext():
            lose_hp(table, who, -change, cause, source=source)
    elif boost:
        put_hp_up(
            table, who, min(table[who].hp + change, stats.max_hp), cause, change, source=source
        )
    else:
        give_back_hp(table, who, change, cause, source)


def stability_for(table: Table, *, tended: bool, awake: bool) -> Stability:
    """Returns a stable state with its next roll: hourly, or daily if awake and untended."""
    if awake and tended:
        return Stability(tended, awake)
    return Stability(tended, awake, table.after(DAY if awake else HOUR))


def stabilise(table: Table, who: CreatureId, *, tended: bool) -> None:
    creature = table[who]
    if creature.hp >= 0 or creature.death:
        return
    if not (stability := creature.stability):
        awake = creature.fights_on
        table.emit(StabilityChanged(who, stability_for(table, tended=tended, awake=awake)))
    elif tended and not stability.tended:
        next_roll = None if stability.awake else stability.next_roll
        table.emit(StabilityChanged(who, Stability(True, stability.awake, next_roll)))


def change_nonlethal(
    table: Table,
    who: CreatureId,
    change: int,
    cause: Cause,
    working: Working = (),
    by: CreatureId | None = None,
    source: str = "",
) -> None:
    if not change:
        return
    creature = table[who]
    least = 0 if cause in ("set", "death") else min(creature.nonlethal, creature.lasting_nonlethal)
    total = max(least, creature.nonlethal + change)
    if total != creature.nonlethal:
        eases = (creature.nonlethal_eases or table.after(HOUR)) if total else None
        table.emit(NonlethalChanged(who, total, cause, eases, working, by, source))
        if not total:
            table.notify(Rule.nonlethal_gone, who)


def break_rest(table: Table, who: CreatureId) -> None:
    if table[who].rest:
        table.notify(Rule.rest_ending, who)
    if table[who].rest or table[who].nursed:
        table.emit(RestChanged(who, None))


def die_if_spent(table: Table, who: CreatureId) -> bool:
    creature = table[who]
    if creature.death:
        return True
    if table.stats(who).points_left("con") == 0:
        kill(table, who, "Constitution 0")
    elif creature.hp > 0:
        return False
    elif creature.hp <= death_threshold(creature, table.settings) and not any(
        rule.escapes_destruction(table, who) for rule in table.rules_at(Rule.escapes_destruction)
    ):
        kill(table, who, f"{creature.hp} hp")
    return table[who].death is not None


def kill(table: Table, who: CreatureId, cause: str, *, by_death_effect: bool = False) -> None:
    """Kills a creature. That ends all its effects, but for a spell that is set in a place."""
    table.emit(Died(who, Death(cause, table.state.clock, by_death_effect)))
    break_rest(table, who)
    change_nonlethal(table, who, -table[who].nonlethal, "death")
    for effect in table[who].effects:
        if any(each.again and NO_ACTION in each.tags for each in effect.abilities):
            continue
        table.emit(EffectEnded(who, effect.id))
        table.notify(Rule.effect_ended, who, effect)
    keep_within_maximum(table, who, "death")
    table.notify(Rule.died, who)
