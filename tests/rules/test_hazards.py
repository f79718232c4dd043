"""Traps that are set, falls, the dangers of a place, and the scene."""

import pytest

from tracker.content.perils import perils
from tracker.system.folders import config_folder
from tracker.views.log import narrate_briefly

BROM = "pc Brom hp=40 level=5 con=10 ac=18 fort=5 ref=2"


def write(name, text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / name).write_text(text)


# Traps


def test_a_trap_that_is_only_sprung_leaves_nothing_behind(table):
    table.play(BROM, "trap Brom basic arrow attack=8 damage=5")
    assert table["Brom"].hp == 35
    assert list(table.now.creatures) == ["Brom"]


def test_a_traps_critical_hit_takes_its_weapons_multiplier(table):
    table.play(BROM, "trap Brom basic arrow attack=20 confirm=15 damage=17")
    assert table["Brom"].hp == 23


def test_trap_sense_is_a_bonus_to_ac(table):
    table.play("pc Vex hp=30 class=rogue6 ac=18", "trap Vex basic arrow attack=9 damage=5")
    assert table["Vex"].hp == 30


def test_damage_reduction_that_stops_the_needle_stops_its_poison(table):
    table.play(f"{BROM} dr=5/-", "trap Brom poison needle cr=2 attack=15 save=2")
    assert table["Brom"].con == 10
    assert not table["Brom"].effects


def test_a_name_of_several_traps_says_which_crs_there_are(table):
    table.play(BROM)
    assert "CR 2, 3, 4 or 5" in table.refuses("trap Brom pit trap")
    assert "and not 9" in table.refuses("trap Brom pit trap cr=9")
    assert "info traps" in table.refuses("trap Brom banana peel")


def test_one_who_leaves_before_the_onset_is_spared(table):
    table.play(BROM, "pc Ann hp=90 level=9", "trap party dropping ceiling", "uncond Brom dropping")
    table.play("wait 1r damage=42")
    assert (table["Brom"].hp, table["Ann"].hp) == (40, 48)


def test_a_flooded_room_starts_the_drowning_when_it_is_full(table):
    table.play(BROM, "trap Brom flooding room", "wait 24r check=1")
    assert table["Brom"].hp == 40
    table.play("wait 1r check=1")
    assert table["Brom"].hp == 0


def test_a_planned_trap_waits_outside_the_order_until_it_is_sprung(table):
    table.play(BROM, "plan hall trap pit cr=2", "plan hall orc", "bring hall", "start")
    assert sorted(table.now.order) == ["Brom", "Orc"]
    table.play("dmg foes 1", "trap Brom save=2 damage=12")
    assert table["Brom"].hp == 28
    assert "Pit Trap" not in table.now.creatures


def test_two_traps_that_are_set_under_one_name_are_told_apart(table):
    table.play(BROM, "add trap pit cr=2", "add trap pit cr=3")
    assert "(CR 3)" in table.refuses("trap Brom pit")
    table.play("trap Brom pit cr=3")
    assert list(table.now.creatures) == ["Brom", "Pit Trap"]


def test_a_fall_is_told_before_the_spikes(table):
    table.play(BROM)
    before = table.state
    table.play("trap Brom spiked pit cr=2 save=2 attack=15 damage=7,1,1")
    brief = narrate_briefly(before, table.session.journal.history.entries[-1].events)
    assert [line.text.rpartition(". ")[2] for line in brief[1:]] == ["40 → 33.", "33 → 30."]


def test_a_trap_that_is_never_found_gives_no_xp(table):
    table.play(BROM, "add trap pit cr=2")
    assert "No XP is due" in table.play("award")


def test_a_trap_that_strikes_each_round_has_a_turn_and_counts_once(table):
    table.play(BROM, "add Orc", "init Brom 20 Orc 10", "start", "trap Brom pendulum attack=2")
    assert table.now.order == ["Ceiling Pendulum", "Brom", "Orc"]
    assert "type trap NAMES" in table.play("next", "next")
    table.play("trap Brom attack=15 damage=4", "end")
    assert table["Brom"].hp == 28
    assert "Ceiling Pendulum" not in table.now.creatures
    assert [each.cr for each in table.state.defeats] == ["3"]


@pytest.mark.parametrize(("face", "hp", "is_set"), [(12, 30, False), (8, 30, True), (7, 18, False)])
def test_disabling_a_trap_springs_it_only_on_a_failure_by_5(table, face, hp, is_set):
    table.play('pc Vex hp=30 checks="disable device:8"', "add trap pit cr=2")
    table.play(f"disarm Vex pit check={face} save=2 damage=12")
    assert (table["Vex"].hp, "Pit Trap" in table.now.creatures) == (hp, is_set)
    assert bool(table.state.defeats) != is_set


