"""A sheet in a few plain lines, for a GM to check against its source."""

from collections.abc import Sequence

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from tracker.content.building import keys_of
from tracker.content.completeness import left_to_gm
from tracker.content.party_keys import every_value
from tracker.importers.reading import Reading, excerpts
from tracker.sheets.keys import KEYS

_IN_SUMMARY = {
    *("hp", "level", "hit_dice", "cr", "size", "type", "subtypes", "init", "speed"),
    *("ac", "touch", "flat", "bab", "drain_by", *SAVES, *SCORES),
}


def kind_line(sheet: Sheet) -> str:
    """Words its kind, as in `Medium undead (incorporeal)`."""
    subtypes = f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else ""
    return f"{sheet.size or ''} {sheet.type}{subtypes}".strip().capitalize()


def sheet_lines(sheet: Sheet) -> list[str]:
    saves = (f"{save.title()} {_figure(getattr(sheet, save), '+')}" for save in SAVES)
    scores = (f"{score.title()} {_figure(sheet.score(score))}" for score in SCORES)
    others = (
        f"{key}: {line}" if key != "notes" else line
        for key, text in keys_of(sheet).items()
        if key not in _IN_SUMMARY
        for line in text.split("\n")
    )
    return [
        kind_line(sheet) + (f", CR {sheet.cr}" if sheet.cr else ""),
        f"hp {sheet.hp} ({sheet.hit_dice or f'{sheet.level} HD'}), Init {sheet.init:+}, "
        f"speed {sheet.speed} ft, base attack {sheet.bab:+}",
        f"AC {sheet.ac}, touch {sheet.touch_ac}, flat-footed {sheet.flat_ac}; {', '.join(saves)}",
        ", ".join(scores),
        *others,
    ]


def caveats(reading: Reading) -> list[str]:
    """Returns what the GM should know before trusting the sheet."""
    lists = {
        "Not understood:": excerpts(reading.unread),
        "Defaults stand in for": ", ".join(reading.missing),
        "Columns not used:": ", ".join(reading.ignored),
    }
    told = [f"{label} {listed}." for label, listed in lists.items() if listed]
    return [*told, *(f"Skipped: {why}" for why in reading.skipped)]


def coverage_lines(readings: Sequence[Reading]) -> list[str]:
    """Lists each creature that leaves anything to the GM, and counts the complete ones."""
    left = [(reading, left_to_gm(reading.sheet)) for reading in readings]
    lines = [f"{reading.sheet.name}: {', '.join(names)}" for reading, names in left if names]
    armed = [names for reading, names in left if reading.special_attacks]
    count = (
        f"Of {len(readings):,} read, {len(readings) - len(lines):,} are complete. Of the "
        f"{len(armed):,} that have special attacks, {armed.count([]):,} are."
    )
    return ["Left to you, wholly or in part:", *sorted(lines), count] if lines else [count]


def changes(before: Sheet, after: Sheet) -> list[str]:
    """Words each key that differs, as in `level 4 to 5`."""
    old, new = (
        {"level": str(sheet.level), "type": sheet.type}
        | {"touch": str(sheet.touch_ac), "flat": str(sheet.flat_ac), **every_value(sheet)}
        for sheet in (before, after)
    )
    return [
        f"{key} {old.get(key, 'none')} to {new.get(key, 'none')}".replace("\n", "; ")
        for key in KEYS
        if old.get(key) != new.get(key)
    ]


def _figure(number: int | None, sign: str = "") -> str:
    return "-" if number is None else format(number, sign)
