"""Each part of a stat block is read, kept as a note, known as background, or reported."""

import textwrap

import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_text
from tracker.importers.summary import caveats, changes
from tracker.sheets.keys import build_sheet, sheet_values

FIGURES = "Init +1\nAC 15, touch 11, flat-footed 14\nhp 30 (5d8+5)\nFort +4, Ref +2, Will +1\n"
SCORES = "Str 14, Dex 12, Con 12, Int 10, Wis 10, Cha 8\n"


def read(lines="", *, head="Grell CR 3\nN Medium fey"):
    (reading,) = read_text(f"{head}\n{FIGURES}Speed 30 ft.\n{lines}\n{SCORES}")
    return reading


def value(reading, key):
    return sheet_values(reading.sheet).get(key)


@pytest.mark.parametrize(
    "head",
    [
        "Grell CR 3\nXP 800\nHuman gunslinger 5\nLN Medium humanoid (human)",
        "Grell\nCR 3\nXP 800\nTengu Swashbuckler 5\nN Medium humanoid",
        "Grell\nMale dwarf cleric of Moradin 5\nCN Medium Warp-Spawn",
        "Grell\nRatfolk alchemist 3/rogue 2\nNE Small",
        "Grell\nHuge Warp-Spawn (aquatic)",
        "Grell\nGunslinger 5\nMale Human\nFaith Abadar\nLN Medium Humanoid",
        "Grell\nby Zed\nMedium Fey",
        "Grell\nScourge of the North\nMedium Fey",
        "Grell\nA small grey thing\nMedium Fey",
        "Grell\nDeity: Nerull\nTaint: 4",
        "Grell, human gunslinger 5: CR 5; Medium humanoid",
        "Bestiary\nName: Grell\nSize: Medium\nType: Ash-Kin\nAlignment: N",
        "Home\n\nGrell CR 3\nSource Home Bestiary pg. 4\nXP 800\nAny alignment Medium construct",
    ],
)
def test_the_name_is_told_from_the_lines_around_it(head):
    assert read(head=head).sheet.name == "Grell"


@pytest.mark.parametrize("name", ["Huge Viper", "Guard 2", "Shadow of the Void", "Human Fighter 5"])
def test_a_name_may_look_like_a_description(name):
    assert read(head=f"{name}\nHuge Animal").sheet.name == name


def test_a_line_that_might_have_been_the_name_is_reported():
    assert read(head="Old Mab\nGrell\nMedium Fey").unread == ("Old Mab",)


def test_classes_and_types_of_the_authors_own():
    sheet = read(head="Grell\nMale elf cleric of Nerull 3/bone knight 2\nNE Small Ash-Kin").sheet
    assert (sheet.size, sheet.type) == ("small", "ash kin")
    assert sheet_values(sheet)["class"] == "cleric3/bone knight2"


def test_a_title_may_hold_the_rating_in_brackets():
    sheet = read(head="Grell (CR 1/2)").sheet
    assert (sheet.name, sheet.cr) == ("Grell", "1/2")


def test_hit_points_below_a_block_are_not_its_own():
    (reading,) = read_text(f"Grell\n{FIGURES}{SCORES}Raging\nHit Dice: 5d8+15 (40 hp)")
    assert (reading.sheet.hp, reading.unread) == (30, ("Raging", "Hit Dice 5d8+15 (40 hp)"))


@pytest.mark.parametrize("row", ["{},{}", "{};{}", '"{}"\t"{}"', "{}\t{}\tchecked"])
def test_a_row_for_each_field(row):
    rows = {"Name": "Grell", "Size": "Small", "Type": "Ash-Kin", "HP": 9, "AC": 12, "Init": "+2"}
    rows |= dict.fromkeys(("Str", "Dex"), 12)
    (reading,) = read_text("\n".join(row.format(*each) for each in rows.items()))
    assert (reading.sheet.name, reading.sheet.type, reading.sheet.init) == ("Grell", "ash kin", 2)


def test_short_blocks_do_not_run_together():
    viper, rat = read_text(
        "Viper\nHuge Animal\nhp 33\nAC 15\n\nRat CR 2\nN Small animal\nInit +2\nAC 13\nhp 20"
    )
    assert (viper.sheet.init, viper.sheet.cr, rat.sheet.name, rat.sheet.init) == (0, None, "Rat", 2)


