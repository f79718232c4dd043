"""Senses that fail, hives, songs, rust, and the other single abilities of beasts."""

import pytest

from rules.stats import stats_of
from tests.content.meeting import effects_on, meet


@pytest.mark.parametrize("kind", ["destrachan", "darkmantle", "grimlock"])
def test_one_who_sees_by_sound_is_blind_in_a_silence(table, kind):
    meet(table, kind)
    table.play("apply silence Foe cl=5 as=area")
    assert "concealment" in table.play("attack Foe Ann attack=19 miss=99,99")
    assert ("second try" in table.log) == (kind == "grimlock")
    table.play("uncond Foe silence")
    assert "blinded" not in table["Foe"].conditions


def test_a_hive_is_aware_ready_and_flanked_only_as_one(table):
    meet(table, "formian warrior", "Formian")
    table.play('add Ant from="formian warrior"', "init Ant 30", "init Foe 1", "start surprise=Foe")
    assert table.now.turn == "Ant"
    assert "flat-footed" not in table["Foe"].conditions
    blow = "attack Ann Foe longsword flank attack=2 anyway"
    assert "(flanking)" not in table.play(blow)
    assert "(flanking)" in table.play("cond Ant flanked", blow)


def test_formian_workers_cure_only_eight_together(table):
    meet(table, "formian worker", "Formian")
    assert "takes 8" in table.refuses("cast Foe cure serious wounds on=Foe")
    assert "healed" in table.play(
        "add formian worker x7", "dmg Foe 3", "cast Foe cure serious wounds on=Foe"
    )


def test_a_taskmaster_dominates_four_at_most(table):
    meet(table, "formian taskmaster", "Formian")
    table.play("add goblin x4", *(f"use Foe dominate monster on=g{n} save=1" for n in "1234"))
    assert "its limit" in table.refuses("use Foe dominate monster on=Ann save=1")


def test_a_stampede_deals_a_die_for_each_five_bison(table):
    meet(table, "bison")
    assert "2d12" in table.play("add bison x11", "use Foe stampede on=Ann")


def test_danger_gives_a_second_save_against_a_harpys_song(table):
    meet(table, "harpy")
    table.play("use Foe song on=Ann,Bo save=1,1", "use Foe song on=Ann as=danger save=20")
    assert "already faced" in table.play("use Foe song on=Ann")
    table.play("use Foe song as=stop")
    assert effects_on(table, "Bo") == ["captivating song"]
    table.play("wait 1r")
    assert effects_on(table, "Bo") == []


def test_a_trill_outlasts_the_sound_unless_an_attack_breaks_it(table):
    meet(table, "frost worm")
    table.play("use Foe trill on=Ann,Bo save=1,1", "attack Foe Ann attack=1 save=20")
    assert effects_on(table, "Ann") == []
    assert "for 3 rounds: stunned" in table.play("use Foe trill as=stop duration=3")


def test_a_cloakers_moan_entrances_only_after_six_rounds(table):
    meet(table, "cloaker")
    moan = "use Foe moan as=unnerve on=Ann"
    assert "Will save" not in table.play(*[moan, "wait 1r"] * 6)
    table.play(f"{moan} save=1")
    assert "helpless" in table["Ann"].conditions


def test_rust_takes_the_largest_metal_first_and_only_magic_saves(table):
    meet(table, "rust monster")
    table.play("give Bo +1 chainmail", "give Bo heavy wooden shield", "give Bo dagger")
    touch = "attack Foe Bo antennae attack=19"
    assert "-6 AC" in table.play(f"{touch} save=1")
    assert "save" not in table.play(touch)
    assert effects_on(table, "Bo") == ["ruined armor", "ruined weapon"]


def test_an_ooze_eats_at_a_shield_past_its_hardness(table):
    meet(table, "gray ooze")
    table.play("give Ann heavy steel shield", "use Foe corrosion on=Ann as=shield")
    assert "has 14 hp left" in table.log


def test_a_destrachan_shatters_only_the_material_that_it_chooses(table):
    meet(table, "destrachan")
    table.play("give Bo chain shirt", "give Bo club", "use Foe harmonics as=metal on=Bo save=1")
    assert effects_on(table, "Bo") == ["ruined armor"]


def test_one_who_fails_to_spot_a_gelatinous_cube_is_engulfed(table):
    meet(table, "gelatinous cube")
    table.play("use Foe transparent on=Ann,Bo check=14,15")
    assert ("engulfed" in effects_on(table, "Ann"), effects_on(table, "Bo")) == (True, [])


