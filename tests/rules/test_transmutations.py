"""Spells that change a weapon or a body."""

import pytest

from tests.rules.staging import figures

POST = "add Post hp=200 ac=20"


def dealt(table, line):
    before = table["Post"].hp
    table.play(line)
    return before - table["Post"].hp


def fighter(weapons):
    return f'pc Brom hp=40 level=8 attacks="{weapons}"'


@pytest.mark.parametrize(
    ("weapon", "to_hit", "to_damage"),
    [("longsword", 3, 3), ("masterwork longsword", 2, 3), ("+2 longsword", 1, 1)],
)
def test_an_enhancement_counts_only_above_the_weapons_own(table, weapon, to_hit, to_damage):
    table.play(fighter(f"{weapon} +5 1d8"), POST, "apply greater magic weapon Brom cl=12")
    assert dealt(table, f"attack Brom Post attack={14 - to_hit} damage=4") == 0
    assert dealt(table, f"attack Brom Post attack={15 - to_hit} damage=4") == 4 + to_damage


def test_magic_weapon_is_on_one_weapon_and_passes_reduction(table):
    table.play(fighter("club +5 1d6 or dagger +5 1d4"), f"{POST} dr=5/magic")
    assert "only club, dagger" in table.refuses("apply magic weapon Brom weapon=axe")
    table.play("apply magic weapon Brom weapon=dagger")
    assert dealt(table, "attack Brom Post club attack=15 damage=4") == 0
    assert dealt(table, "attack Brom Post dagger attack=15 damage=4") == 5


def test_magic_weapon_is_not_for_claws_and_magic_fang_is(table):
    table.play(fighter("claw +5 1d6"), POST)
    assert "no weapon" in table.refuses("apply magic weapon Brom")
    table.play("apply magic fang Brom")
    assert dealt(table, "attack Brom Post attack=14 damage=4") == 5


@pytest.mark.parametrize(("threat", "damage"), [("19-20", 8), ("17-20", 8)])
def test_keen_edge_doubles_a_threat_range_once(table, threat, damage):
    table.play(fighter(f"longsword +5 1d8/{threat}"), POST, "apply keen edge Brom")
    assert dealt(table, "attack Brom Post attack=17 confirm=19 damage=8") == damage
    assert "critical" in table.log
    assert "critical" not in table.play("attack Brom Post attack=16 confirm=19")


def test_a_blessed_weapon_confirms_against_evil(table):
    table.play(fighter("club +5 1d6"), f"{POST} align=CE dr=5/good", "apply bless weapon Brom")
    assert dealt(table, "attack Brom Post attack=20 confirm=1 damage=12") == 12


def test_shillelagh_and_flame_arrow_add_dice(table):
    table.play(fighter("club +5 1d6 or longbow +5 ranged 1d8"), POST)
    table.play("apply shillelagh Brom", "apply flame arrow Brom")
    assert dealt(table, "attack Brom Post club attack=14 damage=12") == 13
    assert dealt(table, "attack Brom Post longbow attack=15 damage=2,6") == 8


def test_a_disrupting_weapon_destroys_at_its_casters_dc(table):
    table.play(fighter("club +5 1d6"), f"{POST} type=undead level=9")
    table.play("pc Tor hp=40 class=cleric9 wis=20", "apply disrupting weapon Brom by=Tor")
    table.play("attack Brom Post attack=15 save=19")
    assert table["Post"].conditions == ["dead"]


def test_divine_power_gives_a_second_swing(table):
    table.play('pc Tor hp=40 class=cleric7 bab=5 attacks="club +5 1d6"', POST)
    table.play("apply divine power Tor cl=7")
    assert dealt(table, "full Tor Post attack=10,15 damage=1,1") == 8
    assert table["Tor"].temp_hp == 7


def test_righteous_might_grows_with_the_level(table):
    table.play("pc Tor hp=40 class=cleric12 align=LG", "apply righteous might Tor cl=12")
    table.play("dmg Tor 12")
    assert figures(table["Tor"], "str con ac hp") == [18, 14, 13, 62]


@pytest.mark.parametrize(("speed", "hasted"), [(20, 40), (40, 70)])
def test_haste_at_most_doubles_a_speed(table, speed, hasted):
    table.play(f"pc Brom hp=40 speed={speed}", "apply haste Brom")
    assert table["Brom"].speed == hasted


