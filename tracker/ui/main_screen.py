"""The one screen: its panes, and how they share the terminal."""

from collections.abc import Sequence

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen

from rules.model.creature import CreatureId
from rules.model.state import State
from tracker.store.history import History
from tracker.ui.command_line import CommandLine
from tracker.ui.panes.bars import HintBar, Prompt, TitleBar
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.overlay import OverlayPane, Page
from tracker.ui.panes.pane import Pane
from tracker.ui.panes.party import PartyPane
from tracker.ui.panes.sheet import SheetPane
from tracker.ui.panes.timeline import TimelinePane
from tracker.ui.theme import Theme
from tracker.views.lines import Line
from tracker.views.timeline import Timeline

_WIDE, _TALL = 120, 32
_BARS = 4  # rows: the title, the command line, the hint and the keys
_LEAST_LOG = 7


class Display(Struct, frozen=True):
    """What the panes show. It changes with a command, not with each key."""

    title: str
    history: History
    position: int
    state: State
    selected: CreatureId | None = None
    aside: str = ""
    timeline: Timeline | None = None  # only in a replay


class MainScreen(Screen[None]):
    ALLOW_SELECT = False

    def __init__(self, look: Theme, *, frugal: bool) -> None:
        super().__init__()
        self.line = CommandLine()
        self.log_pane = LogPane(look, "log")
        self.overlay = OverlayPane(look, "overlay")
        self._title = TitleBar(look, "title")
        self._initiative = InitiativePane(look, "initiative")
        self._party = PartyPane(look, "party")
        self._sheet = SheetPane(look, "sheet")
        self._timeline = TimelinePane(look, "timeline")
        self._prompt = Prompt(look, "prompt")
        self._hints = HintBar(look, "hints")
        self._hints.frugal = frugal
        self._panes = Container(
            self._initiative, self._party, self._sheet, self.log_pane, self.overlay, id="panes"
        )
        self._scene: Display | None = None
        self._shape: tuple[object, ...] = ()
        self._colour(look)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._panes
        yield self._timeline
        yield Container(self._prompt, self.line, id="entry")
        yield self._hints

    def restyle(self, look: Theme) -> None:
        self._colour(look)
        for pane in self.query(Pane):
            pane.restyle(look)

    def _colour(self, look: Theme) -> None:
        self.styles.background = look.colours["background"]
        self.line.styles.background = look.colours["bar"]
        self.line.styles.color = look.colours["text"]

    def show(self, scene: Display) -> None:
        self._arrange(scene)
        old, self._scene = self._scene, scene
        # Identity first: comparing two states by value would walk every creature.
        if old and old.state is scene.state and old == scene:
            return
        self._title.text, self._title.aside = scene.title, scene.aside
        self._title.replaying = scene.timeline is not None
        self._initiative.state = self._party.state = self._sheet.state = scene.state
        self._initiative.selected = self._sheet.selected = scene.selected
        self._initiative.trace = self._timeline.sparkline if scene.timeline else None
        self._timeline.timeline, self._timeline.position = scene.timeline, scene.position
        self.log_pane.show(scene.history, scene.position)
        for pane in self.query(Pane):
            pane.redraw()

    def _arrange(self, scene: Display) -> None:
        """The top panes take the rows they need. If narrow, a sheet takes the party's place."""
        width, height = self.app.size
        wide = width >= _WIDE and height >= _TALL
        selecting = scene.selected in scene.state.creatures
        friends = len(scene.state.friends)
        room = height - _BARS - 2 * bool(scene.timeline)
        needed = 1 + max(len(scene.state.creatures), 3 * friends + 2, 10 if wide else 7)
        top = max(2, min(needed, room * 3 // 5 if wide else max(room - _LEAST_LOG, room // 2)))
        shape = (wide, selecting and not wide, top, bool(scene.timeline))
        if shape == self._shape:
            return
        self._shape = shape
        self.set_class(wide, "wide")
        self._panes.styles.grid_rows = f"{top} 1fr"
        self._party.display, self._sheet.display = wide or not selecting, wide or selecting
        self._timeline.display = bool(scene.timeline)
        if self._sheet.is_mounted:
            self._place_sheet(wide=wide)

    def _place_sheet(self, *, wide: bool) -> None:
        self._panes.move_child(self._sheet, after=self.log_pane if wide else self._party)

    def on_mount(self) -> None:
        self._place_sheet(wide=self.has_class("wide"))

    def advise(
        self,
        hint: Line,
        keys: Sequence[tuple[str, str]],
        page: Page | None,
        *,
        asking: bool,
        typing: bool,
    ) -> None:
        self._hints.hint, self._hints.keys, self._prompt.asking = hint, keys, asking
        self._hints.typing = typing
        self.overlay.show(
            page,
            self.app.size.width,
            max(2, self.app.size.height - _BARS - 2 * self._timeline.display),
        )
        for pane in (self._hints, self._prompt, self.overlay):
            pane.redraw()

    def page(self, direction: int) -> None:
        pane = self.overlay if self.overlay.page else self.log_pane
        pane.scroll_by(direction * max(1, pane.size.height - 2))
