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
from tracker.ui.panes.bars import HintBar, Prompt, ProposalBar, TitleBar
from tracker.ui.panes.initiative import InitiativePane
from tracker.ui.panes.log import LogPane
from tracker.ui.panes.overlay import Overlay, OverlayPane
from tracker.ui.panes.pane import Pane
from tracker.ui.panes.side import SidePane
from tracker.ui.panes.timeline import TimelinePane
from tracker.ui.theme import Theme
from tracker.views.lines import Line
from tracker.views.reports.timeline import Timeline

_NARROW, _WIDE, _TALL = 72, 120, 32
_BARS = 4  # rows: the title, the command line, the hint and the keys
_TIMELINE, _PROPOSAL = 2, 3  # rows
_PROMPT = 2  # cells
_LEAST_LOG = _LEAST_ORDER = 7
_SPARE_ROWS = 3  # for long lists of conditions, and for newcomers


class PaneContents(Struct, frozen=True):
    """What the panes show. It changes with a command, not with each key."""

    title: str
    history: History
    position: int
    state: State
    selected: CreatureId | None = None
    file_name: str = ""
    timeline: Timeline | None = None  # only in a replay


class MainScreen(Screen[None], inherit_css=False):
    ALLOW_SELECT = False

    def __init__(self, theme: Theme, *, saves_bytes: bool) -> None:
        super().__init__()
        self.command_line = CommandLine()
        self.log_pane = LogPane(theme, "log")
        self.overlay_pane = OverlayPane(theme, "overlay")
        self._title = TitleBar(theme, "title")
        self._initiative = InitiativePane(theme, "initiative")
        self._side = SidePane(theme, "side")
        self._timeline = TimelinePane(theme, "timeline")
        self._proposal = ProposalBar(theme, "proposal")
        self._prompt = Prompt(theme, "prompt")
        self._hints = HintBar(theme, "hints")
        self._hints.saves_bytes = saves_bytes
        self._panes = Container(
            self._initiative, self._side, self.log_pane, self.overlay_pane, id="panes"
        )
        self._entry = Container(self._prompt, self.command_line, id="entry")
        self._bar_heights = (1, 2)
        self._contents: PaneContents | None = None
        self._shape: tuple[object, ...] = ()
        self._apply_theme(theme)

    def compose(self) -> ComposeResult:
        yield self._title
        yield self._panes
        yield self._timeline
        yield self._proposal
        yield self._entry
        yield self._hints

    def restyle(self, theme: Theme) -> None:
        self._apply_theme(theme)
        for pane in self.query(Pane):
            pane.restyle(theme)

    def _apply_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.styles.background = theme.colours["background"]
        self.command_line.styles.background = theme.colours["bar"]
        self.command_line.styles.color = theme.colours["text"]

    def fill_cards(self) -> None:
        """Has the next `show` draw the cards in full."""
        self._side.fills_cards, self._contents = True, None

    def show(self, contents: PaneContents) -> None:
        old, self._contents = self._contents, contents
        # Identity first: comparing two states by value would walk every creature.
        if old and old.state is contents.state and old == contents:
            self._arrange(contents)
            return
        self._side.show(contents.state, contents.selected)
        self._arrange(contents)
        self._title.text, self._title.file_name = contents.title, contents.file_name
        self._title.replaying = contents.timeline is not None
        self._initiative.state, self._initiative.selected = contents.state, contents.selected
        self._initiative.sparkline = self._timeline.sparkline if contents.timeline else None
        self._timeline.timeline, self._timeline.position = contents.timeline, contents.position
        self.log_pane.show(contents.history, contents.position)
        for pane in self.query(Pane):
            pane.redraw()

    def _arrange(self, contents: PaneContents) -> None:
        """Shares the rows out. The shape holds from turn to turn, as a new one repaints it all."""
        width, height = self.app.size
        wide = width >= _WIDE and height >= _TALL
        alone = self._side.is_empty and not wide
        room = height - _BARS - (_TIMELINE if contents.timeline else 0)
        beside_card = self._side.has_card and not wide
        creatures = contents.state.creatures.values()
        # On a wide screen the log takes the rows of dead foes.
        listed = [each for each in creatures if not (wide and each.death and each.side == "foe")]
        order = 1 + len(listed) + (0 if beside_card else _SPARE_ROWS)
        needed = max(order, room * 3 // 5 if beside_card else _LEAST_ORDER)
        top = max(2, min(needed, room * 3 // 5 if wide else max(room - _LEAST_LOG, room // 2)))
        shape = (wide, alone, width < _NARROW, top, bool(contents.timeline))
        if shape == self._shape:
            return
        self._shape = shape
        self.set_class(wide, "wide")
        self.set_class(alone, "alone")
        self.set_class(width < _NARROW, "narrow")
        self._panes.styles.grid_rows = f"{top} 1fr"
        self._side.display = not alone
        self._timeline.display = bool(contents.timeline)

    def show_proposal(self, lines: Sequence[Line]) -> None:
        self._proposal.lines, self._proposal.display = lines, bool(lines)
        self._proposal.redraw()

    def show_guidance(
        self,
        hint: Line,
        keys: Sequence[tuple[str, str]],
        overlay: Overlay | None,
        *,
        asking: bool,
        typing: bool,
    ) -> None:
        """Draws what can change with each key: the hint, the footer and the overlay."""
        self._hints.hint, self._hints.keys, self._prompt.asking = hint, keys, asking
        self._hints.typing = typing
        width, height = self.app.size
        heights = len(self.command_line.rows_at(width - _PROMPT)), self._hints.height_at(width)
        if heights != self._bar_heights:
            self._entry.styles.height, self._hints.styles.height = self._bar_heights = heights
        room = height - 1 - sum(heights) - (_TIMELINE if self._timeline.display else 0)
        room -= _PROPOSAL if self._proposal.display else 0
        self.overlay_pane.show(overlay, width, max(2, room))
        for pane in (self._hints, self._prompt, self.overlay_pane):
            pane.redraw()

    def scroll_page(self, direction: int) -> None:
        pane = self.overlay_pane if self.overlay_pane.overlay else self.log_pane
        pane.scroll_by(direction * max(1, pane.size.height - 2))
