"""Live play: commands, hot keys, and reports. What needs the grammar is imported late."""

from functools import partial
from typing import TYPE_CHECKING

from rules.model.creature import CreatureId
from rules.model.events import TurnBegan
from rules.questions import Asking
from rules.refusal import Refusal
from tracker.grammar.requests import Invite, Show
from tracker.session import AskingSide, Attempt, Background, Confirming, Saved, Session, Told
from tracker.session.replies import SlowReport
from tracker.system.text import printable
from tracker.ui.main_screen import PaneContents
from tracker.ui.modes.background import BackgroundWork, WatchedReport
from tracker.ui.modes.earlier import EarlierCommands
from tracker.ui.modes.mode import FooterKeys, Handler, Host, Mode
from tracker.ui.panes.overlay import Overlay
from tracker.views.english import with_article
from tracker.views.lines import Line, banner

if TYPE_CHECKING:
    from tracker.ui.modes.phones import Phones

_RECALLED = 200
_HINT_MARGIN = 2  # cells
# Each of these keys does what its typed command does.
_COMMAND_KEYS = (
    "next",
    "undo",
    "redo",
    "help",
    "sheet",
    "library",
    "agenda",
    "replay",
    "rise",
    "details",
    "accept",
    "decline",
)
_INVITATION = Overlay("Invitation", [])  # stands for the link, whose seats change as it is shown


