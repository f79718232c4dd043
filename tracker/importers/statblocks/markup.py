"""HTML, Markdown, wiki and forum markup, all reduced to the same plain lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.webpage import html_lines
from tracker.sheets.phrases import PLAIN_SIGNS
from tracker.system.text import plain_text

_PLAIN = (
    PLAIN_SIGNS
    | str.maketrans({"’": "'", "‘": "'", "⁄": "/", "Ø": "-", "ø": "-", "∅": "-"})
    | str.maketrans({"\uf0d7": "x", "\uf0b4": "x", "\uf02d": "-"})  # from the Symbol font
    | str.maketrans(dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff•"))
)
_MARKDOWN = MarkdownIt("zero").enable(["emphasis", "link", "image", "escape", "backticks"])
_WIKI_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_WIKI_NOTE = re.compile(r"<ref\b[^<>]{0,200}?(?:/>|>[^<]*+</ref>)")
# A footnote's mark: raised, or as Markdown, a wiki or a forum writes it. `¹⁄₂` is none.
_FOOTNOTE = re.compile(
    r"(?<![⁰¹²³⁴-⁹])[⁰¹²³⁴-⁹]++(?![/⁄][₀-₉])|\[\^[^\[\]]*+\]|\^(?:\(\d\d?\)|\d\d?\^?)"
    r"|(?<=[\w)])\[\d\d?\](?!\()|\[sup\]\d*+\[/sup\]"
)
# What Markdown doesn't know, each with what it becomes
_OTHER_MARKUP = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?i)\[/?(?:[biu]|size|color|font|url|spoiler|quote|code|sup)(?:=[^\[\]]*+)?\]", ""),
        (r"^(?: ?>)+ ?|^ *+[-+*] (?=[*_A-Za-z])", ""),  # quotation, bullet
        (r"(?<=[a-zA-Z])_(?=[a-zA-Z])", " "),
        (r"(?<=[a-z)])[*†](?=[,;.]| \(|$)", "\0"),  # It may mark a domain spell.
        (r"''+|[*†‡_`\\]", ""),
        (r"^ *+-{3,}+ *+$", ""),  # a rule
        (r"--+", "-"),
        (r"(?<=[a-zA-Z)])(?=CR ?\d)", " "),
    )
)
_SPELL_LIST = re.compile(r"repared|^\W*+\d(?:st|nd|rd|th)\b")
_HEADING = re.compile(r"(#{1,6}|={1,6})(?![#=])(.+)")
_RULE = re.compile(r"[-=:|+\s]*+")
_PARAMETER = re.compile(r"\|\s*+([A-Za-z][\w /-]{0,30}?)\d? *+=")


def plain_lines(text: str) -> list[SourceLine]:
    text = _WIKI_NOTE.sub("", plain_text(text).translate(_PLAIN))
    if re.search(r"<[a-zA-Z]|&#?\w{1,8};", text):
        lines = html_lines(text)
    else:
        lines = [SourceLine(number, line) for number, line in enumerate(text.split("\n"), 1)]
    unmarked = (line._replace(text=_unmarked(line.text)) for line in lines if not _is_rule(line))
    tidy = (_tidy(part) for line in _wiki_rows(unmarked) for part in _structured(line))
    return [
        line for before, line in pairwise((SourceLine(0, ""), *tidy)) if line.text or before.text
    ]


def _is_rule(line: SourceLine) -> bool:
    """Tells whether it is the rule under the head of a Markdown table."""
    return "|" in line.text and "--" in line.text and bool(_RULE.fullmatch(line.text))


def without_wiki_links(text: str) -> str:
    """Leaves each link's words, and nothing of an embedded picture."""
    return _WIKI_LINK.sub(lambda link: "" if link[1] else link[2], text)


def _unmarked(text: str) -> str:
    text = without_wiki_links(_FOOTNOTE.sub("", text))
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    if re.search(r"[*_`\\]|\]\(", text):
        words = _MARKDOWN.parseInline(text)[0].children or ()
        text = "".join(token.content for token in words if token.type != "image")
    for pattern, replacement in _OTHER_MARKUP:
        text = pattern.sub(replacement, text)
    return text.replace("\0", "*" if _SPELL_LIST.search(text) else "")


def _wiki_rows(lines: Iterable[SourceLine]) -> Iterator[SourceLine]:
    """Joins the cells of a wiki table, which gives each a line, into rows."""
    row: list[str] | None = None
    for line in lines:
        if line.text.startswith(("{|", "|}")) or (row is not None and line.text.startswith("|-")):
            if row:
                yield line._replace(text="\t".join(row))
            row = None if line.text.startswith("|}") else []
        elif row is not None and line.text.startswith(("|", "!")):
            row += (cell.rpartition("|")[2] for cell in re.split(r"\|\||!!", line.text[1:]))
        else:
            yield line


def _structured(line: SourceLine) -> list[SourceLine]:
    text = line.text.strip(" ")
    if heading := _HEADING.fullmatch(text):
        return [SourceLine(line.number, heading[2].rstrip("#= "), len(heading[1]))]
    if _PARAMETER.search(text):
        fields = _PARAMETER.sub(r"\n\1: ", text.removesuffix("}}")).split("\n")[1:]
        return [line._replace(text=field) for field in fields]
    if text.startswith(("{{", "}}")) or (_RULE.fullmatch(text) and text.strip() != "-"):
        return [line._replace(text="")]
    return [line._replace(text=text.removeprefix("|").removesuffix("|").replace("|", "\t"))]


def _tidy(line: SourceLine) -> SourceLine:
    cells = (" ".join(cell.split()) for cell in line.cells)
    return line._replace(text="\t".join(cells).rstrip("\t"))
