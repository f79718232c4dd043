"""What every mode offers the app."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from rules.model.creature import CreatureId
from tracker.ui.main_screen import Display
from tracker.ui.panes.overlay import Page
from tracker.views.initiative import line_up
from tracker.views.lines import Line

if TYPE_CHECKING:
    from tracker.ui.app import Roundkeeper

Handler = Callable[[], object]
Keys = Sequence[tuple[str, str]]


class Mode:
    """Any method may raise Refusal: its reason shows in the hint line, and the text stays."""

    asking = False

    def __init__(self, app: "Roundkeeper") -> None:
        self.app = app

    def scene(self) -> Display:
        raise NotImplementedError

    def submit(self, text: str) -> None:
        raise NotImplementedError

    def keys(self) -> Keys:
        raise NotImplementedError

    def hint(self, text: str) -> Line:
        return Line("")

    def page(self, text: str) -> Page | None:
        return None

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        """What a key does here. With None, the command line gets it."""
        handlers: dict[str | None, Handler] = {
            "page_up": partial(self.app.main_screen.page, -1),
            "page_down": partial(self.app.main_screen.page, 1),
            "cancel": self.cancel,
        }
        return handlers.get(action)

    def cancel(self) -> None:
        self.app.leave()

    def paste(self, text: str) -> None:
        self.app.main_screen.line.write(text.strip("\r\n"))

    def opened(self) -> None:
        """The app has started in this mode."""

    def tick(self) -> bool:
        """True if there is something new to draw."""
        return False

    def select(self, who: CreatureId | None) -> None:
        pass

    def step_selection(self, direction: int) -> None:
        """From the current creature, and off either end to none."""
        scene = self.scene()
        order: list[CreatureId | None] = [None, *(each.id for each in line_up(scene.state))]
        turn = scene.state.fight.turn if scene.state.fight else None
        origin = scene.selected if scene.selected in order[1:] else turn
        self.select(order[(order.index(origin) + direction) % len(order)])


class Dialogue(Mode):
    """A mode over another, whose panes stay in sight and up to date."""

    asking = True

    def __init__(self, under: Mode) -> None:
        super().__init__(under.app)
        self.under = under

    def scene(self) -> Display:
        return self.under.scene()

    def tick(self) -> bool:
        return self.under.tick()
