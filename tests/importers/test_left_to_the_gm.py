"""A paragraph that nothing sets off is named, so that the GM knows to look at it."""

import pytest

from rules.stats import Stats
from tests.importers.test_special_abilities import PATHFINDER
from tracker.views.creatures.facts import Priority
from tracker.views.creatures.own_abilities import ability_facts

TEXT = """Tin Claws (Ex) Its claws ring like bells.
Lull (Su) Dreamers must make a DC 15 Will save or wake backwards.
Spray (Su) 30-foot cone, 2d6 acid damage, Reflex DC 14 half."""


@pytest.fixture
def met(table, tmp_path):
    text = PATHFINDER.format(aura="-", rider="", listed="spray", spell_likes="", text=TEXT)
    (tmp_path / "foe.txt").write_text(text)
    table.play(
        "pc Ann hp=9", f"import {tmp_path / 'foe.txt'}", "init Bog 1", "init Ann 20", "start"
    )
    return table


def test_they_are_named_on_its_first_turn_alone(met):
    assert "Yours to run for Bog Horror: tin claws, lull." in met.play("next")
    assert "Yours to run" not in met.play("next", "next")


def test_one_that_the_gm_has_completed_is_no_longer_named(met):
    met.play('set Bog ability="lull: will 15: dazed for 1r"')
    assert "Bog Horror: tin claws." in met.play("next")


def test_the_card_names_them_among_what_it_can_do(met):
    facts = ability_facts(met.state, Stats(met.creature("Bog Horror")))
    pressing = [each.brief.text for each in facts if each.rank <= Priority.READY]
    assert "Yours to run: tin claws, lull" in pressing
