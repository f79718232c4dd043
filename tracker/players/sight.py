"""Who the players can see, under what name, and whose turn it seems to be."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.model.creature import Creature, CreatureId
from rules.model.events import Relabelled
from rules.model.keywords import SURRENDERED
from rules.model.state import State
from rules.sightings import in_sight
from rules.srd.initiative import seat_of
from rules.srd.order import still_to_act, stops_play
from rules.stats import Stats
from tracker.store.records import Entry
from tracker.views.public_names import public_names

HealthWord = Literal["unhurt", "hurt", "badly hurt", "down"]


def health_of(stats: Stats) -> HealthWord:
    """Sums up its health. Nonlethal damage looks like any other, and the dying look dead."""
    creature = stats.creature
    if creature.death or "unconscious" in stats.conditions:
        return "down"
    left = creature.hp - creature.nonlethal
    if left >= stats.max_hp:
        return "unhurt"
    return "hurt" if 2 * left > stats.max_hp else "badly hurt"


def without_secrets(creature: Creature) -> Creature:
    """Returns the creature as it would be without its secret effects, down to its hit points."""
    if not any(effect.secret for effect in creature.effects):
        return creature
    known = replace(creature, effects=tuple(each for each in creature.effects if not each.secret))
    stats = Stats(known)
    hp = creature.hp + stats.hp_shift - Stats(creature).hp_shift
    # Nobody may seem to stand while down, or the reverse: from 0 hp down the truth is told.
    if min(hp, creature.hp) <= 0:
        hp = creature.hp
    return replace(known, hp=min(hp, stats.max_hp))


def _is_a_prisoner(foe: Creature) -> bool:
    return any(SURRENDERED in each.conditions for each in foe.effects)


def takes_turns(creature: Creature) -> bool:
    if creature.side == "foe":
        return health_of(Stats(without_secrets(creature))) != "down"
    return not creature.death


class SeenTurn(Struct, frozen=True):
    round: int
    who: CreatureId
    next: CreatureId | None


class Sight:
    def __init__(self, later: Iterable[Entry] = ()) -> None:
        """Notes what the GM hides or renames in `later` commands, to keep it from the past too."""
        events = (event for entry in later for event in entry.events)
        self._last_labels = {event.who: event for event in events if type(event) is Relabelled}
        self._named: tuple[object, dict[CreatureId, str]] = None, {}

    def sees(self, state: State, creature: Creature) -> bool:
        if not in_sight(state, creature) or self._last_labels.get(creature.id, creature).hidden:
            return False
        return creature.side != "foe" or creature.seat is not None or _is_a_prisoner(creature)

    def names(self, state: State) -> dict[CreatureId, str]:
        """Returns what the players call each creature."""
        # Whatever changes a name or a number also renews the sightings.
        if self._named[0] is not state.sightings:
            labels = {who: self._label(each) for who, each in state.creatures.items()}
            self._named = state.sightings, public_names(state, labels)
        return self._named[1]

    def seen(self, state: State) -> dict[CreatureId, str]:
        """Returns the names of only those that the players see, in the order of any fight."""
        names = self.names(state)
        in_order = (each.id for each in state.order if state.fight and each.id in names)
        listed = dict.fromkeys([*in_order, *names])
        return {who: names[who] for who in listed if self.sees(state, state.creatures[who])}

    def _label(self, creature: Creature) -> str | None:
        last = self._last_labels.get(creature.id, creature)
        return None if last.hidden else creature.public_name or last.public_name or last.name

    def turn(self, state: State) -> SeenTurn | None:
        """Returns the turn as players see it.

        While a hidden creature acts, it stays where it was.
        """
        if state.fight is None:
            return None
        waiting = still_to_act(state)
        coming = (
            each for each in waiting + state.order if self.sees(state, each) and takes_turns(each)
        )
        if state.current and self.sees(state, state.current):
            holder, in_round = state.current, state.fight.round
        elif latest := self._latest_to_act(state):
            holder, in_round = latest, seat_of(latest).acted
        elif first := next(coming, None):
            holder = first
            in_round = state.fight.round if first in waiting else state.fight.round + 1
        else:
            return None
        following = next((each.id for each in coming if each.id != holder.id), None)
        return SeenTurn(in_round, holder.id, following)

    def _latest_to_act(self, state: State) -> Creature | None:
        have_acted = (
            each
            for each in state.order
            if self.sees(state, each)
            and seat_of(each).turns
            and (each.death or stops_play(each))  # Play passes over a fallen foe at once.
        )
        return max(
            have_acted, key=lambda each: (seat_of(each).acted, seat_of(each).place), default=None
        )
