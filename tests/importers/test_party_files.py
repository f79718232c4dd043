import json
import os
import random

import pytest
from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.content.equipping import equipped
from tracker.importers.disk import MAX_BYTES
from tracker.importers.files import read_file, read_text, write_party
from tracker.sheets.keys import build_sheet, sheet_values

BROM = build_sheet("Brom", {"hp": "35", "class": "fighter5", "ac": "18", "fort": "6"})
BROM = replace(BROM, bab=5, ref=1, will=1)  # These follow from the class.
MIRA = build_sheet("Mira", {"hp": "18", "class": "wizard3", "ac": "14", "fort": "-1"})
MIRA = replace(MIRA, bab=1, ref=1, will=3)
CSV = "Name,HP,Class,Level,AC,Fort\nBrom,35,Fighter,5,18,6\nMira,18,Wizard,3,14,-1\n"
TOML = '[[creature]]\nname = "Brom"\nhp = 35\n\n[[creature]]\nname = "Mira"\nhp = 18\nac = 14\n'
NOTE = "```statblock\nname: Imp\nhp: 13\nstats: [1, 2, 3, 4, 5, 6]\nmelee: bite +2 (1d4)\n```"
ACTOR = {
    "name": "Kai",
    "type": "character",
    "system": {
        "abilities": {"str": {"total": 14}, "con": {"total": 0}},
        "attributes": {
            "hp": {"value": 3, "max": 30},
            "bab": {"total": 6},
            "energyResistance": [{"uid": "energy-fire", "value": 5}],
        },
    },
    "items": [
        {"name": "Monk", "type": "class", "system": {"classType": "base", "levels": 8}},
        {
            "name": "Kama",
            "type": "attack",
            "system": {
                "actionType": "mwak",
                "enh": 1,
                "attackParts": [["-5", ""]],
                "ability": {"attack": "str", "damage": "str"},
                "damage": {"parts": [["sizeRoll(1, 6, @size)", "Slashing"]]},
            },
        },
    ],
}
XML = """<character><basics><name>Oren</name><bab>+6/+1</bab>
<classes><class><name>Cleric</name><level>8</level></class></classes></basics>
<hit_points><points>50</points></hit_points>
<weapons><weapon><common><name><short>*Mace</short></name><category>Simple-Melee</category>
<critical><range>20</range><multiplier>2</multiplier></critical>
<to_hit><total_hit>+8/+3</total_hit></to_hit></common>
<simple><damage>1d8+2</damage></simple></weapon></weapons>
<spells><known_spells><class><level cast="6"/><level cast="4+1"/><level cast="0"/></class>
</known_spells></spells></character>"""


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name)

    return read


SPREADSHEETS = {
    "clean": CSV,
    "from Excel": "\ufeffsep=;\r\n" + CSV.replace(",", ";").replace("\n", "\r\n"),
    "tabs": CSV.replace(",", "\t"),
    "a title and empty rows": "Our party,,\n,,\n" + CSV.replace("\n", "\n,,,\n\n"),
    "long headers": CSV.replace("HP", "HIT POINTS").replace("Fort", "Fortitude Save"),
    "dressed numbers": CSV.replace("35", "35.00").replace(",6", ", '+6").replace("-1", "−1"),
    "an account's numbers": CSV.replace("35", "3.5E+01").replace("-1", "(1)"),
    "from a chat": f"```csv\n{CSV}```\n",
    "totals": CSV + "Total,53\n",
    "wounded": CSV.replace("HP", "HP,Max HP").replace("35", "2,35").replace("a,18", "a,9,18"),
    "a column each": "Name,Brom,Mira\nHP,35,18\nClass,Fighter 5,Wiz3\nAC,18,14\nFort,6,-1\n",
}


@pytest.mark.parametrize("form", SPREADSHEETS)
def test_a_spreadsheet_as_people_save_it(read, form):
    readings = read("party.csv", SPREADSHEETS[form])
    assert [(reading.sheet, reading.party) for reading in readings] == [(BROM, True), (MIRA, True)]


def test_cells_pasted_from_a_spreadsheet():
    assert [reading.sheet for reading in read_text(CSV.replace(",", "\t"))] == [BROM, MIRA]


def test_unused_columns_are_named(read):
    (brom,) = read("party.csv", "Name,Player,HP,Str Mod\nBrom,Sam,35,+3\n")
    assert (brom.ignored, set(brom.values)) == (("Player", "Str Mod"), {"hp"})


