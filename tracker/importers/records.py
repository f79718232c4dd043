"""A creature as a row or a table of keys, whichever kind of file held it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.refusal import Refusal
from tracker.importers.findings import Findings
from tracker.importers.reading import Reading, check_total
from tracker.sheets.details import read_choice
from tracker.sheets.keys import build_sheet, read_name, read_value
from tracker.sheets.phrases import read_number

_SIDES = {"party": "party", "pc": "party", "foe": "foe", "foes": "foe", "enemy": "foe"}


class Record(NamedTuple):
    found: Findings  # Its values are by `headers.key_for`, with any name, count and side.
    line_of: Callable[[str], int]  # a key's line, or else the record's


def read_records(records: list[Record], *, strict: bool) -> list[Reading]:
    """Reads them as an encounter if any has a count, and else as a party.

    If `strict`, a key that is left out is meant to be at its default, and none may be odd.
    """
    check_total(len(records))
    usual_side = "foe" if any("count" in each.found.values for each in records) else "party"
    readings: dict[str, Reading] = {}
    for record in records:
        reading = _read_record(record, usual_side, strict)
        if readings.setdefault(reading.sheet.name.casefold(), reading) is not reading:
            raise Refusal(f"line {record.line_of('name')}: {reading.sheet.name} is here twice.")
    return list(readings.values())


def _read_record(record: Record, usual_side: str, strict: bool) -> Reading:
    found, values, key = record.found, record.found.values, "name"
    side_stated = "side" in values
    try:
        if "name" not in values:
            raise Refusal("this creature has no name.")
        found.name = read_name(values.pop("name"))
        if "max_hp" in values:  # Then `hp` is what is left of it today.
            values["hp"] = values.pop("max_hp")
        key = "count"
        count = read_number(values.pop(key, "1").lower().removeprefix("x"), 1, MAX_CREATURES)
        key = "side"
        party = read_choice(values.pop(key, usual_side), _SIDES) == "party"
        for key, text in values.items():
            read_value(key, text)
        key = "name"
        if "hp" not in values:
            raise Refusal("no hit points are given.")
        reading = Reading(build_sheet(found.name, values), values) if strict else found.reading()
        return replace(reading, count=count, party=party, side_stated=side_stated)
    except Refusal as refusal:
        place = f"line {record.line_of(key)}, {found.name}".removesuffix(", ")
        what = f"{key}: " if key in ("count", "side") else ""
        raise Refusal(f"{place}: {what}{refusal}") from None
