"""Sentences of the creatures' pages that only a second use, or an odd moment, brings out."""

import pytest

from tests.content.meeting import effects_on, meet


def _start(table):
    table.play("init Foe 20 Ann 10 Bo 5", "start")


def test_a_belker_in_smoke_form_is_gaseous(table):
    meet(table, "belker")
    _start(table)
    table.play("use Foe smoke form")
    assert table["Foe"].ac == 14
    assert "immune to grappling" in table.play("grapple Ann Foe attack=19 check=20,1")
    assert "can't enter water" in table.refuses("scene lit underwater")
    assert "gaseous" in table.refuses("use Foe smoke form")


def test_a_belker_engulfs_one_creature_and_only_as_smoke(table):
    meet(table, "belker")
    _start(table)
    assert "solid" in table.refuses("use Foe smoke claws on=Ann")
    table.play("use Foe smoke form", "use Foe smoke claws on=Ann save=1 damage=7")
    assert table["Ann"].hp == 193
    assert "no uses" in table.refuses("use Foe smoke claws on=Bo")
    table.play("next", "next", "next save=1 damage=5")
    assert table["Ann"].hp == 188
    table.play("use Foe smoke form", "use Foe smoke claws on=Bo save=1 damage=4")
    assert table["Bo"].hp == 96


def test_a_whirlwind_ejects_and_catches_without_an_action(table):
    meet(table, "djinni")
    _start(table)
    table.play("use Foe whirlwind on=Ann save=1,1", "next", "next", "next")
    table.play("use Foe whirlwind on=Ann as=eject", "use Foe whirlwind on=Bo save=1,1")
    assert "caught" in table["Bo"].conditions
    assert "caught" not in table["Ann"].conditions


def test_a_wooden_object_swims_and_a_sheet_flies(table):
    meet(table, "large animated object", "Animated Object")
    assert "fly 10 ft" in table.play("use Foe sheetlike", "sheet Foe")
    assert "grapple +10" in table.play("scene lit underwater", "sheet Foe")
    assert "grapple +8" in table.play("use Foe hardness as=stone", "sheet Foe")


@pytest.mark.parametrize("creature", ["remorhaz", "babau", "gray ooze"])
def test_what_ruins_a_blade_is_told_for_a_thrown_weapon(table, creature):
    meet(table, creature)
    table.play('set Ann attacks="javelin +30 ranged 1d6 or unarmed strike +30 1d3"')
    assert "was thrown" in table.play("attack Ann Foe javelin attack=15")
    assert "was thrown" not in table.play("attack Ann Foe unarmed attack=15")


def test_dispel_evil_ends_a_nightshades_aura_until_its_turn(table):
    meet(table, "nightwing")
    table.play("add Ghoul", "pc Cy cleric 15 wis=20", "init Foe 20 Cy 15 Ghoul 12 Ann 10 Bo 5")
    table.play("start", "use Foe aura on=Ghoul,Cy", "next", "cast Cy dispel evil")
    assert "desecration" in effects_on(table, "Cy")
    table.play("use Cy undo evil on=Foe")
    assert (table["Foe"].hp, table["Ghoul"].hp) == (144 - 34, 13)
    assert "= 26 vs AC" in table.play("attack Foe Ann attack=10")
    table.play(*["next"] * 4)
    assert table["Foe"].hp == 144


def test_cast_reaches_a_spell_like_ability_that_copies_no_spell(table):
    meet(table, "steam mephit")
    table.play("cast Foe boiling rain on=Ann save=1 damage=7")
    assert table["Ann"].hp == 193
    assert "no uses" in table.refuses("cast Foe boiling rain on=Ann")


def test_an_octopus_jets_once_a_round(table):
    meet(table, "giant octopus", "Octopus, Giant")
    _start(table)
    table.play("use Foe jet")
    assert "no uses" in table.refuses("use Foe jet")
