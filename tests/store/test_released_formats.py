"""Campaigns that earlier releases saved. Never edit them, nor the `.json` beside each.

That file has what the release's own `show --json --at N` printed. Of each creature it lists only
the figures that differ from the point before.
"""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from rules.model.events import Event
from tests.support import ROOT, Table
from tracker.export import write_recap
from tracker.store.journal import Journal
from tracker.store.records import VERSION, command_of
from tracker.views.log import narrate
from tracker.views.reports.snapshot import state_json

HERE = Path(__file__).parent
LOGS = [HERE / "format-1.jsonl", *sorted(HERE.glob("release-*/*.jsonl"))]


@pytest.fixture(params=LOGS, ids=lambda log: str(log.relative_to(HERE)))
def log(request):
    return request.param


@pytest.fixture
def old(log, tmp_path):
    return Table(Path(shutil.copy(log, tmp_path)))


def assert_same_figures(creature, printed):
    """A later release may print more fields, and list more abilities."""
    now = {key: creature[key] for key in printed}
    if "abilities" in printed:
        assert set(creature["abilities"]) >= set(printed["abilities"]), creature["name"]
        now["abilities"] = printed["abilities"]
        now["uses"] = {name: creature["uses"].get(name) for name in printed["uses"]}
    assert now == printed, creature["name"]


def test_it_opens_with_the_figures_that_it_had(log):
    history, printed = Journal.open(log).history, {}
    for count, saved in json.loads(log.with_suffix(".json").read_text("utf-8")).items():
        state, changes = state_json(history.state_at(int(count))), saved.pop("creatures")
        printed = {name: printed.get(name, {}) | figures for name, figures in changes.items()}
        creatures = {each.name: each for each in history.state_at(int(count)).creatures.values()}
        assert state.items() >= saved.items()
        assert list(state["creatures"]) == list(printed)
        for name, figures in printed.items():
            if any(each.form for each in creatures[name].effects):  # It now has its form's type.
                figures = {key: figure for key, figure in figures.items() if key != "type"}
            assert_same_figures(state["creatures"][name], figures)


def test_its_whole_log_is_told_and_every_command_is_read(log, tmp_path):
    history = Journal.open(log).history
    for position, entry in enumerate(history.entries):
        assert narrate(history.state_at(position), entry.events), entry.text
        assert command_of(entry) or position == 0, entry.text
    write_recap(history, tmp_path / "recap.md")


def test_every_creatures_sheet_is_shown(old):
    for name in old.now.creatures:
        assert f"hp {old[name].hp}" in old.play(f'sheet "{name}"')


def test_the_first_command_upgrades_it_and_keeps_the_original(log, old):
    version, entries = old.session.journal.version, list(old.session.journal.history.entries)
    old.play("note onward")
    reopened = Journal.open(old.path)
    assert (reopened.version, reopened.history.entries[:-1]) == (VERSION, entries)
    assert Path(f"{old.path}.format-{version}").read_bytes() == log.read_bytes()


def test_undo_and_redo_reach_into_it(old):
    before = old.state
    old.play(*["undo"] * 5)
    assert old.state != before
    Table(old.path).play(*["redo"] * 5)
    assert Table(old.path).state == before


def test_play_goes_on_until_what_was_running_has_ended(old):
    clock = old.state.clock
    old.play(*([] if old.state.fight else ["start"]), *["next"] * 30, "end", "wait 10m", "rest 8h")
    assert Table(old.path).state == old.state
    assert old.state.clock > clock + 8 * 3600


def test_the_manual_lists_every_event():
    manual = (ROOT / "docs/log-format.md").read_text("utf-8")
    tags = [kind.__struct_config__.tag for kind in get_args(Event)]
    assert [tag for tag in tags if f"`{tag}`" not in manual] == []
