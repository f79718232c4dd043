"""Which of the lines above a block's figures names it."""

from rules.limits import MAX_NAME
from tracker.importers.names import name_words
from tracker.importers.statblocks.kinds import describes, is_type_line
from tracker.importers.statblocks.parts import Row
from tracker.importers.statblocks.titles import Likeness, likeness, may_follow_name, name_in

_ABOVE_FIGURES = frozenset(
    {"name", "cr", "type", "subtypes", "class", "alignment", "background", "stray"}
    | {"senses", "perception", "aura", "languages"}
)
_TITLE_REACH = 20  # lines above the first figure
_HEAD_LINES = 5  # above the first figure, that belong to a block even if it has no name


def find_title(scanned: list[Row], first: int, floor: int) -> tuple[int, str]:
    """Returns the first line and the name of the block whose figures begin at `first`."""
    floor = max(floor, first - _TITLE_REACH)
    return _named(scanned, first, floor) or _likeliest(scanned, first, floor)


def _likeliest(scanned: list[Row], first: int, floor: int) -> tuple[int, str]:
    candidates: list[tuple[Likeness, int, str]] = []
    top, typed = first, False
    for index in range(first, floor - 1, -1):
        row = scanned[index]
        name = name_in(row.lead)
        kind = likeness(name, above_type=typed)
        if name and kind != Likeness.DESCRIPTION and _has_rating(scanned, index, first):
            return index, name
        if index < first and row.keys - _ABOVE_FIGURES:
            break
        if first - index < _HEAD_LINES and _is_race_or_class(row.lead):
            # A name stands above the race and class, so what lies below them is less likely.
            candidates = [(max(Likeness.EITHER, each[0]), *each[1:]) for each in candidates]
        if name:
            candidates.append((kind, index, name))
        if row.is_title:
            break
        typed = typed or "type" in row.keys or is_type_line(row.lead)
        top = index if first - index < _HEAD_LINES else top
    if not candidates:
        return top, ""
    return _best(scanned, candidates)


def _is_race_or_class(text: str) -> bool:
    return len(text) <= MAX_NAME and describes(text) and not is_type_line(text)


def _named(scanned: list[Row], first: int, floor: int) -> tuple[int, str] | None:
    """Finds a name with a label of its own, in the lines of fields that lead up to `first`."""
    for index in range(first, floor - 1, -1):
        row = scanned[index]
        if named := next((value for key, value, _ in row.fields if key == "name"), ""):
            return index, name_in(named) or named[:MAX_NAME]
        if row.is_title or (row.lead and "cr" in row.keys):
            break
    return None


def _best(scanned: list[Row], candidates: list[tuple[Likeness, int, str]]) -> tuple[int, str]:
    """Picks the nearest of the likeliest. A rival just above joins the block, and is reported."""
    kind, index, name = min(candidates, key=lambda found: found[0])
    rival = next((found[2] for found in candidates if found[:2] == (kind, index - 1)), "")
    of_a_family = scanned[index].line.in_column or set(name_words(rival)) & set(name_words(name))
    if not rival or of_a_family:
        return index, name
    if may_follow_name(name):
        return index - 1, rival
    return index if scanned[index - 1].is_title else index - 1, name


def _has_rating(scanned: list[Row], index: int, first: int) -> bool:
    """Tells whether a CR is beside the name, or under one that opens a paragraph."""
    if "cr" in scanned[index].keys:
        return True
    opens = index == 0 or not scanned[index - 1].line.text
    below = next((row for row in scanned[index + 1 : first] if row.line.text), None)
    return opens and below is not None and not below.lead and "cr" in below.keys
