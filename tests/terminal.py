"""A program in a real pseudo-terminal, and the screen that it draws."""

import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command, columns=80, rows=24, env=None):
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        self.output = bytearray()
        self.master, slave = os.openpty()
        self._set_size(columns, rows)
        inherited = {
            key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color"} | dict(env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self._device = os.ttyname(slave)
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self._set_size(columns, rows)

    def stall(self):
        """From now on, the program's writes block."""
        device = os.open(self._device, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(device, termios.TCOOFF)
        os.close(device)

    @property
    def received(self):
        return len(self.output)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display)

    def send(self, keys):
        unsent = keys.encode() if isinstance(keys, str) else keys
        while unsent:
            unsent = unsent[os.write(self.master, unsent[:1024]) :]
            if unsent:
                self.read(0.01)

    def read(self, patience):
        """Takes in what arrives within `patience` seconds. False if nothing does."""
        if not select.select([self.master], [], [], patience)[0]:
            return False
        try:
            data = os.read(self.master, 65536)
        except OSError:
            data = b""
        self.output += data
        self._stream.feed(data)
        return bool(data)

    def settle(self, quiet=0.3):
        while self.read(quiet):
            pass

    def wait_for(self, text, timeout=30):
        deadline = time.monotonic() + timeout
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never showed on:\n{self.text}"
            if not self.read(0.05):
                time.sleep(0.01)

    def wait_for_exit(self, timeout=30):
        deadline = time.monotonic() + timeout
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running, with:\n{self.text}"
            self.read(0.05)
        self.settle(0.05)
        return self.process.returncode

    def close(self):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        with contextlib.suppress(OSError):
            os.close(self.master)
        self.master = -1
