"""The process that plays one core's share of the fights.

It reads a pickled `Share` from standard input, and writes a line of JSON for each fight.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from threading import Thread

from msgspec import Struct, json

from rules.refusal import Refusal
from tracker.forecast.caveats import Caveats, caveats_of
from tracker.forecast.fight import Ending, new_field, play_out
from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import Scenario
from tracker.system.faults import guarded


class Share(Struct, frozen=True):
    scenario: Scenario
    seed: int
    numbers: range  # of its fights


Message = Ending | Caveats | str  # Text is why the fights can't go on.


def messages(share: Share) -> Iterator[Message]:
    scenario, fighters = share.scenario, Fighters(share.scenario.state.settings)
    try:
        with guarded():
            if 0 in share.numbers:
                yield caveats_of(scenario, fighters)
            for number in share.numbers:
                yield play_out(scenario, new_field(scenario, fighters, share.seed, number))
    except Refusal as refusal:
        yield str(refusal)


def _exit_with_the_program() -> None:
    """Exits when the pipe closes, as it does however the program ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    share = pickle.load(sys.stdin.buffer)
    Thread(target=_exit_with_the_program, daemon=True).start()
    for message in messages(share):
        sys.stdout.buffer.write(json.encode(message) + b"\n")
        sys.stdout.buffer.flush()
