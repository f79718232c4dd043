"""The players number foes for themselves, so that no number tells of one they haven't seen."""

import pytest

from tracker.export import recap_of
from tracker.players.public_log import public_log
from tracker.players.view import player_view


def foes(table):
    """Each foe's public name, and how it looks."""
    seen = player_view(table.state).creatures.values()
    return {each.name: each.health for each in seen if each.side == "foe"}


def log(table):
    return [line.text for lines in public_log(table.session.journal.history) for line in lines]


@pytest.mark.parametrize(
    "commands",
    [
        ("add wight x2", "hide w1", "start"),
        ("add wight x2", "hide w2", "start"),
        ("add wight hidden", "start", "add wight"),
        ("add wight x2", "start", "hide w1"),
        ("add wight x2", "remove w1", "start"),
        ("add wight x3 hidden", "start", "remove w1", "reveal w3"),
    ],
)
def test_one_seen_alone_has_no_number(table, commands):
    table.play("pc Brom 30", *commands)
    assert list(foes(table)) == ["Wight"]
    assert "Wight appears." in log(table)
    assert "Wight 2" not in str((log(table), recap_of(table.session.journal.history, players=True)))


@pytest.mark.parametrize("secret", ["hide w2", "alias w2 Beggar"])
def test_a_secret_leaves_no_gap(table, secret):
    table.play("add wight x3", secret, "start", "dmg w3 1")
    assert foes(table).items() >= {"Wight 1": "unhurt", "Wight 2": "hurt"}.items()
    assert "Wight 3" not in str(log(table))


def test_an_alias_for_several_is_numbered_likewise(table):
    table.play("add wight x2", "alias w1-2 Shape", "hide w1", "start")
    assert list(foes(table)) == ["Shape"]


def test_one_revealed_takes_the_next_number(table):
    table.play("add wight x2", "hide w1", "start", "dmg w2 1", "reveal w1")
    assert foes(table) == {"Wight 1": "hurt", "Wight 2": "unhurt"}
    assert log(table)[-2:] == ["Wight is now known as Wight 1.", "Wight 2 appears."]
    (fight,) = recap_of(table.session.journal.history, players=True).parts
    assert [tally.last.name for tally in fight.tallies] == ["Wight 1", "Wight 2"]


def test_without_secrets_the_numbers_are_the_gms(table):
    table.play("add goblin x3", "start", "remove g1", "add goblin")
    assert sorted(foes(table)) == ["Goblin 2", "Goblin 3", "Goblin 4"]
    table.play("remove foes", "add goblin x2")
    assert sorted(foes(table)) == ["Goblin 1", "Goblin 2"]


def test_a_character_keeps_its_name_from_an_impostor(table):
    table.play("add Double hp=9", "alias Double Brom", "pc Brom 30", "start")
    assert list(foes(table)) == ["Brom 2"]
