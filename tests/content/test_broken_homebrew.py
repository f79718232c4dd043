"""A slip in one of the user's spells is told, and takes nothing else away."""

import pytest

from tests.support import roundkeeper
from tracker.system.folders import config_folder


@pytest.fixture(autouse=True)
def _broken_spells():
    config_folder().mkdir(parents=True)
    text = '["charm person"]\ndoes = "smitten"\n[zap]\ndoes = "1d6 fier"'
    (config_folder() / "spells.toml").write_text(text)


def test_a_creature_that_casts_it_keeps_its_sheet(table):
    sheet = table.play("add ogre mage", "sheet ogre")
    assert "cone of cold" in sheet
    assert "spells.toml, line 2, [charm person]" in sheet


def test_the_list_of_spells_tells_of_every_slip():
    done = roundkeeper("spells")
    assert done.returncode == 1
    assert "are complete" in done.stdout
    assert "line 2, [charm person]" in done.stdout
    assert "line 4, [zap]" in done.stdout
