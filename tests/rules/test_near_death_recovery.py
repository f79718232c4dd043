import pytest

from tests.rules.staging import figures, has, lacks


def fall(table, depth=4, keys="level=3"):
    table.play(f"pc Ann 40 str=16 {keys}", f"dmg Ann {40 + depth}", f"heal Ann {depth}")


def failed_hours(count):
    return "wake=" + ",".join(["99"] * count)


def test_a_day_s_rest_ends_it_and_hit_points_do_not_jump(table):
    fall(table)
    table.play("rest 23h59m")
    assert figures(table["Ann"], "rest_needed str hp") == [1, 8, 3]
    table.play("rest 1m")
    assert figures(table["Ann"], "rest_needed heal_cap str speed hp") == [None, None, 16, 30, 6]


def test_time_alone_does_not_end_it(table):
    fall(table)
    table.play("wait 30d")
    assert table["Ann"].rest_needed == 24


def test_recovery_comes_before_the_natural_healing_of_the_same_moment(table):
    fall(table)
    table.play("heal Ann 99", "rest 24h")
    assert table["Ann"].hp == 23


def test_recovery_comes_before_a_save_of_the_same_moment(table):
    table.play("pc Ann 40 level=3 con=16 fort=6", "drain Ann dc=15", "dmg Ann 36", "heal Ann 1")
    table.play("rest 24h save=10")
    assert table["Ann"].level == 3


def test_time_unconscious_below_zero_is_rest_even_under_wait(table):
    table.play("pc Ann 40", "dmg Ann 46", "aid Ann bonus=20", f"wait 5h {failed_hours(5)}")
    table.play("heal Ann 6", "rest 18h")
    assert table["Ann"].rest_needed == 1


def test_one_with_diehard_who_is_knocked_out_below_zero_rests_too(table):
    table.play("pc Ann 40 traits=diehard", "dmg Ann 42", "dmg Ann 3 nonlethal", "wait 3h")
    assert table["Ann"].rest_needed == 21


def test_waking_under_wait_breaks_the_rest(table):
    table.play("pc Ann 40", "dmg Ann 46", "aid Ann bonus=20", "wait 3h wake=99,1")
    assert table["Ann"].rest_needed == 24


def test_getting_up_to_fight_breaks_it_even_within_one_round(table):
    table.play("pc Ann 40", "dmg Ann 46", "aid Ann bonus=20", f"wait 5h {failed_hours(5)}")
    table.play("start", "heal Ann 12", "end")
    assert table["Ann"].rest_needed == 24


def test_recovery_also_waits_for_zero_hit_points(table):
    table.play("pc Ann 40", "dmg Ann 48", "aid Ann bonus=20", "rest 25h wake=1", "wait 1h")
    assert figures(table["Ann"], "hp rest_needed") == [-6, 0]
    table.play("heal Ann 6")
    assert lacks(table["Ann"], "debilitated")


@pytest.mark.parametrize(("setting", "hours"), [("restart", 21), ("add", 11)])
def test_a_broken_rest_starts_over_or_adds_up(table, setting, hours):
    fall(table)
    table.play(f"setting broken_rest {setting}", "rest 10h", "wait 1h", "rest 3h")
    assert table["Ann"].rest_needed == hours
    table.play(f"rest {hours}h")
    assert lacks(table["Ann"], "debilitated")


@pytest.mark.parametrize(("die", "hours"), [(13, 19), (12, 24)])
def test_care_is_one_check_at_ten_plus_the_depth(table, die, hours):
    fall(table, depth=7)
    table.play(f"care Ann bonus=4 check={die} hours=5")
    assert table["Ann"].rest_needed == hours
    assert "one care check" in table.refuses("care Ann bonus=20")


def test_care_still_counts_after_a_broken_rest(table):
    fall(table)
    table.play("care Ann bonus=20 hours=12", "rest 11h", "wait 1r", "rest 11h")
    assert table["Ann"].rest_needed == 1


def test_care_late_in_the_rest_can_end_it_at_once(table):
    fall(table)
    table.play("rest 20h", "care Ann bonus=20 hours=4")
    assert lacks(table["Ann"], "debilitated")


def test_care_for_the_party_passes_over_those_who_need_none(table):
    fall(table)
    table.play("pc Bob 9", "care party bonus=20 hours=4")
    assert table["Ann"].rest_needed == 20
    assert "isn't debilitated" in table.refuses("care Bob bonus=20")


def test_a_second_fall_halves_nothing_twice_and_starts_the_day_anew(table):
    fall(table)
    table.play("setting broken_rest add", "care Ann bonus=20 hours=6", "rest 10h", "dmg Ann 5")
    assert figures(table["Ann"], "str speed heal_cap rest_needed") == [8, 15, 20, 24]


@pytest.mark.parametrize(("first", "second"), [(8, 2), (2, 8)])
def test_care_after_a_second_fall_is_against_the_deeper(table, first, second):
    fall(table, first)
    table.play(f"dmg Ann {second}", "care Ann bonus=0 check=17 hours=6")
    assert figures(table["Ann"], "depth rest_needed") == [8, 24]
    table.play("undo", "care Ann bonus=0 check=18 hours=6")
    assert table["Ann"].rest_needed == 18


def test_a_fall_after_recovery_has_its_own_depth(table):
    fall(table, 8)
    table.play("rest 24h", "dmg Ann 7")
    assert (table["Ann"].depth, has(table["Ann"], "debilitated")) == (1, True)
