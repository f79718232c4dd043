"""Lines that a page's width broke, made whole; and blocks that share a line, parted."""

import re

from tracker.importers.statblocks.labels import ANY_NAME, FIGURE_NAME, opens_with_label
from tracker.importers.statblocks.lines import SourceLine

_HALF_A_LABEL = re.compile(
    r"(?i)\b(?:full|base|special|hit|armou?r|challenge|skills and|flat-footed|defensive|space/"
    r"|atk|sa|sq|monstrous|magical|(?:fe)?male)$"
)
_UNFINISHED = re.compile(r"(?i)(?:[,(+/]|\b(?:and|or|plus|to))$")
_CARRIES_ON = re.compile(r"[a-z(+/]|-(?:$|[\d,;])|\d(?!\d? [A-Z][a-z]|(?:st|nd|rd|th)-)")
_HYPHEN_STAYS = re.compile(r"(?i)(?:flat|mind|low|spell|blind|\d\w\w|two|half)-$")
# Before the next run-in block, and before the title of an ability's paragraph.
_LOST_BREAK = re.compile(
    r"(?<=\.) (?=[A-Z][^.:;]{0,60}+: CR \d)"
    r"|(?<=[a-z\d.)]) (?=(?:Energy Drain|Create Spawn|Poison|Regeneration) ?\((?:Ex|Su)\))"
)


def unwrapped(lines: list[SourceLine]) -> list[SourceLine]:
    groups: list[list[SourceLine]] = []
    for line in lines:
        # A label that stands alone may have a blank line before its value.
        if len(groups) > 1 and not groups[-1][0].text and _is_value_of(groups[-2][-1], line):
            groups.pop()
        if groups and _continues(groups[-1][-1], line):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        group[0]._replace(text=text)
        for group in groups
        for text in _LOST_BREAK.split(_joined(group))
    ]


def _is_value_of(label: SourceLine, line: SourceLine) -> bool:
    return bool(ANY_NAME.fullmatch(label.text)) and _continues(label, line)


def _continues(before: SourceLine, line: SourceLine) -> bool:
    if not before.text or not line.text or before.heading or line.heading:
        return False
    end = before.text[-40:]
    if _HALF_A_LABEL.search(end) or re.search(r"[a-zA-Z]-$", end):
        return True
    if _UNFINISHED.search(end) and not re.match(r"[\w /]{1,30}:", line.text):
        return not re.match(r"Melee|Ranged|.{1,80} CR \d", line.text)
    if opens_with_label(line.text) or ANY_NAME.fullmatch(line.text):
        return False
    if ANY_NAME.fullmatch(before.text) or _CARRIES_ON.match(line.text):
        return True
    return bool(FIGURE_NAME.fullmatch(end.rpartition(" ")[2])) and line.text[0] in "-0123456789"


def _joined(group: list[SourceLine]) -> str:
    pieces = []
    for line in group[:-1]:
        end = line.text[-10:]
        if _HYPHEN_STAYS.search(end) or re.search(r"(?:/|\d[+-]|[ (]\+)$", end):
            pieces.append(line.text)
        elif re.search(r"[a-zA-Z]-$", end):
            pieces.append(line.text[:-1])
        else:
            pieces.append(f"{line.text} ")
    return "".join(pieces) + group[-1].text
