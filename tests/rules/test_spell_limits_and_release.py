"""A sigil's release, a hurled flame's reach, and what a sphere and holy ground tell the GM."""

import pytest


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play("pc Mira wizard 9 int=18", "pc Ash druid 9 wis=18", "add Thug x2 hp=40")


def test_a_sepia_snake_lets_go_at_its_casters_command(table):
    table.play("cast Mira sepia snake sigil", "use Mira sepia on=t1 save=1")
    assert "helpless" in table["Thug 1"].conditions
    assert "(D)" not in table.play("dismiss Mira sepia snake sigil on=t1")
    assert not table["Thug 1"].conditions


def test_a_flame_is_hurled_no_farther_than_120_feet(table):
    assert "120" in table.refuses("cast Ash produce flame on=t1 range=125")
    table.play("cast Ash produce flame", "use Ash produce on=t1 range=120 attack=19 damage=1")
    assert table["Thug 1"].hp == 34
    assert "120" in table.refuses("use Ash produce on=t1 range=125")
    assert "hits" in table.play("attack Ash t1 +9 1d8 ranged range=125 attack=15")


def test_a_sphere_that_is_moved_before_its_casters_turn_burns_the_new_foe_alone(table):
    table.play("init Ash 40", "start")
    assert "before" in table.play("cast Ash flaming sphere on=t1 save=1 damage=7")
    table.play("next", "next", "next", "use Ash flaming on=t2", "next save=1 damage=5")
    assert (table["Thug 1"].hp, table["Thug 2"].hp) == (33, 35)


@pytest.mark.parametrize("choice", ["usual", "shrine"])
def test_a_death_on_consecrated_ground_is_told_to_bring_no_spawn(table, choice):
    table.play("add wight", "add goblin", f"apply consecrate wight,goblin cl=3 as={choice}")
    assert "can't rise" in table.play("attack wight goblin attack=19 damage=4")
