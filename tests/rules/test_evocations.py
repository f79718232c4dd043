"""The exceptions and second castings of the evocations."""

import pytest


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        "pc Mira wizard 17 int=20 hp=200",
        "pc Tor cleric 17 wis=20 hp=200",
        "pc Ash druid 17 wis=20 hp=200",
        "add Ogg from=ogre hp=300",
        "add Pug from=orc hp=300",
    )


def a_round(table):
    return table.play(*["next"] * len(table.now.order))


@pytest.mark.parametrize("spell", ["Tor spiritual weapon", "Mira flaming sphere"])
def test_a_second_casting_leaves_the_first_on_its_foe(table, spell):
    table.play("start", f"cast {spell} on=Ogg", f"cast {spell} on=Pug")
    a_round(table)
    assert table["Ogg"].effects
    assert table["Pug"].effects


@pytest.mark.parametrize("spell", ["flaming sphere", "forceful hand"])
def test_a_pursuing_spell_stops_at_a_wall_of_force(table, spell):
    table.play("start", f"cast Mira {spell} on=Ogg", "cast Mira wall of force on=Ogg")
    assert f"barrier, which stops the {spell}" in a_round(table)


@pytest.mark.parametrize(
    ("spell", "words", "roll"),
    [("flame blade", "flank", "24 vs AC 8"), ("produce flame", "cover engaged", "18 vs AC 12")],
)
def test_a_flame_in_the_hand_takes_the_words_of_an_attack(table, spell, words, roll):
    assert roll in table.play(f"cast Ash {spell}", f"use Ash {spell} on=Ogg {words} attack=10")


def test_a_spiritual_weapon_does_not_flank(table):
    assert "gains nothing" in table.refuses("cast Tor spiritual weapon on=Ogg flank")


def test_acid_goes_on_burning_in_a_resilient_sphere(table):
    table.play("start", "cast Mira acid arrow on=Pug attack=19")
    table.play("grapple Ogg Pug attack=19 check=20,1", "cast Mira resilient sphere on=Pug save=1")
    assert "grappling" not in table["Ogg"].conditions
    assert "barrier" in table.play("attack Ogg Pug")
    assert "acid damage from acid arrow" in a_round(table)


def test_a_held_freezing_sphere_is_lost_to_the_next_spell(table):
    table.play("cast Mira freezing sphere as=held", "cast Mira magic missile on=Ogg")
    assert (table["Mira"].effects, table["Mira"].hp) == ([], 200)


def test_a_fire_shield_meets_spell_resistance_once(table):
    table.play("set Pug sr=40", "cast Mira fire shield as=warm")
    log = table.play("attack Pug Mira attack=15", "attack Pug Mira attack=15")
    assert (log.count("rolls to overcome"), log.count("Pug resists")) == (1, 2)


def test_a_sunbeam_rolls_once_for_all_undead(table):
    table.play("add Husk from=zombie hp=200", "add Shade from=wraith hp=200")
    assert table.play("cast Ash sunbeam on=Husk,Shade save=20,20").count("17d6") == 1


def test_a_vampire_has_no_flight_from_a_sunburst(table):
    table.play("add Count from=vampire", "cast Mira sunburst on=Count save=1")
    assert "destroyed" in table.log
    assert "coffin" not in table.log


def test_daylight_that_dispels_is_used_up(table):
    table.play("cast Mira darkness on=Ogg", "cast Tor daylight on=Ogg as=dispel")
    assert table["Ogg"].effects == table["Tor"].effects == []


@pytest.mark.parametrize("spell", ["grasping hand", "crushing hand"])
def test_a_hand_must_touch_only_one_whom_it_does_not_hold(table, spell):
    table.play("start", "grapple Ogg Pug attack=19 check=20,1")
    table.play(f"cast Mira {spell} on=Pug attack=19 check=20,1")
    assert f"{spell} at Pug" in table.log
    assert f"seized by {spell}" in table.log
    assert f"{spell} at Pug" not in a_round(table)


def test_faerie_fire_leaves_only_the_ethereal_part_of_a_blink(table):
    table.play("cast Ash faerie fire on=Pug", "apply blink Pug cl=5")
    assert "needs 80 or less" in table.play("attack Ogg Pug attack=15")
