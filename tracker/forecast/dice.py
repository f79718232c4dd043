"""A forecast's own dice. The campaign's are never touched."""

from collections.abc import Callable

from rules.decide import Decided, decide
from rules.model.commands import Command
from rules.model.state import State
from rules.questions import ChoiceNeeded, RollNeeded
from rules.refusal import Refusal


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


def decided(state: State, command: Command, dice: ForecastDice) -> Decided:
    """Decides the command with these dice, and raises the rules' refusal."""
    outcome = decide(state, command, dice)
    if isinstance(outcome, Refusal):
        raise outcome
    assert isinstance(outcome, Decided), "these dice leave nothing to ask"
    return outcome
