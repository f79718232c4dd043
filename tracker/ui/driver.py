"""Textual's terminal driver, changed so that no key is lost and no terminal is left unusable."""

import os
import re
import select
import signal
import sys
from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from tracker.system.terminal import on_stop_signals
from tracker.ui.keyboard import SILENCE, Keyboard

# A dropped link can't turn a mode off. These would go on sending codes to the GM's shell: the
# kitty keyboard, and reports of mouse movement (1003), focus (1004) and size (2048).
_UNWANTED_MODE = re.compile(r"\x1b\[(?:[<>]\d*u|\?(?:1003|1004|2048)(?:h|\$p))")
_NUMERIC_KEYPAD = "\x1b>"  # In its other mode, a digit looks like Escape and two letters.
_SECONDS_TO_STOP = 2


class TerminalDriver(LinuxDriver):
    def __init__(self, app: App[Any], *, is_bound: Callable[[str], object], **options: Any) -> None:
        super().__init__(app, **options)
        self._keyboard = Keyboard(is_bound)
        self._file = sys.__stdout__  # Textual draws on standard error, which may be a log file.
        # All is saved already, and a terminal that has hung up can't be restored.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        on_stop_signals(self._stop, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)

    def _stop(self, status: int) -> None:
        """Restores the terminal and exits, or only exits if the terminal has stalled."""
        signal.signal(signal.SIGALRM, lambda *_: os._exit(status))
        signal.alarm(_SECONDS_TO_STOP)
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._app.exit, None, status)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread:
            self.write(_NUMERIC_KEYPAD)

    def write(self, data: str) -> None:
        if not _UNWANTED_MODE.fullmatch(data):
            super().write(data)

    def run_input_thread(self) -> None:
        while not self.exit_event.is_set():
            if not select.select([self.fileno], [], [], SILENCE)[0]:
                messages = self._keyboard.pause()
            elif data := os.read(self.fileno, 4096):
                messages = self._keyboard.receive(data)
            else:
                os.kill(os.getpid(), signal.SIGHUP)  # The terminal has gone, and sent no signal.
                return
            for message in messages:
                self.process_message(message)
