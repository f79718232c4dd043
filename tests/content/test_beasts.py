"""Animals, beasts, elementals and vermin, with the limits and exceptions of their pages."""

import pytest

ANN = 'pc Ann hp=200 level=10 con=14 attacks="longsword +30 1d8"'


def meet(table, creature):
    return table.play(ANN, f'add Foe from="{creature}"', "init Foe 30", "init Ann 1", "start")


@pytest.mark.parametrize(("creature", "rounds"), [("crocodile", 4 * 17), ("porpoise", 6 * 13)])
def test_a_diver_holds_its_breath_for_longer(table, creature, rounds):
    table.play(f"add Foe from={creature}", "hazard Foe drowning", f"wait {rounds - 1}r")
    assert "is drowning" not in table.log
    assert "Foe is drowning" in table.play("wait 1r")


def test_one_who_strikes_at_a_trampler_has_no_save(table):
    meet(table, "elephant")
    table.play("use Foe trample on=Ann as=unsaved damage=5")
    assert "Reflex" not in table.log
    assert table["Ann"].hp == 180


def test_earth_glide_stops_an_elemental_though_it_cannot_be_stunned(table):
    meet(table, "small earth elemental")
    table.play("use Foe glide on=Foe save=1")
    assert "move earth" in table.refuses("attack Foe Ann")


def test_a_whirlwind_makes_no_slams(table):
    meet(table, "small air elemental")
    table.play("use Foe whirlwind on=Ann")
    assert "whirling" in table.refuses("attack Foe Ann")


@pytest.mark.parametrize("remedy", ["use Ann put out the fire", "scene underwater"])
def test_one_who_burns_can_put_it_out_and_so_does_water(table, remedy):
    meet(table, "small fire elemental")
    table.play("attack Foe Ann attack=19 save=1 duration=4")
    assert "no longer burning" in table.play(remedy)


def test_a_webs_hit_points_are_told_to_one_who_is_caught(table):
    meet(table, "large monstrous spider")
    assert "12 points" in table.play("use Foe web on=Ann attack=19", "next")
