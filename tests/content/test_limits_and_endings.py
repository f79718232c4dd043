"""The limits, exceptions and endings of fiends, celestials, elementals, dragons and the undead."""

import pytest

from tests.content.meeting import effects_on, meet, shelve


def test_a_balors_whip_can_be_sundered_while_it_holds_nobody(table):
    meet(table, "balor")
    table.play(*["sunder Ann Foe of=whip check=20,1 damage=8"] * 2)
    assert "is destroyed" in table.play("sunder Ann Foe of=whip check=20,1 damage=4")
    assert "whip" not in table.play("full Foe Ann attack=1,1,1,1")


def test_a_printed_magic_weapon_that_is_destroyed_strikes_no_more(table):
    meet(table, "balor")
    table.play('set Ann attacks="axe +40 1d8+60"', "sunder Ann Foe of=longsword check=20,1")
    assert "has no longsword" in table.refuses("attack Foe Ann longsword")


def test_a_balors_whip_that_is_cut_from_its_victim_is_gone(table):
    meet(table, "balor")
    table.play("attack Foe Ann whip attack=19 check=20,1")
    table.play(*["sunder Ann Foe of=whip check=20,1 damage=8"] * 3)
    assert "whip" in table.refuses("attack Foe Ann whip")


@pytest.mark.parametrize(
    ("creature", "ability", "feet"), [("bebilith", "web", 30), ("retriever", "fire ray", 100)]
)
def test_a_web_or_a_ray_goes_no_farther_than_its_page_says(table, creature, ability, feet):
    meet(table, creature)
    assert f"only {feet} ft" in table.refuses(f"use Foe {ability} on=Ann range={feet + 5}")
    assert "hits" in table.play(f"use Foe {ability} on=Ann range={feet} attack=19")


def test_only_vrocks_join_a_dance_of_ruin(table):
    table.play("add Vrock", "add Other from=vrock", "add Quasit")
    assert "vrocks" in table.refuses("use Vrock dance on=Other,Quasit")


def test_a_horned_devils_chain_helps_it_to_disarm(table):
    meet(table, "horned devil", "Devil")
    assert "+25 +2" in table.play("disarm Foe Ann")


def test_a_zelekhut_charges_past_with_no_attack_of_opportunity(table):
    meet(table, "zelekhut")
    table.play("init Ann 30", "init Foe 20", "init Bo 1", "start", "next", "attack Foe Ann charge")
    assert "no opening" in table.refuses("aoo Ann Foe moving")


def test_a_jarl_has_two_doses_of_poison(table):
    meet(table, "frost giant jarl")
    table.play(*["use Foe bloodroot on=Ann"] * 2)
    assert "no uses" in table.refuses("use Foe bloodroot on=Ann")


@pytest.mark.parametrize("creature", ["bralani", "ghaele"])
def test_an_eladrin_flies_only_in_its_other_form(table, creature):
    meet(table, creature)
    table.play("use Foe alternate form", "cond Foe flying")
    assert "flying" in effects_on(table, "Foe")
    table.play("use Foe alternate form")
    assert "flying" not in effects_on(table, "Foe")


def test_one_with_wings_saves_to_leave_a_whirlwind(table):
    shelve("large air elemental", "Air Elemental")
    table.play('add Wind from="large air elemental"', "pc Kit hp=90 fly=60", "init Wind 30")
    table.play("start", "use Wind whirlwind on=Kit save=1,1", "next", "next save=20")
    assert effects_on(table, "Kit") == []


def test_a_gold_dragons_luck_ends_with_its_gem(table):
    meet(table, "adult gold dragon", "Gold Dragon")
    table.play("set Ann align=LG", "use Foe luck bonus on=Foe,Ann")
    assert "luck bonus" in effects_on(table, "Ann")
    table.play("use Foe break gem")
    assert effects_on(table, "Ann") == []


def test_a_brass_dragon_wards_from_the_weather_with_no_touch(table):
    meet(table, "juvenile brass dragon", "Brass Dragon")
    assert "vs AC" not in table.play("use Foe endure elements on=Ann,Bo")
    assert effects_on(table, "Bo") == ["endure elements"]


def test_an_animated_object_constricts_only_one_whom_it_holds(table):
    meet(table, "huge animated object", "Animated Object")
    assert "hold" in table.refuses("use Foe constrict on=Ann")


def test_a_vampire_is_told_of_sunrise_and_of_the_limit_on_its_spawn(table):
    table.play("add Vampire", "pc Cy hp=30 level=1")
    assert "twice its own Hit Dice" in table.play("attack Vampire Cy slam attack=19")
    assert "sunrise" in table.play("use Vampire alternate form creature=wolf")


def test_one_who_dies_of_mummy_rot_is_dust(table):
    table.play("add Mummy", "pc Cy hp=50 con=1", "attack Mummy Cy attack=19 save=1", "wait 2m")
    assert "turned to dust" in effects_on(table, "Cy")


def test_a_white_dragon_keeps_its_footing_in_sleet(table):
    meet(table, "young white dragon", "White Dragon")
    assert "Balance" in table.play("apply sleet storm Ann as=walking cl=5")
    assert "Balance" not in table.play("apply sleet storm Foe as=walking cl=5")
