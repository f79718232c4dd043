"""A paste: words for the command line, commands to run, or creatures to add."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.model.base import Side
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.parser import Parsed, is_verb, split_verb
from tracker.grammar.verbs.creatures import SIDES
from tracker.importers.files import read_text
from tracker.importers.reading import Reading
from tracker.session import Attempt, Session
from tracker.session.arrivals import arrival, for_play, gaps, reading_lines
from tracker.system.text import printable
from tracker.ui.modes.mode import Dialogue, FooterKeys, Mode
from tracker.ui.modes.questions import ConfirmMode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, headcount, listed

_MOST_COMMANDS = 200
_SHORTEST_BLOCK = 60  # characters, for a stat block on one line


def take_paste(play: Mode, session: Session, advance: Callable[[Attempt], None], text: str) -> None:
    """Puts a few words in the command line. Anything longer is shown before it is acted on."""
    command_line, context = play.app.main_screen.command_line, session.context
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
            raise Refusal(f"Nothing was run: '{others[0][:40]}' is no command.") from None
        raise
    play.app.enter(PastedMode(play, session, advance, readings))


def _starts_a_command(text: str, context: Context) -> bool:
    """Stricter than `_is_command`, which a one-line block such as `Orc Init +0 ...` would pass."""
    first = printable(text).strip().partition(" ")[0]
    return is_verb(first) or (
        context.names_someone(first.partition(",")[0]) and _is_command(text, context)
    )


def _is_command(line: str, context: Context) -> bool:
    """A name in `brom -5` need not be known yet, since an earlier line may add the creature."""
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
        play.app.main_screen.command_line.put(command)
        left = len(commands) - done
        not_run = f" The {left} after it weren't run." if left else ""
        try:
            play.submit(command)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{not_run}") from None
        if play.app.mode is not play and left:
            raise Refusal(f"This one needs an answer.{not_run}")


class PastedMode(Dialogue):
    """Shows the creatures that were read, and takes a count, a side or `library`."""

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
            ("library", "keep it"),
            ("party", "or ally"),
            cancel,
        ]

    def _read_options(self, text: str) -> tuple[list[Reading], Side | None, bool]:
        readings, side, to_library, name = self._readings, None, False, []
        for word in text.lower().split():
            if values.is_number(word.removeprefix("x")):
                count = values.read_number(word.removeprefix("x"), "The count", 1, MAX_CREATURES)
                readings = [replace(each, count=count) for each in readings]
            elif word in SIDES:
                side = SIDES[word]
            elif "library".startswith(word) and len(word) > 2:
                to_library = True
            else:
                name.append(word)
        if name:
            chosen = values.pick(
                " ".join(name),
                [each.sheet.name for each in readings],
                "count, side or creature here",
            )
            readings = [each for each in readings if each.sheet.name == chosen]
        return readings, side, to_library

    def hint(self, text: str) -> Line:
        try:
            readings, side, to_library = self._read_options(text)
        except Refusal as refusal:
            return Line(str(refusal), "quiet")
        if to_library:
            return Line(f"Saves {listed(each.sheet.name for each in readings)} to the library")
        return Line(f"Adds {headcount(readings)}{f' as {side}' if side else ''}")

    def submit(self, text: str) -> None:
        if text.strip().lower() == "cancel":
            self.cancel()
            return
        readings, side, to_library = self._read_options(text)
        if to_library:
            for each in readings:
                self._session.user_files.library.add(each.sheet)
            self.app.leave()
            self.app.message = Line(
                f"In the library now: {listed(each.sheet.name for each in readings)}.", "good"
            )
        else:
            command = arrival(self._session.state, readings, side)
            text = f"paste {listed(each.sheet.name for each in readings)}"[:200]
            self.app.leave()
            self._advance(Attempt(text, Parsed(command, {}), gaps(readings)))
