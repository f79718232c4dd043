"""The form for a character. The command line edits one field, and the figures follow each key."""

from collections.abc import Callable
from functools import partial

from rules.model.creature import CreatureId
from rules.refusal import Refusal
from tracker.session import Attempt, Session
from tracker.session.hints import offered
from tracker.ui.form.draft import Draft
from tracker.ui.form.figures import doubts, figure_lines
from tracker.ui.modes.mode import Dialogue, FooterKeys, Handler, Mode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line
from tracker.views.wrapping import wrap

_LABEL = 12  # cells
_MARGIN = 2


class FormMode(Dialogue):
    def __init__(
        self, under: Mode, session: Session, who: CreatureId | None, run: Callable[[Attempt], None]
    ) -> None:
        super().__init__(under)
        self._session, self._run = session, run
        self._draft = Draft(session.context, who)
        self._field = self._draft.fields[0]
        self._completions: list[str] = []
        self._may_discard = False

    def open(self) -> None:
        self.app.enter(self)
        self.command_line.put(self._draft.texts[self._field.key])

    @property
    def _width(self) -> int:
        return self.app.main_screen.size.width - _MARGIN

    def _take(self, text: str) -> None:
        if text != self._draft.texts[self._field.key]:
            self._draft.texts[self._field.key], self._may_discard = text, False
        self._draft.refresh(self._field.key)

    def overlay(self, text: str) -> Overlay:
        self._take(text)
        draft, lines, chosen = self._draft, list[Line](), 0
        for field in draft.fields:
            chosen = len(lines) if field is self._field else chosen
            rows = wrap(draft.texts[field.key], self._width - _LABEL) or [""]
            labels = (field.label, *[""] * len(rows))
            lines += (
                Line(f"{label:<{_LABEL}}{row}") for label, row in zip(labels, rows, strict=False)
            )
        if draft.has_figures:
            figures = list(figure_lines(draft.sheet))
            warnings = doubts(draft.sheet, self._session.user_files.spells)
            below = (
                Line(""),
                *figures[:2],
                *(Line(f"! {each}", "warning") for each in warnings),
                *figures[2:],
            )
            lines += (
                Line(row, each.tone)
                for each in below
                for row in wrap(each.text, self._width, 2) or [""]
            )
        return Overlay(
            f"Edit {draft.known.name}" if draft.known else "New character", lines, chosen
        )

    def hint(self, text: str) -> Line:
        self._take(text)
        item = self._last_item(text)[1]
        meanings = self._draft.meanings(self._field, item) if item else [item]
        if not meanings:
            return Line(f"Nothing is called '{item[:40]}' yet.", "warning")
        if meanings != [item]:
            lead = f"{self.app.keymap.label('complete')}: "
            return Line(lead + offered(meanings, self._width - len(lead)), "quiet")
        return Line(self._field.help, "quiet")

    def footer_keys(self) -> FooterKeys:
        label, is_last = self.app.keymap.label, self._field is self._draft.fields[-1]
        return [
            ("enter", "save" if is_last else "next"),
            ("up/down", "move"),
            (label("complete"), "complete"),
            (label("accept"), "save"),
            (label("cancel"), "cancel"),
        ]

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        if key in ("up", "down", "shift+tab"):
            return partial(self._move, text, 1 if key == "down" else -1)
        own: dict[str | None, Handler] = {
            "complete": partial(self._complete, text),
            "accept": partial(self._save, text),
        }
        return own.get(action) or super().handler(key, action, text)

    def paste(self, text: str) -> None:
        """Takes a list of several lines as a list."""
        lines = filter(None, (line.strip(" ,") for line in text.splitlines()))
        self.command_line.write((", " if self._field.is_list else " ").join(lines))

    def _last_item(self, text: str) -> tuple[str, str]:
        """Returns the text up to the item that is being typed, and that item."""
        items = self._draft.items(self._field, text)
        if not items or text.rstrip().endswith((",", "/")):
            return f"{text.rstrip()} ".lstrip(), ""
        return text[: text.rfind(items[-1])], items[-1]

    def _complete(self, text: str) -> None:
        if text in self._completions[:1] and len(self._completions) > 1:
            self._completions.append(self._completions.pop(0))
        else:
            before, item = self._last_item(text)
            self._completions = [before + each for each in self._draft.meanings(self._field, item)]
        if self._completions:
            self.command_line.put(self._completions[0])

    def _settle(self, text: str) -> None:
        """Spells the field out, and refuses if the sheet can't be made with it."""
        self._take(self._draft.settled(self._field, text))
        self.command_line.put(self._draft.texts[self._field.key])
        if self._draft.trouble and self._draft.texts[self._field.key]:
            raise Refusal(self._draft.trouble)

    def _move(self, text: str, step: int) -> None:
        self._take(self._draft.settled(self._field, text))
        fields = self._draft.fields
        place = fields.index(self._field) if self._field in fields else 0
        self._field = fields[(place + step) % len(fields)]
        self.command_line.put(self._draft.texts[self._field.key])

    def submit(self, text: str) -> None:
        if self._field is self._draft.fields[-1]:
            self._save(text)
        else:
            self._settle(text)
            self._move(self.command_line.value, 1)

    def _save(self, text: str) -> None:
        self._settle(text)
        if self._draft.is_unchanged:
            self.app.leave()
            return
        if not (self._draft.known or self._draft.texts["name"]):
            raise Refusal("The character needs a name.")
        attempt = self._session.begin(self._draft.command())
        self.app.leave()
        try:
            self._run(attempt)
        except Refusal:  # Nothing that was typed is lost.
            self.open()
            raise

    def cancel(self) -> None:
        if self._may_discard or self._draft.is_unchanged or not any(self._draft.texts.values()):
            self.app.leave()
        else:
            self._may_discard = True
            key = self.app.keymap.label("cancel")
            self.app.message = Line(f"Press {key} again to discard what you have typed.", "warning")
