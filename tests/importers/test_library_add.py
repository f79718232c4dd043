import subprocess

import pytest

from rules.refusal import Refusal
from tracker.cli import main
from tracker.importers.library import Library
from tracker.importers.repositories import SRD_ADDRESS
from tracker.importers.rule_texts import RuleTexts

BLOCK = "Bog Imp: CR 1; Tiny fey; hp 7; Init +3; AC 15; Fort +1, Ref +4, Will +2; Dex 16\n"
SPELLS = "# Spells\n\n## Spark\n\n**Range:** Touch\n\nA spark leaps.\n"


@pytest.fixture(autouse=True)
def _local_git_only(monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.chdir(tmp_path)


def git(*words):
    subprocess.run(["git", *map(str, words)], check=True, capture_output=True)


@pytest.fixture
def repository(tmp_path):
    book = tmp_path / "book"
    book.mkdir()
    (book / "imps.md").write_text(BLOCK)
    (book / "spells.md").write_text(SPELLS)
    (tmp_path / "private.md").write_text(BLOCK.replace("Bog", "Secret"))
    (book / "link.md").symlink_to(tmp_path / "private.md")
    git("init", book)
    git("-C", book, "add", ".")
    git("-C", book, "-c", "user.name=GM", "-c", "user.email=gm@example.org", "commit", "-m", "Add")
    return book.as_uri()


def add(*words):
    return main(["library", "add", *map(str, words)])


def test_a_git_url_gives_creatures_and_rule_texts(repository, capsys):
    assert add(repository) == 0
    assert "Stored 2 rule texts" in capsys.readouterr().out
    assert Library().find("bog imp").hp == 7
    assert RuleTexts().find("spark")[0].text == "Range: Touch\nA spark leaps."
    assert "Secret Imp" not in Library().names()


def test_srd_is_the_public_repository_at_one_commit(repository, tmp_path, monkeypatch):
    book = tmp_path / "book"
    pinned = subprocess.check_output(["git", "-C", book, "rev-parse", "HEAD"], text=True).strip()
    monkeypatch.setattr("tracker.importers.repositories.SRD_COMMIT", pinned)
    (book / "imps.md").write_text(BLOCK.replace("hp 7", "hp 70"))
    git("-C", book, "-c", "user.name=GM", "-c", "user.email=gm@example.org", "commit", "-am", "Up")
    git("config", "--global", f"url.{repository}.insteadOf", SRD_ADDRESS)
    assert (add("srd"), Library().find("bog imp").hp) == (0, 7)


def test_a_bare_repository_by_its_relative_path(repository):
    git("clone", "--bare", repository, "book.git")
    assert (add("book.git"), Library().find("bog imp").hp) == (0, 7)


def test_a_folder_called_srd_is_still_a_folder(tmp_path):
    (tmp_path / "srd").mkdir()
    (tmp_path / "srd/imps.md").write_text(BLOCK)
    assert (add("srd"), Library().find("bog imp").hp) == (0, 7)


def test_without_git_it_says_so(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert add("srd") == 1
    assert "git is not installed" in capsys.readouterr().err


def test_without_a_network_it_says_so_and_repeats_no_password(monkeypatch, tmp_path, capsys):
    offline = tmp_path / "git"
    offline.write_text("#!/bin/sh\necho 'fatal: Could not resolve host: x' >&2\nexit 128\n")
    offline.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert add("https://gm:sesame@example.invalid/book") == 1
    said = capsys.readouterr().err
    assert "Check the network" in said
    assert "sesame" not in said


def test_an_address_with_no_repository_gives_the_words_of_git(tmp_path, library_folder, capsys):
    assert add((tmp_path / "gone").as_uri()) == 1
    assert "does not appear to be a git repository" in capsys.readouterr().err
    assert not library_folder.exists()


def test_a_big_folder_is_summed_up_and_details_come_on_request(tmp_path, capsys):
    (tmp_path / "book").mkdir()
    for letter in "abcdefghij":
        (tmp_path / f"book/{letter}.md").write_text(BLOCK.replace("Bog", f"Bog{letter}"))
        (tmp_path / f"book/{letter}.json").write_text('{"name": ')
    add("book")
    brief = "".join(capsys.readouterr())
    add("book", "--details")
    long = "".join(capsys.readouterr())
    assert len(brief.splitlines()) == 5
    assert "Skipped 8 more" in brief
    assert (long.count("not valid JSON"), long.count("Defaults stand in")) == (10, 10)


def test_a_broken_creature_is_reported_though_its_file_is_named_like_rules(tmp_path, capsys):
    broken = BLOCK.replace("Bog", "Fen").replace("hp 7", "AL CE")
    (tmp_path / "combat.md").write_text(f"# Ambush\n\n{BLOCK}\n{broken}")
    assert add("combat.md") == 1
    assert "Fen Imp: no hit points" in capsys.readouterr().err
    assert RuleTexts().names() == []


def test_adding_a_file_again_updates_its_entries(tmp_path):
    for hp in ("hp 7", "hp 9"):
        (tmp_path / "imps.md").write_text(BLOCK.replace("hp 7", hp))
        assert add("imps.md") == 0
    assert Library().find("bog imp").hp == 9


def test_a_fresh_library_says_how_to_get_the_rest(table):
    with pytest.raises(Refusal, match="roundkeeper library add srd"):
        table.play("add otyugh")
