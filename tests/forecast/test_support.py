"""Each kind of ability moves the odds the right way, in a fight that is made for it."""

import pytest

from tests.forecast.staging import deeds, played
from tests.support import Table

RUNS = 60
SWORD = 'attacks="longsword +7 1d8+3"'
BRUTE = 'add Brute from=- hp=55 level=6 ac=15 align=CE attacks="club +7 1d8+4"'
DUMMY = 'add Brute from=- hp=90 level=6 ac=2 attacks="club +7 1d8+4"'
GIANT = 'add Brute from=- hp=110 level=6 ac=19 will=-2 attacks="club +7 1d8+4"'
FRIENDS = [f"pc {name} hp=20 level=4 ac=14 {SWORD}" for name in ("Bo", "Cy", "Di")]
NO_SPELLS = 'pc Ann hp=40 ac=15 slots=0/1 attacks="staff +1 1d4" prepared="1: alarm"'


def caster(keys, spells):
    level, name = spells
    slots = "/".join(["0"] * level + ["1"])
    line = f'pc Ann hp=40 ac=15 {keys} slots={slots} attacks="staff +1 1d4"'
    return f'{line} prepared="{level}: {name}"', NO_SPELLS.replace("pc Ann", f"pc Ann {keys}")


# What Ann is seen to use: Ann with it, Ann without it, and the rest of the fight.
FIGHTS = {
    "rage": (
        f"pc Ann hp=40 ac=15 class=barbarian4 {SWORD}",
        f"pc Ann hp=40 ac=15 class=warrior4 {SWORD}",
        BRUTE,
    ),
    "smite": (
        f"pc Ann hp=40 ac=15 class=paladin10 cha=11 slots=- {SWORD}",
        f"pc Ann hp=40 ac=15 class=warrior10 {SWORD}",
        BRUTE,
    ),
    "power attack": (
        'pc Ann hp=40 ac=15 bab=5 attacks="greatsword +9 2d6+3" feats="Power Attack"',
        'pc Ann hp=40 ac=15 bab=5 attacks="greatsword +9 2d6+3"',
        DUMMY,
    ),
    "rapid": (
        'pc Ann hp=40 ac=15 attacks="longbow +9 1d8+2" feats="Rapid Shot"',
        'pc Ann hp=40 ac=15 attacks="longbow +9 1d8+2"',
        BRUTE,
    ),
    "inspire courage": (
        'pc Ann hp=20 class=bard8 slots=- attacks="club -2 1"',
        'pc Ann hp=20 class=expert8 attacks="club -2 1"',
        *FRIENDS,
        GIANT,
    ),
    "haste": (*caster("class=wizard5 int=16", (3, "haste")), *FRIENDS, GIANT),
    "summon monster iii": (*caster("class=wizard9 int=16", (3, "summon monster iii")), BRUTE),
    "wild shape": (
        'pc Ann hp=50 ac=12 class=druid8 slots=- attacks="staff +6 1d6"',
        'pc Ann hp=50 ac=12 class=expert8 attacks="staff +6 1d6"',
        BRUTE,
    ),
    "dominate person": (*caster("class=wizard9 int=16", (5, "dominate person")), GIANT, BRUTE),
    "charm person": (*caster("class=wizard9 int=16", (1, "charm person")), *FRIENDS, f"{BRUTE} x2"),
    "wand of fireball": (
        (
            'pc Ann hp=40 ac=15 class=wizard1 slots=- attacks="staff +1 1d4"',
            "give Ann wand of fireball",
        ),
        'pc Ann hp=40 ac=15 class=wizard1 slots=- attacks="staff +1 1d4"',
        BRUTE,
    ),
    "cure critical wounds": (
        (caster("class=cleric9 wis=16", (4, "cure critical wounds"))[0], "set Ann hp=12"),
        ('pc Ann hp=40 ac=15 attacks="staff +1 1d4"', "set Ann hp=12"),
        f"pc Bo hp=15 ac=25 {SWORD}",
        BRUTE,
    ),
}


def outcome(path, ann, *others):
    """Returns the party's wins, less the falls among it, and all that Ann did."""
    table = Table(path)
    table.play(*([ann] if isinstance(ann, str) else ann), *others)
    fights = played(table.state, RUNS)
    score = sum(
        (ending.verdict == "won") - sum(each.fell for each in ending.characters.values())
        for _, ending in fights
    )
    return score, {deed for field, _ in fights for deed in deeds(field, table.creature("Ann"))}


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGHTS)
def test_an_ability_is_used_and_helps(tmp_path, name):
    with_it, without_it, *others = FIGHTS[name]
    better, used = outcome(tmp_path / "with", with_it, *others)
    worse, _ = outcome(tmp_path / "without", without_it, *others)
    assert any(name in deed for deed in used)
    assert better > worse


def test_a_foe_dominates_a_character_who_then_fights_the_party(table):
    table.play(f"pc Ann hp=40 will=-9 {SWORD}", f"pc Bo hp=40 will=30 {SWORD}", "add vampire")
    ann, bo = (table.creature(name).id for name in ("Ann", "Bo"))
    blows = (command for field, _ in played(table.state, 5) for command, _ in field.log)
    assert any(getattr(each, "attackers", ()) == (ann,) and each.targets[0] == bo for each in blows)


def test_no_spell_is_spent_on_a_fight_that_is_as_good_as_won(table):
    table.play(caster("class=wizard5 int=16 init=30", (3, "fireball"))[0], *FRIENDS, "add kobold")
    fights = played(table.state, 10)
    assert "fireball" not in {
        deed for field, _ in fights for deed in deeds(field, table.creature("Ann"))
    }


def test_a_boost_that_does_nothing_here_is_not_cast(table):
    table.play(caster("class=wizard5 int=16", (2, "resist energy"))[0], *FRIENDS, GIANT)
    assert "Not used by Ann: resist energy." in table.play("forecast runs=5")


def test_a_caster_with_no_weapon_is_sound(table):
    table.play("pc Ann hp=20 class=sorcerer4 cha=16", BRUTE)
    assert "unsound" not in table.play("forecast runs=5")


def test_a_potion_is_never_an_attack_nor_handed_to_a_friend_who_can_fight(table):
    table.play('pc Ann hp=40 init=30 attacks="club -5 1"', "give Ann potion of cure serious wounds")
    table.play(FRIENDS[0], "set Bo hp=2", 'add Husk from=- hp=9 type=undead attacks="slam -9 1"')
    ((field, _),) = played(table.state)
    assert deeds(field, table.creature("Ann"))[0] == "club"
