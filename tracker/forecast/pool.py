"""A process on each core, kept for as long as there are fights to share out.

These are plain subprocesses. A `multiprocessing` pool outlives a program that is killed, and
shares its terminal.
"""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from selectors import EVENT_READ, DefaultSelector
from subprocess import DEVNULL, PIPE, Popen
from typing import TypeVar

from msgspec import json
from msgspec.structs import replace

from rules.refusal import Refusal
from tracker.forecast.worker import Message, Share

_FIGHTS_WORTH_A_PROCESS = 10
_SECONDS_BETWEEN_LOOKS = 0.1
# -P keeps the working folder's files from being imported.
_WORKER = (sys.executable, "-P", "-c", "from tracker.forecast.worker import main; main()")

Wanted = TypeVar("Wanted")


class Pool:
    """One thread may play fights while another calls `stop`."""

    def __init__(self) -> None:
        self._workers: list[Popen[bytes]] = []
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True

    @contextmanager
    def running(self, fights: int, cores: int | None) -> Iterator[None]:
        with ExitStack() as stack:
            self._workers = [_start_worker(stack)]  # It loads while the cores are counted.
            count = min(cores or _usable_cores(), fights // _FIGHTS_WORTH_A_PROCESS)
            self._workers += [_start_worker(stack) for _ in range(count - 1)]
            yield

    def play(self, share: Share, kind: type[Wanted]) -> Iterator[Wanted]:
        """Yields a message for each fight, as they end. Raises Refusal if they can't all end."""
        for place, worker in enumerate(self._workers):
            if numbers := share.numbers[place :: len(self._workers)]:
                _send(worker, replace(share, numbers=numbers))
        for _, message in zip(share.numbers, self._messages(), strict=False):
            if not isinstance(message, kind):
                raise Refusal(f"The forecast can't go on. {message}")
            yield message

    def _messages(self) -> Iterator[Message]:
        decoder = json.Decoder(Message)
        with DefaultSelector() as selector:
            for worker in self._workers:
                assert worker.stdout
                selector.register(worker.stdout, EVENT_READ, bytearray())
            while not self._stopped:
                for pipe, _ in selector.select(_SECONDS_BETWEEN_LOOKS):
                    if not (received := os.read(pipe.fd, 2**16)):
                        yield "One of its processes ended before its fights were played."
                    *lines, pipe.data[:] = (pipe.data + received).split(b"\n")
                    yield from map(decoder.decode, lines)
        raise Refusal("The forecast was stopped.")


def _usable_cores() -> int:
    from loky import cpu_count  # It knows a container's quota, and is slow to import.

    return int(cpu_count())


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
