import pytest

from rules.model.commands import Rise
from rules.model.events import Added, Compelled
from rules.refusal import Refusal
from tests.forecast.staging import deeds, played, tallied
from tracker.forecast.fight import ROUND_LIMIT
from tracker.forecast.scenario import scenario_for, starting_state

HERO = 'pc Ann hp=300 level=20 ac=40 fort=30 will=30 attacks="sword +30 20 magic"'
MORTAL = 'pc Bob hp=30 level=4 attacks="sword +5 1d8"'


def events(field, kind):
    return [each for _, told in field.log for each in told if isinstance(each, kind)]


def test_a_troll_that_is_knocked_out_is_beaten(table):
    table.play(HERO, "add troll")
    for field, ending in played(table.state, 5):
        assert ending.verdict == "won"
        assert not field.creature(table.creature("Troll").id).death


def test_a_troll_gets_up_again_while_the_fight_goes_on(table):
    table.play(HERO, "add troll", 'add Ogre from=- hp=200 attacks="club +0 1"', "dmg Troll 70")
    ((field, ending),) = played(table.state)
    assert deeds(field, table.creature("Troll"))
    assert ending.verdict == "won"


def test_a_vampire_that_turns_to_mist_is_beaten(table):
    table.play(f"{HERO} immune=mind-affecting", 'add "vampire spawn"')
    assert tallied(table.state, 5).verdicts == {"won": 5}


def test_the_paralyzed_are_finished_off_last(table):
    table.play(HERO, "add orc", "add ogre", "cond Orc paralyzed")
    ((field, ending),) = played(table.state)
    done = deeds(field, table.creature("Ann"))
    assert (done[0], done[-1], ending.verdict) == ("sword", "coup de grace", "won")


def test_a_coup_de_grace_is_made_with_a_weapon_that_wounds(table):
    table.play(
        *(MORTAL, "cond Bob paralyzed"),
        'add Roper hp=50 attacks="strand +9 touch plus sap or bite +9 2d6"'
        ' abilities="sap: on hit; 9 str"',
    )
    assert tallied(table.state, 3).anyone.deaths == 3


def test_one_who_can_walks_out_of_a_burning_cloud(table):
    table.play('pc Ann hp=60 attacks="axe auto 1d1"', 'add Post hp=30 attacks="branch +0 1"')
    table.play("set Ann ac=40", "start", "apply incendiary cloud Ann cl=20 damage=4")
    assert tallied(table.state, 3).anyone.falls == 0


def test_an_open_wound_is_bound_after_the_fight(table):
    table.play(
        'pc Ann hp=90 attacks="axe auto 9d1"',
        'add Bat hp=1 init=50 attacks="bite auto 1d1 plus wounding"'
        ' abilities="wounding: on hit; marked, until aid each turn: bleed 1"',
    )
    tally = tallied(table.state, 5)
    assert (tally.verdicts, tally.anyone.falls) == ({"won": 5}, 0)


def test_the_fleeing_lose_their_turns(table):
    table.play(MORTAL, "add ogre", "cond Ogre frightened")
    ((field, ending),) = played(table.state)
    assert (deeds(field, table.creature("Ogre")), ending.verdict) == ([], "won")


def test_the_confused_act_only_as_their_roll_says(table):
    table.play("pc Bob hp=9000", "add ogre", "cond Ogre confused")
    ((field, _),) = played(table.state)
    turns = [each.behaviour for each in events(field, Compelled)][:ROUND_LIMIT]
    acts = turns.count("normal") + turns.count("attacks-nearest")
    assert 0 < len(deeds(field, table.creature("Ogre"))) == acts < ROUND_LIMIT


def test_a_summoned_ally_fights_until_its_spell_ends(table):
    table.play(
        "pc Mira hp=90 class=wizard3 int=14 slots=0/1 init=50",
        *('add Post hp=900 attacks="branch +0 0"', "start"),
        'cast Mira summon monster i creature="celestial dog"',
    )
    ((field, ending),) = played(table.state)
    assert len(deeds(field, table.creature("Celestial Dog"))) == 3
    assert list(ending.characters) == [table.creature("Mira").id]


def test_nobody_swings_at_what_they_cannot_hurt(table):
    table.play(MORTAL, "add shadow")
    ((field, ending),) = played(table.state)
    assert (deeds(field, table.creature("Bob")), ending.verdict) == ([], "lost")


def test_a_foe_that_cannot_be_hurt_is_passed_over(table):
    table.play(
        'pc Ann hp=300 attacks="sword +30 20"', "add orc", "add Mist hp=1 traits=incorporeal"
    )
    ((field, ending),) = played(table.state)
    assert field.creature(table.creature("Orc").id).hp < 0
    assert ending.verdict == "undecided"


def test_an_ooze_is_not_split_for_nothing(table):
    table.play(
        'pc Ann hp=300 attacks="sword +30 20 slashing or club +30 5 bludgeoning"',
        'add Ooze hp=40 attacks="slam +0 1" abilities="split: on damage with slashing; split"',
    )
    ((field, ending),) = played(table.state)
    assert (events(field, Added), ending.verdict) == ([], "won")


def test_harm_that_comes_turn_by_turn_is_worth_dealing(table):
    table.play(MORTAL, "add stirge init=50")
    ((field, _),) = played(table.state)
    assert deeds(field, table.creature("Stirge"))


