"""Elementals and mephits, and the ground, air and water in which they fight."""

import pytest

ANN = 'pc Ann hp=200 level=10 bab=10 attacks="longsword +30 1d8"'


def damage_of(table, attack, target="Ann"):
    before = table[target].hp
    table.play(f"{attack} attack=19 damage=5")
    return before - table[target].hp


@pytest.mark.parametrize(
    ("kind", "setting", "change"),
    [
        ("earth", [], 0),
        ("earth", ["cond Foe earthbound"], 1),
        ("earth", ["cond Foe earthbound", "cond Ann flying"], -4),
        ("earth", ["cond Ann swimming"], -4),
        ("earth", ["cond Foe earthbound", "cond Ann wading"], 1),
        ("water", [], -4),
        ("water", ["cond Foe swimming"], -4),
        ("water", ["cond Foe,Ann swimming"], 1),
        ("water", ["cond Foe swimming", "cond Ann flying"], 0),
    ],
)
def test_a_mastery_follows_where_both_stand(table, kind, setting, change):
    table.play(ANN, f'add Foe from="medium {kind} elemental"', *setting)
    printed = {"earth": 7, "water": 4}[kind]
    assert damage_of(table, "attack Foe Ann") == 5 + printed + change


def test_earth_mastery_counts_in_a_push(table):
    table.play(ANN, 'add Foe from="medium earth elemental"', "cond Ann swimming")
    assert "-4 (earth mastery)" in table.play("use Foe push on=Ann")


def test_air_mastery_hampers_only_a_flier(table):
    table.play(ANN, 'add Air from="medium air elemental"')
    assert damage_of(table, "attack Ann Air confirm=1", "Air") == 5
    table.play("cond Ann flying")
    assert damage_of(table, "attack Ann Air confirm=1", "Air") == 4
    assert "-1 (air mastery)" in table.log


@pytest.mark.parametrize("flies", [False, True])
def test_a_whirlwind_holds_all_but_a_flier(table, flies):
    table.play(ANN, "set Ann size=small", 'add Air from="medium air elemental"')
    table.play("use Air whirlwind on=Ann save=20,1")
    assert "can't attack" in table.refuses("attack Air Ann")
    assert "no opening" in table.refuses("aoo Ann Air moving")
    table.play(*["cond Ann flying"] * flies, "wait 1r damage=6 save=20")
    assert (table["Ann"].hp, "caught" in table["Ann"].conditions) == (194, not flies)


@pytest.mark.parametrize(
    ("kind", "use", "dc"),
    [("air", "whirlwind", 16), ("water", "vortex", 11), ("water", "vortex as=debris", 16)],
)
def test_casting_in_a_whirl_takes_concentration(table, kind, use, dc):
    table.play("pc Mira hp=50 class=wizard5 int=16", f'add Foe from="medium {kind} elemental"')
    table.play("set Mira size=small", "cond Foe swimming", f"use Foe {use} on=Mira save=20,1")
    assert f"vs DC {dc}" in table.play("cast Mira mage armor")


def test_a_water_elemental_needs_its_water(table):
    table.play(ANN, 'add Foe from="medium water elemental"', "use Foe bounds on=Ann")
    assert "out of the water" in table.refuses("use Foe vortex")
    assert "180 ft" in table.refuses("attack Foe Ann")


def test_a_fire_elemental_stays_dry_and_its_flames_can_be_put_out(table):
    table.play(ANN, 'add Fire from="medium fire elemental"', "cond Fire swimming")
    table.play("attack Fire Ann attack=15 save=1 duration=4")
    assert (table["Fire"].conditions, table["Ann"].conditions) == ([], ["burning"])
    table.play("use Ann put out")
    assert not table["Ann"].conditions


@pytest.mark.parametrize(
    ("kind", "setting", "healed"),
    [
        ("air", [], 2),
        ("salt", [], 0),
        ("salt", ["use Foe element"], 2),
        ("salt", ["use Foe element", "use Foe element"], 0),
        ("water", ["cond Foe wading"], 2),
        ("water", ["scene underwater"], 2),
    ],
)
def test_a_mephit_heals_only_in_its_element(table, kind, setting, healed):
    table.play(f'add Foe from="{kind} mephit"', "dmg Foe 8 sonic", *setting)
    before = table["Foe"].hp
    table.play("wait 1r")
    assert table["Foe"].hp == before + healed
