"""Dice and choices come in from outside."""

from typing import Protocol

from msgspec import Struct

from rules.dice import Dice
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.events import Event

# The key under which the total of each d20 may be typed.
D20_TOTAL_KEYS = {"attack": "hit", "confirm": "confirmed", "save": "saved"}  # else "checked"


class RollNeeded(Struct, frozen=True):
    key: str  # under which the GM may type the die: "save", "stabilise", ...
    who: CreatureId | None
    dice: Dice
    purpose: str
    by_player: bool
    bonus: int = 0
    against: int | None = None  # the DC or AC
    copies: int = 1  # how many times a critical hit has multiplied the dice
    total_key: str | None = None  # under which a total may stand for it, if one may
    extras: tuple[str, ...] = ()  # the hit's later kinds of damage, which a total includes

    @property
    def gist(self) -> object:
        """Returns what makes it the same question, though a bonus or a DC may have changed."""
        return self.key, self.who, self.dice, self.purpose


class ChoiceNeeded(Struct, frozen=True):
    key: str
    who: CreatureId
    options: tuple[str, ...]  # With no one to ask, the last is taken.
    purpose: str
    by_player: bool

    @property
    def gist(self) -> object:
        return self


Question = RollNeeded | ChoiceNeeded


class Asking(Struct, frozen=True):
    """Run the command again with an answer. Nothing of it stands until it is whole."""

    question: Question
    events_so_far: tuple[Event, ...]


class DiceSource(Protocol):
    """Answers from what the GM typed or from a generator. None means that someone must be asked."""

    def roll(self, question: RollNeeded) -> tuple[int, ...] | Announced | None:
        """Returns the faces or only their sum, or a total if the question has a key for one."""

    def choose(self, question: ChoiceNeeded) -> str | None: ...
