"""From what an importer read to the command that adds it."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from rules.model.base import Side
from rules.model.commands import Add
from rules.model.state import Recruit, State
from rules.refusal import Refusal
from rules.roster import edited, sheet_edits
from tracker.content.equipping import equipped
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.importers.summary import caveats, changes, sheet_lines
from tracker.views.lines import Line, listed


def side_unclear(state: State, readings: Sequence[Reading]) -> list[str]:
    """Names the newcomers to a fight who could be party or foes.

    The GM is asked about them, because to guess party would show a foe's hit points.
    """
    party = {_folded(creature.name) for creature in state.party}
    return [
        each.sheet.name
        for each in readings
        if state.fight
        and each.party
        and not each.side_stated
        and _folded(each.sheet.name) not in party
    ]


def arrival(
    state: State, readings: Sequence[Reading], side: Side | None, *, hidden: bool = False
) -> Add:
    """Returns the command that adds them.

    A character already in the party gets the newer sheet, and keeps wounds and effects. Those who
    come `hidden` are foes, unless the side or the file says otherwise.
    """
    party = {_folded(creature.name): creature for creature in state.party}
    recruits, updates = [], []
    for reading in readings:
        is_party = reading.party and (reading.side_stated or not hidden)
        joins: Side = side or ("party" if is_party else "foe")
        if joins == "party" and (known := party.get(_folded(reading.sheet.name))):
            if hidden:
                raise Refusal(f"{known.name} is in the party already. Use hide {known.name}.")
            updates.append(
                (known.id, sheet_edits(known.sheet, equipped(reading.update(known.sheet))))
            )
        else:
            recruits.append(Recruit(equipped(reading.sheet), joins, reading.count, hidden=hidden))
    return Add(tuple(recruits), tuple(updates))


def _folded(name: str) -> str:
    # macOS saves an accent as a character of its own.
    return unicodedata.normalize("NFC", name.casefold())


def for_play(readings: Sequence[Reading]) -> list[Reading]:
    """Renames foes whose printed names hold commas, which would part targets in a command."""
    return [
        each
        if each.party
        else replace(each, sheet=replace(each.sheet, name=play_name(each.sheet.name)))
        for each in readings
    ]


def save_to_library(
    library: Library, readings: Sequence[Reading], source: Path | None, *, overwrite: bool
) -> Line:
    """Saves them, and returns a line that says so. It refuses only after saving the rest."""
    sheets = [each.sheet for each in readings]
    sources = {sheet.name: source for sheet in sheets if source}
    results = list(library.add_all(sheets, sources, overwrite=overwrite))
    saved = [
        each.name for each, path in zip(sheets, results, strict=True) if isinstance(path, Path)
    ]
    told = [f"In the library now: {listed(saved)}."] if saved else []
    if refusals := [str(result) for result in results if isinstance(result, Refusal)]:
        others = [f"Nor were {len(refusals) - 1} more."] if len(refusals) > 1 else []
        raise Refusal(" ".join([refusals[0], *others, *told]))
    return Line(told[0], "good")


def gaps(readings: Sequence[Reading]) -> list[str]:
    """Says what wasn't read, once for all that share it, so no default is taken silently."""
    names: dict[str, list[str]] = {}
    for each in readings:
        for caveat in caveats(each):
            names.setdefault(caveat, []).append(each.sheet.name)
    return [f"{listed(whose)}: {caveat}" for caveat, whose in names.items()]


def sheet_changes(state: State, command: Add) -> list[str]:
    """Says what a newer file changes for each character who is here already."""
    told = []
    for who, edits in command.updates:
        known = state.creatures[who]
        if changed := changes(known.sheet, edited(known.sheet, edits)):
            told.append(f"{known.name} changes: {'; '.join(changed)}.")
        else:
            told.append(f"{known.name} is unchanged.")
    return told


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
