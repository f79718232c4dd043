"""Every typed word is understood or refused."""

import pytest

from rules.refusal import Refusal
from tracker.grammar.parser import VERBS, parse

EXTRAS = ("zzz", "7", "Kai", "half", "on", "for 3r", "2d6", "zzz=1", "dc=13", "energy=acid")


@pytest.fixture
def fight(table):
    table.play("pc Brom 40 class=fighter3", "pc Mira 20 slots=3/3", "pc Kai 20 magic=dynamic")
    table.play("add goblin x3", 'add Hound hp=9 abilities="breath: ref 13 half: 2d6 fire"')
    table.play("ally Steed hp=20 size=large", 'give g1 "light wooden shield"')
    table.play("plan crypt wight", "add Orc hp=9", "drain Orc dc=9", "wait 12h", "start")
    return table


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_one_more_word_changes_a_command_or_is_refused(fight, verb):
    context = fight.session.context
    plain = parse(verb.example, context)
    for extra in EXTRAS:
        try:
            longer = parse(f"{verb.example} {extra}", context)
        except Refusal:
            continue
        # Naming the creature that would have been meant anyway changes nothing.
        assert longer != plain or extra == context.state.current.name, extra


@pytest.mark.parametrize(
    ("line", "form"),
    [
        ("dmg Hound 12 fire dc 15", "ref=15"),
        ("dmg Hound 12 fire 15", "too many"),
        ("dmg Hound 12 flaming", "Did you mean fire?"),
        ("set Brom hp=+5", "heal NAME 5"),
        ("set Brom ac=+2", "effect NAME"),
        ("save Brom fort 14 17", "save=17"),
        ("cond Brom very shaken", "commas"),
        ("attack Brom Hound +4 1d8 attack=20 confirm=20 damage=5,6", "one sum"),
        ("attack Brom Hound +4 1d8/x3 attack=20 confirm=20 damage=5,6", "one sum"),
        ("attack Brom Hound +4 1d8 wobbly", "plus wobbly"),
        ("apply bless Brom energy=fire", "leave out energy="),
        ("cast Mira bless dc=14", "save_dc="),
        ("info shaken cl=9", "cl= is for one spell"),
        ("info wizard 3 cl=9", "cl= is for one spell"),
        ("apply fireball Brom dc=12 for=3r", "leave out for="),
        ("apply dispel magic Brom score=str", "leave out score="),
        ("sheet Brom save=3", "rolls no dice"),
    ],
)
def test_a_slip_is_refused_with_the_right_form(fight, line, form):
    assert form in fight.refuses(line)


def test_half_and_on_are_understood(fight):
    fight.play("dmg Brom 13 fire half", "cast Mira bless on Brom")
    assert (fight["Brom"].hp, fight["Brom"].effects) == (34, ["bless"])


def test_a_kind_that_a_defence_names_is_understood(fight):
    fight.play("""set Hound dr="5/'jade'" """, "dmg Hound 3 jade")
    assert fight["Hound"].hp == 6
