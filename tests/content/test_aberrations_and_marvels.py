"""The endings and exceptions on the pages of the aberrations, the harpy and the magical beasts."""

import pytest

from tests.content.meeting import effects_on, meet, start_fight

ROUND = ("next",) * 3


def test_a_trance_ends_when_the_cloaker_stops_moaning(table):
    start_fight(table, "cloaker")
    for _ in range(7):
        table.play("use Foe moan as=unnerve on=Ann save=1", *ROUND)
    assert "helpless" in table["Ann"].conditions
    table.play("next")
    assert "helpless" not in table["Ann"].conditions


def test_shaking_off_a_stupor_takes_the_turn(table):
    start_fight(table, "cloaker")
    table.play("use Foe moan as=stupor on=Ann save=1", "next save=20")
    assert "shaking it off" in table.refuses("attack Ann Foe")


def test_a_cloaker_has_no_images_in_sunlight(table):
    meet(table, "cloaker")
    table.play("scene sunlight")
    assert "bright light" in table.refuses("use Foe shadow shift as=dancing")


@pytest.mark.parametrize(("creature", "dc"), [("delver", 22), ("mimic", 16)])
def test_a_thrown_weapon_that_hits_calls_for_a_save(table, creature, dc):
    meet(table, creature)
    table.play('set Ann attacks="javelin +30 ranged 1d6"')
    assert f"DC {dc} Reflex" in table.play("attack Ann Foe attack=10")
    assert "Reflex" not in table.play("attack Ann Foe attack=1")


def test_a_delvers_hold_burns_at_once_and_once_a_round(table):
    start_fight(table, "delver")
    grapple = "grapple Foe Ann attack=19 check=20,1"
    assert table.play(grapple).count("Ann takes") == 2
    assert table.play(*ROUND, grapple).count("Foe, acid damage") == 1


@pytest.mark.parametrize("ending", ["use Foe dissolve glue", "dmg Foe 100"])
def test_weapons_come_loose_with_a_mimics_glue(table, ending):
    meet(table, "mimic")
    assert "comes loose" in table.play(ending)


def test_harmonics_that_shatter_objects_spare_flesh(table):
    meet(table, "destrachan")
    table.play("dmg Bo 40", "dmg Bo 40", "use Foe harmonics as=object on=Bo save=1")
    assert not table.creature("Bo").death
    assert "thing of glass" in table.play("use Foe harmonics as=glass on=Bo")


@pytest.mark.parametrize("hush", ["apply silence Foe", "cond Foe stunned 3r"])
def test_a_song_fades_once_the_harpy_cannot_sing(table, hush):
    start_fight(table, "harpy")
    table.play("use Foe song on=Ann save=1", hush)
    assert effects_on(table, "Ann") == ["captivating song"]
    table.play(*ROUND)
    assert effects_on(table, "Ann") == []


@pytest.mark.parametrize("kind", ["pyrohydra", "cryohydra"])
def test_a_save_halves_a_hydras_breath(table, kind):
    meet(table, "five-headed hydra", "Hydra")
    table.play(f'add Jets from="five-headed {kind}"')
    table.play("use Jets breath on=Ann,Bo save=20,1 damage=40")
    assert (table["Ann"].hp, table["Bo"].hp) == (180, 60)


def test_a_leaping_bulette_shares_its_claws_and_cannot_bite(table):
    start_fight(table, "bulette")
    assert table.play("use Foe leap on=Ann,Bo").count("claw at Bo") == 2
    assert "bite" in table.refuses("attack Foe Ann bite")


def test_no_spell_is_aimed_into_a_krakens_ink(table):
    meet(table, "kraken")
    table.play("use Foe ink cloud", "set Bo int=18")
    assert "can't see" in table.refuses("cast Bo magic missile on=Foe")


def test_an_aranea_may_be_a_small_humanoid(table):
    meet(table, "aranea")
    table.play("use Foe change shape as=small")
    assert table["Foe"].ac == 14


def test_stonecunning_helps_a_dwarf_to_notice_a_vine(table):
    meet(table, "assassin vine")
    table.play("pc Dag fighter 3 race=dwarf")
    assert "notices" in table.play("use Foe camouflage on=Dag as=stonecunning check=18")
    assert effects_on(table, "Dag") == []
