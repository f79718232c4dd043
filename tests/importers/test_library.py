import json
import zlib
from pathlib import Path

import pytest

from rules.refusal import Refusal
from tracker.cli import main
from tracker.content.starters import starter_sheet
from tracker.importers.entries import READER_VERSION, Provenance, provenance_of
from tracker.importers.library import Library
from tracker.sheets.keys import build_sheet, revise_sheet

BLOCK = "Bog Imp: CR 1; Tiny fey; hp 7; Init +3; AC 15; Fort +1, Ref +4, Will +2; Dex 16\n"


def creature(name, hp="9"):
    return build_sheet(name, {"hp": hp})


@pytest.fixture
def library(library_folder):
    return Library()


def test_the_starter_set_needs_no_files(library, library_folder):
    wight = library.find("wight")
    assert (wight.hp, wight.drain_dc, wight.attacks[0].riders[0].name) == (26, 14, "energy drain")
    assert len(library.search()) == len(library.names()) >= 160
    assert not library_folder.exists()


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("WOLF", "Wolf"),
        ("dire wolves", "Dire Wolf"),
        ("spawn, vampire", "Vampire Spawn"),
        ("hell hound", "Hellhound"),
        ("succ", "Succubus"),
        ("spider, medium", "Medium Monstrous Spider"),
    ],
)
def test_loose_names(library, query, name):
    assert library.find(query).name == name


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("gh", "could be Ghast, Ghost or Ghoul"),
        ("wigth", "Did you mean Wight"),
        ("", "There is no"),
    ],
)
def test_a_name_that_fits_none_or_several_is_refused(library, query, reason):
    with pytest.raises(Refusal, match=reason):
        library.find(query)


@pytest.mark.parametrize(
    ("filed", "query", "name"),
    [
        ("Goblin, 1st-Level Warrior", "goblin", "Goblin"),
        ("Ogre, 4th-Level Barbarian", "ogre barb", "Ogre Barbarian"),
        ("Bear, Polar", "polar bear", "Polar Bear"),
        ("Bone Devil (Osyluth)", "osyluth", "Bone Devil"),
    ],
)
def test_an_entry_stands_over_the_starter_set_and_is_named_for_play(library, filed, query, name):
    library.add(creature(filed, hp="99"))
    assert library.find(query) == creature(name, hp="99")


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("undead cr 3", ["Allip", "Ghast", "Shadow", "Wight"]),
        ("cr16-20", ["Balor", "Nightcrawler", "Nightwalker", "Pit Fiend"]),
        ("CR 1/4", ["Kobold", "Owl", "Pony"]),
        ("goblin", ["Goblin", "Hobgoblin", "Bugbear"]),
    ],
)
def test_search(library, query, names):
    assert [sheet.name for sheet in library.search(query)] == names


def test_an_edit_shows_at_once_and_is_not_overwritten_unasked(library):
    book = Path("thugs.md")
    path = library.add(creature("Thug"), book)
    assert library.add(creature("Thug", hp="10"), book) == path
    path.write_text(path.read_text().replace("hp = 10", "hp = 120"))
    with pytest.raises(Refusal, match=r"you have edited .*thug\.toml"):
        library.add(creature("Thug"), book)
    assert library.find("thug").hp == 120
    library.add(creature("Thug"), overwrite=True)
    assert library.find("thug").hp == 9


def as_release_1_wrote(path):
    body = path.read_text().partition("\n")[2]
    stamp = "# Yours to edit. Once changed, it is never overwritten unasked. Checksum"
    path.write_text(f"{stamp} {zlib.crc32(body.encode()):08x}\n{body}")


@pytest.mark.parametrize("origin", ["kept", "unrecorded", "imported"])
def test_library_add_spares_a_namesake_from_elsewhere(library, tmp_path, capsys, origin):
    path = library.add(creature("Bog Imp", "99"), Path("own.md") if origin == "imported" else None)
    if origin == "unrecorded":
        as_release_1_wrote(path)
    assert provenance_of(path).kind == origin
    (book := tmp_path / "imps.md").write_text(BLOCK)
    assert main(["library", "add", str(book)]) == 1
    assert "--replace" in capsys.readouterr().err
    assert library.find("bog imp").hp == 99
    assert main(["library", "add", str(book), "--replace"]) == 0
    assert library.find("bog imp").hp == 7


def without_abilities(name, **keys):
    """As release 1 read it."""
    return revise_sheet(starter_sheet(name), {"abilities": "-", **keys})


@pytest.mark.parametrize("by_release_1", [False, True])
def test_an_import_adds_to_a_starter_and_takes_nothing_away(library, by_release_1):
    path = library.add(without_abilities("Ghoul", checks="climb:5"), Path("srd.md"))
    if by_release_1:
        as_release_1_wrote(path)
    ghoul = library.find("ghoul")
    assert (ghoul.abilities, ghoul.checks["climb"]) == (starter_sheet("Ghoul").abilities, 5)


@pytest.mark.parametrize(
    ("source", "keys"),
    [
        (None, {}),
        (Path("mine.md"), {"hp": "20"}),
        (Path("mine.md"), {"attacks": "bite +9 1d6+1"}),
        (Path("mine.md"), {"abilities": "paralysis: on hit; fort 19: paralyzed for 1r"}),
    ],
)
def test_what_was_kept_or_has_other_figures_takes_the_starters_place(library, source, keys):
    own = revise_sheet(without_abilities("Ghoul"), keys)
    library.add(own, source)
    assert library.find("ghoul") == own


