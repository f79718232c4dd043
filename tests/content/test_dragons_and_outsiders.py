"""What dragons, outsiders, lycanthropes and the undead do besides their blows."""

import pytest

from tests.content.meeting import meet
from tests.content.test_fine_print import ANN, install
from tests.support import needs_shared


def effects(table, name):
    return {each.name for each in table.creature(name).effects}


def test_corrupt_water_gives_each_potion_its_own_save(table):
    table.play(ANN, "give Ann potion of cure light wounds x3", "give Ann tanglefoot bag")
    table.play('add Black from="adult black dragon"', "use Black corrupt on=Ann save=1,20,1")
    assert "potion of cure light wounds: 1 left" in table.log
    assert "tanglefoot" not in table.log


@pytest.fixture
def bitten(table):
    table.play(ANN, 'add Wolf from="orc werewolf hybrid form"')
    table.play("pc Cleric class=cleric12 wis=20", "pc Druid class=druid12 wis=20")
    table.play("attack Wolf Ann bite attack=19 save=1")
    return table


@pytest.mark.parametrize(
    ("cure", "works"),
    [
        (["cast Cleric remove disease on=Ann"], True),
        (["cast Druid remove disease on=Ann"], False),
        (["apply heal Ann cl=11"], False),
        (["wait 4d", "apply heal Ann cl=20"], False),
        (["apply remove curse Ann cl=20"], False),
        (["cond Ann full-moon", "apply remove curse Ann cl=5 save=20"], True),
        (["cond Ann full-moon", "apply remove curse Ann cl=5 save=1"], False),
        (["use Ann belladonna save=20,20"], True),
        (["use Ann belladonna save=1,20"], False),
    ],
)
def test_only_its_own_cures_lift_lycanthropy(bitten, cure, works):
    bitten.play(*cure)
    assert ("lycanthropy" not in effects(bitten, "Ann")) == works


def test_belladonna_is_poison_and_gives_one_chance(bitten):
    assert "3 Str damage" in bitten.play("use Ann belladonna save=1,1 damage=3")
    assert "belladonna" in bitten.refuses("use Ann belladonna")


def test_a_vampire_is_kept_at_bay_and_a_stake_slays_it_until_drawn(table):
    table.play(ANN, 'add Spawn from="vampire spawn"', "use Spawn recoil on=Ann")
    assert "within reach" in table.refuses("attack Spawn Ann")
    table.play("use Spawn stake")
    assert "dead" in table["Spawn"].conditions
    table.play("use Spawn stake", "wait 1r")
    assert "dead" not in table["Spawn"].conditions


def test_running_water_destroys_a_vampire_in_three_rounds(table):
    table.play('add Spawn from="vampire spawn"', "use Spawn running water", "wait 1r")
    assert table["Spawn"].hp == 20
    table.play("wait 2r")
    assert "dead" in table["Spawn"].conditions


def test_a_vampire_that_reaches_its_coffin_is_helpless_for_an_hour(table):
    table.play('add Spawn from="vampire spawn"', "dmg Spawn 50 fire", "use Spawn reach coffin")
    table.play("wait 59m")
    assert (table["Spawn"].hp, "helpless" in table["Spawn"].conditions) == (0, True)
    table.play("wait 2h")
    assert table["Spawn"].hp == 29


def test_mummy_rot_leaves_dust(table):
    table.play("pc Ann hp=50 con=6 level=5", "add Mummy", "attack Mummy Ann attack=19 save=1")
    table.play("wait 1m damage=6")
    assert "dust" in table.refuses("apply raise-dead Ann cl=9")


def test_an_allips_mind_hurts_whoever_would_charm_it(table):
    table.play("add Allip", "add Succubus")
    assert "Succubus takes 3 Wis" in table.play("cast Succubus charm monster on=Allip damage=3")


