"""A place in a campaign's log, and the ways to move it."""

import time

from rules.model.events import RoundBegan, TurnBegan
from rules.refusal import Refusal
from tracker.store.chapters import Chapter, chapters
from tracker.store.history import History
from tracker.views.reports.timeline import Timeline

STEPS: dict[str, type | None] = {"action": None, "turn": TurnBegan, "round": RoundBegan}
SPEEDS = (0.25, 0.5, 1, 2, 5, 10)  # commands a second


class Playhead:
    """A place within one fight, or within the whole campaign. It starts in the last fight."""

    def __init__(self, history: History) -> None:
        self.history, self.fights = history, chapters(history)
        self.speed = 1.0
        self._next_step: float | None = None  # while playing
        self.open(self.fights[-1] if self.fights else None)

    def open(self, fight: Chapter | None) -> None:
        self.fight = fight
        first, last = (fight.first + 1, fight.last) if fight else (0, len(self.history.entries))
        self.timeline = Timeline(self.history, first, last)
        self.go(first)

    def go(self, position: int) -> None:
        self.position = max(self.timeline.first, min(position, self.timeline.last))
        self.state = self.history.state_at(self.position)

    def jump(self, position: int) -> None:
        """Goes to any command of the campaign, and opens the fight that holds it."""
        if not self.timeline.first <= position <= self.timeline.last:
            holding = (each for each in self.fights if each.first < position <= each.last)
            self.open(next(holding, None))
        self.go(position)

    def step(self, direction: int, unit: str) -> None:
        kind, entries, position = STEPS[unit], self.history.entries, self.position + direction
        while kind and self.timeline.first < position < self.timeline.last:
            if any(type(event) is kind for event in entries[position - 1].events):
                break
            position += direction
        self.go(position)

    def go_to_round(self, number: str) -> None:
        for position in range(max(1, self.timeline.first), self.timeline.last + 1):
            if any(
                isinstance(event, RoundBegan) and str(event.round) == number
                for event in self.history.entries[position - 1].events
            ):
                self.go(position)
                return
        raise Refusal(f"There is no round {number[:20]} here.")

    @property
    def is_playing(self) -> bool:
        return self._next_step is not None

    def play_or_pause(self) -> None:
        self._next_step = None if self.is_playing else time.monotonic()

    def change_speed(self, direction: int) -> None:
        beyond = [speed for speed in SPEEDS[::direction] if (speed - self.speed) * direction > 0]
        self.speed = next(iter(beyond), self.speed)

    def tick(self) -> bool:
        """Takes the next step if it is playing and one is due. Returns whether it did."""
        if self._next_step is None or time.monotonic() < self._next_step:
            return False
        self.go(self.position + 1)
        at_end = self.position == self.timeline.last
        self._next_step = None if at_end else self._next_step + 1 / self.speed
        return True
