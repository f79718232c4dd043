"""A creature as a row or a table of keys, whichever kind of file held it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from tracker.content.building import printed
from tracker.content.party_keys import every_value, from_parts, is_finished
from tracker.importers.findings import Findings
from tracker.importers.reading import Reading, check_total
from tracker.sheets.details import read_choice
from tracker.sheets.keys import read_name, read_value
from tracker.sheets.phrases import read_number, split_list

_SIDES = {"party": "party", "pc": "party", "foe": "foe", "foes": "foe", "enemy": "foe"}
_WORKED_OUT_FROM = {
    "class": (*SAVES, "bab", "init"),
    "scores": SCORES,
    "race": ("speed",),
    "gear": ("ac",),
}


class Record(NamedTuple):
    found: Findings  # Its values are by `headers.key_for`, with any name, count and side.
    line_of: Callable[[str], int]  # a key's line, or else the record's


def read_records(records: list[Record], *, strict: bool) -> list[Reading]:
    """Reads them as an encounter if any has a count, and else as a party.

    If `strict`, no key may be odd. A figure that is left out is worked out.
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
        if "hp" not in values and "class" not in values:
            raise Refusal("no hit points are given, and no class to work them out from.")
        reading = _as_stated(found, party) if strict else _as_found(found, party)
        return replace(reading, count=count, party=party, side_stated=side_stated)
    except Refusal as refusal:
        place = f"line {record.line_of(key)}, {found.name}".removesuffix(", ")
        what = f"{key}: " if key in ("count", "side") else ""
        raise Refusal(f"{place}: {what}{refusal}") from None


def _as_stated(found: Findings, party: bool) -> Reading:
    if is_finished(found.values):
        return Reading(printed(found.name, found.values), found.values)
    sheet = from_parts(found.name, found.values, party=party)
    # A character's parts stand for its whole sheet, so a total that is left out updates too.
    return Reading(sheet, every_value(sheet) if "scores" in found.values else found.values)


def _as_found(found: Findings, party: bool) -> Reading:
    unknown = found.take_gear(split_list(found.values.pop("gear", "")))
    found.unread += (f"gear: {name}" for name in unknown)
    if is_finished(found.values):
        return found.reading()
    reading = found.reading(make=partial(from_parts, party=party))
    worked_out = [each for key in found.values for each in _WORKED_OUT_FROM.get(key, ())]
    return replace(
        reading, missing=tuple(each for each in reading.missing if each not in worked_out)
    )
