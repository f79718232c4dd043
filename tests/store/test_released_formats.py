"""`format-1.jsonl` was saved by the first release. Never edit it, nor `format-1.json`."""

import json
from pathlib import Path
from typing import get_args

from rules.model.events import Event
from tests.support import ROOT, Table
from tracker.store.journal import Journal
from tracker.store.records import command_of
from tracker.views.log import narrate
from tracker.views.reports.snapshot import state_json

LOG = Path(__file__).with_name("format-1.jsonl")


def test_it_opens_whole():
    history = Journal.open(LOG).history
    for count, saved in json.loads(LOG.with_suffix(".json").read_text("utf-8")).items():
        state = state_json(history.state_at(int(count)))
        for name, figures in saved.pop("creatures").items():
            assert state["creatures"][name].items() >= figures.items(), (count, name)
        assert state.items() >= saved.items()


def test_every_command_can_still_be_worded_and_read():
    history = Journal.open(LOG).history
    for position, entry in enumerate(history.entries):
        assert narrate(history.state_at(position), entry.events), entry.text
        assert command_of(entry) or position == 0, entry.text


def test_play_goes_on_in_it(tmp_path):
    (tmp_path / "copy").write_bytes(LOG.read_bytes())
    table = Table(tmp_path / "copy")
    table.play("undo", "redo", "set Brom hp=5")
    assert table["Brom"].hp == 5


def test_the_manual_lists_every_event():
    manual = (ROOT / "docs/log-format.md").read_text("utf-8")
    tags = [kind.__struct_config__.tag for kind in get_args(Event)]
    assert [tag for tag in tags if f"`{tag}`" not in manual] == []
