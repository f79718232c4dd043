"""Giants, golems, fiends and their like, with the limits and exceptions of their pages."""

import pytest

ANN = 'pc Ann hp=200 level=10 con=14 attacks="longsword +30 1d8 or club +30 1d6"'


@pytest.mark.parametrize(
    ("size", "face", "caught"),
    [("large", 5, True), ("large", 4, False), ("huge", 10, True), ("huge", 9, False)],
)
def test_a_stone_giant_catches_a_rock_at_a_dc_by_its_size(table, size, face, caught):
    table.play(f'add Hill from="hill giant" size={size}', 'add Stone from="stone giant"')
    table.play(f"attack Hill Stone rock attack=19 save={face}")
    assert (table["Stone"].hp == 119) == caught


def test_a_giant_catches_one_rock_a_round(table):
    table.play('add Hill from="hill giant"', 'add Stone from="stone giant"')
    table.play(*["attack Hill Stone rock attack=19 damage=2 save=20"] * 2)
    assert table["Stone"].hp == 110


def test_a_golems_chance_of_going_berserk_grows_each_round(table):
    table.play(ANN, 'add Golem from="flesh golem"', "init Golem 30", "start chance=2")
    assert "berserk" not in table["Golem"].effects
    table.play("next", "next chance=2")
    assert "berserk" in table["Golem"].effects
    table.play("use Golem heed on=Ann check=19")
    assert "berserk" not in table["Golem"].effects


def test_fast_healing_leaves_only_the_wounds_of_chaotic_weapons(table):
    table.play("add Judge hp=70 type=construct fast_healing=5 traits=scarred-by-chaos")
    table.play("dmg Judge 20 slashing chaotic", "dmg Judge 8 slashing", "wait 1m")
    assert table["Judge"].hp == 50
    table.play("heal Judge 15", "dmg Judge 8 slashing", "wait 1m")
    assert table["Judge"].hp == 65


def test_bless_kills_a_vrocks_spores(table):
    table.play(ANN, "add Vrock", "use Vrock spores on=Ann damage=1", "wait 1r damage=4")
    table.play("apply bless Ann cl=1", "wait 5r")
    assert table["Ann"].hp == 195


@pytest.mark.parametrize(("level", "kind"), [(3, "ghoul"), (4, "ghast")])
def test_one_who_dies_of_ghoul_fever_rises_at_midnight(table, level, kind):
    table.play(f"pc Bob hp=50 level={level} con=1 type=humanoid", "add Ghoul")
    table.play("attack Ghoul Bob bite attack=19 save=1,1", "wait 1d")
    rising = table.creature("Bob").rising
    assert (rising.kind, table.state.calendar(rising.due.clock)[1]) == (kind, 0)


def test_a_mephits_breath_does_not_torment_the_warded(table):
    table.play(ANN, "pc Bob hp=50 resist=cold:5", 'add Ice from="ice mephit"')
    table.play("use Ice breath on=Ann,Bob save=1,1")
    assert (table["Ann"].ac, table["Bob"].ac) == (6, 10)


def test_a_manticore_shares_a_volley_out_and_has_four(table):
    table.play(ANN, "pc Bob hp=50", "add Manticore")
    table.play("use Manticore spikes on=Ann,Bob attack=15,15,15,15,15,1 damage=1,1,1,1,1")
    assert (table["Ann"].hp, table["Bob"].hp) == (191, 44)
    table.play(*["full Manticore Ann spikes attack=1,1,1,1,1,1"] * 3)
    assert "no uses" in table.refuses("full Manticore Ann spikes")


@pytest.mark.parametrize(("faces", "hp"), [("15,2", 187), ("1,20", 193)])
def test_a_balor_that_wins_the_pull_drags_its_victim_into_the_flames(table, faces, hp):
    table.play(ANN, "add Balor", f"attack Balor Ann whip attack=15 damage=1,2 check={faces}")
    table.play("wait 1r damage=6")
    assert table["Ann"].hp == hp


def test_a_weapon_that_is_excepted_is_spared(table):
    table.play(ANN, 'add Slag hp=99 abilities="heat: on struck; unless-with club: 3 fire"')
    table.play("attack Ann Slag club attack=10", "attack Ann Slag longsword attack=10")
    assert table["Ann"].hp == 197


def test_a_full_gizzard_takes_no_more(table):
    gulp = "gulp: room-for 1 medium; grab: swallow 25 ac 15: 1 acid"
    table.play(ANN, "pc Bob hp=50", f'add Worm hp=99 size=huge abilities="{gulp}"')
    table.play("use Worm gulp on=Ann check=20,1,20,1")
    assert "no room" in table.refuses("use Worm gulp on=Bob")


def test_a_form_refuses_the_weapon_that_it_lacks(table):
    shy = "shy: on attack with bite; refuse bite just now"
    table.play(ANN, f'add Beast hp=9 attacks="bite +1 1d4 or claw +1 1d4" abilities="{shy}"')
    assert "Beast can't bite just now." in table.refuses("attack Beast Ann bite")
    table.play("attack Beast Ann claw attack=15 damage=1")
    assert table["Ann"].hp == 199


def test_a_drain_heals_first_and_leaves_the_rest_as_temporary(table):
    table.play(ANN, 'add Wight hp=30 abilities="feed: thrive 10"', "dmg Wight 4")
    table.play("use Wight feed on=Ann")
    assert (table["Wight"].hp, table["Wight"].temp_hp) == (30, 6)
