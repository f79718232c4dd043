import textwrap

import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_text
from tracker.sheets.keys import sheet_values

ROWS = {
    "Size/Type": "Large Undead (Cold)",
    "Hit Dice": "5d12+3 (35 hp)",
    "Initiative": "-1",
    "Speed": "20 ft. (4 squares)",
    "Armor Class": "16 (-1 size, -1 Dex, +8 natural), touch 8, flat-footed 16",
    "Base Attack/Grapple": "+2/+10",
    "Attack": "Claw +5 melee (1d6+4) or bite +5 melee (1d8+2)",
    "Special Attacks": "Energy drain, create spawn",
    "Special Qualities": "Damage reduction 5/cold iron, fast healing 2, resistance to acid 10",
    "Saves": "Fort +1, Ref +0, Will -2",
    "Abilities": "Str 18, Dex 8, Con —, Int 6, Wis 11, Cha 15",
    "Challenge Rating": "4",
}
PROSE = (
    "Chill Gaze (Su): A Will save (DC 12) negates it. Its ice has AC 5 and hp 10.\n\n"
    "Energy Drain (Su): Those hit by a hulk's claw attack gain two negative levels. "
    "The DC is 14 for the Fortitude save to remove a negative level.\n\n"
    "Create Spawn (Su): Its victims rise after 1d4 days as zombies under its control.\n"
)
UNEVEN = (
    "notes",
    "ac_parts",
    "grapple",
    "align",
    "senses",
    "abilities",
)  # Not every layout prints these.
HULK = {
    "hp": "35",
    "level": "5",
    "hit_dice": "5d12+3",
    "cr": "4",
    "size": "large",
    "type": "undead",
    "subtypes": "cold",
    "str": "18",
    "dex": "8",
    "con": "-",
    "int": "6",
    "wis": "11",
    "cha": "15",
    "init": "-1",
    "speed": "20",
    "ac": "16",
    "touch": "8",
    "flat": "16",
    "fort": "1",
    "will": "-2",
    "bab": "2",
    "dr": "5/cold iron",
    "attacks": "claw +5 melee (1d6+4 plus energy drain) or bite +5 melee (1d8+2)",
    "resist": "acid:10",
    "fast_healing": "2",
    "drain": "2",
    "drain_dc": "14",
    "spawn": "zombie",
    "spawn_time": "1d4d",
}


def laid_out(title, row, end=""):
    return title + "".join(row.format(*pair) for pair in ROWS.items()) + f"{end}\n{PROSE}"


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


PLAIN = laid_out("Rime Hulk\n", "{}: {}\n")
RUN_IN = (
    "Rime Hulk: CR 4; Large undead (cold); HD 5d12+3; hp 35; Init -1; Spd 20 ft.; AC 16 "
    "(flatfooted 16, touch 8); Base Atk +2; Atk +5 melee (1d6+4, claw) or +5 melee (1d8+2, bite); "
    "SA Energy drain, create spawn; SQ DR 5/cold iron, fast healing 2, acid resistance 10; "
    f"SV Fort +1, Ref +0, Will -2; Str 18, Dex 8, Con --, Int 6, Wis 11, Cha 15.\n{PROSE}"
)
LATE = (
    "Rime Hulk CR 4\nNE Large undead (cold)\nInit -1; Senses darkvision 60 ft.\nDefense\n"
    "AC 16, touch 8, flat-footed 16\nhp 35 (5d12+3); fast healing 2; DR 5/cold iron\n"
    "Resist acid 10\nFort +1, Ref +0, Will -2\nSpeed 20 ft.\nMelee claw +5 (1d6+4) or\n"
    "Melee bite +5 (1d8+2)\nSpecial Attacks create spawn, energy drain, swallow (AC 12, hp 9)\n"
    f"Base Atk +2\nSTR\tDEX\tCON\tINT\tWIS\tCHA\n18\t8\t—\t6\t11\t15\n{PROSE}"
)
LAYOUTS = {
    "plain": PLAIN,
    "tabs": laid_out("Rime Hulk\n", "{}:\t{}\n"),
    "no colons": laid_out("Rime Hulk\n", "{} {}\n"),
    "values on their own lines": laid_out("Rime Hulk\n", "{}:\n{}\n"),
    "one line": laid_out("Rime Hulk\n", "{}: {} "),
    "Markdown list": laid_out("## Rime Hulk\n\n", "- **{}:** {}\n"),
    "Markdown table": laid_out("# Rime Hulk\n| | |\n|---|---|\n", "| {}: | {} |\n"),
    "HTML": laid_out(
        "<style>b{}</style><!-- hp 1 --><h1>Rime&nbsp;Hulk</h1><table>",
        '<tr class="a">\n<th>{}:</th>\n<td><a href="#">{}</a></td></tr>',
        "</table>",
    ),
    "wiki table": laid_out("== Rime Hulk ==\n{|\n", "|-\n! {}:\n| {}\n", "|}"),
    "forum": laid_out("[b]Rime Hulk[/b]\n", "[b]{}:[/b] {}\n"),
    "run-in": RUN_IN,
    "late": LATE,
    "upper case": PLAIN.upper(),
    "typeset": PLAIN.replace(" ", "\xa0").replace("-1", "−1").replace("fl", "ﬂ"),
    "from Windows": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "from a terminal": LATE.replace("AC 16", "\x1b[1mAC\x1b[0m 16"),
    "double-spaced": LATE.replace("\n", "\n\n\n"),
    "after a page's menu": f"Home\nMonsters\n\nThe crypt is dark, and very cold.\n\n{PLAIN}",
    "a narrow PDF column": wrapped(PLAIN, 31),
    "a wrapped run-in block": wrapped(RUN_IN, 44),
}