def test_holy_ground_and_a_desecrating_aura_cancel(table):
    table.play("add Nightwalker", "add Ghoul", "use Nightwalker desecrating on=Ghoul")
    table.play("apply consecrate Nightwalker,Ghoul cl=5")
    assert (table["Nightwalker"].hp, table["Ghoul"].hp) == (178 - 42, 13)
    assert "= 12 vs AC" in table.play("attack Ghoul Nightwalker attack=10")
    table.play("uncond Nightwalker,Ghoul consecrate")
    assert (table["Nightwalker"].hp, table["Ghoul"].hp) == (178, 17)


@pytest.mark.parametrize("blow", [None, "cond C stunned 1r", "dmg B 500"])
def test_three_vrocks_must_finish_their_dance(table, blow):
    table.play(ANN, *(f"add {name} from=vrock" for name in "ABC"))
    assert "two other vrocks" in table.refuses("use A dance on=B")
    table.play("use A dance on=B,C", *filter(None, [blow]), "wait 3r")
    if blow:
        assert "no ability" in table.refuses("use A wave on=Ann")
    else:
        table.play("use A wave on=Ann,B save=20 damage=60")
        assert (table["Ann"].hp, table["B"].hp) == (170, 115)


@pytest.mark.parametrize(("check", "hp"), [(1, 196), (20, 200)])
def test_quills_are_drawn_one_at_a_time(table, check, hp):
    table.play(
        ANN, "pc Bob hp=9 checks=heal:10", "add Howler", *["use Howler quills on=Ann save=1"] * 2
    )
    table.play(f"use Ann draw quill on=Bob check={check} damage=4")
    assert (table["Ann"].hp, len(table.creature("Ann").effects)) == (hp, 1)


@pytest.mark.slow
@needs_shared
def test_a_homunculus_shares_its_masters_fate(table):
    install("Homunculus")
    table.play(ANN, "add A from=homunculus", "use A bond on=Ann", "dmg A 50 damage=7")
    assert table["Ann"].hp == 193
    table.play("add B from=homunculus", "use B bond on=Ann", "dmg Ann 500")
    assert "dead" in table["B"].conditions


@pytest.mark.slow
@needs_shared
def test_demons_harm_what_their_foes_wear_and_hold(table):
    install("Demon")
    table.play("pc Ann hp=200 class=fighter10 str=18", "give Ann longsword", "give Ann leather")
    table.play("add Babau", "add Bebilith", "attack Ann Babau attack=18 damage=1,3")
    assert "longsword takes 3 past hardness 0" in table.log
    assert "is destroyed" in table.play("full Bebilith Ann attack=1,15,15")


def test_a_mummy_lords_brooch_soaks_missiles(table):
    table.play('add Lord from="mummy lord"', "apply magic missile Lord cl=9")
    assert table["Lord"].hp == 97


def test_a_shadow_hides_best_in_dim_light(table):
    table.play("add Shadow")
    assert "= 14" in table.play("check Shadow hide check=10")
    assert "= 22" in table.play("scene dim", "check Shadow hide check=10")


def test_the_flames_of_a_magic_sword_slow_a_flesh_golem(table):
    table.play(ANN, "give Ann +1 flaming longsword", 'add Golem from="flesh golem"')
    table.play("attack Ann Golem flaming attack=15")
    assert "slow" in effects(table, "Golem")


def test_a_light_ray_has_a_reach(table):
    table.play(ANN, 'add Lantern from="lantern archon"')
    assert "30 ft" in table.refuses("attack Lantern Ann range=35")


@pytest.mark.slow
@needs_shared
def test_a_nightmares_smoke_hides_it_wholly_from_afar(table):
    install("Nightmare")
    table.play(ANN, "add Nightmare")
    assert "needs 80 or less" in table.play("attack Ann Nightmare attack=15")
    assert "needs 50 or less" in table.play("attack Ann Nightmare attack=15 range=10")


