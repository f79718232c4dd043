"""Bytes of terminal output from the GM's screen: 80x24, default settings, through a real sshd."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.ssh.openssh import SSHD, running_sshd
from tests.support import Table
from tests.terminal import Terminal

IDLE_SECONDS = 5
TYPED = (
    "dmg g1 3",
    "heal brom 2d4+1",
    "cond mira shaken 3r",
    "g2 -4",
    "attack g3 kai",
    "apply haste party cl=5",
    "dmg foes 3 fire ref=14 save=2,19,3,4,18,5",
    "effect party chant 5r attack+2:morale ac-1",
)
TURNS = 30


def staged_fight(path):
    table = Table(path)
    table.play(*(f"pc {name} hp=40 level=5" for name in ("Brom", "Mira", "Kai", "Oren")))
    table.play("add goblin x6", "start")
    return table


def cost_of(terminal, keys):
    before = terminal.received
    terminal.send(keys)
    terminal.read(5)
    terminal.settle(0.15)
    return terminal.received - before


def cost_of_idling(terminal):
    before, until = terminal.received, time.monotonic() + IDLE_SECONDS
    while time.monotonic() < until:
        terminal.read(0.1)
    return terminal.received - before


def report(what, costs, target):
    over = sum(cost > target for cost in costs)
    print(
        f"{what:<12} median {statistics.median(costs):>5.0f} B, worst {max(costs):>5} B; "
        f"{over} of {len(costs)} over the target of {target} B"
    )


def measure(terminal):
    terminal.wait_for("Initiative")
    terminal.settle(1)
    print(f"first screen {terminal.received} B")
    print(f"idle         {cost_of_idling(terminal)} B in {IDLE_SECONDS} s; the target is 0")
    keys, commands = [], []
    for line in TYPED:
        keys += [cost_of(terminal, key) for key in line]
        commands.append(cost_of(terminal, "\r"))
    report("a typed key", keys, 300)
    report("a command", commands, 3000)
    report("a turn", [cost_of(terminal, "\r") for _ in range(TURNS)], 3000)


def main():
    if not SSHD:
        raise SystemExit("This needs OpenSSH's sshd.")
    with TemporaryDirectory() as name:
        table = staged_fight(Path(name) / "campaign.jsonl")
        with running_sshd(Path(name)) as sshd, Terminal(sshd.roundkeeper(table.path)) as terminal:
            measure(terminal)


if __name__ == "__main__":
    main()
