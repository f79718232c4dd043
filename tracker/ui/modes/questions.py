"""Questions: a die, a choice that the rules give a player, a side, and a yes or no."""

from collections.abc import Callable, Sequence

from rules.evolve import fold
from rules.model.base import SIDES
from rules.questions import Asking, RollNeeded
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.store.dice_source import Answer
from tracker.ui.modes import roll_answers
from tracker.ui.modes.mode import Dialogue, FooterKeys, Mode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, listed
from tracker.views.log import narrate
from tracker.views.reports.preview import question_text

_EVENTS_IN_SIGHT = 30
_LINES_IN_SIGHT = 5


class _UnsavedCommand(Dialogue):
    """A question that a command waits on. To cancel puts the command back in the line."""

    def __init__(self, under: Mode, text: str, overlay: Overlay) -> None:
        super().__init__(under)
        self._text, self._overlay = text, overlay

    def overlay(self, text: str) -> Overlay:
        return self._overlay

    def cancel(self) -> None:
        self.app.leave("" if self._text == "next" else self._text)
        self.app.message = Line("Cancelled. Nothing was saved.", "warning")


class QuestionMode(_UnsavedCommand):
    """Asks for a die or a choice. `answered` gets the answer and any text typed after it."""

    def __init__(
        self, under: Mode, text: str, asking: Asking, answered: Callable[[Answer, str], None]
    ) -> None:
        question, events = asking.question, asking.events_so_far
        self._question, self._answered = question, answered
        state = fold(under.pane_contents().state, events[:-_EVENTS_IN_SIGHT])
        latest = events[-_EVENTS_IN_SIGHT:]
        lines = narrate(state, latest)[-_LINES_IN_SIGHT:]
        lines.append(Line(f"{question_text(fold(state, latest), question)}.", "heading"))
        if isinstance(question, RollNeeded):
            self._wants_total = roll_answers.wants_total(question, state.settings)
            lines.append(Line(roll_answers.prompt(question, total=self._wants_total), "heading"))
        else:
            lines += [Line(f"  {n}  {option}") for n, option in enumerate(question.options, 1)]
        super().__init__(under, text, Overlay(f"{text} (not saved yet)", lines, from_end=True))

    def hint(self, text: str) -> Line:
        if isinstance(self._question, RollNeeded):
            return Line(roll_answers.advice(self._question, total=self._wants_total))
        return Line("Type its number or its name.")

    def footer_keys(self) -> FooterKeys:
        cancel = (self.app.keymap.label("cancel"), "cancel, and save nothing")
        if isinstance(self._question, RollNeeded):
            return [("enter", "roll for them"), ("*", "roll all the rest"), cancel]
        return [("enter", "pick the last one"), cancel]

    def submit(self, text: str) -> None:
        if text.strip().lower() == "cancel":
            self.cancel()
            return
        self.command_line.put("")  # A wrong answer is quicker to retype than to edit.
        answer, rest = self._read(text.strip())
        self.app.leave(self._text)
        self._answered(answer, rest)

    def _read(self, text: str) -> tuple[Answer, str]:
        question = self._question
        if text in ("", "*"):
            return None, text
        if isinstance(question, RollNeeded):
            return roll_answers.read_answer(question, text, total=self._wants_total)
        if values.is_number(text):
            number = values.read_number(text, "The choice", 1, len(question.options))
            return question.options[number - 1], ""
        return values.pick(text, question.options, "choice"), ""


class SideMode(_UnsavedCommand):
    """Asks which side a file's creatures are on. Enter alone chooses nothing."""

    def __init__(self, under: Mode, text: str, names: Sequence[str]) -> None:
        lines = [
            Line(f"{listed(names)} could be party or foes.", "heading"),
            Line("The players see the hit points of the party."),
        ]
        super().__init__(under, text, Overlay(f"{text} (not saved yet)", lines))

    def hint(self, text: str) -> Line:
        return Line("Which side? Type foe, party or ally.", "warning")

    def footer_keys(self) -> FooterKeys:
        sides = [("f", "foe"), ("p", "party"), ("a", "ally")]
        return [*sides, (self.app.keymap.label("cancel"), "cancel")]

    def submit(self, text: str) -> None:
        word = text.strip().lower()
        if word == "cancel":
            self.cancel()
        elif word:
            side = values.pick(word.removesuffix("s"), SIDES, "side")
            self.app.leave(self._text)
            self.under.submit(f"{self._text} side={side}")


class ConfirmMode(_UnsavedCommand):
    """Asks for a typed yes, so that one Enter too many accepts nothing."""

    def __init__(
        self, under: Mode, text: str, title: str, lines: Sequence[Line], accept: Callable[[], None]
    ) -> None:
        super().__init__(under, text, Overlay(title, lines))
        self._accept = accept

    def hint(self, text: str) -> Line:
        return Line("Type y to go ahead, or n.", "warning")

    def footer_keys(self) -> FooterKeys:
        return [("y", "then enter, to go ahead"), (self.app.keymap.label("cancel"), "cancel")]

    def submit(self, text: str) -> None:
        if text.strip().lower() in ("y", "yes"):
            self.app.leave(self._text)
            self._accept()
        elif text.strip().lower() in ("n", "no", "cancel"):
            self.cancel()
            self.command_line.put("")  # Another command comes next, such as aid.
        else:
            self.command_line.put("")
            raise Refusal("Nothing is done until you type y. To cancel, type n.")