def test_hardness_meets_fire_as_it_does_a_blade(table):
    meet(table, "large animated object", "Animated Object")
    table.play("dmg Foe 8 fire", "use Foe hardness as=iron", "dmg Foe 12")
    assert table["Foe"].hp == 52 - 3 - 2


def test_hellwasps_take_half_of_what_their_host_does(table):
    meet(table, "hellwasp swarm")
    table.play("cond Bo paralyzed", "use Foe inhabit on=Bo", "wait 1m", "dmg Bo 20 cold")
    assert (table["Foe"].hp, table["Bo"].hp) == (93 - 10, 100 - 20)


def test_a_spell_within_a_swarm_takes_concentration(table):
    meet(table, "rat swarm")
    table.play("use Foe distraction on=Bo save=20")
    assert "vs DC 21" in table.play('cast Bo "mage armor"')


def test_a_shamblers_charge_fades_by_one_point_an_hour(table):
    meet(table, "shambling mound")
    table.play("dmg Foe 10 electricity", "dmg Foe 10 electricity")
    charged = stats_of(table.creature("Foe")).score("con")
    table.play("wait 2h")
    assert stats_of(table.creature("Foe")).score("con") == charged - 2


def test_a_treant_keeps_two_trees(table):
    meet(table, "treant")
    table.play("use Foe animate trees", "use Foe animate trees")
    assert "its limit" in table.refuses("use Foe animate trees")


def test_the_tarrasque_reflects_a_spell_and_dies_only_by_a_wish(table):
    meet(table, "tarrasque")
    table.play('apply "magic missile" Foe cl=1 by=Bo chance=30 damage=2', "dmg Foe 875")
    assert table["Bo"].hp == 100 - 3
    assert "868" in table.refuses("use Foe wished dead")
    assert "Foe is dead" in table.play("dmg Foe 8 cold", "use Foe wished dead")


def test_a_vargouilles_bite_does_not_heal_until_the_poison_is_gone(table):
    meet(table, "vargouille")
    table.play("attack Foe Ann attack=19 save=1 damage=3", "dmg Ann 5", "heal Ann 20")
    assert table["Ann"].hp == 200 - 3
    table.play('apply "neutralize poison" Ann cl=7', "heal Ann 20")
    assert table["Ann"].hp == 200


def test_sunlight_stays_a_vargouilles_kiss(table):
    meet(table, "vargouille")
    table.play("cond Bo paralyzed", "use Foe kiss on=Bo attack=19 save=1", "scene sunlight")
    assert "dead" not in table.play("wait 2d")
    assert "Bo rises as a vargouille" in table.play("scene lit", "wait 1d")
    assert "1 Int drain" in table.log


def test_an_aboleths_mucus_suffocates_only_out_of_water(table):
    meet(table, "aboleth")
    assert "dead" not in table.play("scene underwater", "use Foe mucus on=Ann save=1", "wait 1h")
    assert "Ann is dead" in table.play("scene lit", "wait 12m")


def test_a_derros_will_follows_charisma(table):
    meet(table, "derro")
    assert "will is 3" in table.play("ability Foe cha 6", "ability Foe wis 2", "why Foe will")


@pytest.mark.parametrize(("scene", "rakes"), [("underwater", 2), ("lit", 0)])
def test_a_sahuagin_rakes_while_it_swims(table, scene, rakes):
    meet(table, "sahuagin")
    assert table.play(f"scene {scene}", "attack Foe Ann").count("claws at") == rakes


def test_a_doppelganger_feints_better_at_a_mind_that_it_reads(table):
    meet(table, "doppelganger")
    table.play("use Foe detect thoughts on=Ann", "wait 2r save=1")
    assert "+4 (knowing words)" in table.play("feint Foe Ann")
    assert "knowing words" not in table.play("feint Foe Bo")


def test_daylight_ends_a_shadow_mastiffs_blending(table):
    meet(table, "shadow mastiff")
    table.play("use Foe blend", "apply daylight Foe cl=5")
    assert "shadow blend" not in effects_on(table, "Foe")


def test_a_named_harpy_is_kin_to_another(table):
    meet(table, "harpy")
    assert "unaffected" in table.play("add harpy", "use Foe song on=harpy")


def test_a_hydra_has_an_opportunity_for_each_head_and_is_seared_a_stump_at_a_time(table):
    meet(table, "five-headed hydra")
    table.play("init Foe 30", "start", *["aoo Foe Ann attack=1"] * 5)
    assert "no attack of opportunity left" in table.refuses("aoo Foe Ann")
    table.play(*["sunder Ann Foe check=20,1 damage=8"] * 4, "use Foe seared stump")
    assert effects_on(table, "Foe").count("stump") == 1
