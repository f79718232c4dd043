"""What a move is worth, found by trying it out by the real rules.

Damage reduction, immunities, spell resistance and saves all count without being named here.
The trials have fixed dice, so a move is worth the same in every process.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from operator import itemgetter
from random import Random
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.filters import on_one_side
from rules.abilities.rehearsal import LuckyDice
from rules.decide import Decided
from rules.model.base import ROUND, Side
from rules.model.commands import Command, Skip
from rules.model.creature import Creature, Seat
from rules.model.events import Rolled
from rules.model.settings import Settings
from rules.model.state import Fight, State
from rules.questions import DiceSource, RollNeeded
from tracker.forecast.dice import ForecastDice, tried
from tracker.forecast.moves import CombatMove
from tracker.forecast.standing import Standing, standing_of

USER, TARGET = 1, 2  # the two creatures of a trial
_TRIALS = 20  # one for each face of a d20
_TRIALS_OF_A_SPELL = 10  # A caster has many, and they differ by more than a point on a die.
SLIGHT = 0.001  # the weight of what is only better than nothing
_ROUNDS_THAT_DECIDE = 5  # Keeping a creature from fighting this long is as good as dropping it.
_WHILE_IT_WORKS = Skip(2 * ROUND)  # for acid or a stirge, which do their harm turn by turn


class Worth(Struct, frozen=True):
    """What a move takes from its target, as shares of its whole strength from 0 to 1."""

    wounds: float = 0.0  # what brings it nearer to falling
    in_all: float = 0.0  # with what weakens it, or costs it turns


def worth_of(state: State, move: CombatMove) -> Worth:
    """Tries the move out. The best case counts a little, for blows that need a critical hit."""
    best, _ = _losses(state, move, LuckyDice(_is_best_low))
    if best.in_all <= 0:
        return Worth()
    trials = _even_dice(_TRIALS_OF_A_SPELL if move.is_a_spell else _TRIALS)
    harms, costs = zip(*(_losses(state, move, dice) for dice in trials), strict=True)
    # A costly move, such as a claw against a burning foe, is still better than standing by.
    kept = max(SLIGHT, 1 - fmean(each.in_all for each in costs))
    return Worth(
        kept * (fmean(each.wounds for each in harms) + SLIGHT * best.wounds),
        kept * (fmean(each.in_all for each in harms) + SLIGHT * best.in_all),
    )


def course_of(state: State, move: CombatMove) -> object:
    """Returns the rolls and results of the move's best case, or None if a fight forbids it."""
    seated = {who: replace(each, seat=_seat(who)) for who, each in state.creatures.items()}
    state = replace(state, creatures=seated, fight=Fight("", 1, USER, _seat(USER).place))
    outcome = tried(state, move.aimed(USER, (TARGET,)), LuckyDice(_is_best_low))
    if not isinstance(outcome, Decided):
        return None
    rolls = (each for each in outcome.events if isinstance(each, Rolled))
    figures = tuple((each.who, each.dice, each.bonuses, each.against) for each in rolls)
    return figures, _loss(state, outcome.state, TARGET)


def _seat(who: int) -> Seat:
    return Seat((who, 0, 0), joined=0, turns=1, acted=1, upkept=1)


def after_a_middling_try(state: State, command: Command) -> State:
    return _after(state, command, ForecastDice(lambda: 0.5))


def pair_of(settings: Settings, user: Creature, target: Creature, side: Side = "foe") -> State:
    """Sets two creatures up for a trial. Their effects have no end, and nobody's hand in them."""
    ids, pair = count(TARGET + 1), {}
    places: tuple[tuple[int, str, Creature, Side], ...]
    places = (USER, "User", user, "party"), (TARGET, "Target", target, side)
    for who, name, creature, own_side in places:
        effects = tuple(
            replace(each, id=next(ids), ends=None, origin=replace(each.origin, by=None))
            for each in creature.effects
        )
        pair[who] = replace(creature, id=who, name=name, side=own_side, effects=effects)
    return State(pair, settings=settings, next_id=next(ids))


def hp_restored(state: State, move: CombatMove) -> float:
    after = after_a_middling_try(state, move.aimed(USER, (TARGET,)))
    return after.creatures[TARGET].hp - state.creatures[TARGET].hp


def _is_best_low(roll: RollNeeded) -> bool:
    return roll.key in ("miss", "chance") or (roll.who == TARGET and roll.key in ("save", "check"))


def _even_dice(trials: int) -> Iterator[ForecastDice]:
    """Yields each trial's dice. Over all trials, every die shows each part of its range once."""
    for trial in range(trials):
        draws = map(itemgetter(trial), (_shuffled(die, trials) for die in count()))
        yield ForecastDice(draws.__next__)


@cache
def _shuffled(die: int, parts: int) -> list[float]:
    return Random(die).sample([(part + 0.5) / parts for part in range(parts)], parts)


def _after(state: State, command: Command, dice: DiceSource) -> State:
    outcome = tried(state, command, dice)
    return outcome.state if isinstance(outcome, Decided) else state


def _losses(state: State, move: CombatMove, dice: DiceSource) -> tuple[Worth, Worth]:
    """Tries the move once, and returns what the target loses and what the user loses."""
    after = _after(state, move.aimed(USER, (TARGET,)), dice)
    harm, cost = _loss(state, after, TARGET), _loss(state, after, USER)
    effects = (effect for each in after.creatures.values() for effect in each.effects)
    if any(
        effect.repeats and not effect.every and effect.id >= state.next_id for effect in effects
    ):
        later = _loss(state, _after(after, _WHILE_IT_WORKS, dice), TARGET)
        harm = Worth(max(harm.wounds, later.wounds), max(harm.in_all, later.in_all))
    if move.ability and move.ability.harmless:
        # A cure can burn the undead, but nobody turns an enemy to mist with gaseous form.
        return Worth(harm.wounds, harm.wounds), cost
    return harm, cost


def _loss(before: State, after: State, who: int) -> Worth:
    was, now = before.creatures[who], after.creatures.get(who)
    if now is was:
        return Worth()
    if now is None or now.death or now.hp < 0:
        return Worth(1.0, 1.0)
    if not on_one_side(now, was):
        return Worth(1.0, 2.0)  # One side loses it, and the other gains it.
    # An ooze that splits has lost nothing.
    pieces = (each for each in after.creatures.values() if each.side == was.side)
    hp_lost = was.nonlethal_to_spare - sum(each.nonlethal_to_spare for each in pieces)
    scores = {
        score: points / (was.sheet.score(score) or 1)
        for score, points in (*now.ability_damage.items(), *now.ability_drain.items())
    }
    levels = len(now.negative_levels) / was.sheet.level
    wounds = max(hp_lost / was.nonlethal_to_spare, levels, scores.get("con", 0.0))
    return Worth(min(1.0, wounds), min(1.0, max([wounds, *scores.values()]) + _time_lost(now)))


def _time_lost(creature: Creature) -> float:
    """Returns the share of a fight for which it can't attack, from 0 to 1."""
    for rounds in range(_ROUNDS_THAT_DECIDE):
        effects = creature.effects
        lasting = (each for each in effects if not each.ends or each.ends.clock > rounds * ROUND)
        if standing_of(replace(creature, effects=tuple(lasting))) is Standing.ABLE:
            return rounds / _ROUNDS_THAT_DECIDE
    return 1.0
