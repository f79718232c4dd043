"""The keys of a party file, which holds a character's parts and only the totals that differ."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.content.building import built, keys_of
from tracker.content.starters import starter_sheet, starter_tables
from tracker.sheets.keys import KEYS

# A finished sheet is written with all of these, so that nothing on it is worked out.
_PLAIN = dict.fromkeys((*SCORES, "ac"), "10") | dict.fromkeys(("init", *SAVES, "bab"), "0")
_FOLLOWING = (
    *("hp", "level", "hit_dice", "size", "type", "subtypes", "senses", "init", "speed", "reach"),
    *("ac", "touch", "flat", "ac_parts", "max_dex", *SAVES, "bab", "grapple", "attacks"),
    *("magic", "casting", "slots"),
)
_MOVED_BY_OTHERS = ("touch", "flat", "attacks")  # A typed AC or base attack may put these right.
_ROUNDS = 4


def every_value(sheet: Sheet) -> dict[str, str]:
    """Returns the sheet's keys, with the plain figures even if they stand at their defaults."""
    return _PLAIN | {"speed": str(sheet.speed)} | keys_of(sheet)


def is_finished(keys: Mapping[str, str]) -> bool:
    return "hp" in keys and keys.keys() >= _PLAIN.keys()


def from_parts(name: str, keys: Mapping[str, str], *, party: bool) -> Sheet:
    """Returns the sheet as a file holds one, without its features."""
    return replace(built(name, keys, party=party, find=_starter), features=())


def _starter(name: str) -> Sheet:
    found = next((each for each in starter_tables() if each.lower() == name), None)
    if found is None:
        raise Refusal("A file can name only a creature of the starter set as a race.")
    return starter_sheet(found)


def shortest_keys(sheet: Sheet) -> dict[str, str]:
    """Returns the fewest keys from which a party file makes this character again."""
    whole = every_value(sheet)
    if not sheet.classes or (sheet.hit_dice and not sheet.hp_by):  # The last is a stat block.
        return whole
    wanted = _compared(sheet)
    keys = {key: text for key, text in whole.items() if key not in (*_FOLLOWING, *SCORES)}
    keys["scores"] = "/".join(whole[score] for score in SCORES)
    for _ in range(_ROUNDS):
        try:
            made = _compared(from_parts(sheet.name, keys, party=True))
        except Refusal:
            break
        if not (unlike := [key for key in KEYS if made.get(key) != wanted.get(key)]):
            return keys
        first = [key for key in unlike if key not in _MOVED_BY_OTHERS] or unlike
        keys |= {key: wanted.get(key, "-") for key in first}
    return whole


def _compared(sheet: Sheet) -> dict[str, str]:
    return every_value(replace(sheet, touch=sheet.touch_ac, flat=sheet.flat_ac))
