"""The exceptions and endings on the pages of the undead and the lycanthropes."""

import pytest

from tests.content.meeting import effects_on, meet, shelve

CLERIC = "pc Cy cleric 17 wis=22"
WIZARD = "pc Wi wizard 17 int=22"


def test_babble_allows_a_new_save_as_hypnotism_does(table):
    meet(table, "allip")
    table.play("use Foe babble on=Ann save=1", "use Ann new save save=20")
    assert "fascinated" not in table["Ann"].conditions


@pytest.mark.parametrize("spell", ["command undead", "control undead"])
def test_taking_control_of_an_allip_costs_wisdom(table, spell):
    meet(table, "allip")
    assert "Wis damage" in table.play(WIZARD, f"cast Wi {spell} on=Foe save=20")


@pytest.mark.parametrize(("save", "is_controlled"), [(1, True), (20, False)])
def test_control_undead_takes_only_one_who_fails(table, save, is_controlled):
    meet(table, "ghoul")
    table.play(WIZARD, f"cast Wi control undead on=Foe save={save}")
    assert ("control undead" in effects_on(table, "Foe")) == is_controlled


@pytest.mark.parametrize("spell", ["charm person", "hold monster", "confusion"])
def test_a_devourer_deflects_any_charm_or_compulsion(table, spell):
    meet(table, "devourer")
    assert table.play(WIZARD, f"cast Wi {spell} on=Foe").count("trapped essence instead") == 1


def test_a_devourer_deflects_dispel_evil_and_frees_its_essence_in_death(table):
    meet(table, "devourer")
    table.play(CLERIC, "cast Cy dispel evil")
    assert "trapped essence instead" in table.play("use Cy banish evil on=Foe attack=19")
    assert "DC 19" in table.play("dmg Foe 100")


def test_a_nightshade_gains_nothing_from_anothers_aura(table):
    meet(table, "nightwing")
    table.play("add Twin from=nightwing", "use Foe aura on=Twin")
    assert table["Twin"].hp == 144


def test_break_enchantment_needs_20_against_mummy_rot(table):
    meet(table, "mummy")
    table.play(CLERIC, "attack Foe Ann attack=19 save=1")
    assert "vs DC 20, fails" in table.play("cast Cy break enchantment on=Ann check=4")


def test_a_gaseous_vampire_keeps_its_weaknesses(table):
    meet(table, "vampire spawn")
    table.play("use Foe gaseous form", "use Foe threshold on=Ann", "use Foe stake")
    assert effects_on(table, "Ann") == ["repelling vampires"]
    assert "dead" not in table["Foe"].conditions
    table.play("use Foe take solid form", "scene underwater")
    assert "under water" in table.refuses("use Foe gaseous form")


def test_a_vampire_is_told_to_climb_as_a_spider(table):
    meet(table, "vampire spawn")
    assert "no check" in table.play("init Foe 20 Ann 10 Bo 5", "start")


def test_a_dread_wraith_senses_how_much_life_is_left(table):
    meet(table, "dread wraith", "Wraith")
    assert "fragile" in table.play("dmg Bo 98 save=20", "use Foe lifesense on=Bo")


def test_the_incorporeal_cannot_disarm(table):
    meet(table, "spectre")
    assert "no solid body" in table.refuses("disarm Foe Ann")


def test_a_lycanthrope_that_changed_shape_reverts_when_slain(table):
    for form in ("wolf", "hybrid"):
        shelve(f"werewolf {form} form", "Lycanthrope")
    meet(table, "werewolf human form", "Lycanthrope")
    table.play("use Foe alternate form creature=wolf")
    assert "shape of a person" in table.play("dmg Foe 45 silver")


@pytest.mark.parametrize(("save", "withers"), [(1, True), (20, False)])
def test_a_rod_of_withering_harms_only_one_who_fails(table, save, withers):
    meet(table, "ogre")
    log = table.play("give Ann rod of withering", f"attack Ann Foe rod attack=15 save={save}")
    assert ("Str damage" in log) == withers
