"""Abilities of creatures that are in no book, in each way that books print them."""

import pytest
from msgspec.structs import replace

from tests.support import roundkeeper
from tracker.content.completeness import left_to_gm
from tracker.importers.files import read_text
from tracker.importers.toml_files import read_toml, sheet_toml
from tracker.sheets.abilities import describe_ability, read_ability
from tracker.sheets.keys import sheet_values

TRIPS = "If it hits with its bite, it can attempt to trip the opponent (+3 check modifier)."
KINDS = ("extraordinary", "supernatural", "spell-like")
BLOCK = """Mire Stalker
Large Aberration
Hit Dice: 8d8+24 (60 hp)
Initiative: +2
Speed: 30 ft.
Armor Class: 18 (-1 size, +2 Dex, +7 natural), touch 11, flat-footed 16
Base Attack/Grapple: +6/+15
Full Attack: 2 claws +10 melee (1d6+5) and bite +5 melee (1d8+2{rider})
Space/Reach: 10 ft./10 ft.
Special Attacks: {name}
Special Qualities: Darkvision 60 ft., scent, +2 turn resistance
Saves: Fort +5, Ref +4, Will +7
Abilities: Str 20, Dex 14, Con 16, Int 6, Wis 12, Cha 13
Skills: Hide +4 (+12 in swamps), Listen +7, Spot -1
Alignment: Usually neutral evil

{name} ({mark}): {text}
"""
PATHFINDER = """Bog Horror CR 6
CE Large magical beast
Init +2; Senses darkvision 60 ft.; Perception +9
Aura {aura}
DEFENSE
AC 18, touch 11, flat-footed 16
hp 68 (8d10+24)
Fort +9, Ref +8, Will +3
OFFENSE
Speed 30 ft.
Melee bite +12 (1d8+5{rider}), 2 claws +12 (1d6+5)
Space 10 ft.; Reach 5 ft.
Special Attacks {listed}
{spell_likes}
STATISTICS
Str 20, Dex 14, Con 16, Int 6, Wis 12, Cha 13
Base Atk +8; CMB +14 (+18 grapple); CMD 26
SPECIAL ABILITIES
{text}
"""


def stalker(name, text, mark="Su", rider=""):
    (reading,) = read_text(BLOCK.format(name=name, text=text, mark=mark, rider=rider))
    return reading


def horror(**parts):
    blanks = {"aura": "-", "rider": "", "listed": "-", "spell_likes": "", "text": ""}
    (reading,) = read_text(PATHFINDER.format(**blanks | parts))
    return reading


def notations(reading):
    """Without the texts, and the tags of the three kinds."""
    plain = (
        replace(each, text="", tags=tuple(tag for tag in each.tags if tag not in KINDS))
        for each in reading.sheet.abilities
    )
    return [describe_ability(each) for each in plain]


def written(*lines):
    return [describe_ability(read_ability(line)) for line in lines]


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        (
            "Numbing Bite",
            "Living creatures hit by a stalker's bite must make a Fortitude save (DC 17) or be "
            "paralyzed for 2d4 rounds. Dwarves are immune to this effect.",
            "on hit with bite; affects living, not dwarf; fort 17: paralyzed for 2d4r",
        ),
        (
            "Breath Weapon",
            "40-foot line of acid, once every 1d6 rounds, damage 5d8, Reflex DC 17 half.",
            "recharge 1d6r; area; affects not self; ref 17 half: 5d8 acid",
        ),
        (
            "Wail",
            "Twice per day a stalker can wail. All creatures within 30 feet with 5 or fewer HD "
            "must succeed on a DC 15 Will save or become frightened for three rounds. A creature "
            "that successfully saves cannot be affected by the same wail for 24 hours.",
            "2/day; area; affects hd <= 5; tags fear; immunity on-save; will 15: frightened for 3r",
        ),
        (
            "Withering Gaze",
            "1d4 points of Charisma drain, range 30 feet, Will DC 15 negates.",
            "on exposure; tags gaze; will 15: 1d4 cha drain",
        ),
        (
            "Burst",
            "When killed, a stalker bursts, dealing 4d6 points of acid damage to everything "
            "within 10 feet (Reflex DC 17 half).",
            "on death; area; ref 17 half: 4d6 acid",
        ),
        (
            "Bog Rot",
            "Disease-bite, Fortitude DC 17, incubation period 1d3 days, damage 1d4 Con.",
            "on hit with bite; disease 17 after 1d3d: 1d4 con",
        ),
        (
            "Improved Grab",
            "To use this ability, a stalker must hit a Huge or smaller foe with a claw attack. "
            "It can then attempt to start a grapple as a free action.",
            "on hit with claw, claws; affects size <= huge; grab",
        ),
    ],
)
def test_a_paragraph_is_read_by_its_parts(name, text, meant):
    reading = stalker(name, text)
    assert notations(reading) == written(f"{name}: {meant}")
    (ability,) = reading.sheet.abilities
    assert (ability.text, "supernatural" in ability.tags) == (text, True)


