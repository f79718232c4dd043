"""Narrow sentences of the transmutation spells, played as their pages have them."""

import pytest


@pytest.fixture(autouse=True)
def party(table):
    table.play(
        'pc Mira wizard 17 int=20 feats="Silent Spell, Still Spell"',
        "pc Dru druid 15 wis=20",
        'pc Brom fighter 8 hp=90 gear="javelin, shuriken"',
        "add Og from=ogre 200",
    )


def test_etherealness_takes_its_caster_unnamed(table):
    table.play("cast Mira etherealness on=Brom")
    assert table["Mira"].effects == table["Brom"].effects == ["etherealness"]


def test_etherealness_takes_one_companion_for_three_levels(table):
    table.play("ally wolf x6", "cast Mira etherealness on=w1-6")
    assert [bool(table[f"Wolf {n}"].effects) for n in (5, 6)] == [True, False]


def test_a_cloud_handles_no_material_or_focus(table):
    table.play("cast Mira gaseous form on=Mira")
    fireball = "cast Mira fireball on=Og meta=silent,still"
    assert "material component" in table.refuses(fireball)
    table.play('set Mira feats="Silent Spell, Still Spell, Eschew Materials"', fireball)
    assert table["Og"].hp < 200
    assert "a focus" in table.refuses("cast Mira mage armor on=Mira meta=silent,still")


def test_feather_fall_passes_over_a_flyer(table):
    table.play("cast Mira fly on=Brom", "cast Mira feather fall on=Brom")
    assert table["Brom"].effects == ["fly"]


def test_feather_fall_halves_an_object_and_drops_its_height(table):
    table.play("cast Mira feather fall on=Brom as=object", "fall Brom 100 object=800 damage=20")
    assert "4d6" in table.log
    assert (table["Brom"].hp, table["Brom"].effects) == (80, [])


def test_a_javelin_is_no_ammunition(table):
    assert "no weapon" in table.refuses("cast Mira flame arrow on=Og")


@pytest.mark.parametrize("spell", ["keen edge", "greater magic weapon"])
def test_shuriken_are_spent_as_arrows_are(table, spell):
    table.play(f"cast Mira {spell} on=Brom weapon=shuriken")
    assert "49 shots left" in table.play("attack Brom Og shuriken")


def test_a_liveoak_falls_as_a_treant_does(table):
    table.play("cast Dru liveoak", "dmg treant 45 fire save=20")
    assert "dying" in table["Treant"].conditions


@pytest.mark.parametrize("ending", ["cast Mira dispel magic on=treant check=20", "wait 15d"])
def test_a_liveoak_takes_root_when_its_spell_ends(table, ending):
    table.play("cast Dru liveoak", ending)
    assert "rooted" in table.refuses("attack treant Og")
