"""The turning points of a stretch of the log, and everyone's hit points along it."""

from collections.abc import Iterator

from rules.evolve import evolve, fold
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.state import State
from rules.stats import Stats
from tracker.store.history import History

MARKS = {"K": "knock-out", "D": "drain", "F": "fall", "X": "death"}  # the gravest last
_ROUND = "│"
_TELLING = (e.HpChanged, e.NonlethalChanged, e.EffectBegan, e.Died, e.RoundBegan)


class Timeline:
    """A stretch of the log. Positions count standing commands, from `first` to `last`."""

    def __init__(self, history: History, first: int, last: int) -> None:
        self.first, self.last = first, last
        self._history = history
        self.marks = list(self._find_marks())
        self._by_column: dict[int, dict[int, str]] = {}
        self._samples: dict[int, list[State]] = {}

    def _find_marks(self) -> Iterator[tuple[int, str]]:
        state = self._history.state_at(self.first)
        entries = self._history.entries[self.first : self.last]
        for position, entry in enumerate(entries, self.first + 1):
            if not any(isinstance(event, _TELLING) for event in entry.events):
                state = fold(state, entry.events)
                continue
            for event in entry.events:
                before, state = state, evolve(state, event)
                if mark := _mark_of(event, before, state):
                    yield position, mark

    def column(self, position: int, columns: int) -> int:
        return (position - self.first) * (columns - 1) // max(1, self.last - self.first)

    def marks_by_column(self, columns: int) -> dict[int, str]:
        if columns not in self._by_column:
            gravity = [_ROUND, *MARKS]
            ranked = sorted(self.marks, key=lambda each: gravity.index(each[1]))
            self._by_column[columns] = {
                self.column(position, columns): mark for position, mark in ranked
            }
        return self._by_column[columns]

    def health(self, who: CreatureId, columns: int) -> list[float | None]:
        """Returns its share of its hit points in each column: -1 if dead, and None if absent."""
        if columns not in self._samples:
            steps = (
                self.first + column * (self.last - self.first) // max(1, columns - 1)
                for column in range(columns)
            )
            self._samples[columns] = [self._history.state_at(position) for position in steps]
        found = (state.creatures.get(who) for state in self._samples[columns])
        return [_share(each) if each else None for each in found]


def _share(creature: Creature) -> float:
    return -1 if creature.death else min(1, max(0, creature.hp / creature.sheet.hp))


def _mark_of(event: e.Event, before: State, after: State) -> str | None:
    match event:
        case e.RoundBegan():
            return _ROUND
        case e.Died():
            return "X"
        case e.EffectBegan(effect=effect) if effect.name == NEGATIVE_LEVEL:
            return "D"
        case e.HpChanged(who=who, hp=hp) if hp < 0 <= before.creatures[who].hp:
            return "F"
        case e.HpChanged(who=who) | e.NonlethalChanged(who=who) | e.EffectBegan(who=who):
            was, now = before.creatures[who], after.creatures[who]
            # Conditions are slow to work out, so only a likely knock-out is checked.
            fells = isinstance(event, e.EffectBegan) and "unconscious" in event.effect.conditions
            if (now.nonlethal or fells) and _is_out(now) and not _is_out(was):
                return "K"
    return None


def _is_out(creature: Creature) -> bool:
    return "unconscious" in Stats(creature).conditions
