"""Where dice come from: the table, an earlier record, the program's generator, or a question."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from rules.dice import Dice
from rules.model.announced import Announced, Given
from rules.model.base import CreatureId
from rules.model.events import Event
from rules.questions import ChoiceNeeded, Question, RollNeeded
from rules.refusal import Refusal
from tracker.store.earlier_dice import EarlierDice, take_wished
from tracker.store.records import SpareDice

Answer = Given | tuple[int, ...] | str | None  # None leaves it to the program.


def require_possible(key: str, total: int, dice: Dice) -> None:
    if not dice.lowest <= total <= dice.highest:
        raise Refusal(
            f"{key}={total} can't be rolled on {dice}. "
            f"Give {dice.lowest} to {dice.highest}, without modifiers."
        )


def _could_be_apart(typed: list[Given], question: RollNeeded) -> bool:
    """Returns whether a critical hit's dice may have been typed one by one, not as a sum."""
    copies, dice = question.copies, question.dice
    faces = [each for each in typed[:2] if isinstance(each, int)]
    fitting = [each for each in faces if dice.lowest <= each * copies <= dice.highest]
    return copies > 1 and len(fitting) == 2


def thrown(dice: Dice, generator: Random) -> tuple[int, ...]:
    """Returns a face for each die. That of a die which is subtracted is negative."""
    return tuple(
        generator.randint(1, sides) * (1 if count > 0 else -1)
        for count, sides in dice.groups
        for _ in range(abs(count))
    )


class TableDice:
    """Serves one attempt at one command. With no generator, it asks for every roll not given."""

    def __init__(
        self,
        generator: Random | None,
        typed: Mapping[str, Sequence[Given]] | None = None,
        lose: Sequence[str] = (),
        *,
        recorded: Iterable[Event] = (),
        spare: SpareDice | None = None,
        answers: Sequence[tuple[Question, Answer]] = (),
        asks_dice: bool = False,
        asks_choices: bool = False,
        rolls_the_rest: bool = False,
        at_phones: Collection[CreatureId] = (),
    ) -> None:
        self._generator = generator
        self._typed = {key: deque(faces) for key, faces in (typed or {}).items()}
        self._lose = list(lose)
        self._crit_typed_by_die = False
        self._damage_said: Announced | None = None  # with the latest attack
        self._offered: list[str] = []
        self._answers = list(answers)
        self._asks_dice, self._asks_choices = asks_dice, asks_choices
        self._rolls_the_rest = rolls_the_rest
        self._at_phones = at_phones  # These are asked for their dice, whatever the settings say.
        retyped = {*self._typed, "lose"} if lose else set(self._typed)
        self._earlier = EarlierDice(recorded, spare or SpareDice(), retyped)
        # What the program had to roll or choose by itself.
        self.own_rolls: list[tuple[RollNeeded, tuple[int, ...]]] = []
        self.own_choices: list[tuple[ChoiceNeeded, str]] = []

    def roll(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        earlier = self._earlier.roll(question)  # A die that is typed now takes its place.
        answer = self._typed_for(question) or earlier or self._asked_or_rolled(question)
        if question.key == "attack":
            self._damage_said = answer.damage if isinstance(answer, Announced) else None
        return answer

    def _typed_for(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        if question.total_key == "dealt" and (said := self._damage_said):
            self._damage_said = None
            return said
        faces = self._typed.get(question.key) if question.dice.groups else None
        totals = self._typed.get(question.total_key) if question.total_key else None
        # With both typed, the totals are the players' and the faces are the GM's.
        typed = (totals or faces) if question.by_player else (faces or totals)
        if not typed:
            return None
        self._crit_typed_by_die |= _could_be_apart(list(typed), question)
        if isinstance(given := typed.popleft(), Announced):
            return given
        require_possible(question.key, given, question.dice)
        return (given,)

    def _asked_or_rolled(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        # With neither dice nor a figure, only the player knows the amount.
        asks = (self._asks_dice and question.by_player) or question.who in self._at_phones
        if not question.dice.groups and (question.bonus or not asks):
            return ()
        if self._generator is None:
            return None
        answered, answer = self._answer_to(question)
        if asks and not (answered or self._rolls_the_rest):
            return None
        if isinstance(answer, int):
            require_possible(question.key, answer, question.dice)
            return (answer,)
        if isinstance(answer, Announced | tuple):
            return answer
        faces = thrown(question.dice, self._generator)
        self.own_rolls.append((question, faces))
        return faces

    def choose(self, question: ChoiceNeeded) -> str | None:
        earlier = self._earlier.choose(question)  # A wish that is typed now takes its place.
        if question.key == "lose":
            self._offered += question.options
        if given := take_wished(self._lose, question) or earlier:
            return given
        if len({option.casefold() for option in question.options}) == 1:
            return question.options[-1]
        if self._asks_choices and question.by_player:
            answered, answer = self._answer_to(question)
            if not answered:
                return None
            if isinstance(answer, str):
                return answer
        self.own_choices.append((question, question.options[-1]))
        return question.options[-1]

    def _answer_to(self, question: Question) -> tuple[bool, Answer]:
        # By question, not by position: another GM's command may have changed what is asked.
        for position, (asked, answer) in enumerate(self._answers):
            if asked.gist == question.gist:
                del self._answers[position]
                return True, answer
        return False, None

    def spare(self) -> SpareDice:
        """Returns what was given and not needed. A loss that the rules don't offer is refused."""
        if self._lose and self._offered:
            offered = " or ".join(dict.fromkeys(self._offered))
            raise Refusal(
                f"{self._lose[0]} can't be what is lost: "
                f"the highest level goes first, so it is {offered}."
            )
        if self._crit_typed_by_die and self._typed.get("damage"):
            raise Refusal(
                "For a critical hit, damage= is one sum of all the multiplied dice: "
                "damage=11, and not damage=5,6. Leave out any die that isn't needed."
            )
        earlier = self._earlier.spare()
        typed = {key: tuple(left) for key, left in self._typed.items() if left}
        return SpareDice(earlier.typed | typed, (*earlier.lose, *self._lose), earlier.recorded)
