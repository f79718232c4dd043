"""Shares a forecast's fights out to a process on each core, and adds up what they find.

These are plain subprocesses. A `multiprocessing` pool outlives a program that is killed, and
shares its terminal.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from selectors import EVENT_READ, DefaultSelector
from subprocess import DEVNULL, PIPE, Popen

from msgspec import json

from rules.refusal import Refusal
from tracker.forecast.caveats import Caveats
from tracker.forecast.fight import Ending
from tracker.forecast.scenario import Scenario
from tracker.forecast.tally import Totals
from tracker.forecast.worker import Message, Share

_FIGHTS_WORTH_A_PROCESS = 10
_SECONDS_BETWEEN_LOOKS = 0.1
# -P keeps the working folder's files from being imported.
_WORKER = (sys.executable, "-P", "-c", "from tracker.forecast.worker import main; main()")


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Forecast:
    """Many fights. One thread may call `run`, while another reads `tally` or calls `stop`."""

    def __init__(self, scenario: Scenario, runs: int, seed: int) -> None:
        self.scenario, self.runs, self.seed = scenario, runs, seed
        self.tally = Totals()
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True

    def run(self, cores: int | None = None) -> None:
        """Fills the tally. Raises Refusal if it is stopped, or can't finish."""
        count = max(1, min(cores or _usable_cores(), self.runs // _FIGHTS_WORTH_A_PROCESS))
        with ExitStack() as stack:
            workers = [_start_worker(stack) for _ in range(count)]
            for first, worker in enumerate(workers):
                _send(worker, Share(self.scenario, self.seed, range(first, self.runs, count)))
            for message in self._messages(workers):
                match message:
                    case Ending():
                        self.tally.add(message)
                    case Caveats():
                        self.tally.caveats = message
                    case reason:
                        raise Refusal(f"The forecast can't go on. {reason}")
        if self.tally.runs < self.runs:
            raise Refusal("The forecast was stopped.")

    def _messages(self, workers: list[Popen[bytes]]) -> Iterator[Message]:
        decoder = json.Decoder(Message)
        with DefaultSelector() as selector:
            for worker in workers:
                assert worker.stdout
                selector.register(worker.stdout, EVENT_READ, (worker, bytearray()))
            while selector.get_map() and not self._stopped:
                for pipe, _ in selector.select(_SECONDS_BETWEEN_LOOKS):
                    worker, unfinished = pipe.data
                    if received := os.read(pipe.fd, 2**16):
                        *lines, unfinished[:] = (unfinished + received).split(b"\n")
                        yield from map(decoder.decode, lines)
                    elif worker.wait():
                        yield "One of its processes ended before its fights were played."
                    else:
                        selector.unregister(pipe.fileobj)


def _start_worker(stack: ExitStack) -> Popen[bytes]:
    """Starts a worker in its own session, with no terminal to write on or take Ctrl+C from."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    worker = Popen(
        _WORKER,
        bufsize=0,
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=environment,
        start_new_session=True,
    )
    stack.enter_context(worker)
    stack.callback(worker.kill)
    return worker


def _send(worker: Popen[bytes], share: Share) -> None:
    assert worker.stdin
    # A worker that has died is noticed when its output ends.
    with suppress(BrokenPipeError), open(worker.stdin.fileno(), "wb", closefd=False) as pipe:
        pickle.dump(share, pipe)
