import json
import subprocess
import sys

import pytest

from tests.support import roundkeeper
from tracker.players.view import player_view


def turn_of(table):
    view = player_view(table.state)
    return view.round, view.turn, view.next


@pytest.mark.parametrize(
    ("blow", "word"),
    [
        ("0", "unhurt"),
        ("1", "hurt"),
        ("9", "hurt"),
        ("10", "badly hurt"),
        ("20", "badly hurt"),
        ("21", "down"),
        ("40", "down"),
        ("10 nonlethal", "badly hurt"),
        ("21 nonlethal", "down"),
    ],
)
def test_a_foe_is_one_of_four_words(fight, blow, word):
    fight.play(f"dmg g1 {blow}")
    goblin = player_view(fight.state).creatures["Goblin 1"]
    assert (goblin.health, goblin.conditions) == (word, ())


def test_only_plainly_visible_conditions_show_on_a_foe(fight):
    fight.play("cond g1 prone", "cond g1 shaken", "cond g1 traitor", "apply bless g1")
    assert player_view(fight.state).creatures["Goblin 1"].conditions == ("prone",)


def test_foes_are_seen_only_in_a_started_fight(table):
    table.play(
        "pc Brom hp=9",
        "ally Dog from=- hp=6",
        "add Orc from=- hp=5",
        "init Orc 9",
        "plan crypt wight",
    )
    assert list(player_view(table.state).creatures) == ["Brom", "Dog"]
    table.play("start")
    assert set(player_view(table.state).creatures) == {"Brom", "Dog", "Orc"}
    table.play("end")
    assert list(player_view(table.state).creatures) == ["Brom", "Dog"]


def test_the_view_stays_still_through_a_hidden_turn(fight):
    fight.play("hide g1")
    before = player_view(fight.state)
    assert turn_of(fight) == (1, "Brom", "Mira")
    fight.play("next")
    assert fight.now.turn == "Goblin 1"
    assert player_view(fight.state) == before


def test_a_round_that_a_hidden_foe_opens_waits_for_the_first_seen_turn(fight):
    fight.play("add Spy hp=9 hidden", "init Spy 30", "next", "next", "next")
    before = player_view(fight.state)
    fight.play("next")
    assert (fight.now.round, fight.now.turn) == (2, "Spy")
    assert player_view(fight.state) == before
    fight.play("next")
    assert turn_of(fight) == (2, "Brom", "Goblin 1")


def test_a_surprise_round_of_hidden_foes_is_not_announced(table):
    table.play("pc Brom hp=9", "pc Mira hp=9", "add Spy hp=9 hidden")
    table.play("init Brom 12", "init Mira 8", "init Spy 10", "start surprise=Spy")
    assert turn_of(table) == (1, "Brom", "Mira")


def test_next_passes_over_foes_who_are_down(fight):
    fight.play("dmg g1 22")
    assert turn_of(fight) == (1, "Brom", "Mira")


def test_foes_with_one_public_name_are_told_apart(fight):
    fight.play("alias g1 Shape", "alias g2 Shape")
    assert player_view(fight.state).order == ("Brom", "Shape 1", "Mira", "Shape 2")


def test_show_prints_the_view(fight):
    fight.play("dmg Brom 5", "temp Brom 3", "dmg g1 12", "cond g1 prone")
    fight.play("set Mira level=3", "drain Mira dc=19", "apply bless Brom")
    assert roundkeeper("show", fight.path, "--players").stdout.splitlines() == [
        "Round 1 - Day 1, 08:00",
        "Now:  Brom",
        "Next: Goblin 1",
        "> Brom      35/40+3     bless",
        "  Goblin 1  badly hurt  prone",
        "  Mira      13/13       1 negative level",
        "  Goblin 2  unhurt",
    ]


def test_show_prints_json_of_an_earlier_moment(fight):
    fight.play("dmg g1 3", "dmg Brom 7", "dmg g1 30")
    shown = json.loads(roundkeeper("show", fight.path, "--players", "--json", "--at", 10).stdout)
    assert (shown["round"], shown["turn"], shown["next"]) == (1, "Brom", "Goblin 1")
    assert shown["creatures"]["Brom"]["hp"] == 33
    assert shown["creatures"]["Goblin 1"] == {
        "name": "Goblin 1",
        "side": "foe",
        "health": "hurt",
        "conditions": [],
    }


def test_show_loads_nothing_slow(fight):
    script = (
        "import sys, tracker.cli; tracker.cli.main(sys.argv[1:]);"
        "print({'asyncssh', 'rich', 'textual'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, "show", fight.path, "--players"]
    assert subprocess.check_output(command, text=True).splitlines()[-1] == "set()"


def test_an_earlier_moment_keeps_a_later_alias_and_hiding(fight):
    fight.play("alias g1 Shape", "hide g2")
    shown = json.loads(roundkeeper("show", fight.path, "--players", "--json", "--at", 8).stdout)
    assert shown["order"] == ["Brom", "Shape", "Mira"]
