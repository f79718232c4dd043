import shutil
from pathlib import Path

import pytest

from tests.store.logs import resealed
from tests.store.test_released_formats import HERE
from tests.support import Table, roundkeeper
from tracker.session import Confirming, Session
from tracker.store.journal import Journal


@pytest.fixture
def crypt(tmp_path):
    return Table(Path(shutil.copy(HERE / "release-1/undead.jsonl", tmp_path)))


def test_it_is_offered_only_while_it_would_change_something(crypt, table):
    assert "type renew" in roundkeeper("do", crypt.path, "status").stderr
    crypt.play("renew")
    assert "nothing to renew" in crypt.refuses("renew")
    table.play("add wight", "plan den ghoul x2", "add Old from=troll hp=9", "set wight ac=3")
    assert "nothing to renew" in table.refuses("renew")


def test_the_screen_lists_the_changes_and_asks(crypt):
    question = Session(Journal.open_or_create(crypt.path), asks=True).run("renew")
    assert isinstance(question, Confirming)
    names = [line.text.partition(":")[0] for line in question.lines]
    assert names == ["Wight", "Ghoul", "Boss", "Ghoul, planned for crypt"]


def test_a_ward_against_evil_works_against_a_renewed_wight(crypt):
    assert "protection from evil" not in crypt.play("attack wight Tor attack=2")
    assert "vs AC 18" in crypt.play("renew", "attack wight Tor attack=2")


@pytest.mark.parametrize("ghoul", ["Ghoul", '"Ghoul 2"'], ids=["present", "planned"])
def test_a_renewed_ghoul_paralyses(crypt, ghoul):
    crypt.play("renew", "bring crypt", f"attack {ghoul} Vex attack=19 damage=1 save=1,1")
    assert "paralyzed" in crypt["Vex"].conditions


def test_wounds_effects_and_what_the_gm_typed_or_set_stay(crypt):
    crypt.play('set ghoul str=20 abilities="howl: area; will 12: shaken for 1r"')
    before = crypt.now.creatures
    crypt.play("renew")
    for name, was in before.items():
        now = crypt.now.creatures[name]
        changed = {key for key in was if was[key] != now[key]}
        assert changed <= {"align", "abilities", "feats", "grapple"}
    boss, wight = crypt.creature("Boss").sheet, crypt.creature("Wight").sheet
    assert {"howl", "paralysis"} <= set(crypt["Ghoul"].abilities)
    assert (boss.align, boss.ac, wight.ac) == ("LE", 18, 17)
    assert "nothing to renew" in crypt.refuses("renew")


def test_one_undo_takes_it_back(crypt):
    before = crypt.state
    crypt.play("renew", "undo")
    assert crypt.state == before


def test_a_creature_that_the_gm_made_up_under_a_librarys_name_is_left_alone(table):
    table.play("add ghoul from=- hp=20")
    log = table.path.read_bytes().replace(b" from=-", b"")  # as release 2 had it typed
    table.path.write_bytes(resealed(log))
    assert "nothing to renew" in Table(table.path).refuses("renew")


def test_a_saved_fight_gets_what_its_sheets_leave_empty(crypt, tmp_path):
    crypt.play(f"savefight {tmp_path}/fight")
    alone = Table(tmp_path / "fight")
    alone.play("renew", "attack ghoul Vex attack=19 damage=1 save=1,1")
    assert (alone["Wight"].align, alone.creature("Wight").sheet.ac) == ("LE", 17)
    assert "paralyzed" in alone["Vex"].conditions
    assert "nothing to renew" in alone.refuses("renew")


def test_a_renewal_outlasts_a_correction_before_it(crypt):
    crypt.play("renew")
    assert "renew" not in crypt.play("strike 7")
    assert crypt["Wight"].align == "LE"
