"""Hero Lab's export names no buff or condition, so they are known by what nothing else explains."""

import re

from msgspec.structs import replace

from rules.model.base import SAVES, SCORES, SIZES
from rules.model.sheet import Sheet
from rules.parts.figures import follow
from rules.srd.natures import size_modifier
from rules.srd.totals import shift_attacks
from tracker.importers.characters import without_gains
from tracker.importers.headers import key_for
from tracker.importers.xml_data import Xml
from tracker.sheets.phrases import first_group

_USED_UP = re.compile(r"(?i)(?:potion|oil|scroll|wand|staff|elixir)\b")
_WORDS = "concat(@name, ' ', description)"
# Each part of AC, its attribute, and the words of what gives it for good.
_AC_PARTS = (
    ("armor", "fromarmor", r"armor bonus|^worn (?!.*(?:shield|buckler))"),
    ("shield", "fromshield", r"shield bonus|^worn .*(?:shield|buckler)"),
    ("deflection", "fromdeflect", r"deflection|protection|incorporeal"),
)


def _items(character: Xml) -> list[str]:
    return [x for x in character.texts("magicitems/item", _WORDS) if not _USED_UP.match(x)]


def _lasting(character: Xml) -> str:
    """Returns the words of its items, feats, features and armor, one to a line."""
    worn = character.texts("defenses/armor[@equipped = 'yes' and not(@natural)]", "@name")
    features = character.texts("feats/feat | */special | subtypes/subtype", _WORDS)
    return "\n".join((*_items(character), *features, *(f"worn {name}" for name in worn))).lower()


def doubts_about(character: Xml) -> list[str]:
    """Names the bonuses that nothing listed explains, but that a race or a class might give."""
    saves = min(map(_number, character.texts("saves/save", "@frommisc")), default=0)
    bonuses = (
        (_number(character["armorclass/@fromdodge"]), "dodge AC", r"(?<!uncanny )dodge\b"),
        (_number(character["armorclass/@fromnatural"]), "natural armor", "natural armor"),
        (saves, "on all saves", r"\bsav(?:es|ing throws)"),
    )
    lasting = _lasting(character)
    return [
        f"{bonus:+} {kind}: it stays in the totals, but may be a buff"
        for bonus, kind, source in bonuses
        if bonus > 0 and not re.search(source, lasting)
    ]


def passing_in(character: Xml) -> dict[str, int]:
    """Returns the passing changes to its scores, its parts of AC, `attack` and `saves`."""
    items, lasting = _items(character), _lasting(character)
    found, modifiers = {}, {}
    for entry in character.each("attributes/attribute[attrvalue/@base and attrvalue/@text != '-']"):
        name, key = entry["@name"].lower(), key_for(entry["@name"]) or ""
        gain = _number(entry["attrvalue/@modified"]) - _number(entry["attrvalue/@base"])
        found[key] = 0 if gain > 0 and any(name in item.lower() for item in items) else gain
        modifiers[key] = _number(entry["attrbonus/@modified"])
    for kind, attribute, source in _AC_PARTS if character.each("defenses") else ():
        if not re.search(source, lasting, re.MULTILINE):
            found[kind] = _number(character[f"armorclass/@{attribute}"])
    size = character["size/@name"].lower()
    bare = _number(character["attack/@baseattack"])
    bare += size_modifier(SIZES.index(size)) if size in SIZES else 0
    melee, ranged = (
        _number(character[f"attack/@{mode}attack"]) - bare - modifiers.get(score, 0)
        for mode, score in (("melee", "str"), ("ranged", "dex"))
    )
    is_general = character["attack/@meleeattack"] and melee == ranged
    found["attack"] = melee if is_general and "attack rolls, sav" not in lasting else 0
    found["saves"] = min(
        0, max(map(_number, character.texts("saves/save", "@frommisc")), default=0)
    )
    return {key: gain for key, gain in found.items() if gain}


def without_passing(passing: dict[str, int], sheet: Sheet) -> Sheet:
    if not passing:
        return sheet
    attack = -passing.get("attack", 0)
    sheet = shift_attacks(sheet, melee=attack, ranged=attack)
    saves = {save: getattr(sheet, save) - passing.get("saves", 0) for save in SAVES}
    sheet = replace(sheet, **saves)
    parts = {kind: bonus for kind, bonus in sheet.ac_parts.items() if kind not in passing}
    sheet = follow(sheet, replace(sheet, ac_parts=parts))
    return without_gains({score: passing[score] for score in SCORES if score in passing}, sheet)


def _number(text: str) -> int:
    return int(first_group(r"^([+-]?\d{1,4})", text) or 0)
