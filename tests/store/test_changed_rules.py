"""A correction changes only what follows from it, though the rules have changed since."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from rules.refusal import Refusal
from tests.store.logs import resealed
from tests.store.test_released_formats import HERE, LOGS
from tests.support import Table


@pytest.fixture
def crypt(tmp_path):
    """Release 1 let commands 19 and 20 destroy a spectre, which today only magic would harm."""
    return Table(Path(shutil.copy(HERE / "release-1/undead.jsonl", tmp_path)))


def played_by_other_rules(table, lines, *changes):
    """Plays the lines, and then edits the events, as if other rules had decided them."""
    table.play(*lines)
    log = table.path.read_bytes()
    for old, new in changes:
        assert old.encode() in log
        log = log.replace(old.encode(), new.encode())
    table.path.write_bytes(resealed(log))
    return Table(table.path)


@pytest.mark.slow
@pytest.mark.parametrize("log", LOGS, ids=lambda log: str(log.relative_to(HERE)))
@pytest.mark.parametrize("space", [" ", "  "], ids=["the same line", "spelt otherwise"])
def test_an_amendment_that_changes_nothing_alters_nothing(log, space, tmp_path):
    table = Table(Path(shutil.copy(log, tmp_path)))
    before, entries = table.state, list(table.session.journal.history.entries)
    count = table.session.journal.count
    for number in range(2, len(entries), 3):
        entry = entries[number - 1]
        with suppress(Refusal):  # It may name a file of the GM's that isn't here.
            table.play(f"amend {number} {entry.text.replace(' ', space, 1)}")
        assert table.state == before, entry.text
    assert table.session.journal.count > count


def test_a_new_name_changes_only_the_name(crypt):
    before, line = json.dumps(crypt.now.creatures), crypt.session.journal.history.entries[0].text
    crypt.play(f"amend 1 {line.replace('Brom', 'Bram')}")
    assert json.dumps(crypt.now.creatures) == before.replace("Brom", "Bram")
    assert "dead" in crypt["Spectre"].conditions


def test_a_familiar_follows_its_masters_new_name(table):
    table.play("pc Mirra 20", "ally Tib hp=9 familiar_of=Mirra", "amend 1 pc Mira 20")
    assert table.creature("Tib").sheet.familiar_of == "Mira"


def test_an_amended_creature_keeps_its_old_sheet_but_for_what_is_typed(crypt):
    before = crypt.creature("Boss").sheet
    crypt.play("amend 8 add Boss from=wight hp=40 ac=19")
    after = crypt.creature("Boss").sheet
    assert (after.ac, after.align, after.attacks) == (19, None, before.attacks)


def test_old_damage_is_carried_over_a_changed_maximum(crypt):
    crypt.play("amend 5 add spectre 48")
    assert (crypt["Spectre"].hp, "dead" in crypt["Spectre"].conditions) == (-2, True)


def test_a_command_whose_course_changes_is_decided_by_todays_rules_and_named(crypt):
    log = crypt.play("amend 5 add spectre 60")
    assert "dead" not in crypt["Spectre"].conditions
    assert "Decided for Spectre by today's rules: #20 dmg spectre 25" in log


def test_only_the_creature_that_it_bears_on_is_decided_again(table):
    lines = "pc Ann 20", "pc Bo 30", "ann -1", "dmg Ann,Bo 10"
    old = played_by_other_rules(table, lines, ('"hp":20,"cause"', '"hp":25,"cause"'))
    old.play("amend 3 ann -15")
    assert (old["Ann"].hp, "dying" in old["Ann"].conditions, old["Bo"].hp) == (-5, True, 25)


def test_a_figure_moves_by_the_corrections_difference_alone(table):
    lines = "pc Ann 20", "ann -1", "ann -10"
    old = played_by_other_rules(table, lines, ('"hp":9,', '"hp":14,'))
    old.play("amend 2 ann -3")
    assert old["Ann"].hp == 12


@pytest.mark.parametrize(("ac", "hp"), [(16, 17), (17, 20)])
def test_an_old_hit_stands_while_its_own_total_meets_the_new_ac(table, ac, hp):
    lines = "pc Ann 20 ac=12", "add Thug hp=5", "attack thug ann +0 1d4 attack=12 damage=3"
    old = played_by_other_rules(table, lines, ('"faces":[12]', '"faces":[12],"bonuses":[["x",4]]'))
    old.play(f"amend 1 pc Ann 20 ac={ac}")
    assert old["Ann"].hp == hp


def test_a_command_that_todays_rules_refuse_stands(table):
    lines = "pc Ann 20", "add Thug hp=5", "ann -1", "cond thug stunned"
    attack = "attack thug ann +20 1d4 attack=9 damage=3 anyway"
    old = played_by_other_rules(table, (*lines, attack), (',"anyway":true', ""))
    assert "No longer applies" not in old.play("amend 3 ann -2")
    assert old["Ann"].hp == 15
    assert "No longer applies: #5" in old.play("strike 2")


def test_later_effects_keep_their_ids_when_an_earlier_one_comes_or_goes(table):
    table.play("pc Ann 20", "note rain")
    table.play("cond Ann shaken", "cond Ann prone", "uncond Ann shaken")
    later = table.session.journal.history.entries[2:]
    table.play("amend 2 cond Ann dazzled")
    assert table.session.journal.history.entries[2:] == later
    assert sorted(table["Ann"].conditions) == ["dazzled", "prone"]


def test_what_follows_a_longer_wait_ends_later(table):
    lines = "pc Ann 20", "wait 1m", "cond Ann shaken 10m"
    old = played_by_other_rules(table, lines, ('"ends":[660', '"ends":[360'))
    old.play("amend 2 wait 2m")
    assert old.creature("Ann").effects[0].ends.clock == 420
