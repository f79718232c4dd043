"""Replay: the same panes at any point of the log. It never writes to the campaign."""

import time
from functools import partial

from rules.model.creature import CreatureId
from rules.model.events import RoundBegan, TurnBegan
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.grammar.requests import Report, Show, Write
from tracker.session.files import write
from tracker.session.reports import report
from tracker.session.user_files import UserFiles
from tracker.store.chapters import Chapter, chapter, chapters
from tracker.store.history import History
from tracker.system.text import printable
from tracker.ui.main_screen import PaneContents
from tracker.ui.modes.menus import choose_theme
from tracker.ui.modes.mode import FooterKeys, Handler, Host, Mode
from tracker.ui.modes.picker import PickerItem, PickerMode, containing
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, banner, counted, date
from tracker.views.search import find
from tracker.views.timeline import Timeline

_STEPS: dict[str, type | None] = {"action": None, "turn": TurnBegan, "round": RoundBegan}
_SPEEDS = (0.25, 0.5, 1, 2, 5, 10)  # commands a second
HELP = {
    "left, right": "step by an action; or type back, next",
    "up, down": "step by a turn; or back turn, next turn",
    "pageup, pagedown": "step by a round; or back round, next round",
    "home, end": "the first and the last step",
    "space": "play or pause; or type play",
    "+, -": "faster and slower; or speed 2, in commands a second",
    "/TEXT": "search the log; / alone finds the next",
    "12, round 3": "jump to a command or to a round",
    "fight [N]": "choose a fight",
    "branch FILE": "a new campaign that goes on from this point",
    "savefight FILE": "this fight as a log of its own",
    "why, sheet, odds, agenda": "as in play, at this point",
    "quit": "leave the replay",
}


