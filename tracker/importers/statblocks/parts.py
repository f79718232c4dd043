"""Gives each line of a block its place: a field, an ability's paragraph, prose, or a stray."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.importers.statblocks.kinds import describes
from tracker.importers.statblocks.labels import (
    ABILITY_TITLE,
    ANY_NAME,
    FIGURES,
    FREE_TEXT,
    SECTION,
    Field,
    split_fields,
)
from tracker.importers.statblocks.lines import SourceLine
from tracker.importers.statblocks.titles import VERB, name_in
from tracker.sheets.phrases import is_nothing, split_list

ATTACK_KEYS = ("attacks", "full_attack", "melee", "ranged")
# What a second line under the same label is joined to the first with.
_JOINERS = {
    **dict.fromkeys(ATTACK_KEYS, " or "),
    **dict.fromkeys(("feats", "skills", "perception", "damage", "languages"), ", "),
    **dict.fromkeys(("specials", "qualities", "defences", "type", "senses", "aura"), "; "),
    **dict.fromkeys(("reach", "maneuvers", "background", "saves", "scores", *FREE_TEXT), "; "),
}
# Adventures print these below the abilities' paragraphs.
_BELOW_PROSE = frozenset({"skills_and_feats", "feats", "languages", "background", *FREE_TEXT})
_WEAPON = re.compile(r"[^:]{0,80}[+-] ?\d+[^():]{0,30}\(\d|.{0,80}\d (?:melee|ranged)\b")
_HIT_POINTS = frozenset({"hp", "hit_dice"})
_PROSE_SECTION = re.compile(r"(?i)special abilities|tracked resources|description")
# An item of a list that gives each a line.
_ITEMS = {
    "feats": re.compile(r"[A-Z][a-z'-]+(?: (?:[A-Z][A-Za-z'-]+|of|the|on)){0,4}(?: \([\w ]+\))?"),
    "skills": re.compile(r"[A-Z][A-Za-z ()]{2,40} [+-]\d+"),
}
_LONGEST_FIELD = 3_000  # characters
_MOST_STRAYS = 3  # in a row below the figures, after which they are the rest of the page


class Row(NamedTuple):
    line: SourceLine
    lead: str  # what stands before its first label
    fields: list[Field]

    @property
    def keys(self) -> set[str]:
        return {field.key for field in self.fields}

    @property
    def is_title(self) -> bool:
        return bool(self.line.heading) and not SECTION.fullmatch(self.line.text)


class Parts(NamedTuple):
    fields: dict[str, str]  # by the keys of `labels`
    labels: dict[str, str]  # each field's label, as printed
    prose: list[str]  # all other running text
    strays: list[str]  # what stands among the figures and is none of these


def rows_of(lines: Iterable[SourceLine]) -> list[Row]:
    return [Row(line, *split_fields(line.text)) for line in lines]


def gather(rows: list[Row], title: str, first_figure: int, last_anchor: int) -> Parts:
    gatherer = _Gatherer(title)
    for index, row in enumerate(rows):
        gatherer.above_figures = index < first_figure
        gatherer.below_figures = index > last_anchor
        gatherer.add(row)
    _part_combined_fields(gatherer.parts)
    return gatherer.parts


class _Gatherer:
    def __init__(self, title: str) -> None:
        self.parts = Parts({}, {}, [], [])
        self.above_figures = True
        self.below_figures = False
        self._title = title
        self._in_prose = False  # The block proper has ended.
        self._open_key = ""  # the field that the next line may carry on
        self._paragraph: list[str] | None = None  # or the ability's paragraph
        self._has_paragraphs = False
        self._one_a_line = False  # The open field's line held one item.
        self._after_blank = False
        self._strays_in_a_row = 0

    def add(self, row: Row) -> None:
        text = row.line.text
        if not text:
            self._after_blank = True
            return
        if ability := ABILITY_TITLE.match(text):
            self._paragraph = list(filter(None, [text[ability.end() :]]))
            self._open_key, self._in_prose, self._has_paragraphs = "", self.below_figures, True
        elif SECTION.fullmatch(text):
            self._open_key, self._paragraph = "", None
            self._in_prose |= self.below_figures and bool(_PROSE_SECTION.match(text))
        elif self._holds_fields(row):
            self._add_lead(row.lead.strip(" \t;,.:"), row.line)
            self._paragraph, self._strays_in_a_row = None, 0
            for field in row.fields:
                self._add_field(field)
        elif self._paragraph is None and not row.lead and row.fields[0].key in ("hp", "ac"):
            self.parts.strays.append(text)  # of another form, such as a barbarian's rage
        else:
            self._add_unlabelled(row.line)
        self._after_blank = False

    def _holds_fields(self, row: Row) -> bool:
        if not row.fields or not self.below_figures:
            return bool(row.fields)
        if not self._in_prose:
            return not _is_sentence(row.lead) or self._carries_on(row.lead, row.line)
        key = row.fields[0].key
        if row.lead or row.line.heading or (self._paragraph is not None and row.line.wrapped):
            return False
        if key in FREE_TEXT:
            return key != "spell_row" or self._open_key in FREE_TEXT
        text = row.line.text
        told = self._has_paragraphs or (_is_sentence(text) and ":" not in text[:30])
        whole = told and self.parts.fields.keys() >= {"ac", "fort", "str"}
        return key not in self.parts.fields and (key in _BELOW_PROSE or not whole)

    def _add_field(self, field: Field) -> None:
        key, value, label = field
        fields = self.parts.fields
        # Hit points below the block's own are another creature's, or another form's.
        late = self.below_figures and key in _HIT_POINTS and fields.keys() & _HIT_POINTS
        if key == "stray" or late:
            self.parts.strays.append(f"{label} {value}".strip())
            return
        if key == "spell_row":
            key = "spell_likes" if self._open_key == "spell_likes" else "spells"
        self._open_key, self._one_a_line = key, "," not in value
        if not fields.get(key):
            fields[key], self.parts.labels[key] = value[:_LONGEST_FIELD], label
        elif key in _JOINERS:
            self._extend(value, _JOINERS[key])
        else:
            self._open_key = ""
            if value.rstrip(".") != fields[key].rstrip(".") and not self._in_prose:
                self.parts.strays.append(f"{label} {value}")

    def _extend(self, text: str, joiner: str) -> None:
        held = self.parts.fields[self._open_key]
        if is_nothing(held):
            held = joiner = ""
        elif re.search(r"(?:\band|\bor|[,:]|[a-z)]{3}\.|\)\.)$", held[-5:]):
            joiner = " "
        if not is_nothing(text):
            self.parts.fields[self._open_key] = f"{held}{joiner}{text}"[:_LONGEST_FIELD]

    def _add_lead(self, lead: str, line: SourceLine) -> None:
        if not lead or self._is_heading_matter(lead):
            return
        if self._carries_on(lead, line):
            self._extend(lead, " ")
        else:
            (self.parts.prose if _is_sentence(lead) else self.parts.strays).append(lead)

    def _add_unlabelled(self, line: SourceLine) -> None:
        text = line.text
        if line.heading:
            self._open_key, self._paragraph = "", None
        if self._paragraph is not None and not (self._after_blank and self._paragraph):
            self._paragraph.append(text)
        elif self._carries_on(text, line):
            self._extend(text, " ")
        elif self._one_a_line and self._is_item(line):
            self._extend(text, ", ")
        elif self._in_prose or not self._is_heading_matter(text):
            self._open_key, self._paragraph = "", None
            self._in_prose = self._in_prose or (self.below_figures and self._ends_block(line))
            describing = _is_sentence(text) and (self.above_figures or not re.search(r"\d", text))
            self._strays_in_a_row += 1
            (self.parts.prose if self._in_prose or describing else self.parts.strays).append(text)

    def _is_heading_matter(self, text: str) -> bool:
        """Tells whether it is the name, a line that describes it, or a bare label."""
        if ANY_NAME.fullmatch(text) or SECTION.fullmatch(text):
            return True
        before_figures = len(self.parts.fields.keys() & FIGURES) < 3
        return before_figures and (describes(text) or name_in(text) == self._title != "")

    def _carries_on(self, text: str, line: SourceLine) -> bool:
        key = self._open_key
        if not key or line.heading:
            return False
        held = self.parts.fields[key]
        if key in ATTACK_KEYS and _WEAPON.match(text):
            return True
        if text.startswith("(") and not self._in_prose:
            return True
        if self._after_blank or re.match(r"[\w' /-]{1,30}:", text):
            return False
        if (
            key == "feats"
            and not self._one_a_line
            and _ITEMS[key].fullmatch(text.partition(",")[0])
        ):
            return line.wrapped or not held.endswith((".", ")"))
        open_ended = key not in (*FIGURES, "name", "type", "alignment")
        return held.count("(") > held.count(")") or (line.wrapped and open_ended)

    def _is_item(self, line: SourceLine) -> bool:
        item = _ITEMS.get(self._open_key)
        return bool(item and not self._after_blank and item.fullmatch(line.text))

    def _ends_block(self, line: SourceLine) -> bool:
        apart = self._after_blank and not re.search(r"\d|\w: \w", line.text)
        footnote = "\t" in line.text or line.in_column
        many = self._strays_in_a_row >= _MOST_STRAYS
        return bool(line.heading) or _is_sentence(line.text) or apart or footnote or many


def _is_sentence(text: str) -> bool:
    words = len(re.findall(r"\b[a-z]{2,}\b", text[:300].lower()))
    return words > 12 or (words > 4 and bool(VERB.search(text[:300]) or text.endswith((".", "!"))))


def _part_combined_fields(parts: Parts) -> None:
    """Splits `Base Attack/Grapple` and `Skills and Feats` into two fields each."""
    fields = parts.fields
    if "/" in parts.labels.get("bab", ""):
        both = re.match(r"(.*)/ ?([+-] ?\d+.*|-)$", fields["bab"].partition("(")[0].strip())
        if both:
            fields.setdefault("grapple", fields["bab"][both.start(2) :])
            fields["bab"] = both[1]
    combined = fields.pop("skills_and_feats", "")
    for item in split_list(combined.rstrip("."), r"[,;]|(?<=[\d)])\. "):
        key = "skills" if re.search(r"[+-] ?\d+(?: ?\([^()]*\))?$", item) else "feats"
        fields[key] = f"{fields[key]}, {item}" if key in fields else item
