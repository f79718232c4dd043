"""Stands in for what a lost command began, so that the commands after it can be kept."""

from collections import defaultdict
from collections.abc import Container, Iterator

from msgspec.structs import replace

from rules.evolve import evolve
from rules.limits import MAX_NUMBER
from rules.model import events as e
from rules.model.base import CreatureId
from rules.model.creature import Seat
from rules.model.sheet import Sheet
from rules.model.state import State
from tracker.store.history import History
from tracker.store.records import Amendment, Entry, Record

_GROUPS = ("targets", "about", "resting", "beaten", "lost_to")  # the fields that list creatures


def with_stand_ins(records: list[Record], gaps: Container[int]) -> list[Record]:
    """Adds a hidden creature for each that was never added, at the last gap before it is named."""
    known: set[CreatureId] = set()
    missing: defaultdict[int | None, list[CreatureId]] = defaultdict(list)
    hp: dict[CreatureId, int] = {}
    gap = None
    for position, record in enumerate(records):
        gap = position if position in gaps else gap
        for event in (event for entry in _entries(record) for event in entry.events):
            if isinstance(event, e.Resumed):
                known.update(event.state.creatures)
            elif isinstance(event, e.Added):
                known.add(event.who)
            elif isinstance(event, e.HpChanged):
                hp.setdefault(event.who, event.hp + event.amount * (event.cause == "damage"))
            missing[gap] += (new := sorted(_named(event) - known))
            known.update(new)
    return [
        replace(record, events=(*(_stand_in(who, hp) for who in missing[position]), *record.events))
        if isinstance(record, Entry) and position in missing
        else record
        for position, record in enumerate(records)
    ]


def _entries(record: Record) -> tuple[Entry, ...]:
    if isinstance(record, Amendment):
        return record.entries
    return (record,) if isinstance(record, Entry) else ()


def _named(event: e.Event) -> set[CreatureId]:
    singly = (getattr(event, field, None) for field in ("who", "target", "by"))
    groups = (getattr(event, field, ()) for field in _GROUPS)
    return {who for who in singly if isinstance(who, int)}.union(*groups)


def _stand_in(who: CreatureId, hp: dict[CreatureId, int]) -> e.Added:
    sheet = Sheet(f"Unknown {who}", min(max(1, hp.get(who, 1)), MAX_NUMBER))
    return e.Added(who, sheet.name, "foe", sheet, hidden=True)


def fitted(history: History, record: Record) -> tuple[Record, int]:
    """Returns a record that can follow the history, and how many events had to be left out."""
    keep = record.keep if isinstance(record, Amendment) else len(history.entries)
    state, entries, left_out = history.state_at(min(keep, len(history.entries))), [], 0
    for entry in _entries(record):
        events = []
        for event in entry.events:
            if not isinstance(event, e.Added) and _is_about_nobody(state, event):
                left_out += 1
                continue
            for each in (*_groundwork(state, event), event):
                state = evolve(state, each)
                events.append(each)
        entries.append(replace(entry, events=tuple(events)))
    if isinstance(record, Amendment):
        return replace(record, entries=tuple(entries)), left_out
    return entries[0] if entries else record, left_out


def _is_about_nobody(state: State, event: e.Event) -> bool:
    return getattr(event, "who", None) not in (None, *state.creatures)


def _groundwork(state: State, event: e.Event) -> Iterator[e.Event]:
    """Yields the fight and the place in its order that a round or a turn takes for granted."""
    if isinstance(event, e.RoundBegan | e.TurnBegan | e.FightEnded) and not state.fight:
        yield from (e.FightBegan(""), e.RoundBegan(1, state.clock))
    if isinstance(event, e.TurnBegan) and event.who and not state.creatures[event.who].seat:
        yield e.Seated(
            event.who, Seat((*event.cursor, 0, 0, 0)[: max(3, len(event.cursor))], 1), "initiative"
        )
