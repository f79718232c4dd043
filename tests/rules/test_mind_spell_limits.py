"""Whom the spells of the mind and of death spare, and what they forbid and leave behind."""

import pytest

SLOTS = "slots=9/9/9/9/9/9/9/9/9/9"


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        f'pc Mira hp=60 class=wizard17 int=20 init=40 {SLOTS} attacks="sling +9 ranged 1d4"',
        f"pc Tor hp=80 class=cleric17 wis=20 init=20 {SLOTS}",
        'add Thug hp=40 level=4 init=-20 attacks="axe +5 1d8"',
        f"add Hexer hp=50 class=wizard13 int=18 init=-40 {SLOTS}",
    )


def test_bane_and_mass_inflict_spare_allies(table):
    table.play("cast Tor bane on=Mira,Thug save=1", "apply bane Hexer")
    assert [table[each].effects for each in ("Mira", "Thug", "Hexer")] == [[], ["bane"], ["bane"]]
    table.play("cast Tor mass inflict light wounds on=Mira,Thug save=1 damage=3")
    assert (table["Mira"].hp, table["Thug"].hp) == (60, 20)


def test_shaking_off_a_hold_takes_the_turn_and_no_more(table):
    table.play("start", "cast Mira hold person on=Thug save=1", "next", "next save=20")
    assert "can't flee" in table.refuses("flee Thug")
    assert "shaking it off" in table.refuses("attack Thug Mira")
    assert "axe at Mira" in table.play("next", "attack Thug Mira")


@pytest.mark.parametrize("spell", ["command", "greater command"])
def test_one_ordered_to_drop_picks_nothing_up_until_it_is_free(table, spell):
    table.play("start", "next", f"cast Tor {spell} on=Thug as=drop save=1", "next")
    assert "picks nothing up" in table.refuses("uncond Thug disarmed")
    table.play("next", "next", "next", "next save=20", "uncond Thug disarmed")
    assert table["Thug"].conditions == []


def test_calm_animals_knows_a_kind_under_any_name(table):
    table.play("pc Fern hp=30 class=druid9 wis=16", "add Ash from=wolf", "add Elm from=wolf")
    table.play('add Rex from="riding dog"', "cast Fern calm animals on=Ash,Elm,Rex")
    assert (table["Elm"].effects, table["Rex"].effects) == (["calm animals"], [])


def test_greater_heroism_lifts_a_fear_that_came_before_it(table):
    table.play("cond Tor shaken", "cast Mira greater heroism on=Tor")
    assert table["Tor"].conditions == []


def test_one_casting_has_one_rolled_duration(table):
    table.play("add goblin x3")
    assert table.play("cast Mira hypnotism on=g1-3 damage=8 save=1,1,1").count("Duration") == 1


@pytest.mark.parametrize("symbol", ["sleep", "fear", "stunning", "pain", "weakness"])
def test_a_symbol_is_dispelled_only_at_the_rune(table, symbol):
    table.play(f"cast Mira symbol of {symbol} on=Thug save=1")
    table.play("cast Tor dispel magic on=Thug check=20")
    assert table["Mira"].effects == [f"symbol of {symbol}"]
    table.play(f'cast Hexer dispel magic on=Mira as="symbol of {symbol}" check=20')
    assert table["Mira"].effects == []
    assert not {"near the symbol", f"symbol of {symbol}"} & set(table["Thug"].effects)


@pytest.mark.parametrize("face", [5, 80])
def test_one_driven_to_attack_casts_no_ward(table, face):
    table.play("start", "cast Mira confusion on=Hexer save=1", "next", "next")
    table.play(f"next chance={face}")
    assert "driven" in table.refuses("cast Hexer shield")


def test_discord_allows_the_deadliest_spell_and_no_other(table):
    table.play("start", "apply song of discord Hexer cl=9", "next", "next", "next chance=1")
    assert "driven" in table.refuses("cast Hexer shield")
    assert "force damage" in table.play("cast Hexer magic missile on=Thug")


def test_a_corpse_is_made_undead_once_and_is_then_past_raising(table):
    assert "isn't dead" in table.refuses("cast Tor create undead on=Thug creature=ghoul")
    table.play("kill Thug", "cast Tor create undead on=Thug creature=ghoul")
    assert "no body" in table.refuses("cast Tor animate dead on=Thug creature=skeleton")
    assert "risen as undead" in table.refuses("cast Tor raise dead on=Thug")
    table.play("cast Tor destruction on=Hexer save=1")
    assert "no body" in table.refuses("cast Tor animate dead on=Hexer creature=skeleton")


def test_chill_touch_routs_the_undead_as_panic_does(table):
    table.play("add Bones from=skeleton", "cast Mira chill touch on=Bones attack=19 save=1")
    table.play("use Bones cornered")
    assert {"disarmed", "cowering"} <= set(table["Bones"].conditions)


def test_a_projected_image_aims_spells_for_a_blind_body(table):
    table.play("cast Mira project image", "use Mira image's senses")
    assert "force damage" in table.play("cast Mira magic missile on=Thug miss=1")
    assert "concealment" not in table.play("cast Mira ray of frost on=Thug attack=19 miss=1")
    assert "concealment" in table.play("attack Mira Thug attack=19")


def test_break_enchantment_frees_the_dominated(table):
    table.play("cast Hexer dominate person on=Tor save=1")
    table.play("cast Mira break enchantment on=Tor check=20")
    assert table["Tor"].effects == []


def test_a_shadow_wall_tells_who_may_disbelieve_it(table):
    assert "Will save" in table.play(
        'cast Mira greater shadow evocation as="wall of force" on=Mira'
    )


def test_eyebite_strikes_once_a_round(table):
    table.play("start", "cast Mira eyebite on=Thug save=20")
    assert "again this round" in table.refuses("use Mira eyebite on=Thug")
    table.play("next", "next", "next", "next", "use Mira eyebite on=Thug save=1")
    assert "sickened" in table["Thug"].conditions
