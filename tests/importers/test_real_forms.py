"""Parts of files as people really have them."""

import pytest

from tracker.importers.files import read_file, read_text
from tracker.sheets.keys import build_sheet, sheet_values

BLOCK = """Prior Tamsin CR 5
Female human cleric 8
LN Medium humanoid (human)
Init +1
AC 15, touch 11, flat-footed 14
hp 52 (8d8+16)
Fort +4, Ref +3, Will +8
Speed 30 ft.
Melee heavy mace +9/+4 (1d8+3)
Cleric Spells Prepared (CL 8th)
1st—bless, cure light wounds, sanctuary
Domains Healing, Law
Str 16, Dex 8, Con 14, Int 10, Wis 14, Cha 14
Base Atk +6; CMB +11; CMD 20
"""


def values(text):
    (reading,) = read_text(text)
    assert reading.unread == ()
    return sheet_values(reading.sheet)


@pytest.mark.parametrize(
    "mark",
    [
        *("<sup>2</sup>", '<sup><a href="#n">2</a></sup>', "<sup><i>1</i>, 2</sup>", "²", "¹²"),
        *('<a href="#n">2</a>', '<span style="vertical-align: super">2</span>', "[^2]", "^2^"),
        *("[2]", "[sup]2[/sup]", "<ref>2 more</ref>", "<ref name=two/>", "*", "†", "\\*"),
    ],
)
def test_a_footnote_is_no_part_of_a_figure(mark):
    marked = BLOCK
    for figure in ("AC 15", "Init +1", "1d8+3", "hp 52", "Str 16"):
        marked = marked.replace(figure, figure + mark)
    assert values(marked) == values(BLOCK)


@pytest.mark.parametrize("half", ["0,5", ",5", "0.50", "½", "¹⁄₂", "<sup>1</sup>/<sub>2</sub>"])
def test_a_rating_of_one_half(half):
    assert values(BLOCK.replace("CR 5", f"CR {half}"))["cr"] == "1/2"


@pytest.mark.parametrize(
    ("cell", "rating"), [("0,5", "1/2"), ("0,333", "1/3"), ("5.0E-01", "1/2"), ("０．５", "1/2")]
)
def test_a_decimal_rating_in_a_table(cell, rating):
    assert values(f"Name;HP;CR\nImp;3;{cell}\n")["cr"] == rating


@pytest.mark.parametrize("label", ["Dex", "Str", "Ref", "Init", "AC", "hp", "Speed"])
def test_a_stray_comma_after_a_label(label):
    assert values(BLOCK.replace(f"{label} ", f"{label}, ")) == values(BLOCK)


@pytest.mark.parametrize("mark", ["[D]", "D", " (D)", "ᴰ", "<sup>D</sup>", "*", "\\*", "†", "^D^"])
def test_a_domain_mark_marks_the_slot(mark):
    found = values(BLOCK.replace("wounds", f"wounds{mark}").replace("1st", "1<sup>st</sup>"))
    assert found["prepared"] == "1: bless, cure light wounds*, sanctuary"


@pytest.mark.parametrize("mark", ["*", "APG", "[UM]", "<sup>UC</sup>"])
def test_the_mark_of_a_book_is_dropped(mark):
    found = values(BLOCK.replace("wounds", f"wounds{mark}").replace("Domains Healing, Law\n", ""))
    assert found["prepared"] == "1: bless, cure light wounds, sanctuary"


@pytest.mark.parametrize(
    ("line", "classes"),
    [
        ("cleric of vornath 8", "cleric8"),
        ("cleric of the Pale Lady 6/fighter 2", "cleric6/fighter2"),
        ("cleric (Vornath) 8", "cleric8"),
        ("cleric of Éos 8", "cleric8"),
        ("evoker 8", "wizard8"),
    ],
)
def test_a_deity_or_a_school_is_no_class(line, classes):
    assert values(BLOCK.replace("cleric 8", line))["class"] == classes
    assert values(f"Name,HP,Class\nOve,9,{line}\n")["class"] == classes


