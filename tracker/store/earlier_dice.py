"""The dice and choices that a command had, served again when a correction decides it anew."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable

from rules.dice import Dice, parse_dice
from rules.model.creature import CreatureId
from rules.model.events import Chose, Event, Rolled
from rules.questions import ChoiceNeeded, RollNeeded
from tracker.store.records import SpareDice


class EarlierDice:
    """Those that it used come first, and then those that it had to spare."""

    def __init__(self, events: Iterable[Event], spare: SpareDice, retyped: Container[str]) -> None:
        """Spare dice under the `retyped` keys give way to what the GM has typed now."""
        self._typed = {key: deque(left) for key, left in spare.typed.items() if key not in retyped}
        self._lose = [] if "lose" in retyped else list(spare.lose)
        self._rolls: dict[tuple[str, CreatureId | None, Dice], deque[Rolled]] = defaultdict(deque)
        self._choices: list[Chose] = []
        for event in (*events, *spare.recorded):
            if isinstance(event, Rolled):
                self._rolls[event.key, event.who, parse_dice(event.dice).bare()].append(event)
            elif isinstance(event, Chose):
                self._choices.append(event)

    def roll(self, question: RollNeeded) -> tuple[int, ...] | None:
        if recorded := self._rolls.get((question.key, question.who, question.dice)):
            return recorded.popleft().faces
        typed = self._typed.get(question.key)
        if typed and question.dice.lowest <= typed[0] <= question.dice.highest:
            return (typed.popleft(),)
        return None

    def choose(self, question: ChoiceNeeded) -> str | None:
        for earlier in self._choices:
            same_question = (earlier.who, earlier.key) == (question.who, question.key)
            if same_question and earlier.option in question.options:
                self._choices.remove(earlier)
                return earlier.option
        options = {option.casefold(): option for option in question.options}
        for wish in self._lose:
            if question.key == "lose" and wish.casefold() in options:
                self._lose.remove(wish)
                return options[wish.casefold()]
        return None

    def spare(self) -> SpareDice:
        """What was not needed this time."""
        rolls = (roll for left in self._rolls.values() for roll in left)
        typed = {key: tuple(left) for key, left in self._typed.items() if left}
        return SpareDice(typed, tuple(self._lose), (*rolls, *self._choices))
