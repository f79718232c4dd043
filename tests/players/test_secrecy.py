"""Campaigns that differ only in their secrets look the same to the players."""

from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.model.effect import Effect
from rules.refusal import Refusal
from rules.stats import Stats
from tests.random_play import OPENING, random_line
from tests.support import Table
from tracker.players.feed import Feed
from tracker.players.screen import ViewerScreen
from tracker.players.sight import health_of
from tracker.players.view import player_view
from tracker.players.wording import overview

SECRETS = st.fixed_dictionaries(
    {
        "name": st.sampled_from(["Vampire", "Lich", "Doppelganger"]),
        "scale": st.integers(1, 40),
        "figure": st.integers(1, 30),
        "word": st.sampled_from(["traitor", "decoy", "heir"]),
        "initiative": st.integers(11, 19),
        "lurker": st.none() | st.sampled_from([1, 9, 21, 40]),
    }
)
MOVES = st.sampled_from(
    [
        *["next"] * 6,
        *[
            "dmg {name} {scale} fire",
            "dmg {name} {triple} fire",
            "heal {name} {scale}",
            "dmg Brom 1",
        ],
        *["cond {name} {word}", "cond {name} prone", "effect {name} {word} ac+{figure}"],
        *["note {word}", "say Thunder.", "roll {figure}d6", "save {name} will {figure}"],
        *["plan {word} Ghoul x2 hp={figure}", "set {name} ac={figure}"],
        *["attack Brom {name} +0 0 attack=12", "attack {name} Brom +50 2 attack=12"],
        "temp Brom 2 source={word}",
    ]
)


def everything_shown(feed):
    feed.refresh()
    view = feed.broadcast.view
    return (
        msgspec.json.encode(view),
        overview(view),
        ViewerScreen({}).update(feed.broadcast, 80, 100),
    )


def seen_in_play(secrets, moves):
    """What the players see after each move, and during each hidden turn that follows it."""
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "campaign.jsonl", seed=secrets["figure"])
        setting_up = [
            *["setting massive_damage off", "pc Brom hp=90 level=3", "pc Mira hp=18"],
            "add {name} from=- hp={hp} type=undead dr=5/silver ac={figure} will={figure}",
            *["alias {name} Stranger", "init Brom 20", "init {name} {initiative}", "init Mira 5"],
            *["add Lurker hp=9 hidden", "init Lurker {lurker}"] * bool(secrets["lurker"]),
        ]
        words = {**secrets, "hp": 8 * secrets["scale"], "triple": 3 * secrets["scale"]}
        table.play(*(line.format(**words) for line in setting_up))
        feed, seen = Feed(table.path), []
        for move in ["start The {word}", *moves]:
            with suppress(Refusal):
                table.play(move.format(**words))
            if table.now.turn == "Lurker":
                during = everything_shown(feed)
                table.play("next")
                assert during == (seen[-1] if seen else everything_shown(feed))
            seen.append(everything_shown(feed))
        return seen


@pytest.mark.slow
@given(SECRETS, SECRETS, st.lists(MOVES, min_size=10, max_size=25))
def test_the_same_fight_with_other_secrets_looks_the_same(secrets, other_secrets, moves):
    assert seen_in_play(secrets, moves) == seen_in_play(other_secrets, moves)


ABILITY_SECRETS = st.fixed_dictionaries(
    {
        "dc": st.integers(5, 19),
        "uses": st.integers(30, 60),
        "resistance": st.integers(20, 40),
        "disease": st.sampled_from(["red ache", "the shakes"]),
        "caught": st.sampled_from([1, 20]),
        "days": st.integers(2, 9),
    }
)
ABILITY_MOVES = st.sampled_from(
    [
        *["next"] * 3,
        "use Hag breath on=Brom save=1",
        "use Hag breath on=Brom save=20",
        "use Hag gaze on=Brom save=1",
        "use Hag gaze on=Brom save=20",
        "attack Hag Brom attack=19 save={caught}",
        "dmg Hag 15 fire",
        "dmg Hag 5 cold",
        "apply slow Hag cl=1 sr=1",
    ]
)


