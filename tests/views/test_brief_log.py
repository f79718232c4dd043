"""The log as the screen shows it: outcomes first, a line or two an action."""

from typing import get_args

import pytest

from rules.model.events import Event
from tests.views.lively_play import lively_play
from tracker.views.log import narrate_briefly, summary
from tracker.views.log.brief import passages


def test_every_event_has_one_place_in_a_passage():
    placed = [*passages.ACCOUNTED, *passages.FRAMING, *passages.TOLD_WHOLE, *passages.LEFT_OUT]
    assert sorted(placed, key=str) == sorted(get_args(Event), key=str)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_death_in_random_play_is_told_and_summed_up(table, seed):
    for line, saved in lively_play(table, seed, 200):
        told = " ".join(each.text for each in narrate_briefly(saved.before, saved.events))
        for who, was in saved.before.creatures.items():
            if not was.death and table.state.creatures.get(who, was).death:
                assert "dead" in told or "destroyed" in told, line
                assert summary(saved.before, saved.events).tone == "danger", line


def brief(table, line):
    saved = table.session.run(line)
    return [each.text for each in narrate_briefly(saved.before, saved.events)]


@pytest.fixture
def party(table):
    table.play('pc Brom hp=40 level=6 con=14 attacks="axe +9/+4 1d12+4"', "pc Lid hp=24 level=5")
    table.play("pc Mira hp=20 class=wizard7 int=16", "add Orc hp=30 x3")
    return table


def test_one_blow_is_one_line_with_its_outcome_first(party):
    assert brief(party, "attack Brom o1 23 9") == ["Brom hits Orc 1 for 9 (axe). 30 → 21."]
    assert brief(party, "attack Brom o1 5") == ["Brom misses Orc 1 (axe)."]


def test_a_full_attack_and_what_rides_on_it_take_two_lines(party):
    party.play("add ghoul")
    assert brief(party, "full ghoul Lid attack=15,1,1 damage=3 save=1,20 duration=2") == [
        "Ghoul attacks Lid: bite hits for 4, claws miss twice. 24 → 20.",
        "Lid fails Fort (1 vs 12): paralyzed for 3 rounds.",
    ]


def test_a_buff_on_the_whole_party_is_one_line(party):
    assert brief(party, "cast Mira haste party") == ["Mira casts haste on the party for 7 rounds."]


def test_those_who_fare_alike_share_a_line(party):
    assert brief(party, "cast Mira fireball o* damage=20 save=2,2,20") == [
        "Mira casts fireball.",
        "Orc 1 and 2 fail Ref (2 vs 16): 20 fire. 30 → 10.",
        "Orc 3 makes Ref (20 vs 16): 10 fire. 30 → 20.",
    ]


def test_what_a_manoeuvre_does_names_whom_it_befalls(party):
    told = brief(party, "trip Brom o1 attack=15 check=15,5")
    assert told[-1].endswith("). Orc 1 is prone.")


def test_hit_points_are_not_taken_for_a_score(party):
    assert brief(party, "ability Brom con 4") == ["Brom takes 4 Con damage. 40 → 28 hp."]


def test_lost_slots_are_counted(party):
    party.play("set Mira slots=3/2", "dmg Mira 22")
    assert (
        "loses 2 level 0 slots and 1 level 1 slot"
        in brief(party, "heal Mira 9 spells=1,1,9,1,9")[0]
    )


def test_a_nights_rest_tells_the_worst_first(party):
    party.play("dmg Brom 10", "poison Brom 14 1d4 con/1d4 str save=20")
    told = brief(party, "rest 1d save=1 damage=3")
    assert told[1].startswith("Brom fails Fort against poison (3 vs 14), takes 3 Str damage, ")


def test_a_condition_that_eases_is_good_news(party):
    party.play("cond Lid exhausted")
    assert "Lid is now only fatigued." in brief(party, "rest 1h")


def test_the_summary_puts_the_gravest_first_and_counts_what_has_no_room(party):
    saved = party.session.run("dmg Brom,Mira,o* 30 fire")
    assert summary(saved.before, saved.events).text == (
        "Mira: dead · Brom: -30 hp · Orc 1, 2 and 3: -30 hp, disabled"
    )
    assert (
        summary(saved.before, saved.events, width=40).text == "Mira: dead · Brom: -30 hp · 3 more"
    )


@pytest.mark.parametrize(("wound", "fate"), [(32, "dead"), (23, "dying")])
@pytest.mark.parametrize("line", ["wait 7r", "uncond Brom rage"])
def test_an_ending_effect_is_named_when_it_drops_or_kills(table, wound, fate, line):
    table.play("pc Brom hp=60 class=barbarian8 con=14", "use Brom rage", "dmg Brom 40")
    table.play(f"dmg Brom {wound}")
    saved = table.session.run(line)
    (told,) = (x.text for x in narrate_briefly(saved.before, saved.events) if "Brom" in x.text)
    assert told.startswith("Brom loses 16 hp as rage ends")
    assert fate in told
    assert "as rage ends" in summary(saved.before, saved.events).text


def test_ending_temporary_hit_points_are_named_when_they_knock_someone_out(table):
    table.play("pc Cy 30", "temp Cy 10 1m", "dmg Cy 35 nonlethal")
    assert "Cy loses 10 temporary hp and is unconscious." in brief(table, "wait 2m")


def test_a_tied_contest_shows_the_roll_that_broke_the_tie(table):
    table.play("pc Ann hp=9", "add Thug hp=9")
    assert "Ann trips Thug (15 vs 4)" in brief(table, "trip Ann Thug attack=20 check=9,9,15,4")[-1]


def test_an_escape_shows_the_check_of_each_who_holds(table):
    table.play("pc Ann hp=90", "add Thug hp=9 x2")
    table.play(*(f"grapple Thug{n} Ann attack=19 check=20,1" for n in (1, 2)))
    assert "Ann fails to escape (10 vs 3 and 12)" in brief(table, "escape Ann check=10,3,12")[-1]


def test_a_last_potion_is_told_of_once(table):
    table.play('pc Ann hp=9 gear="potion of cure light wounds"', "dmg Ann 5")
    told = " ".join(brief(table, "use Ann potion"))
    assert (told.count("none left"), "used up" in told) == (1, False)
    assert table.creature("Ann").sheet.gear == ()
