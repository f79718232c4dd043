"""Whatever happens to the file during play, the game is kept."""

import os
import shutil
import subprocess

import pytest

from rules.refusal import Refusal
from tests.support import PROGRAM, Table
from tracker.system.folders import data_folder

OPENING = ("pc Ann hp=35", "note one", "note two")


def rescued(folder):
    return [Table(copy)["Ann"].hp for copy in sorted(folder.glob("*.rescued-*"))]


def test_a_deleted_campaign_is_rescued_at_the_next_look_and_once(table):
    table.play(*OPENING, "ann -5", "undo")
    journal = table.session.journal
    assert journal.trouble() is None
    table.path.unlink()
    for _ in range(3):
        with pytest.raises(Refusal, match=r"open .*rescued-"):
            journal.refresh()
    assert (rescued(table.path.parent), len(journal.notices)) == ([35], 1)
    (copy,) = table.path.parent.glob("*.rescued-*")
    assert Table(copy).play("redo") == "Redid: ann -5"


def test_a_command_rescues_it_too(table):
    table.play(*OPENING)
    attempt = table.session.begin("ann -1")
    table.path.unlink()
    with pytest.raises(Refusal, match="Not saved"):
        table.session.advance(attempt)
    assert rescued(table.path.parent) == [35]


def test_leaving_the_plain_prompt_rescues_it_too(table):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "do", table.path], **pipes) as prompt:
        prompt.stdin.write(b"pc Ann hp=35\n")
        prompt.stdin.flush()
        prompt.stdout.readline()
        table.path.unlink()
        assert b"rescued-" in prompt.communicate()[1]
    assert rescued(table.path.parent) == [35]


def test_with_its_folder_gone_it_goes_to_the_data_folder(tmp_path):
    table = Table(tmp_path / "games" / "campaign")
    table.play(*OPENING)
    shutil.rmtree(tmp_path / "games")
    assert str(data_folder()) in table.session.journal.trouble()
    assert rescued(data_folder()) == [35]


def test_with_nowhere_to_write_it_says_so_and_keeps_the_game(tmp_path):
    table = Table(tmp_path / "games" / "campaign")
    table.play(*OPENING)
    shutil.rmtree(tmp_path / "games")
    data_folder().parent.write_text("in the way")
    assert "NOT saved" in table.session.journal.trouble()
    table.play(f"branch {tmp_path}/elsewhere")
    assert Table(tmp_path / "elsewhere")["Ann"].hp == 35


def test_play_goes_on_when_the_file_comes_back(table, tmp_path):
    table.play(*OPENING)
    table.path.rename(tmp_path / "away")
    assert table.session.journal.trouble()
    (tmp_path / "away").rename(table.path)
    table.play("ann -1")
    assert (Table(table.path)["Ann"].hp, table.session.journal.trouble()) == (34, None)


def test_a_folder_in_its_place_is_no_different(table):
    table.play(*OPENING)
    table.path.unlink()
    table.path.mkdir()
    assert table.session.journal.trouble()
    assert rescued(table.path.parent) == [35]


@pytest.mark.parametrize("put", [os.replace, shutil.copy2])
def test_a_replacement_of_the_same_length_and_last_command_is_noticed(table, tmp_path, put):
    table.play(*OPENING)
    other = Table(tmp_path / "other")
    other.play("pc Ann hp=15", *OPENING[1:])
    assert other.path.stat().st_size == table.path.stat().st_size
    put(other.path, table.path)
    table.play("ann -1")
    assert (table["Ann"].hp, rescued(tmp_path)) == (14, [35])


def test_an_edit_far_from_the_last_line_is_noticed(table, tmp_path):
    table.play(*OPENING, *["note more"] * 9)
    (tmp_path / "edited").write_bytes(table.path.read_bytes().replace(b'"hp":35', b'"hp":15'))
    (tmp_path / "edited").replace(table.path)
    assert "line 2: damaged" in table.session.journal.trouble()
    assert rescued(tmp_path) == [35]


def test_a_file_saved_again_with_the_same_game_needs_no_rescue(table):
    table.play(*OPENING)
    table.path.write_bytes(table.path.read_bytes().replace(b"\n", b"\r\n"))
    table.play("ann -1")
    assert (Table(table.path)["Ann"].hp, rescued(table.path.parent)) == (34, [])
