import json
import os
import re
import signal
import subprocess
import time
from fractions import Fraction

import pytest

from rules.srd.experience import encounter_level
from tests.support import PROGRAM, Table, roundkeeper
from tracker.forecast.chances import margin
from tracker.forecast.report import report_json
from tracker.forecast.runner import Forecast
from tracker.forecast.scenario import scenario_for

PARTY = (
    'pc Brom hp=42 level=5 ac=18 fort=6 attacks="longsword +9 1d8+5"',
    'pc Mira hp=22 class=wizard5 int=16 slots=0/2 attacks="staff +2 1d6"',
    'prepare Mira 1 "magic missile",jump',
)


@pytest.fixture
def crypt(table):
    table.play(*PARTY, "plan crypt wight x2")
    return table


def test_the_verb_prints_chances_and_changes_nothing(crypt):
    before = crypt.path.read_bytes()
    done = roundkeeper("forecast", crypt.path, "cr", "--runs", 20, "--seed", 7, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["runs"], result["sound"]) == (0, "", 20, True)
    assert 0 < result["win"] <= 1 < result["rounds"]
    assert 0 < result["any_level_loss"] <= 1
    assert 0 <= result["any_death"] <= result["any_fall"] <= 1
    assert (result["encounter_level"], result["unused"]) == (5, {"Mira": ["jump"]})
    assert crypt.path.read_bytes() == before


def test_one_seed_gives_one_result_on_any_number_of_cores(crypt):
    crypt.play("plan crypt goblin x2 hp=roll")

    def result(seed, cores):
        forecast = Forecast(scenario_for(crypt.state, ["crypt"]), 30, seed)
        forecast.run(cores)
        return report_json(forecast)

    alone = result(seed=5, cores=1)
    assert alone == result(seed=5, cores=3)
    assert alone["characters"] != result(seed=6, cores=1)["characters"]


def test_the_report_states_its_tactics_and_fits_80_columns(crypt):
    crypt.play(f'pc "{"Long name " * 7}x" hp=1000 attacks="axe +5 1d8"')
    lines = crypt.play("forecast crypt runs=10").split("\n")
    assert lines[0] == "crypt: Wight x2 against the party (encounter level 5) · 10 fights"
    assert re.fullmatch(r"Party wins \d+% ±\d+ · \d+\.\d rounds on average", lines[1])
    assert "Not used by Mira: jump." in lines
    assert "catches 3 enemies" in crypt.log
    assert "stops after 100 rounds" in crypt.log
    assert max(map(len, lines)) < 80


def test_a_character_with_no_attack_makes_the_forecast_unsound(crypt):
    log = crypt.play("pc Lid hp=20", "forecast crypt runs=5")
    assert "This forecast is unsound: Lid has no attack on the sheet." in log


def test_the_report_names_who_can_hurt_nobody_and_whose_spells_are_guessed(table):
    table.play(PARTY[0], 'pc Tor hp=30 class=cleric3 wis=14 attacks="mace +3 1d8"', "add shadow")
    log = table.play("forecast runs=5")
    assert "Brom can hurt no enemy here." in log
    assert "Spells aren't all named for Tor" in log


def test_a_forecast_spends_none_of_the_campaigns_dice(tmp_path):
    def rolled(name, *lines):
        table = Table(tmp_path / name, seed=3)
        table.play(PARTY[0], "add ogre", "start", *lines)
        return table.play("roll 20d20")

    assert rolled("with", "forecast runs=5") == rolled("without")


@pytest.mark.parametrize("runs", ["0", "-1", "100001", "many"])
def test_the_number_of_fights_has_limits(crypt, runs):
    done = roundkeeper("forecast", crypt.path, "crypt", f"--runs={runs}")
    assert done.returncode == 2
    assert "from 1 to 100,000" in done.stderr
    assert "from 1 to 100,000" in crypt.refuses(f"forecast crypt runs={runs}")


def test_a_missing_campaign_is_not_created(tmp_path):
    done = roundkeeper("forecast", tmp_path / "typo.jsonl")
    assert (done.returncode, (tmp_path / "typo.jsonl").exists()) == (1, False)


def workers_of(program):
    found = subprocess.run(["pgrep", "-P", str(program.pid)], capture_output=True, text=True)
    return [int(each) for each in found.stdout.split()]


def is_running(pid):
    found = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return found.stdout.strip()[:1] not in ("", "Z")


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def long_forecast(crypt):
    command = [*PROGRAM, "forecast", crypt.path, "crypt", "--runs=100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        wait_for(lambda: workers_of(program))
        time.sleep(0.3)  # for the others to start
        yield program
        program.kill()


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_program_or_says_a_word(long_forecast, ending, status):
    workers = workers_of(long_forecast)
    long_forecast.send_signal(ending)
    assert (long_forecast.communicate(timeout=30), long_forecast.returncode) == ((b"", b""), status)
    wait_for(lambda: not any(map(is_running, workers)))


def test_a_worker_that_dies_ends_the_forecast_with_no_result(long_forecast):
    os.kill(workers_of(long_forecast)[0], signal.SIGKILL)
    printed, complaint = long_forecast.communicate(timeout=30)
    assert (printed, long_forecast.returncode) == (b"", 1)
    assert b"ended before its fights were played" in complaint


@pytest.mark.parametrize(
    ("ratings", "level"),
    [("3", 3), ("3 3", 5), ("3 3 3 3", 7), ("1/2 1/2", 1), ("1/3", 0), ("20 20", 22), ("9 1", 9)],
)
def test_the_encounter_level_is_the_rating_of_one_foe_worth_as_much(ratings, level):
    assert encounter_level(map(Fraction, ratings.split())) == level


def test_the_margin_is_not_zero_when_every_fight_goes_one_way():
    assert [margin(wins, runs) for wins, runs in ((500, 1000), (1000, 1000), (0, 20))] == [3, 1, 16]


def test_an_army_is_refused_at_once(table):
    table.play("pc Ann 20", "plan horde Orc x100 from=- hp=5")
    assert "at most 100 creatures, and not 101" in table.refuses("forecast horde")
