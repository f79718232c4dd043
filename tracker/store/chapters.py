"""Fights are chapters of a campaign's log."""

from msgspec import Struct
from msgspec.structs import replace

from rules.model.commands import BringEncounter, PrepareEncounter
from rules.model.events import FightBegan, FightEnded, Resumed
from rules.refusal import Refusal
from tracker.store.history import History
from tracker.store.records import Entry, command_of


class Chapter(Struct, frozen=True):
    """`history.entries[first:last]` runs from `start` to `end`, or to the present."""

    number: int
    title: str
    first: int
    last: int


def chapters(history: History) -> list[Chapter]:
    found: list[Chapter] = []
    for position, entry in enumerate(history.entries):
        for event in entry.events:
            if type(event) is FightBegan:
                found.append(Chapter(len(found) + 1, event.title, position, len(history.entries)))
            elif type(event) is FightEnded and found:
                found[-1] = Chapter(len(found), found[-1].title, found[-1].first, position + 1)
    return found


def chapter(history: History, number: int | None) -> Chapter:
    """Returns the fight of that number, or the latest."""
    found = chapters(history)
    if not found:
        raise Refusal("This campaign has had no fight yet.")
    if number is not None and not 1 <= number <= len(found):
        raise Refusal(f"There is no fight {number}. They run from 1 to {len(found)}.")
    return found[(number or len(found)) - 1]


def standalone(history: History, fight: Chapter) -> list[Entry]:
    """Returns one fight as a log of its own, with the planned encounters that it brings."""
    kept, brought = [], set()
    for entry in reversed(history.entries[fight.first : fight.last]):
        match command_of(entry):
            case BringEncounter(name):
                brought.add(name)
            case PrepareEncounter(name, recruits) if name not in brought or not recruits:
                brought.discard(name)  # Plans from before this `unplan` were never brought.
                continue
        if not entry.struck:
            kept.append(entry)
    before = history.state_at(fight.first)
    encounters = {name: foes for name, foes in before.encounters.items() if name in brought}
    opening = Entry(1, "as the fight begins", (Resumed(replace(before, encounters=encounters)),))
    return [opening, *reversed(kept)]
