"""The preview of a manoeuvre or a check gives its bonuses and its odds."""

from fractions import Fraction
from itertools import product

import pytest

from tracker.session.hints import hint
from tracker.views.lines import percent


def preview(table, line):
    return hint(line, table.session.context, table.session.journal.history).text


@pytest.mark.parametrize("bonus", [-9, 0, 3, 4, 25])
def test_the_odds_of_a_contest_are_those_of_all_its_dice(table, bonus):
    table.play("pc Ann hp=9 checks=spot:3", f"add Thug hp=9 checks=hide:{bonus}")
    leads = [own + 3 - other - bonus or 3 - bonus for own, other in product(range(20), repeat=2)]
    decided = [lead for lead in leads if lead]
    share = Fraction(sum(lead > 0 for lead in decided), len(decided))
    assert f"Ann +3 wins {percent(share)}" in preview(table, "check Ann spot vs=Thug")


def test_a_trip_shows_its_touch_and_both_sides(table):
    table.play("pc Ann hp=9 str=18", "add Thug hp=9 traits=stability")
    assert preview(table, "trip Ann Thug") == (
        "touch 75% · Ann +4 wins 50% · against Thug +4 · "
        "Thug may first make an attack of opportunity."
    )


def test_a_groups_check_shows_each_chance(table):
    table.play("pc Ann hp=9 checks=listen:4", "pc Bob hp=9")
    assert preview(table, "check party listen 15") == "Ann +4 passes 50% · Bob +0 passes 30%"


def test_turning_shows_the_chance_to_reach_each_kind(table):
    table.play("pc Ana hp=20 class=cleric3 cha=14", "add Wight", "add Skeleton x2")
    assert preview(table, "turn Ana foes") == (
        "The check reaches Wight: 50% · The check reaches Skeleton 1,2: 95%"
    )
