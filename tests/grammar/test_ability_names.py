"""An ability is found by what a GM would call it."""

import pytest

DRAKE = (
    "add Drake hp=50 abilities='breath weapon: recharge 1r; 1 fire"
    "| sleep gas: recharge 1r shared with breath weapon; 2 cold"
    "| petrifying stare: tags gaze; 3 acid | frightful presence: tags fear; 4 acid"
    "| dread howl: tags fear; 5 acid'"
)


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("breath on=Ann", 1),
        ("fire breath on=Ann", 1),
        ("fire Ann", 1),
        ("sleep breath on=Ann", 2),
        ("breath as=sleep on=Ann", 2),
        ("breath energy=fire on=Ann", 1),
        ("gas Ann", 2),
        ("gaze on=Ann", 3),
        ("pres Ann", 4),
    ],
)
def test_an_ability_goes_by_any_word_of_its_name_or_by_what_it_does(table, words, damage):
    table.play(DRAKE, "pc Ann hp=10", f"use Drake {words}")
    assert table["Ann"].hp == 10 - damage


def test_a_word_that_fits_two_abilities_or_none_is_refused(table):
    table.play(DRAKE, "pc Ann hp=10")
    assert "frightful presence or dread howl" in table.refuses("use Drake fear on=Ann")
    assert "no ability of Drake" in table.refuses("use Drake sonic breath on=Ann")
    assert "no choice to make" in table.refuses("use Drake breath energy=sonic on=Ann")
