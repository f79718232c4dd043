"""A secret condition or effect leaves no trace in what the players get."""

import pytest

from tracker.export import recap_of
from tracker.players.feed import Feed
from tracker.players.view import player_view


def shown(table):
    feed = Feed(table.path)
    return feed.broadcast, recap_of(table.session.journal.history, players=True)


@pytest.mark.parametrize(
    "secret",
    [
        "cond Brom charmed secret",
        "cond Brom paralyzed secret",
        "cond Brom exhausted 3r secret",
        "cond g1 prone secret",
        "cond g1 asleep secret",
        "effect Brom curse con-6 secret",
        "effect Brom boon con+6 temp=8 cond=shaken secret",
        "effect g1 curse max_hp-9 secret",
    ],
)
def test_it_begins_and_ends_unseen(fight, secret):
    fight.play("set Brom level=4 con=14 max_hp=40", "dmg Brom 5", "dmg g1 9")
    before = shown(fight)
    fight.play(secret)
    assert shown(fight) == before
    fight.play(f"uncond {' '.join(secret.split()[1:3])}")
    assert shown(fight) == before


def test_it_adds_nothing_to_a_known_condition(fight):
    fight.play("cond Brom fatigued", "effect Brom curse cond=fatigued secret")
    assert "exhausted" in fight["Brom"].conditions
    assert player_view(fight.state).creatures["Brom"].conditions == ("fatigued",)


def test_the_truth_is_told_of_one_who_falls(fight):
    fight.play("set Brom level=4 con=14 max_hp=40", "effect Brom curse con-6 secret", "dmg Brom 20")
    assert (fight["Brom"].hp, player_view(fight.state).creatures["Brom"].hp) == (8, 20)
    fight.play("dmg Brom 9")
    brom = player_view(fight.state).creatures["Brom"]
    assert (brom.hp, brom.max_hp, brom.health) == (-1, 40, "down")


@pytest.mark.parametrize(
    "spell",
    [
        *("charm person", "mass charm monster", "suggestion", "dominate person", "modify memory"),
        *("magic jar", "silent image", "scrying", "detect thoughts", "discern lies"),
        *("locate creature", "detect magic"),
    ],
)
def test_a_spell_that_its_victim_would_not_notice_is_secret(fight, spell):
    before = shown(fight)
    fight.play(f'apply "{spell}" Brom by=g1 dc=30 save=1')
    assert fight["Brom"].effects
    assert shown(fight) == before


def test_a_renamed_ooze_splits_under_its_new_name(fight):
    fight.play("add ochre jelly hidden", "rename ochre Puddle", "reveal Puddle")
    fight.play("dmg Puddle 5 slashing")
    assert {"Puddle 1", "Puddle 2"} < set(player_view(fight.state).creatures)