def values(reading):
    return {key: text for key, text in sheet_values(reading.sheet).items() if key not in UNEVEN}


def only(text):
    (reading,) = read_text(text)
    return reading


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    reading = only(LAYOUTS[layout])
    assert (reading.sheet.name, values(reading), reading.missing) == ("Rime Hulk", HULK, ())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_every_layout_the_claw_drains_and_the_slain_rise(layout, table, tmp_path):
    (tmp_path / "hulk.txt").write_text(LAYOUTS[layout], "utf-8")
    table.play("pc Ann hp=90 level=9", "pc Bo hp=9 level=2", f"import {tmp_path / 'hulk.txt'}")
    table.play("attack Rime Ann bite attack=15 damage=1")
    assert not table.creature("Ann").negative_levels
    table.play("attack Rime Ann claw attack=15 damage=1", "attack Rime Bo claw attack=15 damage=1")
    assert [level.origin.dc for level in table.creature("Ann").negative_levels] == [14, 14]
    assert table.creature("Bo").death
    assert "zombie" in table.play("wait 4d").lower()


def test_blocks_of_different_layouts_follow_one_another():
    late = LATE.replace("Rime", "Old")
    readings = read_text("\n".join((late, PLAIN, late, RUN_IN)))
    assert [reading.sheet.name for reading in readings] == ["Old Hulk", "Rime Hulk"] * 2
    assert all(values(reading) == HULK for reading in readings)


def test_a_block_borrows_nothing_from_the_next():
    bare, _ = read_text(PLAIN.removesuffix(PROSE) + PLAIN)
    assert (bare.sheet.drain, bare.sheet.drain_dc) == (1, None)
    assert {"drain_dc", "levels drained"} <= set(bare.missing)


COLUMNS = (
    "\tMarsh Newt\tDire Newt\n\tTiny Animal\tLarge Animal\n"
    "Hit Dice:\t1/2 d8 (2 hp)\t4d8+8 (26 hp)\nArmor Class:\t14\t13\n"
    "Attack:\tBite +2 melee (1 plus poison)\tBite +6 melee (1d8+4 plus poison)\n"
    "Feats:\tDiehard\t(same as marsh newt)\nChallenge Rating:\t1/6\t2\n\n"
    "Poison (Ex): A marsh newt's: DC 10, initial and secondary damage 1d2 Dex.\n\n"
    "Poison (Ex): A dire newt's: DC 14, initial damage 1d4 Dex, secondary damage 1d6 Con.\n"
)


