"""Sentences on the pages of the celestials and fiends that are easy to lose."""

import pytest

from tests.content.meeting import effects_on, start_fight


@pytest.mark.parametrize("creature", ["hound archon", "lammasu"])
def test_an_innate_magic_circle_is_centred_on_its_owner(table, creature):
    start_fight(table, creature)
    table.play("use Foe magic circle on=Ann,Bo", "uncond Ann magic circle")
    assert effects_on(table, "Bo") == ["magic circle against evil"]
    table.play("dmg Foe 500 force")
    assert effects_on(table, "Bo") == []


def test_an_avorals_circle_covers_those_near_it(table):
    start_fight(table, "avoral")
    table.play("set Ann side=foe", "cast Foe magic circle against evil on=Ann")
    assert "magic circle against evil" in effects_on(table, "Ann")
    assert "magic circle against evil" in effects_on(table, "Foe")


def test_coming_into_an_angels_aura_is_no_attack(table):
    start_fight(table, "astral deva angel", "Angel")
    table.play("cast Foe invisibility", "use Foe protective aura on=Ann")
    assert "invisible" in table["Foe"].conditions


def test_a_deva_stuns_only_with_its_own_second_hit(table):
    start_fight(table, "astral deva angel", "Angel")
    table.play('add Twin from="astral deva angel"', "attack Foe Ann attack=19")
    assert "stun" not in table.play("attack Twin Ann attack=19")
    table.play("attack Foe Ann attack=19 save=1")
    assert "stunned" in table["Ann"].conditions
    assert table.play("full Twin Bo attack=19,19,19 save=20").count("save against stun") == 1


def test_a_lillend_plays_as_a_bard_does(table):
    start_fight(table, "lillend")
    assert "midst of a fight" in table.refuses("use Foe fascinate on=Ann")
    table.play("cond Ann deafened", "use Foe inspire courage on=Ann")
    assert "inspire courage" not in effects_on(table, "Ann")


def test_an_ice_devils_cold_counters_haste(table):
    start_fight(table, "ice devil", "Devil")
    table.play("apply haste Ann cl=5", "attack Foe Ann tail attack=19 save=1")
    assert effects_on(table, "Ann") == []
    table.play("attack Foe Ann tail attack=19 save=1")
    assert effects_on(table, "Ann") == ["slow"]


def test_one_cornered_by_a_devils_fear_cowers(table):
    start_fight(table, "bone devil", "Devil")
    table.play("use Foe fear aura on=Ann save=1", "use Ann cornered")
    assert "cowering" in table["Ann"].conditions


def test_a_chaos_beast_sheds_a_shape_that_took_its_abilities(table):
    start_fight(table, "chaos beast")
    table.play("apply baleful polymorph Foe cl=20 dc=30 creature=toad sr=20 save=1,1")
    assert "baleful polymorph" in effects_on(table, "Foe")
    table.play("next", "next", "next")
    assert effects_on(table, "Foe") == []


def test_half_of_a_barghests_meals_never_come_back(table):
    start_fight(table, "barghest")
    table.play("dmg Bo 500", "use Foe feed on=Bo chance=50")
    assert "soul" in table.refuses("apply true resurrection Bo cl=17")


def test_a_nightmare_snorts_once_a_round_and_both_hooves_kindle(table):
    start_fight(table, "nightmare")
    table.play("use Foe smoke on=Ann")
    assert "no uses" in table.refuses("use Foe smoke on=Bo")
    assert table.play("full Foe Ann attack=19,19,1").count("alight") == 2


def test_a_night_hags_heartstone_is_told_when_it_changes_hands(table):
    start_fight(table, "night hag")
    assert "shatters" in table.play("use Foe lose heartstone")


@pytest.mark.parametrize(
    ("creature", "heading"), [("astral deva angel", "Angel"), ("leonal", None)]
)
def test_a_protective_aura_suppresses_the_low_spells_brought_into_it(table, creature, heading):
    start_fight(table, creature, heading)
    table.play("apply shield of faith Ann cl=1", "apply stoneskin Ann cl=9")
    log = table.play("use Foe protective aura on=Ann")
    assert "shield of faith is suppressed" in log
    assert "stoneskin" not in log
    assert table["Ann"].ac == 10
    table.play("uncond Ann protective aura")
    assert table["Ann"].ac == 12


def test_one_angels_aura_leaves_anothers_standing(table):
    start_fight(table, "planetar angel", "Angel")
    table.play('add Twin from="planetar angel"')
    assert "is suppressed" not in table.play("use Foe protective aura on=Twin")
