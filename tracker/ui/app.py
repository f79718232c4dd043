"""The app: it takes each key in turn, hands it to the present mode, and redraws."""

from collections.abc import Callable
from functools import partial
from typing import cast

from textual import events
from textual.app import App
from textual.driver import Driver

from rules.refusal import Refusal
from tracker.system import remembered
from tracker.system.faults import guarded
from tracker.system.text import plain_text, printable
from tracker.ui.driver import TerminalDriver
from tracker.ui.keyboard import PasteCutShort
from tracker.ui.keymap import Keymap
from tracker.ui.main_screen import MainScreen
from tracker.ui.modes.mode import Host, Mode
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.theme import built_in_theme, load_theme, theme_warnings
from tracker.views.lines import Line

_TICK = 0.1  # seconds between looks at the journal


class Roundkeeper(App[None], inherit_bindings=False, inherit_css=False):
    CSS_PATH = "main_screen.tcss"
    ENABLE_COMMAND_PALETTE = False  # Ours is a mode, so that it keeps a burst of keys in order too.

    def __init__(
        self,
        first_mode: Callable[[Host], Mode],
        default_theme: str = "dark",
        *,
        remote: bool = False,
    ) -> None:
        self.keymap = Keymap()
        driver = partial(TerminalDriver, is_bound=self.keymap.action_of)
        super().__init__(driver_class=cast(type[Driver], driver), ansi_color=True)
        self.warnings = [*self.keymap.warnings, *theme_warnings()]
        try:
            theme = load_theme(remembered.recall("theme") or default_theme)
        except Refusal:  # If it is broken, that is among the warnings.
            theme = built_in_theme(default_theme)
        self.main_screen = MainScreen(theme, saves_bytes=remote)
        self.main_screen.log_pane.details_key = self.keymap.label("details")
        self.message: Line | None = None  # It takes the hint's place until the next key.
        self.once_loaded: Callable[[], None] | None = None
        self.before_drawing: Callable[[], None] | None = None
        self.before_leaving: Callable[[], None] | None = None
        self._first_mode = first_mode
        self._stack: list[Mode] = []
        self._last_key = self._tick_error = ""
        self._guides = False

    def get_default_screen(self) -> MainScreen:
        return self.main_screen

    def on_mount(self) -> None:
        self.enter(self._first_mode(self))
        self._run_step(self.mode.opened)
        self.set_interval(_TICK, self._tick)
        self.call_after_refresh(self._start_guiding)

    def on_unmount(self) -> None:
        if self.before_leaving:
            self.before_leaving()

    def _start_guiding(self) -> None:
        """Adds the card and the hints. Their code is slow to load, so the first frame is first."""
        self.main_screen.fill_cards()
        self._guides = True
        self._draw()
        if self.once_loaded:
            self.once_loaded()

    @property
    def mode(self) -> Mode:
        return self._stack[-1]

    def enter(self, mode: Mode) -> None:
        self._stack.append(mode)
        self.main_screen.command_line.put("")

    def leave(self, line: str = "") -> None:
        """Goes back to the mode before, with that text in the command line."""
        if len(self._stack) == 1:
            self.exit()
            return
        self._stack.pop()
        self.main_screen.command_line.put(line)

    async def on_event(self, event: events.Event) -> None:
        # Keys are dealt with here, each to its end, so a burst of them acts as slow typing does.
        if isinstance(event, events.Key):
            await self._press(event)
        elif isinstance(event, events.Paste):
            self.message = None
            self._run_step(lambda: self.mode.paste(plain_text(event.text)))
        else:
            await super().on_event(event)

    async def _press(self, event: events.Key) -> None:
        key, previous, self._last_key = event.key, self._last_key, event.key
        mode, text = self.mode, self.main_screen.command_line.value
        action = self.keymap.action_of(key)
        if (previous, key) == ("enter", "ctrl+j"):
            return  # one line end, sent as CR LF
        self.message = None
        if action == "quit":
            self.exit()
        elif key in ("enter", "ctrl+j"):
            self._run_step(lambda: mode.submit(text))
        elif handler := mode.handler(key, action, text):
            self._run_step(handler)
        else:
            await self.main_screen.command_line.press(event)
            self._draw()

    def _run_step(self, step: Callable[[], object]) -> None:
        try:
            with guarded():
                step()
        except Refusal as refusal:
            self.message = Line(printable(str(refusal)), "danger")
        self._draw()

    def wake(self) -> None:
        """Takes in at once what has come from elsewhere than the keyboard."""
        if self.is_running:
            self._tick()
            self._draw()

    def _tick(self) -> None:
        try:
            with guarded():
                changed = self.mode.tick()
            self._tick_error = ""
        except Refusal as refusal:
            # Said once, or it would cover every other hint ten times a second.
            changed, self._tick_error = str(refusal) != self._tick_error, str(refusal)
            if changed:
                self.message = Line(printable(self._tick_error), "danger")
        if changed:
            self._draw()

    def _draw(self) -> None:
        mode = self.mode
        try:
            with guarded():
                if self.before_drawing:
                    self.before_drawing()
                self.main_screen.show(mode.pane_contents())
                if not self._guides:
                    return
                self.main_screen.show_proposal(mode.proposal())
                text = self.main_screen.command_line.value
                hint, overlay = self.message or mode.hint(text), mode.overlay(text)
        except Refusal as refusal:
            hint, overlay = Line(printable(str(refusal)), "danger"), None
        self.main_screen.show_guidance(
            hint, mode.footer_keys(), overlay, asking=mode.asking, typing=not self.message
        )

    def on_paste_cut_short(self, _: PasteCutShort) -> None:
        self.message = Line("The paste was cut short, so none of it was used.", "warning")
        self._draw()

    def on_resize(self) -> None:
        if self._stack:
            self.call_later(self._draw)

    def on_initiative_pane_picked(self, message: InitiativePane.Picked) -> None:
        self._run_step(lambda: self.mode.select(message.who))
