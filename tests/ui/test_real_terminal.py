import re
import shlex
import shutil
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest

from tests.support import PROGRAM, Table, roundkeeper
from tests.terminal import Terminal

pytestmark = pytest.mark.slow

BACKSPACE, LEFT, UP, CTRL_Z, CTRL_P, CTRL_Q = "\x7f", "\x1b[D", "\x1b[A", "\x1a", "\x10", "\x11"


@pytest.fixture
def terminal(table):
    with Terminal([*PROGRAM, table.path]) as terminal:
        terminal.wait_for("Start with the party")
        yield terminal


def commands(table):
    return [entry.text for entry in Table(table.path).session.journal.history.entries]


def test_a_fight_in_a_real_terminal(terminal, table):
    terminal.send("pc Žofie 20 15 level=4\radd wight\rinit w 20\rstart\r")
    terminal.send("attack z attack=19 damage=2\r\r")
    terminal.wait_for("Žofie's turn")
    terminal.resize(160, 48)
    terminal.wait_for("Humanoid, level 4")
    terminal.send(CTRL_Q)
    assert terminal.wait_for_exit() == 0
    assert (Table(table.path)["Žofie"].hp, Table(table.path)["Wight"].temp_hp) == (12, 5)


def test_a_burst_gives_the_same_commands_as_slow_typing(terminal, table):
    terminal.send(
        f"add orc hp=90\rdmg orc 13{BACKSPACE}2\rdmg orc 5{LEFT}1\r{CTRL_Z}{UP}{BACKSPACE}\r"
        f"{CTRL_P}heal\ro 2\rcond o\tprone\r\nnote over\r"
    )
    terminal.wait_for("Note: over")
    assert commands(table) == [
        *("add orc hp=90", "dmg orc 12", "dmg orc 1", "heal o 2", "cond Orc prone", "note over")
    ]


def test_an_export_that_fails_after_the_gm_has_quit_is_told(terminal, tmp_path):
    # In the replay, as after quitting, nothing looks at how the export went.
    terminal.send(f"pc Ann 9\rstart\rexport {tmp_path}/no/such.md\rreplay\r{CTRL_Q}")
    assert terminal.wait_for_exit() == 1
    assert b"Can't write" in terminal.output


def test_a_stray_byte_ends_nothing(terminal):
    terminal.send(b"\xff\x7fpc Ann 9\r")
    terminal.wait_for("Ann joins the party")


def test_a_paste_of_many_lines(terminal, table):
    block = "Mire Hound\rHit Dice: 2d8+4 (13 hp)\rInitiative: +2\rArmor Class: 14\rSpeed: 50 ft.\r"
    terminal.send(f"\x1b[200~{block}\x1b[201~2\r")
    terminal.wait_for("2 enter: 13 hp")
    assert Table(table.path)["Mire Hound 2"].speed == 50


def test_nothing_is_sent_while_idle_and_a_hang_up_ends_it(terminal):
    terminal.settle()
    assert not terminal.read(1)
    terminal.process.send_signal(signal.SIGHUP)
    assert terminal.wait_for_exit() == -signal.SIGHUP


def test_without_a_file_the_last_campaign_opens(terminal):
    terminal.send(f"pc Ann 9\r{CTRL_Q}")
    terminal.wait_for_exit()
    with Terminal(PROGRAM) as again:
        again.wait_for("Ann joins the party")


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [
        ({"NO_COLOR": "1"}, set()),
        ({"TERM": "xterm", "COLORTERM": "", "NO_COLOR": ""}, {31, 32, 33, 35, 36}),
        ({"TERM": "xterm", "COLORTERM": ""}, {31, 32, 33, 35, 36}),
    ],
)
def test_the_demo_keeps_to_the_colours_there_are(environment, allowed):
    with Terminal([*PROGRAM, "demo"], env=environment) as terminal:
        for text in ("DYING", "2 negative levels", "fatigued"):
            terminal.wait_for(text)
        styles = re.findall(rb"\x1b\[([0-9;]+)m", terminal.output)
        codes = {int(code) for style in styles for code in style.split(b";")}
        assert codes - {0, 1, 7, 39, 49} == allowed


@pytest.mark.parametrize("host", ["tmux", "screen"])
def test_it_plays_inside_a_multiplexer(table, tmp_path, host):
    if not shutil.which(host):
        pytest.skip(f"no {host}")
    program = [*PROGRAM, str(table.path)]
    tmux = ["tmux", "-u", "-f", "/dev/null", "-L", tmp_path.name, "new", shlex.join(program)]
    command = tmux if host == "tmux" else ["screen", "-U", "-c", "/dev/null", *program]
    with Terminal(command, env={"TMUX": "", "STY": "", "LC_ALL": "C.UTF-8"}) as terminal:
        try:
            terminal.wait_for("Start with the party")
            terminal.send(f"pc Ann 9\rpc Bob 9\r{CTRL_Z}")
            terminal.wait_for("Undid: pc Bob 9")
            terminal.send("quit\r")
            terminal.wait_for_exit()
        finally:
            if host == "tmux":
                subprocess.run([*tmux[:6], "kill-server"], capture_output=True)
    assert commands(table) == ["pc Ann 9"]


