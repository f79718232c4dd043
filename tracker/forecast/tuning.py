"""The most of one creature that an encounter can hold within a risk.

Each count meets the fights of a full forecast in their order, and only until it is plain on which
side of the limit that forecast would fall.
"""

from collections import defaultdict
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from rules.encounters import with_count
from rules.model.state import Recruit, State
from tracker.forecast.caveats import Caveats
from tracker.forecast.chances import interval
from tracker.forecast.fight import Ending
from tracker.forecast.pool import Pool
from tracker.forecast.scenario import MAX_FIGHTERS, Scenario, scenario_for, starting_state
from tracker.forecast.tally import Totals
from tracker.forecast.worker import Share

RISKS = {"falls": "falls", "dies": "deaths", "loses-level": "level_losses"}  # fields of `Risks`
_GLANCE = 20  # fights, to see roughly where a count stands
_ERRORS = 3.0  # standard errors. The figures are looked at many times, so two would mislead.


class Goal(Struct, frozen=True):
    encounter: str
    recruit: Recruit
    risk: str  # one of `RISKS`
    limit: int  # per cent


class Tuning:
    """One thread may call `run`, while another reads `tried` or stops the pool."""

    def __init__(self, state: State, goal: Goal, runs: int, seed: int) -> None:
        self.goal, self.runs, self.seed, self._state = goal, runs, seed, state
        self.tried: dict[int, Totals] = defaultdict(Totals)
        self.count = 0
        self.caveats = Caveats()
        self.pool = Pool()
        scenario_for(state, [goal.encounter])  # It refuses one that isn't planned.
        everyone = starting_state(self._scenario(1)).creatures.values()
        self.most = 1 + MAX_FIGHTERS - sum(not each.death for each in everyone)
        self._has_others = sum(each.side == "foe" for each in everyone) > 1

    def happened(self, count: int) -> int:
        """Returns in how many of the fights against that many the risk came about."""
        return int(getattr(self.tried[count].anyone, RISKS[self.goal.risk]))

    def run(self, cores: int | None = None) -> None:
        with self.pool.running(self.runs, cores):
            count = self._first_guess()
            if count and not self._is_within(count):
                count = next((n for n in range(count - 1, 0, -1) if self._is_within(n)), 0)
            else:
                while count < self.most and self._is_within(count + 1):
                    count += 1
            if count > 1 or self._has_others:  # The count below is shown too.
                self._play_up_to(max(0, count - 1), max(_GLANCE, self.runs // 8))
            share = Share(self._scenario(max(1, count)), self.seed, range(1), "caveats")
            (self.caveats,) = self.pool.play(share, Caveats)
        self.count = count

    def _first_guess(self) -> int:
        """Doubles the count until it looks too hard, and then halves the gap."""
        easy, hard = 0, 1
        while hard <= self.most and self._glance_at(hard):
            easy, hard = hard, min(2 * hard, self.most + 1)
        while hard - easy > 1:
            middle = (easy + hard) // 2
            easy, hard = (middle, hard) if self._glance_at(middle) else (easy, middle)
        return easy

    def _glance_at(self, count: int) -> bool:
        """Tells whether a few fights make the count look easy enough."""
        if not (count or self._has_others):
            return True
        self._play_up_to(count, _GLANCE)
        return 100 * self.happened(count) <= self.goal.limit * self.tried[count].runs

    def _is_within(self, count: int) -> bool:
        limit = self.goal.limit / 100
        self._play_up_to(count, _GLANCE)
        while (played := self.tried[count].runs) < self.runs:
            # The fights that are played already are part of the whole, and can't change.
            errors = _ERRORS * sqrt(1 - played / self.runs)
            lowest, highest = interval(self.happened(count), played, errors)
            if highest <= limit or max(lowest, self.happened(count) / self.runs) > limit:
                break
            self._play_up_to(count, played + max(_GLANCE, played // 4))
        return self._glance_at(count)

    def _play_up_to(self, count: int, fights: int) -> None:
        tally = self.tried[count]
        if numbers := range(tally.runs, min(fights, self.runs)):
            for ending in self.pool.play(Share(self._scenario(count), self.seed, numbers), Ending):
                tally.add(ending)

    def _scenario(self, count: int) -> Scenario:
        plans, name = self._state.encounters, self.goal.encounter
        planned = {**plans, name: with_count(plans[name], self.goal.recruit, count)}
        return scenario_for(replace(self._state, encounters=planned), [name])