@pytest.mark.parametrize(
    ("headers", "cells", "values", "unread"),
    [
        ("AC,Fort", "high,6", {"fort": "6"}, ["AC: high"]),
        ("AC", "17 (19 raging)", {"ac": "17"}, ["AC: all after 17 in 17 (19 raging)"]),
        ("Class,Level", "Fighter/Rogue,6th", {"level": "6"}, ["Class: Fighter/Rogue"]),
        ("Speed,Base Speed", "20 ft.,20", {"speed": "20"}, []),
        ("Speed,Base Speed", ",20", {"speed": "20"}, []),
        ("Speed,Base Speed", "slow,20", {"speed": "20"}, ["Speed: slow"]),
        ("AC,AC", "17,19", {"ac": "17"}, ["AC: 19"]),
        ("Hit Points", "40", {"hp": "40"}, ["Hit Points: 35"]),
        ("XP", "10.500", {"xp": "10500"}, []),
        ("HD", "5d10", {"level": "5", "hit_dice": "5d10"}, []),
        ("Feats,Feats", "Dodge,Run", {"feats": "Dodge, Run"}, []),
        (
            "Class,Level",
            "Monk 4/Rogue 2,5",
            {"class": "monk4/rogue2", "speed": "40", "bab": "4"}
            | {"fort": "4", "ref": "7", "will": "4"},
            ["level: 5, which others contradict"],
        ),
    ],
)
def test_an_odd_cell_or_a_doubled_column_costs_only_itself(read, headers, cells, values, unread):
    brom, mira = read("party.csv", f"Name,HP,{headers}\nBrom,35,{cells}\nMira,18\n")
    assert (sheet_values(brom.sheet), list(brom.unread)) == ({"hp": "35", **values}, unread)
    assert (mira.sheet.hp, mira.unread) == (18, ())


def test_a_row_that_is_mostly_not_understood_is_refused(read):
    with pytest.raises(Refusal, match="line 2, Brom: too little"):
        read("party.csv", "Name,HP,AC,Fort\nBrom,35,high,good\n")


def test_a_column_with_no_header_is_named(read):
    assert read("party.csv", "Name,,HP\nBrom,Sam,35\n")[0].ignored == ("column 2 (no header)",)


def test_a_file_with_counts_is_an_encounter(read):
    readings = read("ambush.csv", "Name,HP,Count\nThug,9,4\nBoss,30,\n")
    assert [(reading.count, reading.party) for reading in readings] == [(4, False), (1, False)]


def test_reading_a_character_again_changes_only_what_the_file_holds(read):
    (again,) = read("party.csv", "Name,HP,Fort,AC\nBrom,42,0,\n")
    assert again.update(BROM) == equipped(replace(BROM, hp=42, fort=0))


def test_a_saved_party_reads_back_the_same(tmp_path):
    write_party([BROM, MIRA], tmp_path / "party.toml")
    assert [reading.sheet for reading in read_file(tmp_path / "party.toml")] == [BROM, MIRA]
    assert [file.name for file in tmp_path.glob("*.*")] == ["party.toml"]


@pytest.mark.parametrize(
    ("name", "reason"), [("gone/party.toml", "could not be written"), ("a.csv", "saved as TOML")]
)
def test_a_party_that_cannot_be_saved_says_why(tmp_path, name, reason):
    with pytest.raises(Refusal, match=reason):
        write_party([BROM], tmp_path / name)


def test_toml_may_use_its_own_tables_and_lists(read):
    text = '[Mira]\nHP = 18\nslots = [4, 2]\nresist = {fire = 5}\nprepared = {1 = ["sleep"]}\n'
    sheet = read("party.toml", text)[0].sheet
    assert (sheet.name, sheet.slots, sheet.resist) == ("Mira", (4, 2), {"fire": 5})
    assert sheet.prepared == {1: ("sleep",)}


@pytest.mark.parametrize("version", ["system", "data"])
def test_a_foundry_actor(read, version):
    (kai,) = read("kai.json", json.dumps(ACTOR).replace("system", version))
    assert sheet_values(kai.sheet) == {
        "hp": "30",
        "class": "monk8",
        "str": "14",
        "con": "-",
        "bab": "6",
        "attacks": "kama +9/+4 melee (1d6+3 magic)",
        "resist": "fire:5",
    }
    assert "ac" in kai.missing


def test_a_pcgen_export(read):
    assert sheet_values(read("oren.xml", XML)[0].sheet) == {
        "hp": "50",
        "class": "cleric8",
        "bab": "6",
        "attacks": "mace +8/+3 melee (1d8+2)",
        "magic": "prepared",
        "slots": "6/5",
    }


