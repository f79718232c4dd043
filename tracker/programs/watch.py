"""`roundkeeper watch`: the players' live view, in this terminal."""

import os
import select
import signal
import sys
import termios
import tty
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.players.feed import Feed
from tracker.players.screen import CLOSE, OPEN, ViewerScreen
from tracker.system.terminal import on_stop_signals, require_terminal


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the campaign")
    parser.epilog = "Press q to leave."


def run(arguments: Namespace) -> int:
    require_terminal(f"roundkeeper show {arguments.file} --players")
    feed, screen = Feed(arguments.file), ViewerScreen(os.environ)
    on_stop_signals(sys.exit, signal.SIGQUIT, signal.SIGTERM)  # Exiting restores the terminal.
    with _whole_terminal():
        while True:
            _send(screen.update(feed.broadcast, *os.get_terminal_size()))
            if _told_to_leave(screen, within=feed.interval):
                return 0
            feed.refresh()


@contextmanager
def _whole_terminal() -> Iterator[None]:
    modes = termios.tcgetattr(sys.stdin)
    try:
        tty.setraw(sys.stdin)
        _send(OPEN)
        yield
    finally:
        _send(CLOSE)
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, modes)


def _send(output: bytes) -> None:
    sys.stdout.buffer.write(output)
    sys.stdout.buffer.flush()


def _told_to_leave(screen: ViewerScreen, within: float) -> bool:
    if not select.select([sys.stdin], [], [], within)[0]:
        return False
    keys = os.read(sys.stdin.fileno(), 1024)
    return not keys or screen.asks_to_quit(keys)