def test_polymorph_gives_the_body_and_keeps_the_hit_points(table):
    table.play("pc Brom hp=40 level=8 bab=8 ac=18 ac_parts=armor:8", POST, "dmg Brom 20")
    assert "Hit Dice" in table.refuses("apply polymorph Brom cl=1 creature=wolf")
    table.play("apply polymorph Brom cl=7 creature=wolf")
    assert figures(table["Brom"], "str dex con ac speed hp max_hp") == [13, 15, 15, 14, 50, 28, 40]
    assert dealt(table, "attack Brom Post attack=10 damage=3") == 0  # base attack 8 and Str 13
    assert dealt(table, "attack Brom Post attack=11 damage=3") == 4
    table.play("wait 7m")
    assert figures(table["Brom"], "str ac speed hp") == [10, 18, 30, 28]


def test_heat_metal_runs_its_seven_rounds(table):
    table.play(POST, "apply heat metal Post as=laden", "wait 7r damage=1,2,3,4,4")
    assert figures(table["Post"], "hp effects") == [186, []]


def test_blinking_spoils_attacks_spells_and_areas(table):
    table.play(fighter("club +15 1d6"), POST, "apply blink Post cl=9")
    assert dealt(table, "attack Brom Post attack=15 miss=51 damage=4") == 0
    assert dealt(table, "attack Brom Post attack=15 miss=50 damage=4") == 4
    assert dealt(table, "apply fireball Post damage=20") == 10
    table.play("apply slow Post by=Brom dc=30 miss=51")
    assert table["Post"].effects == ["blink"]


def test_only_force_reaches_the_ethereal(table):
    table.play(fighter("club +15 1d6"), POST, "apply ethereal jaunt Post")
    assert dealt(table, "attack Brom Post attack=15 damage=4") == 0
    assert dealt(table, "apply fireball Post by=Brom dc=30 damage=20") == 0
    assert "can't see" in table.refuses("apply magic missile Post by=Brom cl=1")
    table.play("apply see invisibility Brom")
    assert dealt(table, "apply magic missile Post by=Brom cl=1 damage=3") == 4


def test_gaseous_form_loses_its_armor(table):
    table.play("pc Brom hp=40 ac=19 dex=12", "apply gaseous form Brom")
    assert figures(table["Brom"], "ac speed") == [11, 10]


def test_goodberries_run_out(table):
    table.play("pc Fenn hp=40", "dmg Fenn 9", "apply goodberry Fenn damage=2")
    table.play("use Fenn goodberry", "use Fenn goodberry")
    assert figures(table["Fenn"], "hp abilities") == [33, []]


@pytest.mark.parametrize(("will", "wits"), [(20, 10), (2, 1)])
def test_baleful_polymorph_takes_the_mind_on_a_second_failure(table, will, wits):
    table.play(POST, f'apply baleful polymorph Post creature="dire rat" dc=15 save=2,{will}')
    assert figures(table["Post"], "dex int hp") == [17, wits, 200]


def test_quench_dispels_only_fire(table):
    table.play(POST, "apply fire shield Post as=warm cl=7", "apply mage armor Post")
    table.play("apply quench Post cl=5 check=13")
    assert table["Post"].effects == ["mage armor"]


def test_a_grown_animal_s_hide_adds_to_barkskin_and_not_to_touch(table):
    table.play("add Wolf", "apply animal growth Wolf cl=9", "apply barkskin Wolf cl=3")
    assert figures(table["Wolf"], "ac touch") == [16, 10]


def test_an_enlarged_archer_s_bow_deals_more(table):
    table.play(fighter("longbow +8 ranged 1d8"), POST, "apply enlarge person Brom")
    assert dealt(table, "attack Brom Post attack=19 damage=12") == 12


def test_magic_weapon_makes_up_no_damage_for_an_unknown_weapon(table):
    table.play("pc Brom hp=40 bab=8", POST, "apply magic weapon Brom")
    assert dealt(table, "attack Brom Post attack=11") == 0
    assert dealt(table, "attack Brom Post attack=11 damage=5") == 6


def test_heat_metal_is_named_on_its_target_for_all_seven_rounds(table):
    table.play(POST, "apply heat metal Post", "wait 6r")
    assert table["Post"].effects == ["heat metal"]
    table.play("wait 1r")
    assert table["Post"].effects == []


@pytest.mark.parametrize("dex", [8, 16])
def test_a_tree_keeps_its_saves(table, dex):
    table.play(f"pc Oak hp=20 class=druid3 wis=16 dex={dex} ref=4", "cast Oak tree shape")
    assert (table["Oak"].dex, table["Oak"].ref) == (0, 4)
