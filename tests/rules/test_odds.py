"""Each figure is checked against every way that the dice can fall in real play."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import house_odds, odds
from rules.decide import decide
from rules.model.events import NonlethalChanged, SpellCast
from rules.questions import Asking
from rules.stats import Stats
from tests.rules.staging import Bench


class Scripted:
    def __init__(self, totals):
        self._totals = iter(totals)

    def roll(self, _):
        total = next(self._totals, None)
        return None if total is None else (total,)

    def choose(self, question):
        return question.options[-1]


def outcomes(state, command, totals=(), chance=Fraction(1)):
    outcome = decide(state, command, Scripted(totals))
    if not isinstance(outcome, Asking):
        yield outcome, chance
        return
    dice = [
        range(1, sides + 1) for count, sides in outcome.question.dice.groups for _ in range(count)
    ]
    ways = Counter(map(sum, product(*dice)))
    for total, count in ways.items():
        yield from outcomes(state, command, (*totals, total), chance * count / ways.total())


def spread(bench, line, measure):
    found = Counter()
    for outcome, chance in outcomes(bench.state, bench.command(line)):
        found[measure(outcome.state.creatures[bench["Ann"].id])] += chance
    return found


@pytest.mark.parametrize(
    "lines",
    [
        ["dmg Ann 10"],
        ["dmg Ann 18"],
        ["setting stabilise_chance 30", "setting death_at con", "dmg Ann 17"],
        ["set Ann fast_healing=1", "dmg Ann 18"],
    ],
)
def test_stabilising_in_time(lines):
    bench = Bench("pc Ann 9 con=12", *lines)
    expected = odds.stabilises_in_time(bench.state, bench["Ann"])
    rounds = odds.rounds_to_live(bench.state, bench["Ann"])
    stable, dying = Fraction(0), Fraction(1)
    for _ in range(rounds):
        stabilised = spread(bench, "wait 1r", lambda ann: bool(ann.stability))
        stable += dying * stabilised[True]
        dying *= stabilised[False]
        bench.state = decide(bench.state, bench.command("wait 1r"), Scripted([100])).state
    assert stable == expected
    assert bench["Ann"].death or stable == 1


def test_from_minus_one_it_is_nine_tries():
    bench = Bench("pc Ann 9", "dmg Ann 10")
    assert odds.stabilises_in_time(bench.state, bench["Ann"]) == 1 - Fraction(9, 10) ** 9


@pytest.mark.parametrize("depth", [1, 6, 12])
def test_spells_lost(depth):
    bench = Bench("setting death_at -20", "pc Ann 9 slots=2/1", "cast Ann level=0")
    bench.play(f"dmg Ann {9 + depth}")
    found = spread(bench, "heal Ann 20", lambda ann: sum(slot.spent for slot in ann.slots) - 1)
    assert house_odds.spells_lost(bench["Ann"]) == [found[lost] for lost in range(3)]


@pytest.mark.parametrize("keys", ["class=fighter4 con=16 fort=7", "level=3 fort=30"])
def test_levels_lost(keys):
    bench = Bench(f"pc Ann 40 {keys}", "drain Ann dc=12", "drain Ann dc=17")
    level = bench["Ann"].sheet.level
    found = spread(bench, "wait 1d", lambda ann: level - ann.sheet.level)
    assert house_odds.levels_lost(bench.state, bench["Ann"].id) == [
        found[lost] for lost in range(3)
    ]


@pytest.mark.parametrize(
    ("dc", "lines"),
    [
        (19, ["dmg Ann 8", "cond Ann shaken"]),
        (35, ["set Ann fort=24 control=9", "cond Ann exhausted", "temp Ann 2", "dmg Ann 4 nl"]),
        (19, ["set Ann type=undead"]),
        (12, ["dmg Ann 10"]),
        (12, ["dmg Ann 10", "temp Ann 3"]),
        (12, ["set Ann traits=diehard", "dmg Ann 12"]),
    ],
)
def test_the_odds_of_a_cast(dc, lines):
    bench = Bench("pc Ann 10 fort=5 control=2 magic=dynamic", *lines)
    command, before = bench.command(f"cast Ann dc={dc}"), bench["Ann"]
    found = Counter()
    for outcome, chance in outcomes(bench.state, command):
        ann, events = outcome.state.creatures[before.id], outcome.events
        found["drains"] += chance * any(isinstance(each, NonlethalChanged) for each in events)
        found["fizzles"] += chance * (SpellCast(ann.id, "a spell", False) in events)
        found["tires"] += chance * any(each.source == "spell drain" for each in ann.effects)
        found["knocks_out"] += chance * ("unconscious" in Stats(ann).conditions)
    assert house_odds.cast_odds(bench.state, command) == house_odds.CastOdds(dc, **found)