def test_reading_again_renews_release_1s_imports_and_keeps_a_copy(library, table):
    old, book = creature("Thug"), Path("thugs.md")
    path = library.add(old, book)
    as_release_1_wrote(path)
    written = path.read_text()
    assert "library add srd" in table.play("add fiendish thug")
    assert "library add srd" not in table.play("add thug")
    library.add(revise_sheet(old, {"abilities": "roar: will 12: shaken for 1r"}), book)
    assert (len(library.find("thug").abilities), library.outdated()) == (1, None)
    assert (path.parent / "earlier" / path.name).read_text() == written


def test_an_entry_says_which_reader_imported_it(library):
    path = library.add(creature("Thug"), Path("book/thugs.md"))
    assert provenance_of(path) == Provenance("imported", '"thugs.md"', READER_VERSION)


def test_a_second_guard_does_not_take_the_place_of_the_first(library):
    path = library.add(creature("Guard", "10"))
    assert library.add(creature("Guard", "10"), Path("guards.md")) == path
    with pytest.raises(Refusal, match="which you kept"):
        library.add(creature("Guard", "20"))
    assert library.find("guard").hp == 10


def test_names_never_choose_where_a_file_goes(library, library_folder):
    paths = {library.add(creature(name)) for name in ("../a b", "A/B", "???")}
    assert {path.relative_to(library_folder).name for path in paths} == {
        *("a-b.toml", "a-b-2.toml", "creature.toml")
    }


def test_a_broken_entry_names_its_line_and_spares_the_others(library):
    path = library.add(creature("Thug"))
    path.write_text('name = "Thug"\nhp = "lots"\n')
    with pytest.raises(Refusal, match=r"thug\.toml: line 2"):
        library.find("thug")
    assert (library.find("orc").hp, library.search("thug"), len(library.problems())) == (5, [], 1)


def test_adding_a_folder_lists_what_it_skipped(library, tmp_path, capsys):
    pages = tmp_path / "book"
    (pages / ".git").mkdir(parents=True)
    (pages / ".git/old.md").write_text(BLOCK.replace("Bog", "Old"))
    (pages / "imps.md").write_text(BLOCK + BLOCK.replace("Bog", "Fen").replace("hp 7", "HD 2d6"))
    (pages / "preface.md").write_text("# Preface\nHit points measure health.")
    (pages / "doors.md").write_text("Iron door: AC 5; hp 60")
    assert main(["library", "add", str(pages)]) == 0
    out, err = capsys.readouterr()
    assert "Added 1 creature to" in out
    assert ["Iron door" in err, "Fen Imp: no hit points" in err, "preface" in err] == [1, 1, 0]
    assert library.find("bog imp").hp == 7


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Dear diary.", "no stat block"), (BLOCK + BLOCK.replace("hp 7", "HD 2d6"), "no hit points")],
)
def test_a_named_file_that_is_broken_adds_nothing(library_folder, tmp_path, capsys, text, reason):
    (tmp_path / "notes.txt").write_text(text)
    assert main(["library", "add", str(tmp_path / "notes.txt")]) == 1
    assert reason in capsys.readouterr().err
    assert not library_folder.exists()


def test_list_and_show_print_json(library_folder, capsys):
    main(["library", "list", "devourer", "cr", "11", "--json"])
    main(["library", "show", "vampire", "spawn", "--json"])
    (devourer,), spawn = map(json.loads, capsys.readouterr().out.splitlines())
    assert (devourer["name"], spawn["hp"], spawn["con"]) == ("Devourer", 29, None)


def test_statblock_shows_what_was_read_and_what_was_not(tmp_path, capsys):
    (tmp_path / "imp.txt").write_text(BLOCK)
    assert main(["statblock", str(tmp_path / "imp.txt")]) == 0
    out = capsys.readouterr().out
    assert "AC 15, touch 13, flat-footed 12; Fort +1, Ref +4, Will +2" in out
    assert "Defaults stand in for level, str" in out


def test_a_shapechangers_form_needs_no_word_form(library):
    for name in ("Werewolf, Hybrid Form", "Werewolf Lord, Hybrid Form"):
        library.add(creature(name))
    assert library.find("hybrid werewolf").name == "Werewolf Hybrid Form"


def test_the_index_spares_reading_and_never_hides_a_change(library, library_folder, monkeypatch):
    paths = [library.add(creature(name)) for name in ("Thug", "Thug Boss", "Thug Cook")]
    first = library.search()
    with monkeypatch.context() as patch:
        patch.delattr("tracker.importers.entries.read_toml")
        assert Library().search() == first
    paths[0].write_text(paths[0].read_text().replace("hp = 9", "hp = 8"))
    paths[1].unlink()
    assert [(one.name, one.hp) for one in Library().search("thug")] == [
        ("Thug", 8),
        ("Thug Cook", 9),
    ]
    (index := library_folder / ".index").write_bytes(index.read_bytes()[:5000])
    assert len(Library().search("thug")) == 2
