"""What a GM types without having read the manual."""

from contextlib import suppress
from random import Random

import pytest

from rules.refusal import Refusal
from tracker.grammar.command_words import may_be_a_command
from tracker.grammar.completion import completions
from tracker.grammar.names import names_in
from tracker.grammar.parser import VERBS, parse
from tracker.grammar.sayings import SAYINGS


@pytest.fixture
def fight(table):
    table.play(
        'pc Grom hp=40 class=barbarian4 str=16 attacks="greataxe +7 1d12+4; longbow +5 ranged 1d8"',
        "pc Mira hp=20 class=wizard5 int=18",
        "prepare Mira 1 magic missile,sleep,summon monster I",
        "prepare Mira 2 invisibility,resist energy,shatter",
        "pc Jo hp=30 class=cleric5 wis=16",
        "pc Fern hp=50 class=druid8 wis=18",
        "add Thug x3 hp=30 ac=12",
        "add ghoul",
        'add "Young Frost Hound" hp=40 attacks="bite +5 1d8" '
        'abilities="breath weapon: ref 13 half: 2d6 cold"',
        'give Grom "potion of cure light wounds"',
        "init Grom 30",
        "start",
    )
    return table


@pytest.mark.parametrize(
    ("said", "command"),
    [
        ("Mira at t1 19 9", "attack Mira t1 19 9"),
        ("Thug 2 attacks Grom", "attack t2 Grom"),
        ("t1 and t2 attack Jo +5 1d8", "attack t1,t2 Jo +5 1d8"),
        ("Grom attacks the ghoul with his longbow", "attack Grom ghoul longbow"),
        ("Grom shoots at t1 range 120", "attack Grom t1 ranged range=120"),
        ("Grom charges t1 pa 2", "attack Grom t1 charge pa=2"),
        ("charge t1", "attack t1 charge"),
        ("Grom full attacks t1", "full Grom t1"),
        ("full attack t1", "full t1"),
        ("Grom hits t1 23 14", "attack Grom t1 23 14"),
        ("Grom hits t1 for 9 damage", "attack Grom t1 hit=hit dealt=9"),
        ("at t1 23 to hit for 14", "attack t1 23 14"),
        ("Grom misses t1", "attack Grom t1 miss"),
        ("frost hound bites Jo", "attack y Jo bite"),
        ("Young Frost Hound breathes on Grom and Jo", "use y breath on=Grom,Jo"),
        ("longbow t2", "attack Grom t2 longbow"),
        ("Grom trips t1", "trip Grom t1"),
        ("Grom bull rushes t1", "bullrush Grom t1"),
        ("rage", "use Grom rage"),
        ("Grom rages", "use Grom rage"),
        ("Grom drinks a potion", "use Grom potion"),
        ("Mira casts sleep at Thug 1, Thug 2", "cast Mira sleep on=t1,t2"),
        ("Mira magic missile Young Frost Hound", "cast Mira magic missile on=y"),
        ("Jo cure light wounds Grom", "cast Jo cure light wounds on=Grom"),
        ("cast Mira resist energy fire Grom", "cast Mira resist energy on=Grom as=fire"),
        (
            "cast Mira summon monster 1 celestial dog",
            'cast Mira summon monster I creature="celestial dog"',
        ),
        ("use Fern wild shape brown bear", 'use Fern wild shape creature="brown bear"'),
        ("Fern wild shape into a brown bear", 'use Fern wild shape creature="brown bear"'),
        ("use Fern wild shape creature=brown bear", 'use Fern wild shape creature="brown bear"'),
        ("Mira polymorph Jo into a ghoul", "cast Mira polymorph on=Jo creature=ghoul"),
        ("Jo turns the thugs", "turn Jo t1-3"),
        ("Grom attacks the ghouls", "attack Grom ghoul"),
        ("throw greataxe at t1", "attack Grom t1 greataxe ranged"),
        ("Grom ends his turn", "next"),
        ("frost hounds take 4", "dmg y 4"),
        ("Fern turns into a brown bear", 'use Fern wild shape creature="brown bear"'),
        ("Grom throws his greataxe at t1", "attack Grom t1 greataxe ranged"),
        ("Grom attacks t1 power attack 2", "attack Grom t1 pa=2"),
        ("Jo spontaneously casts bless on everyone", "cast Jo bless on=all"),
        ("Grom heals himself with his potion", "use Grom potion on=Grom"),
        ("Grom helps Jo against t1", "assist Grom Jo t1"),
        ("Jo spots the ghoul", "check Jo spot vs=ghoul"),
        ("Jo picks up a torch", "give Jo torch"),
        ("party gets 50 xp", "xp party 50"),
        ("Mira prepares web, scorching ray", "prepare Mira 2 web, scorching ray"),
        ("Jo falls into a spiked pit cr 2", "trap Jo spiked pit cr=2"),
        ("t3 surrenders", "surrender t3"),
        ("it is dark", "scene dark"),
        ("10 minutes pass", "wait 10m"),
        ("Mira sleeps the thugs", "cast Mira sleep on=t1-3"),
        (
            "Fern summons nature's ally 1 wolf",
            "cast Fern summon nature's ally I creature=wolf",
        ),
        ("Jo turns undead", "turn Jo ghoul"),
        ("Jo turns undead ghoul", "turn Jo ghoul"),
        ("Jo heals Grom for 8 hp", "heal Grom 8"),
        ("Grom heals 8", "heal Grom 8"),
        ("Jo aids Grom", "aid Grom by=Jo"),
        ("t1 takes 5 points of fire damage", "dmg t1 5 fire"),
        ("dmg t1-3 12 fire ref 15", "dmg t1-3 12 fire ref=15"),
        ("t1 dies", "cond t1 dead"),
        ("kill t1", "cond t1 dead"),
        ("t1 is stunned for 2 rounds", "cond t1 stunned 2r"),
        ("t1 falls prone", "cond t1 prone"),
        ("t1 is no longer prone", "uncond t1 prone"),
        ("t1 stands up", "stand t1"),
        ("t1 gets up", "stand t1"),
        ("wake up Jo", "uncond Jo asleep"),
        ("Grom wakes Jo", "wake Jo"),
        ("party will save dc 14 vs fear", "save party will 14 fear"),
        ("Jo rolls a reflex save 12", "save Jo ref 12"),
        ("party spot 15", "check party spot 15"),
        ("Jo move silently", "check Jo move silently"),
        ("Grom delays", "delay"),
        ("end turn", "next"),
        ("roll initiative", "init all"),
        ("give a torch to Jo", "give Jo torch"),
        ("m sha 3", "cond Mira shaken 3"),
        ("Mira invisible", "cond Mira invisible"),
        ("add Imp hp 5 dr=10/cold iron x2", 'add Imp x2 hp=5 dr="10/cold iron"'),
        (
            "set Grom feats=power attack, cleave ac=18",
            'set Grom feats="power attack, cleave" ac=18',
        ),
    ],
)
def test_a_phrase_means_its_command(fight, said, command):
    context = fight.session.context
    assert parse(said, context) == parse(command, context)


