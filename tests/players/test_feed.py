from contextlib import suppress
from random import Random

import pytest

from rules.refusal import Refusal
from tests.random_play import OPENING, random_line
from tests.support import Table
from tracker.players import feed as feed_module
from tracker.players.feed import Feed
from tracker.players.public_log import public_log
from tracker.players.screen import ViewerScreen


def log_of(feed):
    feed.refresh()
    return [line.text for line in feed.broadcast.log]


def test_it_follows_commands_undo_and_amendments(fight):
    feed = Feed(fight.path)
    fight.play("dmg Brom 5")
    assert log_of(feed)[-1] == "Brom loses 5 hp: 40 to 35."
    fight.play("undo", "dmg Brom 6")
    assert log_of(feed)[-2:] == ["Brom's turn.", "Brom loses 6 hp: 40 to 34."]
    fight.play("amend -1 dmg Mira 2")
    assert log_of(feed)[-2:] == ["Brom's turn.", "Mira loses 2 hp: 18 to 16."]
    assert feed.broadcast.view.creatures["Brom"].hp == 40


@pytest.mark.parametrize("seed", range(3))
def test_one_who_has_watched_all_along_sees_what_a_newcomer_sees(table, seed):
    random, feed = Random(seed), Feed(table.path)
    table.play(*OPENING, "start")
    for step in range(100):
        with suppress(Refusal):
            table.session.run(random_line(random, table.state))
        feed.refresh()
        if step % 5 == 0:
            assert feed.broadcast == Feed(table.path).broadcast


def test_damage_pauses_the_view_without_saying_why(fight):
    feed, sound = Feed(fight.path), fight.path.read_bytes()
    before = feed.broadcast
    fight.path.write_bytes(sound + b'{"line": "the miller lies"}\n')
    feed.refresh()
    shown = ViewerScreen({}).update(feed.broadcast, 80, 24).decode()
    assert "damaged" in feed.problem
    assert "Paused" in shown
    assert "miller" not in shown
    assert feed.broadcast.view == before.view
    fight.path.write_bytes(sound)
    feed.refresh()
    assert (feed.broadcast, feed.problem) == (before, None)


def test_a_file_that_is_moved_away_and_back_resumes(fight, tmp_path):
    feed = Feed(fight.path)
    fight.path.rename(tmp_path / "away")
    feed.refresh()
    assert feed.broadcast.paused
    (tmp_path / "away").rename(fight.path)
    feed.refresh()
    assert not feed.broadcast.paused


def test_a_replaced_file_is_read_from_its_start(fight, tmp_path):
    feed, other = Feed(fight.path), Table(tmp_path / "other.jsonl")
    other.play("pc Kai hp=30")
    other.path.replace(fight.path)
    assert log_of(feed) == ["Kai joins the party."]
    assert list(feed.broadcast.view.creatures) == ["Kai"]


def test_only_the_tail_of_a_long_log_is_worded(fight, monkeypatch):
    worded = []

    def counting(history, first):
        worded.append(len(history.entries) - first)
        return public_log(history, first)

    monkeypatch.setattr(feed_module, "public_log", counting)
    fight.play(*["next"] * 200)
    feed = Feed(fight.path)
    fight.play("next")
    assert len(log_of(feed)) == 100
    assert worded == [150, 1]
