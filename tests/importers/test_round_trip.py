"""Whatever `saveparty` writes, `import` reads as the same sheets."""

from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.refusal import Refusal
from tracker.content.starters import starter_sheet
from tracker.importers.files import read_file, write_party
from tracker.sheets.keys import KEYS, build_sheet, revise_sheet

AWKWARD = (
    *("Wait. " * 400, "```statblock", "[[creature]]", "statblock: true", "PCGVERSION:", "none"),
    *("<character>", "a, b", "a; b", "(a", '"', "'", "\\", "|", "-", "007", "1/2", "x2", " -- "),
)
words = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=6), min_size=1, max_size=3).map(
    "".join
)
# A race needs the content, and has its own test.
edits = st.sampled_from(sorted(KEYS.keys() - {"race"})).flatmap(
    lambda key: st.tuples(st.just(key), st.just(KEYS[key].example) | words)
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(name=words, changes=st.lists(edits, max_size=12), suffix=st.sampled_from([".toml", ".txt"]))
@example(name="Brom", changes=[("notes", "Wait. " * 400)], suffix=".toml")
@example(name="<character>", changes=[("abilities", "none|")], suffix=".txt")
def test_a_saved_party_reads_back_the_same(tmp_path_factory, name, changes, suffix):
    sheet = build_sheet("Brom", {"hp": "9"})
    with suppress(Refusal):
        sheet = build_sheet(name, {"hp": "9"})
    for key, text in changes:
        with suppress(Refusal):
            sheet = revise_sheet(sheet, {key: text})
    path = tmp_path_factory.getbasetemp() / f"party{suffix}"
    write_party([sheet], path)
    assert [reading.sheet for reading in read_file(path)] == [sheet]


@pytest.mark.parametrize("name", ["Giant Bee", "Darkmantle", "Pit Fiend"])
def test_an_ability_whose_weapon_is_gone_is_saved_as_one_to_use(tmp_path, name):
    sheet = revise_sheet(starter_sheet(name), {"attacks": "club +1 1d6", "full_attack": "-"})
    write_party([sheet], tmp_path / "party.toml")
    again = read_file(tmp_path / "party.toml")[0].sheet
    assert again.attacks == sheet.attacks
    assert [each.outcomes for each in again.abilities] == [
        each.outcomes for each in sheet.abilities
    ]
