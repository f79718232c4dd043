"""The process that plays one core's shares of the fights.

It reads pickled `Share`s from standard input, and writes a line of JSON for each fight.
"""

import gc
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import Literal

from msgspec import Struct, json

from rules.refusal import Refusal
from tracker.forecast.caveats import Caveats, caveats_of
from tracker.forecast.fight import Ending, new_field, play_out
from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import Scenario
from tracker.forecast.transcripts import Transcript, transcript_of
from tracker.system.faults import guarded

_SECONDS_A_BATCH = 0.1


class Share(Struct, frozen=True):
    scenario: Scenario
    seed: int
    numbers: range  # of its fights
    wanted: Literal["endings", "transcripts", "caveats"] = "endings"  # one for each number


Message = Ending | Caveats | Transcript | str  # Text is why the fights can't go on.


def messages(share: Share, fighters: Fighters) -> Iterator[Message]:
    scenario = share.scenario
    try:
        with guarded():
            for number in share.numbers:
                if share.wanted == "caveats":
                    yield caveats_of(scenario, fighters)
                    continue
                field = new_field(scenario, fighters, share.seed, number)
                ending = play_out(scenario, field, number)
                yield ending if share.wanted == "endings" else transcript_of(field)
    except Refusal as refusal:
        yield str(refusal)


def _take_shares(shares: SimpleQueue[Share]) -> None:
    """Exits when the pipe closes, as it does however the program ends."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            shares.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _send(results: Iterator[Message]) -> None:
    """Sends them in batches, since each write wakes the program and takes a core from a fight."""
    output, due = sys.stdout.buffer, 0.0
    for message in results:
        output.write(json.encode(message) + b"\n")
        if monotonic() >= due:
            output.flush()
            due = monotonic() + _SECONDS_A_BATCH
    output.flush()


def main() -> None:
    gc.freeze()
    gc.set_threshold(100_000)  # A fight makes many small values, and hardly a cycle.
    shares, fighters = SimpleQueue[Share](), None
    Thread(target=_take_shares, args=(shares,), daemon=True).start()
    while share := shares.get():
        fighters = fighters or Fighters(share.scenario.state.settings)
        _send(messages(share, fighters))
