import pytest

from tracker.content.summon_lists import summon_list
from tracker.importers.library import Library

FENN = "pc Fenn hp=40 class=druid5 wis=16 init=30 slots=9/9/9/9"
WOLF = "cast Fenn summon nature's ally i creature=wolf"


def test_a_summoned_ally_acts_next_and_is_ready(table):
    table.play(FENN, "add Thug hp=9", "start", WOLF)
    assert table.now.order == ["Fenn", "Wolf", "Thug"]
    assert (table.creature("Wolf").side, table["Wolf"].conditions) == ("ally", [])
    table.play("next")
    assert (table.now.round, table.now.turn) == (1, "Wolf")


def test_one_summoned_before_the_fight_follows_its_caster(table):
    table.play(FENN, "add Thug hp=9 init=-30", WOLF, "start")
    assert table.now.order == ["Fenn", "Wolf", "Thug"]


@pytest.mark.parametrize(("spell", "count"), [("i", 1), ("ii", 3), ("iii", 4)])
def test_a_lower_list_gives_more(table, spell, count):
    table.play(FENN, f"cast Fenn summon nature's ally {spell} creature=wolf damage=3")
    assert len(table.now.creatures) == 1 + count


@pytest.mark.parametrize(
    "ending", ["wait 5r", "dmg Wolf 13", "cond Wolf dead", "dismiss Fenn summon nature's ally i"]
)
def test_it_leaves_with_its_spell_or_its_hit_points(table, ending):
    table.play(FENN, WOLF, ending)
    assert list(table.now.creatures) == ["Fenn"]


def test_the_creature_must_be_named_and_on_the_list(table):
    table.play(FENN)
    assert "creature=NAME" in table.refuses("cast Fenn summon nature's ally i")
    assert "list 3" in table.refuses("cast Fenn summon nature's ally i creature=lion")
    assert "no ogre" in table.refuses("cast Fenn summon nature's ally i creature=ogre")
    assert "no creature" in table.refuses("cast Fenn entangle creature=wolf")
    table.play("cast Fenn summon nature's ally i creature=ogre anyway")
    assert "Ogre" in table.now.creatures


def test_a_monster_summons_for_its_own_side(table):
    table.play('add Shaman hp=9 abilities="howl: 1/day; once: summon 2 wolf for 1h"')
    table.play("use Shaman howl")
    assert [table.creature(f"Wolf {n}").side for n in (1, 2)] == ["foe", "foe"]


def test_a_phantom_steed_grows_with_the_level(table):
    table.play(FENN, "apply phantom steed Fenn cl=7")
    steed = table["Phantom Steed"]
    assert (steed.hp, steed.ac, steed.speed) == (14, 18, 140)


@pytest.mark.parametrize("title", ["monster", "nature"])
def test_the_first_lists_need_no_import(title):
    names = [name for name, level in summon_list(title).items() if level == 1]
    assert all(Library().find(name).attacks for name in names)


def test_an_elemental_swarm_comes_in_waves_at_full_hit_points(table):
    table.play("pc Fenn hp=90 class=druid17 wis=20")
    table.play('cast Fenn elemental swarm creature="small fire elemental" damage=2 anyway')
    assert table["Small Fire Elemental 2"].hp == 16
    table.play("wait 10m", 'use Fenn second wave creature="small air elemental" damage=1 anyway')
    assert "Small Air Elemental" in table.now.creatures
    assert table["Fenn"].effects == ["third wave"]


def test_augment_summoning_makes_them_stronger_and_tougher(table):
    table.play(f'{FENN} feats="Augment Summoning"', WOLF)
    assert [table["Wolf"].str, table["Wolf"].con, table["Wolf"].hp] == [17, 19, 17]


def swarms(table):
    return [name for name in table.now.creatures if "Swarm" in name]


@pytest.fixture
def swarm(table):
    table.play("pc Mira 20 20 class=wizard5 int=16", "add Thug 90 10")
    return table


def test_a_swarm_leaves_when_time_passes_outside_a_fight(swarm):
    swarm.play('cast Mira summon swarm creature="bat swarm"')
    assert swarms(swarm)
    swarm.play("wait 2r")
    assert not swarms(swarm)
    assert not swarm["Mira"].effects


@pytest.mark.parametrize(
    "lapse", ["uncond Mira concentrating", "cast Mira magic missile on=Thug", "cond Mira stunned"]
)
def test_a_swarm_stays_two_rounds_past_its_casters_concentration(swarm, lapse):
    swarm.play("start", 'cast Mira summon swarm creature="bat swarm"', *["next"] * 15)
    assert (swarm.now.round, swarm.now.turn) == (6, "Mira")
    swarm.play(lapse, *["next"] * 5)
    assert swarms(swarm)
    swarm.play("next")
    assert not swarms(swarm)
