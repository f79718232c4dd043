"""The narrow sentences of the folk, the fey, the giants and the constructs."""

import pytest

from tests.content.meeting import effects_on, meet, shelve, start_fight

ROUND = ("next",) * 3


def test_a_rast_claws_or_bites_in_one_round(table):
    start_fight(table, "rast")
    table.play("attack Foe Ann bite attack=2")
    assert "can't claw" in table.refuses("aoo Foe Bo claw")
    table.play(*ROUND, "full Foe Ann claw")
    assert "can't bite" in table.refuses("aoo Foe Bo bite")


def test_a_sahuagins_frenzy_ends_with_its_opponent(table):
    start_fight(table, "sahuagin")
    table.play("dmg Foe 1", *ROUND, "set Bo hp=-9")
    assert table["Foe"].ac == 14
    table.play("attack Foe Bo attack=15")
    assert table["Foe"].ac == 16


@pytest.mark.parametrize(
    ("creature", "heading"), [("thoqqua", None), ("average salamander", "Salamander")]
)
def test_the_mere_touch_of_a_hot_creature_burns(table, creature, heading):
    start_fight(table, creature, heading)
    table.play("grapple Foe Ann attack=19 damage=5 check=1,20")
    assert table["Ann"].hp == 195


def test_a_satyrs_charm_is_easier_to_resist_in_a_fight(table):
    start_fight(table, "satyr")
    assert "+5" in table.play("use Foe pipes on=Ann as=charm save=1")


def test_a_blended_mastiff_is_no_target_for_spells_or_opportunities(table):
    meet(table, "shadow mastiff")
    table.play("use Foe blend", 'set Bo int=14 prepared="1: magic missile"')
    assert "can't see" in table.refuses("cast Bo magic missile on=Foe")
    assert "opportunity" in table.refuses("aoo Ann Foe attack=15 miss=1")
    assert "concealment" not in table.play("attack Foe Ann attack=15")


@pytest.mark.parametrize("stop", ["attack Foe Bo attack=2", "cond Foe stunned 1"])
def test_the_dance_ends_when_a_grig_stops_playing(table, stop):
    start_fight(table, "grig", "Sprite")
    table.play("use Foe fiddle on=Ann save=1")
    assert "fiddle" in effects_on(table, "Ann")
    table.play(stop)
    assert "fiddle" not in effects_on(table, "Ann")


def test_one_who_enters_a_golems_cloud_within_the_round_breathes_it(table):
    start_fight(table, "iron golem", "Golem")
    table.play("use Foe breath on=Ann save=20 duration=4", "next")
    assert "Bo takes 2 Con" in table.play("use Foe breath on=Bo save=1 damage=2")
    table.play("next", "next")
    assert "isn't ready" in table.refuses("use Foe breath on=Ann")


def test_a_tojanidas_cloud_takes_newcomers_but_its_jet_does_not(table):
    start_fight(table, "adult tojanida", "Tojanida")
    table.play("use Foe ink on=Ann save=1")
    assert "blinded" in table["Ann"].conditions
    assert "isn't ready" in table.refuses("use Foe ink on=Bo")
    table.play("end", "wait 1m", "scene lit underwater", "use Foe ink on=Ann", "use Foe ink on=Bo")
    assert "ink cloud" in effects_on(table, "Bo")


def test_a_kolyaruts_touch_is_doubled_on_a_critical_hit(table):
    start_fight(table, "kolyarut", "Inevitable")
    table.play("attack Foe Ann vampiric attack=20 confirm=20 damage=10")
    assert table["Ann"].hp == 180


def test_a_yeth_hound_loses_its_flight_in_antimagic(table):
    meet(table, "yeth hound")
    assert "fall" in table.play("apply antimagic field Foe cl=11")
    assert ", fly " not in table.play("sheet Foe").splitlines()[1]


@pytest.mark.parametrize("rejoins", [True, False])
def test_a_headless_ogre_mage_has_ten_minutes(table, rejoins):
    meet(table, "ogre mage")
    table.play("use Foe reattachment as=head", *["use Foe reattachment as=rejoin"] * rejoins)
    table.play("wait 10m")
    assert bool(table.creature("Foe").death) != rejoins


def test_a_printed_halfling_throws_well_what_it_is_given(table):
    shelve("halfling")
    table.play("add halfling", "give halfling javelin")
    sheet = table.play("sheet halfling")
    assert "javelin +4" in sheet
    assert "light crossbow +3" in sheet


def test_a_nixie_gives_water_breathing_to_one_whom_it_has_charmed(table):
    start_fight(table, "nixie", "Sprite")
    table.play("cast Foe charm person on=Ann save=1", "cast Foe water breathing on=Ann")
    assert {"charm person", "water breathing"} <= set(effects_on(table, "Ann"))


def test_a_storm_giant_calls_lightning_under_water(table):
    meet(table, "storm giant", "Giant")
    table.play("scene lit underwater", "cast Foe call lightning on=Ann save=1 damage=9")
    assert table["Ann"].hp == 191


def test_a_minotaur_is_never_flat_footed_but_an_unseen_rogue_catches_it(table):
    table.play('pc Rue rogue 5 attacks="dagger +9 1d4"', "add Minotaur")
    table.play("init Rue 30 Minotaur 1", "start")
    assert "sneak" not in table.play("attack Rue Minotaur attack=15")
    assert "sneak" in table.play("cond Rue invisible", "attack Rue Minotaur attack=15")
