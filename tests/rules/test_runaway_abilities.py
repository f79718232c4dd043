"""An ability that would go on without end is refused, whatever keeps it going."""

import pytest

from rules import table as rules_table


@pytest.fixture
def imp(table, monkeypatch):
    monkeypatch.setattr(rules_table, "MAX_STEPS", 2_000)  # so that the tests are quick

    def with_abilities(abilities):
        table.play(
            "pc Ann 900000", f'add Imp from=- hp=9 attacks="claw +50 1" abilities="{abilities}"'
        )
        return table

    return with_abilities


def test_a_hit_that_brings_more_attacks(imp):
    table = imp("frenzy: on hit; strike claw; strike claw")
    assert "frenzy sets itself off without end" in table.refuses("attack Imp Ann attack=15")


def test_abilities_that_each_use_the_next_many_times(imp):
    fan = "|".join(f"a{n}: " + "; ".join([f"use a{n + 1}"] * 8) for n in range(10))
    table = imp(f"{fan}|a10: if undead: 1 fire")
    assert "dice and outcomes" in table.refuses("use Imp a0 on=Ann")


@pytest.mark.parametrize("volley", ["shots 1000000; 1 fire", "shots 900; aim ray +50; 1000d2 fire"])
def test_a_huge_volley(imp, volley):
    assert "dice and outcomes" in imp(f"volley: {volley}").refuses("use Imp volley on=Ann")


def test_a_creature_that_splits_just_by_being_there(table):
    refusal = table.refuses('add Blob hp=9 abilities="s: on always; split"')
    assert "s sets itself off without end" in refusal


def test_two_who_strike_back_do_so_once_each_and_the_log_says_why_they_stop(table):
    table.play(
        'add Imp x2 from=- hp=9 attacks="claw +5 1" abilities="riposte: on struck; strike claw"'
    )
    log = table.play("attack i1 i2 attack=15,15,15,15")
    assert (table["Imp 1"].hp, table["Imp 2"].hp) == (8, 7)
    assert "Imp 2's riposte doesn't answer a blow that it provoked." in log


def test_one_who_cannot_attack_does_not_strike_back(table):
    table.play(
        'add Imp x2 from=- hp=9 attacks="claw +5 1" abilities="riposte: on struck; strike claw"'
    )
    table.play("cond i2 stunned", "attack i1 i2 attack=15,15")
    assert table["Imp 1"].hp == 9
