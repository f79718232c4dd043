"""Release 1 wrote or read all that is in the folder `release-1`. Never edit those files."""

import shutil
from pathlib import Path

import pytest

from tests.support import Table
from tracker.system.folders import config_folder, data_folder

SAVED = Path(__file__).with_name("release-1")
HIT = "attack=15"


@pytest.fixture
def ann(table):
    """A campaign with one character, and release 1's library and effects."""
    shutil.copytree(SAVED / "library", data_folder() / "library")
    config_folder().mkdir(parents=True)
    shutil.copy(SAVED / "effects.toml", config_folder())
    table.play("pc Ann 90 level=6")
    return table


def opened(name, tmp_path):
    return Table(Path(shutil.copy(SAVED / name, tmp_path)))


# The library


@pytest.mark.parametrize(
    ("name", "hp", "ac"),
    [
        ("Barrow Lord", 26, 15),
        ("Bridge Hulk", 63, 16),
        ("Crypt Gnawer", 13, 14),
        ("Ember Sprite", 13, 20),
        ("Fen Adder", 16, 16),
        ("Gloom", 19, 13),
        ("Marsh Stinger", 59, 18),
        ("Pale Wisp", 32, 15),
        ("Red Count", 32, 23),
    ],
)
def test_each_entry_joins_a_fight(ann, name, hp, ac):
    ann.play(f"add {name}")
    assert (ann[name].hp, ann[name].ac) == (hp, ac)


def test_a_poison_does_its_first_and_its_second_damage(ann):
    ann.play("add fen adder", f"attack fen ann {HIT} damage=1,3 save=11")
    assert (ann["Ann"].hp, ann["Ann"].dex, ann["Ann"].str) == (89, 7, 10)
    ann.play("wait 1m save=11 damage=5")
    assert (ann["Ann"].dex, ann["Ann"].str) == (7, 5)


def test_a_poison_keeps_its_dc(ann):
    ann.play("add fen adder", f"attack fen ann {HIT} damage=1 save=12")
    assert (ann["Ann"].hp, ann["Ann"].dex) == (89, 10)


def test_only_the_attack_that_poisons_does(ann):
    ann.play("add marsh stinger", f"attack marsh ann bite {HIT} damage=2 save=1")
    assert (ann["Ann"].hp, ann["Ann"].con) == (84, 10)
    ann.play(f"attack marsh ann sting {HIT} damage=1,4 save=1")
    assert ann["Ann"].con == 6


def test_a_touch_damages_a_score_and_rest_heals_it(ann):
    ann.play("add gloom", f"attack gloom ann {HIT} damage=4")
    assert (ann["Ann"].hp, ann["Ann"].str) == (90, 6)
    ann.play("rest 8h")
    assert ann["Ann"].str == 7


def test_a_touch_drains_a_score_and_rest_does_not_heal_it(ann):
    ann.play("add pale wisp", f"attack pale ann {HIT} damage=1,4 save=1")
    assert (ann["Ann"].hp, ann["Ann"].con) == (77, 6)
    ann.play("rest 8h")
    assert ann["Ann"].con == 6


@pytest.mark.parametrize(("name", "levels", "hp"), [("Barrow Lord", 1, 83), ("Red Count", 2, 70)])
def test_a_slam_drains_levels(ann, name, levels, hp):
    assert "DC 14" in ann.play(f"add {name}", f'attack "{name}" ann slam {HIT} damage=1')
    assert (ann["Ann"].negative_levels, ann["Ann"].hp) == (levels, hp)
    assert ann[name].temp_hp == 5 * levels


def test_a_weapon_that_does_not_drain_still_does_not(ann):
    ann.play("add red count", f"attack red ann longsword {HIT} damage=1")
    assert (ann["Ann"].negative_levels, ann["Ann"].hp) == (0, 83)


def test_a_rider_comes_up_on_a_hit(ann):
    log = ann.play("add crypt gnawer", f"attack crypt ann {HIT} damage=1 save=1")
    assert ann["Ann"].hp == 88
    assert "paraly" in log.lower()
    assert "DC 12" in ann.play("sheet crypt")