@pytest.mark.parametrize(
    ("lines", "key", "wanted"),
    [
        ("Immune fire, bleed, poison Weaknesses cold", "immune", "fire, poison"),
        ("Immune fire, bleed, poison Weaknesses cold", "vulnerable", "cold"),
        ("Resist acid 10, starlight 5 (rare), fire 10", "resist", "acid:10, fire:10"),
        ("Resistances: Fire (10), elec 5", "resist", "fire:10, electricity:5"),
        ("SQ cold, fire, and acid resistance 20", "resist", "cold:20, fire:20, acid:20"),
        ("SQ resistance to fire 10 spell resistance 12", "sr", "12"),
        ("SQ immune to fire, cold resistance 5", "immune", "fire"),
        ("SQ immune to fire, cold resistance 5", "resist", "cold:5"),
        ("DR 15/epic, good, and silver", "dr", "15/epic and good and silver"),
        ("DR 10/magic and jade, 5/-", "dr", "10/magic and jade, 5/-"),
        ("SQ damage reduction 5/magic and fast healing 2", "dr", "5/magic"),
        ("SQ stoneskin (DR 10/adamantine)", "dr", None),
        ("Special Qualities:\tAura of menace, damage reduction 10/evil", "dr", "10/evil"),
        ("Feats Dodge\nEpic Feats: Epic Will", "feats", "Dodge, Epic Will"),
        ("Feats:\nTrack\nRapid Shot", "feats", "Track, Rapid Shot"),
        (
            "Feats Dodge, Ranged Disarm, Ride-by Attack",
            "feats",
            "Dodge, Ranged Disarm, Ride-by Attack",
        ),
        ("Skills and Feats: Hide +2. Dodge. Spells Known (5/3): 0-light.", "feats", "Dodge"),
        (
            "Melee slam +9 (1d6+6 + 1d6 cold + trip)",
            "attacks",
            "slam +9 melee (1d6+6 plus 1d6 cold plus trip)",
        ),
        ("SQ half-elf\ntraits; SR 12", "sr", "12"),
        ("Skills Hide +2; +4 in woods", "feats", None),
        (
            "Melee axe +5 (1d8)\nSap +4 (1d6)",
            "attacks",
            "axe +5 melee (1d8) or sap +4 melee (1d6)",
        ),
        (
            "Melee axe +5 (1d8) and\nMelee bite +0 (1d4)",
            "full_attack",
            "axe +5 melee (1d8) and bite +0 melee (1d4)",
        ),
        (
            "Attack: axe +5 (1d8)\nRanged: sling +4 (1d4)",
            "attacks",
            "axe +5 melee (1d8) or sling +4 ranged (1d4)",
        ),
        (
            "Attacks: 2 claws +5 melee, bite +0 melee\nDamage: Bite 1d8, claw 1d4+3",
            "full_attack",
            "2 claws +5 melee (1d4+3) and bite +0 melee (1d8)",
        ),
        (
            "Ranged bow +5 (1d8/x3)\nRanger Spells Prepared (CL 2nd)\n1st-entangle, longstrider",
            "attacks",
            "bow +5 ranged (1d8/x3)",
        ),
    ],
)
def test_a_list_is_read_to_its_end_and_no_further(lines, key, wanted):
    reading = read(lines)
    assert (value(reading, key), reading.unread) == (wanted, ())


@pytest.mark.parametrize(
    ("ac", "touch", "flat"),
    [
        ("21 (-1 size, +2 Dex, +4 deflection, +6 natural)", 15, 19),
        ("18 (+1 dodge, +2 Dex, +4 armor (chain shirt), +1 shield)", 13, 15),
        ("22 (10 + 3 Dex + 5 natural + 4 armor)", 13, 19),
        ("23 (-1 Dex, +8 bracers, +3 ring, +2 amulet, +1 luck)", 13, 23),
    ],
)
def test_touch_and_flat_footed_follow_from_the_printed_parts(ac, touch, flat):
    (reading,) = read_text(f"Grell\nhp 9\nAC {ac}")
    assert (reading.sheet.touch, reading.sheet.flat, reading.unread) == (touch, flat, ())


def test_a_part_of_no_known_kind_leaves_touch_unsaid():
    (reading,) = read_text("Grell\nhp 9\nAC 14 (+4 glamer)")
    assert "touch" in reading.missing
    assert reading.unread == ("AC 14 as the sum of +4 glamer",)


@pytest.mark.parametrize(
    ("lines", "unread"),
    [
        ("Taint: 4", "Taint: 4"),
        ("Base Atk +3, Parry +2", "Parry +2"),
        ("Melee a nasty bite", "a nasty bite"),
        ("Ranged bomb +6 (2d6 fire) 3/day at 20 ft.", "3/day at 20 ft"),
        ("Attack: bite +5 melee\nDamage: bite 1d6, tail 1d4", "tail 1d4"),
        ("DR lots", "dr lots"),
        ("Immune fier", "immune fier"),
        ("Feats Dodge, 1st-sleep", "1st-sleep"),
        ("Base Atk +3\nBase Atk +4", "Base Atk +4"),
    ],
)
def test_what_is_not_understood_is_shown(lines, unread):
    assert caveats(read(lines))[0] == f"Not understood: '{unread}'."


