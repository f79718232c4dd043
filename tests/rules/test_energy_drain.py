import pytest

from rules.model.predicates import Situation
from rules.stats import Stats
from tests.rules.staging import SHADE, figures, has, line_up

ANN = "pc Ann 40 level=6 fort=5 ref=2 will=3"
MAGE = 'pc Ann 40 level=6 slots=1/1/2 prepared="1: sleep; 2: web, knock"'


def test_a_draining_hit_bestows_its_levels_with_its_damage(table):
    table.play(ANN, "add wight", "attack Wight Ann attack=15 damage=2")
    assert figures(table["Ann"], "hp negative_levels") == [32, 1]
    assert table["Wight"].temp_hp == 5


@pytest.mark.parametrize(
    ("dice", "levels"), [("attack=2", 0), ("attack=20 confirm=2", 1), ("attack=20 confirm=15", 2)]
)
def test_a_miss_drains_nothing_and_a_confirmed_critical_drains_twice(table, dice, levels):
    table.play(ANN, "add wight", f"attack Wight Ann {dice}")
    assert (table["Ann"].negative_levels, table["Wight"].temp_hp) == (levels, 5 * levels)


def test_a_ranged_hit_drains_too(table):
    table.play(ANN, f'{SHADE} attacks="ray +3 ranged 1d4" drain_by=ray')
    table.play("attack Shade Ann attack=15")
    assert table["Ann"].negative_levels == 1


def test_a_drainer_s_typed_attack_drains(table):
    table.play(ANN, SHADE, "attack Shade Ann +3 1d4 attack=15")
    assert table["Ann"].negative_levels == 1


def test_damage_reduction_stops_the_blow_but_not_the_drain(table):
    table.play(f"{ANN} dr=10/-", "add wight", "temp Ann 9", "attack Wight Ann attack=15")
    assert figures(table["Ann"], "hp temp_hp negative_levels") == [35, 9, 1]


@pytest.mark.parametrize(
    "guard", ["set Ann type=undead", "set Ann type=construct", "apply death-ward Ann"]
)
def test_the_immune_take_none_and_feed_nobody(table, guard):
    table.play(ANN, SHADE, guard, "drain Ann by=Shade")
    assert (table["Ann"].negative_levels, table["Shade"].temp_hp) == (0, 0)


def test_with_the_system_off_a_hit_only_hurts(table):
    table.play("setting energy_drain off", ANN, "add wight", "apply enervation Ann,Wight")
    table.play("attack Wight Ann attack=15 damage=2")
    assert (table["Ann"].hp, table["Ann"].negative_levels, table["Wight"].temp_hp) == (37, 0, 0)


@pytest.mark.parametrize(
    ("setting", "keys", "blow", "gain"),
    [
        (10, "", "2", 10),
        (10, "", "2 crit", 40),
        (5, "", "2 crit", 20),
        (10, "drain_temp=3", "2", 6),
        (10, "drain_temp=3", "2 crit", 12),
    ],
)
def test_the_attacker_s_temporary_hit_points(table, setting, keys, blow, gain):
    table.play(f"setting critical_temp_hp {setting}", ANN, f"{SHADE} {keys}")
    table.play(f"drain Ann {blow} by=Shade")
    assert table["Shade"].temp_hp == gain


def test_each_hit_adds_a_pool_with_its_own_hour(table):
    table.play(ANN, SHADE, "drain Ann by=Shade", "wait 30m", "drain Ann by=Shade")
    seen = [table["Shade"].temp_hp]
    for _ in range(2):
        table.play("wait 30m")
        seen.append(table["Shade"].temp_hp)
    assert seen == [10, 5, 0]


