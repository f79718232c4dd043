"""A player with asyncssh for a client, and a `roundkeeper serve` to connect to."""

import asyncio
import re
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import asyncssh
import pyte

from tests.support import PROGRAM

PATIENCE = 60  # seconds


@contextmanager
def serving(path, *options):
    command = [*PROGRAM, "serve", str(path), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            invitation = "".join(process.stdout.readline() for _ in range(3))
            port, code, host = re.search(r"ssh -p (\d+) (\S+)@(\S+)", invitation).groups()
            yield SimpleNamespace(process=process, port=int(port), code=code, host=host)
        finally:
            process.kill()


def connect(port, name, **options):
    """With none of this machine's settings, keys or agent."""
    own = {"config": None, "known_hosts": None, "client_keys": None, "agent_path": None}
    return asyncssh.connect("127.0.0.1", port, username=name, **own | options)


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.005)


class Watcher(asyncssh.SSHClientSession):
    def __init__(self):
        self.screen = pyte.Screen(80, 24)
        self.received = 0
        self._stream = pyte.ByteStream(self.screen)

    @classmethod
    async def open(cls, connection, **options):
        _, watcher = await connection.create_session(
            cls, term_type="xterm", term_size=(80, 24), encoding=None, **options
        )
        return watcher

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.received += len(data)
        self._stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.channel.change_terminal_size(columns, rows)

    async def wait_for(self, text):
        await until(lambda: text in self.text)
