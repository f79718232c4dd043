"""The text of HTML, whether a whole page or a few tags inside Markdown."""

import re
from html.parser import HTMLParser

from tracker.importers.statblocks.lines import SourceLine

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BREAKS = {"br", "p", "div", "li", "dt", "hr", "section", "article", "caption", *_HEADINGS}
_UNSEEN = {"script", "style", "title", "sup"}
# Attributes say nothing here, and html.parser can take quadratic time over broken ones.
_TAG = re.compile(r"<(?:(/?[a-zA-Z][a-zA-Z0-9]*+)[^<>]*+>|[!?][^<>]*+>)?")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ENDLESS_REFERENCE = re.compile(r"&#[xX]?[0-9a-fA-F]{9,}")


def html_lines(text: str) -> list[SourceLine]:
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    reader = _HtmlReader()
    reader.feed(_TAG.sub(_bare_tag, _ENDLESS_REFERENCE.sub("", text)))
    reader.close()
    reader.end_line()
    return reader.lines


def _bare_tag(tag: re.Match[str]) -> str:
    if tag[0] == "<":
        return "&lt;"
    breaks = "\n" * tag[0].count("\n")
    return f"<{tag[1]}{breaks}>" if tag[1] else breaks


class _HtmlReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[SourceLine] = []
        self._pieces: list[str] = []
        self._cells = 0  # begun in the present row
        self._in_row = False
        self._heading = 0
        self._unseen = False
        self._number = 1

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        if tag in ("tr", "table"):
            self.end_line()
            self._in_row = tag == "tr"
        elif tag in ("td", "th", "dd"):
            self._add("\t" if self._cells or tag == "dd" else "")
            self._cells += 1
        elif tag in _BREAKS:
            self._break()
            self._heading = 0 if self._in_row else _HEADINGS.get(tag, 0)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if tag in ("tr", "table"):
            self.end_line()
            self._in_row = False
        elif tag in _BREAKS and tag != "dt":
            self._break()
        if tag in ("table", "p") and not self._in_row:
            self.lines.append(SourceLine(self.getpos()[0], ""))

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._in_row:
            self._add(re.sub(r"\s+", " ", data))
            return
        for offset, piece in enumerate(data.split("\n")):
            if offset and self._pieces:
                self.end_line()
            elif offset > 1:
                self.lines.append(SourceLine(self.getpos()[0] + offset - 1, ""))
            self._add(piece if self._pieces else piece.lstrip(" "), offset)

    def end_line(self) -> None:
        text = "".join(self._pieces)
        # A page laid out as a table has whole paragraphs in a cell.
        layout = sum(bool(cell.strip()) for cell in text.split("\t")) == 1 or text.count("\n") > 9
        if not layout:
            text = text.replace("\n", " ")
        for part in text.split("\n"):
            if part.strip():
                self.lines.append(SourceLine(self._number, part, self._heading))
        self._pieces, self._cells, self._heading = [], 0, 0

    def _add(self, piece: str, offset: int = 0) -> None:
        if not self._pieces:
            self._number = self.getpos()[0] + offset
        if piece:
            self._pieces.append(piece)

    def _break(self) -> None:
        if self._in_row:
            self._add("\n")
        else:
            self.end_line()
