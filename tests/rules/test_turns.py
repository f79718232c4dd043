from tests.rules.staging import has, lacks, line_up, turns


def test_a_tie_goes_to_the_higher_modifier(table):
    table.play("pc Ann 9 12 init=1", "pc Bob 9 12 init=4", "pc Cid 9 13", "start")
    assert table.now.order == ["Cid", "Bob", "Ann"]


def test_a_full_tie_is_rolled_off_in_the_log(table):
    table.play("pc Ann 9 12", "pc Bob 9 12")
    assert "roll-off" in table.log.lower()


def test_start_rolls_for_those_without_initiative(table):
    table.play("pc Ann 9 12", "pc Bob 9 init=3", "start initiative=10")
    assert (table.now.order, table.now.round, table["Bob"].initiative) == (["Bob", "Ann"], 1, 13)


def test_fear_and_negative_levels_lower_initiative(table):
    table.play("pc Ann 30 level=3 init=4", "cond Ann shaken", "drain Ann dc=12")
    assert table["Ann"].init == 1


def test_group_initiative_is_one_roll_for_a_kind(table):
    table.play("setting group_initiative on", "add Thug x3 hp=5", "ally Thug hp=5")
    table.play("start initiative=7,18")
    assert table.now.order == ["Thug 4", "Thug 1", "Thug 2", "Thug 3"]


def test_a_group_with_mixed_modifiers_has_a_place_each(table):
    table.play("pc Ann 9", "pc Bob 9 init=2", "pc Cid 9", "pc Dee 9 1", "init Ann,Bob,Cid 12")
    table.play("move Dee before Cid")
    assert table.now.order == ["Bob", "Ann", "Dee", "Cid"]


def test_all_are_flat_footed_until_their_first_turn(table):
    line_up(table)
    table.play("next")
    assert [has(table[name], "flat-footed") for name in table.now.order] == [False, False, True]


def test_only_the_aware_act_in_a_surprise_round(table):
    table.play("pc Ann 9 20", "pc Bob 9 15", "pc Cid 9 10", "start surprise=Bob,Cid")
    assert (table.now.round, table.now.turn) == (0, "Bob")
    assert has(table["Ann"], "flat-footed")
    assert turns(table, 4) == ["Cid", "Ann", "Bob", "Cid"]
    assert (table.now.round, table.now.clock) == (1, 6)


def test_moving_the_unaware_gives_them_no_surprise_turn(table):
    table.play("pc Ann 9 20", "pc Bob 9 15", "start surprise=Bob", "init Ann 3", "next")
    assert (table.now.round, table.now.turn) == (1, "Bob")


def test_the_unaware_bleed_in_a_surprise_round(table):
    table.play("pc Ann 9 20", "pc Bob 9 15", "dmg Bob 10", "start surprise=Ann")
    table.play("next stabilise=50")
    assert table["Bob"].hp == -2


def test_removing_the_current_creature_passes_the_turn(table):
    line_up(table)
    table.play("remove Ann,Bob")
    assert (table.now.turn, table.now.round) == ("Cid", 1)
    table.play("add Thug 5 3", "next", "remove Thug")
    assert (table.now.turn, table.now.round) == ("Cid", 2)


def test_killing_the_current_creature_skips_nobody(table):
    line_up(table)
    table.play("dmg Ann 30")
    assert turns(table, 3) == ["Bob", "Cid", "Bob"]


def test_one_moved_up_before_acting_acts_next_and_then_takes_the_place(table):
    line_up(table, "pc Dee 9 5")
    table.play("next", "move Dee before Ann")
    assert turns(table, 4) == ["Dee", "Cid", "Dee", "Ann"]


def test_one_moved_down_after_acting_gets_no_second_turn(table):
    line_up(table)
    table.play("init Ann 1")
    assert turns(table, 5) == ["Bob", "Cid", "Bob", "Cid", "Ann"]


def test_a_newcomer_above_waits_and_one_below_acts(table):
    line_up(table)
    table.play("next", "add Thug 5 18", "add Gnat 5 12")
    assert has(table["Gnat"], "flat-footed")
    assert turns(table, 4) == ["Gnat", "Cid", "Ann", "Thug"]


def test_a_newcomer_is_placed_by_its_last_initiative(table):
    line_up(table)
    table.play("add Thug hp=5 initiative=20 init=5", "init Thug 12")
    assert turns(table, 3) == ["Bob", "Thug", "Cid"]


def test_an_interrupted_newcomer_keeps_its_turn_when_moved(table):
    line_up(table)
    table.play("add Thug 5 17", "delay", "act Ann", "init Thug 30")
    assert turns(table, 2) == ["Thug", "Bob"]


