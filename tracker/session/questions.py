"""The questions that one command waits on. Each has an id, and takes one answer."""

import os
from collections.abc import Callable
from random import Random

from msgspec import Struct

from rules.decide import Decided, decide
from rules.model.announced import Announced
from rules.model.base import CreatureId, Save
from rules.model.commands import Command
from rules.model.events import Rolled
from rules.model.state import State
from rules.questions import Asking, ChoiceNeeded, DiceSource, Question, RollNeeded
from rules.refusal import Refusal
from tracker.session import answers
from tracker.session.replies import Attempt
from tracker.store.dice_source import Answer, thrown

_MOST_SUPPOSED = 100  # answers, in one look ahead


class OpenQuestion(Struct, frozen=True):
    id: str
    question: Question
    wants_total: bool
    save: Save | None


class Questions:
    """What an attempt is waiting for. Whoever answers a question first closes it."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.open: dict[str, OpenQuestion] = {}  # by id, the one that the rules need first
        self._ids: dict[str, str] = {}

    def ask(self, state: State, questions: dict[Question, Save | None]) -> None:
        """Opens these questions. One that was open already keeps its id."""
        self.open = {}
        for question, save in questions.items():
            id = self._ids.setdefault(self._occasion(question), os.urandom(8).hex())
            total = isinstance(question, RollNeeded) and answers.wants_total(
                question, state.settings
            )
            self.open[id] = OpenQuestion(id, question, total, save)

    def answer(self, id: str, text: str, *, strict: bool = False) -> tuple[Answer, str]:
        """Takes an answer, or with no text rolls it. Returns it, and what was typed after it.

        A `strict` one may neither run on to later questions, nor give a total for a face.
        """
        if (asked := self.open.get(id)) is None:
            raise Refusal("That has been answered already.")
        question, rest = asked.question, ""
        answer: Answer
        if isinstance(question, ChoiceNeeded):
            answer = answers.read_choice(question, text) if text else None
        elif text:
            answer, rest = answers.read_roll(question, text, total=asked.wants_total)
        else:
            # Its own generator, so that the order of the answers changes nobody's dice.
            generator = Random(f"{self.attempt.seed}:{self._occasion(question)}")
            answer = thrown(question.dice, generator)
        if strict and (rest or (isinstance(answer, Announced) and not asked.wants_total)):
            raise Refusal("Give one number.")
        self.attempt.answers.append((question, answer))
        del self.open[id]
        return answer, rest

    def _occasion(self, question: Question) -> str:
        earlier = sum(asked.gist == question.gist for asked, _ in self.attempt.answers)
        return f"{question.gist}:{earlier}"


def asked_together(
    state: State, command: Command, dice: Callable[[], DiceSource]
) -> dict[Question, Save | None]:
    """Returns each creature's next question, if it comes however well the others roll."""
    unlucky, lucky = _Supposing(dice(), lucky=False), _Supposing(dice(), lucky=True)
    decide(state, command, lucky)
    outcome = decide(state, command, unlucky)
    events = outcome.events_so_far if isinstance(outcome, Asking) else ()
    events = outcome.events if isinstance(outcome, Decided) else events
    saves = {(each.who, each.purpose): each.save for each in events if isinstance(each, Rolled)}
    certain = {each.gist for each in lucky.firsts.values()}
    return {
        each: saves.get((each.who, each.purpose))
        for each in unlucky.firsts.values()
        if each.gist in certain
    }


class _Supposing:
    """Makes up the answers that are missing, and notes the first that each creature owes."""

    def __init__(self, given: DiceSource, *, lucky: bool) -> None:
        self.firsts: dict[CreatureId | None, Question] = {}
        self._given, self._lucky, self._supposed = given, lucky, 0

    def roll(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        answer = self._given.roll(question)
        if answer is None and self._supposes(question):
            return (question.dice.highest if self._lucky else question.dice.lowest,)
        return answer

    def choose(self, question: ChoiceNeeded) -> str | None:
        answer = self._given.choose(question)
        return question.options[-1] if answer is None and self._supposes(question) else answer

    def _supposes(self, question: Question) -> bool:
        self.firsts.setdefault(question.who, question)
        self._supposed += 1
        return self._supposed <= _MOST_SUPPOSED
