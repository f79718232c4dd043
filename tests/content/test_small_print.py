"""Sentences of beasts and peoples that are easy to drop: senses, supplies and exceptions."""

import pytest

from tests.content.meeting import effects_on, meet, shelve
from tests.support import Table
from tracker.content.completeness import left_to_gm


def begin(table):
    table.play("init Foe 20 Ann 10 Bo 5", "start")


def next_round(table):
    return table.play("next", "next", "next")


@pytest.mark.parametrize("kind", ["elf", "gnome"])
def test_a_printed_elf_or_gnome_sees_in_dim_light(table, kind):
    meet(table, kind)
    assert "concealment" not in table.play("scene dim", "attack Foe Ann attack=18")


@pytest.mark.parametrize(
    ("kind", "page", "level"),
    [("aboleth mage", "Aboleth", 10), ("celestial charger", "Unicorn", 7)],
)
def test_racial_hit_dice_are_no_caster_levels(table, kind, page, level):
    meet(table, kind, page)
    assert f"Caster level {level}" in table.play("sheet Foe")


@pytest.mark.parametrize(("kind", "bonus"), [("lion", 8), ("treant", 16), ("grick", 8)])
def test_one_who_lurks_hides_better_in_its_own_terrain(table, kind, bonus):
    meet(table, kind)
    assert f"+{bonus} (natural cover)" in table.play("check Foe hide terrain")
    assert "(natural cover)" not in table.play("check Foe hide")


def test_a_silence_blinds_a_yrthak(table):
    meet(table, "yrthak")
    table.play("apply silence Foe cl=5 as=area")
    assert "blinded" in table["Foe"].conditions


def test_a_drow_poisons_as_many_bolts_as_it_has_doses(tmp_path):
    carried = set()
    for seed in range(12):
        table = Table(tmp_path / f"{seed}.jsonl", seed=seed)
        meet(table, "drow", "Elf")
        table.play("add Kin from=drow hp=99")
        (doses,) = (each.points for each in table.creature("Foe").effects)
        shots = (table.play("attack Foe Kin crossbow attack=18 save=20") for _ in range(4))
        assert sum("against poison" in each for each in shots) == doses
        carried.add(doses)
    assert carried == {0, 1, 2, 3}


def test_a_drow_may_poison_itself_as_it_coats_a_blade(tmp_path):
    table = Table(tmp_path / "drow.jsonl", seed=3)
    meet(table, "drow", "Elf")
    table.play("use Foe coat rapier chance=6")
    assert "against rapier poison" in table.play("attack Foe Bo rapier attack=15 save=20")
    assert "coated rapier" not in effects_on(table, "Foe")
    table.play("use Foe coat rapier chance=5 save=1")
    assert "unconscious" in table["Foe"].conditions


def test_a_chimeras_breath_takes_the_place_of_one_bite(table):
    meet(table, "chimera")
    begin(table)
    table.play("use Foe breath on=Ann energy=fire", "full Foe Ann")
    assert "Foe, bite at" in table.log
    assert "Foe, dragon bite at" not in table.log
    next_round(table)
    assert "Foe, dragon bite at" in table.play("full Foe Ann")


def test_a_behir_that_swallows_may_bite_another(table):
    meet(table, "behir")
    begin(table)
    table.play("attack Foe Bo attack=18 check=20,1")
    table.refuses("use Foe second bite on=Ann")
    next_round(table)
    table.play("use Foe swallow on=Bo check=20,1")
    assert "has hold of Ann" in table.play("use Foe second bite on=Ann attack=18 check=20,1")


def test_one_who_strikes_at_a_trampler_takes_the_penalty(table):
    meet(table, "gorgon")
    begin(table)
    next_round(table)
    assert "-4 (underfoot)" in table.play("use Foe trample on=Ann as=unsaved", "aoo Ann Foe")


def test_a_ravid_animates_one_object_at_a_time(table):
    shelve("small animated object", "Animated Object")
    meet(table, "ravid")
    table.play('use Foe animate objects creature="small animated object"')
    assert table.log.count(" enters") == 1


def test_a_derro_restored_to_sanity_can_be_confused(table):
    meet(table, "derro")
    assert "immune" in table.play("apply confusion Foe cl=40 dc=40")
    table.play("use Foe restored sanity", "apply confusion Foe cl=40 dc=40 save=1")
    assert "confused" in table["Foe"].conditions


def test_a_roper_is_said_to_drag_once_a_turn_and_only_with_a_strand_on(table):
    meet(table, "roper")
    begin(table)
    table.play(*["attack Foe Ann strand attack=18 save=20"] * 2)
    assert next_round(table).count("10 ft. closer") == 1
    table.play("uncond Ann strand")
    assert "closer" not in next_round(table)


def test_an_aboleths_mucus_is_told_only_in_water(table):
    meet(table, "aboleth")
    begin(table)
    assert "mucus" not in next_round(table)
    table.play("scene lit underwater")
    assert "mucus" in next_round(table)


@pytest.mark.parametrize("kind", ["ankheg", "harpy", "rast", "roper", "tarrasque"])
def test_one_with_a_sentence_that_is_only_told_is_not_complete(table, kind):
    meet(table, kind)
    assert left_to_gm(table.creature("Foe").sheet)


def test_one_who_walks_into_a_gray_ooze_may_lose_armor(table):
    meet(table, "gray ooze", "Ooze")
    table.play("give Ann chain shirt", "use Foe transparent on=Ann check=1 save=1")
    assert "ruined armor" in effects_on(table, "Ann")
