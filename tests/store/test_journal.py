import fcntl
import json
import os
import random
import resource
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from rules.refusal import Refusal
from tests.store.logs import resealed
from tests.support import PROGRAM, Table, roundkeeper
from tracker.store.journal import Journal
from tracker.store.reader import Damaged, Reader

NOBODY = 65534
OPENING = ("pc Žofie hp=40", "dmg Žofie 1", "dmg Žofie 2", "undo", "dmg Žofie 4")


def hp_in(path):
    return next(iter(Journal.open(path).state.creatures.values())).hp


def test_undo_and_redo_reach_any_depth_after_a_restart(table):
    table.play("pc Ann hp=200", *["dmg Ann 1"] * 100)
    assert Table(table.path).play(*["undo"] * 100).endswith("Undid: dmg Ann 1")
    assert Table(table.path)["Ann"].hp == 200
    Table(table.path).play(*["redo"] * 70)
    assert Table(table.path)["Ann"].hp == 130


def test_nothing_is_ever_rewritten(table):
    written = b""
    for line in (*OPENING, "amend 2 dmg Žofie 9", "undo", "redo", "strike 2"):
        table.play(line)
        assert table.path.read_bytes().startswith(written)
        written = table.path.read_bytes()


def test_a_log_cut_at_any_byte_opens_with_every_whole_line(table):
    ends = []
    for line in OPENING:
        table.play(line)
        ends.append((table.path.stat().st_size - 1, table["Žofie"].hp))
    whole = table.path.read_bytes()
    for size in range(len(whole) + 1):
        table.path.write_bytes(whole[:size])
        hp = next((hp for end, hp in reversed(ends) if end <= size), None)
        reopened = Table(table.path)
        assert [each.hp for each in reopened.state.creatures.values()] == [hp] * (hp is not None)
        reopened.play("pc Later hp=1")
        assert Journal.open(table.path).state == reopened.state


def test_a_torn_write_is_set_aside_and_reported(table):
    table.play(*OPENING)
    with table.path.open("ab") as file:
        file.write(b'{"line":"do","n":6,"te')
    torn = table.path.read_bytes()
    assert (
        roundkeeper("show", table.path).returncode
        == roundkeeper("check", table.path).returncode
        == 0
    )
    assert table.path.read_bytes() == torn
    assert "torn" in roundkeeper("do", table.path, "dmg z 1").stderr
    assert table.path.with_suffix(".jsonl.torn").read_bytes() == b'{"line":"do","n":6,"te\n'
    assert hp_in(table.path) == 34


@pytest.mark.parametrize(
    ("damage", "line", "cause"),
    [
        (lambda lines: [*lines[:2], b"{oops", *lines[3:]], 3, "malformed"),
        (lambda lines: [*lines[:2], b"\xff\xfe", *lines[3:]], 3, "malformed"),
        (lambda lines: [*lines[:2], *lines[3:]], 3, "record 3 stands where record 2 should"),
        (lambda lines: [*lines[:3], *lines[2:]], 4, "record 2 stands where record 3 should"),
        (lambda lines: [*lines[:2], lines[2].replace(b'"who":1', b'"who":7')], 3, "can't follow"),
        (
            lambda lines: [*lines[:2], lines[2].replace(b'"hp":39', b'"hp":"x"')],
            3,
            "Expected `int`",
        ),
        (
            lambda lines: [lines[0], b'{"line":"undo","n":1,"crc":"00000000"}', b""],
            2,
            "nothing to undo",
        ),
        (lambda lines: [lines[0], b'{"line":"do","command":' + b"[" * 99_999, b""], 2, "damaged"),
        (lambda lines: [lines[0].replace(b"3", b"4"), *lines[1:]], 1, "newer format"),
        (lambda _: [b"Dear diary"], 1, "not a Roundkeeper log"),
        (lambda _: [b'{"hp": 4}', b""], 1, "not a Roundkeeper log"),
    ],
)
def test_damage_is_refused_with_its_line_and_the_file_untouched(table, damage, line, cause):
    table.play(*OPENING)
    damaged = resealed(b"\n".join(damage(table.path.read_bytes().split(b"\n"))))
    table.path.write_bytes(damaged)
    with pytest.raises(Damaged, match=f"line {line}: .*{cause}"):
        Journal.open_or_create(table.path)
    assert table.path.read_bytes() == damaged


def test_a_damaged_log_can_be_saved(table, tmp_path):
    table.play(*OPENING)
    table.path.write_bytes(table.path.read_bytes().replace(b'"undo"', b'"und'))
    checked = roundkeeper("check", table.path)
    assert (checked.returncode, "line 5" in checked.stderr) == (1, True)
    assert roundkeeper("check", table.path, "--salvage", tmp_path / "new").returncode == 0
    assert hp_in(tmp_path / "new") == 35
    assert "exists already" in roundkeeper("check", table.path, "--salvage", table.path).stderr


@pytest.mark.parametrize(
    "resave",
    [
        lambda log: log.replace(b"\n", b"\r\n"),
        lambda log: b"\xef\xbb\xbf" + log,
        lambda log: b"\n" + log.replace(b"\n", b"\n\n"),
        lambda log: log.rstrip(),
    ],
    ids=["crlf", "byte-order mark", "empty lines", "no last line end"],
)
def test_a_log_that_an_editor_saved_again_is_the_same_log(table, resave):
    table.play(*OPENING)
    table.path.write_bytes(resave(table.path.read_bytes()))
    Table(table.path).play("dmg z 5")
    assert hp_in(table.path) == 30


