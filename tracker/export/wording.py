"""The phrases and tables that the Markdown and the HTML share."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from tracker.export.model import Annotation, Portrait, Recap, RecapPart, Tally, When
from tracker.views.lines import counted, round_name


class Column(Struct, frozen=True):
    heading: str
    cells: list[str]
    numeric: bool = False


def subtitle(recap: Recap) -> str:
    fights = counted(sum(part.fight is not None for part in recap.parts), "fight")
    reader = "For the players" if recap.for_players else "For the GM"
    return f"{reader} · {fights} · up to {recap.date}"


def heading(part: RecapPart) -> str:
    if part.fight is None or re.fullmatch(r"Fight \d+", part.title):
        return part.title
    return f"Fight {part.fight}: {part.title}"


def summary(part: RecapPart) -> str:
    if part.fight is None:
        return part.date
    rounds = counted(max([1, *part.beats]), "round")  # A surprise round is round 0.
    return f"{part.date} · {rounds}{' so far' if part.running else ''}"


def moment(when: When) -> str:
    return when.date if when.round is None else round_name(when.round)


def note_label(recap: Recap, note: Annotation) -> str:
    return f"{moment(note.when)}{', public' if note.public and not recap.for_players else ''}"


def defeat(foe: Portrait) -> str:
    return f"{foe.status}, CR {foe.cr}" if foe.cr else foe.status


def open_by_creature(recap: Recap) -> list[tuple[str, list[str]]]:
    grouped = groupby(recap.still_open, key=lambda consequence: consequence.name)
    return [(name, [each.text for each in group]) for name, group in grouped]


def tally_columns(recap: Recap, tallies: Sequence[Tally]) -> list[Column]:
    """Returns the table's columns, without those that would be blank."""
    # The players see only hit points move, whether by a blow or by a negative level.
    taken, healed = ("Lost", "Gained") if recap.for_players else ("Taken", "Healed")
    columns = [
        Column("Creature", [tally.last.name for tally in tallies]),
        Column("Side", [tally.last.side for tally in tallies]),
        Column("Dealt", ["" if recap.for_players else f"{t.dealt:,}" for t in tallies], True),
        Column(taken, [_figure(tally, tally.taken) for tally in tallies], True),
        Column(healed, [_figure(tally, tally.healed) for tally in tallies], True),
        Column("At the end", [_at_the_end(tally.last) for tally in tallies]),
    ]
    return [column for column in columns if any(column.cells)]


def _figure(tally: Tally, amount: int) -> str:
    return f"{amount:,}" if tally.last.hit_points else ""


def _at_the_end(portrait: Portrait) -> str:
    if not (hit_points := portrait.hit_points):
        return portrait.status
    nonlethal = f"{hit_points.nonlethal} nonlethal" if hit_points.nonlethal else ""
    return ", ".join(
        filter(None, (f"{hit_points.hp}/{hit_points.max_hp} hp", nonlethal, portrait.status))
    )