@pytest.mark.parametrize(
    "text",
    [
        "Anyone bitten must succeed on a Fortitude save or be stunned for 1 round.",
        "The victim takes 1d6 points of damage for each ally it has (Reflex DC 14 half).",
        "Any weapon that strikes it must succeed on a DC 14 Fortitude save or shatter.",
        "Its bite steals a spell. If the victim has none, the bite instead deals 2 Int damage.",
        "It has two calls. Low: Hearers must make a DC 12 Will save or be dazed. High: They flee.",
        "The victim must succeed on a DC 14 Will save or take 1d6 points of damage per round.",
        "Slay creatures of 5 or less HD, Will DC 18 negates.",
        "The victim must succeed on a DC 99999 Will save or be dazed for 1 round.",
    ],
)
def test_what_is_not_understood_is_left_to_the_gm_with_its_text(text):
    reading = stalker("Oddity", text)
    (ability,) = reading.sheet.abilities
    assert (ability.text, left_to_gm(reading.sheet)) == (text, ["oddity"])


def test_using_what_is_not_understood_shows_it_and_rolls_and_one_command_completes_it(
    table, tmp_path
):
    text = (
        "The target must succeed on a DC 14 Fortitude save or be sickened for 1 hour. "
        "A sickened creature that drinks water takes 2d6 points of damage."
    )
    (tmp_path / "foe.txt").write_text(BLOCK.format(name="Thirst", text=text, mark="Su", rider=""))
    table.play("pc Ann hp=50", f"import {tmp_path / 'foe.txt'}")
    told = table.play("use Mire thirst on=Ann save=2 damage=7")
    assert all(each in told for each in ("drinks water", "2d6", "14", 'ability="thirst:'))
    assert (table["Ann"].hp, table["Ann"].conditions) == (50, [])
    table.play('set Mire ability="thirst: fort 14: sickened for 1h"')
    table.play("use Mire thirst on=Ann save=2")
    assert table["Ann"].conditions == ["sickened"]


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (
            {"rider": " plus paralysis", "listed": "paralysis (1d4+1 rounds, DC 13)"},
            "paralysis: on hit with bite; fort 13: paralyzed for 1d4+1r",
        ),
        (
            {
                "rider": " plus poison",
                "text": "Poison (Ex) Bite—injury; save Fort DC 14; frequency 1/round for 4 "
                "rounds; effect 1d2 Str; cure 1 save.",
            },
            "poison: on hit with bite; tags poison; dc 14; doses for 2r: "
            'fort: 1d2 str and poisoned, named "poisoned" for 3r '
            "each turn: fort ends: 1d2 str",
        ),
        ({"rider": " plus trip"}, "trip: on hit with bite; trip"),
        ({"listed": "constrict (1d4+3)"}, "constrict: on grapple; 1d4+3 bludgeoning"),
        ({"listed": "rake (2 claws +7, 1d4+3)"}, "rake: rake {2 claws +7 1d4+3}"),
        (
            {"listed": "rend (2 claws, 1d6+7)"},
            "rend: on all-hit with claws; uses 1/round; 1d6+7 piercing slashing",
        ),
        (
            {
                "listed": "breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 17 for half, "
                "usable every 1d4 rounds)"
            },
            "breath weapon: recharge 1d4r; area; affects not self; ref 17 half: 6d6 fire",
        ),
        (
            {"aura": "stench (30 ft., DC 13, 10 rounds)"},
            "stench: on exposure; affects living, not sharing-it; tags poison; immunity on-save; "
            "fort 13: sickened for 10r",
        ),
        (
            {"rider": " plus poison", "listed": "poison (DC 14, 1d6 Con/2d6 Con)"},
            "poison: on hit with bite; poison 14: 1d6 con then 2d6 con",
        ),
    ],
)
def test_the_one_line_forms(parts, meant):
    assert notations(horror(**parts)) == written(meant)


def test_spell_like_abilities_by_frequency():
    listed = (
        "Spell-Like Abilities (CL 9th; concentration +10)\n"
        "At will—improved invisibility (self only)\n"
        "3/day—fireball (DC 14), bog light\n1/week—slow (DC 15)"
    )
    assert notations(horror(spell_likes=listed)) == written(
        "improved invisibility: casts greater invisibility; cl 9; affects self",
        "fireball: 3/day; casts fireball; cl 9; dc 14",
        "bog light: 3/day; casts bog light; cl 9",
        "slow: 1/week; casts slow; cl 9; dc 15",
    )


