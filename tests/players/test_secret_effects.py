"""A secret condition or effect leaves no trace in what the players get."""

import pytest

from rules.stats import Stats
from tracker.export import recap_of
from tracker.players.feed import Feed
from tracker.players.view import player_view
from tracker.views.creatures.badges import badges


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


@pytest.mark.parametrize(
    ("line", "effects", "conditions"),
    [
        ("apply bless Brom by=Mira", ("bless",), ()),
        ("apply bless Brom by=Monk", ("bless",), ()),
        ("apply bless Brom", ("bless",), ()),
        ("apply bane Brom by=g1 dc=30 save=1", (), ()),
        ("effect Brom chant attack+1", ("chant",), ()),
        ("cond Brom charmed", (), ("charmed",)),
        ("apply charm-person Brom dc=30 save=1", (), ()),
        ("apply dominate-person Brom by=Monk dc=30 save=1", (), ()),
        ("apply hold-person Brom by=g1 dc=30 save=1", (), ("paralyzed",)),
    ],
)
def test_who_caused_an_effect_decides_whether_it_is_named(fight, line, effects, conditions):
    fight.play("ally Monk hp=9 level=9", line)
    brom = player_view(fight.state).creatures["Brom"]
    assert fight["Brom"].effects or fight["Brom"].conditions
    assert (brom.effects, brom.conditions) == (effects, conditions)


def test_the_gm_is_shown_what_the_players_do_not_know(fight):
    fight.play("apply charm-person Brom by=g1 dc=30 save=1", "apply bless Brom")
    marks = {each.name: each.secret for each in badges(fight.state, Stats(fight.creature("Brom")))}
    assert marks == {"charm person": True, "bless": False}


STALKER = "add Stalker x2 hp=52 attacks='slam +8 1' abilities='fade: on always; invisible'"


@pytest.mark.parametrize("line", ["attack s2 Brom attack=1", "reveal s2", "apply faerie-fire s2"])
def test_an_invisible_foe_is_unseen_until_it_is_given_away(fight, line):
    before = shown(fight)
    fight.play(STALKER)
    assert shown(fight) == before
    fight.play(line)
    assert set(player_view(fight.state).order) - set(before[0].view.order) == {"Stalker"}


def test_a_foe_that_turns_invisible_disappears(fight):
    fight.play("apply invisibility g2 by=g2")
    assert Feed(fight.path).broadcast.log[-2].text == "Goblin 2 disappears."
    fight.play("uncond g2 invisibility")
    assert player_view(fight.state).order == ("Brom", "Goblin 1", "Mira", "Goblin 2")
