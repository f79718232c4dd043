"""The rest of a spell's paragraph: who is spared, the limit, and the exception."""

import pytest

from tests.support import Table
from tracker.content.catalogue import our_catalogue
from tracker.content.coverage import is_complete


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "fight.jsonl")
    table.play(
        "pc Mira 90 class=wizard17 int=22",
        "pc Tor 90 class=cleric17 wis=22",
        "pc Fenn 90 class=druid17 wis=22",
        'pc Brom 60 class=fighter5 attacks="longsword +7 1d8+2/19-20"',
        'add Brute from=- hp=200 level=15 align=LG attacks="club +5 1d6"',
    )
    return table


def effects(table, name):
    return {each.name: each for each in table.creature(name).effects}


def is_(table, name, condition):
    return any(condition in each.conditions for each in table.creature(name).effects)


@pytest.mark.parametrize("kind", ["insanity", "pain", "persuasion", "sleep", "weakness", "fear"])
def test_a_symbol_waits_and_then_burns_for_ten_minutes_a_level(table, kind):
    spell = f"symbol of {kind}"
    table.play(f"cast Mira {spell}", "wait 9h", f"use Mira {spell} on=Brom save=20", "wait 169m")
    assert spell in effects(table, "Mira")
    table.play("wait 2m")
    assert spell not in effects(table, "Mira")


def test_a_symbol_of_insanity_can_be_dispelled_and_its_madness_cannot(table):
    table.play("cast Mira symbol of insanity", "use Mira symbol of insanity on=Brute save=1")
    table.play('cast Mira dispel magic on=Mira as="symbol of insanity"')
    table.play("cast Tor break enchantment on=Brute")
    assert not effects(table, "Mira")
    assert is_(table, "Brute", "confused")


@pytest.mark.parametrize("spell", ["dictum", "chaos hammer"])
def test_freedom_of_movement_stops_any_slowing(table, spell):
    table.play("set Brute align=" + ("CE" if spell == "dictum" else "LE"))
    table.play(f"cast Tor {spell} on=Brute save=1 anyway")
    assert effects(table, "Brute")["slow"].modifiers
    table.play("apply freedom of movement Brute")
    assert not effects(table, "Brute")["slow"].modifiers


def test_only_remove_curse_ends_the_sickness_of_unholy_blight(table):
    table.play("cast Tor unholy blight on=Brute save=1 anyway", "apply heal Brute")
    assert is_(table, "Brute", "sickened")
    table.play("apply remove curse Brute")
    assert not is_(table, "Brute", "sickened")


def test_an_inward_circle_holds_blows_and_not_shots_nor_its_own_alignment(table):
    table.play("cast Tor magic circle against evil on=Brute as=inward")
    assert not effects(table, "Brute")
    table.play("cast Tor magic circle against good on=Brute as=inward")
    table.play("attack Brute Brom attack=19 damage=3")
    table.play("attack Brute Brom +1 1d4 ranged attack=19 damage=2")
    assert table["Brom"].hp == 58


def test_shillelagh_takes_the_casters_own_club_or_staff(table):
    table.play("give Fenn heavy mace")
    assert "no weapon" in table.refuses("cast Fenn shillelagh")
    table.play("give Fenn club", "cast Fenn shillelagh", "cast Fenn shillelagh on=Brute")
    assert effects(table, "Fenn")["shillelagh"].enchantment.weapon == "club"
    assert not effects(table, "Brute")


def test_feather_fall_is_the_rounds_quickened_spell(table):
    table.play("start", "cast Mira feather fall on=Brom")
    assert "already cast a quickened" in table.refuses("cast Mira shield meta=quicken")


@pytest.mark.parametrize("spell", ["Mira hideous laughter", "Tor command as=fall"])
def test_the_fallen_must_get_up_by_themselves(table, spell):
    table.play(f"cast {spell} on=Brute save=1", "wait 5m")
    assert list(effects(table, "Brute")) == ["prone"]


def test_a_plague_of_locusts_stays_where_it_is(table):
    table.play("cast Fenn insect plague")
    assert table["Locust Swarm 1"].speed == 0


def test_spells_that_seem_idle_undo_others(table):
    table.play("cast Mira maze on=Brute", "cast Tor find the path on=Brute save=1")
    table.play("cast Fenn plant growth on=Brom", "cast Fenn diminish plants on=Brom")
    assert list(effects(table, "Brute")) == ["find the path"]
    assert not effects(table, "Brom")


def test_the_flying_are_above_the_spikes(table):
    table.play("cast Mira fly on=Brom", "cast Fenn spike stones on=Brom")
    assert table["Brom"].hp == 60


def test_a_failed_contact_lowers_the_mind_for_its_weeks(table):
    table.play("cast Mira contact other plane as=demideity check=1", "wait 13d")
    table.refuses("cast Mira shield")
    table.play("wait 2d")
    assert not effects(table, "Mira")


@pytest.mark.parametrize("name", ["dream", "creeping doom", "explosive runes", "spellstaff"])
def test_a_spell_with_a_sentence_that_is_only_told_is_not_counted(name):
    assert not is_complete(our_catalogue("spells").entries[name])


def test_feather_fall_ends_on_landing(table):
    table.play("cast Mira feather fall on=Brom", "fall Brom 40", "fall Brom 20 damage=7")
    assert table["Brom"].hp == 53


def test_each_shot_uses_up_an_enchanted_arrow_and_a_blade_stays_keen(table):
    table.play("give Brom longbow", "cast Mira flame arrow on=Brom", "cast Mira keen edge on=Brom")
    table.play("attack Brom Brute longbow attack=1", "attack Brom Brute longsword attack=1")
    assert [each.points for each in effects(table, "Brom").values()] == [49, None]


def test_true_seeing_sees_through_magical_darkness(table):
    table.play("cast Tor darkness on=Brute", "cast Tor true seeing on=Brom")
    assert "concealment" not in table.play("attack Brom Brute attack=15")


def test_a_shunted_door_hurts_the_caster_too(table):
    table.play("cast Mira dimension door on=Brom as=shunted damage=4,4")
    assert (table["Mira"].hp, table["Brom"].hp) == (86, 56)


@pytest.mark.parametrize(("level", "caught"), [(14, False), (15, True)])
def test_a_sphere_is_a_foot_wide_for_each_level(table, level, caught):
    table.play("set Brute size=huge", f"cast Mira resilient sphere on=Brute cl={level} save=1")
    assert bool(effects(table, "Brute")) is caught
