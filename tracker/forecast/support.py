"""When a turn is better spent on a boost or a cure than on an attack.

Worth is counted in shares of an enemy. A share of a friend weighs more as the enemies outnumber
the friends, and a boost counts for each round that the fight is likely to last.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from rules.model.creature import Creature, CreatureId
from rules.stats import stats_of
from tracker.forecast.field import Battlefield
from tracker.forecast.fighters import Fighter, Gain
from tracker.forecast.moves import CombatMove, if_ready
from tracker.forecast.standing import Standing

MOST_BOOSTS = 3  # turns that one creature spends on them in a fight
_FORESIGHT = 5  # rounds
_KINDS_WEIGHED = 3  # of enemy, the most numerous first
_BADLY_HURT = 0.5
_LEAST_GAIN = 0.003  # a round, below which nobody would bother

Kinds = tuple[Fighter, ...]


class Plan(NamedTuple):
    """One boost on some friends, by their places among the friends. The user is the first."""

    move: CombatMove
    gains: dict[int, float]  # in each round
    rounds: float


def rounds_left(field: Battlefield, who: CreatureId) -> float:
    """Returns how long its side needs to win, with nothing spent."""
    able, hindered = field.enemies(who)
    enemies = [field.creature(each) for each in (*able, *hindered)]
    friends = [field.fighter(each.id) for each in _able_friends(field, who)]
    rounds = 0.0
    for enemy in enemies:
        pace = sum(each.steady_blow(field.fighter(enemy.id))[0] for each in friends)
        rounds += _health(enemy) / pace if pace else _FORESIGHT
    return min(_FORESIGHT, rounds)


def boost(
    field: Battlefield, who: CreatureId, *, instead_of: float | None, casts_now: bool = False
) -> bool:
    """Gives its best boost, and tells whether it did.

    With `instead_of`, the worth of its attack, the boost takes the turn. Without, it is free.
    One who `casts_now` has no use for a boost that is gone by its next turn.
    """
    if instead_of is not None and field.boosts_given[who] >= MOST_BOOSTS:
        return False
    friends = _able_friends(field, who)
    enemies = tuple(map(field.fighter, field.enemies(who)[0]))
    plans = _plans(tuple(field.fighter(each.id) for each in friends), enemies) if enemies else []
    plans = [each for each in plans if each.move.is_free == (instead_of is None)]
    plans = [each for each in plans if each.rounds > 1 or not casts_now]
    left, valued = rounds_left(field, who) if plans else 0, []
    for move, gains, rounds in plans:
        wanting = [place for place in gains if not _has_had(friends[place], move)]
        worth = sum(
            gains[place] * min(rounds, left - (place == 0 and not move.is_free))
            for place in wanting[: move.reach]
        )
        if worth > (instead_of or _LEAST_GAIN):
            valued.append((worth, move, tuple(friends[place].id for place in wanting)))
    for _, move, targets in sorted(valued, key=lambda each: -each[0]):
        if _try(field, who, move, targets) or (move.brings_a_body and _try(field, who, move, ())):
            field.boosts_given[who] += not move.is_free
            return True
    return False


def heal(field: Battlefield, who: CreatureId, *, instead_of: float) -> bool:
    """Cures a badly hurt friend if that is worth more than its attack, and tells whether it did."""
    friends = _able_friends(field, who)
    patient = min(friends, key=_health)
    if _health(patient) > _BADLY_HURT:
        return False
    weight, most = len(field.enemies(who)[0]) / len(friends), stats_of(patient).max_hp
    return any(
        weight * min(restored, most - patient.hp) / most > instead_of
        and (patient.id == who or not move.is_personal)
        and _try(field, who, move, (patient.id,))
        for restored, move in field.fighter(who).cures_for(field.fighter(patient.id))
    )


def useful_boosts(friends: Kinds, enemies: Kinds) -> set[str]:
    """Names the first friend's boosts that would do any good here."""
    return {plan.move.name for plan in _plans(friends, enemies)}


@lru_cache(maxsize=4096)
def _plans(friends: Kinds, enemies: Kinds) -> list[Plan]:
    return [plan for plan in _every_plan(friends, enemies) if plan.gains]


def _every_plan(friends: Kinds, enemies: Kinds) -> Iterator[Plan]:
    user, kinds = friends[0], dict(Counter(enemies).most_common(_KINDS_WEIGHED))
    weight = (len(enemies) / len(friends)) ** 2

    def mean_gain(boost: int, place: int) -> Gain:
        gains = [user.gain(boost, friends[place] if place else None, enemy) for enemy in kinds]
        return Gain(*(fmean(each, [*kinds.values()]) for each in zip(*gains, strict=True)))

    def strength(place: int) -> float:
        return sum(friends[place].steady_blow(enemy)[0] for enemy in kinds)

    everyone = range(len(friends))
    for boost, move in enumerate(user.boosts):
        if move.is_personal:
            places = [0]
        else:  # One for a single friend is tried on the user and on the best fighter.
            places = [*everyone] if move.reach > 1 else sorted({0, max(everyone, key=strength)})
        found = {place: mean_gain(boost, place) for place in places}
        gains = {place: each.dealt + weight * each.spared for place, each in found.items()}
        best = sorted(gains, key=lambda place: -gains[place])
        useful = {place: gains[place] for place in best if gains[place] > _LEAST_GAIN}
        yield Plan(move, useful, max(each.rounds for each in found.values()))


def _able_friends(field: Battlefield, who: CreatureId) -> list[Creature]:
    others = (each for each in field.friends(who) if each.id != who)
    return [field.creature(who), *(o for o in others if field.standing(o.id) is Standing.ABLE)]


def _health(creature: Creature) -> float:
    return max(0, creature.nonlethal_to_spare) / stats_of(creature).max_hp


def _has_had(bearer: Creature, move: CombatMove) -> bool:
    name = move.ability and move.ability.name
    return any(
        each.origin.ability in (name, move.name) or (move.brings_a_body and each.form)
        for each in bearer.effects
    )


def _try(field: Battlefield, who: CreatureId, move: CombatMove, targets: tuple[int, ...]) -> bool:
    command = if_ready(field.state, field.creature(who), move, targets)
    return bool(command and field.attempt(command))
