"""`roundkeeper serve` as a program, against the real OpenSSH client."""

import select
import signal
import socket
import subprocess

import pytest

from tests.ssh.openssh import client_options, free_port, needs_client, new_key
from tests.ssh.watcher import PATIENCE, serving
from tests.support import roundkeeper
from tests.terminal import Terminal

pytestmark = [pytest.mark.slow, needs_client]


@pytest.fixture
def served(campaign):
    with serving(campaign.path) as running:
        yield running


def ssh(served, *options, name=None, identity=None, program="ssh"):
    return [
        program,
        *client_options(served.port, identity),
        *options,
        f"{name or served.code}@127.0.0.1",
    ]


def finished(command):
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


def test_a_player_needs_only_the_shared_line(campaign, served):
    assert served.host == "127.0.0.1"
    with Terminal(ssh(served), 40, 20) as player:
        player.wait_for("Now:  Brom")
        campaign.play("dmg Goblin 13", "next")
        player.wait_for("> Goblin  badly hurt")
        player.send("\x1bOQ")  # F2 is no q.
        campaign.play("undo")
        player.wait_for("Now:  Brom")
        player.send("q")
        assert player.wait_for_exit() == 0


def test_a_wrong_code_is_refused_and_then_throttled(served):
    results = [finished(ssh(served, name="aaaa-bbbb-cccc")) for _ in range(5)]
    assert {each.returncode for each in results} == {255}
    assert all("The join code is wrong" in each.stderr for each in results)
    assert "Too many wrong codes" in finished(ssh(served)).stderr


@pytest.mark.parametrize("name", ["aaaa-bbbb-cccc", "mira"])
def test_a_player_without_the_code_is_never_asked_for_a_password(served, name):
    program, *options = ssh(served, name=name)
    with Terminal([program, "-oBatchMode=no", *options]) as player:
        player.wait_for("Permission denied (publickey)", timeout=10)
        assert "The join code" in player.text
        assert "password" not in player.text


def test_under_nohup_a_hang_up_stops_nothing(campaign):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with serving(campaign.path) as served:
            served.process.send_signal(signal.SIGHUP)
            with Terminal(ssh(served)) as player:
                player.wait_for("Now:  Brom")
    finally:
        signal.signal(signal.SIGHUP, before)


def test_exec_is_refused(served, tmp_path):
    result = finished([*ssh(served), "touch", str(tmp_path / "made")])
    assert (result.returncode, result.stdout) == (255, "")
    assert "exec request failed" in result.stderr
    assert not (tmp_path / "made").exists()


def test_sftp_is_refused(served):
    assert "subsystem request failed" in finished(ssh(served, program="sftp")).stderr


def test_forwarding_is_refused_both_ways(served):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        target = f"127.0.0.1:{listener.getsockname()[1]}"
        outward = finished(ssh(served, "-W", target))
        inward = finished(
            ssh(served, "-N", "-oExitOnForwardFailure=yes", f"-R127.0.0.1:{free_port()}:{target}")
        )
        assert "open failed" in outward.stderr
        assert "remote port forwarding failed" in inward.stderr
        assert select.select([listener], [], [], 0)[0] == []


def test_an_authorised_key_gets_the_view_and_no_more(campaign, tmp_path):
    key = new_key(tmp_path / "mira")
    with serving(campaign.path, "--authorized-keys", f"{key}.pub") as served:
        command = ssh(served, name="mira", identity=key)
        with Terminal(command) as player:
            player.wait_for("Now:  Brom")
        assert "exec request failed" in finished([*command, "true"]).stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
def test_stopping_gives_the_players_their_terminals_back(served, stop):
    with Terminal(ssh(served)) as player:
        player.wait_for("Now:  Brom")
        served.process.send_signal(stop)
        assert served.process.wait(PATIENCE) == 0
        player.wait_for_exit()
        assert b"\x1b[?25h\x1b[?1049l" in player.output


def test_a_port_in_use_is_refused_by_name(campaign, served):
    result = roundkeeper("serve", campaign.path, "--port", served.port)
    assert result.returncode == 1
    assert f"port {served.port}: Address already in use" in result.stderr


@pytest.mark.parametrize("option", [("--port", 70_000), ("--listen", ""), ("--max-viewers", 0)])
def test_a_bad_option_is_wrong_usage(campaign, option):
    assert roundkeeper("serve", campaign.path, *option).returncode == 2
