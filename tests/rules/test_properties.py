"""What holds over seeded random play."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from rules.evolve import fold
from rules.model import events as e
from rules.model.base import SCORES
from rules.model.commands import BaseCommand
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.srd.classes import CLASSES
from rules.srd.hit_points import death_threshold
from rules.stats import Stats, stats_of
from tests.random_play import OPENING, random_line
from tests.rules.staging import Bench


def random_play(seed, length):
    """Yields the bench after each command, with the state before and the events."""
    random, bench = Random(seed), Bench(*OPENING, seed=seed)
    for _ in range(length):
        line, before = random_line(random, bench.state), bench.state
        try:
            if isinstance(bench.command(line), BaseCommand):
                yield bench, before, bench.play(line)
        except Refusal:
            continue


@pytest.mark.parametrize("seed", range(12))
def test_the_state_stays_lawful(seed):
    for bench, before, events in random_play(seed, 150):
        assert fold(before, events) == bench.state
        for each in bench.state.creatures.values():
            stats, levels = Stats(each), each.negative_levels
            assert each.hp <= stats.max_hp
            assert each.death or each.hp > death_threshold(each, bench.state.settings)
            assert not (each.stability and each.hp >= 0)
            assert len(levels) < each.sheet.level
            assert bool(each.fall) == ("debilitated" in stats.conditions)
            holders = [slot.drained_by for slot in each.slots if slot.drained_by]
            assert len(holders) == min(len(levels), len(each.slots))
            assert set(holders) <= {level.id for level in levels}


def figures(stats):
    melee = Situation.of("melee")
    rolls = stats.armor_class(), stats.save("will", ("fear",)), stats.attack(5, melee)
    scores = [stats.score(score) for score in SCORES]
    return stats.creature, stats.conditions, stats.max_hp, stats.size, stats.traits, scores, rolls


@pytest.mark.parametrize("seed", range(4))
def test_kept_numbers_equal_fresh_ones(seed):
    for bench, _, _ in random_play(seed, 150):
        for each in bench.state.creatures.values():
            assert figures(stats_of(each)) == figures(Stats(each))


TROUBLES = (
    *("dmg Brom 43", "dmg Mira 21", "dmg Kai 33", "dmg Oren 15 nonlethal", "dmg Troll 30"),
    *("aid Brom bonus=9", "heal Mira 9", "care Mira bonus=9", "tend party bonus=9"),
    *("drain Mira 2 dc=14", "drain Oren dc=14", "drain Toad 5 dc=9", "apply enervation Brom"),
    *("poison Oren 18 1d4 con/2d4 con", "ongoing Kai 1d4 acid 4r", "cond Kai exhausted"),
    *("apply bears-endurance party", "cast Kai dc=40", "setting broken_rest add", "wait 7m"),
)


@pytest.mark.parametrize("verb", ["wait", "rest"])
@pytest.mark.parametrize("seed", range(20))
def test_one_long_skip_equals_many_short_ones(verb, seed):
    random, bench = Random(seed), Bench(*OPENING, seed=seed)
    for line in ("start", *random.sample(TROUBLES, 9), "next", "end")[seed % 2 :]:
        bench.tries(line)
    pieces = [random.choice([1, 3, 10, 599, 600, 4800, 14_400]) for _ in range(12)]
    long, short = Bench(state=bench.state, seed=seed), Bench(state=bench.state, seed=seed)
    long.play(f"{verb} {sum(pieces)}r")
    short.play(*(f"{verb} {rounds}r" for rounds in pieces))
    assert long.state == short.state


@pytest.mark.parametrize(("verb", "a_day"), [("wait", 0), ("rest", 2 * 6)])
def test_a_year_costs_events_by_its_deadlines(verb, a_day):
    bench = Bench(*OPENING, "add Gnat hp=9 immune=fire fast_healing=1", "ongoing Gnat 1d6 fire")
    bench.play("dmg Brom 43", "aid Brom bonus=20", "drain Mira 2 dc=14", "dmg Troll,Gnat 8")
    # Five who rest have two marks a day, and the clock stops for each mark.
    assert len(bench.play(f"{verb} 365d")) < 365 * a_day + 300


EDITS = (
    *["next"] * 6,
    *("init {name} {total}", "move {name} before {other}", "move {name} after {other}"),
    *("add Thug 9 {total}", "remove {name}", "cond {name} dead", "delay", "ready", "act {name}"),
)


@pytest.mark.parametrize("seed", range(25))
def test_nobody_s_turn_is_skipped_or_repeated(seed):
    random = Random(seed)
    bench = Bench("add Thug x6 hp=9", "start", seed=seed)
    owed = set(bench.state.creatures)
    taken = Counter([bench.state.fight.turn])
    for _ in range(120):
        names = [f'"{each.name}"' for each in bench.state.creatures.values()] or ["Nobody"]
        state, total = bench.state, random.randint(8, 12)
        line = random.choice(EDITS).format(
            name=random.choice(names), other=random.choice(names), total=total
        )
        for event in bench.tries(line):
            state = fold(state, [event])
            living = {each.id for each in state.creatures.values() if not each.death}
            match event:
                case e.RoundBegan():
                    assert all(taken[who] == 1 for who in owed & living)
                    owed, taken = living, Counter()
                case e.TurnBegan(who=who) if who:
                    taken[who] += 1
                    assert taken[who] == 1
                case e.Seated(cause="deferred"):
                    taken[event.who] -= 1
                case e.Seated(cause="acted" | "moved") if line.startswith("act"):
                    # A held turn is taken now, in place of any that this round still owed.
                    taken[event.who] = int(event.cause == "acted")


def comparable(sheet):
    return replace(sheet, xp=None, traits=sorted(sheet.traits), feats=sorted(sheet.feats))


@pytest.mark.parametrize("seed", range(40))
def test_losing_and_restoring_levels_gives_back_the_same_sheet(seed):
    random = Random(seed)
    latest = list(CLASSES)[seed % 16]
    names = [latest, *random.sample(sorted(CLASSES.keys() - {latest}), seed % 3)]
    classes = "/".join(f"{name}{random.randint(2, 8)}" for name in reversed(names))
    scores = " ".join(f"{score}={random.randint(8, 19)}" for score in SCORES)
    bench = Bench(
        f"pc Ann 150 class={classes} {scores} bab=11 flat=12 touch=11 heal=7 dr=2/- slots=4/4/3/2"
        ' traits=evasion,uncanny-dodge skills=heal:5,climb:6 full_attack="axe +14/+9/+4 1d8+3"',
        'levelup Ann hp=7 ability=con feats="Iron Will,Diehard" skills=heal:1,swim:2',
    )
    before = bench["Ann"]
    while bench["Ann"].sheet.level > max(1, before.sheet.level - 5):
        bench.play("drain Ann dc=99", "wait 1d")
    bench.play("apply greater-restoration Ann cl=20")
    assert comparable(bench["Ann"].sheet) == comparable(before.sheet)
    assert (bench["Ann"].slots, bench["Ann"].checklist) == (before.slots, ())