def test_what_no_rule_acts_on_is_kept_or_known():
    reading = read("SA death touch 1/day, smite\nLanguages Sylvan\nTreasure none")
    assert reading.kept == ("Languages: Sylvan",)
    assert [(each.name, each.outcomes, each.text) for each in reading.sheet.abilities] == [
        ("death touch", (), "death touch 1/day"),
        ("smite", (), ""),
    ]
    assert reading.sheet.notes == reading.kept
    assert (reading.background, reading.unread, reading.sheet.touch) == (("Treasure none",), (), 11)


def test_a_block_that_is_mostly_unexplained_is_refused():
    with pytest.raises(Refusal, match=r"Grell: too little.*'Grit: 4', 'Nerve: 2'"):
        read_text("Grell\nhp 9\nGrit: 4\nNerve: 2\nLuck: 7\nAC 12")


@pytest.mark.parametrize(
    ("lines", "game"),
    [
        ("Club. Melee Weapon Attack: +4 to hit, reach 5 ft.", "fifth edition"),
        ("Str +2, Dex +1, Con +0", "Pathfinder Second Edition"),
    ],
)
def test_a_later_games_block_is_refused_by_name(lines, game):
    with pytest.raises(Refusal, match=game):
        read_text(f"Grell\nAC 15\nHit Points 9\n{lines}")


NPC = """\
Slag Fiend CR 11
XP 12,800
LE Large outsider (devil, evil)
Init +5; Senses darkvision 60 ft.; Perception +20
DEFENSE
AC 25, touch 10, flat-footed 24 (+1 Dex, +15 natural, -1 size)
hp 147 (14d10+70); regeneration 5 (good weapons, good spells)
Fort +14, Ref +10, Will +8; +2 against disease
DR 10/good and cold iron; Immune bleed, fire, poison; Resist acid 10, cold 10; SR 22
Weaknesses vulnerable to sonic
OFFENSE
Speed 30 ft., fly 60 ft. (poor)
Melee 2 slams +20 (2d6+7 plus 1d6 fire and grab), bite +20 (1d8+7)
Ranged slag +14 touch (4d6 fire)
Spell-Like Abilities (CL 12th; concentration +15)
At will-scorching ray (3 rays +14, 4d6 fire)
TACTICS
Base Statistics Without its spells, its statistics are AC 21, touch 10; hp 120; Str 20.
STATISTICS
Str 24, Dex 13, Con 20, Int 12, Wis 15, Cha 17
Base Atk +14; CMB +22 (+26 grapple); CMD 33
Feats Cleave, Combat Reflexes, Great Cleave, Improved Initiative, Power Attack
Skills Fly +8, Perception +20
"""
COPIES = {
    "on one line": NPC.replace("\n", " "),
    "with rules": NPC.replace("OFFENSE", "-----\nOffense\n-----"),
    **{
        f"{width} wide": "\n".join(textwrap.fill(line, width) for line in NPC.split("\n"))
        for width in range(34, 70, 5)
    },
}


@pytest.mark.parametrize("copy", COPIES)
def test_however_a_page_was_copied_it_is_the_same_creature(copy):
    (clean,), (copied,) = read_text(NPC), read_text(COPIES[copy])
    assert (clean.sheet.score("str"), clean.sheet.sr, len(clean.sheet.feats)) == (24, 22, 5)
    assert sheet_values(copied.sheet) | {"notes": ""} == sheet_values(clean.sheet) | {"notes": ""}
    assert copied.unread == ()


def test_reading_again_keeps_the_gms_own_notes():
    known = build_sheet("Grell", {"hp": "9", "notes": "Owes us gold\nLanguages: Orc"})
    notes = read("Languages Sylvan").update(known).notes
    assert notes == ("Owes us gold", "Languages: Sylvan")


def test_changes_name_both_values():
    before = build_sheet("Mira", {"hp": "14", "class": "wizard3", "dr": "5/-"})
    after = build_sheet("Mira", {"hp": "18", "class": "wizard4", "will": "4"})
    assert changes(before, after) == [
        "hp 14 to 18",
        "level 3 to 4",
        "class wizard3 to wizard4",
        "will 0 to 4",
        "dr 5/- to none",
        "slots 4/2/1 to 4/3/2",
    ]
