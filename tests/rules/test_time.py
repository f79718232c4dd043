import pytest

from tests.rules.staging import has, lacks, line_up, turns


def test_a_duration_ends_just_before_the_place_where_it_began(table):
    line_up(table)
    table.play("next", "cond Ann dazzled 2r")
    turns(table, 5)
    assert (table.now.turn, has(table["Ann"], "dazzled")) == ("Ann", True)
    table.play("next")
    assert (table.now.round, has(table["Ann"], "dazzled")) == (3, False)


@pytest.mark.parametrize("fate_of_bob", ["init Bob 1", "dmg Bob 30", "remove Bob"])
def test_a_duration_keeps_its_place_when_the_creature_there_does_not(table, fate_of_bob):
    line_up(table)
    table.play("next", "cond Cid dazzled 1r", "next", fate_of_bob, "next")
    assert (table.now.turn, has(table["Cid"], "dazzled")) == ("Ann", True)
    table.play("next")
    assert (table.now.turn, has(table["Cid"], "dazzled")) == ("Cid", False)


def test_a_duration_from_a_last_place_now_empty_ends_with_the_round(table):
    line_up(table)
    table.play("next", "next", "cond Ann dazzled 1r", "remove Cid", "next")
    assert has(table["Ann"], "dazzled")
    table.play("next")
    assert lacks(table["Ann"], "dazzled")


def test_a_duration_begun_by_a_delayer_ends_at_the_new_place(table):
    line_up(table)
    table.play("delay", "next", "act Ann", "cond Bob dazzled 1r", "next", "next")
    assert (table.now.turn, has(table["Bob"], "dazzled")) == ("Bob", True)
    table.play("next")
    assert lacks(table["Bob"], "dazzled")


def test_a_duration_runs_on_after_the_fight(table):
    line_up(table)
    table.play("cond Ann dazzled 5r", "next", "next", "next", "end", "wait 3r")
    assert has(table["Ann"], "dazzled")
    table.play("wait 1r")
    assert lacks(table["Ann"], "dazzled")


def test_one_clock_runs_through_fights_waiting_and_rest(table):
    line_up(table)
    turns(table, 6)
    table.play("end", "wait 10m", "rest 16h")
    assert table.now.clock == 12 + 600 + 57_600
    assert table.state.calendar(table.now.clock) == (2, 612)


def test_setting_the_calendar_passes_no_time(table):
    table.play("pc Ann 9", "cond Ann dazzled 1h", "time 5 23:00")
    assert (table.now.clock, table.state.calendar(0)) == (0, (5, 23 * 3600))
    assert has(table["Ann"], "dazzled")


def test_deadlines_fire_in_time_order(table):
    table.play("pc Ann 30 level=3", "pc Bob 30 level=3", "drain Bob dc=15", "wait 1h")
    table.play("drain Ann dc=15", "wait 2d save=1,20")
    assert (table["Bob"].level, table["Ann"].level) == (2, 3)


def test_the_dying_bleed_during_a_skip(table):
    table.play("pc Ann 9", "dmg Ann 11", "wait 3r stabilise=50,50,50")
    assert table["Ann"].hp == -5


def test_death_in_the_middle_of_a_skip_cancels_what_was_due(table):
    table.play("pc Ann 20 level=3", "drain Ann dc=30", "dmg Ann 23")
    table.play("rest 3d stabilise=50,50 save=1")
    ann = table["Ann"]
    assert (ann.conditions, ann.hp, ann.level, ann.rest_needed) == (["dead"], -10, 3, None)
    assert table.now.clock == 3 * 86_400


def test_natural_healing_comes_at_eight_hours_and_at_twenty_four(table):
    table.play("pc Ann 40 level=3", "dmg Ann 30")
    seen = []
    for hours in (7, 1, 15, 1, 7, 1):
        table.play(f"rest {hours}h")
        seen.append(table["Ann"].hp)
    assert seen == [10, 13, 13, 16, 16, 19]


def test_natural_healing_goes_by_the_effective_level(table):
    table.play("pc Ann 40 level=5", "dmg Ann 20", "drain Ann 2 dc=9", "rest 8h")
    assert table["Ann"].hp == 13


def test_ability_damage_heals_a_point_a_score_and_drain_does_not(table):
    table.play("pc Ann 9", "ability Ann str 3", "ability Ann wis 3", "ability Ann cha 3 drain")
    table.play("rest 24h")
    assert (table["Ann"].str, table["Ann"].wis, table["Ann"].cha) == (9, 9, 7)


@pytest.mark.parametrize(("die", "hp", "strength"), [(10, 16, 7), (9, 13, 6)])
def test_long_term_care_doubles_both(table, die, hp, strength):
    table.play("pc Ann 40 level=3", "dmg Ann 30", "ability Ann str 5")
    table.play(f"tend Ann bonus=5 check={die}", "rest 8h")
    assert (table["Ann"].hp, table["Ann"].str) == (hp, strength)


@pytest.mark.parametrize(
    "interruption",
    [["wait 1r"], ["start", "end"], ["cast Ann level=0"], ["dmg Ann 1 nonlethal"], ["rest 1r Bob"]],
)
def test_what_breaks_a_rest(table, interruption):
    table.play("pc Ann 40 level=3 slots=2", "pc Bob 9", "dmg Ann 30", "rest 7h", *interruption)
    table.play("rest 7h")
    assert table["Ann"].hp == 10
    table.play("rest 1h")
    assert table["Ann"].hp == 13


def test_healing_and_notes_leave_a_rest_unbroken(table):
    table.play("pc Ann 40 level=3", "dmg Ann 30", "rest 4h", "heal Ann 1", "note Owl", "rest 4h")
    assert table["Ann"].hp == 14


def test_waiting_heals_nobody(table):
    table.play("pc Ann 40 level=3", "dmg Ann 30", "wait 3d")
    assert table["Ann"].hp == 10


def test_eight_hours_bring_back_slots_spells_and_power_points(table):
    table.play('pc Ann 9 slots=1/1 prepared="1: sleep"', 'pc Bob 9 pp=4 powers="2: jolt"')
    table.play("cast Ann sleep", "cast Ann level=0", "cast Bob jolt", "rest 7h")
    assert (table["Ann"].slots, table["Bob"].pp) == ([0, 0], 1)
    table.play("rest 1h")
    assert (table["Ann"].slots, table["Ann"].prepared, table["Bob"].pp) == ([1, 1], ["sleep"], 4)


def test_nonlethal_damage_drops_each_full_hour_after_it_began(table):
    table.play("pc Ann 40 level=3", "wait 20m", "dmg Ann 5 nonlethal", "wait 30m")
    table.play("dmg Ann 3 nonlethal", "wait 29m")
    assert table["Ann"].nonlethal == 8
    table.play("wait 1m")
    assert table["Ann"].nonlethal == 5
    table.play("wait 2h")
    assert table["Ann"].nonlethal == 0


@pytest.mark.parametrize("line", ["wait -1h", "wait 0r", "rest 99999d"])
def test_a_negative_or_absurd_duration_is_refused(table, line):
    table.play("pc Ann 9")
    table.refuses(line)


def test_the_dead_are_not_among_those_who_rest(table):
    table.play("pc Ann hp=9", "pc Bob hp=9", "pc Cal hp=9", "dmg Bob 30")
    assert "rest for Ann and Cal." in table.play("rest 1h")
