"""Enchantments, phantasms and necromancy. The figures are those of the SRD's pages."""

import pytest


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        "pc Mira hp=60 class=wizard17 int=20 bab=8 init=40 slots=9/9/9/9/9/9/9/9/9/9",
        'pc Tor hp=80 class=cleric9 wis=20 init=20 slots=9/9/9/9/9/9 attacks="mace +9 1d8"',
        "add Thug hp=40 level=4 type=humanoid init=-20",
    )


@pytest.mark.parametrize(
    ("face", "deed"),
    [
        (10, "attacks Mira"),
        (11, "acts normally"),
        (50, "babble"),
        (51, "flees from Mira"),
        (71, "attacks the nearest"),
    ],
)
def test_the_confused_roll_each_turn(table, face, deed):
    table.play("start", "cast Mira confusion on=Thug save=1", "next")
    assert deed in table.play(f"next chance={face}")


def test_the_confused_turn_on_an_attacker_once(table):
    table.play("start", "cond Thug confused", "next", "attack Tor Thug attack=1")
    assert "attacks Tor" in table.play("next chance=30")
    assert "babble" in table.play("next", "next", "next chance=30")


def test_a_charm_is_easier_to_resist_in_a_fight(table):
    table.play("start", "cast Mira charm person on=Thug save=11")
    assert table["Thug"].effects == []
    table.play("cast Mira charm person on=Thug save=10")
    assert table["Thug"].effects == ["charm person"]


def test_mass_charm_always_reaches_the_first_named(table):
    table.play("add Titan hp=300 level=40", "cast Mira mass charm monster on=Titan,Thug save=1,1")
    assert (table["Titan"].effects, table["Thug"].effects) == (["mass charm monster"], [])


def test_feeblemind_is_worse_for_a_wizard_and_past_dispelling(table):
    table.play("add Hexer hp=20 class=wizard3 int=18 will=4")
    table.play("cast Mira feeblemind on=Hexer save=19", "cast Mira dispel magic on=Hexer")
    assert (table["Hexer"].int, table["Hexer"].cha) == (1, 1)


def test_a_joke_is_lost_on_another_type(table):
    table.play("add Ogre hp=30 type=giant", "cast Mira hideous laughter on=Ogre save=13")
    table.play("cast Mira hideous laughter on=Thug save=13")
    assert (table["Ogre"].conditions, table["Thug"].conditions) == ([], ["prone", "dazed"])


def test_greater_command_gives_no_new_save_on_the_first_turn(table):
    table.play("start", "next", "cast Tor greater command on=Thug as=halt save=1", "next save=20")
    assert "dazed" in table["Thug"].conditions
    table.play("next", "next", "next save=20")
    assert "dazed" not in table["Thug"].conditions


def test_one_roll_dulls_all_three_scores(table):
    table.play("cast Mira touch of idiocy on=Thug attack=15 damage=4,1,1")
    assert [table["Thug"].int, table["Thug"].wis, table["Thug"].cha] == [6, 6, 6]


def test_calm_emotions_sets_courage_aside_until_a_wound(table):
    table.play("apply heroism Thug", "cast Tor calm emotions on=Thug save=1")
    assert table["Thug"].will == 0
    table.play("dmg Thug 1")
    assert table["Thug"].will == 2


@pytest.mark.parametrize(("saves", "hp"), [("19", 40), ("18,19", 30), ("18,18", None)])
def test_a_phantasmal_killer_takes_two_saves(table, saves, hp):
    table.play(f"cast Mira phantasmal killer on=Thug save={saves} damage=10")
    assert (None if "dead" in table["Thug"].conditions else table["Thug"].hp) == hp


def test_death_knell_lasts_ten_minutes_a_hit_die(table):
    table.play("dmg Thug 41", "cast Tor death knell on=Thug attack=15 save=1 damage=5", "wait 39m")
    assert "dead" in table["Thug"].conditions
    assert (table["Tor"].str, table["Tor"].temp_hp) == (12, 5)
    table.play("cast Tor flame strike on=Mira damage=60 save=20", "wait 1m")
    assert table["Tor"].str == 10


def test_poison_has_its_own_dc(table):
    # 10 + 4 + 5, at either save.
    table.play("cast Tor poison on=Thug attack=15 save=19", "wait 1m save=18 damage=3")
    assert table["Thug"].con == 7


def test_a_symbol_of_death_skips_those_too_hale_for_what_is_left(table):
    table.play("add Ogre hp=120", "add Runt hp=30")
    table.play("cast Mira symbol of death on=Ogre,Thug,Runt save=1,1,1")
    dead = [each for each in ("Ogre", "Thug", "Runt") if "dead" in table[each].conditions]
    assert dead == ["Ogre", "Runt"]


def test_contagion_strikes_at_once_and_then_daily(table):
    table.play("cast Tor contagion on=Thug as=red-ache attack=15 save=1 damage=2")
    table.play("wait 1d save=14 damage=3")
    assert table["Thug"].str == 5
    table.play("wait 2d save=15,15")
    assert "diseased" not in table["Thug"].conditions


