"""The SRD's poisons and diseases, by name."""

import re

import pytest

from rules.abilities.tree import walk
from rules.model.ability import BeginEffect, DealDamage, HarmScore
from tests.support import SHARED, needs_shared
from tracker.content.catalogue import our_catalogue
from tracker.sheets.amounts import read_span


def rows_under(heading):
    page = (SHARED / "srd/basic-rules-and-legal/special-abilities-and-conditions.md").read_text()
    listing = next(each for each in re.findall("<table.*?</table>", page, re.S) if heading in each)
    rows = (re.findall(r"<td[^>]*>(.*?)</td>", row, re.S) for row in listing.split("<tr"))
    return [[re.sub("<sup>.*?</sup>", "", cell) for cell in row] for row in rows if len(row) > 3]


def harms(outcomes):
    """As the tables print them."""
    for each in walk(outcomes):
        if isinstance(each, HarmScore):
            yield f"{each.amount.base} {each.score.title()}{'*' if each.drain else ''}"
        elif isinstance(each, DealDamage):
            yield f"{each.parts[0].amount.base} hp"
        elif isinstance(each, BeginEffect) and each.conditions == ("unconscious",):
            yield "Unconsciousness"


@needs_shared
def test_every_poison_has_the_srd_s_figures():
    rows = rows_under("Secondary Damage")
    assert len(rows) == 28
    for name, kind, initial, secondary, _ in rows:
        poison = our_catalogue("abilities").ability(name.lower())
        first, dose = poison.outcomes
        ours = [" + ".join(harms(stage)) or "0" for stage in ((first,), dose.then)]
        assert [poison.dc, *ours] == [int(kind[-2:]), initial, secondary.partition(" for ")[0]]


@needs_shared
def test_every_disease_has_the_srd_s_figures():
    rows = rows_under("Incubation")
    assert len(rows) == 10
    for name, infection, incubation, damage in rows:
        disease = our_catalogue("abilities").ability(re.sub("</?i>", "", name).lower())
        caught = next(each for each in walk(disease.outcomes) if isinstance(each, BeginEffect))
        assert (disease.dc, caught.lasts) == (int(infection[-2:]), read_span(incubation))
        assert ", ".join(harms(caught.then[:-1])) == damage
        assert ("extraordinary" in disease.tags) == ("<i>" not in name)


@pytest.fixture
def brom(table):
    table.play("pc Brom hp=40 level=4")
    return table


def test_a_typed_dc_serves_for_every_save(brom):
    brom.play("poison Brom black adder dc=19 save=18 damage=1", "wait 1m save=18 damage=2")
    assert brom["Brom"].con == 7


@pytest.mark.parametrize(("points", "blind"), [(1, False), (2, True)])
def test_blinding_sickness_blinds_at_two_points(brom, points, blind):
    brom.play("disease Brom blinding save=2 duration=1", f"wait 1d damage={points} save=2")
    assert ("blinded" in brom["Brom"].conditions) == blind


def test_demon_fever_turns_a_point_into_drain(brom):
    brom.play("disease Brom demon fever save=2", "wait 1d damage=3 save=2")
    creature = brom.creature("Brom")
    assert (creature.ability_damage, creature.ability_drain) == ({"con": 2}, {"con": 1})


@pytest.mark.parametrize(
    ("disease", "passes", "sick"),
    [
        ("shakes", 2, False),
        ("devil chills", 2, True),
        ("devil chills", 3, False),
        ("mummy rot", 5, True),
    ],
)
def test_the_saves_that_end_a_disease(brom, disease, passes, sick):
    brom.play(f"disease Brom {disease} save=2 duration=1", "wait 1d damage=1")
    brom.play(*["wait 1d save=20"] * passes)
    assert ("diseased" in brom["Brom"].conditions) == sick


def test_a_name_of_the_other_kind_is_refused(brom):
    assert "no disease called" in brom.refuses("disease Brom arsenic")


def test_a_disease_that_strikes_is_not_said_to_end(brom):
    assert "ends" not in brom.play("disease Brom shakes save=1", "wait 1d")


def test_ghoul_fever_can_be_given_by_name(table):
    table.play("pc Ann hp=20", "disease Ann ghoul fever save=11", "wait 1d damage=1,2")
    assert (table["Ann"].con, table["Ann"].dex) == (9, 8)


@pytest.mark.parametrize("line", ["poison black adder venom Ann", "disease filth fever Ann"])
def test_the_victim_may_be_named_last(table, line):
    table.play("pc Ann hp=9", f"{line} save=1")
    assert table["Ann"].effects