def test_the_gms_own_trap_and_hazard_are_read_from_the_config_folder(table):
    write("traps.toml", '["bear trap"]\ncr = 1\ndoes = "strike {jaws +10 2d6}: entangled"\n')
    write("hazards.toml", '[nettles]\ndoes = "at-once: marked each turn: 1 piercing"\n')
    table.play(BROM, "trap Brom bear attack=10 damage=7", "hazard Brom nettles", "wait 2r")
    assert table["Brom"].hp == 30
    assert "entangled" in table["Brom"].conditions


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('does = "2d6 fier"', "kind of damage"),
        ('casts = "fireblal"', "no spell"),
        ('serach = 20\ndoes = "1d6"', "no key 'serach'"),
        ('search = "hard"\ndoes = "1d6"', "whole number"),
    ],
)
def test_a_broken_trap_is_refused_with_its_line(table, line, cause):
    write("traps.toml", f"[snare]\ncr = 1\n{line}\n")
    table.play(BROM)
    reason = table.refuses("trap Brom snare")
    assert "traps.toml, line 3" in reason
    assert cause in reason


# Falls


@pytest.mark.parametrize(
    ("words", "hp", "nonlethal"),
    [
        ("250 damage=20", 20, 0),
        ("30 jump check=2 damage=7,3", 33, 3),
        ("30 jump check=15 damage=4,3", 36, 3),
        ("30 soft damage=7,3", 33, 3),
        ("20 water", 40, 0),
        ("50 water damage=6,5", 34, 5),
        ("50 dive check=20", 40, 0),
        ("30 object=400 damage=24", 16, 0),
        ("30 object=40", 40, 0),
    ],
)
def test_how_a_fall_is_broken(table, words, hp, nonlethal):
    table.play(BROM, f"fall Brom {words}")
    assert (table["Brom"].hp, table["Brom"].nonlethal) == (hp, nonlethal)


def test_a_wall_shortens_a_monks_fall(table):
    table.play("pc Li hp=40 class=monk6")
    assert "1d6" in table.refuses("fall Li 40 wall damage=7")
    table.play("trap Li pit trap cr=2 wall save=1 damage=6")
    assert table["Li"].hp == 34


# Hazards


@pytest.mark.parametrize("name", perils("hazards").entries)
def test_every_hazard_takes_its_toll_and_ends_when_it_is_lifted(table, name):
    table.play("pc Ann hp=30 level=1 con=3 str=3 fort=-9 ref=-9")
    told = table.play(f'hazard Ann "{name}"', "wait 3r")
    hurt = table["Ann"].hp < 30 or table["Ann"].nonlethal or table["Ann"].con < 3
    assert hurt or table["Ann"].effects, told
    if table["Ann"].effects:
        table.play(f'uncond Ann "{name}"', "wait 4r")
        assert set(table["Ann"].effects) <= {"debilitated"}
    assert "a hazard" in table.play(f"info {name}")


@pytest.mark.parametrize(
    ("hazard", "time", "dice"),
    [
        ("cold", "1h", "save=6"),
        ("heat", "1h", "save=6"),
        ("drowning", "21r", "check=6"),
        ("suffocating", "21r", "check=6"),
        ("thirst", "35h", "check=6"),
        ("starvation", "4d", "check=6"),
        ("forced march", "1h", "check=8"),
        ("long swim", "1h", "check=16"),
        ("long run", "11r", "check=6"),
    ],
)
def test_endurance_is_just_enough_for_each_check_that_it_names(table, hazard, time, dice):
    table.play("pc Ann hp=40 level=1 fort=5 feats=Endurance", "pc Bob hp=40 level=1 fort=5")
    table.play(f'hazard party "{hazard}"', f"wait {time} {dice},{dice.partition('=')[2]}")
    ann, bob = table["Ann"], table["Bob"]
    assert (ann.hp, ann.nonlethal) == (40, 0)
    assert "winded" not in ann.conditions
    assert bob.hp < 40 or bob.nonlethal or "winded" in bob.conditions


def test_endurance_is_no_help_against_smoke(table):
    table.play(f"{BROM} feats=Endurance", "hazard Brom smoke save=9")
    assert "choking" in table["Brom"].conditions


def test_a_save_between_two_failures_keeps_smoke_from_hurting(table):
    table.play(BROM, "hazard Brom smoke save=2", "wait 2r save=19,2")
    assert table["Brom"].nonlethal == 0
    table.play("wait 2r save=2,2 damage=4,4")
    assert table["Brom"].nonlethal == 4


def test_magic_doesnt_heal_the_cold_but_heals_a_bruise(table):
    table.play(BROM, "hazard Brom cold", "wait 1h save=2 damage=5", "dmg Brom 3 nonlethal")
    table.play("heal Brom 20", "rest 9h save=" + ",".join(["20"] * 9))
    assert table["Brom"].nonlethal == 5
    assert "fatigued" in table["Brom"].conditions
    table.play("uncond Brom cold", "heal Brom 5")
    assert table["Brom"].conditions == []


def test_cold_kills_one_whom_it_has_knocked_out_and_never_exhausts(table):
    table.play("pc Ann hp=8 level=1", "hazard Ann cold", "wait 3h save=2,2,2 damage=6,6,5")
    assert (table["Ann"].hp, table["Ann"].nonlethal) == (3, 12)
    assert "exhausted" not in table["Ann"].conditions


