"""The server in this process, on loopback, with asyncssh as the client."""

import asyncio
import stat
from contextlib import suppress

import asyncssh
import pytest

from rules.refusal import Refusal
from tests.ssh.watcher import Watcher, connect, until
from tracker.players import keys
from tracker.players import server as server_module
from tracker.players.feed import Feed
from tracker.players.gate import WRONG_CODES, Gate
from tracker.players.server import MAX_JOINING_AN_ADDRESS, Server
from tracker.system.folders import data_folder

CODE = "abcd-efgh-jkmn"


@pytest.fixture
def server(fight):
    return Server(Feed(fight.path), Gate(CODE), max_viewers=3)


@pytest.fixture
async def serve(server):
    listeners = []

    async def start():
        listeners.append(await server.listen("127.0.0.1", 0, keys.host_key()))
        return listeners[-1].get_port()

    broadcast = asyncio.create_task(server.broadcast())
    yield start
    broadcast.cancel()
    with suppress(asyncio.CancelledError):
        await broadcast
    for listener in listeners:
        listener.close()


async def test_a_viewer_follows_the_fight_and_resizes(fight, serve):
    async with connect(await serve(), CODE) as connection:
        watcher = await Watcher.open(connection)
        await watcher.wait_for("Now:  Brom")
        fight.play("next")
        await watcher.wait_for("Now:  Goblin 1")
        watcher.resize(40, 20)
        await until(lambda: "[#" not in watcher.text and "Brom      40/40" in watcher.text)


async def test_keys_change_nothing_and_q_leaves(fight, serve):
    before = fight.path.read_bytes()
    async with connect(await serve(), CODE) as connection:
        watcher = await Watcher.open(connection)
        await watcher.wait_for("Now:  Brom")
        watcher.channel.write(b"next\rundo\r\x1a\xff\x1b[A\r q")
        await watcher.channel.wait_closed()
        assert watcher.channel.get_exit_status() == 0
    assert fight.path.read_bytes() == before


@pytest.mark.parametrize("name", ["", "root", CODE[:-1], f"{CODE} ", "aaaa-bbbb-cccc"])
async def test_nothing_but_the_code_lets_one_in(serve, name):
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(await serve(), name, password=CODE)


async def test_parallel_connections_get_no_extra_guesses(server, serve, monkeypatch):
    verdicts, judge = [], server.gate.judge

    def recording(address, attempt):
        verdicts.append(judge(address, attempt))
        return verdicts[-1]

    monkeypatch.setattr(server.gate, "judge", recording)
    port = await serve()
    guesses = (connect(port, f"aaaa-bbbb-{number:04}") for number in range(12))
    await asyncio.gather(*guesses, return_exceptions=True)
    assert verdicts == ["wrong"] * WRONG_CODES + ["throttled"] * (12 - WRONG_CODES)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(port, CODE)


async def test_an_authorised_key_needs_no_code(server, serve, tmp_path):
    known, stranger = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    known.write_public_key(tmp_path / "players")
    server.authorised_keys = keys.authorised_keys(tmp_path / "players")
    port = await serve()
    async with connect(port, "mira", client_keys=[known]) as connection:
        await (await Watcher.open(connection)).wait_for("Now:  Brom")
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(port, "mira", client_keys=[stranger])


async def test_the_table_has_a_limit_and_a_seat_frees_up(server, serve):
    port = await serve()
    seated = [await connect(port, CODE) for _ in range(3)]
    with pytest.raises(asyncssh.Error):
        await Watcher.open(await connect(port, CODE))
    seated.pop().close()
    await until(lambda: len(server.guests) == 2)
    seated.append(await connect(port, CODE))
    await (await Watcher.open(seated[-1])).wait_for("Now:  Brom")
    with pytest.raises(asyncssh.ChannelOpenError):
        await Watcher.open(seated[-1])
    for connection in seated:
        connection.close()


async def test_silent_connections_are_limited_for_each_address(serve):
    port, greetings, writers = await serve(), [], []
    for _ in range(MAX_JOINING_AN_ADDRESS + 1):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        greetings.append((await reader.readline()).startswith(b"SSH-2.0"))
        writers.append(writer)
    assert greetings == [True] * MAX_JOINING_AN_ADDRESS + [False]
    for writer in writers:
        writer.close()


async def test_a_silent_connection_is_dropped(serve, monkeypatch):
    monkeypatch.setattr(server_module, "LOGIN_SECONDS", 0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", await serve())
    assert (await asyncio.wait_for(reader.read(), 60)).startswith(b"SSH-2.0")
    writer.close()


async def test_a_stalled_viewer_holds_up_no_one_and_skips_what_it_missed(fight, serve):
    port = await serve()
    async with connect(port, CODE) as first, connect(port, CODE) as second:
        stalled, lively = await Watcher.open(first, window=256), await Watcher.open(second)
        await stalled.wait_for("Brom's turn.")
        stalled.channel.pause_reading()
        before = stalled.received, lively.received
        for number in range(20):
            fight.play("next", f"say Crash number {number}.")
            await lively.wait_for(f"Crash number {number}.")
        stalled.channel.resume_reading()
        await until(lambda: stalled.text == lively.text)
        assert stalled.received - before[0] < (lively.received - before[1]) / 2


@pytest.mark.parametrize("terminal", [None, "dumb"])
async def test_with_no_terminal_it_says_what_to_use(serve, terminal):
    async with connect(await serve(), CODE) as connection:
        result = await connection.run(term_type=terminal)
    assert (result.exit_status, result.stdout) == (1, "")
    assert "ssh -t" in result.stderr


async def test_a_viewer_may_ask_for_no_colour(serve):
    async with connect(await serve(), CODE) as connection:
        watcher = await Watcher.open(connection, env={"NO_COLOR": "1"})
        await watcher.wait_for("Brom's turn.")
    assert {cell.fg for row in watcher.screen.buffer.values() for cell in row.values()} == {
        "default"
    }


def test_the_host_key_is_kept_for_its_owner_alone():
    assert keys.host_key().get_fingerprint() == keys.host_key().get_fingerprint()
    (path,) = data_folder().iterdir()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text("not a key")
    with pytest.raises(Refusal, match="Delete it"):
        keys.host_key()
    path.chmod(0o644)
    with pytest.raises(Refusal, match="chmod 600"):
        keys.host_key()


@pytest.mark.parametrize("content", [b"", b"hello\n", b"\xff\xfe", b'from="x ssh-ed25519 AAAA'])
def test_a_file_without_keys_is_refused(tmp_path, content):
    (tmp_path / "players").write_bytes(content)
    with pytest.raises(Refusal, match="not a list of public keys"):
        keys.authorised_keys(tmp_path / "players")
