import pytest

from tracker.phones.cards import card_of


@pytest.fixture
def card(table):
    table.play("pc Brom hp=40 level=5 ac=18 fort=6", "pc Mira hp=20", "add Hag from=- hp=9")
    return lambda: card_of(table.state, table.creature("Brom").id, "Brom")


def test_the_figures_count_what_the_player_knows_of(table, card):
    table.play("apply shield-of-faith Brom by=Mira cl=3", "apply doom Brom by=Hag dc=30 save=1")
    assert dict(card().figures) == {
        "AC": "20",
        "Touch": "12",
        "Fort": "+4",
        "Ref": "-2",
        "Will": "-2",
    }
    assert {each.title: each.rows for each in card().sections} == {
        "Conditions": [("Shaken", "-2 on all rolls.")],
        "Effects": [("Shield of faith", "3 minutes left")],
    }


@pytest.mark.parametrize("spell", ["slow", "bane", "mind-fog", "charm-person", "resistance"])
def test_a_foes_spell_leaves_no_trace_in_the_figures(table, card, spell):
    before = card()
    table.play(f"apply {spell} Brom by=Hag dc=30 save=1")
    assert table["Brom"].effects
    assert card() == before


def test_near_death_and_negative_levels_are_explained(table, card):
    table.play("drain Brom 2 dc=17", "wait 3h", "dmg Brom 32")
    near_death, drained = card().notes
    assert "stops at 15. Recovery takes 24 hours of rest." in near_death
    assert drained == (
        "2 negative levels: -2 on attacks, saves and checks, and -10 hp. "
        "A Fortitude save comes in 21 hours, and failing it costs a level."
    )
