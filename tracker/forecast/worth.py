"""What each move is worth, found by trying it out by the real rules.

A move is tried on rested copies of its user and its target, so damage reduction, immunities,
spell resistance and saves all count without being named here. The trials have fixed dice.
A move is therefore worth the same in every process, whichever fights that process has played.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from operator import itemgetter
from random import Random

from msgspec import Struct, msgpack
from msgspec.structs import replace

from rules.decide import Decided, decide
from rules.model.base import ROUND
from rules.model.creature import Creature, fresh_slots
from rules.model.settings import Settings
from rules.model.state import State
from rules.questions import ChoiceNeeded, DiceSource, RollNeeded
from rules.stats import Stats
from tracker.forecast.dice import ForecastDice
from tracker.forecast.moves import Move, moves_of
from tracker.forecast.standing import Standing, standing_of

_TRIALS = 20  # one for each face of a d20
_FREAK_CHANCE = 0.001  # the weight of the trial in which every die falls right
_ROUNDS_THAT_DECIDE = 5  # Keeping a creature from fighting this long is as good as dropping it.
_USER, _TARGET = 1, 2


class Worth(Struct, frozen=True):
    """1 is the target's whole strength. What the move costs its user is taken off."""

    wounds: float = 0.0
    in_all: float = 0.0  # with the turns that it costs the target


class Fighter:
    """All the creatures that fight alike, such as four wights."""

    def __init__(self, rested: Creature, settings: Settings) -> None:
        self._rested, self._settings = rested, settings
        self.moves = moves_of(rested)
        self.cures = [move for move in self.moves if move.heals]
        self._worths: dict[Fighter, list[Worth]] = {}
        self._cures: dict[Fighter, list[Move]] = {}

    def worths_against(self, target: "Fighter") -> list[Worth]:
        """In the order of its moves."""
        if target not in self._worths:
            state = self._facing(replace(target._rested, side="foe"))
            self._worths[target] = [_worth(state, move) for move in self.moves]
        return self._worths[target]

    def cures_for(self, patient: "Fighter") -> list[Move]:
        """Those that help it when it is dying, the strongest first."""
        if patient not in self._cures:
            state = self._facing(replace(patient._rested, side="party", hp=-1))
            gains = [(_mean_gain(state, move), move) for move in self.cures]
            gains.sort(key=lambda each: -each[0])
            self._cures[patient] = [move for gain, move in gains if gain > 0]
        return self._cures[patient]

    def _facing(self, other: Creature) -> State:
        pair = {_USER: self._rested, _TARGET: replace(other, id=_TARGET, name="Target")}
        ids = (effect.id for each in pair.values() for effect in each.effects)
        return State(pair, settings=self._settings, next_id=max([_TARGET, *ids]) + 1)


class Fighters:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._known: dict[bytes, Fighter] = {}

    def of(self, creature: Creature) -> Fighter:
        rested = _rested(creature)
        key = msgpack.encode(rested)
        if key not in self._known:
            self._known[key] = Fighter(rested, self._settings)
        return self._known[key]


def _rested(creature: Creature) -> Creature:
    """It keeps its wards and blessings. Rounding lets those with rolled hp share their trials."""
    dropped = max(0, creature.sheet.hp.bit_length() - 3)
    sheet = replace(creature.sheet, name="User", hp=creature.sheet.hp >> dropped << dropped)
    effects = tuple(
        replace(effect, id=place, began=0, ends=None, origin=replace(effect.origin, by=None))
        for place, effect in enumerate(creature.effects, _TARGET + 1)
        if not (effect.conditions or effect.forbids or effect.link)
    )
    return Creature(
        _USER, "User", "party", sheet, sheet.hp, effects=effects, slots=fresh_slots(sheet)
    )


class _BestCase:
    """Dice with which everything goes the user's way."""

    def roll(self, question: RollNeeded) -> tuple[int, ...]:
        if not question.dice.groups:
            return ()
        resists = question.who == _TARGET and question.key in ("save", "check")
        return (1 if resists or question.key in ("miss", "chance") else question.dice.highest,)

    def choose(self, question: ChoiceNeeded) -> str:
        return question.options[-1]


@cache
def _spread(die: int) -> list[float]:
    """Over the trials, the nth die that is rolled shows each part of its range once."""
    return Random(die).sample([(trial + 0.5) / _TRIALS for trial in range(_TRIALS)], _TRIALS)


def _trials(state: State, move: Move) -> Iterator[State]:
    for trial in range(_TRIALS):
        draws = map(itemgetter(trial), map(_spread, count()))
        yield _tried(state, move, ForecastDice(draws.__next__))


def _tried(state: State, move: Move, dice: DiceSource) -> State:
    outcome = decide(state, move.aimed(_USER, (_TARGET,)), dice)
    return outcome.state if isinstance(outcome, Decided) else state


def _mean_gain(state: State, move: Move) -> float:
    before = state.creatures[_TARGET].hp
    return sum(after.creatures[_TARGET].hp - before for after in _trials(state, move)) / _TRIALS


def _worth(state: State, move: Move) -> Worth:
    best = _loss(state, _tried(state, move, _BestCase()), _TARGET)
    if best.in_all <= 0:
        return Worth()
    wounds, in_all = best.wounds * _FREAK_CHANCE, best.in_all * _FREAK_CHANCE
    cost = 0.0
    for after in _trials(state, move):
        loss = _loss(state, after, _TARGET)
        wounds += loss.wounds / _TRIALS
        in_all += loss.in_all / _TRIALS
        cost += _loss(state, after, _USER).in_all / _TRIALS
    # A costly move, such as a sword against a burning foe, is still better than standing by.
    kept = max(_FREAK_CHANCE, 1 - cost)
    return Worth(wounds * kept, in_all * kept)


def _loss(before: State, after: State, who: int) -> Worth:
    was, now = before.creatures[who], after.creatures.get(who)
    if now is was:
        return Worth()
    if now is None or now.death or now.hp < 0:
        return Worth(1.0, 1.0)
    # An ooze that splits has lost nothing.
    hp_left = sum(
        each.hp - each.nonlethal for each in after.creatures.values() if each.side == was.side
    )
    temp_hp_lost = max(0, was.temp_hp - now.temp_hp)
    shares = [
        (was.hp - hp_left + temp_hp_lost) / (was.hp + was.temp_hp),
        len(now.negative_levels) / was.sheet.level,
        *(
            points / (was.sheet.score(score) or 1)
            for score, points in (*now.ability_damage.items(), *now.ability_drain.items())
        ),
    ]
    wounds = min(1.0, max(0.0, *shares))
    return Worth(wounds, min(1.0, wounds + _time_lost(now)))


def _time_lost(creature: Creature) -> float:
    """For how much of a fight it can't attack, from 0 to 1."""
    for rounds in range(_ROUNDS_THAT_DECIDE):
        lasting = (
            each for each in creature.effects if not each.ends or each.ends.clock > rounds * ROUND
        )
        later = replace(creature, effects=tuple(lasting))
        confused = later.effects and "confused" in Stats(later).conditions
        if standing_of(later) is Standing.ABLE and not confused:
            return rounds / _ROUNDS_THAT_DECIDE
    return 1.0
