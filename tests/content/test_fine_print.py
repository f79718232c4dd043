"""The fine print of the monsters' pages: who is spared, how often, and what comes after."""

import pytest

from tests.support import SHARED, needs_shared, roundkeeper

ANN = 'pc Ann hp=200 level=10 con=18 bab=10 attacks="longsword +30 1d8 or bite +30 1d6"'


def install(heading):
    pages = (SHARED / "srd" / "monsters").glob("*.md")
    page = next(each for each in pages if f"## {heading}\n" in each.read_text(encoding="utf-8"))
    assert roundkeeper("library", "add", page).returncode == 0


def test_a_howler_thrashes_with_a_rolled_number_of_quills(table):
    table.play(ANN, "add Howler")
    counts = {table.play("heal Ann 200", "full Howler Ann").count("quill at") for _ in range(8)}
    assert max(counts) > 1
    assert "quill" not in table.play("attack Howler Ann attack=2")


def test_a_save_against_a_devils_aura_leaves_no_fear(table):
    table.play(ANN, 'add Devil from="bone devil"', "use Devil fear on=Ann save=20")
    assert "shaken" not in table["Ann"].conditions


@pytest.mark.parametrize(("kind", "is_hampered"), [("bone devil", False), ("howler", True)])
def test_a_devil_sees_through_the_darkness_of_a_spell(table, kind, is_hampered):
    table.play(ANN, f'add Foe from="{kind}"', "apply darkness Ann cl=5")
    assert ("concealment" in table.play("attack Foe Ann bite attack=15")) == is_hampered


@pytest.mark.parametrize(("weapon", "sticks"), [("bite", True), ("longsword", False)])
def test_a_mimic_holds_fast_the_limb_that_strikes_it(table, weapon, sticks):
    table.play(ANN, "add Mimic", f"attack Ann Mimic {weapon} attack=10 save=20")
    assert ("grappling" in table["Ann"].conditions) == sticks


def test_a_minotaur_takes_an_opportunity_before_its_first_turn(table):
    table.play(ANN, "add Minotaur", "init Ann 30", "init Minotaur 1", "start")
    assert "hits" in table.play("aoo Minotaur Ann attack=15")


@pytest.mark.slow
@needs_shared
def test_a_chaos_beast_is_stone_only_until_its_turn(table):
    install("Chaos Beast")
    table.play(ANN, 'add Beast from="chaos beast"', "init Ann 30", "init Beast 1", "start")
    table.play('apply "flesh to stone" Beast cl=30 dc=40 save=1')
    assert "petrified" in table["Beast"].conditions
    table.play("next")
    assert "petrified" not in table["Beast"].conditions


@pytest.mark.slow
@needs_shared
def test_a_chuul_passes_its_prey_on_no_sooner_than_its_next_turn(table):
    install("Chuul")
    table.play(ANN, "add Chuul", "init Chuul 30", "init Ann 1", "start")
    table.play("attack Chuul Ann attack=19 check=20,1")
    assert "next turn" in table.refuses("use Chuul tentacles on=Ann")
    table.play("next", "next", "use Chuul tentacles on=Ann save=1")
    assert "paralyzed" in table["Ann"].conditions


@pytest.mark.slow
@needs_shared
def test_demon_fever_drains_only_from_its_second_day(table):
    install("Night Hag")
    table.play(ANN, 'add Hag from="night hag"', "attack Hag Ann attack=15 save=1")
    assert "takes 1 Con drain" not in table.play("wait 1d save=1,1")
    assert "takes 1 Con drain" in table.play("wait 1d save=1,1")
