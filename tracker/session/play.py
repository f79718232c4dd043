"""One GM at one campaign. What the screen's first frame doesn't need is imported late."""

import os
from contextlib import suppress
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from rules.model.commands import Add, Apply, Cast, Command, Skip
from rules.model.creature import CreatureId
from rules.model.state import State
from rules.questions import Asking
from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.requests import (
    Correct,
    Export,
    Import,
    RenewCreatures,
    Report,
    Request,
    RunForecast,
    Show,
    UndoRedo,
    Write,
)
from tracker.grammar.tokens import require_short
from tracker.session.replies import AskingSide, Attempt, Background, Confirming, Reply, Saved
from tracker.store.dice_source import TableDice
from tracker.store.history import History
from tracker.store.journal import Journal
from tracker.store.records import entry_for
from tracker.system.text import printable
from tracker.views.lines import Line, listed

if TYPE_CHECKING:
    from tracker.session.questions import Questions
    from tracker.session.user_files import UserFiles


class Session:
    def __init__(self, journal: Journal, *, seed: int | None = None, asks: bool = False) -> None:
        """Opens a session. Unless it `asks`, the program rolls every die and makes every choice."""
        self.journal = journal
        self.selected: CreatureId | None = None
        self.questions: Questions | None = None  # those of the command that waits for answers
        self.at_phones: frozenset[CreatureId] = frozenset()  # whose players answer for themselves
        self._seed = os.urandom(16).hex() if seed is None else str(seed)
        self._asks = asks
        self._forecast_examples: dict[str, History] = {}

    def to_replay(self, example: str) -> History:
        """Returns the campaign's history, or one of the last forecast's fights."""
        if example and example not in self._forecast_examples:
            raise Refusal(f"A {example} fight comes from a forecast. Run forecast first.")
        if not (example or self.journal.history.entries):
            raise Refusal("There is nothing to replay yet.")
        return self._forecast_examples[example] if example else self.journal.history

    @cached_property
    def user_files(self) -> "UserFiles":
        from tracker.session.user_files import UserFiles

        return UserFiles()

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def context(self) -> Context:
        self.user_files.look_again()
        return Context(self.state, self.user_files, self.selected, on_screen=self._asks)

    def begin(self, line: str) -> Attempt:
        from tracker.grammar.parser import parse

        # If the file is gone or damaged, a write says so, and `branch` must still rescue the game.
        with suppress(Refusal):
            self.journal.refresh()
        # Measured before it is tidied, or a line cut at the limit could pass for a whole one.
        require_short(line)
        text = printable(line).strip()
        return Attempt(text, parse(text, self.context))

    def run(self, line: str) -> Reply:
        return self.advance(self.begin(line))

    def advance(self, attempt: Attempt) -> Reply:
        """Carries the attempt as far as it can go. If it is refused, nothing has changed."""
        earlier, self.questions = self.questions, None
        reply = self._carry_out(attempt)
        if isinstance(reply, Asking):
            self._ask(attempt, reply, earlier)
        return reply

    def _ask(self, attempt: Attempt, asking: Asking, earlier: "Questions | None") -> None:
        from tracker.session.questions import Questions, asked_together

        command, together = attempt.parsed.action, {}
        if self.at_phones and not isinstance(command, Request):
            together = asked_together(self.state, command, partial(self._dice_for, attempt))
        self.questions = earlier if earlier and earlier.attempt is attempt else Questions(attempt)
        self.questions.ask(self.state, together or {asking.question: None})

    def _carry_out(self, attempt: Attempt) -> Reply:
        action = attempt.parsed.action
        if not isinstance(action, Request):
            return self._play(attempt, action)
        from tracker.session.corrections import undo_or_redo
        from tracker.session.files import recap_writer, write
        from tracker.session.reports import report

        match action:
            case UndoRedo():
                return undo_or_redo(self.journal, action)
            case Correct():
                return self._correct(attempt, action)
            case RenewCreatures():
                return self._renew(attempt)
            case Import():
                return self._import(attempt, action)
            case RunForecast():
                from tracker.session.forecasts import forecast_report

                slow = forecast_report(action, self.state, self._forecast_examples)
                return slow if self._asks else slow.work()
            case Report():
                return report(action, self.journal.history)
            case Export(path) if self._asks:
                return Background(f"Writing {path}…", recap_writer(action, self.journal.history))
            case Write():
                told = printable(write(action, self.journal.history, self.user_files))
                return Saved(self.state, messages=[Line(told, "good")])
            case Show():
                return action
        assert_never(action)

    def _next_seed(self) -> str:
        # The same until something is saved: asking again, or cancelling, can't change the dice.
        return f"{self._seed}:{self.journal.count}"

    def _dice_for(self, attempt: Attempt) -> TableDice:
        attempt.seed = attempt.seed or self._next_seed()
        return TableDice(
            Random(attempt.seed),
            attempt.parsed.dice,
            attempt.parsed.lose,
            answers=attempt.answers,
            asks_dice=self._asks and self.state.settings.dice != "program",
            rolls_the_rest=attempt.rolls_the_rest,
            asks_choices=self._asks,
            at_phones=self.at_phones,
        )

    def _play(self, attempt: Attempt, command: Command) -> Reply:
        from rules.decide import decide

        with self.journal.writing() as file:
            before = self.state
            if question := self._skip_warning(attempt, command):
                return question
            dice_source = self._dice_for(attempt)
            outcome = decide(before, command, dice_source)
            if isinstance(outcome, Refusal):
                raise outcome
            if isinstance(outcome, Asking):
                return outcome
            n, spare = self.journal.count + 1, dice_source.spare()
            remarks = (*attempt.remarks, *self._about_files(command))
            entry = entry_for(n, attempt.text, command, outcome.events, spare, remarks)
            self.journal.append(file, entry)
        return Saved(before, entry.events)

    def _about_files(self, command: Command) -> tuple[str, ...]:
        """Warns of a broken spell file or an outdated library, if the command drew on one."""
        if isinstance(command, Cast):
            return self.user_files.warnings_about(command.spell or "")
        if isinstance(command, Apply) and command.ability.name:
            return self.user_files.warnings_about(command.ability.name)
        if isinstance(command, Add):
            return self.user_files.advice_on(each.sheet.name for each in command.recruits)
        return ()

    def _is_settled(self, attempt: Attempt) -> bool:
        """Tells whether there is no one to ask, or the GM has agreed as things now stand."""
        return not self._asks or attempt.confirmed_at == self.journal.count

    def _skip_warning(self, attempt: Attempt, command: Command) -> Confirming | None:
        if not isinstance(command, Skip) or self.state.fight or self._is_settled(attempt):
            return None
        from tracker.session.skips import skip_question

        title, warnings = skip_question(self.state, command)
        return Confirming(title, warnings, self.journal.count) if warnings else None

    def _import(self, attempt: Attempt, request: Import) -> Reply:
        import tracker.session.arrivals as arrivals
        from tracker.importers.files import read_file

        readings = arrivals.for_play(read_file(request.path))
        if request.count:
            readings = [replace(each, count=request.count) for each in readings]
        attempt.remarks, attempt.read = arrivals.gaps(readings), arrivals.reading_lines(readings)
        if request.to_library:
            library = self.user_files.library
            told = arrivals.save_to_library(
                library, readings, request.path, overwrite=request.replace
            )
            return Saved(self.state, messages=[told, *map(Line, attempt.remarks)])
        unclear = arrivals.side_unclear(self.state, readings)
        if unclear and not (request.side or request.hidden):
            if self._asks:
                return AskingSide(unclear)
            raise Refusal(
                f"{listed(unclear)} could be party or foes. "
                f"Use {attempt.text} side=foe, or side=party."
            )
        command = arrivals.arrival(self.state, readings, request.side, hidden=request.hidden)
        changes = arrivals.sheet_changes(self.state, command)
        attempt.remarks += changes
        attempt.read = [*(Line(change, "warning") for change in changes), *attempt.read]
        return self._play(attempt, command)

    def offer_renewal(self) -> None:
        """Leaves a notice if `renew` would change a campaign from an earlier release."""
        if self.journal.is_outdated:
            from tracker.session.corrections import renewal_offer

            self.journal.notices += renewal_offer(self.journal.history, self.context)

    def _renew(self, attempt: Attempt) -> Reply:
        from tracker.session.corrections import propose_renewal

        command, lines = propose_renewal(self.journal.history, self.context)
        if not lines:
            raise Refusal("Every creature is as the library has it, so there is nothing to renew.")
        if not self._is_settled(attempt):
            return Confirming("Renew these from the library?", lines, self.journal.count)
        attempt.remarks = [line.text for line in lines]
        return self._play(attempt, command)

    def _correct(self, attempt: Attempt, request: Correct) -> Reply:
        from tracker.session.corrections import propose

        with self.journal.writing() as file:
            dice = Random(self._next_seed())
            proposal = propose(self.journal, attempt.text, request, self.context, dice)
            if not self._is_settled(attempt):
                return Confirming(f"{proposal.title}?", proposal.lines, self.journal.count)
            before = self.state
            self.journal.append(file, proposal.amendment)
        return Saved(before, messages=[Line(f"{proposal.title}: done."), *proposal.lines])
