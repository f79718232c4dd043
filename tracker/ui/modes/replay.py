"""Replay: the same panes at any point of the log. It never writes to the campaign."""

from functools import partial

from rules.model.creature import CreatureId
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.grammar.requests import Report, RunForecast, Show, Write
from tracker.session.files import write
from tracker.session.reports import report
from tracker.session.user_files import UserFiles
from tracker.store.chapters import Chapter, chapter
from tracker.store.history import History
from tracker.system.text import printable
from tracker.ui.main_screen import PaneContents
from tracker.ui.modes.menus import choose_theme
from tracker.ui.modes.mode import FooterKeys, Handler, Host, Mode
from tracker.ui.modes.picker import PickerItem, PickerMode, containing
from tracker.ui.modes.playhead import SPEEDS, STEPS, Playhead
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, banner, counted, date
from tracker.views.log.search import find

HELP = {
    "left, right": "step by a command (or type back or next)",
    "up, down": "step by a turn (or type back turn or next turn)",
    "pageup, pagedown": "step by a round (or type back round or next round)",
    "home, end": "go to the start or to the end",
    "space": "play or pause (or type play)",
    "+, -": "play faster or slower (speed 2 is two commands a second)",
    "/TEXT": "search the log; / alone finds the next",
    "12, round 3": "jump to a command or to a round",
    "fight [N]": "choose a fight",
    "branch FILE": "save a new campaign that goes on from this point",
    "savefight FILE": "save this fight as a log of its own",
    "why, sheet, odds, agenda": "look things up as they stood at this point",
    "details": "show or hide every die and sum",
    "quit": "leave the replay",
}


class ReplayMode(Mode):
    def __init__(self, app: Host, history: History, damage: str = "") -> None:
        """Opens a replay. If the file has `damage`, the history is the part before it."""
        super().__init__(app)
        self._history, self._damage = history, damage
        self._head = Playhead(history)
        self._selected: CreatureId | None = None
        self._overlay: Overlay | None = None
        self._sought = ""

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
                f"{fight.number:>3}  {fight.title} · {when} · {length}",
                partial(self._head.open, fight),
            )

        if len(self._head.fights) > 1:
            items = [
                *map(item, reversed(self._head.fights)),
                PickerItem("     The whole campaign", partial(self._head.open, None)),
            ]
            self.app.enter(PickerMode(self, "Replay which fight?", containing(items)))

    # What is shown

    def pane_contents(self) -> PaneContents:
        title = f"{banner(self._head.state)} · #{self._head.position} of {self._head.timeline.last}"
        return PaneContents(
            title,
            self._history,
            self._head.position,
            self._head.state,
            self._selected,
            timeline=self._head.timeline,
        )

    def overlay(self, text: str) -> Overlay | None:
        return self._overlay

    def hint(self, text: str) -> Line:
        position, command = self._head.position, "before the first command"
        if position:
            command = self._history.entries[position - 1].text
        playing = f"Playing {self._head.speed:g} a second · " if self._head.is_playing else ""
        return Line(f"{playing}#{position} {command}", "quiet")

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
        return self._head.tick()

    # Keys and commands

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        by_action: dict[str | None, Handler] = {
            "help": partial(self.submit, "help"),
            "sheet": partial(self.submit, "sheet"),
            "agenda": partial(self.submit, "agenda"),
            "details": self.app.main_screen.log_pane.toggle_details,
            "select_up": partial(self.step_selection, -1),
            "select_down": partial(self.step_selection, 1),
        }
        by_key: dict[str, Handler] = {
            "left": partial(self._head.step, -1, "action"),
            "right": partial(self._head.step, 1, "action"),
            "up": partial(self._head.step, -1, "turn"),
            "down": partial(self._head.step, 1, "turn"),
            "pageup": partial(self._head.step, -1, "round"),
            "pagedown": partial(self._head.step, 1, "round"),
            "home": partial(self._head.go, self._head.timeline.first),
            "end": partial(self._head.go, self._head.timeline.last),
            "space": self._head.play_or_pause,
            "plus": partial(self._change_speed, 1),
            "minus": partial(self._change_speed, -1),
        }
        stepping = None if text or self._overlay else by_key.get(key)
        return stepping or by_action.get(action) or super().handler(key, action, text)

    def select(self, who: CreatureId | None) -> None:
        self._selected = who

    def cancel(self) -> None:
        if self.command_line.value or self._overlay:
            self.command_line.put("")
            self._overlay = None
        else:
            self.app.leave()

    def _change_speed(self, direction: int) -> None:
        self._head.change_speed(direction)
        if not self._head.is_playing:
            self.app.message = Line(f"Space plays at {self._head.speed:g} commands a second.")

    def submit(self, text: str) -> None:
        was_open, self._overlay = self._overlay, None
        if not (was_open and not text.strip()):
            self._run(text.strip())
        if self.app.mode is self:
            self.command_line.put("")

    def _run(self, text: str) -> None:
        match text.lower().split():
            case _ if text.startswith("/"):
                self._sought = text[1:].strip() or self._sought
                found = find(self._history, self._sought, self._head.position)
                if found == self._head.position:
                    self.app.message = Line("This is the only match.")
                self._head.jump(found)
            case [] | ["next" | "n"] | ["back" | "b"]:
                self._head.step(-1 if text.lower().startswith("b") else 1, "action")
            case ["next" | "back" as way, unit]:
                unit = values.pick(unit, STEPS, "kind of step")
                self._head.step(-1 if way == "back" else 1, unit)
            case [number] if values.is_number(number.removeprefix("#")):
                digits, last = number.removeprefix("#"), len(self._history.entries)
                self._head.jump(values.read_number(digits, "A command's number", 0, last))
            case ["round", number]:
                self._head.go_to_round(number)
            case ["fight"] if len(self._head.fights) < 2:
                raise Refusal("There is no other fight in this campaign.")
            case ["fight"]:
                self.choose_fight()
            case ["fight", number]:
                fight = values.read_number(number, "A fight's number", 1, 10**9)
                self._head.open(chapter(self._history, fight))
            case ["play" | "pause"]:
                self._head.play_or_pause()
            case ["speed", speed]:
                speeds = [f"{each:g}" for each in SPEEDS]
                self._head.speed = float(values.pick(speed, speeds, "speed"))
            case ["help"]:
                lines = [Line(f"{keys:<25} {meaning}") for keys, meaning in HELP.items()]
                self._overlay = Overlay("Replay", lines)
            case ["q" | "quit" | "exit"]:
                self.app.leave()
            case _:
                self._run_read_only(text)

    def _run_read_only(self, text: str) -> None:
        """Runs a command of live play, if it only reads the campaign."""
        whole_fight = text.lower().startswith(("savefight", "export"))
        if whole_fight and self._head.fight and "fight=" not in text:
            text += f" fight={self._head.fight.number}"
        history = self._history if whole_fight else self._history.until(self._head.position)
        context = Context(self._head.state, UserFiles(), self._selected, on_screen=True)
        match parse(text, context).action:
            case RunForecast():
                raise Refusal("A replay can't forecast. Use branch FILE, and forecast there.")
            case Report() as request:
                told = report(request, history)
                self._overlay = Overlay(told.title, told.lines)
            case Write() as request:
                self.app.message = Line(printable(write(request, history, UserFiles())), "good")
            case Show("select", who):
                self.select(who)
            case Show("details"):
                self.app.main_screen.log_pane.toggle_details()
            case Show("theme", _, word):
                choose_theme(self, word)
            case _:
                raise Refusal("A replay changes nothing. To play on from here, use branch FILE.")
