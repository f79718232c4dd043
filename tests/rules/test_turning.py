"""Turning and rebuking undead."""

import pytest

from rules.srd.turning import most_hit_dice


def crypt(table, cleric, undead="level=2"):
    table.play(f"pc Ana hp=30 {cleric}", f"add Husk x4 hp=9 type=undead {undead}")


def states(table):
    return [next(iter(table[f"Husk {n}"].conditions), None) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize(
    ("check", "most"), [(-5, 6), (0, 6), (1, 7), (9, 9), (10, 10), (12, 10), (21, 13), (30, 14)]
)
def test_the_table(check, most):
    assert most_hit_dice(10, check) == most


def test_the_current_cleric_turns_as_many_as_the_damage_pays_for(table):
    crypt(table, "class=cleric3")
    table.play("init Ana 30", "start", "uncond foes flat-footed", "turn h* check=10 damage=2")
    assert states(table) == ["turned", "turned", None, None]
    assert table["Ana"].uses["turn undead"] == 2
    table.play("turn h* check=10 damage=2")
    assert states(table) == ["turned"] * 4


def test_announced_totals(table):
    crypt(table, "class=cleric3 cha=18")
    table.play("turn Ana h* checked=7 dealt=7")
    assert states(table) == ["turned", "turned", "turned", None]


def test_resistance_counts_against_destruction_and_the_damage(table):
    crypt(table, "class=cleric6", "level=2 turn_resistance=2")
    table.play("turn Ana h* check=10 damage=3")
    assert states(table) == ["turned", "turned", None, None]


def test_an_evil_cleric_commands_up_to_their_level_and_rebukes_the_rest(table):
    crypt(table, "class=cleric4 align=LE")
    table.play("turn Ana h* check=10 damage=2")
    assert states(table) == ["commanded", "commanded", "rebuked", None]
    assert table["Husk 3"].ac == 8
    table.play("wait 10r")
    assert states(table) == ["commanded", "commanded", None, None]


def test_a_paladin_turns_from_level_4_as_three_levels_lower(table):
    crypt(table, "class=paladin3")
    assert "can't turn" in table.refuses("turn Ana h1")
    table.play("set Ana class=paladin4", "turn Ana h1 check=12")
    assert states(table)[0] is None
    table.play("turn Ana h1 check=13 damage=2")
    assert states(table)[0] == "turned"


def test_feats_and_knowledge(table):
    feats = 'feats="Extra Turning,Extra Turning,Improved Turning"'
    crypt(table, f'class=cleric3 {feats} skills="knowledge (religion):5"')
    table.play("turn Ana h1 check=2 damage=2")
    assert (states(table)[0], table["Ana"].uses["turn undead"]) == ("dead", 10)


def test_a_negative_level_weakens_turning(table):
    crypt(table, "class=cleric4")
    table.play("drain Ana 1 dc=10", "turn Ana h1 check=15 damage=2")
    assert states(table)[0] == "turned"


def test_bolstering_and_dispelling(table):
    crypt(table, "class=cleric3")
    table.play("add Mal hp=30 class=cleric5 align=CE", "turn Mal h1 bolster check=10 damage=2")
    table.play("turn Ana h1,h2 check=12 damage=12")
    assert states(table)[:2] == ["bolstered", "turned"]
    table.play("turn Mal h2 dispel check=11")
    assert states(table)[1] == "turned"
    table.play("turn Mal h2 dispel check=12 damage=2")
    assert states(table)[1] is None


def test_the_living_are_not_turned(table):
    crypt(table, "class=cleric3")
    table.play("add Orc hp=5", "turn Ana Orc,h1 check=10 damage=2")
    assert (table["Orc"].conditions, states(table)[0]) == ([], "turned")


@pytest.mark.parametrize("command", ["turn Ana h1 greater", "use Ana greater on=h1"])
def test_greater_turning_takes_a_turning_and_its_one_use_a_day(table, command):
    crypt(table, "class=cleric3 domains=sun")
    table.play(f"{command} check=15 damage=2")
    assert table["Ana"].uses == {"turn undead": 2, "greater turning": 0}
    assert states(table)[0] == "dead"
    assert "no uses of greater turning" in table.refuses("turn Ana h2 greater")
    table.play("rest 8h", "turn Ana h2 greater")


def test_greater_turning_needs_the_sun_domain(table):
    crypt(table, "class=cleric3")
    assert "domains=sun" in table.refuses("turn Ana h1 greater")
