"""A rulebook's Markdown page, cut into titled entries."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from markdown_it import MarkdownIt

from tracker.importers.rule_texts import Kind, RuleText, title_key
from tracker.importers.statblocks.webpage import html_lines
from tracker.sheets.phrases import first_group
from tracker.system.text import printable

# What a page holds, by its file's name or else its folder's. The first that fits decides.
_KIND_BY_NAME: dict[str, Kind | None] = {
    r"monsters|minions|list|legal information|readme|sources|license": None,
    r"overview|ranks": "rule",
    r"spells": "spell",
    r"powers": "power",
    r"feats": "feat",
    r"abilities": "ability",
    r"conditions": "condition",
    r"combat": "combat",
    r"skills": "skill",
    r"items": "item",
    r"rules": "rule",
}
# On these pages, what stands in bold is a field such as "Range", not a term with its meaning.
_WITH_FIELDS = ("spell", "power", "feat", "skill")
_MOST_USES_OF_A_TERM = 2
_LONGEST_WHOLE = 16_000  # characters of a section that is shown with its subsections
_LONGEST_TITLE = 80
_MARKDOWN = MarkdownIt("commonmark").enable("table")
# Bold type is kept as Markdown has it, to find the terms by.
_AS_TEXT = {"<strong>": "**", "</strong>": "**", "<sup>": "[", "</sup>": "]"}


class _Line(NamedTuple):
    text: str
    depth: int = 0  # of a heading
    term: str = ""  # the words in bold that open a paragraph


def read_rule_page(path: PurePath, text: str) -> list[RuleText]:
    """Returns an entry for each heading and each term in bold, if it is a page of rules."""
    kind = _kind_of(path, text)
    if kind is None:
        return []
    lines = list(_lines(text))
    page = next((line.text for line in lines if line.depth == 1), printable(path.stem))
    uses = Counter(line.term for line in lines)
    entries = []
    section = ""
    above: dict[int, str] = {}
    for place, line in enumerate(lines):
        if line.depth:
            above = {depth: title for depth, title in above.items() if depth < line.depth}
            parent, section = above.get(max(above, default=0), ""), _title(line.text)
            above[line.depth] = section
            if body := _section_text(lines, place):
                aside = line.text.removeprefix(section).strip()
                body = f"{aside}\n{body}".strip()
                entries.append(RuleText(section, kind, page, parent, body, title_key(section)))
        elif line.term and kind not in _WITH_FIELDS and uses[line.term] <= _MOST_USES_OF_A_TERM:
            entries.append(_term_entry(lines, place, kind, page, section))
    # "Spell Name" and "Greater (Spell Name)" explain the book's layout.
    return [entry for entry in entries if entry.key and f"{kind} name" not in entry.title.lower()]


def _kind_of(path: PurePath, text: str) -> Kind | None:
    for name in (path.stem, path.parent.name):
        words = re.sub(r"[\W_]+", " ", name.lower())
        for pattern, kind in _KIND_BY_NAME.items():
            if re.search(rf"\b(?:{pattern})\b", words):
                return kind
    return "rule" if "Open Game Content" in text[:300] else None


def _title(heading: str) -> str:
    """Drops what only classifies a title, as in `Cleave [General]` or `Rake (Ex)`."""
    aside = r" \[.*| \((?:Ex|Su|Sp|Ps|Str|Dex|Con|Int|Wis|Cha|None)\b.*"
    return re.sub(aside, "", heading[: 2 * _LONGEST_TITLE])[:_LONGEST_TITLE].strip()


def _after(lines: list[_Line], place: int) -> Iterator[_Line]:
    return (lines[later] for later in range(place + 1, len(lines)))


def _section_text(lines: list[_Line], place: int) -> str:
    """Returns a section's text. A long one only names its subsections."""
    depth = lines[place].depth
    below = list(takewhile(lambda line: not 0 < line.depth <= depth, _after(lines, place)))
    if sum(len(line.text) for line in below) > _LONGEST_WHOLE:
        parts = [_title(line.text) for line in below if line.depth == depth + 1]
        below = list(takewhile(lambda line: not line.depth, below))
        if parts:
            below.append(_Line(f"See: {'; '.join(parts)}."))
    return "\n".join(line.text for line in below)


def _term_entry(lines: list[_Line], place: int, kind: Kind, page: str, section: str) -> RuleText:
    first = lines[place]
    rest = takewhile(lambda line: not line.depth and not line.term, _after(lines, place))
    opening = first.text.removeprefix(first.term).lstrip(": ")
    text = "\n".join((opening, *(line.text for line in rest))).strip()
    title = _title(first.term)
    if section.lower() == "conditions":
        kind = "condition"
    minor = kind not in ("condition", "ability")
    return RuleText(title, kind, page, section, text, title_key(title), minor)


def _lines(text: str) -> Iterator[_Line]:
    page = re.sub("|".join(_AS_TEXT), lambda tag: _AS_TEXT[tag[0]], _MARKDOWN.render(text))
    for line in html_lines(page):
        marked = " ".join(printable(line.text.replace("\t", " | ")).split())
        term = first_group(r"^\*\*([^*|]{1,80}?)(?::\*\*|\*\*:)(?! \|)", marked)
        if marked:
            yield _Line(marked.replace("**", ""), line.heading, term)
