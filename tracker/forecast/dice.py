"""A forecast's own dice. The campaign's are never touched."""

from collections.abc import Callable

from rules.decide import Decided, decide
from rules.model.commands import Command, Skip
from rules.model.state import State
from rules.questions import Asking, ChoiceNeeded, DiceSource, RollNeeded
from rules.refusal import Refusal, TooLong

_MOST_STEPS, _MOST_STEPS_A_CREATURE = 600, 100  # dice and outcomes, in one command


class ForecastDice:
    """Rolls every die itself. `draw` gives numbers from 0 up to, but not including, 1."""

    def __init__(self, draw: Callable[[], float]) -> None:
        self._draw = draw

    def roll(self, question: RollNeeded) -> tuple[int, ...]:
        faces = []
        for count, sides in question.dice.groups:
            for _ in range(abs(count)):
                face = int(self._draw() * sides) + 1
                faces.append(face if count > 0 else -face)
        return tuple(faces)

    def choose(self, question: ChoiceNeeded) -> str:
        return question.options[-1]


def tried(state: State, command: Command, dice: DiceSource) -> Decided | Refusal:
    """Decides the command. One that is too long to play thousands of times ends the forecast."""
    most = _MOST_STEPS + _MOST_STEPS_A_CREATURE * len(state.creatures)
    outcome = decide(state, command, dice, most_steps=None if type(command) is Skip else most)
    if isinstance(outcome, TooLong):
        raise outcome
    assert not isinstance(outcome, Asking), "these dice leave nothing to ask"
    return outcome


def decided(state: State, command: Command, dice: DiceSource) -> Decided:
    """Decides the command with these dice, and raises the rules' refusal."""
    if isinstance(outcome := tried(state, command, dice), Refusal):
        raise outcome
    return outcome
