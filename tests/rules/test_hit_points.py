import pytest

from tests.rules.staging import figures, has, lacks, line_up, turns


@pytest.mark.parametrize(
    ("damage", "state"), [(20, "disabled"), (21, "dying"), (29, "dying"), (30, "dead")]
)
def test_the_states_by_hit_points(table, damage, state):
    table.play("add Thug hp=20", f"dmg Thug {damage}")
    assert table["Thug"].conditions[0] == state
    assert has(table["Thug"], "unconscious") == (state == "dying")


@pytest.mark.parametrize(
    "act", ["exert Thug", "cast Thug level=0", "attack Thug Vole +0 1 attack=1"]
)
def test_a_strenuous_act_costs_the_disabled_a_hit_point(table, act):
    table.play("add Thug hp=5 slots=1", "add Vole hp=5", "dmg Thug 5")
    assert table["Thug"].speed == 15
    table.play(act)
    assert (table["Thug"].hp, has(table["Thug"], "dying")) == (-1, True)


def test_a_strenuous_act_costs_the_healthy_nothing(table):
    table.play("add Thug hp=1", "exert Thug")
    assert table["Thug"].hp == 1


def test_curing_oneself_while_disabled_still_costs_the_hit_point(table):
    table.play("add Thug hp=20 slots=0/1", "dmg Thug 20")
    table.play("cast Thug cure light wounds level=1 on=Thug damage=4")
    assert table["Thug"].hp == 4


def test_an_act_that_healed_does_not_restart_the_bleeding(table):
    table.play("add Thug hp=20 slots=1", "dmg Thug 21", "aid Thug bonus=20", "wait 1h wake=1")
    table.play("cast Thug cure minor wounds level=0 on=Thug")
    assert (table["Thug"].hp, table["Thug"].conditions) == (-1, ["disabled"])


def test_exertion_spends_temporary_hit_points_and_bleeding_skips_them(table):
    table.play("add Thug hp=5", "add Gnat hp=5", "dmg Thug 5", "dmg Gnat 6", "temp Thug,Gnat 3")
    table.play("exert Thug", "wait 1r stabilise=50")
    assert figures(table["Thug"], "hp temp_hp") == [0, 2]
    assert figures(table["Gnat"], "hp temp_hp") == [-2, 3]
    assert has(table["Gnat"], "dying", "unconscious")


@pytest.mark.parametrize(("die", "hp", "state"), [(10, -2, "stable"), (11, -3, "dying")])
def test_the_dying_stabilise_on_ten_or_less(table, die, hp, state):
    line_up(table)
    table.play("dmg Bob 22", f"next stabilise={die}")
    assert (table["Bob"].hp, has(table["Bob"], state, "unconscious")) == (hp, True)


def test_the_stable_do_not_bleed_until_hurt_again(table):
    line_up(table)
    table.play("dmg Bob 22", "next stabilise=1")
    turns(table, 6)
    assert table["Bob"].hp == -2
    table.play("dmg Bob 1")
    assert has(table["Bob"], "dying")


def test_the_stabilising_chance_is_a_setting(table):
    table.play("setting stabilise_chance 35", "pc Ann 9", "dmg Ann 11", "wait 2r stabilise=36,35")
    assert (table["Ann"].hp, has(table["Ann"], "stable")) == (-3, True)


@pytest.mark.parametrize(("setting", "damage"), [("-20", 30), ("con", 26), ("-1", 11)])
def test_the_death_threshold_is_a_setting(table, setting, damage):
    table.play(f"setting death_at {setting}", "pc Ann 10 con=16", f"dmg Ann {damage - 1}")
    assert lacks(table["Ann"], "dead")
    table.play("dmg Ann 1")
    assert has(table["Ann"], "dead")


def test_a_lost_point_of_con_can_bring_the_threshold_up_to_the_dying(table):
    table.play("setting death_at con", "pc Ann 10 con=13", "dmg Ann 22", "ability Ann con 1")
    assert has(table["Ann"], "dead")


@pytest.mark.parametrize("line", ["heal Ann 30", "aid Ann bonus=9", "apply heal Ann"])
def test_healing_the_dead_is_refused(table, line):
    table.play("pc Ann 10", "dmg Ann 20")
    assert "dead" in table.refuses(line)


def test_a_heal_check_has_no_natural_twenty_or_one(table):
    table.play("pc Ann 10", "dmg Ann 12", "aid Ann bonus=-6 check=20")
    assert has(table["Ann"], "dying")
    table.play("aid Ann bonus=14 check=1")
    assert has(table["Ann"], "stable")


def test_a_healer_s_own_penalties_count(table):
    table.play("pc Ann 10", "pc Bob 10 heal=6", "dmg Ann 12", "cond Bob shaken")
    table.play("aid Ann by=Bob check=10")
    assert has(table["Ann"], "dying")
    table.play("aid Ann by=Bob check=11")
    assert has(table["Ann"], "stable")


@pytest.mark.parametrize("help_given", ["heal Thug 1", "aid Thug bonus=20"])
def test_the_tended_wake_on_ten_or_less_and_lose_nothing(table, help_given):
    table.play("add Thug hp=10", "dmg Thug 15", help_given)
    hp = table["Thug"].hp
    table.play("wait 2h wake=11,99")
    assert has(table["Thug"], "stable", "unconscious")
    table.play("wait 1h wake=10", "wait 3d")
    assert (table["Thug"].hp, table["Thug"].conditions) == (hp, ["disabled"])


