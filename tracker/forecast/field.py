"""One fight in progress: its state and dice, and what has befallen whom."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from rules.abilities.filters import fights_for_foes
from rules.decide import Decided
from rules.model.commands import Command
from rules.model.creature import Creature, CreatureId
from rules.model.events import (
    AbilityChanged,
    Added,
    Compelled,
    Died,
    EffectBegan,
    EffectEnded,
    Event,
    HpChanged,
    LevelChanged,
    RisingChanged,
)
from rules.model.state import State
from tracker.forecast.dice import ForecastDice, decided, tried
from tracker.forecast.fighters import Fighter, Fighters, gives_moves
from tracker.forecast.standing import Standing, standing_of

_NOTED = frozenset({
    AbilityChanged, Added, Compelled, Died, EffectBegan, EffectEnded, HpChanged, LevelChanged,
    RisingChanged,
})  # fmt: skip


class Battlefield:
    def __init__(self, state: State, fighters: Fighters, random: Random) -> None:
        self.state, self.random = state, random
        self.log: list[tuple[Command, tuple[Event, ...]]] = []
        self.noted: list[Event] = []  # all that the blame for a fall is worked out from
        self.party = tuple(each.id for each in state.party if not each.death)
        self.is_over = False
        self.quarry: dict[CreatureId, CreatureId] = {}  # whom each has chosen to attack
        self.fallen = {who for who, each in state.creatures.items() if each.hp < 0}
        self.drained: set[CreatureId] = set()  # who have lost a level
        self.just_died: list[CreatureId] = []
        self.due_to_rise: list[CreatureId] = []
        self.unmoved: set[tuple[CreatureId, str]] = set()  # whom a gaze or an aura can't affect
        self.boosts_given = Counter[CreatureId]()  # in this fight
        self._reshaped: set[CreatureId] = set()  # whose moves an effect has changed
        self._dice = ForecastDice(random.random)
        self._compelled: dict[CreatureId, Compelled] = {}
        self._places: dict[CreatureId, tuple[bool, Standing]] = {}  # on the foes' side or not
        self._take_stock({})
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
        before, self.state = self.state, outcome.state
        self.log.append((command, outcome.events))
        if outcome.is_uneventful:
            return
        self._take_stock(before.creatures)
        for event in outcome.events:
            if type(event) not in _NOTED:
                continue
            self.noted.append(event)
            if type(event) is HpChanged and event.hp < 0:
                self.fallen.add(event.who)
            elif type(event) is Died:
                self.fallen.add(event.who)
                self.just_died.append(event.who)
            elif type(event) is LevelChanged and event.cause == "lost":
                self.drained.add(event.who)
            elif type(event) is RisingChanged and event.rising and not event.rising.due:
                self.due_to_rise.append(event.who)
            elif type(event) is Compelled:
                self._compelled[event.who] = event
            elif type(event) is EffectBegan and gives_moves(event.effect):
                self._reshaped.add(event.who)
                self._fighters.pop(event.who, None)
            elif type(event) is EffectEnded and event.who in self._reshaped:
                self._fighters.pop(event.who, None)

    def _take_stock(self, before: Mapping[CreatureId, Creature]) -> None:
        """Sorts everyone by side and standing. Those who are as they were keep their places."""
        places = {
            who: self._places[who]
            if before.get(who) is each
            else (fights_for_foes(each), standing_of(each))
            for who, each in self.state.creatures.items()
        }
        if places == self._places:
            return
        self._places = places
        self._sides: dict[bool, tuple[list[CreatureId], ...]]
        self._sides = {False: ([], [], []), True: ([], [], [])}
        for who, (foes, standing) in places.items():
            self._sides[foes][standing].append(who)
        friends, enemies = ({*able, *hindered} for able, hindered, _ in self._sides.values())
        self.party_is_out = not friends
        self.foes_are_out = enemies.issubset(self.party)  # The dominated don't keep them going.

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
        return self._places[who][1] if who in self._places else Standing.OUT

    def side(self, *, foes: bool) -> list[Creature]:
        return [self.creature(who) for who, place in self._places.items() if place[0] == foes]

    def survivors(self) -> list[Creature]:
        """Returns the living characters, on whichever side they now are."""
        return [each for each in map(self.creature, self.party) if not each.death]

    def friends(self, who: CreatureId) -> list[Creature]:
        return self.side(foes=self._places[who][0])

    def enemies(self, who: CreatureId) -> tuple[list[CreatureId], list[CreatureId]]:
        """Returns its enemies who can fight, and those who are hindered."""
        able, hindered, _ = self._sides[not self._places[who][0]]
        return list(able), list(hindered)