class ReplayMode(Mode):
    def __init__(self, app: Host, history: History, damage: str = "") -> None:
        """`damage` says what is wrong with the file. The history is then the part before it."""
        super().__init__(app)
        self._history, self._damage = history, damage
        self._fights = chapters(history)
        self._selected: CreatureId | None = None
        self._overlay: Overlay | None = None
        self._speed, self._sought = 1.0, ""
        self._next_step: float | None = None  # while playing
        self._open(self._fights[-1] if self._fights else None)

    def opened(self) -> None:
        self.choose_fight()
        if self._damage:
            self.app.message = Line(
                f"Showing only the part before the damage. {self._damage}", "danger"
            )

    def choose_fight(self) -> None:
        def item(fight: Chapter) -> PickerItem:
            when = date(self._history.state_at(fight.first))
            length = counted(fight.last - fight.first, "command")
            return PickerItem(
                f"{fight.number:>3}  {fight.title} · {when} · {length}", partial(self._open, fight)
            )

        if len(self._fights) > 1:
            items = [
                *map(item, reversed(self._fights)),
                PickerItem("     The whole campaign", partial(self._open, None)),
            ]
            self.app.enter(PickerMode(self, "Replay which fight?", containing(items)))

    def _open(self, fight: Chapter | None) -> None:
        self._fight = fight
        first, last = (fight.first + 1, fight.last) if fight else (0, len(self._history.entries))
        self._timeline = Timeline(self._history, first, last)
        self._go(first)

    def _go(self, position: int) -> None:
        self._position = max(self._timeline.first, min(position, self._timeline.last))
        self._state = self._history.state_at(self._position)

    def _jump(self, position: int) -> None:
        """Goes to any command of the campaign, and opens the fight that holds it."""
        if not self._timeline.first <= position <= self._timeline.last:
            self._open(
                next((each for each in self._fights if each.first < position <= each.last), None)
            )
        self._go(position)

    # What is shown

    def pane_contents(self) -> PaneContents:
        title = f"{banner(self._state)} · #{self._position} of {self._timeline.last}"
        return PaneContents(
            title,
            self._history,
            self._position,
            self._state,
            self._selected,
            timeline=self._timeline,
        )

    def overlay(self, text: str) -> Overlay | None:
        return self._overlay

    def hint(self, text: str) -> Line:
        playing = f"Playing {self._speed:g} a second · " if self._next_step is not None else ""
        command = (
            self._history.entries[self._position - 1].text
            if self._position
            else "before the first command"
        )
        return Line(f"{playing}#{self._position} {command}", "quiet")

    def footer_keys(self) -> FooterKeys:
        label = self.app.keymap.label
        steps = [("←→", "action"), ("up/dn", "turn"), ("pgup/dn", "round"), ("space", "play")]
        return [
            *steps,
            ("/", "find"),
            (label("help"), "help"),
            (label("cancel"), "leave"),
            ("+-", "speed"),
        ]

    def tick(self) -> bool:
        if self._next_step is None or time.monotonic() < self._next_step:
            return False
        self._go(self._position + 1)
        self._next_step = (
            None if self._position == self._timeline.last else self._next_step + 1 / self._speed
        )
        return True

    # Keys and commands

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        by_action: dict[str | None, Handler] = {
            "help": partial(self.submit, "help"),
            "sheet": partial(self.submit, "sheet"),
            "agenda": partial(self.submit, "agenda"),
            "select_up": partial(self.step_selection, -1),
            "select_down": partial(self.step_selection, 1),
        }
        by_key: dict[str, Handler] = {
            "left": partial(self._step, -1, "action"),
            "right": partial(self._step, 1, "action"),
            "up": partial(self._step, -1, "turn"),
            "down": partial(self._step, 1, "turn"),
            "pageup": partial(self._step, -1, "round"),
            "pagedown": partial(self._step, 1, "round"),
            "home": partial(self._go, self._timeline.first),
            "end": partial(self._go, self._timeline.last),
            "space": self._play_or_pause,
            "plus": partial(self._change_speed, 1),
            "minus": partial(self._change_speed, -1),
        }
        stepping = None if text or self._overlay else by_key.get(key)
        return stepping or by_action.get(action) or super().handler(key, action, text)

    def select(self, who: CreatureId | None) -> None:
        self._selected = who

    def cancel(self) -> None:
        if self.app.main_screen.command_line.value or self._overlay:
            self.app.main_screen.command_line.put("")
            self._overlay = None
        else:
            self.app.leave()

    def _step(self, direction: int, unit: str) -> None:
        kind, entries, position = _STEPS[unit], self._history.entries, self._position + direction
        while kind and self._timeline.first < position < self._timeline.last:
            if any(type(event) is kind for event in entries[position - 1].events):
                break
            position += direction
        self._go(position)

    def _play_or_pause(self) -> None:
        self._next_step = time.monotonic() if self._next_step is None else None

    def _change_speed(self, direction: int) -> None:
        beyond = [speed for speed in _SPEEDS[::direction] if (speed - self._speed) * direction > 0]
        self._speed = next(iter(beyond), self._speed)
        if self._next_step is None:
            self.app.message = Line(f"Space plays at {self._speed:g} commands a second.")

    def submit(self, text: str) -> None:
        was_open, self._overlay = self._overlay, None
        if not (was_open and not text.strip()):
            self._run(text.strip())
        if self.app.mode is self:
            self.app.main_screen.command_line.put("")

    def _run(self, text: str) -> None:
        match text.lower().split():
            case _ if text.startswith("/"):
                self._sought = text[1:].strip() or self._sought
                found = find(self._history, self._sought, self._position)
                if found == self._position:
                    self.app.message = Line("This is the only match.")
                self._jump(found)
            case [] | ["next" | "n"] | ["back" | "b"]:
                self._step(-1 if text.lower().startswith("b") else 1, "action")
            case ["next" | "back" as way, unit]:
                self._step(-1 if way == "back" else 1, values.pick(unit, _STEPS, "kind of step"))
            case [number] if values.is_number(number.removeprefix("#")):
                self._jump(
                    values.read_number(
                        number.removeprefix("#"),
                        "A command's number",
                        0,
                        len(self._history.entries),
                    )
                )
            case ["round", number]:
                self._go_to_round(number)
            case ["fight"] if len(self._fights) < 2:
                raise Refusal("There is no other fight in this campaign.")
            case ["fight"]:
                self.choose_fight()
            case ["fight", number]:
                self._open(
                    chapter(self._history, values.read_number(number, "A fight's number", 1, 10**9))
                )
            case ["play" | "pause"]:
                self._play_or_pause()
            case ["speed", speed]:
                self._speed = float(values.pick(speed, [f"{each:g}" for each in _SPEEDS], "speed"))
            case ["help"]:
                self._overlay = Overlay(
                    "Replay", [Line(f"{keys:<25} {meaning}") for keys, meaning in HELP.items()]
                )
            case ["q" | "quit" | "exit"]:
                self.app.leave()
            case _:
                self._run_read_only(text)

    def _go_to_round(self, number: str) -> None:
        for position in range(max(1, self._timeline.first), self._timeline.last + 1):
            if any(
                isinstance(event, RoundBegan) and str(event.round) == number
                for event in self._history.entries[position - 1].events
            ):
                self._go(position)
                return
        raise Refusal(f"There is no round {number[:20]} here.")

    def _run_read_only(self, text: str) -> None:
        """Runs a command of live play, if it only reads the campaign."""
        whole_fight = text.lower().startswith(("savefight", "export"))
        if whole_fight and self._fight and "fight=" not in text:
            text += f" fight={self._fight.number}"
        history = self._history if whole_fight else self._history.until(self._position)
        match parse(text, Context(self._state, UserFiles(), self._selected, on_screen=True)).action:
            case Report() as request:
                told = report(request, history)
                self._overlay = Overlay(told.title, told.lines)
            case Write() as request:
                self.app.message = Line(printable(write(request, history, UserFiles())), "good")
            case Show("select", who):
                self.select(who)
            case Show("theme", _, word):
                choose_theme(self, word)
            case _:
                raise Refusal("A replay changes nothing. To play on from here, use branch FILE.")
