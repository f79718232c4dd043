"""Second castings, overlapping wards and exceptions on the pages of abjurations."""

import pytest


@pytest.fixture(autouse=True)
def _casters(table):
    table.play("pc Mira wizard 17 int=20 hp=90", "pc Tor cleric 17 wis=20 hp=90")
    table.play("pc Hex wizard 17 int=20 hp=150 align=CE", "set Hex side=foe", "add Ogre hp=200")
    table.play('pc Brom fighter 10 hp=90 attacks="longsword +13 1d8"')


def test_a_second_sanctuary_calls_for_a_save_of_its_own(table):
    table.play("cast Tor sanctuary on=Brom", "attack Ogre Brom save=20 attack=2")
    table.play("cast Tor sanctuary on=Brom")
    assert "Sanctuary stops Ogre" in table.play("attack Ogre Brom save=1")


def test_each_protection_bars_the_summoned_by_its_own_alignment(table):
    table.play("cast Tor protection from good on=Brom", "cast Tor protection from evil on=Brom")
    table.play("cast Hex summon monster ii creature=wolf")
    assert "recoils" in table.play("attack wolf Brom")


def test_a_second_protection_bars_one_that_was_attacked_under_the_first(table):
    table.play("cast Tor protection from evil on=Brom", "cast Hex summon monster ii creature=wolf")
    table.play("attack Brom wolf attack=1")
    assert "recoils" not in table.play("attack wolf Brom attack=2")
    table.play("cast Tor protection from evil on=Brom")
    assert "recoils" in table.play("attack wolf Brom")


@pytest.mark.parametrize(
    ("line", "is_turned"),
    [
        ("cast Hex horrid wilting on=Mira,Brom", True),
        ("cast Tor shield other on=Mira", True),
        ("cast Tor shield of faith on=Mira", False),
        ("cast Tor freedom of movement on=Mira", False),
        ("cast Tor water breathing on=Mira", False),
        ("cast Hex bull's strength on=Mira attack=19", False),
    ],
)
def test_spell_turning_goes_by_the_target_line_and_spares_touch_spells(table, line, is_turned):
    table.play("cast Mira spell turning")
    assert ("spell turning" in table.play(line).lower()) == is_turned


def test_a_foe_saves_against_undetectable_alignment(table):
    table.play("cast Tor undetectable alignment on=Ogre save=20")
    assert table["Ogre"].effects == []


def test_an_area_dispel_at_the_edge_of_a_zone_clears_only_that_part(table):
    table.play("cast Hex acid fog on=Brom,Mira", "cast Tor dispel magic on=Brom as=edge check=20")
    assert table["Brom"].effects == []
    assert "acid fog" in table["Mira"].effects


def test_resist_energy_protects_gear(table):
    table.play("give Brom longsword", 'add Ooze from="black pudding"')
    table.play("cast Mira resist energy on=Brom as=acid", "use Ooze corrosion on=Brom as=weapon")
    assert "destroyed" not in table.log
    assert table["Brom"].effects == ["resist energy"]


def test_the_anchored_are_not_sent_away_by_a_violet_beam(table):
    table.play("cast Mira dimensional anchor on=Ogre attack=19")
    table.play("cast Mira prismatic wall", "set Ogre immune=fire,acid,electricity")
    table.play("use Mira prismatic wall on=Ogre save=20,20,20,20,20,20,1")
    assert "on another plane" not in table["Ogre"].effects


def test_a_shell_is_centred_on_its_caster_whoever_is_named(table):
    table.play("cast Tor antilife shell on=Brom", "uncond Brom antilife shell")
    assert "recoils" in table.play("attack Ogre Tor")
