"""Fog, wind, darkness, and the walls and hands that can be struck."""

import pytest

from tests.rules.staging import has, lacks, turns


@pytest.fixture(autouse=True)
def _cast(table):
    table.play(
        "setting massive_damage off",
        "pc Mira hp=80 class=wizard20 int=20 init=30",
        "pc Tor hp=100 class=cleric20 wis=20 init=20",
        'add Thug hp=300 level=8 attacks="club +30 1d6, longbow +30 1d8, javelin +30 1d6"',
    )


def bears(table, name, effect):
    return any(each.name == effect for each in table.creature(name).effects)


def hits(table, attack, target="Mira"):
    before = table[target].hp
    table.play(f"attack Thug {target} {attack} attack=10 damage=4")
    return table[target].hp < before


@pytest.mark.parametrize(
    ("attack", "lands"),
    [("club", True), ("club range=10", False), ("longbow", False), ("longbow range=5", True)],
)
def test_fog_hides_by_distance(table, attack, lands):
    table.play("cast Mira fog cloud on=Mira")
    assert hits(table, f"{attack} miss=60") == lands


@pytest.mark.parametrize(
    ("fog", "wind", "rounds"),
    [("fog cloud", "moderate", 4), ("fog cloud", "strong", 1), ("solid fog", "severe", 1)],
)
def test_wind_disperses_the_whole_fog(table, fog, wind, rounds):
    table.play(f"cast Mira {fog} on=Thug,Tor", f"hazard Thug wind as={wind} save=20")
    for _ in range(rounds):
        assert bears(table, "Tor", fog)
        table.play("wait 1r")
    assert not bears(table, "Tor", fog)
    assert not bears(table, "Mira", fog)


def test_solid_fog_stands_in_a_strong_wind(table):
    table.play("cast Mira solid fog on=Thug", "hazard Thug wind as=strong", "wait 5r")
    assert bears(table, "Thug", "solid fog")


def test_an_area_of_fire_burns_mist_off_and_a_torch_does_not(table):
    table.play("cast Mira obscuring mist on=Thug", "dmg Thug 3 fire")
    assert bears(table, "Thug", "obscuring mist")
    table.play("cast Mira fireball on=Thug")
    assert not bears(table, "Thug", "obscuring mist")


@pytest.mark.parametrize("fog", ["stinking cloud", "cloudkill"])
def test_a_foul_cloud_hides_the_undead_too(table, fog):
    table.play("set Thug type=undead", f"cast Mira {fog} on=Thug")
    assert not hits(table, "longbow miss=60")


def test_a_creatures_own_fog_needs_air_too(table):
    table.play('set Thug ability="fog cloud: casts fog cloud; cl 5"', "scene underwater")
    assert "under water" in table.refuses("use Thug fog cloud on=Tor")


def test_a_fog_outlives_its_caster(table):
    table.play("cast Mira fog cloud", "cond Mira dead", "use Mira fog cloud on=Thug")
    assert bears(table, "Thug", "fog cloud")


@pytest.mark.parametrize(
    ("size", "flies", "result"),
    [
        ("tiny", False, "is rolled"),
        ("tiny", True, "takes 7 nonlethal"),
        ("small", False, "is prone"),
        ("small", True, "Tens of feet that Thug is blown back: 1d6"),
        ("medium", False, "is checked"),
        ("medium", True, "Fives of feet"),
    ],
)
def test_a_gust_goes_by_size_and_flight(table, size, flies, result):
    table.play(f"set Thug size={size}", *["cond Thug flying"] * flies)
    assert result in table.play("cast Mira gust of wind on=Thug save=1 damage=7")


def test_a_large_flyer_ignores_a_gust_but_not_a_severe_wind(table):
    table.play("set Thug size=large", "cond Thug flying", "cast Mira gust of wind on=Thug")
    assert lacks(table["Thug"], "checked")
    table.play("hazard Thug wind as=severe save=14")
    assert has(table["Thug"], "checked")


def test_a_wind_wall_works_both_ways_and_lets_boulders_pass(table):
    table.play("cast Mira wind wall on=Thug anyway")
    assert not hits(table, "longbow")
    assert not hits(table, "javelin miss=71")
    assert hits(table, "club")
    table.play('set Thug size=small attacks="bite +30 1d4, rock +30 2d6"', "cond Thug flying")
    assert hits(table, "rock")
    assert not hits(table, "bite")
    table.play('set Thug ability="fumes: area; tags gas; 5 acid"')
    assert "wind" in table.play("use Thug fumes on=Mira")


