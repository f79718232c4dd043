import pytest

from tracker.grammar.completion import completions, differences
from tracker.grammar.parser import VERBS
from tracker.session.help import ATTACK_WORDS
from tracker.session.hints import hint


@pytest.fixture
def fight(table):
    table.play('pc Brom 40 20 class=fighter6 attacks="greataxe +9 1d12+4"')
    table.play("pc Mira 20 15 class=wizard5 int=16", "pc Pal 30 12 class=paladin6 cha=16")
    table.play("prepare Mira 3 fireball", "add winter wolf", "add goblin x2")
    table.play("init g*,winter 5", "start")
    return table


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("cast Mira fireball Wo", 'cast Mira fireball "Winter Wolf" '),
        ("cast Mira fireb Wo", 'cast Mira fireb "Winter Wolf" '),
        ("cast Mira fireball g1,Wo", 'cast Mira fireball g1,"Winter Wolf" '),
        ("cast Mira ", "cast Mira fireball "),
        ("cast Mira hi", 'cast Mira "hideous laughter" '),
        ("cast Mira resist energy energy=f", "cast Mira resist energy energy=fire "),
        ("apply bestow curse g1 as=ro", "apply bestow curse g1 as=rolls "),
        ("cast Mira mount creature=p", "cast Mira mount creature=pony "),
        ("at g1 fl", "at g1 flank "),
        ("at g1 ", "at g1 greataxe "),
        ("at g1 23 9 pa", "at g1 23 9 pa="),
        ("trip g1 gre", "trip g1 greataxe "),
        ("bullrush g1 ch", "bullrush g1 charge "),
        ("turn Pal g1 bol", "turn Pal g1 bolster "),
        ("check party spot vs=g1:hi", "check party spot vs=g1:hide "),
        ("save Brom will 15 fail=sh", "save Brom will 15 fail=shaken "),
        ("use Pal la", 'use Pal "lay on hands" '),
        ("use Pal lay 5 b", "use Pal lay 5 Brom "),
        ("give Brom wand of fireb", "give Brom wand of fireball "),
        ("g1 pro", "g1 prone "),
        ("awa", "award "),
    ],
)
def test_the_first_completion_is_the_one_that_fits_there(fight, typed, completed):
    assert completions(typed, fight.session.context)[0] == completed


def test_after_a_spell_no_other_spell_is_offered(fight):
    assert len(completions("cast Mira fireball Wo", fight.session.context)) == 1


def test_the_alternatives_are_listed_as_whole_words(fight):
    assert differences(completions("dmg gob", fight.session.context)) == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("at g1 fl", "Completes to flank"),
        ("dmg Bron", "Did you mean Brom?"),
        ("f g1 charge", "can't pounce"),
    ],
)
def test_a_half_typed_word_is_no_mistake_if_it_can_become_right(fight, typed, shown):
    assert shown in hint(typed, fight.session.context, fight.session.journal.history).text


def test_help_explains_the_words_of_an_attack(fight):
    unexplained = set(VERBS["attack"].options) - set(ATTACK_WORDS)
    assert unexplained == {"crit", "anyway", "two", "handed", "on", "the", "run"}
    assert "Power Attack: trade" in fight.play("help attack")