def test_the_whole_creature_is_kept_and_leaves_the_notes():
    sheet = stalker("Wail", "It wails.").sheet
    assert (sheet.align, sheet.grapple, sheet.reach, sheet.turn_resistance) == ("NE", 15, 10, 2)
    assert sheet.senses == ("darkvision 60 ft", "scent")
    assert sheet.checks == {"hide": 4, "listen": 7, "spot": -1}
    assert sheet.notes == ("Skills: Hide +4 (+12 in swamps)",)
    other = horror().sheet
    assert (other.align, other.grapple, other.reach, other.checks) == (
        "CE",
        None,  # It prints only a CMB.
        5,
        {"perception": 9},
    )


def test_max_dex_is_known_only_where_armor_holds_dex_down():
    def max_dex(parts):
        (reading,) = read_text(f"Guard\nhp 9; Init +3; Dex 16\nAC {parts}")
        return reading.sheet.max_dex

    assert max_dex("19 (+1 Dex, +8 full plate)") == 1
    assert max_dex("15 (+3 Dex, +2 leather)") is None


def test_a_read_ability_plays_and_is_saved_whole(table, tmp_path):
    text = "Those hit by its bite must succeed on a DC 17 Fortitude save or be stunned for 1 round."
    sheet = stalker("Stun", text, rider=" plus stunning").sheet
    assert sheet_values(read_toml(sheet_toml(sheet))[0].sheet) == sheet_values(sheet)
    (tmp_path / "stalker.txt").write_text(BLOCK.format(name="Stun", text=text, mark="Su", rider=""))
    table.play("pc Ann hp=50", f"import {tmp_path / 'stalker.txt'}")
    table.play("full Mire Ann attack=1,1,15 damage=1 save=16")
    assert "stunned" in table["Ann"].conditions


def test_coverage_lists_what_is_left_and_counts_the_rest(tmp_path):
    run = BLOCK.format(name="Trip", text=TRIPS, mark="Ex", rider="")
    left = BLOCK.format(name="Mimicry", text="It apes birds.", mark="Ex", rider="")
    (tmp_path / "both.txt").write_text(run + left.replace("Mire", "Fen"))
    assert roundkeeper("library", "coverage", tmp_path / "both.txt").stdout.splitlines() == [
        "Left to you, wholly or in part:",
        "Fen Stalker: mimicry",
        "Of 2 read, 1 are complete. Of the 2 that have special attacks, 1 are.",
    ]


def test_a_summoning_has_a_number_and_a_chance_for_each_kind(table, tmp_path):
    listed = "Spell-Like Abilities (CL 9th)\n1/day—summon (level 3, 1d3 wolves 50% or 1 ghoul 20%)"
    block = PATHFINDER.format(aura="-", rider="", listed="-", spell_likes=listed, text="")
    (tmp_path / "stalker.txt").write_text(block.replace("Bog Horror", "Mire Stalker"))
    table.play(f"import {tmp_path / 'stalker.txt'}")
    assert "creature=wolf|ghoul" in table.refuses("use Mire summon")
    table.play("use Mire summon creature=ghoul chance=21")
    assert list(table.now.creatures) == ["Mire Stalker"]
    table.play("use Mire summon creature=ghoul chance=20 anyway")
    assert "Ghoul" in table.now.creatures


@pytest.mark.parametrize(
    "title",
    ["Chill (Su, 1/day):", "Chill (1/day):", "Chill. 1/day,", "Chill - 1/day,", "Chill: 1/day,"],
)
def test_a_paragraph_ends_at_the_next_title_however_that_is_printed(title):
    (reading,) = read_text(
        "Wisp\nhp 30; AC 15; SA lure, chill\n"
        "Lure (Su): Those who see it must make a DC 14 Will save or be dazed for 3 rounds.\n"
        f"{title} 20-ft. burst, 3d6 cold, Ref DC 14 half."
    )
    assert notations(reading) == written(
        "lure: on exposure; tags sight; will 14: dazed for 3r",
        "chill: 1/day; area; ref 14 half: 3d6 cold",
    )


def test_a_paragraph_with_a_save_is_an_ability_though_no_list_has_it():
    (reading,) = read_text(
        "Wisp\nhp 30; AC 15\n\nHot Spark: 10-ft. line, 2d6 fire, Reflex DC 12 half."
    )
    assert notations(reading) == written("hot spark: area; ref 12 half: 2d6 fire")
