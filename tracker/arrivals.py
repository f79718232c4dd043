"""From what an importer read to the command that adds it."""

from collections.abc import Sequence

from rules.model.base import Side
from rules.model.commands import Add
from rules.model.state import Recruit, State
from tracker.grammar.roster_verbs import sheet_edits
from tracker.importers.reading import Reading


def arrival(state: State, readings: Sequence[Reading], side: Side | None) -> Add:
    """A character who is in the party already gets the newer sheet, and keeps wounds and effects."""
    party = {creature.name.casefold(): creature for creature in state.party}
    recruits, updates = [], []
    for reading in readings:
        joins: Side = side or ("party" if reading.party else "foe")
        if joins == "party" and (known := party.get(reading.sheet.name.casefold())):
            updates.append((known.id, sheet_edits(known.sheet, reading.update(known.sheet))))
        else:
            recruits.append(Recruit(reading.sheet, joins, reading.count))
    return Add(tuple(recruits), tuple(updates))


def gaps(readings: Sequence[Reading]) -> list[str]:
    """What wasn't read, so that no default is taken silently."""
    notes = [
        f"Not found for {each.sheet.name}, so left at the default: {', '.join(each.missing)}."
        for each in readings
        if each.missing
    ]
    ignored = dict.fromkeys(column for each in readings for column in each.ignored)
    return notes + [f"Columns not used: {', '.join(ignored)}."] * bool(ignored)