class PlayMode(Mode):
    def __init__(
        self,
        app: Host,
        session: Session,
        greeting: str = "",
        background: BackgroundWork | None = None,
    ) -> None:
        super().__init__(app)
        self.session, self._greeting = session, greeting
        self._earlier = EarlierCommands(
            entry.text for entry in session.journal.history.entries[-_RECALLED:]
        )
        self._overlay: Overlay | None = None
        self._matches: list[str] = []
        self._background = background or BackgroundWork()
        self._watched: WatchedReport | None = None
        self._phones: Phones | None = None
        self._set_aside = ""  # what was being typed when a hot key led to a question

    def opened(self) -> None:
        self.session.offer_renewal()
        self.session.journal.notices += self.app.warnings
        self._show_notices()
        self.app.message = Line(self._greeting) if self._greeting else None

    # What is shown

    def pane_contents(self) -> PaneContents:
        journal = self.session.journal
        history, phones = journal.history, self._phones.status if self._phones else ""
        return PaneContents(
            banner(history.state),
            history,
            len(history.entries),
            history.state,
            self.session.selected,
            " · ".join(filter(None, (phones, journal.path.name))),
        )

    def overlay(self, text: str) -> Overlay | None:
        if self._phones and self._overlay is _INVITATION:
            return self._phones.overlay()
        return self._overlay

    def proposal(self) -> list[Line]:
        return self._phones.proposal_lines() if self._phones else []

    def hint(self, text: str) -> Line:
        from tracker.grammar.likely import likely_commands
        from tracker.session.hints import hint, offered

        state, room = self.session.state, self.app.main_screen.size.width - _HINT_MARGIN
        if text.strip():
            return hint(text, self.session.context, self.session.journal.history, room)
        if self._watched:
            key = self.app.keymap.label("cancel")
            return Line(f"{self._watched.progress()} · {key} stops it", "quiet")
        for each in state.creatures.values():
            if each.rising and not each.rising.due:
                key = self.app.keymap.label("rise")
                kind = with_article(each.rising.kind)
                return Line(f"{each.name} rises as {kind}: {key} adds it.", "danger")
        if selected := state.creatures.get(self.session.selected or 0):
            return Line(f"Commands with no name mean {selected.name}: try -5.", "quiet")
        if state.current and not self._overlay:
            likely = [each.strip() for each in likely_commands(self.session.context)]
            if likely != ["next"]:
                lead = f"{self.app.keymap.label('complete')}: "
                return Line(lead + offered(likely, room - len(lead)), "quiet")
        return Line("")

    def footer_keys(self) -> FooterKeys:
        from tracker.ui.modes import legend

        if self._overlay:
            return legend.overlay_footer(self.app.keymap)
        typed = self.command_line.value
        return legend.options(typed) or legend.footer(self.app.keymap, self.session.state)

    def tick(self) -> bool:
        if self._phones:
            self._phones.refresh()
        if done := self._background.finished():
            self.app.message = done
            return True
        if (watched := self._watched) and watched.is_done():
            self._watched = None
            told = watched.result()
            self._overlay = Overlay(told.title, told.lines)
            return True
        try:
            return self.session.journal.refresh() or self._watched is not None
        finally:
            self._show_notices()  # If the file is lost, one says where the game was rescued to.

    def _show_notices(self) -> None:
        notices = self.session.journal.notices
        if notices:
            lines = [Line(printable(text), "warning") for text in notices]
            self._overlay = Overlay("Warnings", lines)
            notices.clear()

    # Keys

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        if action in _COMMAND_KEYS:
            return partial(self._run_key, action)
        if self._overlay and not text and key in ("up", "down"):
            return partial(self.app.main_screen.overlay_pane.scroll_by, -1 if key == "up" else 1)
        own: dict[str | None, Handler] = {
            "complete": partial(self._complete, text),
            "earlier": lambda: self.command_line.put(self._earlier.step(-1, text)),
            "later": lambda: self.command_line.put(self._earlier.step(1, text)),
            "select_up": partial(self.step_selection, -1),
            "select_down": partial(self.step_selection, 1),
            "edit": partial(self._edit_proposal, text),
            "palette": self._open_palette,
        }
        return own.get(action) or super().handler(key, action, text)

    def cancel(self) -> None:
        if self._watched:
            self._stop_watching()
            self.app.message = Line("Stopped.")
        elif self.command_line.value:
            self.command_line.put("")
        elif self._overlay:
            self._overlay = None
        elif self.session.selected is not None:
            self.session.selected = None
        elif trouble := self.session.journal.trouble():
            raise Refusal(trouble)
        else:
            key = self.app.keymap.label("quit")
            self.app.message = Line(f"To leave, press {key} or type quit. All is saved.")

    def _stop_watching(self) -> None:
        if self._watched:
            self._watched.stop()
        self._watched = None

    def select(self, who: CreatureId | None) -> None:
        self.session.selected = who

    def _complete(self, text: str) -> None:
        from tracker.grammar.completion import completions, differences

        if text in self._matches and len(self._matches) > 1:
            self._matches.append(self._matches.pop(0))
        else:
            self._matches = completions(text, self.session.context)
        if self._matches:
            self.command_line.put(self._matches[0])
        if len(self._matches) > 1:
            self.app.message = Line(" · ".join(differences(self._matches)), "quiet")

    def _open_palette(self) -> None:
        from tracker.ui.modes.palette import open_palette

        open_palette(self, self.session)

    def paste(self, text: str) -> None:
        from tracker.ui.modes.pasted import take_paste

        take_paste(self, self.session, self.advance, text)

    # Commands

    def _run_key(self, command: str) -> None:
        """Runs a hot key's command and keeps the typed text. Help is on the verb being typed."""
        typed, was_open = self.command_line.value, self._overlay
        if command == "help" and typed.strip():
            command = f"help {typed.split()[0]}"
        try:
            self.advance(self.session.begin(command))
        finally:
            if self.app.mode is self:
                self.command_line.put(typed)
            elif self.session.questions:
                self._set_aside = typed
        if self._overlay and self._overlay == was_open:
            self._overlay = None

    def _edit_proposal(self, typed: str) -> None:
        if typed.strip():
            self._earlier.add(typed)
        self.advance(self.session.begin("accept edit"))

    def submit(self, text: str) -> None:
        if not text.strip() and self._overlay:
            self._overlay = None
            return
        self.advance(self.session.begin(text.strip() or "next"))
        self._earlier.add(text.strip() or "next")

    def advance(self, attempt: Attempt, typed_ahead: str = "") -> None:
        from tracker.ui.modes import legend
        from tracker.ui.modes.questions import ConfirmMode, SideMode

        reply = self.session.advance(attempt)
        self._overlay = None
        self.command_line.put("")
        match reply:
            case Saved():
                self._saved(attempt, reply)
            case Told(title, lines):
                preface = legend.help_preface(self.app.keymap) if attempt.text == "help" else []
                self._overlay = Overlay(title, preface + lines)
            case Show():
                self._show(reply)
            case Confirming(title, lines, journal_length):
                attempt.confirmed_at = journal_length
                go_ahead = partial(self.advance, attempt)
                self.app.enter(ConfirmMode(self, attempt.text, title, lines, go_ahead))
            case Asking():
                self._ask(attempt, reply, typed_ahead)
            case AskingSide(names):
                self.app.enter(SideMode(self, attempt.text, names))
            case Background(meanwhile, work):
                self._background.start(work)
                self.app.message = Line(printable(meanwhile), "quiet")
            case SlowReport():
                self._stop_watching()
                self._watched = WatchedReport(reply)

    def _saved(self, attempt: Attempt, saved: Saved) -> None:
        if any(isinstance(event, TurnBegan) for event in saved.events):
            self.session.selected = None
        self.app.message = next(iter(saved.messages), None)
        self.command_line.put(self._set_aside)
        self._set_aside = ""
        self._overlay = Overlay("What was read", attempt.read) if attempt.read else None
        self._show_notices()

    def _ask(self, attempt: Attempt, asking: Asking, typed_ahead: str) -> None:
        from tracker.ui.modes.questions import QuestionMode

        question = QuestionMode(self, self.session, asking, partial(self.advance, attempt))
        self.app.enter(question)
        if typed_ahead:
            self.command_line.put(typed_ahead)
            question.submit(typed_ahead)

    def _show(self, request: Show) -> None:
        from tracker.ui.modes import menus, replay

        match request.what:
            case "select":
                self.select(request.who)
            case "form":
                from tracker.ui.modes.form import FormMode

                FormMode(self, self.session, request.who, self.advance).open()
            case "library":
                menus.open_library(self, self.session.user_files, request.word)
            case "details":
                self.app.main_screen.log_pane.toggle_details()
            case "theme":
                menus.choose_theme(self, request.word)
            case "replay":
                mode = replay.ReplayMode(self.app, self.session.to_replay(request.word))
                self.app.enter(mode)
                mode.choose_fight()
            case "quit":
                self.app.exit()
            case "invite" | "invite off":
                from tracker.ui.modes.phones import Phones

                self._phones = self._phones or Phones(self.app, self.session)
                if isinstance(request, Invite):
                    self._phones.invite(request)
                    self._overlay = _INVITATION
                else:
                    self._phones.end()
            case _ if self._phones and self._phones.room:
                self._phones.settle(request, self.advance)
            case _:
                raise Refusal("No phones are invited. Type invite.")
