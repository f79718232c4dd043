"""A line on its way through the session, and the replies that it can get."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct, field

from rules.model.events import Event
from rules.model.state import State
from rules.questions import Asking, Question
from tracker.grammar.requests import Show
from tracker.store.dice_source import Answer
from tracker.views.lines import Line
from tracker.views.log import narrate

if TYPE_CHECKING:
    from tracker.grammar.parser import Parsed


class Attempt(Struct):
    """One line, and the answers given for it so far. Dropping it cancels: nothing is saved."""

    text: str
    parsed: "Parsed"
    remarks: list[str] = []
    answers: list[tuple[Question, Answer]] = []
    read: list[Line] = []  # what an import found, for the GM to check
    rolls_the_rest: bool = False
    seed: str = ""  # of its dice, fixed at the first try, so that no other command changes them
    confirmed_at: int | None = None  # the journal's length when the GM was shown what would happen


class Saved(Struct, frozen=True):
    """The command is on the disk. Its lines are worded only if someone asks for them."""

    before: State
    events: tuple[Event, ...] = ()
    messages: list[Line] = field(default_factory=list)

    def lines(self) -> list[Line]:
        return self.messages + narrate(self.before, self.events)


class Told(Struct, frozen=True):
    """A report for the GM to read."""

    title: str
    lines: list[Line]


class Confirming(Struct, frozen=True):
    """The GM must agree to these lines before anything is saved."""

    title: str
    lines: list[Line]
    journal_length: int


class AskingSide(Struct, frozen=True):
    """The GM must say whether these are party or foes. The line then runs with `side=`."""

    names: list[str]


class Background(Struct, frozen=True):
    """Slow work that shares nothing with play, so it may run on a thread."""

    meanwhile: str  # what to say until it is done
    work: Callable[[], str]  # returns what to say then, or raises Refusal


class SlowReport(Struct, frozen=True):
    """A report to work out on a thread, while the GM watches its progress or stops it."""

    work: Callable[[], Told]  # or it raises Refusal
    progress: Callable[[], str]
    stop: Callable[[], None]


Reply = Saved | Told | Show | Asking | AskingSide | Confirming | Background | SlowReport
