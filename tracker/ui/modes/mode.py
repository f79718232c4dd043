"""What every mode offers the app, and what it may ask of the app."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from rules.model.creature import CreatureId
from tracker.ui.command_line import CommandLine
from tracker.ui.keymap import Keymap
from tracker.ui.main_screen import MainScreen, PaneContents
from tracker.ui.panes.overlay import Overlay
from tracker.views.creatures.initiative import line_up
from tracker.views.lines import Line

Handler = Callable[[], object]
FooterKeys = Sequence[tuple[str, str]]  # each key's label, and what it does


class Host(Protocol):
    """The app, as a mode sees it."""

    keymap: Keymap
    main_screen: MainScreen
    message: Line | None
    warnings: list[str]
    before_drawing: Callable[[], None] | None
    before_leaving: Callable[[], None] | None

    @property
    def mode(self) -> "Mode": ...
    def enter(self, mode: "Mode") -> None: ...
    def leave(self, line: str = "") -> None: ...
    def exit(self) -> None: ...
    def wake(self) -> None: ...


class Mode:
    """What keys mean for now. A Refusal from any method shows in the hint, and the text stays."""

    asking = False

    def __init__(self, app: Host) -> None:
        self.app = app

    @property
    def command_line(self) -> CommandLine:
        return self.app.main_screen.command_line

    def pane_contents(self) -> PaneContents:
        raise NotImplementedError

    def submit(self, text: str) -> None:
        raise NotImplementedError

    def footer_keys(self) -> FooterKeys:
        raise NotImplementedError

    def hint(self, text: str) -> Line:
        return Line("")

    def overlay(self, text: str) -> Overlay | None:
        return None

    def proposal(self) -> Sequence[Line]:
        """Returns the keys, the command and the preview of a move that a phone has sent."""
        return ()

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        """Returns what a key does here, or None if the command line should get it."""
        handlers: dict[str | None, Handler] = {
            "page_up": partial(self.app.main_screen.scroll_page, -1),
            "page_down": partial(self.app.main_screen.scroll_page, 1),
            "cancel": self.cancel,
        }
        return handlers.get(action)

    def cancel(self) -> None:
        self.app.leave()

    def paste(self, text: str) -> None:
        self.command_line.write(text.strip("\n"))

    def opened(self) -> None:
        """Runs once, if the app starts in this mode."""

    def tick(self) -> bool:
        """Runs ten times a second, and returns whether there is something new to draw."""
        return False

    def select(self, who: CreatureId | None) -> None:
        pass

    def step_selection(self, direction: int) -> None:
        """Moves the selection, starting from the current creature. Past either end it clears."""
        contents = self.pane_contents()
        order: list[CreatureId | None] = [None, *(each.id for each in line_up(contents.state))]
        turn = contents.state.fight.turn if contents.state.fight else None
        origin = contents.selected if contents.selected in order[1:] else turn
        self.select(order[(order.index(origin) + direction) % len(order)])


class Dialogue(Mode):
    """A mode over another, whose panes stay in sight and up to date."""

    asking = True

    def __init__(self, under: Mode) -> None:
        super().__init__(under.app)
        self.under = under

    def pane_contents(self) -> PaneContents:
        return self.under.pane_contents()

    def tick(self) -> bool:
        return self.under.tick()
