"""A pasted stat block: what was read, what wasn't found, and where it should go."""

from functools import partial

from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.model.base import Side
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.parser import Parsed, is_verb
from tracker.grammar.verbs.creatures import SIDES
from tracker.importers.files import read_text
from tracker.importers.reading import Reading
from tracker.session import Attempt
from tracker.session.arrivals import arrival, for_play, gaps, reading_lines
from tracker.system.text import printable
from tracker.ui.modes.mode import Dialogue, Keys
from tracker.ui.modes.play import PlayMode
from tracker.ui.modes.questions import ConfirmMode
from tracker.ui.panes.overlay import Page
from tracker.views.lines import Line, headcount, listed

_MOST_COMMANDS = 200
_SHORTEST_BLOCK = 60  # characters, for a stat block on one line


def take_paste(play: PlayMode, text: str) -> None:
    """Words go into the command line. Nothing longer is acted on until the GM has seen it."""
    lines = [printable(line).strip() for line in text.splitlines() if line.strip()]
    commands = [line for line in lines if not line.startswith("#")]
    all_commands = bool(commands) and all(is_verb(line.partition(" ")[0]) for line in commands)
    if len(lines) <= 1 and (
        all_commands or play.app.main_screen.line.value or len(text) < _SHORTEST_BLOCK
    ):
        play.app.main_screen.line.write(text.strip("\r\n"))
    elif play.app.main_screen.line.value.split()[:1] in (["note"], ["say"]):
        play.app.main_screen.line.write(" ".join(lines))
    elif not all_commands:
        play.app.enter(PastedMode(play, for_play(read_text(text))))
    elif len(commands) > _MOST_COMMANDS:
        raise Refusal(f"That is more than {_MOST_COMMANDS} commands. Use roundkeeper do FILE.")
    else:
        shown = [Line(command) for command in commands]
        play.app.enter(
            ConfirmMode(play, "", "Run these commands?", shown, partial(_run_all, play, commands))
        )


def _run_all(play: PlayMode, commands: list[str]) -> None:
    """A refused one stays in the line, and a question is asked. Neither goes on to the rest."""
    for done, command in enumerate(commands, 1):
        play.app.main_screen.line.put(command)
        left = f" The {len(commands) - done} after it weren't run." * (done < len(commands))
        try:
            play.submit(command)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{left}") from None
        if play.app.mode is not play and left:
            raise Refusal(f"This one needs an answer.{left}")


class PastedMode(Dialogue):
    def __init__(self, play: PlayMode, readings: list[Reading]) -> None:
        super().__init__(play)
        self._play, self._readings = play, readings
        self._page = Page("Read from the paste", reading_lines(readings))

    def page(self, text: str) -> Page:
        return self._page

    def keys(self) -> Keys:
        which = [("NAME", "only that one")] * (len(self._readings) > 1)
        cancel = (self.app.keymap.label("cancel"), "cancel")
        return [
            ("enter", "add"),
            ("3", "count"),
            *which,
            ("library", "keep it"),
            ("party", "or ally"),
            cancel,
        ]

    def _wishes(self, text: str) -> tuple[list[Reading], Side | None, bool]:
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
            readings, side, to_library = self._wishes(text)
        except Refusal as refusal:
            return Line(str(refusal), "quiet")
        if to_library:
            return Line(f"Saves {listed(each.sheet.name for each in readings)} to the library")
        return Line(f"Adds {headcount(readings)}{f' as {side}' if side else ''}")

    def submit(self, text: str) -> None:
        if text.strip().lower() == "cancel":
            self.cancel()
            return
        readings, side, to_library = self._wishes(text)
        if to_library:
            for each in readings:
                self._play.session.user_files.library.add(each.sheet)
            self.app.leave()
            self.app.message = Line(
                f"In the library now: {listed(each.sheet.name for each in readings)}.", "good"
            )
        else:
            command = arrival(self._play.session.state, readings, side)
            text = f"paste {listed(each.sheet.name for each in readings)}"[:200]
            self.app.leave()
            self._play.advance(Attempt(text, Parsed(command, {}), gaps(readings)))
