"""The log as the screen shows it: outcomes first, a line or two an action."""

from typing import get_args

import pytest

from rules.model.events import Event
from tests.views.lively_play import lively_play
from tracker.views.log import narrate_briefly, summary
from tracker.views.log.brief import passages


def test_every_event_has_one_place_in_a_passage():
    placed = [*passages.ACCOUNTED, *passages.FRAMING, *passages.TOLD_WHOLE, *passages.LEFT_OUT]
    assert sorted(placed, key=str) == sorted(get_args(Event), key=str)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_death_in_random_play_is_told_and_summed_up(table, seed):
    for line, saved in lively_play(table, seed, 200):
        told = " ".join(each.text for each in narrate_briefly(saved.before, saved.events))
        for who, was in saved.before.creatures.items():
            if not was.death and table.state.creatures.get(who, was).death:
                assert "dead" in told or "destroyed" in told, line
                assert summary(saved.before, saved.events).tone == "danger", line
