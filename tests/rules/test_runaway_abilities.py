"""An ability that would go on without end is refused, whatever keeps it going."""

import pytest

from rules import table as rules_table


@pytest.fixture
def imp(table, monkeypatch):
    monkeypatch.setattr(rules_table, "MAX_STEPS", 2_000)  # so that the tests are quick

    def with_abilities(abilities):
        table.play("pc Ann 900000", f'add Imp hp=9 attacks="claw +50 1" abilities="{abilities}"')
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
