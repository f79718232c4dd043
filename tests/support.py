"""A campaign to stage tiny fights in, and the program as users run it."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.refusal import Refusal
from tracker.session import Saved, Session
from tracker.store.journal import Journal
from tracker.views.reports.snapshot import state_json

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "tracker"]

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="no shared folder beside the checkout"
)


def roundkeeper(*words, text=""):
    command = [*PROGRAM, *map(str, words)]
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=120)


class Table:
    def __init__(self, path, seed=1):
        self.path = path
        self.session = Session(Journal.open_or_create(path), seed=seed)
        self.log = ""

    def play(self, *lines):
        """Returns the log of these lines, which is kept in `log` too."""
        told = []
        for line in lines:
            outcome = self.session.run(line)
            told += outcome.lines() if isinstance(outcome, Saved) else outcome.lines
        self.log = "\n".join(line.text for line in told)
        return self.log

    def refuses(self, line):
        """Returns the reason, having checked that nothing changed."""
        before = self.state, self.path.read_bytes()
        with pytest.raises(Refusal) as refusal:
            self.session.run(line)
        assert (self.state, self.path.read_bytes()) == before
        return str(refusal.value)

    @property
    def state(self):
        return self.session.state

    @property
    def now(self):
        """`clock`, `round`, `turn`, `order` and `creatures`, as scripts see them."""
        return SimpleNamespace(**state_json(self.state))

    def __getitem__(self, name):
        return SimpleNamespace(**self.now.creatures[name])

    def creature(self, name):
        return next(each for each in self.state.creatures.values() if each.name == name)
