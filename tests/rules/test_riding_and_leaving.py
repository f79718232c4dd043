"""Mounts, sundering, helping, giving up, and what comes before and after a fight."""

import pytest

from tracker.views.log import narrate_briefly

KNIGHT = (
    'pc Ser hp=40 checks=ride:8 attacks="lance +7 1d8/x3 or longsword +7 1d8 or shortbow +7 1d6"'
)


@pytest.fixture
def mounted(table):
    def stage(feats=""):
        table.play(f'{KNIGHT} feats="{feats}"' if feats else KNIGHT)
        table.play('ally Steed from="Heavy Warhorse"', 'add Thug hp=90 ac=15 attacks="club +4 1d6"')
        table.play("mount Ser Steed")
        return table

    return stage


@pytest.mark.parametrize(("weapon", "most"), [("longsword", 16), ("lance", 24)])
def test_a_spirited_charge_doubles_a_sword_and_triples_a_lance(mounted, weapon, most):
    table = mounted("Spirited Charge")
    table.refuses(f"attack Ser Thug {weapon} charge attack=15 damage={most + 1}")
    table.play(f"attack Ser Thug {weapon} charge attack=15 damage={most}")
    assert table["Thug"].hp == 90 - most
    assert "charging" in table["Steed"].conditions


def test_a_critical_hit_on_a_lance_charge_adds_the_multipliers(mounted):
    table = mounted()
    assert "4d8" in table.play("attack Ser Thug lance charge attack=20 confirm=15")


@pytest.mark.parametrize(
    ("feats", "pace", "needed"),
    [("", "hustling", 12), ("", "running", 16), ("Mounted Archery", "hustling", 10),
     ("Mounted Archery", "running", 12)],
)  # fmt: skip
def test_shooting_from_a_moving_mount(mounted, feats, pace, needed):
    table = mounted(feats)
    table.play(f"attack Ser Thug shortbow {pace} attack={needed - 1} damage=1")
    table.play(f"attack Ser Thug shortbow {pace} attack={needed} damage=2")
    assert table["Thug"].hp == 88


def test_the_target_of_a_ride_by_gets_no_attack_of_opportunity(mounted):
    table = mounted("Ride-By Attack")
    table.play("attack Ser Thug charge attack=2")
    assert "Ride-By" in table.refuses("aoo Thug Ser")
    assert "Ride-By" in table.refuses("aoo Thug Steed")


def test_a_trample_is_the_mounts_check_and_brings_a_hoof(mounted):
    table = mounted("Trample")
    table.play("overrun Ser Thug check=3,10 attack=5 damage=2")
    assert "prone" in table["Thug"].conditions
    assert table["Thug"].hp == 84


def test_mounted_combat_must_beat_the_attack_roll(mounted):
    table = mounted("Mounted Combat")
    table.play("attack Thug Steed attack=15 check=11 damage=5")
    assert table["Steed"].hp == 25


def test_a_mount_acts_right_after_its_rider(mounted):
    table = mounted()
    table.play("init Ser 12 Thug 11", "start")
    assert table.now.order == ["Ser", "Steed", "Thug"]


@pytest.mark.parametrize(("face", "hp"), [(7, 40), (6, 36)])
def test_a_rider_falls_with_the_mount(mounted, face, hp):
    table = mounted()
    table.play(f"dmg Steed 35 check={face} damage=4")
    assert table["Ser"].hp == hp
    assert "mounted" not in table["Ser"].conditions


def test_a_rider_who_is_knocked_out_rolls_once_to_stay_on(mounted):
    table = mounted()
    table.play("dmg Ser 41 chance=50", "dmg Thug 1 chance=99")
    assert "mounted" in table["Ser"].conditions
    table.play("heal Ser 4", "dmg Ser 2 chance=51 damage=1")
    assert "mounted" not in table["Ser"].conditions


def test_improved_overrun_and_improved_sunder_are_worth_4(table):
    table.play('pc Brom hp=9 attacks="longsword +0 1d8" feats="Improved Overrun, Improved Sunder"')
    table.play('add Thug hp=9 attacks="club +0 1d6"')
    assert "opportunity" not in table.play("sunder Brom Thug check=7,10 damage=8")
    assert "club takes 3 past hardness 5, and has 2 hp left" in table.log
    table.play("overrun Brom Thug check=7,10")
    assert "prone" in table["Thug"].conditions


def test_a_sundered_shield_takes_its_bonus_with_it(table):
    table.play('pc Brom hp=9 attacks="adamantine greatsword +9 2d6+9"')
    table.play('add Thug hp=9 gear="longsword, heavy steel shield"')
    table.play("sunder Brom Thug shield check=15,2 damage=11")
    assert table["Thug"].ac == 10
    assert table["Thug"].gear == ["longsword"]


