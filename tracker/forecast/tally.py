"""The sums over a forecast's fights. They don't depend on the order in which the fights end."""

from collections import Counter, defaultdict

from msgspec import Struct, field

from rules.model.creature import CreatureId
from tracker.forecast.caveats import Caveats
from tracker.forecast.fight import CharacterResult, Ending, Verdict


class Risks(Struct):
    """In how many fights each thing happened."""

    falls: int = 0
    deaths: int = 0
    level_losses: int = 0

    def add(self, *characters: CharacterResult) -> None:
        self.falls += any(each.fell for each in characters)
        self.deaths += any(each.died for each in characters)
        self.level_losses += any(each.lost_a_level for each in characters)


class Totals(Struct):
    runs: int = 0
    rounds: int = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    anyone: Risks = field(default_factory=Risks)
    risks: dict[CreatureId, Risks] = field(default_factory=lambda: defaultdict(Risks))
    hp_left: dict[CreatureId, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    caveats: Caveats = field(default_factory=Caveats)

    def add(self, ending: Ending) -> None:
        self.runs += 1
        self.rounds += ending.rounds
        self.verdicts[ending.verdict] += 1
        self.anyone.add(*ending.characters.values())
        for who, character in ending.characters.items():
            self.risks[who].add(character)
            self.hp_left[who][character.hp_left] += 1
