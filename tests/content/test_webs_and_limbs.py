"""Webs, strands, mouths and tentacles: what they hold, and what cuts through them."""

import pytest

from tests.content.meeting import effects_on, meet


def test_a_thrown_web_has_a_range_increment_and_a_limit(table):
    meet(table, "large monstrous spider")
    assert "-4 (range)" in table.play("use Foe web on=Ann attack=19 range=25")
    assert "only 50 ft" in table.refuses("use Foe web on=Bo range=60")


def test_cuts_at_a_web_add_up_to_its_hit_points(table):
    meet(table, "large monstrous spider")
    table.play("use Foe web on=Bo attack=19", "sunder Ann Bo of=web attack=10 damage=8")
    assert "has 4 hp left" in table.log
    table.play("sunder Ann Bo of=web attack=10 damage=4")
    assert "entangled" not in table["Bo"].conditions


@pytest.mark.parametrize(
    ("kind", "is_free"), [("ettercap", True), ("large monstrous spider", False)]
)
def test_fire_deals_an_ettercaps_web_double_damage(table, kind, is_free):
    meet(table, kind)
    table.play("use Foe web on=Ann attack=19", "dmg Ann 3 fire")
    assert ("entangled" not in table["Ann"].conditions) == is_free


def test_a_sheet_of_web_catches_the_unwary_and_is_tough(table):
    meet(table, "large monstrous spider")
    table.play("use Foe sticky sheet on=Ann,Bo as=footing check=1,20")
    assert (effects_on(table, "Ann"), effects_on(table, "Bo")) == (["sticky sheet"], [])
    assert "has 9 hp left" in table.play("sunder Ann Ann attack=10 damage=8")
    assert "+5 (sticky sheet)" in table.play("escape Ann check=1")


def test_a_severed_tentacle_costs_an_attack_until_it_regrows(table):
    meet(table, "giant squid", "Squid, Giant")
    table.play(*["sunder Ann Foe of=tentacle check=20,1 damage=5"] * 2)
    assert table["Foe"].hp == 72 - 5
    misses = "full Foe Ann attack=" + ",".join("1" * 11)
    assert table.play(misses).count("tentacles at") == 9
    assert table.play("wait 20d", misses).count("tentacles at") == 10


def test_to_sever_the_tentacle_that_holds_frees_its_prey(table):
    meet(table, "giant squid", "Squid, Giant")
    table.play("attack Foe Bo tentacle attack=19 check=20,1")
    table.play(*["sunder Ann Bo of=tentacle check=20,1 damage=5"] * 2)
    assert "Foe may first make an attack of opportunity" in table.log
    assert "grappling" not in table["Bo"].conditions


def test_a_kraken_fights_on_with_its_arms(table):
    meet(table, "kraken")
    assert "withdraws" in table.play("use Foe lost tentacle", "use Foe lost tentacle")
    assert table["Foe"].hp == 290 - 20
    swings = table.play("full Foe Ann attack=1,1,1,1,1,1,1")
    assert (swings.count("tentacles at"), swings.count("arms at")) == (0, 6)


def test_a_ropers_strand_is_cut_with_no_opening_and_no_wound(table):
    meet(table, "roper")
    table.play("attack Foe Ann strand attack=19 save=20")
    assert "+17" in table.play("use Foe draw in on=Ann")
    table.play(*["sunder Ann Foe of=strand check=20,1 damage=5"] * 2)
    assert "-4 (slack)" in table.log
    assert "opportunity" not in table.log
    assert "strand" not in effects_on(table, "Ann")
    assert table["Foe"].hp == 85


def test_a_mouther_needs_three_mouths_to_engulf_and_then_bites_twelve_times(table):
    meet(table, "gibbering mouther")
    bite = "attack Foe Ann bite attack=19 check=20,1"
    table.play(bite, bite)
    assert "three mouths" in table.refuses("use Foe engulf on=Ann")
    table.play(bite, "use Foe engulf on=Ann save=1", "init Foe 30", "start")
    assert table.play("full Foe Ann").count("+4 (feast)") >= 12


def test_a_mouth_tears_as_it_is_ripped_off_and_bites_on_when_severed(table):
    meet(table, "gibbering mouther")
    table.play(*["attack Foe Ann bite attack=19 check=20,1"] * 2)
    assert "Ann takes 1 damage" in table.play("escape Ann strength check=20")
    table.play("sunder Ann Foe dagger of=mouth check=20,1 damage=2")
    assert effects_on(table, "Ann") == ["grappling", "severed mouth"]


def test_a_mimics_glue_holds_until_it_is_dissolved(table):
    meet(table, "mimic")
    table.play("attack Foe Ann attack=19")
    assert "glued" in table.refuses("escape Ann")
    table.play("use Foe dissolve glue", "escape Ann check=20,1")
    assert effects_on(table, "Ann") == []


def test_a_weapon_is_pried_off_a_mimic_by_strength(table):
    meet(table, "mimic")
    table.play("attack Ann Foe longsword attack=10 save=1")
    assert "vs DC 16, fails" in table.play("escape Ann check=15")
    assert "no longer disarmed" in table.play("escape Ann check=16")


def test_a_blow_at_an_engulfing_cloaker_is_shared_with_its_victim(table):
    meet(table, "cloaker")
    table.play("use Foe engulf on=Bo check=20,1 attack=1")
    before = table["Bo"].hp
    table.play("attack Ann Foe longsword attack=10 damage=8")
    assert (table["Foe"].hp, table["Bo"].hp) == (45 - 4, before - 4)


def test_a_chokers_victim_cannot_speak_a_spell(table):
    meet(table, "choker")
    table.play("attack Foe Bo attack=19 check=20,1")
    assert "needs words" in table.refuses('cast Bo "feather fall"')


def test_a_chuuls_tentacles_deal_no_damage(table):
    meet(table, "chuul")
    table.play("attack Foe Ann attack=19 check=20,1", "wait 1r", "use Foe tentacles on=Ann save=20")
    assert "takes" not in table.play("grapple Foe Ann check=20,1")


def test_each_claw_that_hits_helps_a_xill_to_grab(table):
    meet(table, "xill")
    table.play("add goblin hp=50", "full Foe goblin attack=1,1,19,19 check=1,20,1,20")
    assert "+2 (hits)" in table.log
    assert "+4 (hits)" in table.log


def test_an_engulfing_cloaker_lashes_others_with_its_tail(table):
    meet(table, "cloaker")
    table.play("use Foe engulf on=Bo check=20,1")
    assert "tail slap at Ann" in table.play("attack Foe Ann tail")


def test_one_who_is_snatched_twice_is_squeezed_once(table):
    meet(table, "roc")
    table.play(*["attack Foe Ann talon attack=18 check=20,1"] * 2)
    assert [each.name for each in table.creature("Ann").effects].count("squeezed") == 1


def test_a_griffon_pounces_from_a_dive(table):
    meet(table, "griffon")
    assert table.play("full Foe Ann dive").count("Foe, claws at") == 4
