import json

import pytest

from rules.refusal import Refusal
from tracker.content.gear import describe_piece
from tracker.importers.files import read_text
from tracker.sheets.keys import sheet_values

SHEET = {
    "_meta_sheet_data_version": 1,
    "Name": "Ilvane",
    "Race": "Half-Elf",
    "Class": "Fighter 2 / Cleric of Eos 3",
    "Level": "5",
    "Alignment": "Neutral Good",
    "Size": "M",
    "Speed": "20ft",
    "Init": "+1",
    "HP": "38",
    "HPWounds": "12",
    "AC": "18",
    "ACTouch": "11",
    "ACFlat": "17",
    "ACArmor": "5",
    "ACNat": "0",
    "Str": "14",
    "Dex": "12",
    "Wis": "15",
    "Fort": "7",
    "Reflex": "2",
    "Will": "+5",
    "MABBase": "+4",
    "DamageRed": "2/silver",
    "SpellResist": "",
    "XPCurrent": "10,500",
    "Weapon1": "Longsword +1",
    "Weapon1AB": "7",
    "Weapon1Damage": "1d8 + 3",
    "Weapon1Crit": "19-20 x2",
    "Weapon1Type": "Slashing",
    "Weapon2": "Longbow",
    "Weapon2AB": "+5",
    "Weapon2Damage": "1d8",
    "Weapon2Crit": "x3",
    "Weapon2Type": "P",
    "Skill01": "Spot",
    "Skill01Mod": "3",
    "Skill02": "Heal",
    "Skill02Mod": "6",
    "Skill02Rank": "4",
    "Feat1": "----- Feats -----",
    "Feat2": "Dodge",
    "Feat10": "Run",
    "SpellPerDay0": "4",
    "SpellPerDay1": "2+1",
    "BonusSpells1": "1",
    "Spell01": "Bless",
}


@pytest.mark.parametrize(
    "document", [SHEET, {"sheet_data": {"jsondata": SHEET}}, {"jsondata": json.dumps(SHEET)}]
)
def test_a_sheet_is_read(document):
    (reading,) = read_text(json.dumps(document))
    assert (reading.sheet.name, reading.party, reading.unread) == ("Ilvane", True, ())
    assert sheet_values(reading.sheet) == {
        "hp": "38",
        "class": "fighter2/cleric3",
        "xp": "10500",
        "size": "medium",
        "race": "half-elf",
        "senses": "low-light vision",
        "subtypes": "half-elf",
        "align": "NG",
        "str": "14",
        "dex": "12",
        "wis": "15",
        "init": "1",
        "speed": "20",
        "ac": "18",
        "touch": "11",
        "flat": "17",
        "ac_parts": "armor:5",
        "fort": "7",
        "ref": "2",
        "will": "5",
        "bab": "4",
        "dr": "2/silver",
        "heal": "6",
        "attacks": "+1 longsword +7 melee (1d8+3/19-20) or longbow +5 ranged (1d8/x3)",
        "magic": "prepared",
        "casting": "wis",
        "slots": "4/4",
        "skills": "heal:4",
        "checks": "spot:3, heal:6",
        "feats": "Dodge, Run",
        "notes": "Race: Half-Elf\nSpells: Bless",
    }


def test_an_odd_box_costs_only_itself():
    (reading,) = read_text(json.dumps(SHEET | {"AC": "high", "Weapon2AB": "see notes"}))
    assert reading.unread == ("AC: high", "attack: Longbow see notes 1d8/20-20/x3 piercing")


def test_a_sheet_of_another_game_is_refused():
    with pytest.raises(Refusal, match="another game"):
        read_text(json.dumps({"_meta_sheet_data_version": 1, "name": "Kai", "max_hp": "9"}))


def test_gear_is_gained_and_the_totals_stay():
    boxes = {"Name": "Ove", "HP": "24", "HPWounds": "3", "AC": "15", "Fort": "4"}
    gear = {"Armor1Name": "Chainmail", "Gear01": "Cloak of resistance +1", "Gear01W": "1"}
    (ove,) = read_text(json.dumps(boxes | gear))
    assert ", ".join(map(describe_piece, ove.sheet.gear)) == "chainmail, cloak of resistance +1"
    assert (ove.sheet.ac, ove.sheet.fort) == (15, 4)


def test_a_temporary_score_is_shown_as_a_doubt_about_the_totals():
    (reading,) = read_text(json.dumps(SHEET | {"StrTemp": "18", "DexTemp": "12", "WisTemp": ""}))
    assert reading.sheet.score("str") == 14
    assert reading.unread == ("temporary Str 18: it isn't taken, but the totals may count it",)
