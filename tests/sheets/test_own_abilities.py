"""The GM's own abilities: added, changed, removed and kept."""

import pytest

from tracker.importers.library import Library

BREATH = 'set Orc ability="breath: area; recharge 1d4r; ref 13 half: 2d6 fire -- A cone."'


def test_an_ability_is_added_kept_and_back_in_the_next_fight(table):
    table.play("pc Ann hp=30", "add orc", BREATH, "rename Orc Ember", "keep Ember", "remove Ember")
    table.play("add ember", "use Ember breath on=Ann damage=8 save=12")
    assert table["Ann"].hp == 22
    assert "isn't ready" in table.refuses("use Ember breath on=Ann")


def test_an_ability_is_written_in_the_creatures_file(table):
    table.play("pc Ann hp=30", "add Thug hp=9 attacks='club +5 1d6'", "keep Thug", "remove Thug")
    (path,) = Library().folder.iterdir()
    path.write_text(f"{path.read_text()}abilities = ['daze: on hit; fort 12: dazed for 1r']\n")
    table.play("add thug", "attack Thug Ann attack=15 save=11")
    assert "dazed" in table["Ann"].conditions


def test_a_dc_alone_changes_every_save_and_nothing_else(table):
    table.play("pc Ann hp=30", "add wyvern", "set Wyvern ability='poison: dc 5'")
    table.play("attack Wyvern Ann sting attack=15 save=4 damage=1,2", "wait 1m save=6")
    assert table["Ann"].con == 8


def test_uses_alone_leave_the_recharge(table):
    table.play("add orc", BREATH, "set Orc ability='breath: 2/day'")
    (breath,) = table.creature("Orc").sheet.abilities
    assert (breath.limit.uses, bool(breath.limit.recharge), breath.text) == (2, True, "A cone.")


def test_a_removed_ability_leaves_the_attacks_too(table):
    table.play("pc Ann hp=30", "add ghoul", "set Ghoul ability='paralysis: -'")
    assert "paralysis" not in table.play("attack Ghoul Ann claw attack=15 save=1")


def test_removing_what_is_not_there_is_refused(table):
    table.play("add ghoul")
    assert "Did you mean paralysis" in table.refuses("set Ghoul ability='paralisys: -'")


def test_a_dc_for_what_is_not_there_is_refused(table):
    table.play("add orc")
    assert "It has none" in table.refuses("set Orc ability='breath: -'")
    table.play(BREATH)
    assert "Did you mean breath" in table.refuses("set Orc ability='breth: dc 15'")


@pytest.mark.parametrize("kind", ["wight", "vampire"])
def test_energy_drain_is_changed_and_removed_like_any_other_ability(table, kind):
    table.play("pc Ann hp=90 level=9", f"add Foe from={kind}")
    table.play("set Foe ability='energy drain: dc 20'")
    assert table["Foe"].drain_dc == 20
    table.play("set Foe ability='energy drain: -'")
    assert "drain" not in table.play("attack Foe Ann slam attack=15")
    assert table["Ann"].negative_levels == 0


def test_a_lion_whose_pounce_is_removed_charges_with_one_attack(table):
    table.play("pc Ann hp=90", "add lion", "set Lion ability='pounce: -'")
    assert "can't pounce" in table.refuses("full Lion Ann charge")


def test_an_unknown_spell_is_named_when_it_is_used(table):
    table.play("pc Ann hp=9", "add orc", "set Orc ability='zap: casts firebal'")
    assert "No spell called firebal" in table.play("use Orc zap on=Ann")
