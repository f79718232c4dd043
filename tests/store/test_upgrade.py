"""A campaign of format 1 becomes one of today's format at its first write."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support import PROGRAM, Table, roundkeeper
from tracker.players.feed import Feed
from tracker.store.journal import Journal
from tracker.store.records import VERSION
from tracker.system import writing

ORIGINAL = Path(__file__).with_name("format-1.jsonl").read_bytes()
RECORDS = ORIGINAL.count(b"\n") - 1


@pytest.fixture
def old(tmp_path):
    (folder := tmp_path / "games").mkdir()
    (folder / "old").write_bytes(ORIGINAL)
    return folder / "old"


def files(path):
    return sorted(each.name for each in path.parent.iterdir())


def version(log):
    return json.loads(log.partition(b"\n")[0])["version"]


def test_reading_and_refused_commands_change_nothing(old):
    table = Table(old)
    table.play("history", "sheet brom")
    table.refuses("act nobody")
    table.refuses("strike 999")
    assert "is sound" in roundkeeper("check", old).stdout
    assert (old.read_bytes(), files(old)) == (ORIGINAL, ["old"])


def test_the_first_write_upgrades_it_and_keeps_the_original(old):
    old.chmod(0o660)
    table = Table(old)
    before = table.state
    table.play("note onward", "note and on")
    kept = old.with_name("old.format-1")
    assert (version(old.read_bytes()), kept.read_bytes()) == (VERSION, ORIGINAL)
    assert [each.stat().st_mode & 0o777 for each in (old, kept)] == [0o660, 0o660]
    assert [str(kept) in notice for notice in table.session.journal.notices] == [True]
    assert (Table(old).state, files(old)) == (before, ["old", "old.format-1"])


def test_undo_and_redo_reach_through_all_the_old_part(old):
    table = Table(old)
    history = table.session.journal.history
    end, count = table.state, 0
    first = history.state_at(1)
    while len(table.session.journal.history.entries) > 1:
        table.play("undo")
        count += 1
    assert Table(old).state == first
    Table(old).play(*["redo"] * count)
    assert Table(old).state == end


def test_a_file_in_the_originals_place_is_not_replaced(old):
    old.with_name("old.format-1").write_text("mine")
    Table(old).play("note onward")
    assert old.with_name("old.format-1").read_text() == "mine"
    assert old.with_name("old.format-1-2").read_bytes() == ORIGINAL


def test_links_to_it_stay_good(old):
    old.with_name("link").symlink_to(old)
    old.with_name("backup").hardlink_to(old)
    Table(old.with_name("link")).play("note onward")
    assert (old.with_name("link").is_symlink(), version(old.read_bytes())) == (True, VERSION)
    assert old.with_name("backup").read_bytes() == ORIGINAL


def test_a_torn_write_stays_in_the_original(old):
    old.write_bytes(torn := ORIGINAL + b'{"line":"do","n":')
    table = Table(old)
    assert old.read_bytes() == torn
    table.play("note onward")
    assert old.with_name("old.format-1").read_bytes() == torn
    assert (Journal.open(old).count, Journal.open(old).torn) == (RECORDS + 1, b"")


def at_sync(number, step, monkeypatch):
    """An upgrade syncs four times: the original and its folder, then the new log and its folder."""
    syncs = iter(range(1, 100))
    monkeypatch.setattr(writing, "sync", lambda _: next(syncs) == number and step())


@pytest.mark.parametrize("number", range(1, 5))
def test_a_kill_at_any_step_loses_nothing(old, number, monkeypatch):
    table = Table(old)
    if not (child := os.fork()):
        try:
            at_sync(number, lambda: os.kill(os.getpid(), signal.SIGKILL), monkeypatch)
            table.play("note onward")
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    Table(old).play("note again")
    assert Table(old).state == table.state
    assert [each.read_bytes() for each in old.parent.glob("old.*")] == [ORIGINAL]


@pytest.mark.parametrize("number", [1, 3])
def test_a_full_disk_leaves_it_as_it_was(old, number, monkeypatch):
    def no_room():
        raise OSError(28, "No space left on device")

    table = Table(old)
    at_sync(number, no_room, monkeypatch)
    assert "Not saved: No space" in table.refuses("note onward")
    table.play("note onward")
    assert files(old) == ["old", "old.format-1"]


def test_those_who_follow_the_file_play_on_undisturbed(old):
    first, second, feed = Table(old), Table(old), Feed(old)
    first.play("say one")
    second.play("say two")
    first.play("say three")
    feed.refresh()
    entries = first.session.journal.history.entries
    assert [entry.text for entry in entries[-3:]] == ["say one", "say two", "say three"]
    assert (feed.problem, second.session.journal.notices) == (None, [])
    assert files(old) == ["old", "old.format-1"]


def test_writers_that_start_at_once_upgrade_it_once(old):
    command = [*PROGRAM, "do", old, *["note onward"] * 30]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    writers = [subprocess.Popen(command, **quiet) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert (Journal.open(old).count, files(old)) == (RECORDS + 90, ["old", "old.format-1"])
