"""Other ways to join a label to its value, brought to the one that the fields are found by."""

import re

from tracker.importers.statblocks.labels import ANY_NAME, split_fields
from tracker.importers.statblocks.lines import SourceLine

_QUOTED_CELLS = re.compile(r'"[^"]*+"(?:[,;]"[^"]*+")++')
# A dash with a bare number after it may be a minus sign, except where none can stand.
_LEADER = re.compile(r"([^.:\t]{2,30}?)(?: ?\.{3,}+ ?| - (?=\D|\d++[d ]|\d++$))")
_SIGNED_LABEL = re.compile(r"(?i)init|fort|ref|will|ba[bs]")
_AMOUNT_FIRST = re.compile(r"(?i)(^|[,;:] )(\d{1,6}) ?(hp|hit points)(?=[,;]| ?\(|$)")


def respelled(line: SourceLine) -> SourceLine:
    text = line.text
    if _QUOTED_CELLS.fullmatch(text):
        text = "\t".join(re.findall(r'"([^"]*+)"', text))
    if (leader := _LEADER.match(text)) and ANY_NAME.fullmatch(leader[1]):
        value = text[leader.end() :]
        if not (leader[0].endswith("- ") and _SIGNED_LABEL.match(text) and value[:1].isdigit()):
            text = f"{leader[1]}: {value}"
    if _AMOUNT_FIRST.search(text):
        turned = _AMOUNT_FIRST.sub(r"\1hp \2", text, count=1)
        lead, fields = split_fields(turned)
        # Not in prose, nor where a label already leads to the figure.
        if (
            len(lead) < 40
            and fields[:1]
            and not {"hp", "hit_dice"} & {each.key for each in split_fields(text)[1]}
        ):
            text = turned
    return line._replace(text=text)
