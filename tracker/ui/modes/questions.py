"""Questions: a die, a choice that the rules give a player, a side, and a yes or no."""

from collections.abc import Callable, Iterator, Sequence

from rules.evolve import fold
from rules.model.base import SIDES
from rules.questions import Asking, RollNeeded
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.totals import is_total
from tracker.session import Session, answers
from tracker.session.questions import OpenQuestion
from tracker.ui.modes.mode import Dialogue, FooterKeys, Handler, Mode
from tracker.ui.panes.overlay import Overlay
from tracker.views.lines import Line, listed, name_of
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
    """Asks for dice and choices, which the GM or a phone may answer."""

    def __init__(
        self, under: Mode, session: Session, asking: Asking, go_on: Callable[[str], None]
    ) -> None:
        """`go_on` is called after an answer, with any text that was typed after it."""
        assert session.questions
        self._session, self._questions, self._go_on = session, session.questions, go_on
        self._asked = list(self._questions.open.values())
        self._first, self._at_phones = self._asked[0], session.at_phones
        self._beaten_by = ""  # whose phone answered while the GM was typing an answer
        events = asking.events_so_far
        state = fold(session.state, events[:-_EVENTS_IN_SIGHT])
        lines = narrate(state, events[-_EVENTS_IN_SIGHT:])[-_LINES_IN_SIGHT:]
        self._state = fold(state, events[-_EVENTS_IN_SIGHT:])
        text = self._questions.attempt.text
        overlay = Overlay(f"{text} (not saved yet)", [*lines, *self._lines()], from_end=True)
        super().__init__(under, text, overlay)

    def _lines(self) -> Iterator[Line]:
        for each in (*self._asked[1:], self._first):
            phone = " (asked by phone)" if each.question.who in self._at_phones else ""
            text = f"{question_text(self._state, each.question)}{phone}."
            yield Line(text, "heading" if each is self._first else "plain")
        if isinstance(question := self._first.question, RollNeeded):
            whose = f"{name_of(self._state, question.who)}: " if self._asked[1:] else ""
            yield Line(whose + answers.prompt(question, total=self._first.wants_total), "heading")
        else:
            yield from (Line(f"  {n}  {option}") for n, option in enumerate(question.options, 1))

    def hint(self, text: str) -> Line:
        if self._beaten_by and text:
            return Line(f"{self._beaten_by} answered first.", "warning")
        if isinstance(question := self._first.question, RollNeeded):
            return Line(answers.advice(question, total=self._first.wants_total))
        return Line("Type its number or its name.")

    def footer_keys(self) -> FooterKeys:
        cancel = self.app.keymap.label("cancel")
        if not isinstance(self._first.question, RollNeeded):
            return [("enter", "pick the last one"), (cancel, "cancel, and save nothing")]
        keys = [("enter", "roll for them"), ("*", "roll all the rest")]
        if self._asked[1:]:
            return [*keys, ("NAME 12", "answer for another"), (cancel, "cancel")]
        return [*keys, (cancel, "cancel, and save nothing")]

    def cancel(self) -> None:
        self._session.questions = None
        super().cancel()

    def handler(self, key: str, action: str | None, text: str) -> Handler | None:
        self._beaten_by = self._beaten_by if text else ""
        return super().handler(key, action, text)

    def tick(self) -> bool:
        """Goes on when a phone has answered, come or gone, and keeps what the GM is typing."""
        changed, still_open = super().tick(), self._questions.open
        if len(still_open) == len(self._asked) and self._at_phones == self._session.at_phones:
            return changed
        if self._first.id not in still_open:
            self._beaten_by = name_of(self._state, self._first.question.who)
        typed = self.command_line.value
        self.app.leave(self._text)
        try:
            self._go_on("")
        finally:
            if typed:
                self.command_line.put(typed)
        if typed and isinstance(self.app.mode, QuestionMode):
            self.app.mode._beaten_by = self._beaten_by
        return True

    def submit(self, text: str) -> None:
        text = text.strip()
        if text.lower() == "cancel":
            self.cancel()
            return
        self.command_line.put("")  # A wrong answer is quicker to retype than to edit.
        asked, answer = self._addressed(text)
        _, rest = self._questions.answer(asked.id, "" if answer == "*" else answer)
        self._questions.attempt.rolls_the_rest |= "*" in (answer, rest)
        self.app.leave(self._text)
        self._go_on(rest.strip("*"))

    def _addressed(self, text: str) -> tuple[OpenQuestion, str]:
        """Returns the question that the text answers: the first, unless it starts with a name."""
        name, _, answer = text.rpartition(" ")
        is_named = name[:1].isalpha() and not is_total(name.split()[0])
        if is_named and is_total(answer.removeprefix("=")):
            who = self._session.context.names.one(name)
            for each in self._asked:
                if each.question.who == who:
                    return each, answer
            raise Refusal(f"Nothing is asked of {name_of(self._state, who)} now.")
        if self._beaten_by and text not in ("", "*"):
            name, self._beaten_by = self._beaten_by, ""
            raise Refusal(f"{name} answered first, so that was not used.")
        return self._first, text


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
