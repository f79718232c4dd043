"""An ability played through at a scratch table, to learn what it needs before any die is rolled."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.targets import resolve_on
from rules.abilities.tree import walk
from rules.model.ability import Ability, Choice, Invoke
from rules.model.commands import Targets
from rules.model.events import Event
from rules.questions import ChoiceNeeded, RollNeeded
from rules.resolution import Resolution
from rules.table import Table


class LuckyDice:
    """Dice that show their highest, but for the rolls that are `low`, which show a 1.

    Unless told otherwise, everything goes the user's way.
    """

    def __init__(
        self, low: Callable[[RollNeeded], bool] = lambda roll: roll.key in ("save", "miss")
    ) -> None:
        self._low = low
        self.asked: list[RollNeeded] = []

    def roll(self, question: RollNeeded) -> tuple[int, ...]:
        self.asked.append(question)
        if not question.dice.groups:
            return ()
        return (1 if self._low(question) else question.dice.highest,)

    def choose(self, question: ChoiceNeeded) -> str:
        return question.options[-1]


class Rehearsal(Struct, frozen=True):
    rolls: list[RollNeeded]
    events: list[Event]


def rehearse(
    table: Table, use: Resolution, ability: Ability, targets: Targets, *, aimed: bool
) -> Rehearsal:
    """Plays a use out with lucky dice, and raises any refusal that the real one could meet."""
    dice = LuckyDice()
    scratch = Table(table.state, dice, table.rules, anyway=True, most_steps=table.most_steps)
    resolve_on(scratch, replace(use, rolled={}), ability, targets, aimed=aimed)
    return Rehearsal(dice.asked, scratch.events)


def require_complete(table: Table, use: Resolution, ability: Ability, targets: Targets) -> None:
    """Refuses a missing choice or DC, even if a miss or a save would have hidden it."""
    may_ask = (Choice, Invoke) if ability.levels else (Choice,)
    lacks_dc = use.origin.dc is None and use.unknown_dc and ability.levels
    if lacks_dc or ability.shots or any(isinstance(o, may_ask) for o in walk(ability.outcomes)):
        rehearse(table, use, ability, targets, aimed=False)
