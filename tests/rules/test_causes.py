"""What befalls a creature records what caused it."""

import pytest
from msgspec.structs import replace

from rules.model.events import CreatureFact, Died, DueTo, HpChanged
from tracker.views.log import narrate_briefly

ANN, HAG = 1, 2


@pytest.fixture
def duel(table):
    table.play(
        'pc Ann hp=30 class=barbarian1,wizard5 int=16 attacks="axe +9 5 plus burn" '
        'abilities="burn: on hit; 2 fire"',
        "add Hag from=- hp=30",
    )
    return table


def causes(table, line, kind=HpChanged):
    return [each.due_to for each in table.session.run(line).events if isinstance(each, kind)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("attack Ann Hag attack=15", [("hit", ANN, "axe"), ("ability", ANN, "burn")]),
        ("cast Ann scorching ray on=Hag attack=15", [("hit", ANN, "scorching ray")]),
        ("cast Ann magic missile on=Hag", [("ability", ANN, "magic missile")]),
        ("grapple Ann Hag lethal attack=19 check=20,1", [("manoeuvre", ANN, "grapple")]),
        ("dmg Hag 3 by=Ann", [("ability", ANN, "")]),
        ("dmg Hag 3", [None]),
    ],
)
def test_the_cause_of_a_wound(duel, line, expected):
    assert causes(duel, line) == [each and DueTo(*each) for each in expected]


def test_a_death_by_an_ending_effect_names_it(duel):
    duel.play("use Ann rage", "set Ann hp=1")
    assert causes(duel, "wait 1m", Died) == [DueTo("effect", None, "rage")]


def test_damage_that_rides_on_a_harmless_hit_is_not_told_as_the_weapons(duel):
    duel.play('set Ann attacks="touch +9 touch plus burn"')
    saved = duel.session.run("attack Ann Hag attack=15")
    told = [each.text for each in narrate_briefly(saved.before, saved.events)]
    assert told == ["Ann hits Hag (touch).", "Hag takes 2 fire. 30 → 28."]


def test_a_log_with_no_causes_still_tells_the_hit_and_the_wound(duel):
    duel.play('set Ann attacks="axe +9 5"')
    saved = duel.session.run("attack Ann Hag attack=15")
    old = [replace(x, due_to=None) if isinstance(x, CreatureFact) else x for x in saved.events]
    told = [each.text for each in narrate_briefly(saved.before, old)]
    assert told == ["Ann hits Hag (axe).", "Hag takes 5 damage. 30 → 25."]
