import json
import re

import pytest

from rules.model.base import SAVES
from rules.srd.classes import CLASSES, base_attack, base_save, bonus_spells
from tests.support import SHARED, needs_shared
from tracker.content.feature_books import our_books
from tracker.system.folders import config_folder

CORE = [name for name, known in CLASSES.items() if known.kind != "prestige"]


def saves_at(table, level):
    return [base_save(level, good=save in table.good_saves) for save in SAVES]


def listed(name):
    return json.loads((SHARED / "srd/classes.json").read_text())[name]


@needs_shared
@pytest.mark.parametrize("name", CORE)
def test_a_class_has_the_srd_s_figures(name):
    ours, theirs = CLASSES[name], listed(name)
    assert (ours.hit_die, ours.casting) == (theirs["hit_die"], theirs["casting_ability"])
    assert ours.domain_slot == theirs["domain_slot"]
    for row in theirs["levels"]:
        level = row["level"]
        assert base_attack(ours, level) == row["bab"]
        assert saves_at(ours, level) == [row[save] for save in SAVES]
        slots = {int(each): count for each, count in row.get("spells_per_day", {}).items()}
        assert ours.table_slots(level) == slots, level


@needs_shared
@pytest.mark.parametrize("name", CORE)
def test_a_level_with_a_special_ability_has_one_here(name):
    levels = [row["level"] for row in listed(name)["levels"] if row.get("special", "").strip("—-")]
    gained = {level for each in our_books().features("class", [name]) for level in each.levels}
    assert set(levels) <= gained


@needs_shared
@pytest.mark.parametrize("name", sorted(CLASSES.keys() - CORE))
def test_a_prestige_class_has_the_srd_s_table(name):
    page = (SHARED / "srd/basic-rules-and-legal/prestige-classes.md").read_text()
    text, ours = page.partition(f"## {name.title()}\n")[2], CLASSES[name]
    table = re.search(r"<table.*?</table>", text, re.DOTALL)[0]
    cells = (re.findall(r"<td.*?>(.*?)</td>", row) for row in table.split("</tr>"))
    rows = [row for row in cells if row and row[0]]
    assert (ours.hit_die, ours.last_level) == (int(re.search(r"d(\d+)", text)[1]), len(rows))
    for level, row in enumerate(rows, start=1):
        figures = [base_attack(ours, level), *saves_at(ours, level)]
        assert figures == [int(each) for each in row[1:5]]
        advances = len(ours.advances) if level >= ours.advances_from else 0
        assert advances == "".join(row).count("level of existing")
        if ours.spells:
            slots = {n: int(each) for n, each in enumerate(row[-4:], start=1) if each != "—"}
            assert ours.table_slots(level) == slots


def test_there_are_eleven_base_five_npc_and_fifteen_prestige_classes():
    assert (len(CORE), len(CLASSES)) == (16, 31)


@pytest.mark.parametrize(
    ("score", "spells"), [(8, [0] * 5), (12, [1, 0, 0, 0, 0]), (20, [2, 1, 1, 1, 1])]
)
def test_bonus_spells(score, spells):
    assert [bonus_spells(score, level) for level in range(1, 6)] == spells


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_that_casts_has_a_row_of_spells_for_each_level(name):
    known = CLASSES[name]
    assert bool(known.casting) == bool(known.source)
    assert len(known.spells.split()) == (known.last_level if known.casting else 0)


HEXER = """
[hexer.table]
hit_die = 6
attack = "average"
good_saves = "will"
skill_points = 2
"""


def write_classes(text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "classes.toml").write_text(text)


def figures(table):
    sheet = table.creature("Ras").sheet
    return sheet.hp, sheet.bab, sheet.fort, sheet.will


@pytest.mark.parametrize("typed", ["hexer 4", "class=hexer4"])
def test_a_gm_writes_a_class_with_no_code(table, typed):
    write_classes(HEXER)
    table.play(f"pc Ras {typed}")
    assert figures(table) == (16, 3, 1, 4)
    table.play("levelup Ras damage=5", "levelup Ras hex damage=2")
    assert figures(table) == (23, 4, 2, 5)


def test_a_log_needs_no_file_to_take_a_level_of_the_gms_class(table):
    write_classes(HEXER)
    table.play("pc Ras hexer 4")
    write_classes("")
    table.play("drain Ras 1 dc=30", "wait 25h save=1")
    assert figures(table)[1:] == (2, 1, 3)


def test_typed_totals_stand_when_their_class_gains_a_table(table):
    table.play("pc Ras class=\"'hexer'4\" hp=22 bab=3 will=4")
    write_classes(HEXER)
    table.play("set Ras str=12")
    assert figures(table) == (22, 3, 0, 4)


def test_a_broken_class_table_is_refused_with_its_cause(table):
    write_classes(HEXER.replace("average", "middling"))
    reason = table.refuses("pc Ras hexer 4")
    assert "classes.toml" in reason
    assert "middling" in reason


def test_a_party_file_brings_back_a_character_of_the_gms_class(table, tmp_path):
    write_classes(HEXER)
    party = tmp_path / "party.toml"
    table.play("pc Ras hexer 4", f"saveparty {party}", "remove Ras", f"import {party}")
    assert figures(table) == (16, 3, 1, 4)
