"""The fall, healing and the scores."""

import pytest

from tests.rules.staging import figures, has, lacks

SCORES = "str dex con int wis cha"


@pytest.mark.parametrize(
    "cause",
    [
        ["dmg Ann 5"],
        ["drain Ann dc=12"],
        ["ability Ann con 4"],
        ["dmg Ann 4", "exert Ann"],
        ["ongoing Ann 5 acid 1r", "wait 1r"],
        ["set Ann hp=-1"],
    ],
)
def test_going_below_zero_by_any_cause_is_a_fall(table, cause):
    table.play("pc Ann 30 level=3", "dmg Ann 26", *cause)
    assert has(table["Ann"], "debilitated")


@pytest.mark.parametrize("blow", ["30", "45 nonlethal"])
def test_exactly_zero_or_a_knock_out_is_no_fall(table, blow):
    table.play("pc Ann 30", f"dmg Ann {blow}")
    assert figures(table["Ann"], "depth heal_cap rest_needed") == [None, None, None]


@pytest.mark.parametrize(
    ("setting", "fallen"), [("party", ["Ann"]), ("everyone", ["Ann", "Dog", "Orc"]), ("nobody", [])]
)
def test_whom_it_applies_to(table, setting, fallen):
    table.play(f"setting near_death {setting}", "pc Ann 9", "ally Dog hp=9", "add Orc hp=9")
    table.play("dmg all 12")
    assert [name for name in table.now.creatures if has(table[name], "debilitated")] == fallen


def test_turning_it_off_frees_the_debilitated(table):
    table.play("pc Ann 30 str=14", "dmg Ann 34", "setting near_death nobody", "heal Ann 24")
    assert figures(table["Ann"], "hp str conditions") == [20, 14, []]


def test_the_depth_is_the_lowest_reached_bleeding_included(table):
    table.play("pc Ann 30", "dmg Ann 32", "wait 4r stabilise=50,50,50,50", "heal Ann 4")
    table.play("dmg Ann 1")
    assert figures(table["Ann"], "hp depth") == [-3, 6]


@pytest.mark.parametrize(("amount", "hp"), [(3, -2), (5, 0), (6, 0), (12, 3), (13, 4)])
def test_healing_is_full_up_to_zero_and_halved_beyond(table, amount, hp):
    table.play("pc Ann 30", "dmg Ann 35", f"heal Ann {amount}")
    assert table["Ann"].hp == hp


def test_cure_spells_are_halved_and_so_is_their_nonlethal_share(table):
    table.play("pc Ann 10", "dmg Ann 11", "heal Ann 9", "dmg Ann 9 nonlethal")
    table.play("apply cure-light-wounds Ann cl=5 damage=7")
    assert figures(table["Ann"], "hp nonlethal") == [5, 3]


def test_natural_healing_is_whole_and_the_extra_from_care_is_halved(table):
    table.play("pc Ann 60 level=5", "dmg Ann 61", "heal Ann 1", "tend Ann bonus=20", "rest 8h")
    assert table["Ann"].hp == 7


def test_fast_healing_is_whole_but_capped(table):
    table.play("pc Ann 21 fast_healing=4", "dmg Ann 22", "wait 2r")
    assert table["Ann"].hp == 7
    table.play("wait 1h")
    assert table["Ann"].hp == 10


def test_no_healing_passes_half_the_maximum(table):
    table.play("pc Ann 31 level=9", "dmg Ann 32", "heal Ann 99", "rest 8h", "temp Ann 9")
    assert figures(table["Ann"], "hp heal_cap temp_hp") == [15, 15, 9]


def test_the_cap_is_counted_after_negative_levels(table):
    table.play("pc Ann 40 level=5", "drain Ann 2 dc=12", "dmg Ann 31", "heal Ann 99")
    assert figures(table["Ann"], "hp heal_cap") == [15, 15]


def test_the_cap_never_takes_hit_points_away(table):
    table.play("pc Ann 40", "dmg Ann 41", "set Ann hp=33", "heal Ann 4")
    assert table["Ann"].hp == 33


def test_physical_scores_and_speed_are_halved_and_mental_ones_lose_a_third(table):
    table.play("pc Ann 9 str=15 dex=1 con=12 int=16 wis=18 cha=2 speed=40", "dmg Ann 10")
    assert figures(table["Ann"], f"{SCORES} speed") == [7, 1, 6, 11, 12, 2, 20]


def test_the_other_reading_rounds_the_result_down(table):
    table.play("pc Ann 9 int=16 wis=18 cha=1", "dmg Ann 10", "setting mental_rounding result")
    assert figures(table["Ann"], "int wis cha") == [10, 12, 1]


def test_halving_comes_after_all_other_changes(table):
    table.play("pc Ann 9 str=15 dex=14 wis=3", "dmg Ann 10", "apply bulls-strength Ann")
    table.play("cond Ann fatigued", "ability Ann dex 12", "ability Ann wis 3")
    assert figures(table["Ann"], "str dex wis") == [8, 1, 0]


def test_the_halved_con_lowers_fortitude_but_not_hit_points(table):
    table.play("pc Ann 50 level=5 con=16 fort=7", "dmg Ann 52")
    assert figures(table["Ann"], "fort hp max_hp") == [3, -2, 50]


def test_con_damage_while_debilitated_moves_hit_points_as_usual(table):
    table.play("pc Ann 50 level=5 con=16", "dmg Ann 52", "heal Ann 99", "ability Ann con 2")
    assert figures(table["Ann"], "con hp max_hp") == [7, 20, 45]


def test_the_debilitated_are_free_to_act(table):
    table.play("pc Ann 20", "dmg Ann 21", "heal Ann 5", "exert Ann")
    assert figures(table["Ann"], "hp conditions") == [2, ["debilitated"]]


def test_the_heal_spell_restores_everything_at_once(table):
    table.play("pc Ann 200 str=17 int=15", "dmg Ann 204 save=20", "apply heal Ann cl=11")
    assert figures(table["Ann"], "hp str int speed conditions") == [200, 17, 15, 30, []]


def test_or_the_heal_spell_cures_its_usual_amount_unhalved(table):
    table.play("setting heal_spell usual", "pc Ann 200", "dmg Ann 204 save=20")
    table.play("apply heal Ann cl=12")
    assert figures(table["Ann"], "hp conditions") == [116, []]


@pytest.mark.parametrize(("caster_level", "hp"), [(11, 120), (20, 160)])
def test_the_heal_spell_cures_anyone_else_ten_a_level(table, caster_level, hp):
    table.play("pc Ann 200", "set Ann hp=10", f"apply heal Ann cl={caster_level}")
    assert table["Ann"].hp == hp


def test_what_the_heal_spell_ends_and_what_it_leaves(table):
    table.play("pc Ann 40 level=4", "drain Ann dc=12", "ability Ann str 3")
    table.play("ability Ann wis 2 drain")
    for condition in (
        *("blinded", "confused", "dazed", "dazzled", "deafened", "nauseated", "sickened"),
        *("stunned", "diseased", "poisoned", "fatigued", "exhausted", "prone"),
    ):
        table.play(f"cond Ann {condition}")
    table.play("apply heal Ann")
    assert sorted(table["Ann"].conditions) == ["ability drained", "energy drained", "prone"]


@pytest.mark.parametrize("spell", ["lesser-restoration", "restoration", "greater-restoration"])
def test_restoration_does_not_end_debilitation(table, spell):
    table.play("pc Ann 9", "dmg Ann 10", f"apply {spell} Ann")
    assert (table["Ann"].str, lacks(table["Ann"], "debilitated")) == (5, False)