def test_one_who_is_held_and_has_no_light_weapon_struggles(table):
    table.play(
        'pc Ann hp=90 attacks="greatsword +5 2d6"',
        'add Worm hp=90 grapple=30 init=50 attacks="bite auto 1d1 plus grab"'
        ' abilities="grab: on hit; grab"',
    )
    ((field, _),) = played(table.state)
    assert deeds(field, table.creature("Ann"))[0] == "escape"


def test_one_who_has_a_hold_swallows(table):
    table.play(
        MORTAL,
        'add Worm hp=90 size=huge grapple=30 attacks="bite auto 1d1 plus grab"'
        ' abilities="grab: on hit; grab"',
        'set Worm abilities="gulp: swallow 20: 2d6 acid"',
    )
    ((field, ending),) = played(table.state)
    assert deeds(field, table.creature("Worm"))[:2] == ["bite", "gulp"]
    assert ending.verdict == "lost"


def test_death_throes_can_take_the_win_away(table):
    table.play(
        MORTAL,
        'add Husk hp=1 type=undead attacks="bite +0 0" abilities="burst: on death; area; 45 fire"',
    )
    tally = tallied(table.state, 5)
    assert (tally.verdicts, tally.anyone.deaths) == ({"lost": 5}, 5)


def test_a_fight_that_cannot_end_stops_at_the_limit(table):
    table.play(
        'pc Ann hp=99 fast_healing=9 attacks="axe +5 1"',
        'add Orc from=- hp=99 fast_healing=9 attacks="axe +5 1"',
    )
    ((field, ending),) = played(table.state)
    assert (ending.verdict, ending.rounds) == ("undecided", ROUND_LIMIT)
    assert len(deeds(field, table.creature("Ann"))) == ROUND_LIMIT


def test_a_fight_in_which_nobody_can_do_anything_is_not_played_out(table):
    table.play("pc Ann hp=9", "add Orc from=- hp=9")
    ((field, ending),) = played(table.state)
    assert (ending.verdict, ending.rounds) == ("undecided", ROUND_LIMIT)
    assert len(field.log) < 10


def test_a_running_fight_goes_on_from_the_present_turn(table):
    table.play('pc Ann hp=9 attacks="axe auto 30d1"', 'add Orc from=- hp=9 attacks="axe auto 30d1"')
    table.play("init Ann 20", "init Orc 1", "start", "next", "next")
    tally = tallied(table.state, 3)
    assert (tally.verdicts, tally.rounds) == ({"won": 3}, 3)
    table.play("next")
    assert tallied(table.state, 3).verdicts == {"lost": 3}


def test_those_who_were_dead_before_are_not_counted(table):
    table.play(HERO, MORTAL, "dmg Bob 45", "add orc")
    tally = tallied(table.state, 3)
    assert (tally.anyone.deaths, list(tally.risks)) == (0, [table.creature("Ann").id])


def test_a_planned_encounter_is_fought_without_the_foes_present(table):
    table.play(HERO, "add ogre", "start", "plan crypt wight x2")
    names = [
        each.name
        for each in starting_state(scenario_for(table.state, ["crypt"])).creatures.values()
    ]
    assert names == ["Ann", "Wight 1", "Wight 2"]
    assert tallied(table.state, 3, encounter="crypt").verdicts == {"won": 3}


@pytest.mark.parametrize(
    ("lines", "encounter", "reason"),
    [
        (["add orc"], None, "no living party"),
        ([MORTAL, "dmg Bob 45", "add orc"], None, "no living party"),
        ([MORTAL], None, "no foes"),
        ([MORTAL, "add orc", "dmg Orc 9"], None, "no foes"),
        ([MORTAL, "plan crypt wight"], None, "Name a planned encounter: crypt"),
        ([MORTAL, "plan crypt wight"], "crpyt", "Did you mean crypt"),
    ],
)
def test_a_side_with_nobody_on_it_is_refused(table, lines, encounter, reason):
    table.play(*lines)
    with pytest.raises(Refusal, match=reason):
        scenario_for(table.state, [encounter] if encounter else [])


@pytest.mark.parametrize("trigger", ["", "on hit; "])
def test_an_ability_too_long_to_play_thousands_of_times_ends_the_forecast(table, trigger):
    fan = "|".join(f"a{n}: " + "; ".join([f"use a{n + 1}"] * 8) for n in range(1, 5))
    abilities = f"a0: {trigger}use a1|{fan}|a5: if undead: 1 fire"
    table.play(MORTAL, f'add Hex hp=90 attacks="claw +9 1" abilities="{abilities}"')
    with pytest.raises(Refusal, match=r"A[01] would take more than"):
        played(table.state)


def test_the_slain_rise_against_the_party_while_the_fight_goes_on(table):
    table.play("pc Ann 1 class=commoner1 ac=1", 'pc Wall 900 ac=60 touch=60 attacks="fist +0 1"')
    table.play("add spectre", "start", "attack spectre Ann attack=19")
    ((field, _),) = played(table.state)
    assert field.creature(table.creature("Ann").id).death.risen
    assert any(isinstance(command, Rise) for command, _ in field.log)


def test_an_aura_is_tried_once_on_those_that_it_cannot_affect(table):
    table.play('pc Wall 900 class=fighter20 ac=60 touch=60 attacks="fist +0 1"', "add spectre")
    ((field, _),) = played(table.state)
    assert deeds(field, table.creature("Spectre")).count("unnatural aura") == 1
