"""One fight in progress: its state and dice, and what has befallen whom."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from rules.abilities.filters import fights_for_foes
from rules.decide import UNEVENTFUL, Decided
from rules.model.commands import Command
from rules.model.creature import Creature, CreatureId
from rules.model.events import (
    Compelled,
    Died,
    EffectBegan,
    EffectEnded,
    Event,
    HpChanged,
    LevelChanged,
)
from rules.model.state import State
from tracker.forecast.dice import ForecastDice, decided, tried
from tracker.forecast.fighters import Fighter, Fighters, gives_moves
from tracker.forecast.standing import Standing, standing_of


class Battlefield:
    def __init__(self, state: State, fighters: Fighters, random: Random) -> None:
        self.state, self.random = state, random
        self.log: list[tuple[Command, tuple[Event, ...]]] = []
        self.party = tuple(each.id for each in state.party if not each.death)
        self.is_over = False
        self.quarry: dict[CreatureId, CreatureId] = {}  # whom each has chosen to attack
        self.fallen = {who for who, each in state.creatures.items() if each.hp < 0}
        self.drained: set[CreatureId] = set()  # who have lost a level
        self.just_died: list[CreatureId] = []
        self.boosts_given = Counter[CreatureId]()  # in this fight
        self._reshaped: set[CreatureId] = set()  # whose moves an effect has changed
        self._dice = ForecastDice(random.random)
        self._compelled: dict[CreatureId, Compelled] = {}
        self._standings: dict[CreatureId, tuple[Creature, Standing]] = {}
        self._sides: dict[bool, tuple[list[CreatureId], ...]] = {}  # until something happens
        self._at_first, self._all_fighters = state.creatures, fighters
        self._fighters = {who: fighters.of(each) for who, each in state.creatures.items()}

    def attempt(self, command: Command) -> bool:
        """Plays the command if the rules allow it, and tells whether they did."""
        outcome = tried(self.state, command, self._dice)
        if isinstance(outcome, Decided):
            self._record(command, outcome)
        return isinstance(outcome, Decided)

    def play(self, command: Command) -> None:
        """Plays a command that the fight can't go on without, and raises any refusal."""
        self._record(command, decided(self.state, command, self._dice))

    def _record(self, command: Command, outcome: Decided) -> None:
        self.state = outcome.state
        self.log.append((command, outcome.events))
        for event in outcome.events:
            if type(event) in UNEVENTFUL:
                continue
            self._sides.clear()
            if type(event) is HpChanged and event.hp < 0:
                self.fallen.add(event.who)
            elif type(event) is Died:
                self.fallen.add(event.who)
                self.just_died.append(event.who)
            elif type(event) is LevelChanged and event.cause == "lost":
                self.drained.add(event.who)
            elif type(event) is Compelled:
                self._compelled[event.who] = event
            elif type(event) is EffectBegan and gives_moves(event.effect):
                self._reshaped.add(event.who)
                self._fighters.pop(event.who, None)
            elif type(event) is EffectEnded and event.who in self._reshaped:
                self._fighters.pop(event.who, None)

    @property
    def round(self) -> int:
        return self.state.fight.round if self.state.fight else 0

    def creature(self, who: CreatureId) -> Creature:
        return self.state.creatures[who]

    def fighter(self, who: CreatureId) -> Fighter:
        if who not in self._fighters:
            creature = self.creature(who)
            if who in self._reshaped:  # Each mix of passing changes would need trials of its own.
                first = self._at_first.get(who, creature)
                kept = (each for each in first.effects if not gives_moves(each))
                creature = replace(first, effects=(*kept, *filter(gives_moves, creature.effects)))
            self._fighters[who] = self._all_fighters.of(creature)
        return self._fighters[who]

    def compulsion(self, who: CreatureId) -> Compelled | None:
        """Returns what confusion has made of the creature's turn, and forgets it."""
        return self._compelled.pop(who, None)

    def standing(self, who: CreatureId) -> Standing:
        creature = self.state.creatures.get(who)
        if creature is None:
            return Standing.OUT
        # Everyone's is asked for several times a turn, and few creatures have changed.
        known = self._standings.get(who)
        if known is None or known[0] is not creature:
            known = self._standings[who] = creature, standing_of(creature)
        return known[1]

    def side(self, *, foes: bool) -> list[Creature]:
        return [each for each in self.state.creatures.values() if fights_for_foes(each) == foes]

    def survivors(self) -> list[Creature]:
        """Returns the living characters, on whichever side they now are."""
        return [each for each in map(self.creature, self.party) if not each.death]

    def friends(self, who: CreatureId) -> list[Creature]:
        return self.side(foes=fights_for_foes(self.creature(who)))

    def enemies(self, who: CreatureId) -> tuple[list[CreatureId], list[CreatureId]]:
        """Returns its enemies who can fight, and those who are hindered."""
        able, hindered, _ = self._by_standing(foes=not fights_for_foes(self.creature(who)))
        return list(able), list(hindered)

    def _by_standing(self, *, foes: bool) -> tuple[list[CreatureId], ...]:
        if foes not in self._sides:
            self._sides[foes] = [], [], []
            for each in self.side(foes=foes):
                self._sides[foes][self.standing(each.id)].append(each.id)
        return self._sides[foes]

    def is_beaten(self, *, foes: bool) -> bool:
        """Tells whether a side is out. A dominated character doesn't keep the foes' going."""
        able, hindered, _ = self._by_standing(foes=foes)
        return all(who in self.party for who in able + hindered) if foes else not (able or hindered)