def test_real_exports(shared):
    (horse,) = read_file(shared / "characters/d35e_actor_heavy_warhorse.json")
    (bard,) = read_file(shared / "characters/pcgen_bard4_rogue1_export.xml")
    assert (horse.sheet.hp, horse.sheet.ac, horse.sheet.level, horse.missing) == (30, 18, 4, ())
    assert (bard.sheet.hp, bard.sheet.ref, bard.sheet.level, bard.missing) == (14, 7, 5, ())


BROKEN = [
    ("a.csv", CSV.replace("18,W", "lots,W"), "a.csv, line 3, Mira: hp=lots"),
    ("a.csv", CSV.replace("35,Fighter", ","), "line 2, Brom: no hit points"),
    ("a.csv", CSV.replace("Mira", "brom"), "line 3: brom is here twice"),
    ("a.csv", CSV.replace("Brom", "Brom, the Bold"), "line 2: this row has more cells"),
    ("a.pcg", "PCGVERSION:2.0\nCLASS:Bard|LEVEL:2\n", "PCGen save file.*as XML"),
    ("a.txt", "PCGVERSION:2.0\nHITPOINTS:6\n", "PCGen save file"),
    ("a.xml", '<document signature="Hero Lab"/>', "no character that PCGen or Hero Lab"),
    ("a.csv", "Who,Life\nBrom,35\n", "a Name and an HP column"),
    ("a.csv", CSV.encode("utf-16-le"), "NUL bytes"),
    ("a.csv", f"Name,HP{',Notes' * 498},AC\nBrom,35{',' * 498},18", "limit of 500 columns"),
    ("a.csv", "Name,Brom\nHP,35\n" + "Notes,x\n" * 498 + "AC,18", "limit of 500 columns"),
    ("a.toml", TOML.replace("ac =", "acc ="), "line 8: there is no key 'acc'. Did you mean ac"),
    ("a.toml", TOML.replace("18", "0"), "line 7, Mira: hp=0"),
    ("a.toml", TOML + "slots = 4/3\n", "line 9.*in quotes"),
    ("a.toml", "a = " + "[" * 5000, "nested too deeply"),
    ("a.json", '{"name": "Kai",\n"system": }', "not valid JSON.*line 2"),
    ("a.json", '{"name": "Kai"}', "not a Foundry D35E actor"),
    ("a.xml", XML[:80], "not valid XML.*line 2"),
    ("a.xml", '<!DOCTYPE c [<!ENTITY e "Oren">]>' + XML, "declares entities"),
    ("a.xlsx", b"PK", "Save the sheet as CSV"),
    ("a.txt", " \n", "empty"),
]


@pytest.mark.parametrize(("name", "content", "reason"), BROKEN, ids=[row[2] for row in BROKEN])
def test_a_broken_file_names_the_place_and_the_cause(read, name, content, reason):
    with pytest.raises(Refusal, match=reason):
        read(name, content)


def test_a_file_over_the_limit_is_refused(read):
    with pytest.raises(Refusal, match="limit of 10 MB"):
        read("big.txt", b" " * (MAX_BYTES + 1))


def test_a_pipe_that_nobody_writes_to_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="empty"):
        read_file(tmp_path / "pipe")


def test_damaged_text_is_read_or_refused_in_one_clean_line():
    dice = random.Random(35)
    block = "Imp CR 2\nAC 20, touch 15\nhp 13 (3d8); DR 5/good\nMelee sting +8 (1d4 plus poison)"
    debris = [*'()[]{}|\t\n,;:/+-"<>&=0', "9" * 5000, "²", "\x1b", "\ud800", "1d0", " or ", ""]
    for _ in range(400):
        text = dice.choice([NOTE, CSV, TOML, XML, json.dumps(ACTOR), block])
        for _ in range(3):
            cut = dice.randrange(len(text))
            text = text[:cut] + dice.choice(debris) + text[cut + dice.randrange(3) :]
        try:
            shown = "".join(reading.sheet.name for reading in read_text(text))
        except Refusal as refusal:
            shown = str(refusal)
        assert shown.isprintable()


def test_a_party_file_that_is_replaced_stays_private(tmp_path):
    path = tmp_path / "party.toml"
    path.touch(0o600)
    write_party([BROM], path)
    assert (path.stat().st_mode & 0o777, read_file(path)[0].sheet) == (0o600, BROM)


def test_a_name_is_the_same_however_its_accents_and_colours_were_stored():
    (reading,) = read_text('[[creature]]\nname = "\\u001b[32mZoe\u0308"\nhp = 5')
    assert reading.sheet.name == "Zoë"
