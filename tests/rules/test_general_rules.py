"""Rules that no one spell or monster owns: hands, sight, actions, speeds and holds."""

import pytest

from rules.model.commands import MakeAttack
from tests.forecast.staging import played
from tests.support import SHARED, needs_shared

BROM = 'pc Brom hp=90 level=6 attacks="longsword +9/+4 1d8+3"'
MIRA = "pc Mira hp=40 class=wizard11 int=18"


def fight(table, *names):
    table.play(*(f"init {name} {20 - place}" for place, name in enumerate(names)), "start")


@pytest.mark.parametrize("causes", [["stunned"], ["panicked"], ["shaken", "frightened"]])
def test_a_dropped_weapon_costs_the_next_full_attack(table, causes):
    table.play(BROM, "add Dummy hp=200")
    fight(table, "Brom", "Dummy")
    assert "Brom drops what it holds" in table.play(*(f"cond Brom {each} 1r" for each in causes))
    table.play("next", "next")
    assert "dropped its weapon" in table.refuses("full Brom Dummy")
    assert "picks up the longsword" in table.play("attack Brom Dummy")
    table.play("next", "next", "full Brom Dummy")


def test_the_gm_may_say_that_the_weapon_is_back_in_hand(table):
    table.play(BROM, "add Dummy hp=200")
    fight(table, "Brom", "Dummy")
    table.play("cond Brom stunned", "uncond Brom stunned", "uncond Brom weaponless")
    table.play("full Brom Dummy")


def test_a_beast_and_the_merely_shaken_drop_nothing(table):
    table.play(BROM, "add wolf")
    fight(table, "Brom", "Wolf")
    assert "drops" not in table.play("cond Wolf stunned", "cond Brom shaken")


def test_a_spell_needs_its_target_seen_or_touched(table):
    table.play(MIRA, BROM, "add Thug hp=200", "cond Thug,Brom invisible")
    assert "can't see Thug" in table.refuses("cast Mira hold person on=Thug")
    assert "only if it can touch Brom" in table.play("cast Mira haste on=Brom")
    assert "see" not in table.play("cast Mira fireball on=Thug", "apply hold person Thug by=Mira")


def test_a_hovering_giant_s_cloud_hides_targets_and_snuffs_torches(table):
    table.play(MIRA, "add Roc hp=200 size=huge fly=80 feats=Hover", "add Thug hp=200")
    table.play("give Mira torch", "use Mira torch", "use Roc hover")
    assert "open flame" in table["Mira"].effects
    table.play("use Roc cloud on=Mira,Thug")
    assert "open flame" not in table["Mira"].effects
    assert "can't see Thug" in table.refuses("cast Mira magic missile on=Thug range=25 check=20")
    table.play("cast Mira magic missile on=Thug range=20 check=20")
    assert table["Thug"].hp < 200


def test_a_foe_saves_against_a_harmless_spell_and_a_friend_doesnt(table):
    table.play(MIRA, BROM, "add Thug hp=20", "add Imp hp=20 sr=40")
    table.play("cast Mira haste on=Brom,Thug,Imp save=20")
    assert ["haste" in table[each].effects for each in ("Brom", "Thug", "Imp")] == [1, 0, 0]
    table.play("cast Mira haste on=Thug save=1")
    assert "haste" in table["Thug"].effects


def test_a_foe_saves_only_once_where_the_spell_has_its_own_save(table):
    table.play("pc Kai class=cleric9 wis=18", "add Thug hp=20")
    assert table.play("cast Kai neutralize poison on=Thug save=1").count("Will save") == 1


def test_haste_and_slow_change_every_speed(table):
    table.play("add Duck hp=5 speed=10 fly=60 swim=20", "apply haste Duck")
    assert "20 ft., fly 90 ft., swim 40 ft." in table.play("sheet Duck")
    table.play("uncond Duck haste", "apply slow Duck")
    assert "5 ft., fly 30 ft., swim 10 ft." in table.play("sheet Duck")


def test_the_fly_spell_gives_a_speed_to_one_who_has_none_better(table):
    table.play(BROM, "add eagle", "apply fly Brom,Eagle", "apply haste Brom")
    assert "60 ft., fly 90 ft., grapple" in table.play("sheet Brom")
    assert "fly 80 ft." in table.play("sheet Eagle")


def test_a_form_brings_its_speeds(table):
    table.play(MIRA, "cast Mira polymorph on=Mira creature=eagle")
    assert "10 ft., fly 80 ft." in table.play("sheet Mira")


def test_a_flier_doesnt_fall_up(table):
    table.play("add eagle", "apply reverse gravity Eagle cl=14")
    assert not table["Eagle"].effects


def test_hovering_and_a_wingover_cost_flying_speed(table):
    table.play('add Bat hp=9 fly=80 feats="Hover, Wingover"', "use Bat wingover")
    assert "fly 70 ft." in table.play("sheet Bat")
    table.play("wait 1r", "use Bat hover")
    assert "fly 40 ft." in table.play("sheet Bat")
    assert "320 ft." in table.play("sprint Bat")


@needs_shared
def test_an_imported_block_has_its_other_speeds(table):
    table.session.run(f"library add {SHARED}/srd/monsters/monsters-di-do.md")
    table.play("add dire bat")
    assert "20 ft., fly 40 ft." in table.play("sheet DireBat")


