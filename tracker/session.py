"""One GM at one campaign. The screen and `do` both send their lines here."""

import os
from contextlib import suppress
from random import Random
from typing import assert_never

from msgspec import Struct, field
from msgspec.structs import replace

from rules.decide import Asking, Decided, decide
from rules.fate import Question
from rules.model.commands import Command, Skip
from rules.model.creature import CreatureId
from rules.model.events import Event, Remarked
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.context import Context, Shelf
from tracker.grammar.parser import Parsed, parse
from tracker.grammar.requests import Correct, Import, Report, Request, Show, Step, Write
from tracker.grammar.tokens import require_short
from tracker.store.corrections import Replacement, correct, locate
from tracker.store.dealer import Answer, Dealer
from tracker.store.journal import Journal
from tracker.store.records import Amendment, Redo, Undo, entry_for
from tracker.text import printable
from tracker.views.changes import correction_lines
from tracker.views.lines import Line, listed
from tracker.views.log import narrate


class Attempt(Struct):
    """One line, and the answers given for it so far. Dropping it cancels: nothing is saved."""

    text: str
    parsed: Parsed
    remarks: list[str] = []
    answers: list[tuple[Question, Answer]] = []
    read: list[Line] = []  # what an import found, for the GM to check
    rolls_the_rest: bool = False
    confirmed_at: int | None = None  # the journal's length when the GM was shown what would happen


class Saved(Struct, frozen=True):
    """The command is on the disk. Its lines are worded only if someone asks for them."""

    before: State
    events: tuple[Event, ...] = ()
    messages: list[Line] = field(default_factory=list)

    def lines(self) -> list[Line]:
        return self.messages + narrate(self.before, self.events)


class Told(Struct, frozen=True):
    title: str
    lines: list[Line]


class Confirming(Struct, frozen=True):
    title: str
    lines: list[Line]
    journal_length: int


Outcome = Saved | Told | Show | Asking | Confirming


