"""What needs code is told in plain words, like the rest of a spell."""

import pytest

from rules.model.ability import Invoke
from rules.model.effect import Origin
from rules.rulebook import FUNCTIONS
from tracker.content.catalogue import our_catalogue
from tracker.content.starters import starter_sheet
from tracker.views.abilities.functions import function_rows, phrase_of
from tracker.views.abilities.outcomes import gist_of, in_words

SPELLS = our_catalogue("spells").entries


def test_help_explains_every_function_in_a_sentence():
    rows = function_rows()
    assert len(rows) == len(FUNCTIONS)
    assert [form for form, text in rows.items() if not text.endswith(".")] == []
    assert rows["chance NUMBER: OUTCOMES"] == "The outcomes come if a d% is at most that number."


def test_every_blank_of_every_wording_is_filled():
    for name, function in FUNCTIONS.items():
        words = tuple(part for part in function.required_parts if "WORD" in part)
        phrase = phrase_of(Invoke(name, words=words), "1", "1r")
        assert phrase
        assert "None" not in phrase


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ("greater magic weapon", "one weapon is +2"),
        ("holy sword", "one weapon is +5 and holy"),
        ("spiritual weapon", "once a round: attack at base attack + Wis: 1d8+3 force"),
        ("acid arrow", "ray, 2d4 acid; lasts 4r (each turn: 2d4 acid)"),
        ("black tentacles", "grapple at +17"),
    ],
)
def test_a_function_reads_as_what_it_does(spell, words):
    assert words in in_words(SPELLS[spell].ability, Origin(level=9))


@pytest.mark.parametrize(
    ("spell", "start"),
    [
        ("call lightning", "3d6 electricity, Ref 16 half"),
        ("stinking cloud", "if living, not retching: nauseated, Fort 16"),
    ],
)
def test_a_preview_starts_with_what_the_usual_choice_does_at_once(spell, start):
    assert gist_of(SPELLS[spell].ability, Origin(level=9, dc=16)).startswith(start)


@pytest.mark.parametrize(
    ("starter", "name", "words"),
    [
        ("Medusa", "poison", "1d6 Str damage, and 2d6 Str damage after 1m, Fort 14 each"),
        ("Wyvern", "poison", "2d6 Con damage, and again after 1m, Fort 17 each"),
        ("Ghoul", "ghoul fever", "after 1d: 1d3 Con damage; 1d3 Dex damage, Fort 12"),
        ("Lion", "rake", "2 claws +7 melee (1d4+2)"),
    ],
)
def test_a_monsters_ability_keeps_all_its_figures_in_one_line(starter, name, words):
    (ability,) = (each for each in starter_sheet(starter).abilities if each.name == name)
    assert gist_of(ability, Origin()) == words
