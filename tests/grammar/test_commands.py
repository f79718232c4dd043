from contextlib import suppress
from random import Random

import pytest

from rules.refusal import Refusal
from tests.random_play import OPENING, random_line
from tracker.grammar.completion import completions
from tracker.grammar.parser import VERBS, parse
from tracker.session.hints import hint
from tracker.system.folders import config_folder


@pytest.fixture
def fight(table):
    table.play("pc Brom 40 20 level=6", "pc Mira 18 15 class=cleric5 wis=16 slots=2/2/2/1")
    table.play("pc Kai 30 12 magic=dynamic", "pc Dee 9 11", "add goblin x3", "init g* 5", "start")
    return table


def meaning(table, line):
    parsed = parse(line, table.session.context)
    return parsed.action, parsed.dice


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("g1 -5", "dmg Goblin1 5"),
        ("Goblin 1 -2d6 fi ref=14", "dmg g1 2d6 fire ref=14"),
        ("-5", "dmg Brom 5"),
        ("d 5 nl", "dmg Brom 5 nonlethal"),
        ("d -5", "dmg Dee 5"),
        ("d g1 5 cold iron", "dmg g1 5 cold-iron"),
        ("d g1 5 slashing 1d6 fire", "dmg g1 5 slashing + 1d6 fire"),
        ("m +1d8", "heal Mira 1d8"),
        ("h 4", "heal Brom 4"),
        ("cast m bless party", "cast Mira bless on=party"),
        ("ap party haste", "apply haste party"),
        ("ap b mage armor", "apply mage-armor Brom"),
        ("aid m dee", "aid Dee by=Mira"),
        ("save party will=15 fear", "save party will 15 fear"),
        ("add 3 goblins", "add goblin x3"),
        ('ap "cure light wounds, mass" party', "apply mass-cure-light-wounds party"),
        ("ap restoration-lesser m", "apply lesser restoration Mira"),
        ("h 1d8 + 3", "heal Brom 1d8+3"),
        ("d g1 2d6 +3 fire", "dmg g1 2d6+3 fire"),
        ("cast m 2", "cast Mira level=2"),
        ("c m sha 3", "cond Mira shaken 3r"),
        ("c prone", "cond Brom prone"),
        ("c m blown away 1 minute", 'cond Mira "blown away" 10r'),
        ("COND MIRA Paralysed", "cond Mira paralyzed"),
        ("p Eve 12", "pc Eve hp=12"),
        ("a wights x2", "add wight x2"),
        ("at g1 +5 1d8", "attack Brom g1 +5 1d8"),
        ("f g1 m javelin", "attack g1 Mira javelin full"),
        ("save will 14", "save Brom will 14"),
        ("abi con 2", "ability Brom con 2"),
        ("ap clw m", "apply cure-light-wounds Mira"),
        ("ap bull", 'apply "bull\'s strength" Brom'),
        ("ap shield of faith m", "apply shield-of-faith Mira"),
        ("prepare m 1 magic weapon, bless", 'prepare Mira 1 "magic weapon",bless'),
        ("wait 1h30m", "wait 90 minutes"),
        ("n stabilize=00", "next stabilise=100"),
        ("setting near-death=off", "setting near_death nobody"),
    ],
)
def test_a_short_form_means_its_long_form(fight, short, long):
    assert meaning(fight, short) == meaning(fight, long)


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ("dgm g1 5", "Did you mean dmg?"),
        ("brom", "brom -5 deals damage"),
        ("dmg g1", "dmg needs an amount"),
        ("dmg g1 five", "not a number or dice"),
        ("dmg g1 -5", "can't be negative"),
        ("dmg g1 5 5", "one word too many"),
        ("dmg g1 5 g2", "commas between the targets"),
        ("add Imp 5 undead", "one word too many"),
        ("pc Eve hp=9 class=wizrd3", "Did you mean wizard?"),
        ("start surprise", "surprise=foes"),
        ("cond Brom Negative Level", "Use drain"),
        ("effect Brom hex cond=debilitated", "follows from the numbers"),
        ("roll 2d6 3", "one word too many"),
        ("pc Eve 17 hp=40", "both give hit points"),
        ("dmg g1 5 fier", "Did you mean fire?"),
        ("dmg g1 5 sav=3", "Did you mean save?"),
        ("dmg g1 5 save=21", "from 1 to 20"),
        ("dmg g1 5 save=2 save=3", "given twice"),
        ("dmg g1 2d6 damage=13", "Give 2 to 12"),
        ("dmg g1 1001d6", "more than 1,000 dice"),
        ("dmg g1 9999999", "past the limit"),
        ("cond Brom shakn", "Did you mean shaken?"),
        ("cond Brom shaken 0", "from 1 round"),
        ("cond Brom shaken -3r", "only runs forward"),
        ("uncond Brom blessed", "no present condition or effect"),
        ("wait 5", "isn't a duration"),
        ("wait 99999d", "3,650 days"),
        ("rest 8h", "during a fight"),
        ("pc Eve", "needs hit points"),
        ("pc party 5", "stands for a whole group"),
        ("pc Eve 5 strr=3", "Did you mean str?"),
        ("add wihgt", "Wight"),
        ("add Rat x501 hp=1", "from 1 to 500"),
        ("add Rat x500 hp=1", "at most 500"),
        ("apply blss party", "Did you mean bless?"),
        ("setting dice me", "program|players"),
        ("time 25:00", "time of day"),
        ("why Brom luck", "isn't a number or condition"),
        ("import /no/such/file", "No such file"),
        ("note " + "x" * 4000, "at most 4,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_is_refused_with_its_reason(fight, slip, reason):
    assert reason in fight.refuses(slip)


def test_a_die_that_isnt_needed_is_ignored_with_a_word(fight):
    assert "Not needed, so ignored: save=3,4." in fight.play("dmg g1 1 save=3,4")


def test_the_gms_own_label_is_kept_as_typed(fight):
    assert "Brom is On Fire for 2 rounds." in fight.play("cond Brom On Fire 2")
    assert "on fire" in fight["Brom"].conditions
    fight.play("uncond Brom on")
    assert fight["Brom"].conditions == []


def test_keys_change_a_library_creature_unless_they_start_from_nothing(fight):
    fight.play("add Wight from=- hp=9", "add Old One from=wight hp=40", "add ghoul 7")
    assert (fight["Wight"].drain, fight["Old One"].drain, fight["Old One"].hp) == (None, 1, 40)
    assert (fight["Ghoul"].type, fight["Ghoul"].hp) == ("undead", 7)


def test_rolled_hit_points(table):
    table.play("add wight x2 hp=roll damage=4,48")
    assert (table["Wight 1"].max_hp, table["Wight 2"].max_hp) == (4, 48)


def test_an_encounter_is_prepared_and_brought_in(table):
    table.play("plan crypt wight x2", "plan crypt Priest hp=20 hidden")
    assert not table.now.creatures
    table.play("bring cry")
    assert list(table.now.creatures) == ["Wight 1", "Wight 2", "Priest"]
    assert table.creature("Priest").hidden


def test_importing_a_character_again_keeps_wounds_and_effects(table, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("Name,HP,Fortitude\nBrom,40,5\n")
    table.play(f"import {sheet}", "set Brom ac=18", "dmg Brom 10", "cond Brom shaken")
    sheet.write_text("Name;Hit Points;Fort\nBrom;48;6\n")
    table.play(f"import {sheet}")
    brom = table["Brom"]
    assert (brom.side, brom.hp, brom.max_hp, brom.fort, brom.ac) == ("party", 38, 48, 4, 18)


def test_the_party_and_a_creature_are_saved_and_come_back(fight, tmp_path):
    fight.play("rename g1 Snik", "set Snik ac=21", "keep Snik", f"saveparty {tmp_path}/party.toml")
    mira = fight.creature("Mira").sheet
    fight.play("end", "remove all", f"import {tmp_path}/party.toml", "add snik")
    assert (fight.creature("Mira").sheet, fight["Snik"].ac) == (mira, 21)


def test_own_effects_come_from_a_file_and_last_by_level(fight):
    path = config_folder() / "effects.toml"
    path.parent.mkdir(parents=True)
    path.write_text('["war chant"]\nmodifiers = "will+2:morale"\nduration = "1r/level"\n')
    assert "for 5 rounds" in fight.play("apply war chant party by=Mira")
    fight.play("effect Brom hymn will+1:morale ac-1")
    assert (fight["Brom"].will, fight["Brom"].ac) == (2, 9)
    path.write_text('[hymn]\nmodifers = "will+2"\n')
    assert "line 2, [hymn]: there is no key 'modifers'" in fight.refuses("apply hymn Brom")
    assert "Brom has bless" in fight.play("apply bless Brom")


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("dra", "drain "),
        ("dmg br", "dmg Brom "),
        ("dmg Brom,go", 'dmg Brom,"Goblin 1" '),
        ("dmg Brom 5 non", "dmg Brom 5 nonlethal "),
        ("aid Brom by=m", "aid Brom by=Mira "),
        ("pc Eve 5 fast", "pc Eve 5 fast_healing="),
        ("add spec", "add Spectre "),
        ("next stab", "next stabilise="),
    ],
)
def test_completion(fight, typed, completed):
    assert completions(typed, fight.session.context)[0] == completed


