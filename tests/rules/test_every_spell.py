"""All of the SRD's spells, against its own table and in play."""

import json
import re
from functools import cache

import pytest

from rules.abilities.tree import calls_in, first_save, options_of, walk
from rules.model.ability import BeginEffect, SavingThrow
from rules.model.base import SAVE_NAMES
from rules.model.metamagic import name_key
from rules.refusal import Refusal
from rules.scaling import dice_at
from rules.srd.casters import lowest_caster_level
from tests.rules.staging import Bench
from tests.support import SHARED, needs_shared, roundkeeper
from tracker.content.catalogue import our_catalogue
from tracker.content.coverage import extent_of, is_complete
from tracker.views.abilities.reference import SCHOOLS, duration_text, fact_lines, save_text
from tracker.views.log import narrate
from tracker.views.reports.prospects import prospect_parts

ENTRIES = our_catalogue("spells").entries
SECONDS = {"round": 6, "min": 60, "hour": 3600, "day": 86400, "week": 604800}
PLAIN_DURATION = re.compile(
    r"(one|\d+) (round|min|hour|day|week)[a-z]*\.?( ?/ ?(?:caster )?level)?(?: \(d\))?"
)
SAVED_IN_CODE = (
    "control winds",
    "gust of wind",
    "sanctuary",
)
# Their texts give a save that their headings don't, or halve damage on a partial one.
SAVED_BY_THEIR_TEXTS = (
    "animate plants",
    "animate rope",
    "clenched fist",
    "soften earth and stone",
    "unholy blight",
)


@cache
def printed():
    """The SRD's row for each of our entries."""
    rows = map(json.loads, (SHARED / "srd/spells.jsonl").read_text().splitlines())
    return {name_key(row["name"]): row for row in rows}


def slips(check):
    found = {}
    for name, entry in ENTRIES.items():
        if (row := printed().get(name_key(name))) and (slip := check(entry, row)):
            found[name] = slip
    return found


def said(row, key):
    return (row[key] or "").lower()


@needs_shared
def test_we_know_all_605_spells_and_no_others():
    assert len(printed()) == 605
    assert set(map(name_key, ENTRIES)) ^ set(printed()) == set()


@needs_shared
def test_levels_and_schools_are_the_srd_s():
    def check(entry, row):
        wanted = {name.lower(): level for name, level in (row["levels"] | row["domains"]).items()}
        others = ("assassin", "blackguard")  # Their lists stand with their classes.
        ours = {name: level for name, level in entry.ability.levels.items() if name not in others}
        if row["school"].lower() not in entry.ability.tags:
            return row["school"]
        return ours != wanted and wanted

    assert slips(check) == {}


@needs_shared
def test_saves_are_the_srd_s():
    def kinds(text):
        return {name for name in SAVE_NAMES.values() if name.lower() in text.lower()}

    def check(entry, row):
        text, spell = said(row, "saving_throw"), entry.ability
        saves = [each for each in walk(spell.outcomes) if isinstance(each, SavingThrow)]
        rolled = {SAVE_NAMES[each.kind] for each in saves}
        if not kinds(text) <= kinds(save_text(spell, entry.facts)):
            return f"shown: {text}"
        if "see text" in text or not text or entry.name in SAVED_BY_THEIR_TEXTS:
            return None
        if not rolled <= kinds(text):
            return f"rolled: {text}"
        # A plain save must be rolled, and have the printed result.
        plain = re.fullmatch(r"\w+ (negates|half|partial)", text)
        if plain and not saves:
            return extent_of(entry) == "full" and entry.name not in SAVED_IN_CODE and "not rolled"
        if plain and first_save(spell).halves != (plain[1] == "half"):
            return f"result: {text}"
        return None

    assert slips(check) == {}


@needs_shared
def test_spell_resistance_is_the_srd_s():
    def check(entry, row):
        text = said(row, "spell_resistance")
        if "see text" in text or ("yes" in text and "no" in text):
            return None
        in_a_step = text.startswith("yes") and bool(calls_in(entry.ability.outcomes, "resistible"))
        return (entry.ability.resistible or in_a_step) != text.startswith("yes") and f"[{text}]"

    assert slips(check) == {}