@pytest.mark.parametrize("cause", ["apply slow Mira", "cond Mira staggered"])
@pytest.mark.parametrize(
    "second", ["attack Mira Dummy +1 1d4", "cast Mira shield", "trip Mira Dummy"]
)
def test_one_action_a_round(table, cause, second):
    table.play(MIRA, "add Dummy hp=200", cause)
    fight(table, "Mira", "Dummy")
    table.play("cast Mira mage armor")
    assert "its one action" in table.refuses(second)
    table.play(f"{second} anyway", "next", "next", "cast Mira magic missile on=Dummy")


def test_a_zombie_attacks_once_and_still_takes_an_opportunity(table):
    table.play(BROM, 'add Husk from="ogre zombie"')
    fight(table, "Husk", "Brom")
    table.play("attack Husk Brom attack=2")
    assert "its one action" in table.refuses("attack Husk Brom")
    table.play("aoo Husk Brom attack=2", "next", "next", "attack Husk Brom attack=2")


def test_a_quickened_spell_is_no_second_action(table):
    table.play(MIRA, "add Dummy hp=200", "apply slow Mira")
    fight(table, "Mira", "Dummy")
    table.play("cast Mira mage armor", "cast Mira shield meta=quicken")
    assert "shield" in table["Mira"].effects


def test_a_grab_with_one_limb_is_at_minus_20_and_leaves_the_rest_free(table):
    table.play(BROM, "add owlbear", "attack Owlbear Brom claw limb attack=15 check=15,10")
    assert "grappling" not in table["Brom"].conditions
    table.play("attack Owlbear Brom claw limb attack=15 check=20,1")
    assert "grappling" in table["Brom"].conditions
    assert "grappling" not in table["Owlbear"].conditions
    table.play("escape Brom check=10,15")
    assert "grappling" not in table["Brom"].conditions


def test_turning_on_another_leaves_the_hold_to_one_limb(table):
    table.play(BROM, MIRA, "add owlbear", "attack Owlbear Brom claw attack=15 check=20,1")
    assert "grappling" in table["Owlbear"].conditions
    table.play("attack Owlbear Mira bite attack=2")
    assert "grappling" not in table["Owlbear"].conditions
    assert "grappling" in table["Brom"].conditions
    table.play("escape Brom check=10,15")
    assert "grappling" not in table["Brom"].conditions


def test_a_flurry_takes_its_weapons_in_turn(table):
    table.play("pc Kai class=monk9 gear=kama", "add Dummy hp=200 ac=1")
    table.play("full Kai Dummy flurry and kama flurry attack=10,10,10 damage=1,1,1")
    assert "kama flurry of blows" in table.log
    assert table["Dummy"].hp == 197


def test_a_third_weapon_is_another_off_hand(table):
    arms = 'gear="longsword, dagger, club" feats="Multiweapon Fighting"'
    table.play(f"add Tri hp=9 {arms}", "add Dummy hp=200 ac=1")
    table.play("full Tri Dummy longsword and dagger and club attack=10,10,10 damage=1,1,1")
    assert table["Dummy"].hp == 197


def test_a_rage_is_told_to_bar_a_command_word(table):
    table.play("pc Grom class=barbarian4", "give Grom horn of blasting", "add Dummy hp=200")
    assert "command word" in table.play("use Grom rage", "use Grom horn on=Dummy chance=99")


def test_only_a_rogue_finds_a_hard_trap(table):
    table.play("pc Vex class=rogue9 int=18", "pc Tor class=fighter9 race=dwarf int=18")
    assert "these find none: Tor." in table.play("check Vex,Tor search 21 check=20,20")
    assert "find none" not in table.play("check Tor search 20 check=20")
    assert "find none" not in table.play("check Tor search 21 stone check=20")


def test_rest_tells_who_cant_sleep_in_their_armor(table):
    table.play(
        "pc Ann class=fighter1 gear=breastplate",
        "pc Bo class=fighter1 gear=breastplate feats=Endurance",
        'pc Cy class=fighter1 gear="full plate" feats=Endurance',
    )
    assert "fatigued for a day: Ann, Cy." in table.play("rest")


def test_a_ghost_flies(table):
    table.play('add Shade from="ghost ogre"')
    assert "fly 30 ft." in table.play("sheet Shade")


def test_a_forecast_picks_a_dropped_weapon_up_and_fights_on(table):
    table.play(BROM, 'add Post hp=60 attacks="slam +0 1"')
    fight(table, "Brom", "Post")
    table.play("cond Brom stunned 1r")
    ((field, _),) = played(table.state)
    blows = [each for each, _ in field.log if isinstance(each, MakeAttack)]
    own = [each.full for each in blows if each.attackers == (table.creature("Brom").id,)]
    assert own[:2] == [False, True]


@pytest.mark.parametrize(
    ("setting", "words", "bar"),
    [
        ("cond Foe invisible", "", "total concealment"),
        ("cond Ann blinded", "", "total concealment"),
        ("cond Foe shaken", "cover", "cover"),
        ("apply displacement Foe cl=5", "", None),
    ],
)
def test_cover_and_total_concealment_bar_an_attack_of_opportunity(table, setting, words, bar):
    table.play('pc Ann hp=30 attacks="longsword +5 1d8"', "add Foe from=- hp=30", setting)
    if bar:
        assert f"has {bar}," in table.refuses(f"aoo Ann Foe {words}")
    else:
        table.play("aoo Ann Foe attack=19 confirm=1 miss=1 damage=4")
        assert table["Foe"].hp == 26
