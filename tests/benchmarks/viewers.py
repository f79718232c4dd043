"""What 50 viewers cost `roundkeeper serve` on loopback: memory, delay and traffic."""

import asyncio
import os
import statistics
import subprocess
import time
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import asyncssh

from tests.ssh.watcher import connect, serving, until
from tests.support import Table
from tracker.store.copies import write_new

VIEWERS, TURNS = 50, 40
IDLE_SECONDS = 3


class Stopwatch(asyncssh.SSHClientSession):
    """It reads no screen: 50 terminal emulators would be most of what was measured."""

    received, last_heard = 0, 0.0

    def data_received(self, data, datatype):
        self.received += len(data)
        self.last_heard = time.perf_counter()


def staged_fight(path, events):
    """A fight of ten, whose log is padded to so many events with one wound and its cure."""
    table = Table(path.with_suffix(".staging"))
    table.play(*(f"pc {name} hp=40" for name in ("Brom", "Mira", "Kai", "Oren")))
    table.play("add goblin x6", "start", "dmg Brom 1", "heal Brom 1")
    entries = table.session.journal.history.entries
    write_new(path, [*entries, *entries[-2:] * (events // 2)])
    return Table(path)


def resident_bytes(process):
    return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)]))


async def join(served, connections):
    connection = await connections.enter_async_context(connect(served.port, served.code))
    _, viewer = await connection.create_session(
        Stopwatch, term_type="xterm", term_size=(80, 24), encoding=None
    )
    await until(lambda: viewer.received > 100)
    return viewer


async def delay_of_a_turn(table, viewers):
    """From the command to the last viewer's hearing of it."""
    began = time.perf_counter()
    table.play("next")
    await until(lambda: all(viewer.last_heard > began for viewer in viewers))
    return max(viewer.last_heard for viewer in viewers) - began


async def measure(table):
    pauses = Random(1)  # so that turns don't fall into step with the server's polling
    with serving(table.path) as served:
        async with AsyncExitStack() as connections:
            alone = resident_bytes(served.process)
            viewers = [await join(served, connections) for _ in range(VIEWERS)]
            joined, delays = viewers[0].received, []
            for _ in range(TURNS):
                await asyncio.sleep(pauses.uniform(0.05, 0.15))
                delays.append(await delay_of_a_turn(table, viewers))
            played = viewers[0].received
            await asyncio.sleep(IDLE_SECONDS)
            each = (resident_bytes(served.process) - alone) / VIEWERS
    print(f"  server alone   {alone / 1e6:.0f} MB")
    print(f"  each viewer    {each / 1e6:.2f} MB (target: under 1)")
    print(
        f"  update         median {statistics.median(delays) * 1000:.0f} ms, "
        f"worst {max(delays) * 1000:.0f} ms (target: 200)"
    )
    print(f"  a turn         {(played - joined) / TURNS:.0f} B a viewer")
    print(f"  idle           {viewers[0].received - played} B in {IDLE_SECONDS} s")


def main():
    for events in (0, 100_000):
        with TemporaryDirectory() as folder:
            os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
            print(f"{VIEWERS} viewers, {f'a log of {events:,} events' if events else 'a new log'}")
            asyncio.run(measure(staged_fight(Path(folder) / "campaign.jsonl", events)))


if __name__ == "__main__":
    main()
