"""A file of creatures gives nothing away as it comes in."""

import pytest

from tracker.players.view import player_view


@pytest.fixture(autouse=True)
def lich(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "lich.csv").write_text("Name,HP\nLich,120\n")
    return path


def test_in_a_fight_the_side_must_be_given(fight):
    assert "Use import lich.csv side=foe, or side=party." in fight.refuses("import lich.csv")
    fight.play("import lich.csv side=foe")
    assert "120" not in str(player_view(fight.state).creatures["Lich"])


@pytest.mark.parametrize("hidden", ["", "hidden"])
def test_a_file_that_names_the_side_is_believed(fight, lich, hidden):
    lich.write_text("Name,HP,Side\nKai,20,party\nLich,120,foe\n")
    fight.play(f"import lich.csv {hidden}")
    assert (fight["Kai"].side, fight["Lich"].side) == ("party", "foe")


def test_between_fights_it_is_the_party_and_then_an_update_needs_no_side(table, lich):
    table.play("import lich.csv", "add orc", "start")
    lich.write_text("Name,HP\nLich,130\n")
    assert "Lich changes: hp 120 to 130." in table.play("import lich.csv")
    assert "Lich is unchanged." in table.play("import lich.csv")
    assert (table["Lich"].side, table["Lich"].hp) == ("party", 130)
    assert "Use hide Lich" in table.refuses("import lich.csv side=party hidden")


@pytest.mark.parametrize("before", [(), ("end",)])
def test_they_can_come_hidden_and_are_then_foes(fight, before):
    fight.play(*before, "import lich.csv x2 hidden")
    assert fight["Lich 2"].side == "foe"
    assert fight.creature("Lich 2").hidden
    assert "Lich" not in str(player_view(fight.state))


@pytest.mark.parametrize("words", ["library hidden", "library side=foe", "replace"])
def test_a_word_that_would_do_nothing_is_refused(table, words):
    table.refuses(f"import lich.csv {words}")


def test_importing_to_the_library_spares_what_was_kept(table, lich):
    library = table.session.user_files.library
    table.play("add Lich from=- hp=74", "keep Lich")
    assert "replace" in table.refuses("import lich.csv library")
    assert library.find("lich").hp == 74
    table.play("import lich.csv library replace")
    lich.write_text("Name,HP\nLich,130\n")
    table.play("import lich.csv library")
    assert library.find("lich").hp == 130
