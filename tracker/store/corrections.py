"""Correcting the past: later commands are decided again, with their recorded dice."""

from collections.abc import Iterator
from itertools import chain, count
from random import Random

from msgspec import Struct

from rules.decide import Decided, decide
from rules.model.commands import Command, Note
from rules.model.events import Added, Noted, Remarked, Resumed
from rules.model.state import State
from rules.refusal import Refusal
from tracker.store.dice_source import TableDice
from tracker.store.history import History
from tracker.store.records import Entry, command_of, entry_for

MAX_REACH = 2_000  # commands back


class Replacement(Struct, frozen=True):
    text: str
    command: Command
    dice: dict[str, tuple[int, ...]]
    lose: tuple[str, ...]


class Correction(Struct, frozen=True):
    entries: tuple[Entry, ...]
    state: State
    dropped: tuple[
        tuple[int, str, str], ...
    ]  # each one's number, text, and why it no longer applies
    rerolled: tuple[tuple[int, str], ...]  # those that needed dice that they didn't before


def locate(history: History, number: int) -> tuple[int, Entry]:
    """A command that can be corrected. A negative number counts back from the last."""
    standing = len(history.entries)
    number += standing + 1 if -standing <= number < 0 else 0
    if not 1 <= number <= standing:
        raise Refusal(
            f"There is no command {number}. The log shows each one's number, up to {standing}."
        )
    if standing - number > MAX_REACH:
        raise Refusal(
            f"Command {number} is more than {MAX_REACH:,} commands back. Use set, or branch."
        )
    entry = history.entries[number - 1]
    if any(isinstance(event, Resumed) for event in entry.events):
        raise Refusal(f"Command {number} is where this log takes up its campaign. Use set.")
    return number, entry


def correct(
    history: History, number: int, replacement: Replacement | None, generator: Random
) -> Correction:
    """Put another command in the place of one, or with None strike it."""
    number, original = locate(history, number)
    state, fresh_ids = history.state_at(number - 1), count(history.state.next_id)
    entries, dropped, rerolled = [], [], []
    if replacement:
        dice_source = TableDice(
            generator, replacement.dice, replacement.lose, recorded=original.events
        )
        decided = _decide_again(state, replacement.command, original, dice_source, fresh_ids)
        dice_source.leftovers()
        events = (*decided.events, Remarked(f"Amended; it was: {original.text}"))
        entries.append(entry_for(number, replacement.text, replacement.command, events))
        state = decided.state
    elif not isinstance(command_of(original), Note):
        # A note takes its place, so the log shows the gap and later commands keep their numbers.
        text = f"struck: {original.text}"
        entries.append(entry_for(number, text, Note(text), (Noted(text),)))
    for later_number, entry in enumerate(history.entries[number:], start=number + 1):
        command, dice_source = command_of(entry), TableDice(generator, recorded=entry.events)
        if command is None:
            raise Refusal(
                f"Command {later_number} can't be decided again by this version. Use set."
            )
        try:
            decided = _decide_again(state, command, entry, dice_source, fresh_ids)
        except Refusal as refusal:
            dropped.append((later_number, entry.text, str(refusal)))
            continue
        entries.append(entry_for(later_number, entry.text, command, decided.events))
        rerolled += [(later_number, entry.text)] * bool(dice_source.fresh_rolls)
        state = decided.state
    return Correction(tuple(entries), state, tuple(dropped), tuple(rerolled))


def _decide_again(
    state: State,
    command: Command,
    original: Entry,
    dice_source: TableDice,
    fresh_ids: Iterator[int],
) -> Decided:
    known_ids = [event.who for event in original.events if isinstance(event, Added)]
    decided = decide(state, command, dice_source, chain(known_ids, fresh_ids))
    if isinstance(decided, Refusal):
        raise decided
    assert isinstance(decided, Decided), "a dice_source that asks nothing"
    return decided
