"""Conjurations on those who come late, come twice, or can't be held."""

import pytest

from tests.rules.staging import has, lacks, turns


@pytest.fixture(autouse=True)
def _fight(table):
    table.play(
        "pc Mira hp=200 class=wizard20 int=20",
        "pc Fenn hp=200 class=druid20 wis=20",
        "add Thug hp=200 level=8 con=14",
        "init Mira 30 Fenn 20 Thug 10",
        "start",
    )


def effects(table, name):
    return [each.name for each in table.creature(name).effects]


@pytest.mark.parametrize("spell", ["acid fog", "incendiary cloud", "cloudkill"])
def test_a_cloud_hurts_only_on_its_casters_turn(table, spell):
    table.play(f"cast Mira {spell} on=Fenn", "next", "next", f"use Mira {spell} on=Thug")
    assert (table["Thug"].hp, table["Thug"].con) == (200, 14)
    assert "Thug takes" in table.play("next")


@pytest.mark.parametrize("spell", ["acid fog", "incendiary cloud", "cloudkill"])
def test_a_cloud_that_rolls_on_hurts_only_those_who_are_new_to_it(table, spell):
    table.play(f"cast Mira {spell} on=Fenn")
    assert "Thug takes" in table.play(f"use Mira {spell} on=Thug")
    assert "Thug takes" not in table.play(f"use Mira {spell} on=Thug")


def test_cloudkill_slays_the_weak_as_they_enter(table):
    table.play("set Thug level=3", "cast Mira cloudkill on=Fenn", "next")
    table.play("use Mira cloudkill on=Thug")
    assert has(table["Thug"], "dead")


@pytest.mark.parametrize("spell", ["acid fog", "black tentacles", "web", "sleet storm"])
def test_nobody_is_in_one_zone_twice(table, spell):
    table.play(f"cast Mira {spell} on=Thug save=20 check=1,20")
    before = effects(table, "Thug").count(spell)
    table.play(f"use Mira {spell} on=Thug")
    assert effects(table, "Thug").count(spell) == before


def test_a_zones_damage_is_rolled_once_a_round(table):
    table.play("cast Mira acid fog on=Fenn,Thug")
    turns(table, 3)
    assert (table.log.count("2d6"), table["Fenn"].hp) == (1, table["Thug"].hp)


def test_each_tentacle_crushes_with_its_own_roll(table):
    table.play("cast Mira black tentacles on=Fenn,Thug check=20,1,20,1", "next", "next")
    assert table.play("next check=20,1,20,1").count("1d6+4") == 2


def test_a_web_pins_only_those_whom_it_is_cast_on(table):
    table.play("cast Mira web on=Fenn", "use Mira web on=Thug save=1")
    assert effects(table, "Thug") == ["web"]


def test_one_who_walks_onto_grease_saves_on_the_casters_turn(table):
    table.play("cast Mira grease on=Mira", "next", "next", "use Mira grease on=Thug save=1")
    assert lacks(table["Thug"], "prone")
    table.play("next save=1,1")
    assert has(table["Thug"], "prone")


def test_grease_coats_one_thing(table):
    assert "more than one" in table.refuses("cast Mira grease as=item on=Fenn,Thug")
    table.play("cast Mira grease as=armor on=Mira")
    assert "more than one" in table.refuses("use Mira grease as=armor on=Fenn")


@pytest.mark.parametrize("spell", ["grease", "sleet storm"])
def test_one_who_crawls_out_is_still_prone(table, spell):
    table.play(f"cast Mira {spell} on=Thug save=20", f"use Mira {spell} as=walking on=Thug check=1")
    table.play(f"uncond Thug {spell}")
    assert has(table["Thug"], "prone")


def test_leaving_a_maze_takes_the_turn(table):
    table.play("cast Mira maze on=Fenn", "next check=20")
    assert "finding the way" in table.refuses("attack Fenn Thug +5 1")
    table.play("next", "attack Fenn Thug +5 1")


@pytest.mark.parametrize(
    "spell", ["Fenn wall of thorns", "Mira wall of stone", "Mira wall of iron", "Mira sleet storm"]
)
def test_the_incorporeal_are_neither_caught_nor_crushed(table, spell):
    table.play("add Shadow", f"cast {spell} on=Shadow save=1")
    assert lacks(table["Shadow"], "hampered", "walled in")
    assert "Reflex" not in table.log


def test_thorns_tear_but_do_not_hold_one_who_moves_freely(table):
    table.play("apply freedom of movement Thug", "cast Fenn wall of thorns on=Thug")
    assert (table["Thug"].hp, effects(table, "Thug")) == (185, ["freedom of movement"])


@pytest.mark.parametrize(
    "spell",
    ["Mira dimension door", "Mira teleport", "Mira greater teleport", "Fenn word of recall"],
)
def test_the_unwilling_are_not_taken_along(table, spell):
    assert "unwilling" in table.refuses(f"cast {spell} on=Thug")


@pytest.mark.parametrize(("way", "lands"), [("away", "on target"), ("away,seen", "off")])
def test_a_teleport_can_leave_the_fight(table, way, lands):
    assert lands in table.play(f"cast Mira teleport on=Fenn as={way} chance=90")
    assert has(table["Mira"], "far away")
    assert has(table["Fenn"], "far away")


def test_restoration_ends_a_shrinking_that_a_foe_forced(table):
    table.play("apply reduce person Mira by=Thug cl=5 dc=15 save=1")
    table.play("apply enlarge person Fenn by=Mira")
    table.play("apply lesser restoration Mira", "apply lesser restoration Fenn")
    assert (effects(table, "Mira"), effects(table, "Fenn")) == ([], ["enlarge person"])


@pytest.mark.parametrize("wall", ["iron", "stone"])
def test_a_lasting_wall_is_not_said_to_be_dismissible(table, wall):
    assert "until it is destroyed" in table.play(f"cast Mira wall of {wall}")