def test_control_characters_in_someone_elses_log_are_dropped(table):
    table.play("pc Ann hp=5")
    table.path.write_bytes(
        resealed(table.path.read_bytes().replace(b"Ann", "A\\u001b[2Jn\x9b\u2028n".encode()))
    )
    assert list(Table(table.path).now.creatures) == ["A[2Jn n"]


def test_a_replaced_file_is_read_anew_and_the_old_game_is_kept(table, tmp_path):
    table.play(*OPENING)
    backup = Table(tmp_path / "backup.jsonl")
    backup.play("pc Bob hp=5")
    backup.path.replace(table.path)
    table.play("dmg Bob 1")
    assert list(table.now.creatures) == ["Bob"]
    assert [hp_in(copy) for copy in tmp_path.glob("*.rescued-*")] == [35]


def test_a_campaign_whose_file_is_gone_can_still_be_saved_elsewhere(table, tmp_path):
    table.play(*OPENING)
    table.path.unlink()
    with pytest.raises(Refusal, match="branch FILE"):
        table.play("dmg z 1")
    table.play(f"branch {tmp_path}/rescued.jsonl")
    assert hp_in(tmp_path / "rescued.jsonl") == 35


def test_a_write_that_runs_out_of_room_leaves_no_trace(table):
    table.play(*OPENING)
    before = table.path.read_bytes()

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 20,) * 2)

    command = [*PROGRAM, "do", table.path, "--json", "dmg z 1"]
    run = subprocess.run(command, preexec_fn=little_room, capture_output=True)
    reply = json.loads(run.stdout)
    assert reply["error"].startswith("Not saved")
    assert reply["state"]["creatures"]["Žofie"]["hp"] == 35
    assert table.path.read_bytes() == before


def test_a_read_only_campaign_opens_and_refuses_commands():
    with TemporaryDirectory() as folder:
        path, user = Path(folder) / "campaign.jsonl", os.geteuid()
        Table(path).play(*OPENING)
        path.parent.chmod(0o755)
        path.chmod(0o444)
        os.seteuid(user or NOBODY)  # Root may write anywhere.
        try:
            assert "Not saved: Permission denied" in Table(path).refuses("dmg z 1")
        finally:
            os.seteuid(user)


@pytest.mark.parametrize("seed", range(4))
def test_every_acknowledged_command_survives_a_kill(table, seed):
    table.play("pc Ann hp=100000")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "do", table.path, "--json"], **pipes) as writer:
        writer.stdin.write(b"dmg Ann 1\n" * 2000)
        writer.stdin.flush()
        replies = [writer.stdout.readline() for _ in range(random.Random(seed).randint(1, 200))]
        writer.send_signal(signal.SIGKILL)
        acknowledged = sum(reply.endswith(b"\n") for reply in (*replies, *writer.stdout))
    assert acknowledged <= 100_000 - Table(table.path)["Ann"].hp <= acknowledged + 1


def test_writers_at_once_lose_nothing(tmp_path):
    path = tmp_path / "shared.jsonl"
    writers = [
        subprocess.Popen(
            [*PROGRAM, "do", path, f"pc {name} hp=500", *[f"dmg {name} 1"] * 150],
            stdout=subprocess.DEVNULL,
        )
        for name in ("Ann", "Bob", "Cid")
    ]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert [each.hp for each in Journal.open(path).state.creatures.values()] == [350] * 3


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    huge = tmp_path / "huge.jsonl"
    with huge.open("wb") as file:
        file.truncate(2**30)
    with pytest.raises(Refusal, match="limit of 512 MB"):
        Journal.open(huge)


@pytest.mark.parametrize("path", ["/dev/zero", "/", sys.executable])
def test_what_is_no_campaign_is_refused(path):
    run = roundkeeper("show", path)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)


def test_an_edit_that_leaves_a_line_valid_is_damage(table):
    table.play("pc Brom hp=35")
    table.path.write_bytes(table.path.read_bytes().replace(b'"hp":35', b'"hp":15'))
    checked = roundkeeper("check", table.path)
    assert (checked.returncode, "line 2: damaged: its checksum" in checked.stderr) == (1, True)


def test_no_flipped_bit_is_accepted(table):
    table.play(*OPENING)
    log = table.path.read_bytes()
    for position in range(len(log)):
        for bit in range(8):
            flipped = bytearray(log)
            flipped[position] ^= 1 << bit
            with pytest.raises(Damaged):
                Reader(table.path).take(bytes(flipped))


@pytest.mark.parametrize("content", [b"", b"\n\n", b'{"format":"roundk'])
@pytest.mark.parametrize("program", ["check", "show"])
def test_an_empty_file_is_not_sound(tmp_path, content, program):
    (tmp_path / "log").write_bytes(content)
    run = roundkeeper(program, tmp_path / "log")
    assert (run.returncode, "line 1: the file is empty" in run.stderr) == (1, True)


def test_on_macos_every_writer_syncs_past_the_drives_cache(table, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, request: asked.append(request))
    monkeypatch.delattr(os, "fsync")
    for line in ("pc Ann 9", "keep ann", f"branch {tmp_path}/b", f"saveparty {tmp_path}/p.toml"):
        asked.clear()
        table.play(line)
        assert set(asked) == {51}, line
