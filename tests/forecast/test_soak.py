"""Every SRD creature fights a standard party."""

from functools import cache
from random import Random

import pytest

from rules.decide import decide
from rules.model.events import Resumed
from tests.forecast.staging import STANDARD_PARTY, played
from tests.support import SHARED, needs_shared
from tracker.forecast import trials
from tracker.forecast.dice import ForecastDice
from tracker.forecast.fighters import Fighters
from tracker.forecast.scenario import scenario_for
from tracker.importers.files import survey_file
from tracker.importers.reading import Reading
from tracker.session.arrivals import arrival, for_play
from tracker.store.copies import write_new
from tracker.store.journal import Journal
from tracker.store.records import command_of, entry_for
from tracker.views.log import narrate, narrate_briefly

SHARES = 4  # so that several cores can take part


@cache
def srd_creatures():
    pages = sorted((SHARED / "srd/monsters").iterdir())
    return for_play([e for page in pages for e in survey_file(page) if isinstance(e, Reading)])


def require_it_replays(before, field, path):
    """From the disk, to the same state, with every event put into words."""
    entries = [entry_for(0, "fight", command, events) for command, events in field.log]
    write_new(path, [entry_for(0, "before", field.log[0][0], (Resumed(before),)), *entries])
    history = Journal.open(path).history
    assert history.state == field.state
    for number, (command, _) in enumerate(field.log, 1):
        state, entry = history.state_at(number), history.entries[number]
        assert command_of(entry) == command
        assert narrate(state, entry.events)
        narrate_briefly(state, entry.events)


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("share", range(SHARES))
def test_every_srd_creature_fights_and_its_log_replays(table, tmp_path, monkeypatch, share):
    for many in ("_TRIALS", "_TRIALS_OF_A_SPELL"):
        monkeypatch.setattr(trials, many, 1)  # Every move is still tried, but ranked roughly.
    table.play(*STANDARD_PARTY)
    fighters, creatures = Fighters(table.state.settings), srd_creatures()
    assert len(creatures) > 550
    for seed in range(share, len(creatures), SHARES):
        foe = arrival(table.state, [creatures[seed]], "foe")
        before = decide(table.state, foe, ForecastDice(Random(seed).random)).state
        try:
            ((field, _),) = played(before, seed=seed, fighters=fighters)
            require_it_replays(scenario_for(before).state, field, tmp_path / f"{seed}.jsonl")
        except Exception as error:
            error.add_note(f"The foe was {creatures[seed].sheet.name}.")
            raise
