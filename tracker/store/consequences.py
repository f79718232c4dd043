"""What a correction changes in a later command, whatever rules first decided that command.

Today's rules decide the command twice, without the correction and with it. Only the difference
between the two follows from the correction, so only that is made to the recorded events.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.evolve import TOLD_ONLY, fold
from rules.model.base import CreatureId
from rules.model.events import Event, HpChanged, NonlethalChanged, Rolled, TurnBegan
from rules.model.state import State
from rules.srd.hit_points import death_threshold
from rules.stats import stats_of
from tracker.store.merging import merged

Events = tuple[Event, ...]
# Each creature's events are weighed apart from the others', as are the clock's and the remarks.
Subject = CreatureId | Literal["campaign", "words"]
_Key = tuple[Subject, type, int]  # such as Brom's second roll
_Keyed = dict[_Key, Event]

_TIMES = ("clock", "began", "since", "until")
_SUMS = frozenset({"hp", "total", "amount", "damage", "drain", "spent", "xp", *_TIMES})


class Run(Struct, frozen=True):
    """A command's events, and the state that they follow."""

    before: State
    events: Events

    @property
    def after(self) -> State:
        return fold(self.before, self.events)


def consequences(recorded: Run, plain: Run, corrected: Run) -> tuple[Events, set[Subject]]:
    """Returns the command's new events, and the subjects whose events are all by today's rules.

    Those are the ones whose course the correction changes, as when a blow now drops its target.
    """
    turns = list(_turns(recorded, plain, corrected))
    if (False, True) in turns and not any(as_recorded for as_recorded, _ in turns):
        # Only today's bonuses let the correction turn a roll, so the command runs as it did.
        compared: tuple[Events, ...] = recorded.events, (), ()
    else:
        compared = recorded.events, plain.events, corrected.events
    old, without, within = map(_by_subject, compared)
    everyone = {_subject(event) for run in (recorded, plain, corrected) for event in run.events}
    kept: dict[Subject, _Keyed] = {}
    if not any(as_recorded for as_recorded, _ in turns):
        for subject in everyone:
            course = old[subject], without[subject], within[subject]
            if _keeps_its_course(subject, *course):
                kept[subject] = dict(_moved(subject, *course, recorded.before, corrected.before))
    for who in recorded.before.creatures.keys() - corrected.before.creatures.keys():
        kept.pop(who, None)
    try:
        result = Run(corrected.before, _interleaved(recorded.events, corrected.events, kept))
        ends = [run.after for run in (recorded, plain, corrected, result)]
        kept = {subject: events for subject, events in kept.items() if _ends_alike(subject, ends)}
        result = Run(corrected.before, _interleaved(recorded.events, corrected.events, kept))
        fold(result.before, result.events)
    except LookupError:  # The record can't follow the corrected state.
        return corrected.events, everyone
    return result.events, everyone - kept.keys()


def _keyed(events: Events) -> _Keyed:
    counts: Counter[tuple[Subject, type]] = Counter()
    keyed: _Keyed = {}
    for event in events:
        kind = _subject(event), type(event)
        counts[kind] += 1
        keyed[*kind, counts[kind]] = event
    return keyed


def _subject(event: Event) -> Subject:
    who: CreatureId | None = getattr(event, "who", None)
    if who is not None and not isinstance(event, TurnBegan):
        return who
    return "words" if type(event) in TOLD_ONLY else "campaign"


def _by_subject(events: Events) -> defaultdict[Subject, _Keyed]:
    groups: defaultdict[Subject, _Keyed] = defaultdict(dict)
    for key, event in _keyed(events).items():
        groups[key[0]][key] = event
    return groups


def _turns(*runs: Run) -> Iterator[tuple[bool, bool]]:
    """Yields for each d20 roll whether the correction reverses it, as recorded and as of today."""
    old, without, within = (_keyed(run.events) for run in runs)
    for key in old.keys() & without.keys() & within.keys():
        first, plain, corrected = (_margin(each[key]) for each in (old, without, within))
        if first is not None and plain is not None and corrected is not None:
            yield (first < 0) != (first + corrected - plain < 0), (plain < 0) != (corrected < 0)


