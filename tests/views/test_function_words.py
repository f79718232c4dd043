"""What needs code is told in plain words, like the rest of a spell."""

import pytest

from rules.abilities.tree import walk
from rules.model.ability import Invoke
from rules.model.effect import Origin
from rules.rulebook import FUNCTIONS
from tracker.content.catalogue import our_catalogue
from tracker.views.ability_words import gist_of, in_words
from tracker.views.function_words import PHRASES

SPELLS = our_catalogue("spells").entries


def test_every_function_that_a_spell_uses_has_a_phrase():
    outcomes = (each for entry in SPELLS.values() for each in walk(entry.ability.outcomes))
    used = {each.function for each in outcomes if isinstance(each, Invoke)}
    assert used - set(PHRASES) == set(PHRASES) - set(FUNCTIONS) == set()


@pytest.mark.parametrize(
    ("spell", "words"),
    [
        ("greater magic weapon", "one weapon is +2"),
        ("holy sword", "one weapon is +5 and holy"),
        ("spiritual weapon", "each round: attack at base attack + Wis: 1d8+3 force"),
        ("acid arrow", "ray, 2d4 acid; lasts 3r (each turn: 2d4 acid)"),
        ("black tentacles", "grapple at +17"),
    ],
)
def test_a_function_reads_as_what_it_does(spell, words):
    assert words in in_words(SPELLS[spell].ability, Origin(level=9))


@pytest.mark.parametrize(
    ("spell", "start"),
    [("call lightning", "3d6 electricity, Ref 16 half"), ("stinking cloud", "nauseated, Fort 16")],
)
def test_a_preview_starts_with_what_the_usual_choice_does_at_once(spell, start):
    assert gist_of(SPELLS[spell].ability, Origin(level=9, dc=16)).startswith(start)