def test_defences_hold(ann):
    ann.play("add red count", "add bridge hulk", "dmg red 12", "dmg bridge 9", "dmg bridge 4 fire")
    hulk = ann["Bridge Hulk"]
    assert (ann["Red Count"].hp, hulk.hp, hulk.nonlethal) == (30, 59, 9)


# A party file


def test_a_party_comes_in_whole(table):
    table.play(f"import {SAVED / 'party.toml'}")
    brom, mira = table["Brom"], table["Mira"]
    assert [each.name for each in table.state.party] == ["Brom", "Mira", "Kai", "Oren"]
    assert (brom.hp, brom.level, brom.xp, brom.ac, brom.fort, brom.str) == (38, 5, 11000, 19, 6, 16)
    assert (mira.slots, sorted(mira.prepared)) == ([4, 3, 2], ["shield", "sleep", "sleep", "web"])
    assert (table["Kai"].pp, len(table["Kai"].powers)) == (21, 2)
    assert "Owes the guild" in table.play("sheet brom")


def test_a_party_plays_as_it_did(table):
    table.play(f"import {SAVED / 'party.toml'}", "add Werewolf hp=30 ac=10 dr=10/silver")
    table.play("attack brom were attack=19 confirm=10 damage=10", "dmg mira 7 fire")
    assert (table["Werewolf"].hp, table["Mira"].hp) == (14, 16)
    table.play("apply mage-armor brom", "cast mira sleep")
    assert (table["Brom"].ac, table["Mira"].slots) == (19, [4, 2, 2])


# effects.toml


def test_an_effect_lasts_by_level(ann):
    ann.play("add Rat hp=20 ac=12", 'apply "war chant" ann cl=3')
    assert (ann["Ann"].temp_hp, "inspired" in ann["Ann"].conditions) == (5, True)
    ann.play("attack ann rat +0 1d4 attack=10 damage=1", "wait 2r")
    assert (ann["Rat"].hp, "war chant" in ann["Ann"].effects) == (17, True)
    ann.play("wait 1r")
    assert (ann["Ann"].effects, ann["Ann"].temp_hp) == ([], 0)


def test_an_effect_changes_figures_for_a_fixed_time(ann):
    ann.play('apply "grave chill" ann')
    chilled = ann["Ann"]
    assert (chilled.str, chilled.will, chilled.ac, chilled.speed) == (6, -1, 12, 20)
    assert (chilled.init, chilled.max_hp, chilled.conditions) == (-2, 87, ["dazzled"])
    ann.play("wait 10m")
    assert (ann["Ann"].str, ann["Ann"].conditions) == (10, [])


def test_an_effect_burns_each_turn(ann):
    ann.play("apply burning ann", "start damage=4", "next damage=2")
    assert ann["Ann"].hp == 84


def test_an_effect_may_have_its_own_kind_of_damage_and_any_label(ann):
    effects = "[rot]\neach_turn = '2 vile'\nconditions = ['6\" tall']"
    (config_folder() / "effects.toml").write_text(effects)
    ann.play("""set ann resist="'vile':1" """, "apply rot ann", "start")
    assert (ann["Ann"].hp, ann["Ann"].conditions) == (89, ["6' tall"])


# Logs that hold those creatures and effects


@pytest.mark.parametrize(("log", "number"), [("campaign.jsonl", 11), ("fight.jsonl", 3)])
def test_an_amend_decides_the_old_commands_again(tmp_path, log, number):
    table = opened(log, tmp_path)
    before = table.now.creatures
    told = table.play(f"amend {number} brom -4")
    assert ("No longer applies" in told, "Needs new dice" in told) == (False, False)
    before["Brom"]["hp"] -= 3
    assert table.now.creatures == before
    assert (table["Mira"].hp, table["Mira"].con, table["Mira"].negative_levels) == (20, 6, 1)


def test_a_die_that_release_1_did_not_need_is_still_there(tmp_path):
    table = opened("campaign.jsonl", tmp_path)
    table.play("amend 1 pc Brom 90 level=6 ac=10 con=14 fort=20")
    assert table["Brom"].hp == 87


def test_a_poison_that_was_at_work_goes_on(tmp_path):
    table = opened("campaign.jsonl", tmp_path)
    table.play("uncond mira burning", "end", "wait 1m save=1 damage=2")
    assert table["Mira"].con == 4
