"""Each kind of creature's moves, ranked once against each kind of enemy.

The ranking is for rested copies of the two, so it doesn't depend on which fight first asks.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.settings import Settings
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.parts.fresh_slots import fresh_slots
from rules.stats import Stats
from tracker.forecast.boosts import Boosted, boosted
from tracker.forecast.moves import CombatMove, attacks_of, moves_of
from tracker.forecast.spells import heals
from tracker.forecast.standing import Standing
from tracker.forecast.trials import (
    SLIGHT,
    TARGET,
    USER,
    Worth,
    course_of,
    hp_restored,
    pair_of,
    worth_of,
)

Facing = tuple[tuple["Fighter", Standing], ...]  # the enemies that a move may reach, in order
Ranking = list[tuple[float, CombatMove]]  # the best first
_THRIFT = 0.8  # What spends a slot or a use must be this much better than what doesn't.


class Gain(NamedTuple):
    """What a boost adds in each round against one kind of enemy, in shares of a creature."""

    dealt: float = 0.0
    spared: float = 0.0
    rounds: float = 0.0


class Fighter:
    """All the creatures that fight alike, such as four wights."""

    def __init__(self, rested: Creature, others: "Fighters") -> None:
        self._rested, self._others, sheet = rested, others, rested.sheet
        # A spell that grants a blow changes neither its other moves nor its defences.
        inborn = tuple(each for each in rested.effects if each.form or not gives_moves(each))
        self._body = (
            self if inborn == rested.effects else others.of(replace(rested, effects=inborn))
        )
        plain = tuple(each for each in rested.effects if not gives_moves(each))
        # A new shape changes few of its spells.
        self._mind = self if plain == rested.effects else others.of(replace(rested, effects=plain))
        moves = moves_of(Stats(rested))
        self.moves = [move for move in moves if not move.is_personal]
        self.cures = [move for move in moves if move.ability and heals(move.ability)]
        boosts = [move for move in moves if move.is_for_friends and move not in self.cures]
        self.boosts: list[CombatMove] = boosts if self._body is self else self._body.boosts
        self.knows_first_aid = sheet.heal is not None or "heal" in {*sheet.skills, *sheet.checks}
        self.is_healer = self.knows_first_aid or bool(self.cures)
        self.widest_reach = max((move.reach for move in self.moves), default=1)
        self.has_free_moves = any(move.is_free for move in moves)
        self._worths: dict[tuple[int, Fighter], Worth] = {}  # by the id of each move
        self._steady: dict[Fighter, tuple[float, CombatMove | None]] = {}
        self._best: dict[Facing, Ranking] = {}
        self._courses: dict[tuple[int, Fighter], object] = {}  # by the id of each move
        self._best_cures: dict[Fighter, Ranking] = {}
        self._boosted: dict[tuple[int, Fighter | None], Boosted | None] = {}
        self._gains: dict[tuple[int, Fighter | None, Fighter], Gain] = {}

    def best_against(self, facing: Facing) -> Ranking:
        """Ranks the moves that can harm the first enemy, by their worth against all they reach."""
        if facing not in self._best:
            self._best[facing] = self._ranked(facing, spending=True)
        return self._best[facing]

    def steady_blow(self, enemy: "Fighter") -> tuple[float, CombatMove | None]:
        """Returns the best that it can do to the enemy round after round, and how."""
        if enemy not in self._steady:
            ranking = self._ranked(((enemy, Standing.ABLE),), spending=False)
            self._steady[enemy] = ranking[0] if ranking else (0.0, None)
        return self._steady[enemy]

    def _ranked(self, facing: Facing, *, spending: bool) -> Ranking:
        return _best_first(
            (sum(self._value(move, *each) for each in facing[: move.reach]) * _thrift(move), move)
            for move in self.moves
            if (spending or not move.spends) and self._value(move, *facing[0])
        )

    def cures_for(self, patient: "Fighter") -> Ranking:
        """Ranks its cures by the hit points that they give the patient when it is dying."""
        if patient not in self._best_cures:
            dying = replace(patient._rested, hp=-1)
            state = pair_of(self._others.settings, self._rested, dying, "party")
            self._best_cures[patient] = _best_first(
                (hp_restored(state, move), move) for move in self.cures
            )
        return self._best_cures[patient]

    def gain(self, boost: int, friend: "Fighter | None", enemy: "Fighter") -> Gain:
        """Returns what one of its boosts does for a friend, or with none for itself."""
        if self._body is not self:
            return self._body.gain(boost, friend, enemy)
        friend, enemy = friend and friend._body, enemy._body
        if (boost, friend) not in self._boosted:
            state = pair_of(self._others.settings, self._rested, (friend or self)._rested, "party")
            self._boosted[boost, friend] = boosted(state, self.boosts[boost], on_itself=not friend)
        if (boost, friend, enemy) not in self._gains:
            given = self._boosted[boost, friend]
            found = (friend or self)._gain_by(given, enemy) if given else Gain()
            self._gains[boost, friend, enemy] = found
        return self._gains[boost, friend, enemy]

    def _gain_by(self, given: Boosted, enemy: "Fighter") -> Gain:
        if given.newcomers:
            dealt = sum(self._others.of(each).steady_blow(enemy)[0] for each in given.newcomers)
            return Gain(dealt, 0.0, given.rounds)
        settings, now, foe = self._others.settings, given.bearer, enemy._rested
        usual, blow = self.steady_blow(enemy)
        after = pair_of(settings, now, foe)
        dealt = spared = 0.0
        if blow is None or any(each.form or each.attacks for each in now.effects):
            blows = (each for each in attacks_of(Stats(now)) if each.is_full_attack)
            dealt = max((worth_of(after, each).in_all for each in blows), default=0.0) - usual
        elif course_of(after, blow) != self._course(blow, enemy):
            dealt = worth_of(after, blow).in_all - usual
        threat, answer = enemy.steady_blow(self)
        after = pair_of(settings, foe, now)
        if answer and course_of(after, answer) != enemy._course(answer, self):
            spared = threat - worth_of(after, answer).in_all
        return Gain(dealt, spared, given.rounds)

    def _course(self, move: CombatMove, enemy: "Fighter") -> object:
        if (key := (id(move), enemy)) not in self._courses:
            self._courses[key] = course_of(self._facing(enemy), move)
        return self._courses[key]

    def _facing(self, enemy: "Fighter") -> State:
        return pair_of(self._others.settings, self._rested, enemy._rested)

    def _value(self, move: CombatMove, enemy: "Fighter", standing: Standing) -> float:
        """Returns a move's worth. Hindering one who can't fight anyway counts for little."""
        worth = self._worth(move, enemy._body)
        return worth.in_all if standing is Standing.ABLE else worth.wounds + SLIGHT * worth.in_all

    def _worth(self, move: CombatMove, enemy: "Fighter") -> Worth:
        if (key := (id(move), enemy)) not in self._worths:
            fighter, twin = self._twin(move, enemy)
            if twin is not move:
                self._worths[key] = fighter._worth(twin, enemy)
            elif move.ability and self._course(move, enemy) is None:
                self._worths[key] = Worth()
            else:
                self._worths[key] = worth_of(self._facing(enemy), move)
        return self._worths[key]

    def _twin(self, move: CombatMove, enemy: "Fighter") -> tuple["Fighter", CombatMove]:
        """Returns the first move whose trials will do for this one, and whose move that is.

        A spell may have dozens of options, and its caster many shapes, that all go alike.
        """
        if self._body is not self and move in self._body.moves:
            return self._body, self._body.moves[self._body.moves.index(move)]
        for fighter in (self._mind, self) if move.ability else ():
            for other in (each for each in fighter.moves if each.name == move.name):
                if other is move or fighter._course(other, enemy) == self._course(move, enemy):
                    return fighter, other
        return self, move


def _thrift(move: CombatMove) -> float:
    return _THRIFT if move.spends else 1


def _best_first(valued: Iterable[tuple[float, CombatMove]]) -> Ranking:
    return sorted((each for each in valued if each[0] > 0), key=lambda each: -each[0])


def gives_moves(effect: Effect) -> bool:
    return bool(effect.form or effect.attacks or effect.abilities)


class Fighters:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._known: dict[bytes, Fighter] = {}

    def of(self, creature: Creature) -> Fighter:
        rested = _rested(creature)
        key = msgpack.encode(rested)
        if key not in self._known:
            self._known[key] = Fighter(rested, self)
        return self._known[key]


def _rounded(sheet: Sheet) -> Sheet:
    """Rounds its hit points, so that creatures with nearly the same share their trials."""
    rounding = max(0, sheet.hp.bit_length() - 3)
    return replace(sheet, name="User", hp=sheet.hp >> rounding << rounding)


def _rested(creature: Creature) -> Creature:
    """Returns an unhurt copy, with its shape, wards and blessings."""
    sheet = _rounded(creature.sheet)
    kept = (
        effect
        for effect in creature.effects
        if effect.form or not (effect.conditions or effect.forbids or effect.link or effect.repeats)
    )
    effects = tuple(
        replace(
            effect,
            id=place,
            began=0,
            ends=None,
            origin=replace(effect.origin, by=None, casting=0),
            resisted_by={},
        )
        for place, effect in enumerate(kept, TARGET + 1)
    )
    rested = Creature(USER, "User", "party", sheet, sheet.hp, effects=effects)
    return replace(rested, slots=fresh_slots(sheet), scene=creature.scene)
