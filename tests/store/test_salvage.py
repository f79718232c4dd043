import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from tests.store.test_journal import NOBODY
from tests.store.test_released_formats import HERE
from tests.support import Table, roundkeeper
from tracker.store.copies import write_new
from tracker.store.journal import Journal
from tracker.store.salvage import Salvage
from tracker.views.log import narrate

FIGHT = (
    *("pc Ann 30", "pc Brom 40", "add Thug hp=9", "init Ann 20 Brom 15 Thug 3", "start", "brom -5"),
    *("next", "ann -2", "undo", "cond Brom shaken", "next", "amend 6 brom -6", "thug -4", "next"),
)


@pytest.fixture
def lines(table):
    """The log's lines, from 1."""
    table.play(*FIGHT)
    return [b"", *table.path.read_bytes().splitlines(keepends=True)]


def salvaged(table, lines):
    table.path.with_name("damaged").write_bytes(b"".join(lines))
    new = table.path.with_name("new")
    run = roundkeeper("check", table.path.with_name("damaged"), "--salvage", new)
    assert (run.returncode, run.stderr) == (0, "")
    return Table(new), run.stdout


def test_one_changed_letter_loses_nothing(table, lines):
    lines[3] = lines[3].replace(b'"hp":40', b'"hp":10', 1)
    new, told = salvaged(table, lines)
    assert new.state == table.state
    assert "Line 3 had one wrong character, and is mended" in told


def test_any_one_byte_is_mended(table, lines):
    log, random = b"".join(lines), Random(1)
    for position in range(0, len(log), 7):
        damaged = bytearray(log)
        damaged[position] ^= random.randint(1, 255)
        assert Salvage(bytes(damaged)).history.state == table.state, position


def test_a_line_that_still_reads_is_kept_and_named(table, lines):
    lines[3] = lines[3].replace(b'"hp":40', b'"hp":400')
    new, told = salvaged(table, lines)
    assert (new["Brom"].max_hp, new["Thug"].hp) == (400, 5)
    assert "Line 3 was changed, and is kept as it reads. Check it (pc Brom 40)." in told


def test_the_whole_events_of_a_broken_line_are_kept(table, lines):
    lines[3] = lines[3].replace(b'"command":{', b"oops")
    new, told = salvaged(table, lines)
    assert new.state == table.state
    assert 'command 2, "lost: pc Brom 40"' in told


@pytest.mark.parametrize("left", [b"", b"\0" * 50 + b"\n"], ids=["missing", "zeroed"])
def test_a_lost_creature_has_a_stand_in_until_it_is_amended_back(table, lines, left):
    lines[3] = left
    new, told = salvaged(table, lines)
    assert (new["Unknown 2"].hp, new.creature("Unknown 2").hidden) == (34, True)
    assert "use amend 2 COMMAND" in told
    new.play("amend 2 pc Brom 40")
    assert new.now == table.now


def test_a_fight_goes_on_though_its_start_is_lost(table, lines):
    new, _ = salvaged(table, lines[:5] + lines[7:])
    assert (new.now.round, new.now.turn, new.now.order) == (2, "Ann", table.now.order)


def test_doubled_and_foreign_lines_are_left_out(table, lines):
    new, told = salvaged(table, [*lines[:8], lines[7], b"<<<<<<< mine\n", *lines[8:]])
    assert new.state == table.state
    assert ("Line 8 repeats" in told, "Line 9 is no part" in told) == (True, True)


@pytest.mark.parametrize("log", ["format-1.jsonl", "release-2/classes.jsonl"])
def test_whatever_is_cut_out_the_rest_opens_and_is_told(log, tmp_path):
    data, random = (HERE / log).read_bytes(), Random(1)
    whole = len(Journal.open(HERE / log).history.entries)
    for attempt in range(15):
        start = random.randrange(len(data))
        salvage = Salvage(data[:start] + data[start + random.choice([2, 40, 2000]) :])
        write_new(new := tmp_path / str(attempt), salvage.history.entries)
        history = Journal.open(new).history
        assert len(history.entries) >= whole - 8
        for position, entry in enumerate(history.entries):
            narrate(history.state_at(position), entry.events)


def test_what_is_no_log_is_not_salvaged(tmp_path):
    (tmp_path / "diary").write_text("Dear diary,\ntoday {it} rained.\nYours\n")
    run = roundkeeper("check", tmp_path / "diary", "--salvage", tmp_path / "new")
    assert (run.returncode, (tmp_path / "new").exists()) == (1, False)


def test_a_copy_that_was_cut_short_is_not_called_sound(table, lines):
    new, told = salvaged(table, [*lines[:7], lines[7][:30]])
    assert ("sound" in told, "before it was saved" in told) == (False, False)
    assert ("last command is #5 start" in told, "Line 7 is unfinished" in told) == (True, True)
    assert new.now.round == 1


def test_a_torn_log_in_a_read_only_folder_can_be_branched(lines):
    with TemporaryDirectory() as folder, TemporaryDirectory() as elsewhere:
        path, user = Path(folder) / "campaign.jsonl", os.geteuid()
        path.write_bytes(b"".join(lines)[:-20])
        Table(Path(elsewhere) / "first").play("pc Ann 9", f"branch {elsewhere}/imports")
        for each, mode in ((path, 0o666), (path.parent, 0o555), (Path(elsewhere), 0o777)):
            each.chmod(mode)
        os.seteuid(user or NOBODY)  # Root may write anywhere.
        try:
            table = Table(path)
            assert "use branch FILE" in table.refuses("note onward")
            table.play(f"branch {elsewhere}/saved")
        finally:
            os.seteuid(user)
        assert Table(Path(elsewhere) / "saved")["Thug"].hp == 5
