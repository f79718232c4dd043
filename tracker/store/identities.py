"""Keeps the ids of creatures and effects through a correction, as later commands use them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from rules.model.base import CreatureId
from rules.model.events import Added, EffectBegan, Event
from rules.model.state import State
from tracker.store.history import History

_Kinds = dict[str, list[Added]]  # creatures, by the name on their sheet


def newcomers(events: Iterable[Event]) -> list[Added]:
    return [event for event in events if isinstance(event, Added)]


class Identities:
    def __init__(self, history: History, number: int) -> None:
        """Prepares for a correction of the command of that number."""
        # Both runs of a command must give the same new id to the same new thing.
        self._fresh: dict[object, int] = defaultdict(count(history.state.next_id).__next__)
        later = newcomers(event for entry in history.entries[number:] for event in entry.events)
        # A character who now joins sooner is still that character.
        self._characters = {_kind(each): each.who for each in later[::-1] if each.side == "party"}

    def for_effects(self, number: int, events: Iterable[Event]) -> Callable[[CreatureId, str], int]:
        """Returns what gives ids to the effects of one run of a command, which had these events."""
        known, given = defaultdict(list), Counter[tuple[CreatureId, str]]()
        for event in events:
            if isinstance(event, EffectBegan):
                known[event.who, event.effect.name].append(event.effect.id)

        def effect_id(who: CreatureId, name: str) -> int:
            ids, position = known[who, name], given[who, name]
            given[who, name] += 1
            return (
                ids[position] if position < len(ids) else self._fresh[number, who, name, position]
            )

        return effect_id

    def for_creatures(
        self, number: int, are: list[Added], were: list[Added], state: State
    ) -> list[CreatureId]:
        """Returns an id for each creature that a command now adds, given those it added before."""
        old, new = _by_kind(were), _by_kind(are)
        ids: dict[CreatureId, CreatureId] = {}
        taken = set(state.creatures)
        for position, (kind, group) in enumerate(new.items()):
            known = self._known(kind, group, old) or _stood_in_for(position, old, new)
            for each, who in zip(group, known, strict=False):
                if who not in taken:
                    ids[each.who] = who
                    taken.add(who)
        return [ids.get(each.who) or self._fresh[number, place] for place, each in enumerate(are)]

    def _known(self, kind: str, group: list[Added], old: _Kinds) -> list[CreatureId]:
        """Returns the ids that this kind had, in order, since a correction may renumber them."""
        if kind in old:
            return [each.who for each in old[kind]]
        for earlier in old.values():
            for each in earlier:
                if each.name.casefold() == kind:  # Of Goblin x3, only "Goblin 2" is left.
                    return [each.who]
        if group[0].side == "party" and kind in self._characters:
            return [self._characters[kind]]
        return []


def _kind(creature: Added) -> str:
    return creature.sheet.name.casefold()


def _by_kind(creatures: list[Added]) -> _Kinds:
    kinds: _Kinds = {}
    for each in creatures:
        kinds.setdefault(_kind(each), []).append(each)
    return kinds


def _stood_in_for(position: int, old: _Kinds, new: _Kinds) -> list[CreatureId]:
    """Returns the ids of the kind that a new kind replaces, as when Bromm is amended to Brom.

    Among several characters it returns none, as that would be a guess at whose wounds are whose.
    """
    if len(old) != len(new):
        return []
    kind, group = list(old.items())[position]
    if kind in new or (len(old) > 1 and group[0].side == "party"):
        return []
    return [each.who for each in group]
