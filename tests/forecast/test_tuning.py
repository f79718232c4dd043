import json
import re

import pytest

from tests.forecast.staging import tallied
from tests.support import roundkeeper
from tracker.forecast.tuning import RISKS, Goal, Tuning

PARTY = [f'pc {name} hp=30 level=4 ac=17 fort=5 attacks="axe +8 1d8+4"' for name in ("Ann", "Bo")]
RUNS = 120


def tuned(table, risk, limit, cores=None):
    goal = Goal("den", table.state.encounters["den"][0], risk, limit)
    tuning = Tuning(table.state, goal, RUNS, seed=1)
    tuning.run(cores)
    return tuning


@pytest.mark.slow
@pytest.mark.parametrize(
    ("foe", "risk", "limit"), [("orc", "falls", 25), ("wight", "loses-level", 40)]
)
def test_the_count_is_borne_out_by_full_forecasts_of_it_and_the_next(table, foe, risk, limit):
    table.play(*PARTY, f"plan den {foe} x9")
    best = tuned(table, risk, limit).count

    def chance(count):
        table.play(f"plan den {foe} x{count} replace")
        return 100 * getattr(tallied(table.state, RUNS, encounter="den").anyone, RISKS[risk]) / RUNS

    assert chance(best) <= limit < chance(best + 1)


def test_a_count_that_is_plainly_wrong_gets_few_fights_on_any_number_of_cores(table):
    table.play(*PARTY, "plan den orc")
    alone, shared = (tuned(table, "falls", 25, cores) for cores in (1, 2))
    fights = [{count: each.runs for count, each in run.tried.items()} for run in (alone, shared)]
    assert fights[0] == fights[1]
    assert fights[0][1] == 20


def test_the_offered_command_keeps_the_planned_figures_and_the_other_foes(table):
    table.play(*PARTY, 'plan "old den" orc x9 ac=19', 'plan "old den" kobold')
    told = table.play("tune old den orcs falls=25% runs=40")
    count = int(re.search(r"Orc x(\d+) is the most", told)[1])
    table.play(told.partition("To use it: ")[2])
    planned = {each.sheet.name: each for each in table.state.encounters["old den"]}
    assert (planned["Orc"].count, planned["Orc"].sheet.ac, len(planned)) == (count, 19, 2)


def test_when_one_is_too_many_the_count_is_0(table):
    table.play(*PARTY, "plan den troll")
    done = roundkeeper("tune", table.path, "den", "troll", "--falls", 5, "--json")
    result = json.loads(done.stdout)
    assert (result["count"], list(result["tried"])) == (0, ["1"])
    assert result["tried"]["1"] > 0.5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("tune den orc", "one risk"),
        ("tune den orc dies=5 falls=5", "one risk"),
        ("tune den dies=5", "and then the creature"),
        ("tune den orc dies=100", "from 0 to 99"),
        ("tune dne orc dies=5", "no encounter 'dne'"),
        ("tune den zorkmid dies=5", "zorkmid"),
    ],
)
def test_a_tuning_that_makes_no_sense_is_refused(table, line, reason):
    table.play(*PARTY, "plan den orc")
    assert reason in table.refuses(line)
