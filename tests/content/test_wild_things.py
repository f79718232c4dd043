"""The small print of the animals, vermin, oozes, swarms and plants."""

import pytest

from tests.content.meeting import effects_on, meet
from tests.support import needs_shared


def _start(table):
    table.play("init Foe 20 Ann 10 Bo 5", "start")


@pytest.mark.parametrize("creature", ["octopus", "squid"])
def test_no_spell_can_be_aimed_into_ink(table, creature):
    meet(table, creature)
    table.play("use Foe ink cloud")
    assert "can't see" in table.refuses("apply magic missile Foe by=Bo cl=1")


def test_an_octopus_is_at_home_in_water_and_cannot_jet_from_a_grapple(table):
    meet(table, "giant octopus", "Octopus, Giant")
    table.play("scene lit underwater", "attack Foe Ann attack=19 damage=3 check=1,20")
    assert table["Ann"].hp == 200 - 8
    table.play("attack Foe Ann attack=19 check=20,1")
    assert "grapple" in table.refuses("use Foe jet")


@pytest.mark.parametrize(("weapon", "is_told"), [("javelin", True), ("longbow", False)])
def test_a_pudding_threatens_only_a_missile_that_is_thrown(table, weapon, is_told):
    meet(table, "black pudding", "Ooze")
    table.play(f'pc Cy hp=9 attacks="{weapon} +5 ranged 1d6"')
    assert ("dissolves" in table.play("attack Cy Foe attack=19")) == is_told


@needs_shared
@pytest.mark.parametrize(
    ("creature", "traits"), [("black pudding", "traits=stony"), ("ochre jelly", "type=plant")]
)
def test_a_squeeze_deals_no_acid_to_what_the_acid_spares(table, creature, traits):
    meet(table, creature, "Ooze")
    table.play(f"add Post from=- hp=200 {traits}", "attack Foe Post attack=19 check=20,1")
    assert "has hold" in table.log
    assert table.log.count("acid damage") == 1
    assert "heal what the slam's acid dealt" in table.log


def test_a_treant_animates_a_second_tree_and_a_dispelled_one_takes_root(table):
    meet(table, "treant")
    table.play("use Foe animate trees", "wait 1r", "use Foe animate trees", "wait 1r")
    assert "its limit" in table.refuses("use Foe animate trees")
    table.play('apply dispel magic "Treant 2" cl=10 check=20')
    assert effects_on(table, "Treant 2") == ["rooted"]


def test_a_bee_dies_of_a_sting_that_kills(table):
    meet(table, "giant bee")
    table.play("dmg Bo 109 save=20", "attack Foe Bo attack=19")
    assert "Foe is dead" in table.log


def test_a_mantis_that_grabs_in_a_full_attack_bites_once_at_its_full_bonus(table):
    meet(table, "giant praying mantis")
    _start(table)
    table.play("full Foe Ann attack=19,10 check=20,1")
    assert table.log.count("bite at Ann") == 1
    assert "= 16 vs" in table.log


def test_a_hunting_spider_lays_no_snare(table):
    meet(table, "medium monstrous spider", "Monstrous Spider")
    table.play("use Foe hunter")
    assert "no uses" in table.refuses("use Foe sticky sheet on=Ann")


def test_a_swarm_spoils_patient_work_and_a_lantern_burns_its_neighbours(table):
    meet(table, "rat swarm", "Swarm")
    assert "spoiled" in table.play("use Foe patient work on=Ann check=1")
    table.play("use Foe broken lantern on=Ann,Bo damage=3")
    assert (table["Ann"].hp, table["Bo"].hp) == (197, 97)


def test_hellwasps_cannot_inhabit_one_who_recovers_in_time(table):
    meet(table, "hellwasp swarm", "Swarm")
    table.play("cond Bo paralyzed 3", "use Foe inhabit on=Bo", "wait 2m")
    assert "inhabited" not in effects_on(table, "Bo")


@pytest.mark.parametrize(("creature", "is_held"), [("rat swarm", False), ("hellwasp swarm", True)])
def test_only_a_hive_mind_can_be_singled_out_by_a_compulsion(table, creature, is_held):
    meet(table, creature, "Swarm")
    table.play("apply hold monster Foe cl=9")
    assert ("paralyzed" in table["Foe"].conditions) == is_held


def test_a_swarm_is_never_staggered_by_damage(table):
    meet(table, "rat swarm", "Swarm")
    table.play("dmg Foe 13 nonlethal")
    assert "staggered" not in table["Foe"].conditions


def test_a_cube_does_not_digest_stone(table):
    meet(table, "gelatinous cube", "Ooze")
    table.play("add Post from=- hp=50 traits=stony", "use Foe engulf on=Post,Ann as=unsaved")
    assert table["Post"].hp == 50
    assert table["Ann"].hp < 200
    assert table.log.count("against paralysis") == 2
