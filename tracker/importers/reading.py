"""What an importer found."""

from collections.abc import Mapping

from msgspec import Struct

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.sheets.keys import build_sheet, revise_sheet

MAX_READINGS = 2_000  # in one file
CORE_FIGURES = ("level", *SCORES, "init", "speed", "ac", *SAVES, "bab")


class Reading(Struct, frozen=True):
    sheet: Sheet
    values: Mapping[str, str]  # what the source held, in the notation of `tracker.sheets`
    count: int = 1
    missing: tuple[str, ...] = ()  # keys that weren't found, so the sheet has their defaults
    ignored: tuple[str, ...] = ()  # a spreadsheet's columns that mean nothing here
    party: bool = False

    def update(self, sheet: Sheet) -> Sheet:
        """An earlier sheet of this creature, changed only in what the source held."""
        return revise_sheet(sheet, self.values)


class NothingToRead(Refusal):
    """The text isn't about creatures at all, as opposed to holding a broken one."""


def character_reading(name: str, values: Mapping[str, str], *, party: bool = True) -> Reading:
    """A reading of another program's character, in which an empty value is one not given."""
    held = {key: text for key, text in values.items() if text}
    sheet = build_sheet(name, held)
    implied = {"level": bool(sheet.classes or sheet.hit_dice), "con": sheet.lifeless}
    missing = tuple(key for key in CORE_FIGURES if key not in held and not implied.get(key))
    return Reading(sheet, held, missing=missing, party=party)


def check_total(creatures: int) -> None:
    if creatures > MAX_READINGS:
        raise Refusal(f"there are more than {MAX_READINGS:,} creatures here. Split the file.")
