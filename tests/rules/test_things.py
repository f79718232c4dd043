"""Potions, scrolls, wands and counted things."""

import pytest

from tests.support import Table


@pytest.fixture
def party(table):
    table.play("pc Brom hp=40 class=barbarian6", "pc Mira hp=20 class=wizard5 int=20")
    return table


def test_a_potion_works_at_its_own_level_even_in_a_rage(party):
    party.play("give Brom 2 potions of cure moderate", "use Brom rage", "drain Brom dc=9")
    party.play("set Brom hp=10", "use Brom potion damage=9")
    assert party["Brom"].hp == 22
    assert party["Brom"].uses["potion of cure moderate wounds"] == 1


def test_a_harmful_potion_works_on_the_drinker_with_no_attack_roll(party):
    party.play("give Brom potion of inflict light wounds", "use Brom potion damage=5 save=1")
    assert party["Brom"].hp == 34


def test_a_wand_has_the_item_s_dc_and_not_its_user_s(party):
    party.play("give Mira wand of fireball charges=2", "add Orc x2 hp=40")
    party.play("use Mira wand on=Orc1,Orc2 damage=20 save=13,14")
    assert (party["Orc 1"].hp, party["Orc 2"].hp) == (20, 30)
    assert party["Mira"].uses == {"wand of fireball": 1}


def test_what_is_used_up_is_gone(party):
    party.play("give Mira scroll of mage armor", "give Mira scroll of shield")
    party.play("use Mira scroll of mage", "use Mira scroll")
    assert (party["Mira"].ac, party["Mira"].uses) == (18, {})


def test_another_caster_level_is_another_item(party):
    party.play("give Mira wand of magic missile", "give Mira wand of magic missile cl=5")
    assert list(party["Mira"].uses) == ["wand of magic missile", "wand of magic missile cl 5"]
    assert "5 or more" in party.refuses("give Mira wand of fireball cl=3")


def test_anything_else_is_counted(party):
    party.play("give party arrows x20", "give Mira arrow", "use Mira arrow", "take Mira arrows x5")
    party.play("take Brom arrows all", "rest 8h")
    assert party["Mira"].uses == {"arrows": 15}
    assert "arrows" not in party["Brom"].abilities
    assert "only 15" in party.refuses("take Mira arrows x16")


def test_a_mistyped_spell_is_refused(party):
    assert "fireball" in party.refuses("give Mira wand of firebal1")
    party.play("give Mira wand of wonder charges=7 plain")
    assert party["Mira"].uses == {"wand of wonder": 7}


def test_things_survive_a_party_file(party, tmp_path):
    path = tmp_path / "party.toml"
    party.play("give Mira wand of shield", "give Mira alchemist's fire x2", "use Mira wand")
    party.play(f"saveparty {path}", f"import {path}")
    later = Table(tmp_path / "later.jsonl")
    later.play(f"import {path}")
    assert later["Mira"].uses == party["Mira"].uses == {"wand of shield": 49, "alchemist's fire": 2}
    later.play("use Mira wand")
    assert later["Mira"].ac == 14


@pytest.mark.parametrize(
    ("foe", "hp"), [("type=undead", 25), ("type=outsider align=LE", 25), ("align=LE", 30)]
)
def test_holy_water_sears_only_the_unholy(table, foe, hp):
    table.play("pc Ann hp=9", f"add Foe hp=30 {foe}", "give Ann holy water x2")
    table.play("use Ann holy on=Foe hit=10 damage=5")
    assert (table["Foe"].hp, table["Ann"].uses) == (hp, {"holy water": 1})


def test_alchemists_fire_burns_twice_and_needs_no_target_to_be_counted(table):
    table.play("pc Ann hp=9", "add Foe hp=30", 'give Ann "alchemist\'s fire" x3')
    table.play("use Ann alch on=Foe hit=10 damage=5", "wait 3r damage=2", "use Ann alch")
    assert (table["Foe"].hp, table["Ann"].uses) == (23, {"alchemist's fire": 1})


@pytest.mark.parametrize("name", ["acid", "flasks of acid", "alchemists fire"])
def test_a_known_thing_goes_by_the_name_that_was_typed(table, name):
    table.play("pc Ann hp=9", "add Foe hp=30", f"give Ann {name} x2")
    table.play(f"use Ann {name} on=Foe hit=10 damage=5")
    assert (table["Foe"].hp, table["Ann"].uses) == (25, {name: 1})


def test_the_sheet_lists_gear_and_goods_are_counted_down(table):
    table.play('pc Ann fighter 1 gear="longsword, dagger x2"', "stow Ann longsword")
    assert "Gear: longsword (stowed), dagger x2" in table.play("sheet Ann")
    table.play("give Ann rope x2", "use Ann rope")
    assert table["Ann"].uses == {"rope": 1}
