"""Party files hold parts, and a finished sheet keeps its totals."""

import pytest

from tests.support import SHARED, Table, needs_shared
from tracker.content.building import built, keys_of
from tracker.content.equipping import equipped
from tracker.importers.files import read_file

PARTY = (
    'pc Brom dwarf fighter 6 16/12/16/10/10/6 gear="+1 full plate, dwarven waraxe, 20 arrows"',
    'pc Mira elf wizard 3 int=17 hp=11 ac=15 school=evocation prepared="1: magic missile"',
    'pc Snik goblin rogue 2 attacks="bite +3 1d3" feats="Weapon Finesse" gear=rapier',
    "pc Old 20 dex=14",
)
# As `saveparty` wrote a character before figures were worked out.
FINISHED = """[[creature]]\nname = "Grom"\nhp = 40\nclass = "barbarian6"\nsize = "small"
str = 10\ndex = 16\ncon = 10\nint = 10\nwis = 10\ncha = 10\ninit = 0\nac = 10
fort = 0\nref = 0\nwill = 0\nbab = 0\n"""


def test_a_saved_party_is_short_and_comes_back_the_same(table, tmp_path):
    path, other = tmp_path / "party.toml", Table(tmp_path / "other.jsonl")
    table.play(*PARTY, f"saveparty {path}")
    other.play(f"import {path}")
    assert other.now.creatures == table.now.creatures
    brom = path.read_text().split("[[creature]]")[1]
    keys = [line.split()[0] for line in brom.split("\n") if " = " in line]
    assert keys == ["name", "race", "class", "scores", "gear"]


def test_an_edited_part_moves_the_figures_of_one_who_is_here(table, tmp_path):
    path = tmp_path / "party.toml"
    table.play(PARTY[0], "dmg Brom 5", f"saveparty {path}")
    path.write_text(path.read_text().replace("fighter6", "fighter7").replace("+1 full", "+2 full"))
    table.play(f"import {path}")
    brom = table["Brom"]
    assert (brom.bab, brom.ac, brom.max_hp, brom.hp) == (7, 21, 64, 59)


def test_a_finished_sheet_keeps_its_figures(table, tmp_path):
    (tmp_path / "party.toml").write_text(FINISHED)
    table.play(f"import {tmp_path / 'party.toml'}")
    grom = table["Grom"]
    assert (grom.bab, grom.fort, grom.speed, grom.ac, grom.touch) == (0, 0, 30, 10, 10)


@needs_shared
def test_an_imported_sheet_gains_its_race_and_gear_and_counts_them_once(table):
    table.play(f"import {SHARED / 'statblocks/23_pcgen_cleric_fighter.txt'} side=party")
    thor = table["Thor Khazad"]
    assert (thor.ac, thor.con, thor.speed) == (21, 18, 20)
    assert table.creature("Thor Khazad").sheet.race == "dwarf"
    table.play('take Thor "+2 scale mail"')
    assert (table["Thor Khazad"].ac, table["Thor Khazad"].speed) == (15, 20)


def compared(sheet):
    names = ("bab", "fort", "ref", "will", "ac", "touch_ac", "flat_ac", "init", "speed", "slots")
    return {name: getattr(sheet, name) for name in names}


@needs_shared
@pytest.mark.parametrize(
    ("path", "unlike"),
    [
        ("characters/pcgen_bard4_rogue1_export.xml", {}),
        ("statblocks/22_pcgen_fighter.txt", {}),
        ("statblocks/23_pcgen_cleric_fighter.txt", {}),
    ],
)
def test_a_pcgen_character_is_rebuilt_from_its_parts(path, unlike):
    printed = equipped(read_file(SHARED / path)[0].sheet)
    keys = keys_of(printed)
    parts = ("race", "class", "feats", "gear", "str", "dex", "con", "int", "wis", "cha")
    ours = built("Copy", {key: keys[key] for key in parts if key in keys}, party=True)
    theirs = compared(printed)
    assert {
        name: (n, theirs[name]) for name, n in compared(ours).items() if n != theirs[name]
    } == unlike


def test_a_spreadsheet_of_parts_needs_no_totals(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text(
        'Name,Race,Class,Scores,Gear\nB,Dwarf,Fighter 3,16/12/16/10/10/6,"Full Plate, zz"'
    )
    (brom,) = read_file(path)
    assert (brom.sheet.hp, brom.sheet.ac, brom.missing, brom.unread) == (30, 19, (), ("gear: zz",))
