"""A Myth-Weavers sheet as JSON: the boxes of a paper sheet, as the player filled them in."""

import re

from rules.model.base import SCORES
from rules.refusal import Refusal
from tracker.importers.cells import take_cell
from tracker.importers.characters import Character, total, weapon_hit
from tracker.importers.json_data import Node, parse_json
from tracker.importers.reading import Reading, Results, attempts

# Of several boxes for one key, the first that is filled in counts.
_BOXES = {
    "xp": "XPCurrent",
    "touch": "ACTouch TouchAC",
    "flat": "ACFlat FFAC",
    "bab": "MABBase RABBase",
    "grapple": "GBAB",
    "sr": "SpellResist",
    "ref": "Reflex",
    **{key: key.upper() for key in ("hp", "ac")},
    **{key: key.title() for key in ("race", "class", "level", "size", "init", "speed", *SCORES)},
    **{key: key.title() for key in ("fort", "will")},
}
_MARKS = {"_meta_sheet_data_version", "HPWounds", "Reflex", "Skill01"}


def read_export(document: Node) -> Results:
    for wrapper in ("sheetdata", "sheet_data", "jsondata"):  # The site's own copy has these.
        inner = document[wrapper]
        document = parse_json(inner.text) if inner.text else inner or document
    sheets = [document] if _MARKS.intersection(document.keys) else []
    return attempts(sheets, _read, lambda sheet: sheet["Name"].text[:80] or "the sheet")


def _read(sheet: Node) -> Reading:
    if not sheet["HP"].text:
        raise Refusal("its HP box is empty, or this Myth-Weavers sheet is of another game.")
    found = Character(sheet["Name"].text)
    for key, boxes in _BOXES.items():
        box = next((box for box in boxes.split() if sheet[box].text), boxes)
        take_cell(found, key, box, sheet[box].text)
    for score in map(str.title, SCORES):
        # Players use this box for buffs and for items alike, and type many totals by hand.
        if (temporary := sheet[f"{score}Temp"].text[:9]) not in ("", "0", sheet[score].text):
            doubt = "it isn't taken, but the totals may count it"
            found.unread.append(f"temporary {score} {temporary}: {doubt}")
    found.take_ac_parts(sheet[f"AC{part}"].text for part in ("Armor", "Shield", "Nat", "Deflect"))
    found.keep("Race", [sheet["Race"].text])
    found.print("Alignment", [sheet["Alignment"].text])
    found.print("DR", [sheet["DamageRed"].text.removeprefix("DR").lstrip("0-")])
    for box in _rows(sheet, "Skill"):
        found.take_skill(*(sheet[box + part].text for part in ("", "Mod", "Rank")))
    for box in _rows(sheet, "Weapon"):
        hit = weapon_hit(*(sheet[box + part].text for part in ("Damage", "Crit", "Type")))
        found.take_attack(sheet[box].text, sheet[f"{box}AB"].text, "", hit)
    armor = (box for box in sheet.keys if re.fullmatch(r"Armor\dName", box) and sheet[box].text)
    found.take_gear(sheet[box].text for box in (*armor, *_rows(sheet, "Gear")))
    # Feats and special abilities share their lines.
    features = [sheet[box].text for box in _rows(sheet, "Feat(?:xtra)?")]
    found.take_each("feats", (text for text in features if not re.search(r"\d", text)))
    found.print("Special Qualities", (text for text in features if re.search(r"\d", text)))
    slots = (f"{sheet[f'SpellPerDay{n}'].text} {sheet[f'BonusSpells{n}'].text}" for n in range(10))
    if any(counts := [*map(total, slots)]):
        found.take("slots", re.sub(r"(?:/0)+$", "", "/".join(map(str, counts))))
    found.keep("Spells", (sheet[box].text for box in _rows(sheet, "Spell")))  # They have no levels.
    return found.read()


def _rows(sheet: Node, kind: str) -> list[str]:
    """Names the numbered boxes of a kind that are filled in, but for dividers such as `-----`."""
    boxes = (box for box in sheet.keys if re.fullmatch(rf"{kind}\d\d?", box))
    filled = (box for box in boxes if re.match(r"\+?\w", sheet[box].text.lstrip("*")))
    return sorted(filled, key=lambda box: (len(box), box))
