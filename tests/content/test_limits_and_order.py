"""Limits on the SRD's creatures: of range, of order, and of what one lost weapon costs."""

import pytest

from tests.content.meeting import meet


def test_an_androsphinx_roars_in_order_however_many_hear_it(table):
    meet(table, "androsphinx", "Sphinx")
    assert "out of order" in table.refuses("use Foe roar on=Ann as=second")
    table.play("use Foe roar on=Ann,Bo as=first")
    for early in ("first", "third"):
        assert "out of order" in table.refuses(f"use Foe roar on=Ann as={early}")
    assert "close blast" in table.play("use Foe roar on=Ann,Bo as=second")
    assert "Bo is deafened" in table.play("use Foe close blast on=Bo")
    assert "no uses of roar left" in table.play("use Foe roar on=Ann,Bo as=third")


def test_a_chimera_keeps_its_first_breath(table):
    meet(table, "chimera")
    table.play("use Foe breath on=Ann as=fire", "wait 1m")
    assert "change its breath" in table.refuses("use Foe breath on=Ann as=cold")
    assert "fire damage" in table.play("use Foe breath on=Ann as=fire")


def test_a_nymphs_grace_follows_her_charisma(table):
    meet(table, "nymph")
    assert "will is 12" in table.play("why Foe will")
    table.play("ability Foe cha 4")
    assert "will is 10" in table.play("why Foe will")
    assert "ac is 15" in table.play("why Foe ac")


def test_a_tarrasques_carapace_is_recalled_as_an_area_meets_it(table):
    meet(table, "tarrasque")
    assert "a line or a cone" in table.play("apply fireball Foe cl=5")
    assert "a line or a cone" not in table.play("apply hold monster Foe cl=9")


@pytest.mark.parametrize(
    ("kind", "heading", "weapon", "most"),
    [
        ("guardian naga", "Naga", "spit", 30),
        ("gibbering mouther", None, "spittle", 30),
        ("roper", None, "strand", 50),
    ],
)
def test_a_spit_or_a_strand_has_a_longest_range(table, kind, heading, weapon, most):
    meet(table, kind, heading)
    assert f"beyond {most} ft" in table.refuses(f"attack Foe Ann {weapon} range={most + 5}")
    assert "misses" in table.play(f"attack Foe Ann {weapon} range={most} attack=1")
    assert "no weapon in hand" in table.refuses("disarm Ann Foe")


def test_a_bare_fist_is_no_weapon_to_a_delvers_slime(table):
    meet(table, "delver")
    assert "slime on a weapon" not in table.play("attack Bo Foe unarmed attack=20")


def test_a_slain_aranea_keeps_its_form(table):
    meet(table, "aranea")
    assert "keeps the form" in table.play("dmg Foe 100")


def _swings(table):
    return table.play("full Foe Ann attack=1,1,1,1").count("misses")


def test_a_disarm_takes_one_of_an_ettins_morningstars(table):
    meet(table, "ettin")
    table.play("disarm Ann Foe check=20,1")
    assert _swings(table) == 2
    assert "misses" in table.play("attack Foe Ann attack=1")
    table.play("disarm Ann Foe check=20,1")
    assert "has lost" in table.refuses("full Foe Ann")


def test_a_sunder_takes_one_of_an_ettins_morningstars(table):
    meet(table, "ettin")
    table.play(*["sunder Ann Foe check=20,1 damage=8"] * 4)
    assert _swings(table) == 2


def test_a_remorhaz_burns_what_it_has_swallowed_once_a_round(table):
    meet(table, "remorhaz")
    table.play("init Foe 20", "init Ann 10", "init Bo 5", "start")
    table.play("attack Foe Ann attack=19 check=20,1", "next", "next", "next")
    table.play("use Foe swallow on=Ann check=20,1")
    assert table.play("next", "next", "next").count("fire damage: 8d6") == 1


def test_a_swarm_nauseates_only_those_it_can_hurt(table):
    meet(table, "spider swarm", "Swarm")
    table.play("set Ann dr=10/magic", "set Bo dr=5/magic")
    table.play("use Foe distraction on=Ann,Bo save=1,1")
    assert "Bo is nauseated" in table.log
    assert "Ann is nauseated" not in table.log
