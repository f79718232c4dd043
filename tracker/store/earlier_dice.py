"""The dice and choices that a command had, served again when a correction decides it anew."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable

from rules.dice import Dice, parse_dice
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.events import Chose, Event, Rolled
from rules.questions import ChoiceNeeded, RollNeeded
from tracker.store.records import SpareDice

# A roll's key, its roller and its dice. The dice are None for an announced total of damage.
_RollKey = tuple[str, CreatureId | None, Dice | None]


def take_wished(wishes: list[str], question: ChoiceNeeded) -> str | None:
    """Returns the first wish of `lose=` that the question offers, and takes it off the list."""
    if question.key != "lose":
        return None
    options = {option.casefold(): option for option in question.options}
    for wish in wishes:
        if wish.casefold() in options:
            wishes.remove(wish)
            return options[wish.casefold()]
    return None


class EarlierDice:
    """Serves the dice that a command used, and then those that it had to spare."""

    def __init__(self, events: Iterable[Event], spare: SpareDice, retyped: Container[str]) -> None:
        """Spare dice under the `retyped` keys give way to what the GM has typed now."""
        self._typed = {key: deque(left) for key, left in spare.typed.items() if key not in retyped}
        self._lose = [] if "lose" in retyped else list(spare.lose)
        self._rolls: dict[_RollKey, deque[Rolled]] = defaultdict(deque)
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
            if not typed:
                continue
            given = typed[0]
            if isinstance(given, Announced):
                typed.popleft()
                return given
            if dice.groups and dice.lowest <= given <= dice.highest:
                typed.popleft()
                return (given,)
        return None

    def choose(self, question: ChoiceNeeded) -> str | None:
        for earlier in self._choices:
            same_question = (earlier.who, earlier.key) == (question.who, question.key)
            if same_question and earlier.option in question.options:
                self._choices.remove(earlier)
                return earlier.option
        return take_wished(self._lose, question)

    def spare(self) -> SpareDice:
        """Returns what was not needed this time."""
        rolls = (roll for left in self._rolls.values() for roll in left)
        typed = {key: tuple(left) for key, left in self._typed.items() if left}
        return SpareDice(typed, tuple(self._lose), (*rolls, *self._choices))
