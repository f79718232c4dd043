"""The qualities of magic weapons that do more than add dice."""

import pytest


def stage(table, weapon, foe=""):
    table.play(f'pc Ann hp=9 attacks="{weapon}"', f"add Foe hp=200 level=1 {foe}")


@pytest.mark.parametrize(
    ("weapon", "haste", "hits"),
    [
        ("+1 speed longsword +11/+6 1", False, 3),
        ("+1 speed longsword +11/+6 1", True, 3),
        ("+1 speed longsword +11/+11/+6 1", False, 3),
        ("longsword +11/+6 1 plus speed", False, 3),
    ],
)
def test_speed_is_one_more_attack_that_haste_does_not_add_to(table, weapon, haste, hits):
    stage(table, weapon)
    if haste:
        table.play("apply haste Ann")
    table.play("full Ann Foe attack=10,10,10,10")
    assert table["Foe"].hp == 200 - hits


@pytest.mark.parametrize(("foe", "con"), [("", 9), ("type=plant", 10), ("dr=50/silver", 10)])
def test_wounding_costs_one_con_even_on_a_critical_hit(table, foe, con):
    stage(table, "+1 wounding rapier +9 1d6/18-20", foe)
    table.play("at Ann Foe 20 9 crit")
    assert table["Foe"].con == con


@pytest.mark.parametrize(
    ("dice", "foe", "dies"),
    [
        ("attack=20 confirm=15", "", True),
        ("nat20 9 crit", "", True),
        ("attack=19 confirm=15", "", False),
        ("attack=20 confirm=1", "", False),
        ("25 9 crit", "", False),
        ("attack=20 confirm=15", "type=construct", False),
        ("attack=20 confirm=15", "regeneration=5/fire", False),
    ],
)
def test_vorpal_beheads_on_a_confirmed_natural_20(table, dice, foe, dies):
    stage(table, "+1 vorpal longsword +9 1d8/19-20", foe)
    table.play(f"at Ann Foe {dice}")
    assert ("dead" in table["Foe"].conditions) == dies


@pytest.mark.parametrize(("totals", "deaf"), [("20 9 crit", True), ("20 9", False)])
def test_thundering_deafens_only_on_a_critical_hit(table, totals, deaf):
    stage(table, "+1 thundering mace +9 1d8")
    table.play(f"at Ann Foe {totals} save=2")
    assert ("deafened" in table["Foe"].conditions) == deaf


def test_brilliant_energy_passes_a_spells_enhancement_of_armor(table):
    stage(table, "+1 brilliant energy longsword +9 1d8", "ac=14 ac_parts=armor:4")
    table.play("apply magic vestment Foe cl=8", "at Ann Foe 10 5")
    assert table["Foe"].hp == 195


def test_brilliant_energy_passes_armor_and_the_lifeless(table):
    stage(
        table, "+1 brilliant energy longsword +9 1d8", "ac=20 ac_parts=armor:3,shield:2,natural:5"
    )
    table.play("apply mage armor Foe", "at Ann Foe 14 3", "at Ann Foe 15 5")
    table.play("add Bones hp=9 type=undead", "at Ann Bones 30 5")
    assert (table["Foe"].hp, table["Bones"].hp) == (195, 9)


@pytest.mark.parametrize(
    "listed", ["", " plus 2d6 vs undead", " plus 2d6", " plus 2d6 bane", "+2d6 against undead"]
)
@pytest.mark.parametrize(("foe", "lost"), [("type=undead", 3 + 4 + 2 + 7), ("", 3 + 4)])
def test_bane_dice_count_once_and_only_against_their_foe(table, listed, foe, lost):
    stage(table, f"+1 undead bane mace +9 1d8+4{listed}", foe)
    table.play("attack Ann Foe attack=15 damage=3,7,7")
    assert table["Foe"].hp == 200 - lost
