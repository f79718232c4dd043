"""Newcomers, endings and exceptions on the pages of abjurations and transmutations."""

import pytest

from tests.content.meeting import meet


@pytest.fixture(autouse=True)
def _casters(table):
    table.play("pc Mira wizard 17 int=20 hp=90", "pc Oak druid 17 wis=20 hp=90")
    table.play("pc Tor cleric 17 wis=20 hp=90", "add Ogre hp=200")
    table.play('pc Brom fighter 10 hp=90 attacks="longsword +13 1d8"')


@pytest.mark.parametrize(
    "ward", ["antilife shell", "antiplant shell", "repel vermin", "magic circle against evil"]
)
def test_a_newcomer_shares_a_ward_and_leaves_without_ending_it(table, ward):
    table.play(f"cast Oak {ward} anyway", "wait 10m")
    assert "2 hours 40 minutes" in table.play(f"use Oak {ward} on=Brom")
    table.play(f"uncond Brom {ward}")
    assert ward in table["Oak"].effects


@pytest.mark.parametrize(("way", "dc"), [("inward", 25), ("diagram", 30)])
def test_the_bound_have_a_charisma_check_a_day(table, way, dc):
    table.play("set Mira cha=14", "set Ogre cha=30")
    table.play(f"cast Mira magic circle against evil on=Ogre as={way} check=20")
    assert f"DC {dc}, fails" in table.play("use Ogre break free check=1")
    assert "no uses" in table.refuses("use Ogre break free")
    table.play("wait 1d", "use Ogre break free check=20")
    assert table["Ogre"].effects == []


def test_a_circle_never_binds_its_caster(table):
    assert "bind itself" in table.refuses("cast Mira magic circle against evil as=inward")


@pytest.mark.parametrize("spell", ["dismissal", "banishment"])
def test_the_anchored_are_not_banished(table, spell):
    table.play("set Ogre subtypes=extraplanar", "cast Mira dimensional anchor on=Ogre attack=19")
    table.play(f"cast Tor {spell} on=Ogre save=1")
    assert table["Ogre"].effects == ["dimensional anchor"]


def test_mind_blank_lifts_a_domination(table):
    table.play("apply dominate person Brom cl=9")
    assert "dominate person is suppressed" in table.play("cast Mira mind blank on=Brom")


def test_protection_from_evil_suppresses_the_control_of_a_plant(table):
    table.play("set Ogre type=plant", "cast Oak control plants on=Ogre save=1")
    table.play("cast Tor protection from evil on=Ogre")
    assert table["Ogre"].side == "foe"


def test_a_flyer_is_not_buried_by_mud_on_the_floor(table):
    table.play("cast Mira fly on=Brom", "cast Mira transmute rock to mud on=Brom")
    assert (table["Brom"].hp, table["Brom"].effects) == (90, ["fly"])


def test_a_flyer_sinks_outside_a_fight_too(table):
    table.play("cast Mira fly", "dismiss Mira fly")
    assert table["Mira"].effects == ["sinking"]


def test_a_cloud_stays_out_of_water(table):
    table.play("cond Brom swimming", "cast Mira gaseous form on=Brom", "cond Brom wading")
    assert table["Brom"].conditions == ["gaseous"]


def test_a_wind_walker_sinks_for_the_last_minute(table):
    table.play("cast Tor wind walk", "wait 16h59m")
    assert "sinking" in table["Tor"].effects


def test_a_dispelled_rope_trick_drops_all_but_one_who_climbed_down(table):
    table.play("cast Mira rope trick on=Brom,Oak as=30", "use Oak climb down")
    table.play('cast Mira dispel magic on=Mira as="rope trick"')
    assert table["Brom"].hp < table["Oak"].hp == 90


def test_smoke_and_entwining_plants_take_a_newcomer_for_the_time_left(table):
    table.play("cast Mira pyrotechnics on=Ogre as=smoke")
    table.play("cast Oak animate plants on=Ogre as=entangle", "wait 5r")
    assert "for 12 rounds" in table.play("use Mira enter smoke on=Brom")
    table.play("use Oak entwine on=Tor save=1")
    assert "entangled" in table["Tor"].conditions


def test_spike_stones_slow_the_lamed_again(table):
    table.play("set Brom speed=40", "cast Oak spike stones on=Brom save=1")
    assert table["Brom"].speed == 10


def test_only_a_willing_animal_is_reduced(table):
    table.play("add Wolf", "cast Oak reduce animal on=Wolf")
    assert table["Wolf"].size == "medium"


def test_a_weapon_takes_one_alignment(table):
    table.play("cast Tor align weapon on=Brom as=good")
    assert "alignment already" in table.refuses("cast Tor align weapon on=Brom as=lawful")


def test_a_wooden_club_does_not_rust(table):
    table.play("cast Oak rusting grasp on=Ogre as=weapon weapon=greatclub attack=19")
    assert table["Ogre"].effects == []


@pytest.mark.parametrize("creature", ["aranea", "bralani", "ghaele"])
def test_some_shapechangers_keep_their_form_in_death(table, creature):
    meet(table, creature)
    assert "keeps the form" in table.play("dmg Foe 500 force")
