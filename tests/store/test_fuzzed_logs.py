"""A log that someone mangled is refused, or else everything that reads it works."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from rules.refusal import Refusal
from tracker.export import write_recap
from tracker.players.view import player_view
from tracker.store.journal import Journal
from tracker.views.creatures.initiative import overview
from tracker.views.creatures.sheet import sheet_lines
from tracker.views.log import narrate
from tracker.views.reports.outlook import agenda_lines, odds_lines
from tracker.views.reports.snapshot import state_json

SAVED = Path(__file__).with_name("format-1.jsonl").read_bytes()
ODD_VALUES = (None, True, -1, 0, 3, 2**62, -(2**62), "", "x", "[/]", "9d0", [], [[]], [0], {})


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "command":
                yield value, key
                yield from places(value[key])


def with_an_odd_value(random):
    lines = [json.loads(line) for line in SAVED.splitlines()]
    holder, key = random.choice(list(places(lines)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD_VALUES)
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def with_odd_bytes(random):
    start = random.randrange(len(SAVED))
    return (
        SAVED[:start]
        + random.randbytes(random.randint(0, 2))
        + SAVED[start + random.randint(0, 3) :]
    )


def read_every_way(path, random):
    history = Journal.open(path).history
    for position, entry in enumerate(history.entries):
        narrate(history.state_at(position), entry.events)
    for state in (history.state, history.state_at(random.randint(0, len(history.entries)))):
        creatures = list(state.creatures.values())
        for view in (state_json, overview, agenda_lines, player_view):
            view(state)
        odds_lines(state, creatures)
        for creature in creatures:
            sheet_lines(state, creature)
    write_recap(history, path.with_suffix(".html"))
    path.with_suffix(".html").unlink()


@pytest.mark.slow
@pytest.mark.parametrize("mangle", [with_an_odd_value, with_odd_bytes])
@pytest.mark.parametrize("seed", range(2))
def test_a_mangled_log_opens_or_is_refused_by_line(tmp_path, mangle, seed):
    random, path, reasons = Random(seed), tmp_path / "log", []
    for _ in range(100):
        path.write_bytes(mangle(random))
        try:
            read_every_way(path, random)
        except Refusal as refusal:
            reasons.append(str(refusal))
    assert len(reasons) > 30
    assert all(", line " in reason for reason in reasons)


@pytest.mark.parametrize(
    ("sound", "odd"),
    [
        (b'"slashing"', b'"x"'),
        (rb'"Wight 1","ends":\[[^"]*\]', b'"Wight 1"'),
        (b'"hp":-3,', b'"hp":-4611686018427387904,'),
    ],
    ids=["an unknown kind of damage", "a negative level with no end", "hit points far past death"],
)
def test_odd_values_that_once_broke_a_reader(tmp_path, sound, odd):
    mangled, changes = re.subn(sound, odd, SAVED)
    assert changes
    (tmp_path / "log").write_bytes(mangled)
    history = Journal.open(tmp_path / "log").history
    for state in map(history.state_at, range(len(history.entries))):
        assert overview(state)
        assert all(sheet_lines(state, creature) for creature in state.creatures.values())
