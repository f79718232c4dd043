"""Slow work on a thread of its own, so that the screen goes on taking keys."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from tracker.system.text import printable
from tracker.views.lines import Line


class BackgroundWork:
    """Jobs run one after another. Python waits for them before it exits, so quitting loses none."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[Future[str]] = deque()

    def start(self, work: Callable[[], str]) -> None:
        self._jobs.append(self._thread.submit(work))

    def finished(self) -> Line | None:
        """What the oldest job says, once it is done. Raises what the job raised."""
        if not (self._jobs and self._jobs[0].done()):
            return None
        return Line(printable(self._jobs.popleft().result()), "good")