@pytest.mark.parametrize(
    ("said", "meanings"),
    [
        ("Grom hits t1 9", ["9 to hit", "a hit for 9"]),
        ("Mira invis", ["cast Mira invis", "cond Mira invis"]),
        ("t1 hides", ["check t1 hide", "hide t1"]),
        ("Grom takes potion", ["give Grom", "take Grom"]),
        ("stabilise Jo", ["aid Jo", "cond Jo stable"]),
        ("ghoul drains", ["drain ghoul", "ghoul drain TARGET"]),
        ("Mira prepares web, sleep", ["prepare Mira 2 web", "prepare Mira 1 sleep"]),
        ("Mira attacks", ["Name the target"]),
        ("t1 at 19 9", ["Name the target"]),
        ("Mira delays", ["It is Grom's turn"]),
        ("magic missile t1", ["Mira magic missile t1"]),
        ("Mira attacks Tugh", ["Nobody is called 'Tugh'"]),
        ("at t1 for 9", ["23 for 14", "hit for 14"]),
    ],
)
def test_a_phrase_with_two_meanings_is_refused_with_both(fight, said, meanings):
    refusal = fight.refuses(said)
    assert all(each in refusal for each in meanings), refusal


def test_a_result_may_be_said_in_place_of_a_total(fight):
    fight.play("at t1 miss", "Grom hits t2 for 9", "f t3 miss")
    assert [fight[f"Thug {n}"].hp for n in (1, 2, 3)] == [30, 21, 30]
    assert "natural" not in fight.log
    fight.play("dmg Jo,Mira 10 ref=40 saved=pass,fail")
    assert (fight["Jo"].hp, fight["Mira"].hp) == (25, 10)


