"""Forecasts against odds worked out by hand. Each may be off by four standard errors."""

from functools import cache
from math import sqrt

import pytest

from tests.forecast.staging import tallied

RUNS = 600
# It hits for certain, and nothing gets through to it.
UNBEATABLE = 'add Golem hp=99 dr=50/- attacks="slam auto {}d1"'


def near(chance):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / RUNS))


def test_a_duel_to_the_first_hit_favours_the_one_who_starts(table):
    table.play(
        'pc Ann hp=1 ac=16 attacks="axe +0 30"',
        'add Orc from=- hp=1 ac=11 attacks="axe +0 30"',
        *("init Ann 20", "init Orc 1"),
    )
    tally, ann, orc = tallied(table.state, RUNS), 10 / 20, 5 / 20
    a_round_decides = 1 - (1 - ann) * (1 - orc)
    assert tally.verdicts["won"] / RUNS == near(ann / a_round_decides)
    assert tally.anyone.deaths == tally.anyone.falls == tally.verdicts["lost"]
    assert tally.rounds / RUNS == pytest.approx(1 / a_round_decides, abs=0.16)


def test_initiative_is_rolled_anew_for_each_fight(table):
    table.play(
        'pc Ann hp=1 init=4 attacks="axe auto 30d1"', 'add Orc from=- hp=1 attacks="axe auto 30d1"'
    )
    # A tie goes to the higher modifier.
    first = sum(ann + 4 >= orc for ann in range(1, 21) for orc in range(1, 21)) / 400
    assert tallied(table.state, RUNS).verdicts["won"] / RUNS == near(first)


def test_a_longer_duel_counts_damage_dice_and_critical_hits(table):
    table.play(
        'pc Ann hp=7 ac=13 type=construct attacks="sword +3 1d6/19-20"',
        'add Orc from=- hp=7 ac=13 traits=ferocity attacks="club +1 1d4"',
        "setting death_at -1",
        *("init Ann 20", "init Orc 1"),
    )
    hit, threat, is_hit = 11 / 20, 2 / 20, 9 / 20
    faces = range(1, 7)
    blows = [(face, (hit - threat * hit) / 6) for face in faces]
    blows += [(one + two, threat * hit / 36) for one in faces for two in faces]

    @cache
    def wins(ann, orc):
        """As her turn starts. The orc fights at 0 hp, and she is proof against critical hits."""

        def after_a_wound(left):
            return sum(wins(ann - face, left) for face in range(1, 5) if face < ann) / 4

        def after_her_blow(left):
            return 1 if left < 0 else is_hit * after_a_wound(left) + (1 - is_hit) * wins(ann, left)

        progress = sum(chance * after_her_blow(orc - amount) for amount, chance in blows)
        progress += (1 - hit) * is_hit * after_a_wound(orc)
        return progress / (1 - (1 - hit) * (1 - is_hit))

    assert tallied(table.state, RUNS).verdicts["won"] / RUNS == near(wins(7, 7))


def test_one_who_is_left_alone_bleeds_and_then_weakens_by_the_hour(table):
    table.play('pc Ann hp=5 attacks="axe +0 1"', UNBEATABLE.format(10))
    tally = tallied(table.state, RUNS)
    # From -5, each of five rolls costs 1 hp until two have passed: to stabilise, and to wake.
    dies = 0.9**5 + 5 * 0.1 * 0.9**5
    assert tally.anyone.falls == RUNS
    assert tally.anyone.deaths / RUNS == near(dies)


def test_the_campaigns_settings_count(table):
    table.play('pc Ann hp=5 attacks="axe +0 1"', UNBEATABLE.format(10), "setting death_at -5")
    assert tallied(table.state, 20).anyone.deaths == 20


def test_a_negative_level_is_saved_against_a_day_later(table):
    table.play(
        'pc Ann hp=50 level=5 fort=4 attacks="axe auto 30d1"',
        'add Wight from=- hp=5 type=undead drain=1 drain_dc=14 attacks="slam auto 1d1"',
        *("init Ann 1", "init Wight 20"),
    )
    tally = tallied(table.state, RUNS)
    assert tally.verdicts["won"] == RUNS
    assert tally.anyone.level_losses / RUNS == near(10 / 20)  # +4 -1 needs an 11


def test_the_winners_give_first_aid_until_it_works(table):
    table.play(
        'pc Ann hp=9 attacks="axe auto 30d1"',
        'pc Bob hp=9 attacks="axe +0 1"',
        'add Orc from=- hp=1 attacks="axe +0 1"',
        *("init Ann 20", "init Orc 10", "init Bob 1", "start", "set Bob hp=-8"),
    )
    # He bleeds, she tries DC 15, and he bleeds again. Once stable, he is tended in time.
    assert tallied(table.state, RUNS).anyone.deaths / RUNS == near(0.9 * 0.7 * 0.9)