def test_play_stops_at_the_fallen_of_the_party_and_its_allies(table):
    line_up(table, "ally Mutt 6 12")
    table.play("dmg Bob,Mutt 7", "dmg Bob 15", "aid Bob,Mutt bonus=20")
    assert turns(table, 3) == ["Bob", "Mutt", "Cid"]


def test_play_stops_at_one_who_dies_as_the_turn_starts(table):
    line_up(table)
    table.play("dmg Bob 29", "next stabilise=99")
    assert (table.now.turn, table["Bob"].conditions) == ("Bob", ["dead"])


def test_play_passes_a_downed_foe_after_it_bleeds(table):
    line_up(table, "add Thug 5 18")
    table.play("dmg Thug 6", "next stabilise=99")
    assert (table.now.turn, table["Thug"].hp) == ("Bob", -2)


def test_play_stops_at_a_foe_who_is_only_knocked_out(table):
    line_up(table, "add Thug 5 18")
    table.play("dmg Thug 9 nonlethal")
    assert turns(table, 1) == ["Thug"]


def test_play_passes_a_diehard_foe_who_is_knocked_out_below_zero(table):
    line_up(table, "add Thug 5 18 traits=diehard")
    table.play("dmg Thug 7", "dmg Thug 1 nonlethal")
    assert turns(table, 1) == ["Bob"]


def test_a_delayer_goes_just_ahead_and_keeps_that_place(table):
    line_up(table)
    table.play("delay", "next", "act Ann")
    assert table.now.turn == "Ann"
    assert turns(table, 4) == ["Cid", "Bob", "Ann", "Cid"]


def test_a_delay_into_the_next_round_is_that_round_s_turn(table):
    line_up(table)
    table.play("next", "next", "delay", "act Cid")
    assert (table.now.round, table.now.order) == (2, ["Cid", "Ann", "Bob"])
    assert turns(table, 3) == ["Ann", "Bob", "Cid"]


def test_two_delayers_can_cut_in_one_on_the_other(table):
    line_up(table)
    table.play("delay", "delay", "act Ann", "act Bob")
    assert table.now.order == ["Bob", "Ann", "Cid"]
    assert turns(table, 3) == ["Ann", "Cid", "Bob"]


def test_a_readied_action_leaves_the_turn_where_it_is(table):
    line_up(table)
    table.play("ready", "next", "act Ann")
    assert (table.now.turn, table.now.order) == ("Cid", ["Bob", "Ann", "Cid"])
    assert turns(table, 2) == ["Bob", "Ann"]


def test_acting_goes_ahead_of_the_current_creature_s_new_place(table):
    line_up(table, "pc Dee 9 5")
    table.play("next", "ready", "init Dee 30", "next", "act Bob")
    assert table.now.order == ["Bob", "Dee", "Ann", "Cid"]


def test_delay_and_ready_lapse_at_the_next_turn(table):
    line_up(table)
    table.play("delay", "ready", "next", "next", "next")
    assert "neither delayed nor readied" in table.refuses("act Ann")
    assert "neither delayed nor readied" in table.refuses("act Bob")


def test_start_of_turn_effects_run_once_a_round(table):
    line_up(table, "ongoing Ann,Bob 2 acid")
    table.play("delay", "act Ann", "next")
    assert (table.now.turn, table["Ann"].hp, table["Bob"].hp) == ("Bob", 18, 18)


def test_the_revived_rejoin_without_a_lost_turn_back(table):
    line_up(table)
    table.play("dmg Bob 30", "next", "set Bob hp=4")
    assert turns(table, 2) == ["Ann", "Bob"]


def test_end_clears_the_order_and_the_dead_foes_but_keeps_the_clock(table):
    line_up(table, "add Thug 5 1", "add Gnat 5 2", "add Vole 9 3")
    table.play("dmg Thug,Ann 30", "drain Vole dc=10", "end")
    assert list(table.now.creatures) == ["Ann", "Bob", "Cid", "Gnat", "Vole"]
    assert (table.now.order, table.now.round, table.now.clock) == ([], None, 0)
    assert lacks(table["Cid"], "flat-footed")


def test_turn_commands_need_a_fight_and_skips_need_none(table):
    table.play("pc Ann 9 12")
    for line in ("next", "delay", "end"):
        assert "No fight" in table.refuses(line)
    table.play("start")
    for line in ("start", "wait 1h", "rest 8h"):
        assert "fight" in table.refuses(line)


def test_one_who_falls_while_delaying_cannot_act(table):
    table.play("pc Ann 9 20", "pc Bob 9 10", "start", "delay", "dmg Ann 12")
    assert "can't act" in table.refuses("act Ann")
