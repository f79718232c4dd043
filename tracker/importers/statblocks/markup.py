"""HTML, Markdown, wiki and forum markup, all reduced to the same plain lines."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from tracker.importers.statblocks.lines import DOMAIN_MARK, SourceLine
from tracker.importers.statblocks.webpage import html_lines
from tracker.sheets.phrases import PLAIN_SIGNS

_PLAIN = (
    PLAIN_SIGNS
    | str.maketrans({"’": "'", "‘": "'", "⁄": "/", "Ø": "-", "ø": "-", "∅": "-"})
    | str.maketrans({"\uf0d7": "x", "\uf0b4": "x", "\uf02d": "-"})  # from the Symbol font
    | str.maketrans(dict.fromkeys("\r\f\v\x85\u2028\u2029", "\n"))
    | str.maketrans(dict.fromkeys("\xad\u200b\u200c\u200d\u2060\ufeff•"))
)
_INLINE = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]", r"\1"),  # wiki link
        (r"!?\[([^\[\]]*+)\]\((?:[^()\s]|\([^()\s]*+\))*+(?: \"[^\"()]*+\")?\)", r"\1"),
        (r"(?i)\[/?(?:[biu]|size|color|font|url|spoiler|quote|code)(?:=[^\[\]]*+)?\]", ""),
        (r"^(?: ?>)+ ?|^ *+[-+*] (?=[*_A-Za-z])", ""),  # quotation, bullet
        (r"(?<=[a-zA-Z])_(?=[a-zA-Z])", " "),
        (r"''+|[*_`\\]", ""),
        (r"^ *+-{3,}+ *+$", ""),  # a rule
        (r"--+", "-"),
        (r"(?<=[a-zA-Z)])(?=CR ?\d)", " "),
    )
)
_HEADING = re.compile(r"(#{1,6}|={1,6})(?![#=])(.+)")
_RULE = re.compile(r"[-=:|+\s]*+")
_PARAMETER = re.compile(r"\|\s*+([A-Za-z][\w /-]{0,30}?)\d? *+=")


def plain_lines(text: str) -> list[SourceLine]:
    text = text.replace("\r\n", "\n").translate(_PLAIN)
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


def _unmarked(text: str) -> str:
    if not text:
        return text
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    if "repared" in text:  # The star of a domain spell is the one that means something.
        text = text.replace("\\*", DOMAIN_MARK)
    for pattern, replacement in _INLINE:
        text = pattern.sub(replacement, text)
    return text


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
