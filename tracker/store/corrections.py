"""Correcting the past: later commands are decided again, with their recorded dice."""

from collections.abc import Iterable
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from rules.decide import Decided, decide
from rules.evolve import fold
from rules.model.announced import Given
from rules.model.base import CreatureId
from rules.model.commands import BringEncounter, Command, Note
from rules.model.events import Noted, Resumed
from rules.model.state import State
from rules.questions import ChoiceNeeded, RollNeeded
from rules.refusal import Refusal
from tracker.store.dice_source import TableDice
from tracker.store.history import History
from tracker.store.identities import Identities, newcomers
from tracker.store.records import Entry, command_of, entry_for

MAX_REACH = 2_000  # commands back


class Replacement(Struct, frozen=True):
    text: str
    command: Command
    dice: dict[str, tuple[Given, ...]]
    lose: tuple[str, ...]


class Dropped(Struct, frozen=True):
    """A later command that no longer applies."""

    number: int
    text: str
    reason: str


class Improvised(Struct, frozen=True):
    """The dice and choices that a command needs now, and that no one had given."""

    number: int
    text: str
    state: State  # after it
    rolls: list[tuple[RollNeeded, tuple[int, ...]]]
    choices: list[tuple[ChoiceNeeded, str]]


class Correction(Struct):
    """`entries` take the place of the corrected command and all after it, one for one."""

    state: State
    entries: list[Entry] = []
    dropped: list[Dropped] = []
    improvised: list[Improvised] = []


def locate(history: History, number: int) -> tuple[int, Entry]:
    """Finds a command that can be corrected. A negative number counts back from the last."""
    standing = len(history.entries)
    if -standing <= number < 0:
        number += standing + 1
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
    """Puts another command in the place of one or, given None, strikes it."""
    number, original = locate(history, number)
    corrector = _Corrector(history, number, generator)
    if replacement:
        corrector.amend(number, original, replacement)
    elif original.struck:
        raise Refusal(f"Command {number} is struck already. Use undo, or amend {number} COMMAND.")
    else:
        corrector.strike(number, f"struck: {original.text}")
    for later_number, entry in enumerate(history.entries[number:], start=number + 1):
        if (command := command_of(entry)) is None:
            raise Refusal(
                f"Command {later_number} can't be decided again by this version. Use set."
            )
        try:
            corrector.repeat(later_number, entry, command)
        except Refusal as refusal:
            corrector.correction.dropped.append(Dropped(later_number, entry.text, str(refusal)))
            corrector.strike(later_number, f"no longer applies: {entry.text}")
    return corrector.correction


class _Corrector:
    """Builds a correction, a command at a time. One that is refused adds nothing."""

    def __init__(self, history: History, number: int, generator: Random) -> None:
        self.correction = Correction(history.state_at(number - 1))
        self._history, self._generator = history, generator
        self._identities = Identities(history, number)

    def strike(self, number: int, text: str) -> None:
        """Puts a note in a command's place, so that the gap shows and later numbers stay."""
        note = entry_for(number, text, Note(text), (Noted(text),))
        self.correction.entries.append(replace(note, struck=True))

    def amend(self, number: int, original: Entry, new: Replacement) -> None:
        remarks = (f"Amended; it was: {original.text}",)
        self._decide(number, replace(original, remarks=remarks), new)

    def repeat(self, number: int, entry: Entry, command: Command) -> None:
        if entry.struck or self._lost_its_plan(number, entry, command):
            self._add(entry, fold(self.correction.state, entry.events))
        else:
            self._decide(number, entry, Replacement(entry.text, command, {}, ()))

    def _lost_its_plan(self, number: int, entry: Entry, command: Command) -> bool:
        """Release 1's `savefight` kept a `bring` without its plan. Its events then stand."""
        if not isinstance(command, BringEncounter):
            return False
        state = self.correction.state
        names = {each.name.casefold() for each in state.creatures.values()}
        return (
            command.name not in self._history.state_at(number - 1).encounters
            and command.name not in state.encounters
            and not any(each.name.casefold() in names for each in newcomers(entry.events))
        )

    def _decide(self, number: int, original: Entry, new: Replacement) -> None:
        state, were = self.correction.state, newcomers(original.events)

        def decided_with(ids: Iterable[CreatureId]) -> tuple[Decided, TableDice]:
            dice = TableDice(
                self._generator, new.dice, new.lose, recorded=original.events, spare=original.spare
            )
            return _decided(state, new.command, dice, ids), dice

        decided, dice = decided_with(each.who for each in were if each.who not in state.creatures)
        # Only now is it known whom the command adds, and so who each of them is.
        if are := newcomers(decided.events):
            ids = self._identities.ids_for(are, were, state)
            if ids != [each.who for each in are]:
                decided, dice = decided_with(ids)
        entry = entry_for(
            number, new.text, new.command, decided.events, dice.spare(), original.remarks
        )
        self._add(entry, decided.state)
        if dice.own_rolls or dice.own_choices:
            self.correction.improvised.append(
                Improvised(number, new.text, decided.state, dice.own_rolls, dice.own_choices)
            )

    def _add(self, entry: Entry, state: State) -> None:
        self.correction.entries.append(entry)
        self.correction.state = state


def _decided(state: State, command: Command, dice: TableDice, ids: Iterable[CreatureId]) -> Decided:
    decided = decide(state, command, dice, ids)
    if isinstance(decided, Refusal):
        raise decided
    assert isinstance(decided, Decided), "these dice ask nothing"
    return decided
