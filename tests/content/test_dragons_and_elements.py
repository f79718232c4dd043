"""Sentences of the pages of the dragons, the elementals and their kin that an odd moment shows."""

from tests.content.meeting import effects_on, start_fight

ROUND = ("next", "next", "next")


def test_a_gold_dragon_has_its_gems_luck_without_being_named(table):
    start_fight(table, "adult gold dragon", "Gold Dragon")
    table.play("set Ann align=LG", "use Foe luck bonus on=Ann,Bo")
    lucky = [effects_on(table, each).count("luck bonus") for each in ("Foe", "Ann", "Bo")]
    assert lucky == [1, 1, 0]


def test_a_flier_does_not_slip_in_a_freezing_fog(table):
    start_fight(table, "old white dragon", "White Dragon")
    table.play("cond Bo flying", "use Foe freezing fog on=Ann,Bo save=1,1")
    assert "prone" in table["Ann"].conditions
    assert "prone" not in table["Bo"].conditions
    assert "in thick fog" in effects_on(table, "Bo")


def test_a_whirlwind_is_hidden_by_its_own_debris(table):
    start_fight(table, "large air elemental", "Air Elemental")
    table.play("use Foe whirlwind on=Bo as=debris")
    assert "concealment" in table.play("attack Ann Foe attack=15")


def test_a_vortex_needs_more_than_shallows(table):
    start_fight(table, "large water elemental", "Water Elemental")
    table.play("cond Foe wading")
    assert "wades" in table.refuses("use Foe vortex on=Ann")


def test_a_water_elemental_puts_out_a_torch(table):
    start_fight(table, "large water elemental", "Water Elemental")
    table.play("give Ann torch", "use Ann torch", "use Foe drench on=Ann attack=19")
    assert effects_on(table, "Ann") == []


def test_an_earth_elemental_sinks(table):
    start_fight(table, "small earth elemental", "Earth Elemental")
    table.play("cond Foe swimming", *ROUND)
    assert "wading" in table["Foe"].conditions
    assert "swimming" not in table["Foe"].conditions


def test_a_second_slam_lights_one_fire_anew(table):
    start_fight(table, "large fire elemental", "Fire Elemental")
    slam = "attack Foe Ann attack=19 save=1 duration="
    table.play(f"{slam}1", f"{slam}4")
    assert table.play("next save=1").count("damage from burning") == 1
    table.play("next", "next")
    assert "burning" in table["Ann"].conditions


def test_an_air_mephit_that_cannot_fan_itself_needs_a_breeze(table):
    start_fight(table, "air mephit")
    assert "moving air" in table.play("dmg Foe 16 fire")
    assert "from fast healing" not in table.play(*ROUND)
    table.play("use Foe element")
    assert "from fast healing" in table.play(*ROUND)


def test_an_air_mephit_does_not_heal_under_water(table):
    start_fight(table, "air mephit")
    table.play("dmg Foe 8 fire", "scene lit underwater", *ROUND)
    assert table["Foe"].hp == 5


def test_an_efreetis_heat_comes_once_with_any_melee_hit(table):
    start_fight(table, "efreeti")
    table.play("give Foe longsword")
    for weapon in ("slam", "unarmed", "longsword"):
        assert table.play(f"attack Foe Ann {weapon} attack=15").count("fire damage: 1d6") == 1


def test_reduce_person_undoes_a_genies_enlarging(table):
    start_fight(table, "efreeti")
    table.play("use Foe change size on=Ann as=enlarge save=1", "apply reduce person Ann")
    assert effects_on(table, "Ann") == []


def test_a_genie_changes_planes_with_its_passengers(table):
    start_fight(table, "efreeti")
    table.play("add Pal from=orc", "use Foe plane shift on=Pal")
    assert all("on another plane" in table[each].conditions for each in ("Foe", "Pal"))


def test_an_arrowhawk_has_one_ray_a_round_and_none_in_antimagic(table):
    start_fight(table, "adult arrowhawk", "Arrowhawk")
    table.play("attack Foe Ann")
    assert "second ray" in table.refuses("attack Foe Ann")
    table.play(*ROUND, "attack Foe Ann", *ROUND, "apply antimagic field Foe")
    assert "antimagic" in table.refuses("attack Foe Ann")


def test_a_magmins_fire_runs_from_its_last_touch(table):
    start_fight(table, "magmin")
    table.play("grapple Foe Ann attack=19 check=20,1 save=1 duration=1", "release Foe")
    assert "burning" in effects_on(table, "Ann")
    assert "burning for 6 rounds" in table.play("attack Foe Ann attack=19 save=20 duration=4")


def test_a_dragon_that_keeps_up_its_crush_is_grappling(table):
    start_fight(table, "old white dragon", "White Dragon")
    table.play("set Ann size=small", "use Foe crush on=Ann save=1")
    table.play("next", "next", "next check=20,1")
    assert "grappling" in table["Foe"].conditions
    table.play("release Foe")
    assert "grappling" not in table["Foe"].conditions