def test_the_tended_heal_naturally_even_unconscious(table):
    table.play("add Thug hp=10 level=2", "dmg Thug 15", "aid Thug bonus=20")
    table.play("wait 8h wake=" + ",".join(["50"] * 8))
    assert table["Thug"].hp == -3


def test_one_who_stabilised_alone_sinks_by_the_hour_and_then_by_the_day(table):
    table.play("add Thug hp=10", "dmg Thug 12", "wait 1r stabilise=1", "wait 3h wake=50,50,5")
    assert (table["Thug"].hp, table["Thug"].conditions) == (-4, ["disabled"])
    table.play("rest 1d Thug wake=11")
    assert (table["Thug"].hp, table["Thug"].conditions) == (-5, ["disabled"])
    table.play("rest 1d Thug wake=10", "rest 8h Thug")
    assert table["Thug"].hp == -4


def test_one_left_alone_can_die_of_it(table):
    table.play("add Thug hp=10", "dmg Thug 18", "wait 1r stabilise=1", "wait 1d wake=50,50")
    assert (table["Thug"].hp, table["Thug"].conditions) == (-10, ["dead"])


def test_later_help_makes_one_tended(table):
    table.play("add Thug hp=10", "dmg Thug 12", "wait 1r stabilise=1", "aid Thug bonus=20")
    table.play("wait 2h wake=50,50")
    assert table["Thug"].hp == -2


def test_temporary_hit_points_go_first_and_oldest_first(table):
    table.play("pc Ann 10", "temp Ann 4 2h", "temp Ann 5 1h source=song", "dmg Ann 6")
    assert figures(table["Ann"], "hp temp_hp") == [10, 3]
    table.play("heal Ann 9", "wait 1h")
    assert figures(table["Ann"], "hp temp_hp") == [10, 0]


def test_sources_of_temporary_hit_points_add_and_one_source_keeps_the_higher(table):
    table.play("pc Ann 10", "temp Ann 6 source=ale", "temp Ann 4 source=Ale")
    assert table["Ann"].temp_hp == 6
    table.play("temp Ann 8 source=ale", "temp Ann 3 source=song")
    assert table["Ann"].temp_hp == 11


@pytest.mark.parametrize(
    ("points", "conditions"), [(12, []), (13, ["staggered"]), (14, ["unconscious", "helpless"])]
)
def test_nonlethal_damage_is_set_against_hit_points_and_temporary_ones(table, points, conditions):
    table.play("pc Ann 10", "temp Ann 3", f"dmg Ann {points} nonlethal")
    assert figures(table["Ann"], "hp temp_hp conditions") == [10, 3, conditions]


def test_magic_heals_as_much_nonlethal_damage_again(table):
    table.play("pc Ann 20", "dmg Ann 2", "dmg Ann 9 nonlethal", "heal Ann 7")
    assert figures(table["Ann"], "hp nonlethal") == [20, 2]


def test_diehard_is_stable_and_disabled_below_zero(table):
    line_up(table, "add Thug 5 18 traits=diehard")
    table.play("dmg Thug 8", "next", "dmg Thug 1", "exert Thug")
    assert (table.now.turn, table["Thug"].hp) == ("Thug", -5)
    assert table["Thug"].conditions == ["stable", "disabled"]


def test_ferocity_acts_while_dying_and_still_bleeds(table):
    line_up(table, "add Hog 5 18 traits=ferocity")
    table.play("dmg Hog 8", "next stabilise=50", "exert Hog")
    assert (table.now.turn, table["Hog"].hp, table["Hog"].conditions) == ("Hog", -4, ["dying"])
    table.play("heal Hog 1")
    assert table["Hog"].conditions == ["stable"]


def test_fast_healing_takes_nonlethal_damage_first(table):
    line_up(table, "add Gnat 20 18 fast_healing=5")
    table.play("dmg Gnat 9", "dmg Gnat 3 nonlethal", "next")
    assert figures(table["Gnat"], "hp nonlethal") == [13, 0]


def test_fast_healing_stabilises_and_goes_on_between_fights(table):
    table.play("add Gnat hp=20 fast_healing=2", "dmg Gnat 29", "wait 1r")
    assert (table["Gnat"].hp, has(table["Gnat"], "stable")) == (-7, True)
    table.play("wait 1h")
    assert table["Gnat"].hp == 20


def test_regeneration_makes_all_but_the_listed_kinds_nonlethal(table):
    line_up(table, "add Hulk 60 18 regeneration=5/fire,acid")
    table.play("dmg Hulk 55 slashing + 6 fire", "next")
    assert figures(table["Hulk"], "hp nonlethal") == [54, 50]


def test_the_gm_can_set_hit_points_and_overrule_a_death(table):
    table.play("pc Ann 10", "dmg Ann 25", "set Ann hp=7")
    assert figures(table["Ann"], "hp conditions") == [7, []]


def test_temporary_hit_points_of_no_named_source_do_not_add_up(table):
    table.play("pc Ann 10", "temp Ann 5", "temp Ann 8", "temp Ann 2")
    assert table["Ann"].temp_hp == 8
