"""Second castings, returns and endings of the spells of necromancy."""

import pytest

SLOTS = "slots=9/9/9/9/9/9/9/9/9/9"


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        f"pc Mira hp=60 class=wizard17 int=20 {SLOTS}",
        f"pc Tor hp=80 class=cleric17 wis=20 {SLOTS}",
        'add Thug hp=40 level=8 type=humanoid attacks="axe +5 1d8"',
        "add Shambler from=zombie",
    )


def test_one_who_returns_to_a_symbol_of_pain_saves_again_and_hurts_no_worse(table):
    table.play("cast Mira symbol of pain on=Thug save=1", "uncond Thug near the symbol")
    assert "Fortitude save" in table.play("use Mira symbol of pain on=Thug save=1")
    assert "= 11 vs" in table.play("attack Thug Mira attack=10 damage=1")


def test_one_who_returns_in_a_panic_saves_again_against_a_symbol_of_fear(table):
    table.play("cast Mira symbol of fear on=Thug save=1")
    assert "Will save" not in table.play("use Mira symbol of fear on=Thug")
    assert "Will save" in table.play(
        "uncond Thug near the symbol", "use Mira symbol of fear on=Thug"
    )


def test_the_stench_of_a_ghoul_touch_ends_with_the_spell(table):
    table.play("cast Mira ghoul touch on=Thug attack=19 save=1 duration=6", "wait 7r")
    table.play("use Thug carrion stench on=Tor save=1")
    assert table["Tor"].conditions == ["sickened"]
    table.play("wait 1r")
    assert table["Tor"].conditions == []


@pytest.mark.parametrize("spell", ["command undead", "control undead"])
def test_undead_that_cannot_hear_take_no_orders(table, spell):
    table.play("cond Shambler deafened", f"cast Mira {spell} on=Shambler save=1")
    assert table.creature("Shambler").side == "foe"
    assert "won't attack" in table.refuses("attack Shambler Mira")
    table.play("uncond Shambler deafened", "use Shambler hear the caster")
    assert table.creature("Shambler").side == "ally"


def test_an_ooze_leaves_nothing_to_animate(table):
    table.play("add Blob type=ooze hp=5", "kill Blob")
    assert "anatomy" in table.refuses("cast Tor animate dead on=Blob creature=zombie")


def test_deathwatch_tells_the_fragile_from_the_hale(table):
    table.play("cast Tor deathwatch", "dmg Thug 36")
    assert "fighting off death" in table.play("use Tor watch on=Thug")
    assert "fragile" in table.play("dmg Thug 1", "use Tor watch on=Thug")
    assert "undead" in table.play("use Tor watch on=Shambler")
    table.play("add Cog type=construct hp=9")
    assert "neither" in table.play("use Tor watch on=Cog")


def test_horrid_wilting_rolls_once_for_plants_and_water_elementals(table):
    table.play("add Oak type=plant hp=200", "add Wave type=elemental subtypes=water hp=200")
    assert table.play("cast Mira horrid wilting on=Oak,Wave save=20,20").count("17d8") == 1


def test_one_dispel_check_ends_all_of_an_eyebite(table):
    table.play("cast Mira eyebite on=Thug save=1")
    assert table.play("cast Tor dispel magic on=Thug check=20").count("dispel check") == 1
    assert table["Thug"].effects == []


def test_a_spells_stolen_life_keeps_only_the_higher_pool(table):
    for damage in (20, 10):
        table.play(f"cast Mira vampiric touch on=Thug attack=19 damage={damage}")
    for levels in (2, 3):
        table.play(f"cast Mira enervation on=Shambler attack=19 levels={levels}")
    assert (table["Mira"].temp_hp, table["Shambler"].temp_hp) == (20, 15)


def test_chill_touch_spends_a_use_for_each_creature_touched(table):
    table.play("pc Odo hp=9 class=wizard3 int=16 slots=4/3")
    table.play("cast Odo chill touch on=Thug attack=1")
    table.play("use Odo chill touch on=Thug,Tor attack=19,19")
    log = table.play("use Odo chill touch on=Thug,Tor attack=19,19")
    assert ("chill touch at Thug" in log, "chill touch at Tor" in log) == (True, False)
    assert table["Odo"].effects == []