@pytest.mark.slow
@needs_shared
def test_a_hellcat_glows_in_the_dark_to_30_feet(table):
    install("Devil")
    table.play('pc Ann hp=9 attacks="longbow +30 ranged 1d8"', "add Hellcat", "scene dark")
    assert "concealment" not in table.play("attack Ann Hellcat attack=15 range=30")
    assert "concealment" in table.play("attack Ann Hellcat attack=15 range=35")


@pytest.mark.slow
@needs_shared
def test_freezing_fog_trips_all_but_its_dragon(table):
    install("Dragon, True")
    table.play(ANN, 'add White from="old white dragon"')
    table.play("use White freezing on=Ann,White save=20")
    table.play("use White rime on=Ann,White check=1 save=1")
    assert ["prone" in table[name].conditions for name in ("Ann", "White")] == [True, False]


def test_an_aura_is_told_only_while_it_could_reach_someone(table):
    table.play(ANN, "add Spectre", "init Spectre 30 Ann 1")
    assert "unnatural aura" not in table.play("start")
    table.play("ally Rex from=wolf", "init Rex 2")
    assert "unnatural aura" in table.play("next", "next", "next")
    table.play("use Spectre unnatural on=Rex")
    assert "unnatural aura" not in table.play("next", "next", "next")


def test_a_crush_says_that_it_pins(table):
    meet(table, "adult red dragon", "Dragon, True")
    table.play("add Kobold")
    assert "It is pinned" in table.play("use Foe crush on=Kobold save=1")


def test_freedom_of_movement_stops_a_copper_dragons_gas(table):
    meet(table, "adult copper dragon", "Dragon, True")
    table.play("apply freedom of movement Bo cl=7", "use Foe slow gas on=Ann,Bo save=1")
    assert ("slow" in effects(table, "Ann"), "slow" in effects(table, "Bo")) == (True, False)


def test_an_angels_aura_is_dispelled_for_all_and_is_back_on_its_turn(table):
    meet(table, "planetar angel", "Angel")
    table.play("init Foe 1", "init Ann 9", "init Bo 5", "start", "use Foe protective aura on=Ann")
    table.play("apply greater dispel magic Foe cl=20 check=20,20,20")
    assert effects(table, "Foe") == effects(table, "Ann") == set()
    table.play("next", "next")
    assert {"protective aura", "true seeing"} <= effects(table, "Foe")


def test_a_second_slow_does_not_cut_the_first_short(table):
    meet(table, "ice devil", "Devil")
    table.play(*(f"attack Foe Ann spear attack=15 save=1 duration={n}" for n in (6, 1)), "wait 3r")
    assert "slow" in effects(table, "Ann")


def test_magical_darkness_hides_a_hellcats_glow(table):
    meet(table, "hellcat", "Devil")
    table.play("scene dark")
    assert "faint glow" in effects(table, "Foe")
    table.play("apply darkness Foe cl=3")
    assert "faint glow" not in effects(table, "Foe")


def test_a_whirlwind_spares_the_large_and_can_be_stopped(table):
    meet(table, "small air elemental", "Elemental")
    table.play("use Foe whirlwind on=Ann")
    assert not effects(table, "Ann")
    table.play("use Foe whirlwind as=stop")
    assert not effects(table, "Foe")


def test_an_allips_touch_breaks_its_babble(table):
    meet(table, "allip")
    table.play("use Foe babble on=Ann,Bo save=1,1", "attack Foe Ann attack=15")
    assert ["fascinated" in table[name].conditions for name in ("Ann", "Bo")] == [False, True]


def test_a_nalfeshnees_nimbus_bursts_on_those_who_are_near_a_round_later(table):
    meet(table, "nalfeshnee", "Demon")
    table.play("use Foe smite")
    assert table.refuses("use Foe burst on=Ann")
    table.play("wait 1r", "use Foe burst on=Ann save=1")
    assert "dazed" in table["Ann"].conditions
    assert table.refuses("use Foe burst on=Bo")
