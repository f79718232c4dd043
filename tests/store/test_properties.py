"""What must hold over any sequence of commands."""

import json
import os
from random import Random

import pytest

from rules.refusal import Refusal
from tests.random_play import OPENING, random_line
from tests.support import Table, roundkeeper
from tracker.session.hints import hint
from tracker.store.identities import newcomers
from tracker.store.journal import Journal
from tracker.views.reports.snapshot import state_json


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def attempt(table, line):
    before, size = table.state, table.path.stat().st_size
    try:
        table.play(line)
    except Refusal as refusal:
        assert str(refusal).count("\n") == 0  # noqa: PT017
        assert (table.state, table.path.stat().st_size) == (before, size), line
        return False
    return table.path.stat().st_size > size


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_random_play_raises_nothing_and_replays_to_the_live_state(table, seed):
    """Ten thousand commands in all."""
    random = Random(seed)
    table.play(*OPENING)
    for _ in range(250):
        attempt(table, random_line(random, table.state))
    assert Journal.open(table.path).state == table.state


@pytest.mark.parametrize("seed", range(5))
def test_undo_restores_the_state_before_and_redo_the_state_after(table, seed):
    random = Random(seed)
    table.play(*OPENING)
    for _ in range(150):
        before, line = table.state, random_line(random, table.state)
        if line not in ("undo", "redo") and attempt(table, line):
            after = table.state
            table.play("undo")
            assert table.state == before, line
            table.play("redo")
            assert table.state == after, line


@pytest.mark.parametrize("seed", range(5))
def test_the_state_at_n_is_the_one_that_was_live_after_command_n(table, seed):
    random, live = Random(seed), [table.state]
    while len(live) < 120:
        line = (
            OPENING[len(live) - 1]
            if len(live) <= len(OPENING)
            else random_line(random, table.state)
        )
        if not line.startswith(("amend", "strike")) and attempt(table, line):
            live[len(table.session.journal.history.entries) :] = [table.state]
    history = Journal.open(table.path).history
    assert [history.state_at(count) for count in range(len(live))] == live
    for count in (0, random.randrange(len(live))):
        shown = roundkeeper("show", table.path, "--json", "--at", count)
        assert json.loads(shown.stdout) == state_json(live[count])


@pytest.mark.parametrize("seed", range(5))
def test_deciding_everything_again_with_its_recorded_dice_changes_nothing(table, seed):
    random = Random(seed)
    table.play(*OPENING)
    for _ in range(150):
        attempt(table, random_line(random, table.state))
    before = table.state
    assert "The present stays as it is." in table.play(f"amend 1 {OPENING[0]}")
    assert table.state == before


@pytest.mark.parametrize("seed", range(3))
def test_a_strike_moves_no_command_and_gives_no_id_to_another_kind(table, seed):
    def kinds(entries):
        added = newcomers(event for entry in entries for event in entry.events)
        return {each.who: each.sheet.name for each in added}

    random = Random(seed)
    table.play(*OPENING)
    for _ in range(80):
        attempt(table, random_line(random, table.state))
    history = table.session.journal.history
    before = list(history.entries)
    for number in random.sample(range(1, len(before) + 1), 12):
        if attempt(table, f"strike {number}"):
            pairs = zip(before, history.entries, strict=True)
            assert all(now.text.endswith(was.text) for was, now in pairs)
            were, are = kinds(before), kinds(history.entries)
            assert all(were[who] == are[who] for who in were.keys() & are.keys())
            table.play("undo")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_previews_change_no_roll_and_show_none(tmp_path, seed):
    random = Random(seed)
    plain, previewed = Table(tmp_path / "plain"), Table(tmp_path / "previewed")
    plain.play(*OPENING)
    previewed.play(*OPENING)
    for _ in range(100):
        line, session = random_line(random, plain.state), previewed.session
        for length in range(1, len(line) + 1):
            shown = hint(line[:length], session.context, session.journal.history).text
            assert " = " not in shown
        attempt(plain, line)
        attempt(previewed, line)
    assert plain.path.read_bytes() == previewed.path.read_bytes()
