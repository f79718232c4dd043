"""After the fight: what is still open, and the XP."""

from fractions import Fraction

import pytest

from rules.srd.experience import xp_for
from tests.support import Table
from tracker.session import Saved, Session
from tracker.session.replies import Confirming


@pytest.mark.parametrize(
    ("level", "cr", "xp"),
    [
        *[(1, "1", 300), (1, "2", 600), (1, "3", 900), (3, "4", 1350), (3, "5", 1800)],
        *[(4, "5", 1600), (4, "7", 3200), (4, "3", 800), (4, "1", 300), (5, "6", 2250)],
        *[(10, "3", 250), (10, "2", 0), (8, "1", 200), (9, "1", 0), (2, "1/3", 100)],
    ],
)
def test_what_a_foe_is_worth(level, cr, xp):
    assert xp_for(level, Fraction(cr)) == xp


@pytest.fixture
def fight(table):
    table.play("pc Ann hp=20 level=3 xp=5800", "pc Bob hp=35 level=5")
    table.play("add Ogre x2 from=- hp=9 cr=3", "start")
    return table


def xp(table):
    return table["Ann"].xp - 5800, table["Bob"].xp - 10000


def test_end_tells_the_xp_and_award_gives_it_once(fight):
    assert "XP due: Ann 450, Bob 375" in fight.play("dmg Ogre1 30", "end")
    assert "enough for level 4" in fight.play("award")
    assert "No XP is due" in fight.play("award")
    assert xp(fight) == (450, 375)


def test_a_foe_counts_once_however_it_goes(fight):
    fight.play("dmg foes 10", "award", "dmg Ogre1 30", "remove Ogre2", "end", "award")
    assert xp(fight) == (900, 750)


def test_a_foe_on_its_feet_counts_only_if_named(fight):
    fight.play("remove Ogre1", "end", "award")
    assert xp(fight) == (0, 0)
    fight.play("award foes")
    assert xp(fight) == (450, 375)


def test_a_summoned_foe_gives_nothing(fight):
    fight.play('apply "summon monster i" Ogre1 by=Ogre1 creature="fiendish dire rat"')
    (rat,) = (each for each in fight.state.creatures.values() if each.summoned)
    assert "No XP is due" in fight.play(f'award "{rat.name}"')
    assert "No XP is due" in fight.play(f'dmg "{rat.name}" 30', "end", "award")


def test_one_who_died_in_the_fight_shares_it_but_not_the_next(fight):
    fight.play("pc Toad hp=5 familiar_of=Bob", "dmg Ann,Ogre1 40", "end", "award")
    assert xp(fight) == (450, 375)
    fight.play("wait 1h", "start", "dmg Ogre2 40", "end", "award")
    assert xp(fight) == (450, 375 + 750)


def test_a_foe_with_no_cr_is_named(fight):
    assert "No CR is known for Thug" in fight.play("add Thug hp=1", "dmg Thug 20", "end", "award")


def test_end_tells_what_is_still_open(fight):
    fight.play("poison Ann arsenic save=20", "disease Ann shakes save=1", "drain Bob 2 dc=14")
    told = fight.play("drain Ogre1 dc=9", "end")
    assert "Ann: a second DC 13 save against arsenic in " in told
    assert "shakes strikes in " in told
    assert "Bob: 2 negative levels; a DC 14 save against level loss" in told
    assert "Ogre 1: rises as a wight" in told


@pytest.mark.parametrize(("line", "outcome"), [("rest 8h", Saved), ("wait 1d", Confirming)])
def test_the_screen_asks_before_time_brings_a_save(fight, line, outcome):
    fight.play("drain Bob dc=14", "end")
    assert isinstance(Session(fight.session.journal, asks=True).run(line), outcome)


def test_a_rest_ends_with_what_changed(fight):
    fight.play("dmg Ann 9", "ability Ann str 2", "drain Bob dc=14", "end")
    told = fight.play("rest 1d save=1")
    assert "Ann, in all: hp 11 → 17, Str 8 → 10." in told
    assert "level 5 → 4, negative levels 1 → 0" in told


def weary_party(table):
    for number in range(12):
        table.play(f"pc P{number} hp=60 class=barbarian1/wizard1 slots=3/1")
    table.play("dmg party 40", "ability P0 str 6", "use P1 rage", "cast P2 level=1")
    table.play("disease P3 filth fever save=1 duration=3", "set P3 hp=60")
    return table


def test_years_of_rest_are_one_command(table):
    weary_party(table).play("rest 3650d save=20,20")
    assert {each.hp for each in table.state.party} == {60}


def test_one_long_rest_is_as_many_short_ones(table, tmp_path):
    weary_party(table).play("rest 20d damage=3,2 save=20,20")
    other = weary_party(Table(tmp_path / "other.jsonl"))
    other.play(*["rest 8h"] * 8, "rest 8h damage=3,2", *["rest 1d save=20"] * 17)
    assert other.state == table.state


def test_a_night_that_has_passed_does_not_serve_again(table):
    table.play("pc Grom hp=9 class=barbarian1", "rest 8h", "use Grom rage", "rest 15h")
    assert table["Grom"].uses == {"rage": 0}
    table.play("rest 1h")
    assert table["Grom"].uses == {"rage": 1}
