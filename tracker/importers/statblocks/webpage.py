"""The text of HTML, whether a whole page or a few tags inside Markdown."""

import re

from lxml import etree

from rules.refusal import Refusal
from tracker.importers.statblocks.lines import SourceLine

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BREAKS = {"br", "p", "div", "li", "dt", "hr", "section", "article", "caption", *_HEADINGS}
_SIGNS = r"[\d\[\]*†‡]+"


def html_lines(text: str) -> list[SourceLine]:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    first = etree.fromstring(f"<body>{text}".encode(errors="replace"), parser)
    for fault in parser.error_log.filter_from_fatals():
        raise Refusal(f"line {fault.line}: this HTML is nested too deeply. Copy its text instead.")
    writer = _LineWriter()
    for page in (first, *first.itersiblings("html")):  # Text after </html> starts another.
        etree.strip_elements(page, "script", "style", "title", with_tail=False)
        for mark in [*filter(_is_mark, page.iter(etree.Element))]:
            kept = _kept_of(mark)
            mark.clear(keep_tail=True)
            mark.text = kept
        for event, element in etree.iterwalk(page, ("start", "end")):
            (writer.open if event == "start" else writer.close)(element)
    return writer.lines


def _is_mark(element: etree._Element) -> bool:
    """Tells whether it is raised, or is a figure that hangs on a word and links within the page."""
    if element.tag == "sup" or re.search(r"vertical-align: *super", element.get("style", "")):
        return True
    if not element.get("href", "").startswith("#") or not re.fullmatch(_SIGNS, element.text or ""):
        return False
    before = element.getprevious()
    text = next(element.iterancestors()).text if before is None else before.tail or before.text
    return bool((text or "")[-1:].strip())


def _kept_of(mark: etree._Element) -> str:
    """Drops a footnote's mark. It keeps `1st`, the top of a fraction and a domain spell's D."""
    text = str(mark.xpath("normalize-space()"))
    if text.isdecimal() and mark.tail == "/" and getattr(mark.getnext(), "tag", "") == "sub":
        return text
    return text if text in ("st", "nd", "rd", "th") else "[D]" * ("D" in re.split(r"\W", text))


class _LineWriter:
    """Makes a line of each paragraph, and of each row with tabs between its cells."""

    def __init__(self) -> None:
        self.lines: list[SourceLine] = []
        self._pieces: list[str] = []
        self._cells = 0  # begun in the present row
        self._in_row = False
        self._heading = 0
        self._number = 1

    def open(self, element: etree._Element) -> None:
        if element.tag in ("td", "th", "dd"):
            self._pieces += ["\t"] * bool(self._cells or element.tag == "dd")
            self._cells += 1
        else:
            self._break(element)
        if not self._pieces:
            self._number = element.sourceline or self._number
        self._in_row |= element.tag == "tr"
        self._heading = 0 if self._in_row else _HEADINGS.get(str(element.tag), self._heading)
        self._write(element.text)

    def close(self, element: etree._Element) -> None:
        if element.tag not in ("dt", "br"):
            self._break(element)
        if element.tag in ("table", "p") and not self._in_row:
            self.lines.append(SourceLine(self._number, ""))
        self._write(element.tail)

    def _break(self, element: etree._Element) -> None:
        if element.tag in _BREAKS and self._in_row:
            self._pieces.append("\n")
        elif element.tag in (*_BREAKS, "tr", "table", "html"):
            self._end_line()

    def _write(self, text: str | None) -> None:
        if self._in_row:
            self._pieces.append(re.sub(r"\s+", " ", text or ""))
            return
        for offset, piece in enumerate((text or "").split("\n")):
            if offset and self._pieces:
                self._end_line()
            elif offset > 1:
                self.lines.append(SourceLine(self._number, ""))
            self._number += bool(offset)
            self._pieces += filter(None, [piece if self._pieces else piece.lstrip(" ")])

    def _end_line(self) -> None:
        text = "".join(self._pieces)
        # A page laid out as a table has whole paragraphs in a cell.
        layout = sum(bool(cell.strip()) for cell in text.split("\t")) == 1 or text.count("\n") > 9
        parts = text.split("\n") if layout else [text.replace("\n", " ")]
        self.lines += (SourceLine(self._number, p, self._heading) for p in parts if p.strip())
        self._pieces, self._cells, self._heading, self._in_row = [], 0, 0, False