def _margin(event: Event) -> int | None:
    """Returns by how much a d20 roll beat its DC or AC."""
    if not isinstance(event, Rolled) or event.against is None or event.dice != "1d20":
        return None
    rolled = sum(event.faces) + sum(amount for _, amount in event.bonuses)
    return (event.announced.total if event.announced else rolled) - event.against


def _keeps_its_course(subject: Subject, old: _Keyed, without: _Keyed, within: _Keyed) -> bool:
    """Returns whether the correction changes at most the figures in a subject's events."""
    if without == within:
        return True
    if subject == "words" or (subject == "campaign" and list(old) != list(without)):
        return False
    # If the two part ways only within something that never happened, that changes nothing.
    never_happened = not old and list(without)[:1] == list(within)[:1]
    return never_happened or list(without) == list(within)


def _moved(
    subject: Subject, old: _Keyed, without: _Keyed, within: _Keyed, was: State, now: State
) -> Iterator[tuple[_Key, Event]]:
    """Yields a subject's recorded events, with their figures moved as the correction moves them."""
    hp = nonlethal = 0
    if isinstance(subject, int) and subject in was.creatures and subject in now.creatures:
        hp = now.creatures[subject].hp - was.creatures[subject].hp
        nonlethal = now.creatures[subject].nonlethal - was.creatures[subject].nonlethal
    for key, event in old.items():
        if key not in without:  # Today's rules have no such event to compare it with.
            new = _delayed(event, now.clock - was.clock)
            if isinstance(new, HpChanged):
                new = replace(new, hp=new.hp + hp)
            elif isinstance(new, NonlethalChanged) and new.total:
                new = replace(new, total=max(0, new.total + nonlethal))
        elif type(event) in TOLD_ONLY:  # A roll's line adds up only as a whole.
            new = event if without[key] == within[key] else within[key]
        else:
            new = merged(event, was=without[key], now=within[key], sums=_SUMS)
        if isinstance(event, HpChanged):
            hp = new.hp - event.hp
        elif isinstance(event, NonlethalChanged):
            nonlethal = new.total - event.total
        yield key, new


def _delayed(value: Any, seconds: int, field: str = "") -> Any:
    if seconds and isinstance(value, Struct):
        fields = value.__struct_fields__
        return type(value)(
            **{each: _delayed(getattr(value, each), seconds, each) for each in fields}
        )
    return value + seconds if field in _TIMES and isinstance(value, int) else value


def _ends_alike(subject: Subject, ends: list[State]) -> bool:
    """Returns whether moving a creature's figures took it over no line that the rules act on."""
    recorded, plain, corrected, result = (_standing(subject, state) for state in ends)
    return result == recorded or (recorded == plain and result == corrected)


def _standing(subject: Subject, state: State) -> tuple[bool, ...]:
    if not isinstance(subject, int) or (creature := state.creatures.get(subject)) is None:
        return ()
    death = death_threshold(creature, state.settings)
    if creature.death:
        return (creature.hp > death,)
    lines = (stats_of(creature).max_hp + 1, 1, 0, death + 1)
    spare = creature.nonlethal_to_spare
    return (
        *(creature.hp >= line for line in lines),
        spare > 0,
        spare >= 0,
        creature.nonlethal >= 0,
    )


def _interleaved(recorded: Events, corrected: Events, kept: dict[Subject, _Keyed]) -> Events:
    """Returns the kept events in their recorded order, with the other subjects' among them."""
    places = {key: place for place, key in enumerate(_keyed(recorded))}
    placed = [(places[key], event) for events in kept.values() for key, event in events.items()]
    reached = -1
    for key, event in _keyed(corrected).items():
        reached = max(reached, places.get(key, -1))
        if key[0] not in kept:
            placed.append((reached, event))
    return tuple(event for _, event in sorted(placed, key=lambda each: each[0]))
