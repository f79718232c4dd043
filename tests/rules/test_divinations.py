"""Divinations and universal spells. The figures are those of the SRD's pages."""

import pytest


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        'pc Mira wizard 17 int=20 hp=90 gear="dagger, longbow" slots=9/9/9/9/9/9/9/9/9/9',
        "pc Tor cleric 5 wis=18 align=CG",
        "add Ogg from=ogre hp=200",
    )


def test_a_second_true_strike_is_not_saved_for_a_later_attack(table):
    table.play("cast Mira true strike", "cast Mira true strike", "attack Mira Ogg attack=5")
    assert table["Mira"].effects == []


@pytest.mark.parametrize("blinker", ["Mira", "Ogg"])
def test_true_strike_leaves_the_ethereal_part_of_a_blink(table, blinker):
    table.play(f"apply blink {blinker} cl=9", "cast Mira true strike")
    assert "needs 80 or less, fails" in table.play("attack Mira Ogg attack=5 miss=81")


@pytest.mark.parametrize(("feet", "is_fooled"), [(120, False), (125, True)])
def test_true_seeing_tells_mirror_images_apart_within_its_range(table, feet, is_fooled):
    table.play("apply mirror image Ogg cl=9", "cast Mira true seeing on=Mira")
    assert ("an image" in table.play(f"attack Mira Ogg longbow range={feet} miss=99")) == is_fooled


def test_a_blinking_attacker_has_no_bonus_against_true_seeing(table):
    table.play("apply blink Ogg cl=9", "cast Mira true seeing on=Mira")
    assert "= 18 vs" in table.play("attack Ogg Mira attack=10")


def test_the_subject_of_foresight_is_ready_once_warned(table):
    table.play("cast Mira foresight on=Tor", "use Tor warned in time", "start surprise=Ogg")
    assert (table["Tor"].conditions, table["Tor"].ac) == ([], 10)


@pytest.mark.parametrize("spell", ["foresight", "find the path"])
def test_a_foe_may_resist_a_harmless_divination(table, spell):
    assert "Ogg resists" in table.play("set Ogg sr=50", f"cast Mira {spell} on=Ogg anyway")


@pytest.mark.parametrize(("career", "is_stunned"), [("cleric", True), ("paladin", False)])
def test_a_paladin_has_no_aura_of_law(table, career, is_stunned):
    table.play(f'add Sir from=orc class="{career} 11" align=LG', "cast Tor detect law on=Sir")
    assert ("stunned" in table.play("wait 1r")) == is_stunned


def test_the_gm_may_name_an_overwhelming_item_or_spell(table):
    assert "stunned" in table.play("cast Tor detect evil as=overwhelming", "wait 1r")


def test_mind_blank_foils_discern_location(table):
    table.play("apply mind blank Ogg cl=15")
    assert "answer" not in table.play("cast Mira discern location on=Ogg")


def test_what_another_plane_does_to_the_mind_is_not_dispelled(table):
    table.play("cast Mira contact other plane check=1")
    table.play("pc Eld wizard 17 int=20", "cast Eld dispel magic on=Mira check=20")
    assert table["Mira"].effects == ["contact other plane"]


def test_detect_magic_can_be_made_permanent(table):
    table.play("cast Mira detect magic", 'cast Mira permanency as="detect magic"')
    table.play("cast Mira true strike", "wait 1d")
    assert table["Mira"].effects == ["detect magic"]
