import pytest

from tests.rules.staging import figures

WIZARD = 'pc Ann 20 int=18 casting=int slots=1/3/1 prepared="0: light; 1: sleep, grease; 2: web"'


def test_a_d10_at_or_under_the_depth_spends_a_spell_in_the_order_prepared(table):
    table.play(WIZARD, "dmg Ann 24", "heal Ann 4 spells=5,4,5,1,10")
    assert figures(table["Ann"], "prepared slots") == [["grease", "light", "web"], [1, 1, 1]]


def test_only_unspent_slots_are_rolled_for(table):
    table.play("pc Ann 20 magic=spontaneous slots=2/2", "cast Ann level=0", "dmg Ann 23")
    table.play("heal Ann 3 spells=4,3,4")
    assert table["Ann"].slots == [1, 1]


def test_the_roll_waits_for_the_final_depth_and_is_made_once(table):
    table.play("pc Ann 20 slots=2", "dmg Ann 22", "heal Ann 1 spells=1,1", "dmg Ann 5")
    assert table["Ann"].slots == [2]
    table.play("heal Ann 6 spells=6,7", "heal Ann 6 spells=1")
    assert table["Ann"].slots == [1]


def test_waking_brings_the_roll(table):
    table.play("pc Ann 20 slots=2", "dmg Ann 22", "aid Ann bonus=20", "wait 1h wake=1 spells=2,3")
    assert table["Ann"].slots == [1]


def test_the_roll_comes_before_rest_brings_slots_back(table):
    table.play("pc Ann 20 slots=2", "dmg Ann 29", "aid Ann bonus=20")
    table.play("rest 8h spells=1,1 wake=" + ",".join(["99"] * 8), "heal Ann 9 spells=1,1")
    assert table["Ann"].slots == [2]


@pytest.mark.parametrize("trait", ["diehard", "ferocity"])
def test_one_who_fights_on_rolls_before_the_first_spell(table, trait):
    table.play(f"pc Ann 20 slots=3 casting=int int=16 traits={trait}", "dmg Ann 25")
    table.play("heal Ann 1 spells=1,1,1", "heal Ann 1 spells=1,1,1")
    assert table["Ann"].slots == [3]
    table.play("cast Ann level=0 spells=5,6,6")
    assert table["Ann"].slots == [1]


def test_the_roll_stands_when_it_takes_the_spell_being_cast(table):
    table.play(f"{WIZARD} traits=diehard", "dmg Ann 24", "cast Ann sleep spells=9,1,9,9,9")
    assert figures(table["Ann"], "prepared hp") == [["grease", "light", "web"], -4]


def test_a_second_fall_rolls_again_at_its_own_depth(table):
    table.play("pc Ann 20 slots=2", "dmg Ann 28", "heal Ann 8 spells=9,9", "dmg Ann 2")
    table.play("heal Ann 2 spells=2,3")
    assert table["Ann"].slots == [1]


def test_a_night_s_sleep_brings_lost_spells_back(table):
    table.play(WIZARD, "dmg Ann 24", "heal Ann 4 spells=1,1,1,1,1", "rest 8h")
    assert figures(table["Ann"], "slots rest_needed") == [[1, 3, 1], 16]
    assert table["Ann"].prepared == ["grease", "light", "sleep", "web"]


def test_the_heal_spell_has_the_roll_made_and_gives_no_spell_back(table):
    table.play("pc Ann 20 slots=2", "dmg Ann 24", "apply heal Ann spells=4,5")
    assert figures(table["Ann"], "hp slots") == [20, [1]]


def test_dynamic_casters_and_psions_have_nothing_to_lose(table):
    table.play("pc Ann 20 magic=dynamic", 'pc Bob 20 pp=6 powers="1: jolt"', "dmg party 29")
    table.play("heal party 9 spells=1")
    assert "Not needed" in table.log
    assert figures(table["Bob"], "powers pp") == [["jolt"], 6]


def test_spells_above_the_lowered_score_are_locked_and_not_lost(table):
    table.play("pc Ann 20 wis=16 casting=wis slots=0/1/1", "dmg Ann 21", "heal Ann 9 spells=9,9")
    assert "locked" in table.refuses("cast Ann level=2")
    table.play("cast Ann level=1", "apply heal Ann", "cast Ann level=2")
    assert table["Ann"].slots == [0, 0, 0]


def test_a_cast_of_no_known_level_is_never_locked(table):
    table.play("pc Ann 20 magic=dynamic casting=cha cha=12", "dmg Ann 21", "heal Ann 9")
    assert "locked" in table.refuses("cast Ann level=0")
    table.play("cast Ann dc=15 save=20")
