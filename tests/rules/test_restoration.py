import pytest

from tests.rules.staging import figures, has

ANN = "pc Ann 48 class=fighter6 bab=6"
LOSE_A_LEVEL = ("drain Ann dc=40", "wait 1d save=1")


def test_lesser_restoration_mends_a_d4_of_one_score(table):
    table.play(ANN, "ability Ann str 5", "ability Ann dex 2", "drain Ann dc=14")
    table.play("apply lesser-restoration Ann damage=3")
    assert figures(table["Ann"], "str dex negative_levels") == [8, 8, 1]
    table.play("apply lesser-restoration Ann score=dex damage=4")
    assert figures(table["Ann"], "str dex") == [8, 10]


@pytest.mark.parametrize(("before", "after"), [("fatigued", []), ("exhausted", ["fatigued"])])
def test_lesser_restoration_eases_fatigue_a_step(table, before, after):
    table.play(ANN, f"cond Ann {before}", "apply lesser-restoration Ann")
    assert table["Ann"].conditions == after


def afflict(table):
    table.play(ANN, *LOSE_A_LEVEL, *LOSE_A_LEVEL, "drain Ann 2 dc=14", "cond Ann exhausted")
    table.play("ability Ann dex 4", "ability Ann wis 3 drain", "ability Ann cha 2 drain")


def test_restoration_gives_back_one_level_and_one_drained_score(table):
    afflict(table)
    table.play("apply restoration Ann score=cha")
    assert figures(table["Ann"], "level xp dex wis cha") == [5, 10_000, 10, 7, 10]
    assert table["Ann"].conditions == ["ability drained"]


def test_greater_restoration_gives_back_all(table):
    afflict(table)
    table.play("apply greater-restoration Ann")
    assert figures(table["Ann"], "level xp hp conditions checklist") == [6, 15_000, 48, [], []]


@pytest.mark.parametrize(
    ("spell", "wait", "level"),
    [
        ("restoration", "7d", 6),
        ("restoration", "7d+1r", 5),
        ("greater-restoration", "49d", 6),
        ("greater-restoration", "49d+1r", 5),
    ],
)
def test_the_window_is_days_or_weeks_by_caster_level(table, spell, wait, level):
    table.play(ANN, *LOSE_A_LEVEL, f"wait {wait}", f"apply {spell} Ann cl=7")
    assert table["Ann"].level == level


def test_each_lost_level_has_its_own_window(table):
    table.play(ANN, *LOSE_A_LEVEL, "wait 100d", *LOSE_A_LEVEL)
    table.play("apply greater-restoration Ann cl=13")
    assert table["Ann"].level == 5


def test_a_level_earned_again_is_not_also_restored(table):
    table.play(ANN, *LOSE_A_LEVEL, "levelup Ann hp=5", "apply restoration Ann")
    assert table["Ann"].level == 6


def test_raise_dead_costs_a_level_for_good_and_leaves_no_debilitation(table):
    table.play(ANN, "dmg Ann 49", "dmg Ann 9", "apply raise-dead Ann")
    assert figures(table["Ann"], "level hp max_hp xp conditions") == [5, 5, 40, 12_500, []]
    table.play("apply greater-restoration Ann")
    assert table["Ann"].level == 5


def test_a_level_drained_before_death_can_still_be_restored(table):
    table.play(ANN, *LOSE_A_LEVEL, "cond Ann dead", "apply raise-dead Ann")
    table.play("apply greater-restoration Ann")
    assert figures(table["Ann"], "level bab max_hp xp") == [5, 5, 40, 10_000]


def test_at_first_level_it_costs_two_con(table):
    table.play("pc Ann 10 con=14 fort=4", "dmg Ann 20", "apply raise-dead Ann")
    assert figures(table["Ann"], "level con fort hp max_hp") == [1, 12, 3, 1, 9]


@pytest.mark.parametrize(("level", "hp"), [(1, 1), (4, 3), (6, 5)])
def test_scores_at_zero_become_one(table, level, hp):
    table.play(f"pc Ann 90 level={level} con=14", "ability Ann str 10", "ability Ann con 14")
    table.play("apply raise-dead Ann")
    assert figures(table["Ann"], "str con hp conditions") == [1, 1, hp, ["ability damaged"]]


def test_the_raised_lose_each_spell_half_the_time(table):
    table.play("pc Ann 20 level=3 slots=2/1", "cond Ann dead", "apply raise-dead Ann spells=5,6,1")
    assert table["Ann"].slots == [1, 0]


def test_raise_dead_reaches_back_a_day_a_caster_level(table):
    table.play(ANN)
    assert "isn't dead" in table.refuses("apply raise-dead Ann")
    table.play("cond Ann dead", "wait 10d")
    assert "too long" in table.refuses("apply raise-dead Ann cl=9")
    table.play("apply raise-dead Ann cl=10")
    assert not has(table["Ann"], "dead")


def test_one_who_is_raised_does_not_rise(table):
    table.play(ANN, "drain Ann 6 dc=14", "apply raise-dead Ann", "wait 2d")
    assert figures(table["Ann"], "rises_as level hp") == [None, 5, 5]
