"""`export` and the other commands that write a file, as they are typed in play."""

import pytest

from rules.refusal import Refusal
from tracker.grammar.requests import Export
from tracker.session.files import recap_writer


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (empty := tmp_path / "out").mkdir()
    monkeypatch.chdir(empty)
    return empty


@pytest.mark.parametrize(
    "slip",
    [
        *("export t.html --players", "export t.html player", "export t.html -p", "export players"),
        *("export player", "export --players t.html", "export palyers t.html", "export replace"),
        *("export t.html for players", "export t.html public", "export t.html,players"),
        *("export t.html fight", "export t.html u.html", "export t.html players --replace"),
        *("saveparty p.toml --replace", "saveparty replace", "branch b.jsonl 3"),
        *("savefight f.jsonl replace", "export players.html", "export Player_recap.md"),
    ],
)
def test_a_slip_writes_nothing(fight, folder, slip):
    fight.refuses(slip)
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("export t.html", "The GM's recap, with every secret, is in t.html."),
        ("export PLAYERS t.html", "The players' recap is in t.html."),
        ("export day 2.md players", "The players' recap is in day 2.md."),
        ('export "for players" players', "The players' recap is in for players."),
    ],
)
def test_it_says_whose_recap_it_wrote(fight, folder, command, told):
    assert fight.play(command) == told


@pytest.mark.parametrize("command", ["export notes.md", "saveparty notes.toml"])
def test_a_file_is_replaced_only_when_asked(fight, folder, command):
    (notes := folder / command.split()[1]).write_text("mine")
    assert "add replace" in fight.refuses(command)
    assert notes.read_text() == "mine"
    fight.play(f"{command} replace")
    assert "Brom" in notes.read_text("utf-8")


def test_keeping_a_second_guard_spares_the_first(table):
    table.play("add Guard x2 hp=10", "set g2 ac=19", 'keep "Guard 1"')
    assert "replace" in table.refuses('keep "Guard 2"')
    assert table.session.user_files.library.find("guard").ac == 10
    table.play('keep "Guard 2" replace')
    assert table.session.user_files.library.find("guard").ac == 19


def test_a_recap_written_later_is_of_the_moment_it_was_asked_for(fight, folder):
    request = Export(folder / "r.md", None, players=False, replace=False)
    first, second = (recap_writer(request, fight.session.journal.history) for _ in range(2))
    fight.play("note afterwards")
    first()
    assert "afterwards" not in request.path.read_text("utf-8")
    with pytest.raises(Refusal, match="exists already"):
        second()
