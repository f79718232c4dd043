"""The config folder's files, as people really save them."""

import pytest

from tracker.system.folders import config_folder

SPELL = '["ember lance"]\nlevels = "wizard 2"\ndoes = "3 fire"\n'


def write_spells(text):
    config_folder().mkdir(parents=True)
    (config_folder() / "spells.toml").write_bytes(text.encode())


@pytest.mark.parametrize("change", [("\n", "\r"), ("\n", "\r\n"), (" ", "\xa0")])
def test_other_line_ends_and_no_break_spaces_are_read(table, change):
    write_spells(SPELL.replace(*change))
    table.play("pc Ann hp=20", "apply ember lance Ann cl=4")
    assert table["Ann"].hp == 17


def test_info_names_the_broken_file_that_may_hold_the_entry(table):
    write_spells(f"```toml\n{SPELL}```\n")
    assert "spells.toml: this is not valid TOML" in table.refuses("info ember lance")
