"""From what an importer read to the command that adds it."""

import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from rules.model.base import Side
from rules.model.commands import Add
from rules.model.state import Recruit, State
from rules.roster import sheet_edits
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.importers.summary import caveats, sheet_lines
from tracker.views.lines import Line


def arrival(state: State, readings: Sequence[Reading], side: Side | None) -> Add:
    """A character already in the party gets the newer sheet, and keeps wounds and effects."""
    party = {_same(creature.name): creature for creature in state.party}
    recruits, updates = [], []
    for reading in readings:
        joins: Side = side or ("party" if reading.party else "foe")
        if joins == "party" and (known := party.get(_same(reading.sheet.name))):
            updates.append((known.id, sheet_edits(known.sheet, reading.update(known.sheet))))
        else:
            recruits.append(Recruit(reading.sheet, joins, reading.count))
    return Add(tuple(recruits), tuple(updates))


def _same(name: str) -> str:
    # macOS saves an accent as a character of its own.
    return unicodedata.normalize("NFC", name.casefold())


def for_play(readings: Sequence[Reading]) -> list[Reading]:
    """Printed names hold commas, which in a command part one target from the next."""
    return [
        each
        if each.party
        else replace(each, sheet=replace(each.sheet, name=play_name(each.sheet.name)))
        for each in readings
    ]


def gaps(readings: Sequence[Reading]) -> list[str]:
    """What wasn't read, so that no default is taken silently."""
    return [f"{each.sheet.name}. {caveat}" for each in readings for caveat in caveats(each)]


def reading_lines(readings: Sequence[Reading]) -> list[Line]:
    return [
        line
        for each in readings
        for line in (
            Line(each.sheet.name, "heading"),
            *(Line(caveat, "warning") for caveat in caveats(each)),
            *map(Line, sheet_lines(each.sheet)),
        )
    ]
