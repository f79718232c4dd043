"""Messages say what a GM would say, in the full log, the brief one and the players' alike."""

import re

import pytest

from tests.views.lively_play import lively_play
from tracker.grammar.likely import likely_commands
from tracker.players.public_log import public_lines
from tracker.views.creatures.sheet import sheet_facts
from tracker.views.log import narrate_briefly

SLOPPY = r"  | [,.:]|\.\.|\(\)|\bNone\b|\ba [aeio]|\b1 (rounds|days|levels)\b|\b(\w+) \2\b"


def all_logs(saved):
    logs = saved.lines(), narrate_briefly(saved.before, saved.events)
    logs += (public_lines(saved.before, saved.events),)
    return [[line.text for line in log] for log in logs]


@pytest.fixture
def party(table):
    table.play("pc Brom hp=40 level=6", "pc Mialee hp=20 class=wizard7 int=16", "add Orc hp=30")
    return table


def test_damage_that_temporary_hit_points_take_is_still_damage(party):
    party.play("temp Brom 5")
    full, brief, _ = all_logs(party.session.run("dmg Brom 3"))
    assert full == ["Brom takes 3 damage (3 from temporary hp): stays at 40."]
    assert brief == ["Brom takes 3 damage. 40+5 → 40+2."]


@pytest.mark.parametrize("label", ["mirror image", "invisibility", "bless", "speed"])
def test_a_label_that_is_a_noun_is_had_and_ends(party, label):
    for log in all_logs(party.session.run(f'cond Mialee "{label}"')):
        assert log == [f"Mialee has {label}."]
    for log in all_logs(party.session.run(f'uncond Mialee "{label}"')):
        assert log == [f"{label.capitalize()} ends on Mialee."]


@pytest.mark.parametrize("line", ['cond Brom "cursed"', "effect Brom cursed"])
def test_a_label_that_is_an_adjective_follows_is(party, line):
    for log in all_logs(party.session.run(line)):
        assert log == ["Brom is cursed."]
    for log in all_logs(party.session.run("uncond Brom cursed")):
        assert log == ["Brom is no longer cursed."]


def test_fatigue_that_only_changes_its_cause_is_told_once(party):
    party.play("cond Brom fatigued", "cond Brom fatigued")
    for log in all_logs(party.session.run("rest 1h")):
        assert sum("Brom is" in line and "fatigued" in line for line in log) == 1, log


def test_conditions_that_add_up_are_told_in_one_line(party):
    party.play("cond Brom fatigued")
    assert party.play("cond Brom fatigued") == "Brom is fatigued, which adds up to exhausted."


def test_rolls_to_keep_like_spells_share_a_line(party):
    party.play("set Mialee slots=3", "dmg Mialee 22")
    log = party.play("heal Mialee 9 spells=1,9,2")
    assert "Mialee rolls 3 times to keep a level 0 slot: d10 1, 9 and 2, needs 3, 2 lost." in log


def test_players_are_not_told_that_they_are_fooled_or_overheard(party):
    party.play("add Hexer hp=9 class=wizard9 int=18", "start")
    for spell in ("silent image", "detect thoughts"):
        _, brief, public = all_logs(party.session.run(f"cast Hexer {spell} on=Brom save=1"))
        assert "(secret)" in " ".join(brief)
        assert public == ["Hexer casts a spell."]


def test_a_spell_that_misses_the_incorporeal_says_so_of_its_target(party):
    party.play("add spectre")
    _, brief, _ = all_logs(party.session.run("cast Mialee magic missile on=Orc"))
    assert "passes through" not in brief[-1]
    _, brief, _ = all_logs(party.session.run("cast Mialee fireball on=Spectre miss=99"))
    assert brief[-1].endswith("Spectre is incorporeal, and the damage passes through.")


def test_the_end_of_a_fight_warns_of_a_vampire_that_has_not_died_yet(party):
    party.play("add vampire", "start", "dmg vampire 45 fire")
    assert "Vampire: dies when flight to the coffin ends, in 2 hours." in party.play("end")


def test_a_rage_that_waits_for_the_next_turn_is_told_so(party):
    party.play("add dire badger", "init Brom 30 Dire 29 Mialee 2 Orc 1", "start")
    for log in all_logs(party.session.run("dmg Dire 1"))[:2]:
        assert "has rage coming next turn" in log[-1]
    for log in all_logs(party.session.run("next")):
        assert "coming" not in " ".join(log).lower()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("xp", "xp needs an amount. Try xp 450"),
        ("trip", "trip needs a target. Try trip Brom g1"),
        ("juggle Orc", "There is no command 'juggle'. Try help."),
        ("condition Orc prone", "There is no command 'condition'. Did you mean cond?"),
        ("dmg Orc 3 flaming", "'flaming' isn't a kind of damage. Did you mean fire?"),
        ("set Orc strength=3", "There is no key 'strength'. Did you mean str? See help keys."),
    ],
)
def test_a_refusal_leads_the_right_way(party, line, reason):
    assert party.refuses(line) == reason


def test_xp_with_no_name_goes_to_the_party(party):
    assert party.play("xp 450").count("+450 XP") == 2


def test_no_line_of_random_play_is_sloppy(table):
    for command, saved in lively_play(table, seed=3, length=200):
        for line in (line for log in all_logs(saved) for line in log):
            assert not re.search(SLOPPY, re.sub(r"\d+ \d+", "0", line)), command


def test_the_brief_log_tells_deeds_as_deeds(table):
    table.play('pc Brom 40 20 feats=cleave attacks="axe +5 1d8"', "add Orc x3 hp=5", "start")

    def told(line):
        return " ".join(all_logs(table.session.run(line))[1])

    assert "Brom may cleave." in told("at Brom o1 25 9")
    assert "Orc 2 flees." in told("o2 flees")
    assert "Orc 3 surrenders." in told("o3 surrenders")
    table.play(
        "end", "dmg Brom 19", "give Brom wand of cure light wounds", "set Brom class=cleric1"
    )
    assert told("use Brom wand on Brom until full").count("uses wand") == 1


def test_what_a_feat_always_allows_is_told_in_the_first_round_only(table):
    table.play("pc Brom 40 20 domains=luck")
    first, second = (all_logs(table.session.run(line))[1] for line in ("start", "next"))
    assert "roll anything again" in " ".join(first)
    assert "roll anything again" not in " ".join(second)


def test_what_only_records_an_event_gives_way_to_what_a_creature_can_do(table):
    table.play("pc Brom 40 1", "add vampire init=20", "start")
    facts = sheet_facts(table.state, table.creature("Vampire"))
    ranks = {each.brief.text.split(" (")[0]: each.rank for each in facts if each.brief}
    assert ranks["dominate"] < ranks["stake"]
    assert not any("stake" in line for line in likely_commands(table.session.context))


def test_the_uses_of_a_spell_like_ability_show_while_its_spell_is_held(table):
    table.play("pc Ann 30", 'add M from=ogre ability="fog cloud: casts fog cloud; 2/day; cl 5"')
    table.play("cast M fog cloud on=Ann")
    facts = sheet_facts(table.state, table.creature("M"))
    assert "Spell-like: fog cloud (1 left)" in [each.brief.text for each in facts if each.brief]
