"""The exceptions, limits and endings of conjurations and evocations."""

import pytest

from tests.rules.staging import has, lacks, turns


@pytest.fixture(autouse=True)
def _cast(table):
    table.play(
        "setting massive_damage off",
        "pc Mira hp=200 class=wizard20 int=20 init=30",
        "pc Tor hp=100 class=cleric20 wis=20 init=20",
        "pc Fenn hp=100 class=druid20 wis=20 init=10",
        'add Thug hp=300 level=8 attacks="club +30 1d6, glaive +30 1d6, longbow +10 1d8"',
    )


def effects(table, name):
    return {each.name for each in table.creature(name).effects}


def test_a_feast_takes_an_hour_and_is_ruined_for_all_by_a_blow(table):
    table.play("cast Tor heroes' feast on=Mira,Fenn", "dmg Mira 1", "wait 1h")
    assert not effects(table, "Fenn")
    table.play("cast Tor heroes' feast on=Fenn", "wait 59m")
    assert not table.creature("Fenn").temp_hp
    table.play("wait 1m damage=5")
    assert table.creature("Fenn").temp_hp == 15


def test_a_curse_outlasts_restoration_and_death(table):
    table.play("cast Mira bestow curse on=Fenn as=str attack=19 save=1")
    table.play("cast Tor greater restoration on=Fenn", "cond Fenn dead")
    table.play("cast Tor true resurrection on=Fenn")
    assert (table["Fenn"].str, effects(table, "Fenn")) == (4, {"bestow curse"})


def test_recall_takes_all_out_of_the_fight_or_none(table):
    table.play("add Wagon hp=9 size=gargantuan side=ally", "start")
    assert "so many" in table.refuses("cast Tor word of recall on=Wagon")
    table.play("cast Tor word of recall on=Mira,Fenn", "dmg party 5")
    assert [table[name].hp for name in ("Mira", "Tor", "Fenn")] == [200, 100, 100]
    table.play("end")
    assert not effects(table, "Fenn")


def test_a_caster_leaves_a_cage_with_a_passenger(table):
    table.play("cast Mira forcecage on=Mira,Tor", "cast Mira dimension door on=Tor")
    assert not effects(table, "Mira") | effects(table, "Tor")


def test_only_a_plane_shift_leads_out_of_a_maze(table):
    table.play("apply maze Mira", "cast Mira dimension door")
    assert "barrier" in table.play("cast Mira fireball on=Thug")
    table.play("cast Mira plane shift")
    assert not effects(table, "Mira")


def test_a_gate_costs_xp_and_controls_only_so_much(table):
    table.play("set Mira xp=195000", 'cast Mira gate creature="hell hound" as=several')
    assert (table["Mira"].xp, len(table.now.creatures)) == (194000, 4 + 5)
    table.play('apply gate Tor by=Tor cl=1 creature="hell hound"')
    assert table.creature("Hellhound 6").side == "foe"
    table.play("wait 20r")
    assert "gone home" in effects(table, "Hellhound 1")


def test_planar_allies_bargain_for_a_round(table):
    table.play("start", 'cast Tor planar ally as=two creature="hell hound"')
    assert "bargaining" in table.refuses("attack hellhound2 Thug")


def test_venom_can_be_taken_away(table):
    table.play('set Thug attacks="bite +30 1 plus poison" ability="poison: poison 40: 1d6 con"')
    table.play("cast Fenn neutralize poison as=venom on=Thug attack=19 save=1")
    table.play("attack Thug Mira attack=10")
    assert lacks(table["Mira"], "poisoned")


def test_tentacles_cannot_hold_the_gargantuan(table):
    table.play("set Thug size=gargantuan", "cast Mira black tentacles on=Thug check=20,1")
    assert lacks(table["Thug"], "grappling")


def test_blades_give_cover_across_them(table):
    table.play("cast Tor blade barrier as=behind on=Mira,Fenn")
    assert "vs AC 14" in table.play("attack Thug Mira longbow")
    assert "vs AC 10" in table.play("attack Fenn Mira +1 1")
    assert "+2 (cover)" in table.play("cast Mira fireball on=Thug")


def test_daylight_shines_once_the_darkness_is_gone(table):
    table.play("set Thug traits=light-sensitivity", "start", "cast Mira darkness on=Thug")
    table.play("cast Tor daylight on=Thug")
    assert lacks(table["Thug"], "dazzled")
    table.play("dismiss Mira darkness")
    turns(table, 4)
    assert has(table["Thug"], "dazzled")


def test_a_spells_darkness_is_a_shadowy_light(table):
    table.play("scene dark", "cast Mira darkness on=Thug,Mira")
    assert lacks(table["Thug"], "blinded")
    assert "needs 80 or less" in table.play("attack Thug Mira club attack=10")


def test_consecration_dispels_desecration_and_bars_the_undead(table):
    table.play("cast Tor desecrate on=Thug,Mira", "cast Tor consecrate on=Mira")
    assert not effects(table, "Thug")
    assert "consecrated" in table.refuses("cast Mira animate dead creature=ghoul")


@pytest.mark.parametrize(("weapon", "hp"), [("club", 280), ("glaive", 300)])
def test_a_fire_shield_spares_a_long_weapon(table, weapon, hp):
    table.play("cast Mira fire shield as=warm", f"attack Thug Mira {weapon} attack=10 damage=5,5")
    assert table["Thug"].hp == hp


def test_implosion_has_one_try_at_a_creature_for_each_casting(table):
    table.play("cast Tor implosion on=Thug save=20")
    assert "twice" in table.refuses("use Tor implosion on=Thug")
    table.play("cast Tor implosion on=Thug save=1")
    assert has(table["Thug"], "dead")


def test_disintegrate_ends_a_spiritual_weapon(table):
    table.play("cast Tor spiritual weapon on=Thug", "use Tor spiritual weapon on=Tor")
    table.play("cast Mira disintegrate on=spiritual attack=19")
    assert not effects(table, "Tor") | effects(table, "Thug")


def test_a_flame_blade_threatens_as_a_scimitar(table):
    table.play("cast Fenn flame blade on=Thug attack=18 confirm=18 damage=10")
    assert table["Thug"].hp == 270


def test_a_globe_that_is_held_too_long_bursts_on_its_caster(table):
    table.play("cast Mira freezing sphere as=held", "wait 20r damage=40")
    assert table["Mira"].hp == 160


def test_a_tree_shelters_its_strider_until_it_is_felled(table):
    table.play("cast Fenn tree stride", "use Fenn tree step")
    assert "barrier" in table.play("attack Thug Fenn club")
    table.play("use Fenn tree felled")
    assert has(table["Fenn"], "dead")


def test_a_swimmer_is_summoned_only_into_water(table):
    assert "water" in table.refuses("cast Mira summon monster i creature=porpoise")
    table.play("scene underwater", "cast Mira summon monster i creature=porpoise")
    assert len(table.now.creatures) == 5


def test_spell_resistance_meets_a_walls_heat_once_and_not_its_smoke(table):
    table.play("set Thug sr=35", "cast Mira wall of fire as=behind on=Thug")
    assert "behind the flames" in effects(table, "Thug")
    table.play("use Mira wall of fire on=Thug sr=1", "use Mira wall of fire on=Thug sr=20")
    assert table["Thug"].hp == 300