def test_a_curse_of_idleness_rolls_only_in_a_fight(table):
    table.play("cast Tor bestow curse on=Thug as=actions attack=15 save=1", "wait 300d")
    table.play("start", "next", "next chance=50")
    assert "dazed" in table["Thug"].conditions


def test_chill_touch_holds_a_touch_for_each_level(table):
    table.play("pc Odo hp=9 class=wizard2 int=16 slots=4/3")
    table.play("cast Odo chill touch on=Thug attack=15 damage=4 save=1")
    table.play("use Odo chill touch on=Thug attack=15 damage=3 save=14")
    assert (table["Thug"].hp, table["Thug"].str) == (33, 9)
    table.refuses("use Odo chill touch on=Thug")


def test_eyebite_strikes_again_at_the_spells_dc(table):
    table.play("add Ogre hp=50 level=10 fort=1", "cast Mira eyebite on=Thug save=1")
    table.play("use Mira eyebite on=Ogre save=19")
    assert {"unconscious", "panicked", "sickened"} <= set(table["Thug"].conditions)
    assert table["Ogre"].conditions == ["sickened"]


def test_a_shadow_fireball_does_a_fifth_to_one_who_disbelieves(table):
    table.play("add Ogre hp=60")
    table.play("cast Mira shadow evocation as=fireball on=Thug,Ogre damage=30 save=19,19,20,19")
    assert (table["Thug"].hp, table["Ogre"].hp, table["Mira"].slots[5]) == (10, 54, 8)
    assert "level 4" in table.refuses('cast Mira shadow evocation as="cone of cold" on=Ogre')
    assert "as=" in table.refuses("cast Mira shadow evocation on=Ogre")


def test_animate_dead_makes_two_hit_dice_a_level(table):
    table.play("add Orc x3 hp=5", "cond orc* dead")
    assert "24 Hit Dice" in table.refuses('cast Tor animate dead on=orc* creature="ogre zombie"')
    table.play('cast Tor animate dead on=orc1,orc2 creature="ogre zombie"')
    assert sum(each["side"] == "ally" for each in table.now.creatures.values()) == 2


def test_a_symbol_waits_and_then_strikes_at_its_casters_dc(table):
    table.play("cast Mira symbol of fear", "wait 2d", "use Mira symbol of fear on=Thug save=20")
    table.play("set Thug will=1", "use Mira symbol of fear on=Thug save=19", "wait 16r")
    assert table["Thug"].conditions == ["panicked"]
    table.play("wait 1r")
    assert table["Thug"].conditions == []


def test_a_spectral_hand_helps_a_touch_spell(table):
    table.play("set Thug ac=20 touch=20", "cast Mira spectral hand damage=3")
    table.play("cast Mira shocking grasp on=Thug attack=10 damage=9")
    assert (table["Mira"].hp, table["Thug"].hp) == (57, 31)


def test_binding_gives_the_weak_no_save(table):
    table.play("cast Mira binding on=Thug as=slumber save=20")
    assert "unconscious" in table["Thug"].conditions


def test_a_shadow_web_seldom_holds_one_who_disbelieves(table):
    table.play("cast Mira shadow conjuration as=web on=Thug save=20,1 chance=21")
    assert table["Thug"].conditions == []
    table.play("cast Mira shadow conjuration as=web on=Thug save=20,1 chance=20")
    assert table["Thug"].conditions == ["entangled"]


def test_a_shadow_creature_has_a_fifth_of_its_hit_points(table):
    table.play('cast Mira shadow conjuration as="summon monster ii" creature=wolf')
    assert table["Fiendish Wolf"].hp == 13 // 5


def test_a_wound_to_one_of_the_calmed_frees_them_all(table):
    table.play("add Ogre hp=30", "cast Tor calm emotions on=Thug,Ogre save=1,1", "dmg Ogre 1")
    assert table["Thug"].effects == []


def test_a_command_must_be_heard_and_understood(table):
    table.play("add Dog hp=9 int=2", "cond Thug deafened")
    table.play("cast Tor greater command on=Dog,Thug as=halt save=1,1")
    assert (table["Dog"].conditions, table["Thug"].conditions) == ([], ["deafened"])


def test_one_creature_hypnotised_outside_a_fight_saves_at_minus_two(table):
    table.play("cast Mira hypnotism on=Thug damage=4 save=17")
    assert table["Thug"].conditions == ["fascinated"]


def test_a_symbol_of_stunning_takes_150_hit_points_of_creatures(table):
    table.play("add Giant hp=120", "cast Mira symbol of stunning on=Thug,Giant save=1,1")
    assert (table["Thug"].conditions, table["Giant"].conditions) == (["stunned"], [])


def test_a_mind_fog_clings_to_one_who_leaves_it(table):
    table.play("cast Mira mind fog on=Thug save=1", "uncond Thug mind fog duration=5", "wait 4r")
    assert table["Thug"].will == -10
    table.play("wait 1r")
    assert table["Thug"].will == 0