@pytest.mark.parametrize("gap", ["\t", "    "])
def test_each_column_is_a_creature_with_its_own_paragraph(gap):
    small, large = (sheet_values(each.sheet) for each in read_text(COLUMNS.replace("\t", gap)))
    assert (small["hp"], small["cr"], small["abilities"].partition(" -- ")[0]) == (
        "2",
        "1/6",
        "poison: on hit with bite; tags poison, extraordinary; poison 10: 1d2 dex then 1d2 dex",
    )
    assert (large["hp"], large["cr"], large["abilities"].partition(" -- ")[0]) == (
        "26",
        "2",
        "poison: on hit with bite; tags poison, extraordinary; poison 14: 1d4 dex then 1d6 con",
    )
    assert "Diehard" in large["feats"]


def test_columns_that_ran_together_are_refused():
    with pytest.raises(Refusal, match="side by side"):
        read_text(COLUMNS.replace("\t", " "))


@pytest.mark.parametrize("title", ["Bandit(3)", "Bandits (3)", "3 Bandits", "BANDIT x3"])
def test_a_title_may_count_its_creatures(title):
    reading = only(f"{title}: hp 6; AC 13")
    assert (reading.sheet.name, reading.count, reading.party) == ("Bandit", 3, False)


def test_what_was_not_found_is_named():
    reading = only("hp 6; AC 13; Init +1; Fort +2, Ref +1, Will +0; Str 2000")
    assert set(reading.values) == {"hp", "ac", "init", "fort", "ref", "will"}
    assert {"name", "str", "speed", "touch"} <= set(reading.missing)


def test_a_dash_for_flat_footed_means_never():
    assert "uncanny-dodge" in only("Maze Bull\nhp 9\nAC 14, touch 9, flat-footed —").sheet.traits


def test_what_a_type_brings_is_left_to_the_rules():
    assert only("Slime\nLarge Ooze\nhp 9").sheet.immune == ()


def test_figures_for_when_not_raging_are_no_second_creature():
    sheet = only(
        "Grak\nMale orc barbarian 3\nInit +1\nAC 13\nhp 45\nFort +7\nFeats Diehard\n"
        "When not raging, Grak has these figures:\nAC 15\nhp 37\nFort +5"
    ).sheet
    assert (sheet.name, sheet.hp, sheet.level, sheet.feats) == ("Grak", 45, 3, ("Diehard",))


def test_an_object_in_the_prose_is_no_creature():
    assert only(f"{PLAIN}\nThe frozen door has AC 5 and hp 40.").sheet.hp == 35


def test_an_attack_needs_no_melee_or_ranged():
    assert values(only("Chief: hp 22; Atk longsword +5 (1d8+2)"))["attacks"] == (
        "longsword +5 melee (1d8+2)"
    )


def test_the_older_edition_has_damage_on_its_own_line():
    text = "Thing\nhp 9\nAttacks: 2 claws +5 melee, bite +0 melee\nDamage: Claw 1d4+3, bite 1d6"
    assert values(only(text))["full_attack"] == "2 claws +5 melee (1d4+3) and bite +0 melee (1d6)"


def test_prepared_spells_fill_their_slots():
    text = "Mira: hp 9; AC 12\nWizard Spells Prepared (2/3; DC 13): 0—light; 1st—sleep (2), shield."
    sheet = only(text).sheet
    assert (sheet.slots, sheet.casting) == ((2, 3), "int")
    assert sheet.prepared == {0: ("light",), 1: ("sleep", "sleep", "shield")}


def test_a_block_without_hit_points_is_refused_with_its_place():
    with pytest.raises(Refusal, match="line 3, Rime Hulk: no hit points"):
        read_text("\n\n" + PLAIN.replace(" (35 hp)", "").removesuffix(PROSE))


@pytest.mark.parametrize("text", ["Dear diary, today we met a wight.", "Fighter\nHit Die: d10."])
def test_other_text_is_no_stat_block(text):
    with pytest.raises(Refusal, match="no stat block"):
        read_text(text)


def test_a_character_reference_of_endless_digits_is_passed_over():
    assert only(f"<b>Imp</b>\nhp 9 &#{'9' * 5000};").sheet.hp == 9


def test_a_single_attack_with_no_damage_takes_it_from_the_full_attack():
    (reading,) = read_text(
        "Cat\nhp 9\nAttack: Bite +6 melee\nFull Attack: Bite +6 melee (1d6+3) and claw +1 (1d2)"
    )
    assert reading.values["attacks"] == "bite +6 melee (1d6+3)"
