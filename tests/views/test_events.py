"""No event is stored that the state or the log knows nothing of."""

import re
from typing import get_args

from rules import evolve
from rules.model.events import Event
from tests.support import ROOT

# These change the state, and what follows from them has the line.
UNWORDED = {"Defeated", "SparedChanged"}


def test_every_event_changes_the_state_or_is_only_told():
    known = [*evolve._STATE_CHANGES, *evolve._CREATURE_CHANGES, *evolve.TOLD_ONLY]
    assert sorted(known, key=str) == sorted(get_args(Event), key=str)


def test_every_event_is_worded():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "tracker/views/log").glob("*.py"))
    worded = set(re.findall(r"\be\.([A-Z]\w+)", source))
    assert {kind.__name__ for kind in get_args(Event)} - worded == UNWORDED