@needs_shared
def test_durations_are_the_srd_s():
    def figures(text):
        return re.findall(r"\d+(?:d\d+)?|concentration|instantaneous|permanent", text.lower())

    def check(entry, row):
        text, lasts = said(row, "duration"), entry.ability.duration
        plain = PLAIN_DURATION.fullmatch(text.removesuffix("; see text"))
        effects = (each for each in walk(entry.ability.outcomes) if isinstance(each, BeginEffect))
        if plain and not lasts and any(each.lasts is None for each in effects):
            return f"never ends: {text}"
        if plain and lasts and "see text" not in text:
            count = 1 if plain[1] == "one" else int(plain[1])
            wanted = count * SECONDS[plain[2]] * (7 if plain[3] else 1)
            return dice_at(lasts.length, 7).bonus * lasts.unit != wanted and text
        shown = duration_text(entry.ability, entry.facts)
        return bool(text) and figures(shown) != figures(text) and f"{shown} is not {text}"

    assert slips(check) == {}


@cache
def arena():
    return Bench(
        "setting spell_drain off",
        "pc Mage 90 30 level=20 magic=dynamic casting=int int=24 bab=10 align=N",
        "pc Friend 60 25 level=6 align=LG attacks='longsword +8 1d8+2'".replace("'", '"'),
        "add Brute 40 20 level=3 align=CE",
        "add Husk 50 15 level=8 type=undead align=LE sr=15",
        "add Beast 200 10 level=16 type=animal size=huge int=2",
        "pc Corpse 30 5 level=5",
        "dmg Corpse 45",
        "dmg Friend 20",
        "start",
    ).state


def cast_in_arena(name, level, target, seed):
    """Makes the choices that the refusals ask for, previews it, and plays a round on."""
    bench, spell = Bench(state=arena(), seed=seed), ENTRIES[name].ability
    line = f'cast Mage "{name}" on={target} cl={level}'
    if name == "mage's lucubration":  # It needs a caster with a spent slot.
        bench.play("set Mage magic=prepared slots=9/9/9/9/9/9/9", "cast Mage shield anyway")
        line = line.replace(f"on={target}", "on=Mage")
    before = bench.state
    if options := options_of(spell):
        line += f' as="{options[seed % len(options)]}"'
    try:
        events = bench.play(f"{line} anyway")
    except Refusal as refusal:
        # A wolf stands in for a creature that only an import brings.
        advice = "creature=NAME" if "library add srd" in str(refusal) else str(refusal)
        asked = re.search(r'\b(creature|score|as|weapon)=("[^"]+"|\w+)', advice)
        if not asked:
            raise AssertionError(line) from refusal
        line += f" {asked[0].replace('NAME', 'wolf').replace('fireball, slow', 'slow')}"
        events = bench.play(f"{line} anyway")
    if target == "Brute":
        assert all(prospect_parts(before, Bench(state=before).command(line)))
        events += bench.play(*["next"] * 5)
    assert all(line.text for line in narrate(before, events))


@pytest.mark.slow
@pytest.mark.parametrize("school", SCHOOLS)
def test_each_spell_is_cast_at_its_lowest_level_and_at_20(school):
    targets = ("Mage", "Friend", "Brute", "Husk", "Beast")
    spells = [entry for entry in ENTRIES.values() if school in entry.ability.tags]
    assert spells
    for entry in spells:
        assert entry.facts["summary"]
        assert fact_lines(entry.ability, entry.facts, None)
        for level in (lowest_caster_level(entry.ability), 20):
            raises = any("dead" in getattr(test, "words", ()) for test in entry.ability.affects)
            for seed, target in enumerate(("Corpse",) if raises else targets, level):
                cast_in_arena(entry.name, level, target, seed)


def test_only_the_complete_are_counted_and_each_other_tells_what_it_leaves():
    extents = {name: extent_of(entry) for name, entry in ENTRIES.items()}
    samples = [extents[name] for name in ("fireball", "commune", "tiny hut", "time stop")]
    assert samples == ["full", "outside", "part", "part"]
    assert "named" not in extents.values()
    count, report = sum(map(is_complete, ENTRIES.values())), roundkeeper("spells").stdout
    assert report.startswith(f"{count} of 605 spells are complete")
    listed = " ".join(report.split())
    assert all(name in listed for name, extent in extents.items() if extent != "full")
    assert count >= 430
