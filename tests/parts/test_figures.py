"""Figures follow from parts, and every change moves them by the same arithmetic."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.srd.classes import CLASSES
from tracker.content.building import built, changed
from tracker.content.peoples import race_names

FIGURES = ("hp", "bab", "fort", "ref", "will", "ac", "touch_ac", "flat_ac", "init", "speed")
GEAR = (
    *("", "full plate, tower shield, longsword", "+1 chain shirt, dagger", "+2 keen rapier"),
    *("breastplate, composite longbow (+2 Str bonus), gauntlets of ogre power", "greataxe"),
    "bracers of armor +3, amulet of health +2, headband of intellect +2, heavy crossbow",
)
FEATS = ("", "Toughness, Iron Will", "Weapon Finesse, Improved Critical (rapier)")
parts = st.fixed_dictionaries(
    {
        "race": st.sampled_from(race_names()),
        "class": st.builds("{}{}".format, st.sampled_from(list(CLASSES)), st.integers(1, 10)),
        "gear": st.sampled_from(GEAR),
        "feats": st.sampled_from(FEATS),
    }
)


def figures(sheet):
    slots = {level: count for level, count in enumerate(sheet.slots) if count}
    scores = [sheet.score(each) for each in ("str", "dex", "con", "int", "wis", "cha")]
    return [getattr(sheet, each) for each in FIGURES], scores, sheet.attacks, slots


@settings(max_examples=80, derandomize=True, deadline=None)
@given(first=parts, second=parts)
def test_a_changed_character_is_the_one_that_is_built_from_the_new_parts(first, second):
    moved = changed(built("Ann", first, party=True), second)
    assert figures(moved) == figures(built("Ann", second, party=True))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(keys=parts, other=st.sampled_from(GEAR))
def test_typed_totals_stand_and_come_back_with_the_gear(keys, other):
    typed = {"hp": "77", "ac": "31", "fort": "13", "bab": "7", "str": "19", "init": "9"}
    sheet = built("Ann", keys | typed, party=True)
    assert (sheet.hp, sheet.ac, sheet.fort, sheet.bab, sheet.score("str")) == (77, 31, 13, 7, 19)
    again = changed(changed(sheet, {"gear": other}), {"gear": keys["gear"]})
    assert figures(replace(again, attacks=())) == figures(replace(sheet, attacks=()))


def test_a_lost_level_is_worked_out_again_and_restored_whole(table):
    table.play('pc Brom dwarf fighter 6 16/12/16/10/10/6 gear="longsword, breastplate"')
    before = table.creature("Brom").sheet
    table.play("drain Brom 1 dc=30", "wait 24h save=1")
    lower = table.creature("Brom").sheet
    assert (lower.hp, lower.bab, lower.fort, lower.attacks[0].bonuses) == (47, 5, 7, (8,))
    table.play("apply restoration Brom")
    assert figures(table.creature("Brom").sheet) == figures(before)


def test_naming_the_class_of_a_typed_sheet_counts_nothing_twice(table):
    table.play('pc Brom hp=50 level=6 bab=6 fort=7 attacks="axe +9/+4 1d8+3"')
    table.play("set Brom class=fighter6")
    brom = table.creature("Brom").sheet
    assert (brom.hp, brom.bab, brom.fort, brom.ref, brom.attacks[0].bonuses) == (
        50,
        6,
        7,
        2,
        (9, 4),
    )


def test_naming_the_race_of_one_who_has_its_subtype_counts_nothing_twice(table):
    table.play("pc Brom hp=50 con=16 speed=20 subtypes=dwarf", "set Brom race=dwarf")
    assert (table["Brom"].con, table["Brom"].speed) == (16, 20)


def test_a_skill_total_moves_with_armor_and_its_score(table):
    table.play("pc Vex rogue 3 dex=14 checks=hide:8,spot:5", "give Vex chain shirt")
    table.play("set Vex dex=16 wis=8")
    assert table.creature("Vex").sheet.checks == {"hide": 7, "spot": 4}


def test_a_creature_as_a_race_has_its_adjustments_and_no_gear(table):
    table.play("pc Snik goblin rogue 1", "pc Grug ogre barbarian 1")
    snik, grug = table["Snik"], table["Grug"]
    assert (snik.str, snik.dex, snik.cha, snik.ac, snik.hp, snik.feats) == (8, 12, 8, 12, 6, [])
    assert (grug.str, grug.level, grug.bab, grug.ac, grug.speed) == (20, 5, 4, 13, 50)


@pytest.mark.parametrize(("level", "ac"), [(1, 11), (3, 13), (6, 14)])
def test_a_duelist_s_int_counts_for_ac_up_to_her_level(table, level, ac):
    table.play(f"pc Ann duelist {level} int=18")
    assert table["Ann"].ac == ac


def test_a_defensive_stance_leaves_the_defender_winded(table):
    table.play("pc Brom dwarven defender 1", "start", "use Brom defensive stance", "next")
    assert (table["Brom"].str, table["Brom"].ac) == (12, 15)
    table.play(*["next"] * 5)
    assert table["Brom"].str == 8


def test_why_shows_each_part_and_what_was_typed_beyond_them(table):
    table.play('pc Brom fighter 4 dex=16 ac=23 gear="full plate, heavy steel shield"')
    assert [" ".join(line.split()) for line in table.play("why Brom ac").split("\n")[2:]] == [
        "10 base",
        "+1 Dex 16, as far as the armor allows",
        "+8 full plate (armor)",
        "+2 heavy steel shield (shield)",
        "+2 typed, rolled or printed, beyond these parts",
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("pc Bob dwraf fighter 3", "Did you mean dwarf?"),
        ("pc Bob dwarf figther 3", "Did you mean fighter?"),
        ("pc Bob fighter 3 rouge 2", "Did you mean rogue?"),
        ("pc Bob dwarf fighter", "Give the level"),
        ("pc Bob fighter 3 16/12", "six scores"),
        ("pc Bob fighter 3 class=rogue2", "given twice"),
        ("pc Bob class=psion3", "needs hp"),
        ("pc Bob wizard 1 spellbook=slep", "Did you mean sleep?"),
    ],
)
def test_an_unknown_part_is_refused_with_the_nearest(table, line, said):
    assert said in table.refuses(line)


def test_a_name_of_several_words_and_a_class_of_one_s_own(table):
    table.play("pc Sir Robin half-elf bard 2", "pc Old Tom 20", "pc Zed 30 class=\"'warlock'4\"")
    assert [each.level for each in map(table.__getitem__, table.now.creatures)] == [2, 1, 4]
    assert list(table.now.creatures) == ["Sir Robin", "Old Tom", "Zed"]


def test_a_monster_s_nature_reaches_its_gear_and_its_deflection(table):
    table.play("add Imp from=- hp=9 subtypes=evil gear=dagger", "add shadow", "set Shadow cha=17")
    assert "evil" in table.creature("Imp").sheet.attacks[0].damage[0].kinds
    assert (table["Shadow"].ac, table["Shadow"].touch) == (15, 15)


def test_a_psionic_class_is_not_taken_for_part_of_the_name(table):
    assert "needs hp" in table.refuses("pc Kai psion 5")
    table.play("pc Kai psion 5 hp=20")
    assert table.creature("Kai").sheet.class_level("psion") == 5
