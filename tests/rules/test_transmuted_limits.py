"""Whom a transmutation takes in, which of its versions holds, and how often it acts."""

import pytest

from tests.support import Table


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "fight.jsonl")
    table.play(
        "pc Mira 90 class=wizard12 int=20",
        "pc Fenn 90 class=druid15 wis=20",
        'pc Brom 60 class=fighter5 gear="longsword, chainmail"',
        "add Post from=- hp=200 type=humanoid",
    )
    return table


@pytest.mark.parametrize(("castings", "lost"), [(0, 0), (1, 1), (2, 2)])
@pytest.mark.parametrize("claws", ["claw", "claws"])
def test_each_magic_fang_goes_on_one_claw_of_a_pair(table, claws, castings, lost):
    table.play(f'add Cat from=- hp=9 attacks="claw +9 1d4" full_attack="2 {claws} +9 1d4"')
    table.play(*["apply magic fang Cat"] * castings, "full Cat Post attack=10,10 damage=2,2")
    assert table["Post"].hp == 196 - lost


def test_a_wind_walk_takes_its_caster_along(table):
    table.play("cast Fenn wind walk on=Brom")
    assert ["gaseous" in table[each].conditions for each in ("Fenn", "Brom")] == [True, True]


def test_rusting_grasp_touches_once_a_round_even_if_it_misses(table):
    table.play("start", "cast Fenn rusting grasp on=Brom as=armor attack=1")
    assert "already" in table.refuses("use Fenn rusting grasp on=Brom as=weapon attack=19")


def test_telekinesis_makes_one_manoeuvre_a_round(table):
    table.play("start", "cast Mira telekinesis on=Post as=push")
    assert "already" in table.refuses("use Mira telekinesis on=Post as=trip")


@pytest.mark.parametrize(("first", "then"), [("push", "hurl"), ("push", "lift"), ("lift", "trip")])
def test_telekinesis_keeps_its_version(table, first, then):
    table.play(f"cast Mira telekinesis on=Post as={first}")
    assert "version" in table.refuses(f"use Mira telekinesis on=Post as={then}")


@pytest.mark.parametrize(("manoeuvre", "bonus"), [("trip", 6 + 5), ("grapple", 12 + 5)])
def test_a_telekinetic_trip_or_grapple_needs_a_touch(table, manoeuvre, bonus):
    table.play(f"cast Mira telekinesis on=Post as={manoeuvre} attack=2 check=20,1")
    assert f"= {2 + bonus} vs AC 10" in table.log
    table.play("add Far from=- hp=9", f"cast Mira telekinesis on=Far as={manoeuvre} attack=1")
    assert "check" not in table.log


def test_a_wader_in_mud_is_only_slowed(table):
    table.play("cast Mira transmute rock to mud on=Post as=wading")
    assert (table["Post"].speed, table["Post"].ac) == (5, 10)


def test_purifying_spoils_unholy_water(table):
    table.play("give Post unholy water plain")
    table.play("cast Fenn purify food and drink on=Post as=unholy save=1")
    assert "unholy water" not in table.play("info Post").replace("unholy water x0", "")