def test_what_each_negative_level_costs(table):
    table.play(ANN, "drain Ann 2 dc=14")
    stats = Stats(table.creature("Ann"))
    assert figures(table["Ann"], "hp max_hp fort ref will") == [30, 30, 3, 0, 1]
    assert figures(table["Ann"], "level effective_level") == [6, 4]
    rolls = stats.attack(0, Situation.of("melee")), stats.check(0), stats.skill(0, "wis")
    assert [roll.value for roll in rolls] == [-2, -2, -2]


def test_caster_level_drops_too(table):
    table.play("pc Ann 40 class=cleric5", "pc Bob 30", "dmg Bob 20", "drain Ann 2 dc=14")
    table.play("apply cure-light-wounds Bob by=Ann damage=1")
    assert table["Bob"].hp == 14


def test_the_maximum_stays_at_least_one(table):
    table.play("pc Ann 8 level=4", "drain Ann 2 dc=14")
    assert figures(table["Ann"], "hp max_hp depth") == [-2, 1, 2]


def test_the_hit_points_come_back_unhalved_up_to_the_cap(table):
    table.play(ANN, "drain Ann 2 dc=14", "dmg Ann 31", "heal Ann 5", "apply restoration Ann")
    assert table["Ann"].hp == 12
    table.play("undo", "heal Ann 99", "apply restoration Ann")
    assert table["Ann"].hp == 20


def test_a_caster_loses_the_highest_slots_and_with_no_choice_the_last_listed(table):
    table.play(MAGE, "drain Ann dc=14")
    assert table["Ann"].prepared == ["sleep", "web"]
    table.play("drain Ann 2 dc=14")
    assert figures(table["Ann"], "prepared slots") == [[], [1, 0, 0]]


def test_the_player_chooses_among_equals_only(table):
    table.play(MAGE)
    assert "highest level" in table.refuses("drain Ann dc=14 lose=sleep")
    table.play("drain Ann dc=14 lose=web")
    assert table["Ann"].prepared == ["knock", "sleep"]


def test_an_unspent_slot_goes_first_and_a_spent_one_before_a_lower(table):
    table.play(MAGE, "cast Ann knock", "drain Ann 2 dc=14")
    assert table["Ann"].slots == [1, 1, 0]
    table.play("rest 8h")
    assert table["Ann"].slots == [1, 1, 0]
    table.play("rest 16h save=20,20")
    assert table["Ann"].prepared == ["knock", "sleep", "web"]


def test_a_slot_returns_with_its_own_negative_level(table):
    table.play(MAGE, "drain Ann dc=14 lose=web", "wait 1h", "drain Ann dc=14", "wait 23h save=20")
    assert table["Ann"].prepared == ["sleep", "web"]


def test_a_psion_loses_a_highest_power_and_its_cost_until_the_level_goes(table):
    table.play('pc Ann 40 level=6 pp=9 powers="1: jolt; 3: bolt, blast"')
    table.play("drain Ann dc=14 lose=bolt")
    assert figures(table["Ann"], "powers pp") == [["blast", "jolt"], 4]
    assert "holds back" in table.refuses("cast Ann bolt")
    table.play("drain Ann dc=14")
    assert figures(table["Ann"], "powers pp") == [["jolt"], 0]
    table.play("apply restoration Ann")
    assert figures(table["Ann"], "powers pp") == [["blast", "bolt", "jolt"], 9]


def test_the_gm_is_told_when_a_psion_names_no_power_to_lose(table):
    assert "lose a power" in table.play("pc Ann 40 level=6 pp=9", "drain Ann dc=14")


@pytest.mark.parametrize(("dice", "level"), [("11,10", 6), ("10,10", 5), ("11,9", 5), ("10,9", 4)])
def test_each_save_has_the_penalty_of_all_that_still_stand(table, dice, level):
    table.play(ANN, "drain Ann 2 dc=14", "wait 23h59m")
    assert table["Ann"].negative_levels == 2
    table.play(f"wait 1m save={dice}")
    assert figures(table["Ann"], "negative_levels level") == [0, level]


