import re

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.model.ability import Ability
from rules.refusal import Refusal
from tests.support import ROOT
from tracker.content.catalogue import our_catalogue
from tracker.sheets.abilities import (
    describe_ability,
    describe_outcomes,
    read_abilities,
    read_ability,
)
from tracker.sheets.amounts import describe_span, read_span
from tracker.system.folders import config_folder

LINES = [
    "a: 3d6 bludgeoning plus 2d6 cold; 1d6/level (max 15d6) fire/divine feeding",
    "a: on hit with bite; 3/day; recharge 1d4r; ray +5; fort 14: 1d4 wis drain feeding 5 else 1",
    "a: poison 14: asleep for 1m then {unconscious for 1d3h; dies}; heal 2 + cha",
    "a: incurable disease 16 after 1m: 1d6 con and 1d6 cha -- Text; with: marks | too.",
    'a: if hd <= level-5, not elf or "x": {will: dies else 1} else if size < user: say "No; a: b"',
    "a: as fire/cold: resist * 10, absorb *, 12/level (max 120) points for 1d4x10m",
    "a: paralyzed, half speed for 1r + 1r/3 levels each turn: will ends then: prone for good",
    "a: -[1d6 + 1/2 levels (max 5)] str, dr 10/silver+magic, no cast, until wound every 1h: 1 con",
    'a: grants {b: on hit; 1d6 fire}, weapon {bite +5 1d6}, named "Big", secret for 5 + con rounds',
    "a: uses 50; casts bless; cl 3; dc 0; user: remove blinded, fear and use b; drain 1d4 for 1h",
]


@pytest.mark.parametrize("line", LINES)
def test_what_is_read_can_be_written_and_read_again(line):
    ability = read_ability(line)
    assert read_ability(describe_ability(ability)) == ability


@pytest.mark.parametrize("kind", ["spells", "abilities"])
def test_all_our_content_is_sound(kind):
    for entry in our_catalogue(kind).entries.values():
        written = msgspec.structs.replace(
            entry.ability, left_to_gm="", xp_cost=0, casting_time=""
        )  # Not notation.
        assert read_ability(describe_ability(written)) == written, entry.name
        assert msgspec.convert(msgspec.to_builtins(entry.ability), Ability) == entry.ability


def test_a_kind_of_damage_in_quotes_is_the_gms_own():
    ability = read_ability('a: 1d6 fire "vile"')
    assert ability.outcomes[0].parts[0].kinds == ("fire", "vile")
    assert read_ability(describe_ability(ability)) == ability


def test_a_bar_parts_abilities_after_their_words_too():
    found = read_abilities("a: dies -- This || that (sic | b: dies -- Two. | c")
    assert {name: each.text for name, each in found.items()} == {
        "a": "This | that (sic",
        "b": "Two.",
        "c": "",
    }
    assert read_abilities(describe_ability(found["a"])) == {"a": found["a"]}


def test_at_a_level_it_shows_the_figures():
    ability = read_ability("a: ref half: 1d6/level (max 10d6) fire and dazed for 1r/2 levels")
    assert describe_outcomes(ability, 12, 17) == "ref 17 half: 10d6 fire and dazed for 6r"


@pytest.mark.parametrize(
    ("typed", "written"),
    [("1d4r", "1d4r"), ("2d", "2d"), ("1d4+1r", "1d4+1r"), ("1h30m", "90m"), ("1d+12h", "36h")],
)
def test_durations(typed, written):
    assert describe_span(read_span(typed)) == written


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("a: paralysd", "Did you mean paralyzed"),
        ("a: 1d6 flaming", "isn't a kind of damage"),
        ("a: 1d6/level (max 10) fire", "can't be reached in the steps"),
        ("a: if elff: dies", "Did you mean elf"),
        ("a: fort: {dies", "left open"),
        ("a: stunned for 3", "isn't a duration"),
        ("a: raise 5", "takes no amount"),
        ("a: " + "poison: " * 11 + "1 str", "inside each other"),
        ("a: " + "disease after 1d: " * 11 + "1 str", "inside each other"),
        ("a: " + "as a a/b b/c c: " * 10 + "dies", "no choice inside"),
        ("a: summon-listed 3 beasts", "takes monster, nature"),
        ("a: animate 3 big", "and not big"),
        ("a: beams: dies", "takes options"),
        ("a: check int: dies", "needs its number"),
        ("a: grab tight", "and not tight"),
        ("a: budget 4 hps: dies", "and not hps"),
        ("a: swallow 25 armor 17", "takes no words"),
        ("a: swallow 25 ac high", "not a whole number"),
        ("a: " + "fort: " * 20 + "dies", "nested more than"),
    ],
)
def test_a_slip_is_refused_with_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_ability(line)


@given(st.sampled_from(LINES), st.data())
def test_a_mangled_line_is_read_or_refused(line, data):
    words = re.split(r"(?<=\W)", line)
    for _ in range(20):
        kept = data.draw(st.lists(st.sampled_from(words), max_size=6))
        place = data.draw(st.integers(1, len(words)))
        try:
            ability = read_ability("".join([*words[:place], *kept, *words[place + 1 :]]))
        except Refusal:
            continue
        assert describe_ability(ability)


def write(name, text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / name).write_text(text, "utf-8")


def test_a_new_spell_and_a_new_on_hit_ability_are_one_entry_each(table):
    manual = (ROOT / "docs/notation.md").read_text("utf-8")
    spell, ability = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[:2]
    write("spells.toml", spell)
    write("abilities.toml", ability)
    table.play("pc Ann 30 class=wizard4 int=16 slots=4/4/3")
    table.play('add Orc hp=30 attacks="claw +5 1d6 plus frostbite"')
    table.play("cast Ann ember on=Orc attack=15 damage=7 save=14", "wait 1m damage=2,2")
    table.play("attack Orc Ann attack=15 save=2 damage=1,3 duration=1")
    assert (table["Orc"].hp, table["Ann"].slots, table["Ann"].dex) == (19, [4, 4, 2], 5)


def test_the_users_entry_replaces_ours(table):
    write("spells.toml", '[Bless]\nlevels = "cleric 1"\ndoes = "+3 will"')
    table.play("pc Ann 9", "apply bless Ann")
    assert table["Ann"].will == 3


def test_a_broken_entry_names_its_file_line_and_cause_and_spares_the_others(table):
    write("spells.toml", '[good]\ndoes = "1"\n\n[bad]\nsave = "will"\ndoes = "1d6 flaming"')
    table.play("pc Ann 9", "apply good Ann")
    assert "spells.toml, line 6, [bad]: 'flaming' isn't a kind" in table.refuses("apply bad Ann")


def test_a_file_that_is_no_toml_is_named_even_when_our_spell_stands_in(table):
    write("spells.toml", "[bless]\ndoes = +3 will")
    table.play("pc Ann 9")
    assert "spells.toml: this is not valid TOML" in table.play("apply bless Ann")
