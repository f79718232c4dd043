"""The dice and choices that a command had, served again when a correction decides it anew."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable

from rules.dice import Dice, parse_dice
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.events import Chose, Event, Rolled
from rules.questions import ChoiceNeeded, RollNeeded
from tracker.store.records import SpareDice


class EarlierDice:
    """Serves the dice that a command used, and then those that it had to spare."""

    def __init__(self, events: Iterable[Event], spare: SpareDice, retyped: Container[str]) -> None:
        """Spare dice under the `retyped` keys give way to what the GM has typed now."""
        self._typed = {key: deque(left) for key, left in spare.typed.items() if key not in retyped}
        self._lose = [] if "lose" in retyped else list(spare.lose)
        self._rolls: dict[tuple[str, CreatureId | None, Dice | None], deque[Rolled]] = defaultdict(
            deque
        )
        self._choices: list[Chose] = []
        for event in (*events, *spare.recorded):
            if isinstance(event, Rolled):
                # A total of damage stands whatever the dice have become.
                is_total = event.announced and event.key == "damage"
                dice = None if is_total else parse_dice(event.dice).bare()
                self._rolls[event.key, event.who, dice].append(event)
            elif isinstance(event, Chose):
                self._choices.append(event)

    def roll(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        key, who, dice = question.key, question.who, question.dice
        totals = self._rolls.get((key, who, None)) if question.total_key else None
        if recorded := totals or self._rolls.get((key, who, dice)):
            roll = recorded.popleft()
            return roll.announced or roll.faces
        for typed in (self._typed.get(question.total_key or key), self._typed.get(key)):
            if typed and isinstance(first := typed[0], Announced):
                typed.popleft()
                return first
            if (
                typed
                and isinstance(face := typed[0], int)
                and dice.groups
                and dice.lowest <= face <= dice.highest
            ):
                typed.popleft()
                return (face,)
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
        """Returns what was not needed this time."""
        rolls = (roll for left in self._rolls.values() for roll in left)
        typed = {key: tuple(left) for key, left in self._typed.items() if left}
        return SpareDice(typed, tuple(self._lose), (*rolls, *self._choices))
