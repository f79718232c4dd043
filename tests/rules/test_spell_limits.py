"""Limits and exceptions of single spells, each by the words of its page."""

import pytest

MIRA, KAI = "pc Mira wizard 17 int=22 hp=90", "pc Kai druid 9 wis=20"
TOR, BOB = "pc Tor cleric 8 wis=18 align=NG", "pc Bob fighter 4 hp=200 gear=longsword"


@pytest.mark.parametrize("cone", ["", "on=Thug"])
def test_an_aura_that_is_not_overwhelming_stuns_nobody(table, cone):
    table.play(TOR, "add Thug 90 level=20 align=NE")
    assert "stunned" not in table.play(f"cast Tor detect evil {cone}", "wait 1r")


def test_a_struggle_with_a_bond_takes_the_turn(table):
    table.play(KAI, BOB, "add Thug 90", "init Kai 20 Bob 10 Thug 5", "start")
    table.play("cast Kai entangle on=Bob save=1", "next", "escape Bob check=20")
    assert "struggling" in table.refuses("attack Bob Thug")
    assert "longsword at Thug" in table.play("next", "aoo Bob Thug")


def test_plants_get_no_hold_on_the_incorporeal(table):
    table.play(KAI, "add Shade 20 subtypes=incorporeal", "cast Kai entangle on=Shade save=1")
    assert not table["Shade"].effects


@pytest.mark.parametrize(("will", "hp"), [(1, 30), (20, 40)])
def test_a_lost_mind_loses_its_extraordinary_class_features(table, will, hp):
    table.play(MIRA, "add Sly 40 class=rogue5", "add Puss 2 type=animal size=tiny level=1")
    table.play("keep Puss", f"cast Mira baleful polymorph on=Sly creature=Puss save=1,{will}")
    table.play("cast Mira fireball on=Sly save=20 damage=20")
    assert table["Sly"].hp == hp
    assert "Sneak attack +3d6" in table.play("sheet Sly")


def test_the_enlarged_reach_further(table):
    table.play(BOB, "add Thug 90")
    table.refuses("attack Bob Thug range=20")
    assert "reach 10 ft." in table.play("apply enlarge person Bob", "sheet Bob")
    assert "longsword at Thug" in table.play("attack Bob Thug range=20")


def test_a_disintegrate_that_nobody_casts_destroys_a_hand(table):
    table.play(MIRA, "add Thug 90", "cast Mira clenched fist on=Thug as=interpose")
    assert "vanishes" in table.play("apply disintegrate clenched dc=10 save=20")


def test_a_vestment_needs_a_shield_to_go_on(table):
    table.play(TOR, BOB)
    assert "shield" in table.refuses("cast Tor magic vestment on=Bob as=shield")
    table.play("give Bob heavy steel shield", "cast Tor magic vestment on=Bob as=shield")
    assert table["Bob"].ac == 14


def test_overgrowth_goes_by_the_size_of_the_moment(table):
    table.play(KAI, BOB, "init Kai 20 Bob 10", "start", "cast Kai plant growth on=Bob")
    assert table["Bob"].speed == 5
    table.play("apply enlarge person Bob", "next")
    assert table["Bob"].speed == 10
    table.play("uncond Bob enlarge person", "next", "next")
    assert table["Bob"].speed == 5
    table.play("end", "wait 30d", "uncond Bob plant growth")
    assert table["Bob"].speed == 30


def test_softened_earth_spares_creatures_of_stone(table):
    table.play(KAI, "add Idol 50 traits=stony", "cast Kai soften earth and stone on=Idol save=1")
    assert not table["Idol"].effects


def test_dismissing_a_spell_with_no_d_is_pointed_out(table):
    table.play(MIRA, "cast Mira haste on=Mira", "cast Mira shield", "cast Mira silent image")
    assert "can't dismiss haste" in table.play("dismiss Mira haste")
    assert "can't" not in table.play("dismiss Mira silent image", "dismiss Mira shield")
    assert table["Mira"].effects == []


@pytest.mark.parametrize("places", ["Bob 15 Ann 5", "Bob 5 Ann 3", "Bob 15 Ann 12"])
@pytest.mark.parametrize("turns_to_live", range(4))
def test_acid_burns_as_often_when_its_caster_dies(table, places, turns_to_live):
    table.play("add Hag 20 class=wizard6 int=16", BOB, "pc Ann 9", f"init Hag 10 {places}", "start")
    while table.now.turn != "Hag":
        table.play("next")
    lines = ("cast Hag acid arrow on=Bob attack=15", *["next"] * turns_to_live, "dmg Hag 40")
    assert table.play(*lines, *["next"] * 10).count("Bob takes") == 3
