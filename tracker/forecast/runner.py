"""Plays a scenario many times, and adds up what is found."""

from tracker.forecast.caveats import Caveats
from tracker.forecast.fight import Ending
from tracker.forecast.pool import Pool
from tracker.forecast.scenario import Scenario
from tracker.forecast.tally import Totals
from tracker.forecast.transcripts import Transcript
from tracker.forecast.worker import Share
from tracker.store.history import History

EXAMPLES = {"typical": 50, "bad": 95}  # Each went worse than so many fights in a hundred.


class Forecast:
    """Many fights. One thread may call `run`, while another reads `tally` or stops the pool."""

    def __init__(self, scenario: Scenario, runs: int, seed: int) -> None:
        self.scenario, self.runs, self.seed = scenario, runs, seed
        self.tally = Totals()
        self.pool = Pool()
        self._transcripts: dict[str, Transcript] = {}

    def run(self, cores: int | None = None) -> None:
        """Fills the tally. Raises Refusal if it is stopped, or can't finish."""
        scenario, seed, pool = self.scenario, self.seed, self.pool
        with pool.running(self.runs, cores):
            for ending in pool.play(Share(scenario, seed, range(self.runs)), Ending):
                self.tally.add(ending)
            (self.tally.caveats,) = pool.play(Share(scenario, seed, range(1), "caveats"), Caveats)
            for name, percentile in EXAMPLES.items():
                number = self.tally.number_at(percentile)
                share = Share(scenario, seed, range(number, number + 1), "transcripts")
                (self._transcripts[name],) = pool.play(share, Transcript)

    def example(self, name: str) -> History:
        return self._transcripts[name].history(self.scenario.state)
