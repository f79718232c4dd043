"""Rest: natural healing, spells and the end of fatigue."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from rules.abilities.tree import walk
from rules.abilities.uses import daily_uses_spent, refresh_uses
from rules.model.ability import HarmScore
from rules.model.base import DAY, HOUR, CreatureId
from rules.model.creature import Creature, Rest
from rules.model.effect import Moment
from rules.model.events import RestChanged
from rules.model.keywords import WORN_OUT
from rules.model.state import State
from rules.srd.effects import ease_exhaustion, end_effects, fatigue_causes
from rules.srd.hit_points import break_rest, can_heal_naturally, is_down, restore_hp
from rules.srd.scores import mend
from rules.srd.slots import refresh_spells
from rules.stats import Stats, stats_of
from rules.table import Deadline, Rank, Rule, Rules, Table, joining_at

_NIGHT = 8 * HOUR


def settle_in(
    table: Table, creatures: Iterable[Creature], resting: Collection[CreatureId] = ()
) -> None:
    """Starts and breaks rests before the clock moves. The unconscious below 0 hp always rest."""
    lying_down = (who for who in resting if table.is_alive(who) and not table[who].rest)
    if armored := [who for who in lying_down if _sleeps_badly(table.stats(who))]:
        table.tell("sleeps-in-armor", *armored)
    for creature in creatures:
        if not creature.death and (creature.id in resting or is_down(creature)):
            if not creature.rest:
                table.emit(RestChanged(creature.id, Rest(table.state.clock), creature.nursed))
        elif creature.rest or creature.nursed:
            break_rest(table, creature.id)


def _sleeps_badly(stats: Stats) -> bool:
    tiring = ("heavy-armor", *["medium-armor"] * ("sleeps-in-armor" not in stats.traits))
    return not (stats.own_words.isdisjoint(tiring) or stats.immune_to("fatigue"))


def get_up(table: Table, who: CreatureId) -> None:
    """Stands a creature up after a fight or a rest, so that the next doesn't find it prone."""
    if table[who].effects and "helpless" not in table.stats(who).conditions:
        end_effects(table, who, lambda each: each.conditions == ("prone",) and not each.ends)


def deadlines(state: State, creature: Creature, rules: Rules) -> Iterator[Deadline]:
    if not (rest := creature.rest):
        return
    who = creature.id
    # Fatigue from cold or hunger ends with the damage, and not with rest.
    if causes := [each for each in fatigue_causes(creature) if WORN_OUT not in each.traits]:
        exhausted = "exhausted" in stats_of(creature).conditions
        since = max(rest.since, *(cause.began for cause in causes))
        due = Moment(since + (HOUR if exhausted else _NIGHT))
        what = "exhaustion eases" if exhausted else "fatigue ends"
        yield Deadline(due, Rank.HOURLY, who, what, partial(ease_exhaustion, who=who))
    if _has_more_to_regain(creature, rules):
        rest = replace(rest, marks=max(rest.marks, _marks_by(rest, state.clock - 1)))
        days, second_mark = divmod(rest.marks, 2)
        due = Moment(rest.since + days * DAY + (DAY if second_mark else _NIGHT))
        what = "a day's rest" if second_mark else "a night's rest"
        yield Deadline(due, Rank.REST, who, what, partial(_reach_mark, who=who, rest=rest))


def _has_more_to_regain(creature: Creature, rules: Rules) -> bool:
    """Returns whether more rest would do any good.

    If not, its marks pass with no event, so that years of rest cost no more than a week.
    """
    hurt = creature.ability_damage or creature.hp < stats_of(creature).max_hp
    return bool(
        (hurt and _heals_naturally(creature))
        or any(rule.awaits_rest(creature) for rule in joining_at(Rule.awaits_rest, rules))
        or creature.pp_spent
        or any(slot.spent for slot in creature.slots)
        or daily_uses_spent(creature, rules)
    )


def _marks_by(rest: Rest, clock: int) -> int:
    days, seconds = divmod(max(0, clock - rest.since), DAY)
    return 2 * days + (seconds >= _NIGHT)


def count_idle_marks(table: Table) -> None:
    """Counts the marks that passed in a skip with no event, so that none serves twice."""
    for creature in table.creatures:
        if (rest := creature.rest) and (marks := _marks_by(rest, table.state.clock)) > rest.marks:
            table.emit(RestChanged(creature.id, replace(rest, marks=marks), creature.nursed))


def _reach_mark(table: Table, who: CreatureId, rest: Rest) -> None:
    table.emit(RestChanged(who, replace(rest, marks=rest.marks + 1), table[who].nursed))
    refresh_spells(table, who)
    refresh_uses(table, who)
    if not _heals_naturally(table[who]):
        return
    nursed = table[who].nursed
    wasting = (each.repeats for each in table[who].effects if "wasting" in each.traits)
    kept = {x.score for repeats in wasting for x in walk(repeats) if isinstance(x, HarmScore)}
    for score in (each for each in table[who].ability_damage if each not in kept):
        mend(table, who, score, damage=2 if nursed else 1)
    level = table.stats(who).effective_level().value
    if can_heal_naturally(table, who, level):
        restore_hp(table, who, level, "rest", "natural")
    if nursed and can_heal_naturally(table, who, level):
        restore_hp(table, who, level, "care", "care")


def _heals_naturally(creature: Creature) -> bool:
    sheet = creature.sheet
    if sheet.type == "construct" or (sheet.type == "undead" and sheet.score("int") is None):
        return False
    return creature.hp >= 0 or bool(creature.stability and creature.stability.tended)
