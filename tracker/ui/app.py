"""The app: it takes each key in turn, hands it to the present mode, and redraws."""

from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App

from rules.refusal import Refusal
from tracker.system import remembered
from tracker.system.faults import guarded
from tracker.system.text import printable
from tracker.ui.keymap import Keymap
from tracker.ui.main_screen import MainScreen
from tracker.ui.modes.mode import Mode
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.theme import Theme, built_in_theme, load_theme, theme_warnings
from tracker.views.lines import Line

_TICK = 0.1  # seconds between looks at the journal


class Roundkeeper(App[None], inherit_bindings=False):
    CSS_PATH = "main_screen.tcss"
    ENABLE_COMMAND_PALETTE = False  # Ours is a mode, so that it keeps a burst of keys in order too.

    def __init__(
        self,
        first_mode: Callable[["Roundkeeper"], Mode],
        default_theme: str = "dark",
        *,
        remote: bool = False,
    ) -> None:
        super().__init__(ansi_color=True)
        self.keymap = Keymap()
        self.warnings = [*self.keymap.warnings, *theme_warnings()]
        self.look = built_in_theme(default_theme)
        with suppress(Refusal):  # If it is broken, that is among the warnings.
            self.look = load_theme(remembered.recall("theme") or default_theme)
        self.main_screen = MainScreen(self.look, frugal=remote)
        self.message: Line | None = None  # It takes the hint's place until the next key.
        self._first_mode = first_mode
        self._stack: list[Mode] = []
        self._last_key = self._trouble = ""

    def get_default_screen(self) -> MainScreen:
        return self.main_screen

    def on_mount(self) -> None:
        self.enter(self._first_mode(self))
        self._attempt(self.mode.opened)
        self.set_interval(_TICK, self._tick)

    @property
    def mode(self) -> Mode:
        return self._stack[-1]

    def enter(self, mode: Mode) -> None:
        self._stack.append(mode)
        self.main_screen.line.put("")

    def leave(self, line: str = "") -> None:
        """Back to the mode before, with that text in the command line."""
        if len(self._stack) == 1:
            self.exit()
            return
        self._stack.pop()
        self.main_screen.line.put(line)

    def wear(self, look: Theme) -> None:
        self.look = look
        self.main_screen.restyle(look)

    async def on_event(self, event: events.Event) -> None:
        # Keys are dealt with here, each to its end, so a burst of them acts as slow typing does.
        if isinstance(event, events.Key):
            await self._press(event)
        elif isinstance(event, events.Paste):
            self.message = None
            self._attempt(lambda: self.mode.paste(event.text))
        else:
            await super().on_event(event)

    async def _press(self, event: events.Key) -> None:
        key, previous, self._last_key = event.key, self._last_key, event.key
        mode, text, action = self.mode, self.main_screen.line.value, self.keymap.action_of(key)
        if (previous, key) == ("enter", "ctrl+j"):
            return  # one line end, sent as CR LF
        self.message = None
        if action == "quit":
            self.exit()
        elif key in ("enter", "ctrl+j"):
            self._attempt(lambda: mode.submit(text))
        elif handler := mode.handler(key, action, text):
            self._attempt(handler)
        else:
            await self.main_screen.line.press(event)
            self._draw()

    def _attempt(self, step: Callable[[], object]) -> None:
        try:
            with guarded():
                step()
        except Refusal as refusal:
            self.message = Line(printable(str(refusal)), "danger")
        self._draw()

    def _tick(self) -> None:
        try:
            with guarded():
                changed = self.mode.tick()
            self._trouble = ""
        except Refusal as refusal:
            # Said once, or it would cover every other hint ten times a second.
            changed, self._trouble = str(refusal) != self._trouble, str(refusal)
            self.message = Line(printable(self._trouble), "danger") if changed else self.message
        if changed:
            self._draw()

    def _draw(self) -> None:
        mode = self.mode
        try:
            with guarded():
                self.main_screen.show(mode.scene())
                text = self.main_screen.line.value
                hint, page = self.message or mode.hint(text), mode.page(text)
        except Refusal as refusal:
            hint, page = Line(printable(str(refusal)), "danger"), None
        self.main_screen.advise(
            hint, mode.keys(), page, asking=mode.asking, typing=not self.message
        )

    def on_resize(self) -> None:
        if self._stack:
            self.call_later(self._draw)

    def on_initiative_pane_picked(self, message: InitiativePane.Picked) -> None:
        self._attempt(lambda: self.mode.select(message.who))
