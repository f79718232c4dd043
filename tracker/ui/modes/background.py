"""Slow work on a thread of its own, so that the screen goes on taking keys."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread

from rules.refusal import Refusal
from tracker.session.replies import SlowReport, Told
from tracker.system.faults import guarded
from tracker.system.text import printable
from tracker.views.lines import Line


class BackgroundWork:
    """Jobs run in turn. Python waits for them before it exits, so quitting loses none."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._jobs: deque[Future[str]] = deque()

    def start(self, work: Callable[[], str]) -> None:
        self._jobs.append(self._thread.submit(work))

    def finished(self) -> Line | None:
        """Returns what the oldest job says once it is done, or raises what it raised."""
        if not (self._jobs and self._jobs[0].done()):
            return None
        return Line(printable(self._jobs.popleft().result()), "good")

    def finish(self) -> tuple[list[str], bool]:
        """Waits for the jobs not yet told of. Returns what each says, and whether any failed."""
        told, failed = [], False
        while self._jobs:
            try:
                with guarded():
                    told.append(self._jobs.popleft().result())
            except Refusal as refusal:
                told.append(str(refusal))
                failed = True
        return told, failed


class WatchedReport:
    """A slow report on its way. It changes nothing, so quitting doesn't wait for it."""

    def __init__(self, report: SlowReport) -> None:
        self._report = report
        self._result = Future[Told]()
        Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        try:
            self._result.set_result(self._report.work())
        except Exception as error:
            self._result.set_exception(error)

    def progress(self) -> str:
        return self._report.progress()

    def stop(self) -> None:
        self._report.stop()

    def is_done(self) -> bool:
        return self._result.done()

    def result(self) -> Told:
        """Returns the report, or raises what the work raised."""
        return self._result.result()
