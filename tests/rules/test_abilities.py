import pytest

from tests.rules.staging import figures, has, lacks, line_up, turns


def test_con_carries_to_fortitude_and_hit_points(table):
    table.play("pc Ann 40 level=5 con=15 fort=6", "dmg Ann 10", "ability Ann con 1")
    assert figures(table["Ann"], "hp max_hp fort") == [30, 40, 6]
    table.play("ability Ann con 3")
    assert figures(table["Ann"], "hp max_hp fort") == [20, 30, 4]
    table.play("apply restoration Ann")
    assert figures(table["Ann"], "hp max_hp fort") == [30, 40, 6]


def test_the_maximum_keeps_a_hit_point_a_level(table):
    table.play("pc Ann 8 level=4", "ability Ann con 4")
    assert figures(table["Ann"], "hp max_hp") == [4, 4]


def test_the_end_of_a_con_bonus_can_kill(table):
    table.play("pc Ann 30 level=6", "apply bears-endurance Ann cl=3", "dmg Ann 40")
    assert figures(table["Ann"], "hp max_hp") == [2, 42]
    table.play("wait 3m")
    assert figures(table["Ann"], "hp conditions") == [-10, ["dead"]]


def test_dex_carries_to_reflex_ac_and_initiative_and_wis_to_will(table):
    table.play("pc Ann 9 dex=14 wis=14 ac=16 ref=4 will=3 init=2")
    table.play("ability Ann dex 6", "ability Ann wis 2 drain")
    assert figures(table["Ann"], "ref ac touch flat init will") == [1, 13, 9, 13, -1, 2]


@pytest.mark.parametrize(
    ("score", "state"),
    [("con", "dead"), ("str", "helpless"), ("dex", "helpless"), ("cha", "unconscious")],
)
def test_a_score_at_zero(table, score, state):
    table.play("pc Ann 90", f"ability Ann {score} 25")
    assert (getattr(table["Ann"], score), has(table["Ann"], state)) == (0, True)


def test_a_score_set_to_zero_counts_too(table):
    table.play("pc Ann 9", "set Ann str=0")
    assert has(table["Ann"], "helpless")


def test_damage_past_zero_is_not_kept(table):
    table.play("pc Ann 9", "ability Ann str 25", "rest 8h")
    assert (table["Ann"].str, lacks(table["Ann"], "helpless")) == (1, True)


def test_penalties_stop_at_one(table):
    table.play("pc Ann 9 str=4", "cond Ann exhausted")
    assert (table["Ann"].str, lacks(table["Ann"], "helpless")) == (1, True)


def test_no_score_is_not_zero(table):
    table.play("add Wisp hp=9 str=- dex=- ref=2", "cond Wisp exhausted", "ability Wisp dex 3")
    assert figures(table["Wisp"], "str dex ref conditions") == [None, None, 2, ["exhausted"]]


@pytest.mark.parametrize(
    ("first", "second", "strength"), [(2, 2, 5), (2, 20, 8), (20, 2, 7), (20, 20, 10)]
)
def test_poison_saves_now_and_a_minute_later(table, first, second, strength):
    table.play("pc Ann 9", f"poison Ann 14 2 str/3 str save={first}", "wait 9r")
    assert has(table["Ann"], "poisoned")
    table.play(f"wait 1r save={second}")
    assert (table["Ann"].str, lacks(table["Ann"], "poisoned")) == (strength, True)


def test_the_second_save_falls_in_the_fight_at_the_poisoner_s_place(table):
    line_up(table)
    table.play("next", "poison Cid 14 1 str/3 str save=20")
    turns(table, 29)
    table.play("next save=1")
    assert (table.now.round, table.now.turn, table["Cid"].str) == (11, "Bob", 7)


def test_the_heal_spell_spares_the_second_save(table):
    table.play("pc Ann 9", "poison Ann 14 2 str/3 str save=1", "apply heal Ann", "wait 2m save=1")
    assert table["Ann"].str == 10
