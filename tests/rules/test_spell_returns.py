"""What holds after the casting: a return to a fog, a later bolt, a dismissal, a thing's figures."""

import pytest


@pytest.fixture
def fight(table):
    table.play("pc Mira hp=90 class=wizard20 int=20", "pc Kai hp=90 class=druid20 wis=20")
    table.play("add Thug hp=200 level=4 will=0")
    table.play("init Mira 20", "init Kai 15", "init Thug 10", "start")
    return table


def test_one_who_goes_back_into_a_mind_fog_keeps_the_penalty(fight):
    fight.play("cast Mira mind fog on=Thug save=1", "uncond Thug mind fog duration=2")
    fight.play("use Mira mind fog on=Thug", *["next"] * 12)
    assert "-10 (mind fog) = 5" in fight.play("save Thug will 10 save=15")


def test_one_who_saved_against_a_mind_fog_saves_no_more(fight):
    fight.play("cast Mira mind fog on=Thug save=20")
    assert "Will save" not in fight.play("use Mira mind fog on=Thug")


def test_a_caster_may_walk_into_its_own_mind_fog(fight):
    fight.play("cast Mira mind fog on=Thug save=20")
    assert "Mira, Will save" in fight.play("use Mira mind fog on=Mira save=1")


@pytest.mark.parametrize("spell", ["call lightning", "call lightning storm"])
def test_no_later_bolt_is_called_under_water(fight, spell):
    fight.play(f"cast Kai {spell} on=Thug", *["next"] * 4, "scene lit underwater")
    assert "under water" in fight.refuses(f"use Kai {spell} on=Thug")


def test_animal_shapes_is_dismissed_for_all_or_none(fight):
    fight.play("cast Kai animal shapes on=Mira,Kai creature=wolf")
    assert "for all" in fight.refuses("dismiss Kai animal shapes on=Mira")
    fight.play("use Mira resume form", "dismiss Kai animal shapes on=Kai")
    assert not fight.creature("Kai").effects


@pytest.mark.parametrize("spell", ["chill metal", "heat metal"])
@pytest.mark.parametrize(("will", "total"), [(0, 19), (12, 22)])
def test_magic_metal_has_the_better_of_two_saves(fight, spell, will, total):
    fight.play(f'add Knight hp=50 gear="+5 full plate" will={will}')
    assert f"= {total} vs DC 17" in fight.play(f"cast Kai {spell} on=Knight save=10")


def test_magic_armor_has_its_own_save_against_rust(fight):
    fight.play(
        'add Knight hp=50 gear="+5 full plate" ref=0', 'set Thug ability="gnaw: dc 17; rust"'
    )
    assert "= 19 vs DC 17" in fight.play("use Thug gnaw on=Knight save=10")


@pytest.mark.parametrize(("kind", "hp", "dc"), [("iron", 75, 30), ("stone", 37, 25)])
def test_a_thin_wall_is_half_as_thick(fight, kind, hp, dc):
    fight.play(f"cast Mira wall of {kind} as=thin")
    assert fight[f"Wall of {kind}"].hp == hp
    assert f"DC {dc}" in fight.play("use wall break on=Thug")
