"""The sums over a forecast's fights. They don't depend on the order in which the fights end."""

from collections import Counter, defaultdict

from msgspec import Struct, field

from rules.model.creature import CreatureId
from tracker.forecast.blame import Blame
from tracker.forecast.caveats import Caveats
from tracker.forecast.fight import Bout, CharacterResult, Ending, Verdict


class Risks(Struct):
    """In how many fights each thing happened."""

    falls: int = 0
    deaths: int = 0
    level_losses: int = 0

    def add(self, *characters: CharacterResult) -> None:
        self.falls += any(each.fell for each in characters)
        self.deaths += any(each.died for each in characters)
        self.level_losses += any(each.lost_a_level for each in characters)


class Stage(Struct):
    """The sums for one of a day's encounters, over the days that got so far."""

    reached: int = 0
    won: int = 0
    hp: int = 0
    slots: int = 0
    negative_levels: int = 0
    with_a_death: int = 0

    def add(self, bout: Bout) -> None:
        self.reached += 1
        self.won += bout.verdict == "won"
        self.hp += bout.reserves.hp
        self.slots += bout.reserves.slots
        self.negative_levels += bout.reserves.negative_levels
        self.with_a_death += bout.reserves.dead > 0


class Totals(Struct):
    runs: int = 0
    rounds: int = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    anyone: Risks = field(default_factory=Risks)
    risks: dict[CreatureId, Risks] = field(default_factory=lambda: defaultdict(Risks))
    hp_left: dict[CreatureId, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    stages: dict[int, Stage] = field(default_factory=lambda: defaultdict(Stage))
    deaths: Counter[Blame] = field(default_factory=Counter)
    falls: Counter[Blame] = field(default_factory=Counter)
    gravities: list[tuple[int, ...]] = []  # for each fight, how badly it went, and its number
    caveats: Caveats = field(default_factory=Caveats)

    @property
    def mean_rounds(self) -> float:
        return self.rounds / sum(each.reached for each in self.stages.values())

    def number_at(self, percentile: int) -> int:
        """Returns the number of the fight that went worse than so many in a hundred."""
        return sorted(self.gravities)[(self.runs - 1) * percentile // 100][-1]

    def add(self, ending: Ending) -> None:
        self.runs += 1
        self.rounds += ending.rounds
        self.verdicts[ending.verdict] += 1
        self.anyone.add(*ending.characters.values())
        for who, character in ending.characters.items():
            self.risks[who].add(character)
            self.hp_left[who][character.hp_left] += 1
        for place, bout in enumerate(ending.bouts):
            self.stages[place].add(bout)
        self.deaths.update(ending.deaths)
        self.falls.update(ending.falls)
        self.gravities.append((*_gravity(ending), ending.number))


def _gravity(ending: Ending) -> tuple[int, ...]:
    party = ending.characters.values()
    return (
        ending.verdict != "won",
        sum(each.died for each in party),
        sum(each.fell + each.lost_a_level for each in party),
        -sum(each.hp_left for each in party),
    )
