"""The title above the panes, and the prompt, hint and keys below them."""

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.ui.panes.pane import Pane, PaneRow
from tracker.views.lines import Line

_HINT_ROWS, _MOST_ROWS = 2, 10


class TitleBar(Pane):
    text = ""
    file_name = ""
    replaying = False

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if self.replaying:
            text = self.fit(f" REPLAY, read-only · {self.text}", width)
            return [PaneRow([(text, "warning bold reverse")])]
        text = self.theme.glyphs(f" {self.text}")
        room = width - cell_len(text)
        file_name = f"{self.file_name} " if cell_len(self.file_name) + 3 <= room else ""
        text = self.fit(text, width - cell_len(file_name))
        return [PaneRow([(text, "heading"), (file_name, "quiet")], "bar")]


class ProposalBar(Pane):
    """A move from a phone. It stands apart from the command line, and takes no key from it."""

    lines: Sequence[Line] = ()

    def rows(self, width: int, height: int) -> list[PaneRow]:
        if not self.lines:
            return []
        keys, *others = self.lines
        rows = (PaneRow([(self.fit(f"  {each.text}", width), each.tone)]) for each in others)
        return [self.top_edge("From a phone", width, keys.text), *rows]


class Prompt(Pane):
    asking = False

    def rows(self, width: int, height: int) -> list[PaneRow]:
        return [
            PaneRow([("? " if self.asking else "› ", "heading")], "bar"),
            *[PaneRow((), "bar")] * height,
        ]


class HintBar(Pane):
    """The hint, and under it the keys, which give way to a hint that needs both rows."""

    hint = Line("")
    keys: Sequence[tuple[str, str]] = ()
    saves_bytes = False  # Then the keys are plain and only a message takes both rows.
    typing = False

    def height_at(self, width: int) -> int:
        """Returns the rows that it needs: all of a message's, and a fixed few for a preview."""
        return _HINT_ROWS if self.typing else max(_HINT_ROWS, len(self._texts(width, _MOST_ROWS)))

    def _texts(self, width: int, most: int) -> list[str]:
        return self.wrap_within(Line(f"  {self.hint.text}"), width, most, hang=0)

    def rows(self, width: int, height: int) -> list[PaneRow]:
        room = 1 if self.saves_bytes and self.typing else height
        texts = self._texts(width, room)
        footer, used = [], 0
        for key, meaning in self.keys:
            key_text, meaning_text = key and f" {key}", meaning and f" {meaning} "
            used += cell_len(self.theme.glyphs(key_text + meaning_text))
            if used > width + bool(meaning):
                break
            footer.append((key_text, "quiet" if self.saves_bytes else "accent"))
            footer.append((meaning_text, "quiet"))
        return [*(PaneRow([(text.rstrip(), self.hint.tone)]) for text in texts), PaneRow(footer)]
