"""Whether there is a terminal to draw on, and when to give it back."""

import os
import signal
import sys
from collections.abc import Callable

from rules.refusal import Refusal


def require_terminal(instead: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            f"The screen needs a terminal; over SSH, use ssh -t. Without one, use {instead}."
        )
    if os.environ.get("TERM", "dumb") in ("", "dumb"):
        raise Refusal(
            f"This terminal can't draw the screen (TERM is dumb or unset). Use {instead}."
        )


def on_stop_signals(stop: Callable[[int], object], *signals: signal.Signals) -> None:
    """Has each signal call `stop` with the exit status that a shell would report for it.

    Under nohup, SIGHUP stays ignored.
    """
    for each in signals:
        if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:
            signal.signal(each, lambda number, _: stop(128 + number))
