"""In random play, with corrections, no hidden name is in anything that the players get."""

import re
from collections import defaultdict
from contextlib import suppress
from random import Random

import msgspec
import pytest

from rules.model.events import Added
from rules.refusal import Refusal
from tests.random_play import OPENING, random_line
from tracker.export import WRITERS, recap_of
from tracker.players.feed import Feed
from tracker.players.screen import ViewerScreen
from tracker.players.wording import overview

# Every name that may be a secret is a word of its own, so any sight of it is a leak.
_SECRETIVE = (
    *["add Lurker{n}x hp=30 drain=1 drain_dc=14 hidden", "add Lurker{n}x x2 hp=30 hidden"],
    *["add Lurker{n}x hp=30", "ally Lurker{n}x hp=30 hidden", "add wight x2 hidden"],
    *["hide {name}", "hide {name}", "reveal {name}", "alias {name} Shape", "alias {name}"],
    *["rename {name} Lurker{n}x", "attack {name} Brom +20 1d4", "drain Mira by={name}"],
    *['cond {name} "Curse{n}x" 2r secret', "effect party Curse{n}x con-2 temp=3 secret"],
    *["amend -{back} add Lurker{n}x hp=9 hidden", "amend -{back} hide {name}", "strike -{back}"],
    *["amend -{back} alias {name} Shape", "undo", "redo", "start Curse{n}x", "note Curse{n}x"],
)
_MARKED = re.compile(r"(?:lurker|curse)[0-9]+x", re.IGNORECASE)


def secretive_line(random, state, n):
    names = [f'"{each.name}"' for each in state.creatures.values() if each.side != "party"]
    name = random.choice(names or ["Brom"])
    return random.choice(_SECRETIVE).format(n=n, name=name, back=random.randint(1, 6))


def names_to_keep(history):
    """Marked names borne only by creatures that were hidden or aliased when last they stood."""
    last, borne = {}, defaultdict(set)
    for event in (event for entry in history.entries for event in entry.events):
        if hasattr(event, "hidden"):
            last[event.who] = event
            for word in _MARKED.findall(event.name):
                borne[word.lower()].add(event.who)

    def is_secret(label):
        return label.hidden or (type(label) is not Added and label.public_name)

    return {word for word, bearers in borne.items() if all(is_secret(last[who]) for who in bearers)}


def live(feed):
    feed.refresh()
    broadcast = feed.broadcast
    screen = ViewerScreen({}).update(broadcast, 120, 100).decode()
    return "\n".join([msgspec.json.encode(broadcast).decode(), *overview(broadcast.view), screen])


def recaps(history):
    recap = recap_of(history, players=True)
    return "".join(chunk for write in WRITERS.values() for chunk in write(recap))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_hidden_name_reaches_the_players(table, seed):
    random, secrets, corrections = Random(seed), set(), 0
    table.play(*OPENING, "start")
    feed = Feed(table.path)
    for step in range(1, 161):
        line = random_line(random, table.state)
        if random.random() < 0.5:
            line = secretive_line(random, table.state, step)
        with suppress(Refusal):
            table.session.run(line)
            corrections += line.startswith(("amend", "strike"))
        history = table.session.journal.history
        given = live(feed) if step % 20 else live(feed) + recaps(history)
        words, kept = set(_MARKED.findall(given.lower())), names_to_keep(history)
        assert not words & kept, line
        assert not any(word.startswith("curse") for word in words), line
        secrets |= kept
    assert len(secrets) >= 3
    assert corrections >= 3
