import signal
import termios

import pytest

from tests.support import PROGRAM, roundkeeper
from tests.terminal import Terminal


@pytest.fixture
def watching(fight):
    with Terminal([*PROGRAM, "watch", fight.path]) as terminal:
        terminal.wait_for("Brom's turn.")
        yield terminal


def test_it_follows_the_fight_and_the_terminals_size(fight, watching):
    watching.send("\x1bOQ")  # F2 is no q.
    fight.play("next")
    watching.wait_for("Now:  Goblin 1")
    fight.play("undo")
    watching.wait_for("Now:  Brom")
    watching.resize(40, 20)
    watching.wait_for("> Brom      40/40")


def test_it_outlasts_a_damaged_file(fight, watching):
    sound = fight.path.read_bytes()
    fight.path.write_bytes(sound + b"the miller lies\n")
    watching.wait_for("Paused")
    fight.path.write_bytes(sound)
    fight.play("next")
    watching.wait_for("Now:  Goblin 1")
    assert b"damaged" not in watching.output


@pytest.mark.parametrize("key", ["q", "\x03", None])
def test_leaving_restores_the_terminal(watching, key):
    if key:
        watching.send(key)
    else:
        watching.process.send_signal(signal.SIGTERM)
    assert watching.wait_for_exit() == (0 if key else 143)
    assert watching.output.endswith(b"\x1b[?25h\x1b[?1049l")
    assert termios.tcgetattr(watching.master)[3] & termios.ECHO


def test_with_no_terminal_it_says_what_to_use(fight):
    result = roundkeeper("watch", fight.path)
    assert result.returncode == 1
    assert f"roundkeeper show {fight.path} --players" in result.stderr


def test_a_dumb_terminal_is_told_the_same(fight):
    with Terminal([*PROGRAM, "watch", fight.path], env={"TERM": "dumb"}) as terminal:
        assert terminal.wait_for_exit() == 1
        assert b"--players" in terminal.output
        assert b"\x1b" not in terminal.output