def test_files_are_completed(fight, tmp_path):
    (tmp_path / "my foes.txt").touch()
    assert completions(f"import {tmp_path}/my", fight.session.context) == [
        f'import "{tmp_path}/my foes.txt"'
    ]


@pytest.mark.parametrize("verb", VERBS.values(), ids=VERBS)
def test_every_example_in_the_help_is_understood(fight, verb):
    fight.play("drain Dee 1 dc=9", "end", "wait 12h", "start")
    fight.play('add Hound hp=9 abilities="breath: ref 13 half: 2d6 fire"')
    fight.play("ally Steed hp=20 size=large", 'give g1 "light wooden shield"')
    assert parse(verb.example, fight.session.context).action


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_mangled_lines_are_understood_or_refused(table, seed):
    random = Random(seed)
    table.play(*OPENING, "start")
    noise = [*"\"',=-+*/: x0d%²٣İß", "  ", "9" * 30, '""', "party", "=,", "[/]"]
    for _ in range(1500):
        letters = list(
            random.choice(
                [random_line(random, table.state), random.choice(list(VERBS.values())).example]
            )
        )
        for _ in range(random.randint(1, 3)):
            start = random.randint(0, len(letters))
            letters[start : start + random.randint(0, 3)] = random.choice([*noise, ""])
        line, session = "".join(letters), table.session
        assert hint(line, session.context, session.journal.history).text or not line.strip()
        assert all(isinstance(each, str) for each in completions(line, session.context))
        with suppress(Refusal):
            parse(line, session.context)


def test_a_casting_score_that_was_never_given_locks_nothing(table):
    table.play("pc Cid 9 class=wizard3 slots=0/2", "cast Cid level=1", "set Cid int=9")
    assert "locked" in table.refuses("cast Cid level=1")


def test_a_creature_may_be_named_like_a_flag(table):
    table.play("pc Crit hp=30 level=5", "drain Crit 1 crit dc=9")
    assert table["Crit"].negative_levels == 2


def test_harm_to_a_score_and_damage_take_their_dice_in_the_order_typed(table):
    table.play("add Orc hp=40 con=11", "dmg Orc 1d4 con + 1d6 fire damage=1,6")
    assert (table["Orc"].con, table["Orc"].hp) == (10, 34)
