import pytest

from tests.rules.staging import figures, has, line_up, turns


def taken(table, keys, blow):
    table.play(f"add Orc from=- hp=100 {keys}", f"dmg Orc {blow}")
    return 100 - table["Orc"].hp


@pytest.mark.parametrize(
    ("keys", "save", "damage"),
    [
        ("", "ref=15 save=15", 10),
        ("", "ref=15 save=14", 21),
        ("ref=30", "ref=15 save=1", 21),
        ("ref=-9", "ref=15 save=20", 10),
        ("traits=evasion", "ref=15 save=15", 0),
        ("traits=evasion", "ref=15 save=14", 21),
        ("traits=evasion", "fort=15 save=15", 10),
        ("traits=improved-evasion", "ref=15 save=15", 0),
        ("traits=improved-evasion", "ref=15 save=14", 10),
    ],
)
def test_a_save_for_half(table, keys, save, damage):
    assert taken(table, keys, f"21 fire {save}") == damage


def test_the_helpless_cannot_evade(table):
    table.play("add Orc from=- hp=100 traits=evasion", "cond Orc unconscious")
    table.play("dmg Orc 20 fire ref=9 save=20")
    assert table["Orc"].hp == 90


@pytest.mark.parametrize(
    ("keys", "blow", "damage"),
    [
        ("immune=fire", "20 fire", 0),
        ("resist=fire:5 vulnerable=fire", "30 fire ref=5 save=20", 15),
        ("vulnerable=cold", "7 cold", 10),
        ("resist=fire:5", "4 fire + 4 fire", 3),
        ("resist=fire:5,cold:5", "8 fire + 8 cold", 6),
        ("dr=5/silver", "3", 0),
        ("dr=5/silver", "12 magic", 7),
        ("dr=5/silver", "12 silver", 12),
        ("dr=5/silver", "6 slashing + 6 piercing + 3 fire", 10),
        ('dr="5/silver and good"', "12 silver", 7),
        ('dr="5/silver and good"', "12 silver good", 12),
        ('dr="5/silver or good"', "12 good", 12),
        ("dr=5/magic", "12 epic", 12),
    ],
)
def test_defences_apply_in_order_and_once_a_hit(table, keys, blow, damage):
    assert taken(table, keys, blow) == damage


def test_energies_and_spells_skip_damage_reduction(table):
    table.play("add Orc from=- hp=100 dr=5/-")
    for kind in ("acid", "cold", "electricity", "fire", "sonic"):
        table.play(f"dmg Orc 2 {kind}")
    for kind in ("force", "positive", "negative", "spell"):
        table.play(f"dmg Orc 2 {kind}")
    assert table["Orc"].hp == 82


def test_a_nonlethal_blow_meets_damage_reduction(table):
    table.play("add Orc from=- hp=100 dr=5/-", "dmg Orc 8 nonlethal")
    assert table["Orc"].nonlethal == 3


@pytest.mark.parametrize(
    ("keys", "blow", "dies"),
    [
        ("", "50 save=14", True),
        ("", "50 save=15", False),
        ("", "49 save=1", False),
        ("", "60 nonlethal save=1", False),
        ("dr=5/-", "54 save=1", False),
        ("vulnerable=fire", "34 fire save=1", True),
        ("", "30 slashing + 20 fire save=1", True),
        ("type=undead", "60 save=1", False),
    ],
)
def test_massive_damage(table, keys, blow, dies):
    taken(table, keys, blow)
    assert has(table["Orc"], "dead") == dies


def test_massive_damage_is_counted_before_temporary_hit_points(table):
    table.play("pc Ann 100", "temp Ann 60", "dmg Ann 50 save=2")
    assert has(table["Ann"], "dead")


def test_the_massive_damage_save_is_as_it_stood_before_the_hit(table):
    table.play("pc Ann 48 con=18 fort=6", "dmg Ann 50 save=9")
    assert (table["Ann"].fort, has(table["Ann"], "dying")) == (1, True)


def test_area_saves_come_before_massive_damage_saves(table):
    table.play("pc Ann 100", "pc Bob 100", "dmg Ann,Bob 60 fire ref=15 save=2,18,15")
    assert (table["Ann"].hp, table["Ann"].conditions, table["Bob"].hp) == (40, [], 70)


def test_massive_damage_can_be_turned_off(table):
    table.play("setting massive_damage off", "pc Ann 100", "dmg Ann 70 save=1")
    assert figures(table["Ann"], "hp conditions") == [30, []]


@pytest.mark.parametrize("bearer", ["Ann", "Bob", "Cid"])
def test_recurring_damage_strikes_once_for_each_round_it_lasts(table, bearer):
    line_up(table)
    table.play("next", f"ongoing {bearer} 3 acid 2r")
    turns(table, 12)
    assert figures(table[bearer], "hp effects") == [14, []]


def test_recurring_damage_goes_on_between_fights(table):
    table.play("pc Ann 20 resist=fire:2", "ongoing Ann 5 fire 3r", "wait 1h")
    assert table["Ann"].hp == 11


@pytest.mark.parametrize(
    ("fail", "hp", "con"),
    [("2d6", 23, 10), ("d8", 23, 10), ("5", 25, 10), ("2d6:fire", 28, 10), ("1d8:con", 26, 3)],
)
def test_an_amount_after_fail_is_damage(table, fail, hp, con):
    table.play("pc Brom hp=30 resist=fire:5", f"save Brom ref 20 fail={fail} save=20")
    assert table["Brom"].hp == 30
    table.play(f"save Brom ref 20 fail={fail},prone save=2 damage=7")
    assert (table["Brom"].hp, table["Brom"].con, table["Brom"].effects) == (hp, con, ["prone"])


def test_a_critical_hit_deals_at_least_1_for_each_multiple(table):
    table.play('pc Ann hp=9 attacks="pick +9 1d4-4/x4"', "add Thug hp=20")
    table.play("attack Ann Thug attack=20 confirm=19 damage=4")
    assert table["Thug"].hp == 16
