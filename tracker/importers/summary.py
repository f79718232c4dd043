"""A sheet in a few plain lines, for a GM to check against its source."""

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from tracker.importers.reading import Reading
from tracker.sheets.keys import sheet_values

_IN_SUMMARY = {
    *("hp", "level", "hit_dice", "cr", "size", "type", "subtypes", "init", "speed"),
    *("ac", "touch", "flat", "bab", "drain_by", *SAVES, *SCORES),
}


def kind_line(sheet: Sheet) -> str:
    """`Medium undead (incorporeal)`"""
    subtypes = f" ({', '.join(sheet.subtypes)})" if sheet.subtypes else ""
    return f"{sheet.size or ''} {sheet.type}{subtypes}".strip().capitalize()


def sheet_lines(sheet: Sheet) -> list[str]:
    saves = (f"{save.title()} {_figure(getattr(sheet, save), '+')}" for save in SAVES)
    scores = (f"{score.title()} {_figure(sheet.score(score))}" for score in SCORES)
    others = (
        f"{key}: {line}" if key != "notes" else line
        for key, text in sheet_values(sheet).items()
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
    """What the GM should know before trusting the sheet."""
    lists = {"Not found, so defaults stand": reading.missing, "Columns not used": reading.ignored}
    return [f"{label}: {', '.join(items)}." for label, items in lists.items() if items]


def _figure(number: int | None, sign: str = "") -> str:
    return "-" if number is None else format(number, sign)
