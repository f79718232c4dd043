"""A paste: words for the command line, commands to run, or creatures to add."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.model.base import Side
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.parser import Parsed, is_verb, split_verb
from tracker.grammar.verbs.creatures import SIDE_CALLED
from tracker.importers.files import read_text
from tracker.importers.reading import Reading
from tracker.session import Attempt, Session
from tracker.session.arrivals import (
    arrival,
    for_play,
    gaps,
    reading_lines,
    save_to_library,
    sheet_changes,
    side_unclear,
)
from tracker.system.text import printable
from tracker.ui.modes.mode import Dialogue, FooterKeys, Mode
from tracker.ui.modes.questions import ConfirmMode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, headcount, listed

_MOST_COMMANDS = 200
_SHORTEST_BLOCK = 60  # characters, for a stat block on one line


def take_paste(play: Mode, session: Session, advance: Callable[[Attempt], None], text: str) -> None:
    """Puts a few words in the command line. Anything longer is shown before it is acted on."""
    command_line, context = play.command_line, session.context
    lines = [line for line in (printable(raw).strip() for raw in text.split("\n")) if line]
    if len(lines) <= 1 and (
        command_line.value or len(text) < _SHORTEST_BLOCK or _starts_a_command(text, context)
    ):
        command_line.write(text.strip("\n"))
        return
    if command_line.value.lower().split()[:1] in (["note"], ["say"]):
        command_line.write(" ".join(lines))
        return
    commands = [line for line in lines if not line.startswith("#")]
    others = [line for line in commands if not _is_command(line, context)]
    if len(lines) > 1 and commands and not others:
        _offer_to_run(play, commands)
        return
    try:
        readings = for_play(read_text(text))
    except Refusal:
        if others and others[0] != commands[0] and 2 * len(others) <= len(commands):
            raise Refusal(f"Nothing was run: '{others[0][:40]}' isn't a command.") from None
        raise
    play.app.enter(PastedMode(play, session, advance, readings))


def _starts_a_command(text: str, context: Context) -> bool:
    """Tells a command from a one-line stat block, which `_is_command` would pass."""
    first = printable(text).strip().partition(" ")[0]
    return is_verb(first) or (
        context.names_someone(first.partition(",")[0]) and _is_command(text, context)
    )


def _is_command(line: str, context: Context) -> bool:
    """Tells whether it has a verb or a short form. Its names may yet be added."""
    try:
        split_verb(line, context)
    except Refusal:
        return False
    return True


def _offer_to_run(play: Mode, commands: list[str]) -> None:
    if len(commands) > _MOST_COMMANDS:
        raise Refusal(f"That is more than {_MOST_COMMANDS} commands. Use roundkeeper do FILE.")
    shown = [Line(command) for command in commands]
    play.app.enter(
        ConfirmMode(play, "", "Run these commands?", shown, partial(_run_all, play, commands))
    )


def _run_all(play: Mode, commands: list[str]) -> None:
    """Runs them in turn, and stops at one that is refused or that asks a question."""
    for done, command in enumerate(commands, 1):
        play.command_line.put(command)
        left = len(commands) - done
        not_run = f" The {left} after it weren't run." if left else ""
        try:
            play.submit(command)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{not_run}") from None
        if play.app.mode is not play and left:
            raise Refusal(f"This one needs an answer.{not_run}")


class _Options(Struct):
    """What the GM typed about the creatures in a paste."""

    readings: list[Reading]
    side: Side | None = None
    hidden: bool = False
    to_library: bool = False
    overwrite: bool = False

    @property
    def names(self) -> str:
        return listed(each.sheet.name for each in self.readings)


class PastedMode(Dialogue):
    """Shows the creatures that were read, and takes a count, a side, `hidden` or `library`."""

    def __init__(
        self,
        play: Mode,
        session: Session,
        advance: Callable[[Attempt], None],
        readings: list[Reading],
    ) -> None:
        super().__init__(play)
        self._session, self._advance, self._readings = session, advance, readings
        self._overlay = Overlay("Read from the paste", reading_lines(readings))

    def overlay(self, text: str) -> Overlay:
        return self._overlay

    def footer_keys(self) -> FooterKeys:
        which = [("NAME", "only that one")] if len(self._readings) > 1 else []
        cancel = (self.app.keymap.label("cancel"), "cancel")
        return [
            ("enter", "add"),
            ("3", "count"),
            *which,
            ("party/foe", "side"),
            ("hidden", "unseen"),
            ("library", "keep"),
            cancel,
        ]

    def _read_options(self, text: str) -> _Options:
        options, name = _Options(self._readings), []
        for word in text.lower().split():
            if values.is_number(word.removeprefix("x")):
                count = values.read_number(word.removeprefix("x"), "The count", 1, MAX_CREATURES)
                options.readings = [replace(each, count=count) for each in options.readings]
            elif side := SIDE_CALLED.get(word.removeprefix("side=").removesuffix("s")):
                options.side = side
            elif word == "hidden":
                options.hidden = True
            elif word == "replace":
                options.overwrite = True
            elif "library".startswith(word) and len(word) > 2:
                options.to_library = True
            else:
                name.append(word)
        if name:
            names = [each.sheet.name for each in options.readings]
            chosen = values.pick(" ".join(name), names, "count, side or creature here")
            options.readings = [each for each in options.readings if each.sheet.name == chosen]
        self._require_clear(options)
        return options

    def _require_clear(self, options: _Options) -> None:
        if options.to_library:
            if options.hidden or options.side:
                raise Refusal("The library holds only sheets: leave out hidden and the side.")
        elif options.overwrite:
            raise Refusal("Here replace goes with library.")
        elif not (options.side or options.hidden):
            unclear = side_unclear(self._session.state, options.readings)
            if unclear:
                raise Refusal(f"Type foe, party or ally: which side is {listed(unclear)} on?")

    def hint(self, text: str) -> Line:
        try:
            options = self._read_options(text)
        except Refusal as refusal:
            return Line(str(refusal), "quiet" if text.strip() else "warning")
        if options.to_library:
            return Line(f"Saves {options.names} to the library")
        side = f" as {options.side}" if options.side else ""
        hidden = ", hidden" if options.hidden else ""
        return Line(f"Adds {headcount(options.readings)}{side}{hidden}")

    def submit(self, text: str) -> None:
        if text.strip().lower() == "cancel":
            self.cancel()
            return
        options, session = self._read_options(text), self._session
        if options.to_library:
            library = session.user_files.library
            told = save_to_library(library, options.readings, None, overwrite=options.overwrite)
            self.app.leave()
            self.app.message = told
        else:
            command = arrival(session.state, options.readings, options.side, hidden=options.hidden)
            text = f"paste {options.names}"[:200]
            self.app.leave()
            remarks = gaps(options.readings) + sheet_changes(session.state, command)
            self._advance(Attempt(text, Parsed(command, {}), remarks))
