"""Dice and choices come in from outside."""

from typing import Protocol

from msgspec import Struct

from rules.dice import Dice
from rules.model.creature import CreatureId


class RollNeeded(Struct, frozen=True):
    key: str  # under which the GM may type the die: "save", "stabilise", ...
    who: CreatureId | None
    dice: Dice
    purpose: str
    by_player: bool
    bonus: int = 0
    against: int | None = None  # the DC or AC


class ChoiceNeeded(Struct, frozen=True):
    key: str
    who: CreatureId
    options: tuple[str, ...]  # With no one to ask, the last is taken.
    purpose: str
    by_player: bool


Question = RollNeeded | ChoiceNeeded


class Fate(Protocol):
    """Answers from what the GM typed or from a generator, or says None: ask."""

    def roll(self, question: RollNeeded) -> tuple[int, ...] | None:
        """The faces, or only their sum."""

    def choose(self, question: ChoiceNeeded) -> str | None: ...
