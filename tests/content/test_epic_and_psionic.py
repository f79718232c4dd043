"""The epic and psionic creatures, played beside their pages."""

from functools import cache

import pytest

from tests.content.meeting import effects_on
from tests.support import SHARED, needs_shared
from tracker.importers.files import survey_file
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading

pytestmark = [needs_shared, pytest.mark.slow]

_ANN = 'pc Ann hp=900 level=12 con=40 immune=massive-damage attacks="claw +150 1d8+50"'


@cache
def _printed():
    pages = (page for name in ("epic", "psionics") for page in (SHARED / "srd" / name).iterdir())
    readings = (each for page in pages for each in survey_file(page) if isinstance(each, Reading))
    return {play_name(each.sheet.name).lower(): each.sheet for each in readings}


def meet(table, creature):
    assert list(Library().add_all([_printed()[creature]]))
    table.play(_ANN, f'add Foe from="{creature}"')


@pytest.mark.parametrize(
    ("creature", "lines", "told"),
    [
        ("anaxim", ["attack Foe Ann spikes range=250"], "-4 (range)"),
        ("chichimec", ["apply scrying Foe cl=9"], "11 + its 27 Hit Dice"),
        ("phaethon", ["overrun Foe Ann"], "Foe engulfs Ann"),
        ("stone colossus", ["apply acid arrow Foe cl=9"], "immune to acid arrow"),
        ("iron colossus", ["dmg Foe 100", "apply lightning bolt Foe cl=10"], "is healed"),
        ("flesh colossus", ["apply inflict light wounds Foe cl=5"], "repairs the colossus"),
        ("mithral golem", ["dmg Foe 100", "apply haste Foe cl=9"], "is healed"),
        ("demilich", ["apply dispel evil Foe cl=10"], "3d6"),
        ("demilich", ["cast Foe fireball on=Ann"], "10d6"),
        ("worm that walks", ["use Foe engulf on=Ann attack=9"], "+11"),
        ("devastation scorpion", ["attack Foe Ann claw attack=9"], "+126"),
        ("devastation spider", ["use Foe web on=Ann range=100"], "-6 (range)"),
        ("primal earth elemental", ["cond Ann flying", "attack Foe Ann"], "-4 (earth mastery)"),
        ("gibbering orb", ["use Foe cone of cold on=Ann attack=9"], "+31"),
        ("neh-thalggu", ["attack Foe Ann bite attack=9 save=2"], "20 Con damage"),
        ("elder titan", ["attack Foe Ann expertise=3"], "-3 (combat expertise)"),
        ("gloom", ["add orc", "attack orc Ann attack=18"], "may answer with aoo"),
        ("half-giant", ["trip Foe Ann attack=19"], "+4 (powerful build)"),
        ("thought slayer", ["use Foe gaze on=Ann as=reflected save=2"], "dazed for 14 rounds"),
        ("neothelid", ["use Foe truevenom on=Ann"], "DC 19"),
        ("4th-level astral construct", ["use Foe menu b as=muscle"], "+4 Str"),
    ],
)
def test_a_sentence_of_the_page_comes_at_its_moment(table, creature, lines, told):
    meet(table, creature)
    assert told in table.play(*lines)


def test_only_fifteen_of_a_hundred_swords_reach_one_who_is_medium(table):
    meet(table, "hecatoncheires")
    assert "press of limbs" in table.refuses("full Foe Ann")
    assert table.play("use Foe press of limbs on=Ann").count("greatswords at Ann") == 15


def test_an_infernal_sucks_spells_only_on_later_grapple_checks(table):
    meet(table, "infernal")
    assert "prepared spell" not in table.play("attack Foe Ann claw attack=9")
    assert "prepared spell" in table.play("grapple Foe Ann")


def test_an_odd_weakness_is_told_once(table):
    meet(table, "xixecal")
    assert table.play("dmg Foe 40", "dmg Foe 40").count("fiery weapon") == 1


def test_a_dispel_frees_one_from_a_phanes_stasis(table):
    meet(table, "phane")
    table.play("attack Foe Ann attack=9 save=2")
    assert effects_on(table, "Ann") == ["time leach"]
    table.play("apply greater dispel magic Ann cl=20 check=20")
    assert effects_on(table, "Ann") == []


def test_a_sirrush_is_not_beheaded_before_its_save(table):
    meet(table, "sirrush")
    table.play("give Ann +1 vorpal longsword", "attack Ann Foe longsword mod=100 attack=20")
    assert "Fortitude save" in table.log
    assert not table.creature("Foe").death


def test_a_filcher_and_its_prey_are_gone_for_seven_minutes(table):
    meet(table, "temporal filcher")
    table.play("full Foe Ann attack=19,19,1,1,1,1 check=20,1")
    assert "filched" in effects_on(table, "Ann")
    assert "Will save against time filch" in table.play("wait 7m")
