"""The title above the panes, and the prompt, hint and keys below them."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.ui.panes.pane import Pane, Row
from tracker.views.lines import Line


class TitleBar(Pane):
    text = ""
    aside = ""
    replaying = False

    def rows(self, width: int, height: int) -> list[Row]:
        if self.replaying:
            return [
                Row(
                    [(self.fit(f" REPLAY, read-only · {self.text}", width), "warning bold reverse")]
                )
            ]
        text = self.look.glyphs(f" {self.text}")
        room = width - cell_len(text)
        aside = f"{self.aside} " if cell_len(self.aside) + 3 <= room else ""
        return [
            Row([(self.fit(text, width - cell_len(aside)), "heading"), (aside, "quiet")], "bar")
        ]


class Prompt(Pane):
    asking = False

    def rows(self, width: int, height: int) -> list[Row]:
        return [Row([("? " if self.asking else "› ", "heading")], "bar")]


class HintBar(Pane):
    """The hint, and under it the keys, which give way to a hint that needs both rows."""

    hint = Line("")
    keys: Sequence[tuple[str, str]] = ()
    frugal = False  # With bytes to save, the keys are plain and only a message takes both rows.
    typing = False

    def rows(self, width: int, height: int) -> list[Row]:
        texts = self.wrap(Line(f"  {self.hint.text}"), width, hang=0)
        room = 1 if self.frugal and self.typing else height
        if len(texts) > room:
            texts[room - 1 :] = [self.fit(f"{texts[room - 1]} {texts[room].strip()}", width)]
        footer, used = [], 0
        for key, meaning in self.keys:
            used += cell_len(self.look.glyphs(key + meaning)) + 3
            footer += [
                (f" {key}", "quiet" if self.frugal else "accent"),
                (f" {meaning} ", "quiet"),
            ] * (used <= width + 1)
        return [*(Row([(text.rstrip(), self.hint.tone)]) for text in texts), Row(footer)]