def test_a_thrust_sunders_nothing(table):
    table.play('pc Ann hp=9 attacks="rapier +5 1d6"', 'add Thug hp=9 attacks="club +0 1d6"')
    assert "slashing or bludgeoning" in table.refuses("sunder Ann Thug")


def test_help_counts_only_against_its_foe_and_helpers_add_up(table):
    table.play(*(f'pc {name} hp=20 ac=14 attacks="club +0 1d6"' for name in ("Ann", "Bob", "Cid")))
    table.play('add Thug x2 hp=20 attacks="club +0 1d6"')
    table.play("assist Ann Cid t1 ac attack=10", "assist Bob Cid t1 ac attack=10")
    table.play("attack t2 Cid attack=14 damage=1", "attack t1 Cid attack=17 damage=2")
    table.play("attack t1 Cid attack=14 damage=4")
    assert table["Cid"].hp == 15


def test_a_flask_splashes_those_named_after_the_first(table):
    table.play("pc Vex hp=9", "add Thug x3 hp=20", "give Vex flask of acid x2")
    table.play("use Vex acid on=t1-3 attack=15 damage=4")
    assert [table[f"Thug {n}"].hp for n in (1, 2, 3)] == [16, 19, 19]
    assert "direction 3 of 8" in table.play("use Vex acid on=t1-3 attack=2 chance=3")
    assert [table[f"Thug {n}"].hp for n in (1, 2, 3)] == [16, 19, 19]


# Giving up


@pytest.fixture
def brawl(table):
    table.play("pc Ann hp=20 level=3", "add Thug x2 hp=10 cr=1", "init Ann 5 t1 15 t2 10", "start")
    return table


def test_the_turn_passes_from_one_who_flees_and_the_fights_end_clears_it_away(brawl):
    brawl.play("flee")
    assert (brawl.now.turn, brawl.now.order) == ("Thug 2", ["Thug 2", "Ann"])
    brawl.play("surrender", "end", "award")
    assert list(brawl.now.creatures) == ["Ann", "Thug 2"]
    assert brawl["Ann"].xp == 3600


def test_a_prisoner_stays_out_of_the_next_fight_until_it_is_given_a_place(brawl):
    brawl.play("surrender foes", "end", "add Orc", "start")
    assert sorted(brawl.now.order) == ["Ann", "Orc"]
    brawl.play("init t1 30", "uncond t2 surrendered")
    assert len(brawl.now.order) == 4
    assert "surrendered" not in brawl["Thug 1"].conditions


def test_one_who_has_left_the_order_still_burns(brawl):
    brawl.play("hazard t1 acid damage=1", "surrender t1", "next", "next damage=2")
    assert brawl["Thug 1"].hp == 7


def test_a_dying_foes_bleeding_is_only_in_the_full_log(brawl):
    brawl.play("dmg t2 12")
    before = brawl.state
    assert "bleed" in brawl.play("next stabilise=50")
    brief = narrate_briefly(before, brawl.session.journal.history.entries[-1].events)
    assert [line.text for line in brief] == ["Ann's turn."]


# Before and after


@pytest.mark.parametrize(
    ("line", "hours"),
    [("rest", 8), ("rest Ann", 8), ("rest until morning", 22), ("wait until 8:00", 24),
     ("rest until noon Ann", 4), ("rest for 2h", 2)],
)  # fmt: skip
def test_how_long_a_rest_is(table, line, hours):
    table.play("pc Ann hp=20", line)
    assert table.now.clock == hours * 3600


def test_an_award_for_bare_crs_is_shared(table):
    table.play("pc Ann hp=20 level=3 xp=3000", "pc Bob hp=20 level=3 xp=3000", "award cr 3 1/2")
    assert table["Ann"].xp == 3525


def test_a_planned_caster_arrives_with_spells_running_and_their_slots_spent(table):
    table.play(
        'plan shrine Priest hp=30 class=cleric6 wis=16 running="shield of faith, bull\'s strength"'
    )
    assert "with shield of faith and bull's strength running" in table.play("plans")
    table.play("add Idle hp=30 class=cleric6 wis=16", "wait 1h", "bring shrine")
    priest, idle = table["Priest"], table["Idle"]
    assert (priest.ac - idle.ac, priest.str - idle.str) == (3, 4)
    assert sum(idle.slots) - sum(priest.slots) == 2


def test_a_running_spell_with_options_needs_one(table):
    assert "resist energy:acid" in table.refuses('add Orc running="resist energy"')
    table.play('add Orc hp=20 running="resist energy:fire"', "dmg Orc 12 fire")
    assert table["Orc"].hp == 18
