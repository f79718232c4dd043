"""The names that people give to keys, in spreadsheets and party files."""

import re

from tracker.sheets.keys import KEYS
from tracker.sheets.vocabulary import SCORE_NAMES

_SPELLINGS: dict[str, str] = {
    "name": "character, character name, char name, char, pc, pc name, creature, monster, hero",
    "count": "number, quantity, qty, no appearing",
    "side": "team",
    "race": "ancestry",
    "hp": "hit points, hps, health",
    "max_hp": "hp max, max hit points, hit points max, maximum hp, maximum hit points, total hp",
    "level": "lvl, lv, character level, total level, hd",
    "class": "classes, class level, class levels, class and level",
    "xp": "experience, experience points, exp",
    "cr": "challenge rating",
    "type": "creature type",
    "init": "initiative",
    "speed": "spd, move, movement, base speed, land speed",
    "ac": "armor class, armour class",
    "touch": "touch ac, ac touch",
    "flat": "flat footed, flat footed ac, ac flat footed, flat ac, ff, ff ac",
    "fort": "fortitude",
    "ref": "reflex",
    "bab": "base attack, base atk",
    "attacks": "attack, weapon, weapons",
    "dr": "damage reduction",
    "sr": "spell resistance",
    "resist": "resistance, resistances, energy resistance",
    "immune": "immunity, immunities",
    "vulnerable": "vulnerability, vulnerabilities",
    "slots": "spell slots, spells per day",
    "prepared": "spells prepared, prepared spells",
    "casting": "casting ability, casting stat",
    "pp": "power points",
    "notes": "note, comment, comments",
    **{score: name for name, score in SCORE_NAMES.items()},
}
_TOTALS = ("init", "fort", "ref", "will", "bab", "heal", "control")


def _squashed(header: str) -> str:
    return "".join(re.findall(r"[^\W_]+", header.casefold()))


_KEY_OF = {_squashed(key): key for key in (*KEYS, *_SPELLINGS)} | {
    _squashed(spelling): key
    for key, spellings in _SPELLINGS.items()
    for spelling in spellings.split(", ")
}


def key_for(header: str) -> str | None:
    """Returns the key that a header means: `fort` for `Fort. Save`, but none for `Str Mod`."""
    whole = _squashed(header[:100])
    if whole in _KEY_OF:
        return _KEY_OF[whole]
    if re.fullmatch(r"(?:attack|weapon)\d", whole):
        return "attacks"
    total = _KEY_OF.get(re.sub(r"(?:save|savingthrow|bonus|mod|modifier|skill)+$", "", whole))
    if total in _TOTALS:
        return total
    bracketless = _squashed(re.sub(r"(?i)\((?:ft|feet|total|hp|ac|bab)\.?\)", "", header[:100]))
    return _KEY_OF.get(re.sub(r"(?:score|total)$", "", bracketless))
