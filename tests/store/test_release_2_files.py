"""Release 2 wrote or read all that is in the folder `release-2`. Never edit those files."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from tests.store.test_released_formats import assert_same_figures
from tracker.store.journal import Journal
from tracker.system.folders import config_folder, data_folder
from tracker.ui.keymap import Keymap
from tracker.ui.theme import load_theme, theme_warnings

SAVED = Path(__file__).with_name("release-2")


@pytest.fixture(autouse=True)
def _users_files(_own_folders):
    shutil.copytree(SAVED / "library", data_folder() / "library")
    shutil.copytree(SAVED / "config", config_folder())


@pytest.fixture
def party(table):
    table.play(f"import {SAVED / 'party.toml'}", "add Brute", "add reed stalker")
    return table


def test_the_party_and_the_library_give_the_figures_that_they_gave(party):
    for name, figures in json.loads((SAVED / "files.json").read_text("utf-8")).items():
        assert_same_figures(party.now.creatures[name], figures)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Lark", ["tavern lore", "improved feint"]),
        ("Sel", ["moon", "death"]),
        ("Vex", ["lucky", "smoke egg", "holy water"]),
        ("Brute", ["stomp", "smelly", "moonburn", "howl"]),
        ("Reed", ["mire walker", "reed step"]),
    ],
)
def test_the_gms_own_words_are_kept(party, name, words):
    sheet = party.play(f"sheet {name}").lower()
    assert [word for word in words if word not in sheet] == []


def test_a_library_creatures_poison_works(party):
    party.play("attack reed Brom attack=15 damage=1,3 save=1")
    assert (party["Brom"].hp, party["Brom"].dex) == (54, 10)


def test_the_gms_own_spell_burns_on(party):
    party.play("cast Mira ember lance on=Brute attack=19 damage=9 save=1", "wait 1r damage=4")
    assert party["Brute"].hp == 387


def test_the_gms_own_tags_meet_across_files(party):
    """The ward gives +2 against lunacy, and immunity to moonburn. The howl has both."""
    party.play("cast Tor moon ward on=Brom,Grom", "use Brute howl on=Brom,Grom,Fern save=12,11,12")
    shaken = [name for name in ("Brom", "Grom", "Fern") if "shaken" in party[name].conditions]
    assert shaken == ["Grom", "Fern"]
    assert (party["Grom"].hp, party["Fern"].hp < 44) == (70, True)


def test_the_gms_own_rider_item_and_effect_work(party):
    party.play('set Ash attacks="bite +20 1d4 plus frostbite"', "use Vex smoke on=Vex")
    party.play("attack Ash Brute attack=10 dealt=1 damage=3 save=1", 'apply "war chant" Ser cl=5')
    assert (party["Brute"].dex, party["Ser"].temp_hp) == (5, 5)  # Fatigue takes 2 of the Dex.
    assert party["Vex"].effects == ["smoke egg"]


def test_the_keys_and_the_theme_are_read():
    keymap = Keymap()
    assert (keymap.action_of("f9"), keymap.keys_of("next")) == ("undo", ["alt+n", "f10"])
    assert load_theme("dusk").colours["accent"].hex == "#C792EA"
    assert (keymap.warnings, theme_warnings()) == ([], [])


def test_a_stored_gizzard_keeps_its_armor_class():
    worm = next(
        each
        for each in Journal.open(SAVED / "monsters.jsonl").state.creatures.values()
        if each.name == "Purple Worm"
    )
    assert '"armor_class":17' in msgspec.json.encode(worm.sheet).decode()
