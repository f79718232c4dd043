"""The benchmarks run by hand, so this keeps their campaigns playable as the rules change."""

from tests.benchmarks.campaigns import write_campaign
from tracker.store.journal import Journal


def test_a_long_campaign_is_written_and_opens_in_a_fight(tmp_path):
    assert write_campaign(tmp_path / "long", events=10_000) >= 10_000
    state = Journal.open(tmp_path / "long").state
    assert (len(state.order), state.fight.round) == (12, 1)
