"""Returns, limits and endings of the enchantments and the symbols."""

import pytest

SLOTS = "slots=9/9/9/9/9/9/9/9/9/9"
SYMBOL_DCS = {"death": 33, "fear": 31, "insanity": 33, "pain": 30}
SYMBOL_DCS |= {"persuasion": 31, "sleep": 30, "stunning": 32, "weakness": 32}


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        f"pc Mira hp=60 class=wizard17 int=20 {SLOTS}",
        f"pc Tor hp=80 class=cleric17 wis=20 {SLOTS}",
        'add Thug hp=40 level=8 type=humanoid int=10 attacks="axe +5 1d8"',
    )


@pytest.mark.parametrize(("kind", "dc"), SYMBOL_DCS.items())
def test_a_symbol_tells_how_it_is_found_once(table, kind, dc):
    told = table.play(f"cast Mira symbol of {kind}")
    assert f"search dc={dc}" in told
    assert f"disable device dc={dc}" in told
    assert "search" not in table.play(f"use Mira symbol of {kind} on=Thug save=20")


@pytest.mark.parametrize("kind", ["insanity", "persuasion", "sleep", "stunning"])
def test_a_victim_who_returns_to_a_symbol_saves_again(table, kind):
    meet = f"use Mira symbol of {kind} on=Thug"
    table.play(f"cast Mira symbol of {kind} on=Thug save=1")
    assert "Will save" not in table.play(meet)
    assert "Will save" in table.play("uncond Thug near the symbol", meet)


def test_a_symbol_skips_one_with_too_many_hit_points_and_goes_on(table):
    table.play("add Giant hp=200", "cast Mira symbol of stunning on=Giant,Thug save=1")
    assert "Giant is spared, as too little of symbol of stunning is left" in table.log
    assert "stunned" in table["Thug"].conditions


def test_the_caster_saves_only_once_against_its_own_mind_fog(table):
    table.play("cast Mira mind fog")
    assert "Will save" in table.play("use Mira mind fog on=Mira save=20")
    assert "Will save" not in table.play("use Mira mind fog on=Mira")


def test_the_sickness_of_a_neglected_geas_ends_with_it(table):
    table.play("cast Mira geas/quest on=Thug", "use Thug neglect geas save=1")
    assert table["Thug"].conditions == ["sickened"]
    table.play("dismiss Mira geas/quest")
    assert table["Thug"].conditions == []


def test_the_dominated_wont_strike_themselves(table):
    table.play("cast Mira dominate person on=Thug save=1")
    assert "won't harm itself" in table.refuses("attack Thug Thug")


def test_a_flier_that_collapses_in_laughter_drops(table):
    table.play("cond Thug flying", "cast Mira hideous laughter on=Thug save=1")
    assert "flying" not in table["Thug"].conditions


def test_a_greater_restoration_is_no_cure_for_feeblemind(table):
    table.play("pc Ann hp=9 int=12", "cast Mira feeblemind on=Ann save=1")
    assert "Feeblemind ends" not in table.play("cast Tor greater restoration on=Ann")
    assert "Feeblemind ends" in table.play("cast Tor heal on=Ann")


def test_the_cost_of_a_new_order_is_told_when_a_domination_takes_hold(table):
    assert "move action" not in table.play("cast Mira dominate monster on=Thug save=20")
    assert "move action" in table.play("cast Mira dominate monster on=Thug save=1")
