"""Lines that a page's width broke, made whole; and blocks that share a line, parted."""

import re
from collections.abc import Iterator

from tracker.importers.statblocks.labels import (
    ABILITY_TITLE,
    ANY_NAME,
    FIGURE_NAME,
    SECTION,
    opens_with_label,
)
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
    r"|(?<=[a-z\d)]\.) (?=(?:[A-Z][a-z]+ ){0,2}Spells (?:Prepared|Known))"
    r"|(?<=[a-z\d.)]) (?=(?:DEFENSE|OFFENSE|TACTICS|STATISTICS|ECOLOGY|SPECIAL ABILITIES)\b)"
    r"|(?:(?<=DEFENSE|OFFENSE|TACTICS|ECOLOGY)|(?<=STATISTICS)|(?<=SPECIAL ABILITIES)) (?=\w)"
)
_TACTICS = re.compile(r"(?:Before|During) Combat|Morale|Base Statistics")
# A byline, or a wiki template's parameter.
_STANDS_ALONE = re.compile(r"(?:posted )?by [A-Z]\S*(?: [A-Z]\S*)?$|[a-z]\w*: ")
_WIDEST_PAGE = 130  # characters
_NEARBY = 8  # lines


def unwrapped(lines: list[SourceLine]) -> list[SourceLine]:
    groups: list[list[SourceLine]] = []
    for line in _marked(lines):
        # A label that stands alone may have a blank line before its value.
        if len(groups) > 1 and not groups[-1][0].text and _is_value_of(groups[-2][-1], line):
            groups.pop()
        if groups and (_continues(groups[-1][-1], line) or _in_tactics(groups[-1], line)):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        group[0]._replace(text=text)
        for group in groups
        for text in _LOST_BREAK.split(_joined(group))
    ]


def _marked(lines: list[SourceLine]) -> Iterator[SourceLine]:
    """Marks the lines that follow one which reached the page's edge.

    A page has an edge where lines are about equally long, and one has broken mid-sentence.
    """
    lengths = [len(line.text) for line in lines]
    broken = [line.text[:1].islower() and not opens_with_label(line.text) for line in lines]
    for index, line in enumerate(lines):
        nearby = slice(max(0, index - _NEARBY), index + _NEARBY)
        longest = sorted(lengths[nearby])[-3:]
        edge = longest[-1] * 0.8
        has_edge = any(broken[nearby]) and longest[-1] <= _WIDEST_PAGE and longest[0] >= edge
        with_next_word = lengths[index - 1] + 1 + len(line.text.partition(" ")[0])
        wrapped = index > 0 and has_edge and with_next_word >= edge
        yield line._replace(wrapped=True) if wrapped else line


def _in_tactics(group: list[SourceLine], line: SourceLine) -> bool:
    """Tells whether the line goes on with tactics, whose figures aren't the creature's own."""
    restated = group[0].text.startswith("Base Statistics")
    unfinished = (line.wrapped or restated) and line.text and not group[-1].text.endswith(".")
    return bool(unfinished and _TACTICS.match(group[0].text) and not SECTION.fullmatch(line.text))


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
    if re.match(r"Attack(?:$|,| \()", line.text) and re.search(r"(?:,|Feats:?) [A-Z][\w -]*$", end):
        return True  # the end of a feat's name
    if opens_with_label(line.text) or ANY_NAME.fullmatch(line.text):
        return False
    if _STANDS_ALONE.match(line.text):
        return False
    if SECTION.fullmatch(line.text) or (ABILITY_TITLE.match(line.text) and line.text[0].isupper()):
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
