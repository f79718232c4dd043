"""A creature as a row or a table of keys, whichever kind of file held it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rules.limits import MAX_CREATURES
from rules.refusal import Refusal
from tracker.importers.reading import Reading, character_reading, check_total
from tracker.sheets.keys import read_name, read_value
from tracker.sheets.phrases import read_number

_IS_PARTY = {"party": True, "pc": True, "foe": False, "foes": False, "enemy": False}
_CONTRADICTING = ("level", "slots", "drain_by")


class RawCreature(NamedTuple):
    values: dict[str, str]  # by `headers.key_for`
    line_of: Callable[[str], int]  # a key's line, or else the record's
    unread: tuple[str, ...] = ()
    lenient: bool = False  # A value that contradicts another is left out, and not refused.


def read_records(records: list[RawCreature]) -> list[Reading]:
    """Reads them as an encounter if any has a count, and else as a party."""
    check_total(len(records))
    is_party = not any(record.values.get("count") for record in records)
    readings: dict[str, Reading] = {}
    for record in records:
        reading = _read_record(record, is_party)
        if readings.setdefault(reading.sheet.name.casefold(), reading) is not reading:
            raise Refusal(f"line {record.line_of('name')}: {reading.sheet.name} is here twice.")
    return list(readings.values())


def _read_record(record: RawCreature, is_party: bool) -> Reading:
    values = {key: text for key, text in record.values.items() if text}
    key, name, count = "name", "", 1
    try:
        if "name" not in values:
            raise Refusal("this creature has no name.")
        name = read_name(values.pop("name"))
        if "max_hp" in values:  # Then `hp` is what is left of it today.
            values["hp"] = values.pop("max_hp")
        for key, text in list(values.items()):
            if key == "count":
                count = _read_count(values.pop(key))
            elif key == "side":
                is_party = _read_side(values.pop(key))
            else:
                read_value(key, text)
        key = "name"
        if "hp" not in values:
            raise Refusal("no hit points are given.")
        reading = _reading(name, values, record, is_party)
        return replace(reading, count=count, side_stated=bool(record.values.get("side")))
    except Refusal as refusal:
        place = f"line {record.line_of(key)}, {name}".removesuffix(", ")
        raise Refusal(f"{place}: {refusal}") from None


def _reading(name: str, values: dict[str, str], record: RawCreature, is_party: bool) -> Reading:
    try:
        return character_reading(name, values, party=is_party, unread=record.unread)
    except Refusal:
        if not record.lenient:
            raise
        for key in _CONTRADICTING:
            if key in values:
                rest = {other: text for other, text in values.items() if other != key}
                unread = (*record.unread, f"{key}: {values[key]}, which other cells contradict")
                with suppress(Refusal):
                    return character_reading(name, rest, party=is_party, unread=unread)
        raise


def _read_count(text: str) -> int:
    try:
        return read_number(text.lower().removeprefix("x"), 1, MAX_CREATURES)
    except Refusal as refusal:
        raise Refusal(f"count={text[:20]}: {refusal}") from None


def _read_side(text: str) -> bool:
    if text.lower() not in _IS_PARTY:
        raise Refusal(f"side={text[:20]}: it must be party or foe.")
    return _IS_PARTY[text.lower()]