def test_a_wall_of_stone_holds_until_it_is_broken(table):
    table.play("cast Mira wall of stone on=Thug save=1", "dmg wall 20")
    assert table["Wall of stone"].hp == 75 - 12
    assert not hits(table, "club")
    table.play("set Thug str=30", "use wall break on=Thug check=19")
    assert not hits(table, "club")
    table.play("use wall break on=Thug check=20")
    assert hits(table, "club")


def test_a_wall_takes_no_turn_and_yields_to_disintegrate_alone(table):
    table.play("cast Mira wall of iron", "start", "cast Mira dispel magic on=wall")
    assert "Wall of iron" not in turns(table, 4)
    table.play("cast Mira disintegrate on=wall attack=10")
    assert "Wall of iron" not in table.now.creatures


def test_a_wall_of_ice_can_be_disrupted_and_chills_a_breach(table):
    table.play("cast Mira wall of ice on=Thug save=20")
    assert "Wall of ice" not in table.now.creatures
    table.play("cast Mira wall of ice", "dmg wall 60 fire")
    table.play("use Mira wall of ice as=breach on=Thug damage=3")
    assert (table["Thug"].hp, "Wall of ice" in table.now.creatures) == (277, False)


def test_a_length_of_fire_needs_20_cold_in_one_round(table):
    table.play("start", "cast Mira wall of fire", "use Mira wall of fire as=length")
    table.play("dmg wall 15 cold", "dmg wall 30 slashing")
    turns(table, 3)
    table.play("dmg wall 15 cold")
    assert table["Wall of fire"].hp == 5


def test_a_hand_has_its_casters_hit_points_and_lets_go_when_destroyed(table):
    table.play("dmg Mira 30", "cast Mira crushing hand on=Thug attack=15 check=15,1")
    assert (table["Crushing hand"].hp, table["Crushing hand"].ac) == (80, 20)
    table.play("attack Thug crushing +30 80 attack=10")
    assert lacks(table["Thug"], "grappling")
    assert not bears(table, "Mira", "crushing hand")


def test_an_earthquake_spares_flyers_and_shakes_casters(table):
    table.play("start", "cond Thug flying", "cast Tor earthquake on=Thug,Mira save=20 chance=90")
    assert hits(table, "club")
    assert "vs DC 23" in table.play("cast Mira fireball on=Thug check=1")


def test_those_sunk_by_an_earthquake_drown(table):
    table.play("cast Tor earthquake as=marsh on=Thug save=1", "wait 20r")
    assert table["Thug"].hp == 300
    table.play("wait 4r check=1")
    assert has(table["Thug"], "dead")


def test_meteors_can_be_sent_apart(table):
    table.play("cast Mira meteor swarm as=apart", "use Mira meteor on=Thug attack=15 damage=5,20")
    table.play(*["use Mira meteor as=burst on=Tor save=20 damage=20"] * 3)
    assert (table["Thug"].hp, table["Tor"].hp) == (275, 70)
    table.refuses("use Mira meteor on=Thug")


def test_the_dark_blinds_those_who_need_light(table):
    table.play("scene dark", "set Tor race=dwarf")
    assert (table["Thug"].ac, table["Thug"].speed) == (8, 15)
    assert lacks(table["Tor"], "blinded")
    assert "can't see" in table.refuses("cast Mira magic missile on=Thug")
    table.play("cast Mira light")
    assert lacks(table["Mira"], "blinded")
    assert hits(table, "longbow miss=90")


@pytest.mark.parametrize(("feet", "lands"), [(40, True), (45, False)])
def test_blindsight_has_a_range(table, feet, lands):
    table.play('set Thug senses="blindsight 40 ft"', "cast Mira fog cloud on=Mira")
    assert hits(table, f"longbow range={feet} miss=60") == lands


def test_solid_fog_breaks_a_fall(table):
    table.play("cast Mira solid fog on=Thug")
    assert "2d6" in table.play("fall Thug 40")


@pytest.mark.parametrize(("die", "speed", "falls"), [(14, 5, False), (13, 0, False), (9, 0, True)])
def test_walking_in_sleet_takes_balance(table, die, speed, falls):
    table.play("cast Mira sleet storm on=Thug")
    table.play(f"use Mira sleet storm as=walking on=Thug check={die}")
    assert (table["Thug"].speed, has(table["Thug"], "prone")) == (speed, falls)