def test_with_no_terminal_or_a_dumb_one_it_says_what_to_use(table):
    piped = roundkeeper(table.path)
    assert piped.returncode == 1
    assert "roundkeeper do FILE" in piped.stderr
    with Terminal([*PROGRAM, "demo"], columns=200, env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() == 1
        assert "roundkeeper do FILE" in terminal.text


def test_do_at_a_terminal_is_a_plain_prompt(table):
    with Terminal([*PROGRAM, "do", table.path], env={"TERM": "dumb"}) as terminal:
        terminal.wait_for(">")
        terminal.send("dmg ann 3\rpc Ann 9\rquit\r")
        assert terminal.wait_for_exit() == 0
        assert "Nobody is called 'ann'" in terminal.text
        assert "Ann joins the party" in terminal.text
        assert b"\x1b" not in terminal.output


def test_replay_offers_the_part_before_the_damage(table):
    table.play("pc Ann 9", "dmg Ann 2", "dmg Ann 3")
    damaged = table.path.read_bytes().replace(b'"hp":4', b'"hp":"x"')
    table.path.write_bytes(damaged)
    with Terminal([*PROGRAM, "replay", table.path]) as terminal:
        terminal.wait_for("Line 4: damaged")
        terminal.send("2\r")
        terminal.wait_for("7/9")
    assert table.path.read_bytes() == damaged


@pytest.mark.parametrize("gap", [0, 0.03])
def test_enter_just_after_escape_saves_nothing_that_was_cancelled(terminal, table, gap):
    terminal.send("pc Ann 30\rann -25\x1b")
    time.sleep(gap)
    terminal.send("\rnote over\r")
    terminal.wait_for("Note: over")
    assert Table(table.path)["Ann"].hp == 30


def test_a_coloured_paste_reads_as_a_plain_one(terminal, table):
    terminal.send("pc Brom 40\r\x1b[200~\x1b[1;31mbrom\x1b[0m -5\r\x1b[32mbrom -5\x1b[m\x1b[201~")
    terminal.wait_for("Run these commands?")
    terminal.send("y\r")
    terminal.wait_for("30/40")
    assert commands(table) == ["pc Brom 40", "brom -5", "brom -5"]


def test_a_paste_that_never_ends_swallows_no_later_key(terminal, table):
    terminal.send("\x1b[200~pc Half 1")
    terminal.wait_for("The paste was cut short")
    terminal.send("pc Ann 9\r")
    terminal.wait_for("Ann joins the party")
    assert commands(table) == ["pc Ann 9"]


def test_plain_control_keys_select(terminal, table):
    terminal.send("pc Ann 9 20\rpc Bob 9 15\rpc Cid 9 10\rstart\r\x0e\x0e\x14-4\r")
    terminal.wait_for("5/9")
    assert Table(table.path)["Bob"].hp == 5


def test_a_click_selects(terminal):
    terminal.send("pc Ann 9\rpc Bob 9\r")
    terminal.wait_for("Bob joins")
    terminal.send("\x1b[<0;9;4M\x1b[<0;9;4m")
    terminal.wait_for("┬ Bob ─")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT])
def test_a_signal_to_stop_restores_the_terminal(terminal, stop):
    terminal.process.send_signal(stop)
    assert terminal.wait_for_exit() == 128 + stop
    last_setting = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    assert {mode for mode, setting in last_setting.items() if setting == b"h"} == {b"7", b"25"}
    assert termios.tcgetattr(terminal.master)[3] & termios.ECHO


def test_a_stalled_terminal_does_not_keep_it_from_stopping(terminal):
    terminal.stall()
    terminal.process.terminate()
    assert terminal.process.wait(30) == 128 + signal.SIGTERM


def test_standard_error_can_go_to_a_file(table, tmp_path):
    errors = tmp_path / "err.log"
    with Terminal(["sh", "-c", 'exec "$@" 2>"$0"', errors, *PROGRAM, table.path]) as terminal:
        terminal.wait_for("Start with the party")
        terminal.send(CTRL_Q)
        assert terminal.wait_for_exit() == 0
    assert errors.read_text() == ""


def test_a_deleted_campaign_is_never_called_saved(terminal, table):
    terminal.send("pc Ann 9\r")
    terminal.wait_for("Ann joins the party")
    table.path.unlink()
    terminal.wait_for("Warnings")
    terminal.send("\x03\x03")
    terminal.settle()
    terminal.wait_for("The campaign's file is lost")
    assert b"All is saved" not in terminal.output
    terminal.send(CTRL_Q)
    terminal.wait_for_exit()
    after_the_screen = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    copy = re.search(r"quit and open (\S+)", after_the_screen)[1]
    assert Table(Path(copy))["Ann"].hp == 9