def test_outside_a_fight_an_ability_is_its_only_owners(fight):
    fight.play("end", "rage")
    assert fight["Grom"].str == 20


@pytest.mark.parametrize("line", ["Pal lays on hands Jo 5", "use Pal lay on hands on Jo 5"])
def test_on_may_be_part_of_a_name(fight, line):
    fight.play("pc Pal hp=30 class=paladin4 cha=16", "dmg Jo 9", line)
    assert fight["Jo"].hp == 26


def test_what_was_begun_can_be_ended(fight):
    fight.play("rage", "Grom ends his rage", "Fern becomes a wolf", "Fern changes back")
    fight.play("Jo catches fire", "Jo is no longer on fire")
    assert not {"rage", "wild shape", "burning"} & {
        effect for name in ("Grom", "Fern", "Jo") for effect in fight[name].effects
    }


def test_a_trap_is_disabled_and_a_creature_is_still_called_disabled(fight):
    fight.play("add trap spiked pit cr=2")
    context = fight.session.context
    assert parse("Jo disables the pit", context) == parse("disarm Jo pit", context)
    assert parse("Jo disable device", context) == parse("check Jo disable device", context)
    assert parse("Jo disabled", context) == parse("cond Jo disabled", context)


def test_a_sleeper_is_woken(fight):
    fight.play("cond Jo asleep", "wake Jo")
    assert "asleep" not in fight["Jo"].conditions


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Grom ra", "Grom rage "),
        ("Mira casts magic m", 'Mira casts "magic missile" '),
        ("Mira attacks Gr", "Mira attacks Grom "),
        ("t1 pro", "t1 prone "),
        ("rag", "rage "),
        ("pc Ann hp=9 feats=cle", "pc Ann hp=9 feats=cleave"),
        ('pc Ann hp=9 feats="dodge, power at', 'pc Ann hp=9 feats="dodge, power attack"'),
        ("set Grom feats=dodge,point b", 'set Grom feats="dodge, point blank shot"'),
        ('set Grom feats="dodge",mob', 'set Grom feats="dodge, mobility"'),
    ],
)
def test_tab_completes_a_phrase(fight, typed, offered):
    assert completions(typed, fight.session.context)[0].strip() == offered.strip()


def test_every_word_that_starts_a_command_is_kept_from_the_labels():
    words = [word for verb in VERBS.values() for word in (verb.name, *verb.aliases)]
    assert [word for word in words if word.isalpha() and not may_be_a_command(word)] == []


def test_no_label_is_a_command(table):
    table.play("pc Sam 9", "pc Ann 9", "pc Dr 9", "pc Dragon 9", "pc F 9", "add Cur x2 hp=9")
    labels = [names_in(table.state).label(who) for who in table.state.creatures]
    assert labels == ["sa", "an", "dr", "drag", "f1", "c1", "c2"]


def test_any_jumble_of_words_is_understood_or_refused(fight):
    chance, context = Random(1), fight.session.context
    names = ("Grom", "Mira", "t1", "t1-3", "party", "frost hound", "Thug", "t1,", '"', ",")
    others = ("the", "and", "at", "on", "to", "a", "for", "9", "+5", "hit", "undead", "rolls", "x=")
    own = ("rage", "bites", "wild shape", "resist energy", "will", "spot", "prone", "feats=a", '""')
    pools = (names, names, others, own, list(SAYINGS), [f"{name}s" for name in VERBS], list(VERBS))
    for _ in range(1500):
        line = " ".join(chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 5)))
        with suppress(Refusal):
            parse(line, context)
        completions(line, context, 2)
