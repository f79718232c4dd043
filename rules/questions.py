"""Dice and choices come in from outside."""

from typing import Protocol

from msgspec import Struct

from rules.dice import Dice
from rules.model.announced import Announced
from rules.model.base import CreatureId
from rules.model.events import Event

# The keys under which any command takes the dice that were really rolled, with each die's
# sides where those are fixed.
DICE_KEYS: dict[str, tuple[int | None, str]] = {
    "stabilise": (100, "d% to stabilise"),
    "wake": (100, "d% to wake or start healing, for one who is stable"),
    "save": (20, "d20, any save"),
    "check": (20, "d20, a skill, ability, grapple or caster level check"),
    "control": (20, "d20, a Control check"),
    "drain": (None, "the sum of the spell-drain dice"),
    "spells": (10, "d10s to keep spells after near death"),
    "hours": (12, "d12, the hours of rest that care saves"),
    "levels": (None, "the sum for enervation or energy drain"),
    "attack": (20, "d20, an attack"),
    "confirm": (20, "d20, to confirm a threat"),
    "damage": (None, "the sum of the dice for damage, healing or any other amount"),
    "duration": (None, "the sum for a rolled duration or recharge"),
    "sr": (20, "d20, against spell resistance"),
    "miss": (100, "d% against a miss chance, where a low roll hits"),
    "chance": (100, "d% for confusion, or for what a spell does only sometimes"),
    "initiative": (20, "d20, initiative"),
}
# The keys under which any command takes totals, which hold every bonus already.
TOTAL_KEYS = {
    "hit": "an attack's total: 23, or 23crit, 23threat, nat20 or nat1",
    "confirmed": "the total to confirm a threat",
    "dealt": "the total of damage or healing; 10+4 keeps a second kind apart",
    "saved": "a save's total, or nat20 or nat1",
    "checked": "the total of any check, initiative and Control included",
}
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