@pytest.mark.parametrize(
    "title", ["Alignment Channel", "Aura of Calm", "Reach Spell", "Senses Evil"]
)
def test_a_paragraph_that_opens_like_a_label_is_prose(title):
    told = (
        f"{BLOCK}SPECIAL ABILITIES\n{title} Her prayers can mend or hurt outsiders of one kind.\n"
    )
    assert values(told) == values(BLOCK)


def test_a_printed_dc_stands_and_moves_with_the_casting_score(table, tmp_path):
    (path := tmp_path / "prior.txt").write_text(BLOCK.replace("bless", "doom (2, DC 17)"))
    table.play("pc Ann hp=20", "pc Bo hp=20", f"import {path}")
    assert "DC 17" in table.play("cast Prior doom on=Ann save=1")
    table.play('apply "owl\'s wisdom" Prior cl=3')
    assert "DC 19" in table.play("cast Prior doom on=Bo save=1")


def test_a_second_list_of_spells_stays_in_the_notes():
    both = BLOCK.replace("Str 16", "Wizard Spells Prepared (CL 1st)\n1st—sleep\nStr 16")
    assert "1st-sleep" in values(both)["notes"]


@pytest.mark.parametrize("command", ["use Prior lightning", "cast Prior empowered lightning bolt"])
def test_metamagic_on_a_spell_like_ability(table, tmp_path, command):
    likes = "Spell-Like Abilities (CL 6th)\n3/day—empowered lightning bolt (DC 15)\nCleric Spells"
    (path := tmp_path / "prior.txt").write_text(BLOCK.replace("Cleric Spells", likes))
    table.play("pc Tam hp=60", f"import {path}", f"{command} on=Tam save=2 damage=20")
    assert table["Tam"].hp == 30


def test_pathfinders_cmb_is_not_the_grapple_bonus():
    assert "grapple" not in values(BLOCK)
    assert "CMB +11" in values(BLOCK)["notes"]


@pytest.mark.parametrize(
    "text",
    [
        BLOCK.replace(" (human)", "").replace("human c", "half-elf c"),
        "Ilvane\nRace: Wood Elf\nhp 9\nAC 12\n",
        "Name,HP,Race\nIlvane,9,Drow\n",
    ],
)
def test_a_race_gives_its_subtype(text):
    assert values(text)["subtypes"] == ("half-elf" if "half-elf" in text else "elf")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("suffix", [".txt", ".html"])
def test_a_file_from_windows(tmp_path, encoding, suffix):
    text = BLOCK.replace("Tamsin", "Zoë").replace("Ref +3", "Ref –3")
    page = f"<meta charset=iso-8859-1><p>{text}</p>" if suffix == ".html" else text
    (path := tmp_path / f"prior{suffix}").write_bytes(page.replace("\n", "\r\n").encode(encoding))
    assert read_file(path)[0].sheet == read_text(text)[0].sheet


def test_a_typed_fiend_has_aligned_and_magic_claws_too():
    keys = {"hp": "9", "subtypes": "evil", "dr": "5/magic", "attacks": "claw +1 1d4 or club +1 1d6"}
    assert sheet_values(build_sheet("Fiend", keys))["attacks"] == (
        "claw +1 melee (1d4 evil magic) or club +1 melee (1d6 evil)"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Imp\nhp 9\nAC 12\nSpell-Like Abilities (CL 12th)\nAt will—blur\n"
        "Domain Spell-Like Abilities (CL 6th)\n4/day—fireball\n",
        "layout: Basic Layout\nname: Imp\nhp: 9\nspell-like_abilities:\n"
        "- {name: '', desc: (CL 12)}\n- {name: At will, desc: blur}\n"
        "- {name: domain, desc: (CL 6)}\n- {name: 4/day, desc: fireball}\n",
    ],
)
def test_each_list_of_spell_like_abilities_has_its_own_level(text):
    assert values(text)["abilities"].splitlines() == [
        "blur: casts blur; cl 12; tags spell-like",
        "fireball: uses 4/day; casts fireball; cl 6; tags spell-like",
    ]
