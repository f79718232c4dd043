"""Printed character sheets, whose boxes have captions below them and whose totals show sums."""

import re

from tracker.importers.statblocks.labels import ANY_NAME, FIGURE_NAME
from tracker.importers.statblocks.lines import SourceLine
from tracker.sheets.vocabulary import SCORE_WORDS

_SUM = re.compile(r"\t=\t.*")
_SKILL = re.compile(rf"(?i)([^\t]+)\t(?:{'|'.join(SCORE_WORDS)})\*?\t([+-]?\d{{1,3}})\t=")
_NAME_CAPTION = "character name"


def without_boxes(lines: list[SourceLine]) -> list[SourceLine]:
    labelled: list[SourceLine] = []
    for line in lines:
        if "\t" not in line.text:
            labelled.append(line)
        elif labelled and (text := _captioned(labelled[-1].cells, line.cells)):
            labelled[-1] = labelled[-1]._replace(text=text)
        else:
            labelled.append(line._replace(text=_with_one_label(line.text)))
    return labelled


def _captioned(values: list[str], captions: list[str]) -> str:
    """Labels values by the captions under them, as `17 15 12` over `Total Flat Touch`."""
    captions = [caption.lower() for caption in captions]
    named = captions[0] == _NAME_CAPTION and len(captions) == len(values)
    named = (
        named and not ANY_NAME.fullmatch(values[0]) and all(map(ANY_NAME.fullmatch, captions[1:2]))
    )
    if not named and not (FIGURE_NAME.fullmatch(values[0]) and "total" in captions[:2]):
        return ""
    labels = (values[0] if caption == "total" else caption for caption in captions)
    pairs = zip(labels, values, strict=False)
    return "; ".join(f"{label}: {value}" for label, value in pairs if _is_label(label) and value)


def _is_label(text: str) -> bool:
    return text == _NAME_CAPTION or bool(ANY_NAME.fullmatch(text))


def _with_one_label(text: str) -> str:
    """Makes one label of `STR Strength`, and keeps a skill's ability from being a score."""
    if skill := _SKILL.match(text):
        return f"Skills: {skill[1]} {int(skill[2]):+}"
    label, tab, rest = text.partition("\t")
    short, _, long = label.partition(" ")
    if FIGURE_NAME.fullmatch(short) and FIGURE_NAME.fullmatch(long.strip("()")):
        label = short
    return label + _SUM.sub("", tab + rest) if FIGURE_NAME.fullmatch(label) else text
