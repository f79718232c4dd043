"""Each kind of creature's moves, ranked once against each kind of enemy.

The ranking is for rested copies of the two, so it doesn't depend on which fight first asks.
"""

from msgspec import msgpack
from msgspec.structs import replace

from rules.model.creature import Creature, fresh_slots
from rules.model.settings import Settings
from rules.model.state import State
from rules.stats import Stats
from tracker.forecast.moves import CombatMove, moves_of
from tracker.forecast.spells import heals
from tracker.forecast.standing import Standing
from tracker.forecast.trials import SLIGHT, TARGET, USER, Worth, hp_restored, worth_of

Facing = tuple[tuple["Fighter", Standing], ...]  # the enemies that a move may reach, in order


class Fighter:
    """All the creatures that fight alike, such as four wights."""

    def __init__(self, rested: Creature, settings: Settings) -> None:
        self._rested, self._settings, sheet = rested, settings, rested.sheet
        self.moves = moves_of(Stats(rested))
        self.cures = [move for move in self.moves if move.ability and heals(move.ability)]
        self.knows_first_aid = sheet.heal is not None or "heal" in {*sheet.skills, *sheet.checks}
        self.is_healer = self.knows_first_aid or bool(self.cures)
        self._worths: dict[Fighter, list[Worth]] = {}
        self._best: dict[Facing, list[CombatMove]] = {}
        self._best_cures: dict[Fighter, list[CombatMove]] = {}

    def best_against(self, facing: Facing) -> list[CombatMove]:
        """Ranks the moves that can harm the first enemy, by their worth against all they reach."""
        if facing not in self._best:
            by_move = zip(*(self._values(*enemy) for enemy in facing), strict=True)
            self._best[facing] = _best_first(
                self.moves,
                [
                    sum(values[: move.reach]) if values[0] else 0
                    for move, values in zip(self.moves, by_move, strict=True)
                ],
            )
        return self._best[facing]

    def cures_for(self, patient: "Fighter") -> list[CombatMove]:
        """Returns the cures that help the patient when it is dying, the strongest first."""
        if patient not in self._best_cures:
            state = self._with(replace(patient._rested, hp=-1))
            gains = [hp_restored(state, move) for move in self.cures]
            self._best_cures[patient] = _best_first(self.cures, gains)
        return self._best_cures[patient]

    def _values(self, enemy: "Fighter", standing: Standing) -> list[float]:
        """Returns each move's worth. Hindering one who can't fight anyway counts for little."""
        if enemy not in self._worths:
            state = self._with(replace(enemy._rested, side="foe"))
            self._worths[enemy] = [worth_of(state, move) for move in self.moves]
        if standing is Standing.ABLE:
            return [each.in_all for each in self._worths[enemy]]
        return [each.wounds + SLIGHT * each.in_all for each in self._worths[enemy]]

    def _with(self, other: Creature) -> State:
        pair = {USER: self._rested, TARGET: replace(other, id=TARGET, name="Target")}
        ids = (effect.id for each in pair.values() for effect in each.effects)
        return State(pair, settings=self._settings, next_id=max([TARGET, *ids]) + 1)


def _best_first(moves: list[CombatMove], values: list[float]) -> list[CombatMove]:
    ranked = sorted(zip(values, moves, strict=True), key=lambda each: -each[0])
    return [move for value, move in ranked if value > 0]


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
    """Returns an unhurt copy, with its wards and blessings.

    Its hit points are rounded, so that creatures with nearly the same share their trials.
    """
    rounding = max(0, creature.sheet.hp.bit_length() - 3)
    sheet = replace(creature.sheet, name="User", hp=creature.sheet.hp >> rounding << rounding)
    effects = tuple(
        replace(effect, id=place, began=0, ends=None, origin=replace(effect.origin, by=None))
        for place, effect in enumerate(creature.effects, TARGET + 1)
        if not (effect.conditions or effect.forbids or effect.link or effect.repeats)
    )
    slots = fresh_slots(sheet)
    return Creature(USER, "User", "party", sheet, sheet.hp, effects=effects, slots=slots)
