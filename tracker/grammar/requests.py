"""What a line can ask for besides a command to the rules. The session carries each one out."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from rules.model.base import Side
from rules.model.commands import Cast, Targets, Use
from rules.model.creature import CreatureId
from rules.model.state import Recruit

MAX_RUNS = 100_000  # fights in one forecast
MAX_SEED = 10**9
RISKS = ("dies", "falls", "loses-level")


class UndoRedo(Struct, frozen=True):
    direction: Literal["undo", "redo"]


class Correct(Struct, frozen=True):
    number: int
    text: str | None  # None strikes the command.


class RenewCreatures(Struct, frozen=True):
    pass


class Import(Struct, frozen=True):
    path: Path
    side: Side | None
    count: int | None = None
    to_library: bool = False
    hidden: bool = False
    replace: bool = False


class Show(Struct, frozen=True):
    """Something that only the screen can do."""

    what: Literal[
        "select", "form", "replay", "library", "theme", "details", "quit",
        "invite", "invite off", "unseat", "accept", "edit", "decline",
    ]  # fmt: skip
    who: CreatureId | None = None
    word: str = ""


class Invite(Show, frozen=True):
    listen: str | None = None
    port: int | None = None
    url: str | None = None


class Report(Struct, frozen=True):
    """Something to read. It changes nothing."""


class ShowSheet(Report, frozen=True):
    who: CreatureId


class ShowStatus(Report, frozen=True):
    pass


class Explain(Report, frozen=True):
    who: CreatureId
    topic: str


class ShowOdds(Report, frozen=True):
    targets: Targets


class ShowCastOdds(Report, frozen=True):
    cast: Cast | Use


class ListAgenda(Report, frozen=True):
    pass


class ListPlans(Report, frozen=True):
    pass


class ListHistory(Report, frozen=True):
    words: str


class ListSettings(Report, frozen=True):
    pass


class ShowHelp(Report, frozen=True):
    topic: str


class ShowInfo(Report, frozen=True):
    words: str
    who: CreatureId | None = None  # whose ability or spell the words name
    caster_level: int | None = None


class RunForecast(Report, frozen=True):
    encounters: tuple[str, ...] = ()
    runs: int = 1_000
    seed: int = 1


class Tune(RunForecast, frozen=True, kw_only=True):
    recruit: Recruit
    risk: str  # one of `RISKS`
    limit: int  # per cent


class Write(Struct, frozen=True):
    """Something to put in another file."""


class SaveBranch(Write, frozen=True):
    path: Path
    at: int | None


class SaveFight(Write, frozen=True):
    path: Path
    fight: int | None


class Export(Write, frozen=True):
    path: Path
    fight: int | None
    players: bool
    replace: bool


class SaveParty(Write, frozen=True):
    path: Path
    replace: bool


class Keep(Write, frozen=True):
    who: CreatureId
    replace: bool


Request = UndoRedo | Correct | RenewCreatures | Import | Report | Write | Show
