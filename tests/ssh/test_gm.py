"""The GM's screen through a real sshd, on a connection that drops or freezes."""

import re
import signal
import subprocess

import pytest

from tests.ssh.openssh import needs_sshd, wait_until
from tests.ssh.watcher import PATIENCE
from tests.terminal import Terminal

pytestmark = [pytest.mark.slow, needs_sshd]


def has_ended(pid):
    """A zombie has: in a container there may be nobody to reap it."""
    listing = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listing.stdout.strip()[:1] in ("", "Z")


@pytest.fixture
def connect(sshd, campaign):
    opened = []

    def open_screen():
        terminal = Terminal(sshd.roundkeeper(campaign.path))
        opened.append(terminal)
        terminal.wait_for("Initiative")
        terminal.remote_pid = sshd.pid
        return terminal

    yield open_screen
    for terminal in opened:
        terminal.close()
    wait_until(lambda: all(has_ended(terminal.remote_pid) for terminal in opened))


def marked_turn(terminal):
    return re.search(r"^▸ ?\d+ \S+ +(\w+)", terminal.text, re.MULTILINE)[1]


def test_a_dropped_connection_ends_the_program_and_loses_nothing(connect):
    first = connect()
    first.send("dmg Goblin 7\r\r")
    first.wait_for("Goblin's turn.")
    first.send("dmg Brom 9")  # typed, and never sent
    first.wait_for("dmg Brom 9")
    first.process.kill()
    wait_until(lambda: has_ended(first.remote_pid))

    second = connect()
    second.wait_for("Goblin's turn.")
    assert marked_turn(second) == "Goblin"
    assert "13/20" in second.text
    assert "40/40" in second.text
    second.send("\r")
    second.wait_for("Mira's turn.")


def test_a_dropped_connection_leaves_the_keyboard_as_it_was(connect):
    terminal = connect()
    terminal.send("\x1b[?2048;2$y\r")  # This terminal could report its size.
    terminal.wait_for("Goblin's turn.")
    terminal.process.kill()
    assert not re.search(rb"\x1b\[[>=][\d;]*u", terminal.output)  # the kitty keyboard
    assert not re.search(rb"\x1b\[\?(1003|1004|2048)h", terminal.output)  # unasked-for reports


def test_a_frozen_connection_blocks_nobody_and_catches_up(connect):
    frozen = connect()
    frozen.process.send_signal(signal.SIGSTOP)

    second = connect()
    second.send("dmg Goblin 7\r\r")
    second.wait_for("Goblin's turn.")
    assert not has_ended(frozen.remote_pid)

    frozen.process.send_signal(signal.SIGCONT)
    frozen.wait_for("13/20")
    frozen.wait_for("Goblin's turn.")
    frozen.send("dmg Mira 4\r")
    second.wait_for("14/18")
    second.send("undo\r")
    frozen.wait_for("18/18")


def test_a_connection_that_dies_while_frozen_leaves_no_program_behind(connect, campaign):
    frozen = connect()
    frozen.process.send_signal(signal.SIGSTOP)
    campaign.play(*["next"] * 30)
    frozen.process.kill()
    wait_until(lambda: has_ended(frozen.remote_pid))


def test_without_a_terminal_it_says_what_to_use(sshd, campaign):
    command = sshd.roundkeeper(campaign.path, terminal=False)
    result = subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1
    assert "ssh -t" in result.stderr
    assert "roundkeeper do FILE" in result.stderr


def test_do_is_a_plain_prompt_even_on_a_dumb_terminal(sshd, campaign):
    with Terminal(sshd.roundkeeper("do", campaign.path), env={"TERM": "dumb"}) as terminal:
        terminal.wait_for(">")
        terminal.send("next\r")
        terminal.wait_for("Goblin's turn.")
        terminal.send("quit\r")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output
