"""One creature's keys as they are found, so that an odd part costs only itself."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from rules.limits import MAX_GEAR
from rules.model.sheet import Sheet
from rules.parts.figures import parts_of
from rules.refusal import Refusal
from rules.srd.classes import CLASSES
from tracker.content.building import printed
from tracker.content.gear import describe_piece, read_piece
from tracker.content.peoples import race_names
from tracker.content.usual import usual
from tracker.importers.names import name_words
from tracker.importers.reading import CORE_FIGURES, Reading, excerpts
from tracker.sheets.keys import KEYS, MAX_VALUE, read_value
from tracker.sheets.phrases import is_nothing

# The keys that are lists, and what joins their items.
JOINERS = {
    **dict.fromkeys(("attacks", "full_attack"), " or "),
    **dict.fromkeys(("notes", "abilities"), "\n"),
    **dict.fromkeys(("feats", "skills", "checks", "senses", "domains", "subtypes", "traits"), ", "),
    **dict.fromkeys(("dr", "resist", "immune", "vulnerable", "ac_parts", "printed_dcs"), ", "),
    "gear": ", ",
    "record": "; ",
}
Maker = Callable[[str, Mapping[str, str]], Sheet]
_CONTRADICTING = ("level", "slots", "drain_by")


class Findings:
    def __init__(self, name: str = "", *, party: bool = False) -> None:
        self.name, self.party = name, party
        self.values: dict[str, str] = {}
        self.kept: list[str] = []
        self.unread: list[str] = []

    def take(self, key: str, text: str, shown_as: str = "") -> None:
        """Sets a key, or adds to its list. What it can't hold, or contradicts it, is unread."""
        earlier = self.values.get(key, "")
        if key == "race":
            self.take_race(text)
        elif not text or text == earlier or (key in JOINERS and earlier and is_nothing(text)):
            return
        elif key != "hp" and key in KEYS and meaning(key, text) is Refusal:
            self.unread.append(shown_as or f"{key}: {text}")
        elif not earlier or (key in JOINERS and is_nothing(earlier)):
            self.values[key] = text
        elif key in JOINERS and (len(earlier + text) < MAX_VALUE - 4 or JOINERS[key] == "\n"):
            if text not in earlier.split(JOINERS[key]):
                self.values[key] += JOINERS[key] + text
        elif key not in KEYS or meaning(key, text) != meaning(key, earlier):
            self.unread.append(shown_as or f"{key}: {text}")

    def take_all(self, values: Mapping[str, str]) -> None:
        for key, text in values.items():
            self.take(key, text)

    def take_each(self, key: str, items: Iterable[str]) -> None:
        for item in items:
            self.take(key, item)

    def take_race(self, text: str) -> None:
        """Takes the race that is named, as in `Dwarf, Hill`, or a monstrous one's subtype."""
        words = name_words(text[:200])
        named = (each for each in race_names() if {*name_words(each)} <= {*words})
        if race := max(named, key=len, default=""):
            self.values.setdefault("race", race)
        self.take("subtypes", race or next(filter(None, map(usual("races").get, words)), ""))

    def take_gear(self, names: Iterable[str]) -> list[str]:
        """Takes the things that have an entry, and returns the others."""
        unknown = []
        for name in islice(names, MAX_GEAR):
            plain = re.sub(r"(?i)\b(potion|scroll|wand) \((.*)\)", r"\1 of \2", name.strip("* ."))
            try:
                self.take("gear", describe_piece(read_piece(plain[:200])))
            except Refusal:
                unknown.append(name)
        return unknown

    def keep(self, label: str, items: Iterable[str]) -> None:
        if listed := ", ".join(dict.fromkeys(filter(None, items))):
            self.kept.append(f"{label}: {listed}")

    def sheet(self, make: Maker = printed) -> Sheet:
        """Builds the sheet. A key that the others contradict is left out, as unread."""
        try:
            return make(self.name, self.values)
        except Refusal:
            for key in filter(self.values.__contains__, _CONTRADICTING):
                rest = {other: text for other, text in self.values.items() if other != key}
                with suppress(Refusal):
                    sheet = make(self.name, rest)
                    self.unread.append(f"{key}: {self.values.pop(key)}, which others contradict")
                    return sheet
            raise

    def reading(self, expected: Sequence[str] = CORE_FIGURES, make: Maker = printed) -> Reading:
        """Returns the reading, or refuses if more parts were not understood than were read."""
        self.take("notes", "\n".join(self.kept))
        sheet, unread = self.sheet(make), tuple(dict.fromkeys(self.unread))
        by_class = sheet.classes and all(each.name in CLASSES for each in sheet.classes)
        if by_class and not (sheet.racial_hit_dice or sheet.bab or "bab" in self.values):
            sheet = replace(sheet, bab=parts_of(sheet)["bab"].value)  # Some layouts print none.
            self.values["bab"] = str(sheet.bab)
        if len(unread) > len(self.values):
            raise Refusal(
                f"too little of this was understood to trust it. Not understood: "
                f"{excerpts(unread)}. Correct or remove those parts."
            )
        implied = {"level": bool(sheet.classes or sheet.hit_dice), "con": sheet.lifeless}
        found = {*self.values, *filter(implied.get, implied)}
        missing = tuple(key for key in dict.fromkeys(expected) if key not in found)
        kept = tuple(self.kept)
        return Reading(sheet, self.values, 1, missing, party=self.party, kept=kept, unread=unread)


def meaning(key: str, text: str) -> Any:
    """Returns the value that a key's text stands for, or `Refusal` if the key can't hold it."""
    try:
        return read_value(key, text)
    except Refusal:
        return Refusal