def test_a_level_lost_to_one_save_lowers_the_next(table):
    table.play("pc Ann 40 class=fighter6 fort=5", "drain Ann 2 dc=14", "wait 1d save=1,10")
    assert table["Ann"].level == 4


@pytest.mark.parametrize(
    ("keys", "dc"),
    [("level=7 cha=15", 15), ("level=7 class=rogue3 cha=8", 11), ("level=7 drain_dc=19", 19)],
)
def test_the_dc_is_the_listed_one_or_from_racial_hit_dice_and_cha(table, keys, dc):
    table.play("pc Ann 40 level=6 fort=1", f"add Shade hp=9 drain=1 {keys}", "drain Ann by=Shade")
    table.play(f"wait 1d save={dc}")
    assert table["Ann"].level == 6
    table.play("undo", f"wait 1d save={dc - 1}")
    assert table["Ann"].level == 5


def test_a_drain_with_no_dc_is_refused(table):
    table.play(ANN)
    assert "DC" in table.refuses("drain Ann")


def test_as_many_negative_levels_as_levels_slay(table):
    table.play("pc Ann 90 level=3", "drain Ann 2 dc=14")
    assert table["Ann"].rises_as is None
    table.play("drain Ann dc=14")
    assert figures(table["Ann"], "conditions negative_levels rises_as") == [["dead"], 0, "wight"]


def test_a_level_lowered_to_the_negative_levels_slays(table):
    table.play("pc Ann 90 level=3", "drain Ann 2 dc=14", "set Ann level=2")
    assert has(table["Ann"], "dead")


def test_any_death_clears_negative_levels_and_only_drain_makes_one_rise(table):
    table.play(ANN, "drain Ann 2 dc=14", "dmg Ann 45", "wait 2d save=1,1")
    assert figures(table["Ann"], "negative_levels level rises_as") == [0, 6, None]


@pytest.mark.parametrize(("time", "hours"), [("09:00", 11), ("21:00", 23)])
def test_the_victim_rises_at_the_next_nightfall(table, time, hours):
    table.play("pc Ann 9", f"time {time}", "drain Ann dc=14", f"wait {hours - 1}h59m")
    assert "due" in table.refuses("rise")
    assert "wight" in table.play("wait 1m")
    table.play("rise")
    assert figures(table["Ann the wight"], "side drain") == ["foe", 1]


def test_a_spawner_s_kind_and_time_come_first(table):
    line_up(table, f"{SHADE} spawn=spectre spawn_time=2r", "init Shade 1")
    table.play("drain Cid by=Shade", *["next"] * 5)
    assert (table["Cid"].rises_as, "due" in table.refuses("rise")) == ("spectre", True)
    assert "spectre" in table.play("next")


@pytest.mark.parametrize(("caster_level", "hours"), [(8, 8), (20, 15)])
def test_enervation_passes_with_no_save_and_feeds_nobody(table, caster_level, hours):
    table.play(ANN, "pc Bob 9", f"apply enervation Ann cl={caster_level} by=Bob levels=4")
    table.play(f"wait {hours - 1}h59m")
    assert (table["Ann"].negative_levels, table["Bob"].temp_hp) == (4, 0)
    table.play("wait 1m save=1")
    assert figures(table["Ann"], "negative_levels level hp") == [0, 6, 40]


def test_the_energy_drain_spell_is_two_d4_with_the_save(table):
    table.play(ANN)
    table.refuses("apply energy-drain Ann levels=1")
    table.play("apply energy-drain Ann dc=20 levels=2", "wait 1d save=16,16")
    assert table["Ann"].level == 5


@pytest.mark.parametrize("spell", ["enervation", "energy-drain"])
def test_both_spells_feed_an_undead_target_for_an_hour(table, spell):
    table.play(SHADE, f"apply {spell} Shade levels=3")
    assert figures(table["Shade"], "temp_hp negative_levels") == [15, 0]
    table.play("wait 1h")
    assert table["Shade"].temp_hp == 0
