"""What an effect does later: each turn, at intervals, and when its time runs out."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.abilities.castings import release
from rules.abilities.gate import is_immune
from rules.abilities.outcomes import resolve
from rules.abilities.tree import can_change
from rules.model.ability import Outcomes
from rules.model.base import SAVE_NAMES, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Moment, Origin
from rules.model.events import EffectChanged, Unaffected
from rules.resolution import Resolution
from rules.srd.effects import end_effect
from rules.stats import stats_of
from rules.table import Deadline, Rank, Table

_BY_USER = frozenset({"user-gone", "user-down", "concentration"})  # endings


def runs_in_time(effect: Effect) -> bool:
    """Tells whether it is a process in its bearer's body, which waits while time stands still."""
    stops_time = "timeless" in effect.traits or "petrified" in effect.conditions
    return bool(effect.repeats or effect.then) and not (effect.zone or stops_time)


def repeats_each_turn(creature: Creature) -> list[Effect]:
    """Returns the effects whose repeat each turn could still change something."""
    return [
        effect
        for effect in creature.effects
        if effect.repeats
        and not effect.every
        and not _stands_still(creature, effect)
        and not is_immune(stats := stats_of(creature), effect.origin.tags)
        and any(can_change(stats, effect.origin, outcome) for outcome in effect.repeats)
    ]


def repeat_on_turn(table: Table, whose: CreatureId) -> None:
    """Runs the repeats that come as this creature's turn starts."""
    bearers = table.state.creatures.values() if table.state.fight else [table[whose]]
    rolls: dict[Origin, dict[object, int]] = {}  # A zone's damage is rolled once for all in it.
    for bearer in {x.id: x for x in bearers for each in x.effects if each.repeats}.values():
        for effect in repeats_each_turn(bearer):
            over = effect.zone and effect.ends and effect.ends.clock <= table.state.clock
            is_own_corpse = bearer.death and bearer.id == whose
            if _timekeeper(table, bearer, effect) == whose and not (over or is_own_corpse):
                is_shared = effect.zone and effect.on_users_turn
                rolled = rolls.setdefault(effect.origin, {}) if is_shared else {}
                _run(table, bearer.id, effect.id, effect.repeats, rolled)


def _timekeeper(table: Table, bearer: Creature, effect: Effect) -> CreatureId:
    """Returns on whose turn the effect repeats: its bearer's, unless its user is in the fight."""
    user = table.state.creatures.get(effect.origin.by or 0)
    if effect.on_users_turn and table.state.fight and user and user.seat:
        return user.id
    return bearer.id


def _run(
    table: Table,
    who: CreatureId,
    effect_id: int,
    outcomes: Outcomes,
    rolled: dict[object, int] | None = None,
) -> None:
    """Resolves an effect's outcomes on its bearer, unless either of them has gone."""
    if not outcomes or who not in table.state.creatures:
        return
    effect = next((each for each in table[who].effects if each.id == effect_id), None)
    if effect is None:
        return
    if is_immune(table.stats(who), effect.origin.tags):
        table.emit(Unaffected(who, effect.origin.ability or effect.name, "immune"))
    else:
        use = Resolution(effect.origin, creature=effect.conjured, effect=effect)
        resolve(table, use if rolled is None else replace(use, rolled=rolled), who, outcomes)


def deadlines(creature: Creature, by: float) -> Iterator[Deadline]:
    """Yields the deadlines of its effects, up to that time on the clock."""
    who = creature.id
    for effect in creature.effects:
        if (due := effect.next_repeat) and due.clock <= by and not _stands_still(creature, effect):
            repeat = partial(_repeat, who=who, effect=effect, due=due)
            yield Deadline(due, Rank.EFFECT, who, _agenda_words(effect, due, "comes again"), repeat)
        if (due := effect.ends) and due.clock <= by and not _stands_still(creature, effect):
            what, run_out = (
                _agenda_words(effect, due, "ends"),
                partial(expire, who=who, effect=effect),
            )
            yield Deadline(due, Rank.EFFECT, who, what, run_out, effect)


def _stands_still(bearer: Creature, effect: Effect) -> bool:
    return runs_in_time(effect) and stats_of(bearer).timeless


def _agenda_words(effect: Effect, due: Moment, otherwise: str) -> str:
    match effect.coming_save:
        case (at, save, dc) if at == due:
            against = effect.origin.ability or effect.name
            return f"{SAVE_NAMES[save.kind]} save against {against}, DC {dc}"
    return f"{effect.name} {otherwise}"


def _repeat(table: Table, who: CreatureId, effect: Effect, due: Moment) -> None:
    again = Moment(due.clock + effect.every, due.place) if effect.every else None
    table.emit(EffectChanged(who, replace(effect, next_repeat=again)))
    _run(table, who, effect.id, effect.repeats)


def expire(table: Table, who: CreatureId, effect: Effect) -> None:
    """Ends an effect whose time is up. It still counts while what follows it is resolved."""
    if not effect.zone:
        _run(table, who, effect.id, effect.then)
    if who in table.state.creatures:
        end_effect(table, who, effect)


def zone_left(table: Table, who: CreatureId, effect: Effect) -> None:
    if effect.zone and not table[who].death:
        resolve(table, Resolution(effect.origin), who, effect.then)


def user_gone(table: Table, user: CreatureId) -> None:
    """Ends all that a creature kept up, as it has died or left."""
    for bearer in table.creatures:
        for effect in bearer.effects:
            is_kept_up = effect.origin.by == user and not _BY_USER.isdisjoint(effect.ends_on)
            if is_kept_up and bearer.id in table.state.creatures:
                release(table, bearer.id, effect)
