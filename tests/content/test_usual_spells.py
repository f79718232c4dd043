import pytest

from rules.model.sheet import ClassLevels, Sheet
from tracker.content.catalogue import catalogue
from tracker.content.stepped import tables_of
from tracker.content.usual_spells import usual_spells
from tracker.sheets.phrases import split_list


def spells(name, level, **more):
    return usual_spells(Sheet("Caster", 9, level, classes=(ClassLevels(name, level),), **more))


@pytest.mark.parametrize("name", ["adept", "bard", "cleric", "druid", "sorcerer", "wizard"])
def test_every_spell_is_on_its_class_list_at_its_level(name):
    lines = tables_of("usual_spells")[name]["spells"]
    listed = {spell: level for level, line in enumerate(lines) for spell in split_list(line)}
    assert {spell: catalogue("spells").levels(spell).get(name) for spell in listed} == listed


def test_a_wizard_fills_every_slot():
    found = spells("wizard", 5, scores={"int": 16})
    assert [len(each) for each in found.values()] == [4, 4, 3, 2]
    assert found[3] == ("fireball", "haste")


def test_a_sorcerer_knows_as_many_as_the_table_says():
    assert [len(each) for each in spells("sorcerer", 20).values()] == [9, 5, 5, 4, 4, 4, 3, 3, 3, 3]


def test_a_cleric_has_a_spell_of_the_first_domain():
    assert spells("cleric", 1, domains=("fire", "war"))[1] == ("bless", "burning hands")


def test_a_low_score_has_no_spell_that_it_could_not_cast():
    assert max(spells("wizard", 9, scores={"int": 12})) == 2
