"""All that passes between the GM's process and a phone. Creatures go by their public names."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.limits import MAX_BONUS, MAX_NUMBER
from rules.model.base import Side
from tracker.views.lines import Line

MAX_TARGETS, MAX_SWINGS = 50, 12

MoveKind = Literal["attack", "cast", "use", "turn", "defend", "stand"]


class TurnedAway(Exception):
    """A refusal that a player may read. Any other goes to the GM."""


# To a phone


class Row(Struct, frozen=True):
    name: str
    side: Side
    health: str
    share: float | None  # of its hit points, for one of the party
    remarks: str
    down: bool
    now: bool


class Section(Struct, frozen=True):
    title: str
    rows: list[tuple[str, str]]


class Card(Struct, frozen=True):
    name: str
    hp: int
    max_hp: int
    temp_hp: int
    figures: list[tuple[str, str]]
    notes: list[str]
    sections: list[Section]


class Ask(Struct, frozen=True):
    id: str
    who: str
    title: str
    prompt: str = ""
    dice: str = ""  # what the button would roll
    options: tuple[str, ...] = ()  # for a choice
    naturals: bool = False  # A natural 1 or 20 may be said in place of the total.
    threatens: bool = False  # The total may be marked as a threat.


class Seated(Struct, frozen=True):
    cue: str
    has_turn: bool
    is_next: bool
    cards: list[Card]
    ask: Ask | None
    sent: str  # the move that waits for the GM
    notice: str


class PhoneView(Struct, frozen=True):
    heading: str
    turn: str | None
    order: list[Row]
    log: tuple[Line, ...]
    free: list[str]  # the characters that have no phone
    you: Seated | None


class Move(Struct, frozen=True, omit_defaults=True):
    """Something that a creature can do, and what the page should ask about it."""

    who: str
    kind: MoveKind
    name: str
    group: str
    detail: str = ""
    aim: Literal["foes", "friends"] | None = None  # whom to list first, if it has targets
    options: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    hits: bool = False
    deals: bool = False
    spends: bool = False  # It takes a number of points.


# From a phone


class Sent(Struct, frozen=True, tag=str.lower, tag_field="does", forbid_unknown_fields=True):
    pass


class Sit(Sent, frozen=True):
    name: str


class Reply(Sent, frozen=True):
    id: str
    text: Annotated[str, Meta(max_length=200)] = ""  # With none, the program rolls.


class Totals(Struct, frozen=True, forbid_unknown_fields=True):
    hit: Annotated[int, Meta(ge=0, le=MAX_BONUS)] | None = None
    roll: Literal["", "crit", "nat20", "nat20crit", "nat1"] = ""
    dealt: Annotated[int, Meta(ge=0, le=MAX_NUMBER)] | None = None


class Propose(Sent, frozen=True):
    id: Annotated[str, Meta(max_length=40)]  # the page's own, so that a doubled tap counts once
    who: str
    kind: MoveKind
    name: str
    targets: Annotated[tuple[str, ...], Meta(max_length=MAX_TARGETS)] = ()
    option: str = ""
    words: frozenset[str] = frozenset()
    totals: Annotated[tuple[Totals, ...], Meta(max_length=MAX_SWINGS)] = ()
    points: Annotated[int, Meta(ge=1, le=MAX_BONUS)] | None = None


class Withdraw(Sent, frozen=True):
    pass


FromPhone = Sit | Reply | Propose | Withdraw
