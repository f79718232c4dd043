"""What 12 phones cost the GM, and how soon they hear: python -m tests.benchmarks.phones"""

import asyncio
import compileall
import os
import re
import shutil
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tests.benchmarks.speed import EMPTY_APP, STARTS, start
from tests.phones.client import Phone
from tests.support import PROGRAM, ROOT, Table
from tests.terminal import Terminal
from tracker.phones.site import PAGE

PHONES, COMMANDS, ROUNDS = 12, 40, 3
NAMES = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"]


class Stopwatch(Phone):
    """It parses no view while it is timing, as 12 parsers would be part of what is measured."""

    timing, last_heard = False, 0.0

    def heard(self, data):
        self.last_heard = time.perf_counter()
        if not self.timing:
            super().heard(data)


def stage(path):
    table = Table(path)
    table.play(*(f'pc "{name}" hp=900 class=cleric9 wis=18' for name in NAMES))
    table.play("add goblin x8", "start", "apply bless party cl=20", *["next"] * 60)
    return path


async def enter(terminal, keys, wanted):
    """Types a command. Returns when Enter was pressed, and the seconds until its log line."""
    seen, shown = bytearray(), asyncio.Future()

    def read():
        seen.extend(os.read(terminal.master, 65536))
        if wanted in seen and not shown.done():
            shown.set_result(time.perf_counter())

    terminal.send(keys)
    asyncio.get_running_loop().add_reader(terminal.master, os.read, terminal.master, 65536)
    await asyncio.sleep(0.15)
    asyncio.get_running_loop().add_reader(terminal.master, read)
    began = time.perf_counter()
    terminal.send("\r")
    return began, await asyncio.wait_for(shown, 10) - began


async def play(campaign, *, invited):
    """Returns the seconds that each Enter took, and those until the last phone had heard."""
    shutil.copy(campaign, played := campaign.with_name("played.jsonl"))
    with Terminal([*PROGRAM, played]) as terminal:
        terminal.wait_for("undo")
        phones = []
        if invited:
            terminal.send("invite off\rinvite listen=127.0.0.1 port=0\r")
            terminal.wait_for("tap their name")
            link = re.search(r"http://\S+/", terminal.text)[0]
            terminal.send("\r")
            for name in NAMES:
                phones.append(phone := await Stopwatch(link).connect())
                await phone.send("sit", name=name)
                await phone.until(lambda view: view["you"])
                phone.timing = True
                terminal.settle(0.05)
            phones[0].stall()
        enters, delays = [], []
        for number in range(COMMANDS):
            keys, wanted = (
                ("", b"'s turn") if number % 2 else ("dmg party 1", b"%d/900" % (899 - number // 2))
            )
            began, took = await enter(terminal, keys, wanted)
            async with asyncio.timeout(10):
                while any(each.last_heard < began for each in phones[1:]):
                    await asyncio.sleep(0.005)
            enters.append(took)
            delays += [max(each.last_heard for each in phones[1:]) - began] if phones else []
        asyncio.get_running_loop().remove_reader(terminal.master)
        for phone in phones:
            phone.close()
    return enters, delays


async def measure(campaign):
    alone, attended, delays = [], [], []
    for _ in range(ROUNDS):
        alone += (await play(campaign, invited=False))[0]
        enters, heard = await play(campaign, invited=True)
        attended, delays = attended + enters, delays + heard
    slowest = quantiles(delays, n=20)[-1]
    size = sum((ROOT / "tracker/phones/page" / name).stat().st_size for name, _ in PAGE.values())
    print(f"{PHONES} phones, one of them stalled, over {len(delays)} commands")
    print(
        f"  reaches all  median {median(delays) * 1000:.0f} ms, 95% {slowest * 1000:.0f} ms (100)"
    )
    print(
        f"  Enter        {median(attended) * 1000:.1f} ms, against {median(alone) * 1000:.1f} "
        f"with none: {median(attended) / median(alone):.2f} × (1.5)"
    )
    starts = [start([*PROGRAM, campaign])[0] / start(EMPTY_APP)[0] for _ in range(STARTS)]
    print(f"  the start    {median(starts):.2f} × an empty app's, with no invite")
    print(f"  the page     {size / 1000:.0f} KB (60)")


def main():
    for package in ("rules", "tracker"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        asyncio.run(measure(stage(Path(folder) / "campaign.jsonl")))


if __name__ == "__main__":
    main()
