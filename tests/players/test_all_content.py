"""A hidden foe uses each spell and ability on a character, who notices only what is plain."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from rules.abilities.tree import options_of
from rules.model import commands as c
from rules.model.state import Recruit
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tests.rules.staging import Bench
from tests.support import SHARED, needs_shared
from tracker.content.catalogue import our_catalogue
from tracker.content.starters import starter_sheet, starter_tables
from tracker.importers.files import survey_file
from tracker.importers.reading import Reading
from tracker.players.public_log import public_lines
from tracker.players.view import player_view
from tracker.players.wording import overview

# Every word that players may read about what befell Brom, besides the conditions' names.
PLAIN_WORDS = """
    brom s turn round now next day is no longer more or and has loses gains sheds to hp ends on
    it temporary nonlethal damage negative level levels debilitated swallowed engulfed disarmed
    suffocating
"""
ALLOWED = {*PLAIN_WORDS.split(), *re.findall(r"\w+", " ".join(CONDITIONS))}


@cache
def arena():
    return Bench(
        "pc Brom 200 20 level=4 align=NG fort=-40 ref=-40 will=-40 ac=0",
        "set Brom str=12 dex=12 con=12 int=12 wis=12 cha=12",
        "add Spy 90 10 level=20 magic=dynamic casting=int int=24 bab=20 align=CE hidden",
        "start",
    ).state


def words_seen(state, command):
    """Returns the words that the command and the next two rounds show, or None if it is refused."""
    bench, seen = Bench(state=state), []
    bench.command = lambda given: given
    try:
        for step in (command, *[c.Next()] * 4):
            before = bench.state
            seen += [line.text for line in public_lines(before, bench.play(step))]
            seen += overview(player_view(bench.state))
    except Refusal:
        if not seen:
            return None
    if len(bench.state.creatures) > len(state.creatures):
        return set()  # What it summoned is in plain sight.
    return set(re.findall(r"[a-z]+", " ".join(seen).lower()))


def leaks(trials):
    seen = {name: words_seen(state, command) for name, state, command in trials}
    played = {name: words for name, words in seen.items() if words is not None}
    assert len(played) > len(seen) / 2
    return {name: words - ALLOWED for name, words in played.items() if words - ALLOWED}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["spells", "abilities"])
def test_no_entry_of_ours_shows_its_name(kind):
    brom, spy = arena().creatures
    trials = [
        (f"{name} {choice}", arena(), c.Apply(entry.ability, (brom,), by=spy, dc=30, choice=choice))
        for name, entry in our_catalogue(kind).entries.items()
        for choice in options_of(entry.ability) or [None]
    ]
    assert leaks(trials) == {}


def own_abilities(sheets):
    brom = next(iter(arena().creatures))
    for sheet in sheets:
        bench = Bench(state=arena())
        bench.command = lambda given: given
        bench.play(c.Add((Recruit(sheet, hidden=True),)))
        who = max(bench.state.creatures)
        spells = our_catalogue("spells")
        for ability in sheet.abilities:
            entry = spells.find(ability.casts) if ability.casts else None
            for choice in options_of(ability) or [None]:
                use = c.Use(who, ability.name, (brom,), choice=choice, anyway=True)
                use = replace(use, spell=entry.ability) if entry else use
                yield f"{sheet.name}: {ability.name} {choice}", bench.state, use


@pytest.mark.slow
def test_no_ability_of_a_starter_creature_shows_its_name():
    assert leaks(own_abilities(map(starter_sheet, starter_tables()))) == {}


@pytest.mark.slow
@needs_shared
def test_no_ability_read_from_the_srd_shows_its_name():
    found = (each for page in (SHARED / "srd/monsters").iterdir() for each in survey_file(page))
    assert leaks(own_abilities(each.sheet for each in found if isinstance(each, Reading))) == {}
