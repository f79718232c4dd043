"""A change to the past says what the players will now see."""

import pytest

from tracker.session import Confirming, Session

FIGHT = ("pc Brom 20", "start")


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (("add Assassin hp=77 hidden", "amend 3 add Assassin hp=70"), "see Assassin."),
        (("add Assassin hp=77", "hide assassin", "strike 4"), "see Assassin."),
        (("add Assassin hp=77", "hide assassin", "undo"), "see Assassin."),
        (("add Assassin hp=77 hidden", "reveal assassin", "undo", "redo"), "see Assassin."),
        (("add Assassin hp=77", "amend 3 add Assassin hp=7 hidden", "undo"), "see Assassin."),
        (("add Assassin hp=77", "alias assassin Monk", "undo"), "see Assassin."),
        (("add Spy hp=7", "alias spy Monk", "hide spy", "undo"), "see Spy (as Monk)."),
        (("add Lich from=- hp=77", "amend 3 pc Lich hp=77"), "see Lich's hit points."),
        (("add Spy hp=7 hidden", "remove spy", "amend 3 add Spy hp=7"), "see Spy in their log."),
        (("end", "add Spy hp=7 hidden", "amend 4 add Spy hp=7"), "see Spy as soon as a fight"),
        (("cond brom charmed secret", "amend 3 cond brom charmed"), "see charmed on Brom."),
    ],
)
def test_what_is_given_away_is_named(table, lines, told):
    table.play(*FIGHT, *lines[:-1])
    assert f"Players will now {told}" in table.play(lines[-1])


def test_what_goes_out_of_sight_is_named(table):
    table.play(*FIGHT, "add Spy hp=7 hidden", "reveal spy")
    assert table.play("undo") == "Undid: reveal spy. Players will no longer see Spy."


def test_new_lines_of_the_players_log_are_listed(table):
    table.play(*FIGHT, "note the baron did it")
    log = table.play("amend 3 say the baron did it")
    assert "The players' log gains:\n  the baron did it" in log


def test_nothing_is_said_when_the_secret_holds(table):
    table.play(*FIGHT, "add Spy hp=7 hidden", "spy -2")
    assert "layers" not in table.play("amend 3 add Spy hp=9 hidden", "undo", "undo", "redo")


def test_the_screen_warns_before_anything_is_saved(table):
    table.play(*FIGHT, "add Spy hp=7 hidden")
    asked = Session(table.session.journal, asks=True).run("amend 3 add Spy hp=7")
    assert isinstance(asked, Confirming)
    assert asked.lines[0].text == "Players will now see Spy."
    assert table.creature("Spy").hidden
