from typing import get_args

import pytest

from rules.model.ability import Trigger
from tests.support import SHARED, needs_shared, roundkeeper
from tracker.grammar.completion import completions

WOLF = 'add Wolf hp=30 abilities="breath: area; recharge 1d4r; ref 16 half: 4d6 cold -- Icy."'


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("fireball", "Does: 1d6/level (max 10d6) fire, Ref half."),
        ("fireb cl=7", "At caster level 7: 7d6 fire, Ref half."),
        ("person hold mass", "sorcerer 7, wizard 7"),
        ("summon monster 3", "Summon monster iii, a spell"),
        ("stunned", "-2 AC"),
        ("cleave", "one more melee attack.\nRoundkeeper runs it."),
        ("improved feint", "It is left to you.\nYour part: It took only a move"),
        ("scribe scroll", "It has no bearing on a fight."),
        ("dwarf", "Stonecunning, dwarf"),
        ("healing domain", "Healing domain, its power"),
        ("evasion", "Evasion, monk 2"),
        ("wight", "Wight, in the library"),
        ("wizard 3", "3 fireball: "),
        ("necromancy", "enervation: "),
        ("fire domain", "1 burning hands: "),
        ("hold", "mass hold monster: "),
        ("Wolf", "breath (ready, every 1d4r): 4d6 cold, Ref 16 half"),
        ("wol", "breath (ready"),
        ("wo br", "Icy.\nDoes: 4d6 cold, Ref 16 half."),
        ("Mira fireball", "At caster level 5: 5d6 fire, Ref 16 half."),
    ],
)
def test_info(table, words, shown):
    table.play(WOLF, "pc Mira hp=20 class=wizard5 int=16", "add Fireball Thrower hp=5")
    assert shown in table.play(f"info {words}")


def test_what_is_not_known_is_refused_with_the_nearest(table):
    table.play(WOLF)
    assert "Did you mean fireball?" in table.refuses("info firebal1")
    assert "no ability of Wolf" in table.refuses("info Wolf xyzzy")


@pytest.mark.slow
@needs_shared
def test_the_library_brings_the_full_texts_and_a_search(table):
    pages = [SHARED / "srd" / folder for folder in ("basic-rules-and-legal", "spells")]
    assert roundkeeper("library", "add", *pages).returncode == 0
    assert "bat guano" in table.play("info fireball")
    assert "two-handed" in table.play("info attack power")
    assert "Step 1" in table.play("info starting a grapple")
    assert "+2 flanking bonus" in table.play("info flank")
    assert "Turn or Rebuke Undead" in table.play("info turn undead")
    assert "fireball" in table.play("info guano sulfur")
    assert "statue" in table.play("info flesh to stone").lower()
    assert 'info "power attack" ' in completions("info power at", table.session.context)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("cast Mira fireb", "cast Mira fireball "),
        ("cast Mira cure li", 'cast Mira "cure light wounds" '),
        ("cast Mira hold pers ma", 'cast Mira "mass hold person" '),
        ("cast Mira missi", 'cast Mira "magic missile" '),
        ("cast Mira fireball Wo", "cast Mira fireball Wolf "),
        ("cast Mira fireball meta=emp", "cast Mira fireball meta=empower "),
        ("info wounds crit cu", 'info "cure critical wounds" '),
    ],
)
def test_names_complete_in_any_word_order(table, typed, completed):
    table.play(WOLF, "pc Mira hp=20 class=wizard5")
    assert completions(typed, table.session.context)[0] == completed


def test_an_ability_that_the_sheet_holds_is_not_left_to_the_gm(table):
    table.play("add Cat hp=9 traits=pounce abilities='pounce: on always | purr -- It purrs.'")
    told = table.play("info Cat")
    assert "pounce: counted already" in told
    assert "purr: yours to run" in told


@pytest.mark.parametrize("trigger", get_args(Trigger))
def test_every_trigger_has_its_words(table, trigger):
    table.play(f"add Cat hp=9 abilities='scratch: on {trigger}; 1d4 fire'")
    assert "1d4 fire" in table.play("info Cat")


def test_a_kind_that_is_present_is_the_monster_and_not_a_spell(table):
    table.play("add ghoul x2")
    assert "bite +2" in table.play("info ghoul")
    assert "See also: ghoul touch" in table.log
    assert "Fort 12" in table.play("info ghoul paralysis")
    assert "necromancy" in table.play("info ghoul touch").lower()


def test_points_are_told_by_what_one_buys(table):
    table.play("pc Pal hp=40 class=paladin10 cha=16")
    assert "touch, cures 1 for each point spent" in table.play("info Pal lay on hands")