class Session:
    def __init__(self, journal: Journal, *, seed: int | None = None, asks: bool = False) -> None:
        """Unless the session `asks`, the program rolls every die and makes every choice."""
        self.journal = journal
        self.shelf = Shelf()
        self.selected: CreatureId | None = None
        self._seed = os.urandom(16).hex() if seed is None else str(seed)
        self._asks = asks

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def context(self) -> Context:
        return Context(self.state, self.shelf, self.selected, on_screen=self._asks)

    def begin(self, line: str) -> Attempt:
        # If the file is gone or damaged, a write says so, and `branch` must still rescue the game.
        with suppress(Refusal):
            self.journal.refresh()
        # Measured before it is tidied, or a line cut at the limit could pass for a whole one.
        require_short(line)
        text = printable(line).strip()
        return Attempt(text, parse(text, self.context))

    def run(self, line: str) -> Outcome:
        return self.advance(self.begin(line))

    def advance(self, attempt: Attempt) -> Outcome:
        """Raises Refusal, and then nothing has changed."""
        action = attempt.parsed.action
        if not isinstance(action, Request):
            return self._play(attempt, action)
        match action:
            case Step():
                return self._step(action)
            case Correct():
                return self._correct(attempt, action)
            case Import():
                return self._import(attempt, action)
            case Report():
                return Told(action.title, action.lines(self.journal.history))
            case Write():
                told = printable(action.run(self.journal.history))
                return Saved(self.state, messages=[Line(told, "good")])
            case Show():
                return action
        assert_never(action)

    def _generator(self) -> Random:
        # The same until something is saved: asking again, or cancelling, can't change the dice.
        return Random(f"{self._seed}:{self.journal.count}")

    def _play(self, attempt: Attempt, command: Command) -> Outcome:
        with self.journal.writing() as file:
            before = self.state
            if question := self._bleeding_warning(attempt, command):
                return question
            dealer = Dealer(
                self._generator(),
                attempt.parsed.dice,
                attempt.parsed.lose,
                answers=attempt.answers,
                asks_dice=self._asks and before.settings.dice == "players",
                rolls_the_rest=attempt.rolls_the_rest,
                asks_choices=self._asks,
            )
            outcome = decide(before, command, dealer)
            if isinstance(outcome, Refusal):
                raise outcome
            if not isinstance(outcome, Decided):
                return outcome
            unused = [f"Not needed, so ignored: {dice}." for dice in dealer.leftovers()]
            events = (*outcome.events, *map(Remarked, attempt.remarks + unused))
            entry = entry_for(self.journal.count + 1, attempt.text, command, events)
            self.journal.append(file, entry)
        return Saved(before, events)

    def _is_settled(self, attempt: Attempt) -> bool:
        """Whether there is no one to ask, or the GM has agreed with things as they now stand."""
        return not self._asks or attempt.confirmed_at == self.journal.count

    def _bleeding_warning(self, attempt: Attempt, command: Command) -> Confirming | None:
        if not isinstance(command, Skip) or self.state.fight or self._is_settled(attempt):
            return None
        if not (dying := [each.name for each in self.state.creatures.values() if each.dying]):
            return None
        warning = f"{listed(dying)} will bleed every round until stable or dead. Try aid NAME."
        return Confirming(
            "Let time pass for the dying?", [Line(warning, "danger")], self.journal.count
        )

    def _step(self, step: Step) -> Saved:
        with self.journal.writing() as file:
            history, before, n = self.journal.history, self.state, self.journal.count + 1
            if step.direction == "undo":
                told = f"Undid: {history.to_undo().text}"
                self.journal.append(file, Undo(n))
            else:
                told = f"Redid: {history.to_redo().text}"
                self.journal.append(file, Redo(n))
        if (current := self.state.current) and current.id != (before.current and before.current.id):
            told += f" (now {current.name}'s turn)"
        return Saved(self.state, messages=[Line(told)])

    def _import(self, attempt: Attempt, request: Import) -> Outcome:
        from tracker.arrivals import arrival, for_play, gaps, reading_lines
        from tracker.importers.files import read_file

        readings = for_play(read_file(request.path))
        if request.count:
            readings = [replace(each, count=request.count) for each in readings]
        attempt.remarks, attempt.read = gaps(readings), reading_lines(readings)
        if request.to_library:
            paths = [self.shelf.library.add(each.sheet) for each in readings]
            told = f"Kept in {paths[0].parent}: {listed(each.sheet.name for each in readings)}."
            return Saved(self.state, messages=[Line(told, "good"), *map(Line, attempt.remarks)])
        return self._play(attempt, arrival(self.state, readings, request.side))

    def _correct(self, attempt: Attempt, request: Correct) -> Outcome:
        with self.journal.writing() as file:
            history, before = self.journal.history, self.state
            number, original = locate(history, request.number)
            replacement = None if request.text is None else self._replacement(request.text, number)
            correction = correct(history, number, replacement, self._generator())
            title = f"Strike #{number} {original.text}"
            if replacement:
                title = f"Amend #{number} {original.text} → {replacement.text}"
            lines = correction_lines(before, correction)
            if not self._is_settled(attempt):
                return Confirming(f"{title}?", lines, self.journal.count)
            n = self.journal.count + 1
            self.journal.append(file, Amendment(n, attempt.text, number - 1, correction.entries))
        return Saved(before, messages=[Line(f"{title}: done."), *lines])

    def _replacement(self, text: str, number: int) -> Replacement:
        """Names in it mean what they meant back then."""
        then = self.journal.history.state_at(number - 1)
        parsed = parse(text, Context(then, self.shelf, on_screen=self._asks))
        if isinstance(parsed.action, Request):
            raise Refusal(f"'{text.split()[0]}' can't stand in the past. Use a command of play.")
        return Replacement(text, parsed.action, parsed.dice, parsed.lose)
