import json
import os
import resource
import shlex
import subprocess
import sys
import tomllib

import pytest

from tests.support import PROGRAM, ROOT, SHARED, needs_shared, roundkeeper
from tracker.programs import VERBS

ENVIRONMENT = {"ROUNDKEEPER": shlex.join(PROGRAM)}


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "fight",
        "aftermath",
        "pitfalls",
        "table",
        "corrections",
        "slips",
        "manoeuvres",
        "hazards",
        "monsters",
        "spells",
        "faults",
        "imports",
        "feats",
        "characters",
        "items",
        "phrases",
        "exceptions",
        "prose",
    ],
)
def test_scenarios(name):
    folder = SHARED / "scenarios"
    command = [sys.executable, folder / "run", folder / f"{name}.txt"]
    run = subprocess.run(command, env=os.environ | ENVIRONMENT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


@pytest.mark.slow
@needs_shared
def test_stat_block_samples():
    command = [sys.executable, SHARED / "statblocks/check"]
    run = subprocess.run(command, env=os.environ | ENVIRONMENT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("verb", ["", *VERBS])
def test_help_and_version_work_everywhere(verb):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert roundkeeper(*verb.split(), "--version").stdout == f"roundkeeper {version}\n"
    assert roundkeeper(*verb.split(), "--help").stdout.startswith(
        f"usage: roundkeeper {verb}".strip()
    )


@pytest.mark.parametrize("words", [["show"], ["do", "x", "--seed", "y"], ["--nope"], ["shwo", "x"]])
def test_wrong_usage_exits_2(words):
    assert roundkeeper(*words).returncode == 2


def test_do_stops_at_a_refusal_unless_told_to_go_on(table):
    lines = "pc Ann hp=9\r\n\r\n# a remark\r\ndmg Bob 1\r\ndmg Ann 2"
    stopped = roundkeeper("do", table.path, text=f"\ufeff{lines}")
    assert (stopped.returncode, stopped.stdout) == (
        1,
        "Ann joins the party: level 1, 9 hp, AC 10.\n",
    )
    replies = roundkeeper(
        "do", table.path, "--keep-going", "--json", text=lines
    ).stdout.splitlines()
    assert [json.loads(reply)["ok"] for reply in replies] == [False, False, True]


def test_a_seed_fixes_the_dice(tmp_path):
    def rolled(name, seed):
        return roundkeeper("do", tmp_path / name, "--seed", seed, "roll 20d20").stdout

    assert rolled("a", 7) == rolled("b", 7) != rolled("c", 8)


def test_commands_that_are_not_utf8_are_refused(table):
    run = subprocess.run(
        [*PROGRAM, "do", table.path], input="pc Zoë hp=5".encode("latin-1"), capture_output=True
    )
    assert (run.returncode, b"not UTF-8" in run.stderr) == (1, True)


def test_show_prints_the_fight_and_creates_nothing(table, tmp_path):
    table.play("pc Ann 9 20", "add Orc 5 10 from=orc", "start", "dmg Ann 10")
    assert roundkeeper("show", table.path).stdout.split("\n")[:3] == [
        "Fight 1 · Round 1 · Day 1, 08:00",
        ">  20 Ann       -1/9  AC 1   dying, debilitated, AC 5 ranged",
        "        dead in 9r, survives 61.3%",
    ]
    assert "0 to 4" in roundkeeper("show", table.path, "--at", 5).stderr
    assert roundkeeper("show", tmp_path / "none").returncode == 1
    assert not (tmp_path / "none").exists()


def test_headless_verbs_never_load_the_screen(table):
    script = "import sys; from tracker.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    for verb in ("do", "show", "check"):
        run = subprocess.run(
            [sys.executable, "-c", script, verb, table.path],
            input="",
            capture_output=True,
            text=True,
        )
        assert "tracker.cli" in run.stdout.split()
        assert {"textual", "rich", "asyncssh"}.isdisjoint(run.stdout.split())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_input_past_the_limits_is_refused_under_a_cap_on_memory(table):
    table.play("add Rat x400 hp=1000000 fast_healing=1", "dmg foes 999999 nonlethal")
    lines = (
        "note " + "x" * 50_000_000,
        " " * 5000 + "note hidden past the limit",
        "roll 999999999d999999999",
        "roll " + "+".join(["1d6"] * 900),
        "add Rat x999999999 hp=1",
        "pc Ann hp=1 slots=999999999",
        'pc Ann hp=1 attacks="' + "(" * 3000 + '"',
        "wait 999999999d",
        "wait 3650d",
    )

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)

    command = [*PROGRAM, "do", table.path, "--keep-going"]
    run = subprocess.run(
        command, input="\n".join(lines), preexec_fn=cap, capture_output=True, text=True
    )
    assert [line[:8] for line in run.stderr.splitlines()] == ["Refused:"] * len(lines)
    assert "bug" not in run.stderr


@pytest.mark.parametrize(("typed", "meant"), [("dmeo", "demo"), ("help", "--help")])
def test_a_mistyped_verb_starts_no_campaign(typed, meant):
    assert f"Did you mean roundkeeper {meant}?" in roundkeeper(typed).stderr