def test_armor_makes_heat_harder_to_bear(table):
    table.play(f"{BROM} ac_parts=armor:8", "hazard Brom heat", "wait 1h save=13 damage=3")
    assert table["Brom"].nonlethal == 3


@pytest.mark.parametrize(
    ("spell", "hazard"), [("endure elements", "cold"), ("water breathing", "drowning")]
)
def test_a_spell_keeps_its_hazard_off(table, spell, hazard):
    table.play(
        BROM, f'apply "{spell}" Brom cl=5', f"hazard Brom {hazard}", "wait 2h save=1 check=1"
    )
    assert table["Brom"].conditions == []


def test_lava_burns_on_after_it_is_left_and_spares_the_resistant(table):
    table.play(BROM, "pc Ann hp=20 resist=fire:5", "hazard party lava damage=7")
    table.play("uncond Brom lava duration=2", "wait 5r damage=3,3,3")
    assert (table["Brom"].hp, table["Ann"].hp) == (27, 20)


@pytest.mark.parametrize("end", ["dmg Brom 1 fire", "dmg Brom 1 cold", "scene sunlight"])
def test_what_destroys_green_slime(table, end):
    table.play(BROM, "hazard Brom green slime damage=1", end)
    assert table["Brom"].effects == []
    assert [each.cr for each in table.state.defeats] == ["4"]


def test_a_hazard_that_is_named_twice_works_once(table):
    table.play(BROM, "hazard Brom acid damage=1", "hazard Brom acid", "wait 1r damage=1,1")
    assert table["Brom"].hp == 38


def test_in_a_fight_a_hazard_comes_as_its_bearers_turn_starts(table):
    table.play(BROM, "add Orc", "init Brom 20 Orc 10", "start", "hazard Brom acid damage=1")
    table.play("next damage=2", "next damage=3")
    assert table["Brom"].hp == 36


# The scene


@pytest.mark.parametrize(
    ("scene", "keys", "words", "hits"),
    [
        ("dark", "", "", False),
        ("dark", 'senses="low-light vision"', "", False),
        ("dark", "race=dwarf", "", True),
        ("dim", "race=elf", "", True),
        ("dark", "type=undead", "", True),
        ("dark", 'senses="darkvision 60 ft"', "range=70", False),
        ("dark", 'senses="darkvision 120 ft"', "range=70", True),
    ],
)
def test_who_can_see_to_shoot(table, scene, keys, words, hits):
    table.play(f'pc Ann hp=9 attacks="longbow +5 1d8" {keys}', "add Thug hp=20", f"scene {scene}")
    table.play(f"attack Ann Thug {words} attack=15 miss=90 damage=4")
    assert (table["Thug"].hp < 20) == hits


def test_there_is_no_sneak_attack_in_the_dark(table):
    table.play('pc Vex hp=9 class=rogue1 attacks="dagger +5 1d4"', "add Thug hp=20", "scene dark")
    table.play("attack Vex Thug flank attack=15 miss=1 damage=4,6")
    assert table["Thug"].hp == 16


def test_one_who_comes_into_the_sun_is_dazzled_too(table):
    table.play("scene sunlight", "add Orc")
    assert "dazzled" in table["Orc"].conditions


def test_a_vampire_that_gets_out_of_the_sun_lives(table):
    table.play("add Vampire", "scene sunlight", "scene dim", "wait 2r")
    assert table["Vampire"].conditions == []


def test_a_predicate_can_test_the_scene(table):
    table.play('pc Ann hp=9 attacks="club +0 1d6"', "add Thug hp=20 ac=12")
    write("abilities.toml", '[sunborn]\ndoes = "+2 attack if sunlight"\n')
    table.play("apply sunborn Ann", "attack Ann Thug attack=10 damage=1", "scene sunlight")
    table.play("attack Ann Thug attack=10 damage=2")
    assert table["Thug"].hp == 18


def test_under_water_nothing_is_thrown_and_fire_needs_spellcraft(table):
    table.play('pc Mira hp=20 class=wizard5 int=16 attacks="javelin +2 ranged 1d6"')
    table.play("add Thug hp=40", "scene underwater")
    assert "under water" in table.refuses("attack Mira Thug javelin")
    table.play("cast Mira burning hands on=Thug check=2 save=2 damage=10")
    table.play("cast Mira burning hands on=Thug check=20 save=2 damage=7")
    assert table["Thug"].hp == 33


def test_freedom_of_movement_swings_a_sword_under_water(table):
    table.play('pc Ann hp=9 attacks="longsword +0 1d8"', "add Thug hp=20", "scene underwater")
    table.play("apply freedom of movement Ann cl=7", "attack Ann Thug attack=10 damage=8")
    assert table["Thug"].hp == 12


def test_the_victims_may_be_named_last(table):
    table.play(
        "pc Ann hp=40", "pc Bo hp=40", "trap camouflaged pit Ann,Bo cr=1 save=1,1 damage=3,3"
    )
    table.play("hazard burning Ann damage=2")
    assert (table["Ann"].hp, table["Bo"].hp) == (35, 37)