def seen_of_abilities(secrets, moves):
    hag = (
        "add Hag hp=400 sr={resistance} resist=fire:{resistance} attacks='claw +9 1' abilities='"
        "breath: {uses}/day; ref {dc} half: 4 acid"
        "| gaze: on exposure; immunity on-save; will {dc}: shaken for 1r"
        "| {disease}: on hit; disease {dc} after {days}d: 1 str"
        "| hide: on always; dr {dc}/silver'"
    )
    with TemporaryDirectory() as folder:
        table = Table(Path(folder) / "campaign.jsonl")
        table.play("pc Brom hp=200", hag.format(**secrets), "init Brom 9", "init Hag 5", "start")
        feed, seen = Feed(table.path), []
        for move in [*moves, "end", "wait 1d"]:
            table.play(move.format(**secrets))
            seen.append(everything_shown(feed))
        return seen


@given(ABILITY_SECRETS, ABILITY_SECRETS, st.lists(ABILITY_MOVES, min_size=5, max_size=12))
def test_dcs_uses_resistances_and_a_disease_that_has_not_struck_stay_secret(one, other, moves):
    assert seen_of_abilities(one, moves) == seen_of_abilities(other, moves)


def test_a_disease_is_seen_once_it_strikes(table):
    table.play(
        "pc Brom hp=20", "add ghoul", "attack ghoul Brom bite attack=15 save=1,1", "wait 23h"
    )
    assert "diseased" not in str(everything_shown(Feed(table.path)))
    table.play("wait 1h")
    assert "diseased" in str(everything_shown(Feed(table.path)))


def with_other_secrets(foe, random):
    hp = random.randint(1, 300)
    sheet = replace(
        foe.sheet,
        name="Secret",
        hp=hp,
        level=random.randint(1, 20),
        ac=random.randint(0, 40),
        fort=random.randint(0, 20),
        drain_dc=random.randint(10, 30),
        notes=("a secret",),
    )
    ward = Effect("secret ward", source="secret", temp_hp=random.randint(0, 9))
    return replace(
        foe,
        name="Secret" if foe.public_name or foe.hidden else foe.name,
        sheet=sheet,
        hp=foe.hp if foe.hp < 0 else random.choice([hp, random.randint(0, hp)]),
        effects=(*foe.effects, ward),
        slots=(),
    )


def in_random_play(table, seed, steps):
    random = Random(seed)
    table.play(*OPENING, "start")
    for _ in range(steps):
        with suppress(Refusal):
            table.session.run(random_line(random, table.state))
        yield table.state


@pytest.mark.parametrize("seed", range(4))
def test_a_foes_secrets_change_nothing_but_its_health_word(table, seed):
    random, compared = Random(seed), 0
    for state in in_random_play(table, seed, 150):
        view = player_view(state)
        for foe in [each for each in state.creatures.values() if each.side == "foe"][:4]:
            other = with_other_secrets(foe, random)
            if (health_of(Stats(other)) == "down") != (health_of(Stats(foe)) == "down"):
                continue  # The word "down" also says who is next.
            other_view = player_view(replace(state, creatures=state.creatures | {foe.id: other}))
            assert without_health_words(other_view) == without_health_words(view)
            compared += 1
    assert compared > 100


def without_health_words(view):
    creatures = {name: replace(each, health="hurt") for name, each in view.creatures.items()}
    return replace(view, creatures=creatures)


@pytest.mark.parametrize("seed", range(4))
def test_a_foe_that_is_hidden_is_nowhere_in_the_output(table, seed):
    table.play("add Lurker hp=400 hidden drain=1 drain_dc=14")
    feed = Feed(table.path)
    for state in in_random_play(table, seed, 150):
        if any(each.name == "Lurker" and each.hidden for each in state.creatures.values()):
            assert "Lurker" not in str(everything_shown(feed))
