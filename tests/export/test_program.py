import errno

import pytest

from rules.refusal import Refusal
from tests.support import roundkeeper
from tracker.cli import main
from tracker.export import write_recap
from tracker.export.saving import save
from tracker.store.journal import Journal
from tracker.store.records import HEADER


@pytest.fixture
def refused(capsys):
    def export(*words):
        assert main(["export", *map(str, words)]) == 1
        printed = capsys.readouterr()
        assert not printed.out
        return printed.err

    return export


def test_markdown_goes_to_standard_output(fight):
    before = fight.path.read_bytes()
    done = roundkeeper("export", fight.path)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("# Campaign recap\n")
    assert fight.path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "options", "opening"),
    [
        ("r.HTML", [], "<!DOCTYPE html>"),
        ("r.csv", [], "\ufeffpart,"),
        ("r.txt", [], "# Campaign recap"),
        ("r.md", ["--format", "html"], "<!DOCTYPE html>"),
        ("r.md", ["--fight", "1", "--players"], "# Fight recap\n\nFor the players"),
    ],
)
def test_the_format_follows_the_suffix_unless_given(fight, tmp_path, name, options, opening):
    assert main(["export", str(fight.path), "-o", str(tmp_path / name), *options]) == 0
    assert (tmp_path / name).read_text("utf-8").startswith(opening)


@pytest.mark.parametrize("file_format", ["md", "html", "csv"])
def test_an_empty_campaign_exports(table, file_format):
    assert main(["export", str(table.path), "--format", file_format]) == 0


@pytest.mark.parametrize("number", [0, 2, -1])
def test_a_fight_that_never_was_is_refused(fight, refused, number):
    assert f"There is no fight {number}." in refused(fight.path, "--fight", number)


def test_the_campaign_is_never_overwritten_under_any_name(fight, refused, tmp_path):
    before = fight.path.read_bytes()
    (tmp_path / "soft.md").symlink_to(fight.path)
    (tmp_path / "hard.md").hardlink_to(fight.path)
    for out in (fight.path, tmp_path / "soft.md", tmp_path / "hard.md"):
        assert "is the campaign itself" in refused(fight.path, "-o", out)
        with pytest.raises(Refusal, match="is a Roundkeeper log"):
            write_recap(fight.session.journal.history, out, fight=None, players=False)
    assert fight.path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [
        HEADER,
        b"\xef\xbb\xbf" + HEADER,
        b'{"version": 9, "format": "roundkeeper"}\n',
        b'damaged\n{"line":"do","n":1}\n',
    ],
)
def test_no_other_log_is_overwritten(fight, refused, tmp_path, content):
    other = tmp_path / "other.md"
    other.write_bytes(content)
    assert "is a Roundkeeper log" in refused(fight.path, "-o", other, "--replace")
    assert other.read_bytes() == content


def test_a_file_is_replaced_only_when_asked(fight, refused, tmp_path, capsys):
    (notes := tmp_path / "notes.md").write_text("mine")
    assert "add --replace" in refused(fight.path, "-o", notes)
    assert notes.read_text() == "mine"
    assert main(["export", str(fight.path), "-o", str(notes), "--replace"]) == 0
    assert capsys.readouterr().out == f"The GM's recap, with every secret, is in {notes}.\n"
    assert notes.read_text("utf-8").startswith("# Campaign recap")


def test_a_place_that_cant_be_written_is_refused(fight, refused, tmp_path):
    assert "is not a file" in refused(fight.path, "-o", tmp_path)
    assert "No such file or directory" in refused(fight.path, "-o", tmp_path / "no" / "r.md")


@pytest.mark.parametrize("content", [b"a shopping list\n", HEADER + b"{broken\n"])
def test_a_bad_file_gets_the_journals_message(refused, tmp_path, content):
    bad = tmp_path / "bad.jsonl"
    bad.write_bytes(content)
    with pytest.raises(Refusal) as expected:
        Journal.open(bad)
    assert refused(bad, "-o", tmp_path / "r.md") == f"roundkeeper: {expected.value}\n"
    assert bad.read_bytes() == content
    assert not (tmp_path / "r.md").exists()


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    def until_the_disk_fills():
        yield "new" * 10_000
        raise OSError(errno.ENOSPC, "No space left on device")

    old = tmp_path / "r.md"
    old.write_text("old")
    with pytest.raises(Refusal, match="No space left"):
        save(old, until_the_disk_fills(), private=True, replace=True)
    assert old.read_text() == "old"
    assert list(tmp_path.iterdir()) == [old]


def test_a_new_gm_recap_is_private_and_a_replaced_file_keeps_its_mode(fight, tmp_path):
    history, out = fight.session.journal.history, tmp_path / "r.md"
    write_recap(history, out, fight=None, players=False)
    assert out.stat().st_mode & 0o777 == 0o600
    out.chmod(0o640)
    write_recap(history, out, fight=1, players=False, replace=True)
    assert out.stat().st_mode & 0o777 == 0o640
    assert out.read_text("utf-8").startswith("# Fight recap")
