import pytest

from rules.model.predicates import Situation
from rules.stats import Stats
from tests.rules.staging import Bench, figures, has, line_up, turns


def numbers(creature):
    stats = Stats(creature)
    found = {
        "attack": stats.attack(0, Situation.of("melee")),
        "damage": stats.damage(),
        "ac": stats.armor_class(),
        "touch": stats.armor_class(touch=True),
        "fear": stats.save("will", ["fear"]),
        "skill": stats.skill(0, "int"),
        "init": stats.initiative(),
        "speed": stats.speed(),
        **{save: stats.save(save) for save in ("fort", "ref", "will")},
    }
    return {name: figure.value for name, figure in found.items()}


def saves(amount):
    return dict.fromkeys(("fort", "ref", "will", "fear"), amount)


CHANGES = [
    ("aid", 3, {"attack": 1, "fear": 1}),
    ("bane", 1, {"attack": -1, "fear": -1}),
    ("barkskin", 5, {"ac": 2}),
    ("barkskin", 6, {"ac": 3}),
    ("barkskin", 18, {"ac": 5}),
    ("bear's endurance", 3, {"fort": 2}),
    ("bless", 1, {"attack": 1, "fear": 1}),
    ("bull's strength", 3, {"attack": 2, "damage": 2}),
    ("cat's grace", 3, {"ac": 2, "touch": 2, "ref": 2, "init": 2}),
    ("divine favor", 5, {"attack": 1, "damage": 1}),
    ("divine favor", 18, {"attack": 3, "damage": 3}),
    ("enlarge person", 1, {"damage": 1, "ac": -2, "touch": -2, "ref": -1, "init": -1}),
    ("expeditious retreat", 1, {"speed": 30}),
    ("fox's cunning", 3, {"skill": 2}),
    ("good hope", 7, {"attack": 2, "damage": 2, "skill": 2, "init": 2, **saves(2)}),
    ("greater heroism", 11, {"attack": 4, "skill": 4, **saves(4)}),
    ("haste", 5, {"attack": 1, "ac": 1, "touch": 1, "ref": 1, "speed": 30}),
    ("heroism", 5, {"attack": 2, "skill": 2, **saves(2)}),
    ("inspire courage", 7, {"attack": 1, "damage": 1, "fear": 1}),
    ("inspire courage", 8, {"attack": 2, "damage": 2, "fear": 2}),
    ("mage armor", 1, {"ac": 4}),
    ("owl's wisdom", 3, {"will": 2, "fear": 2}),
    ("prayer", 5, {"attack": 1, "damage": 1, "skill": 1, **saves(1)}),
    ("rage", 1, {"attack": 2, "damage": 2, "ac": -2, "touch": -2, **saves(2), "ref": 0}),
    ("reduce person", 1, {"damage": -1, "ac": 2, "touch": 2, "ref": 1, "init": 1}),
    ("resistance", 1, saves(1)),
    ("shield", 1, {"ac": 4}),
    ("shield of faith", 5, {"ac": 2, "touch": 2}),
    ("shield of faith", 18, {"ac": 5, "touch": 5}),
    ("slow", 5, {"attack": -1, "ac": -1, "touch": -1, "ref": -1, "speed": -15}),
]


@pytest.mark.parametrize(("spell", "level", "changes"), CHANGES)
def test_what_a_buff_changes_and_nothing_else(spell, level, changes):
    bench = Bench("pc Ann 20")
    before = numbers(bench["Ann"])
    bench.play(f'apply "{spell}" Ann cl={level}')
    assert numbers(bench["Ann"]) == {name: before[name] + changes.get(name, 0) for name in before}


@pytest.mark.parametrize(
    ("spell", "healed"),
    [
        ("cure-minor-wounds cl=9", 1),
        ("cure-light-wounds cl=9 damage=8", 13),
        ("cure-moderate-wounds cl=9 damage=16", 25),
        ("cure-serious-wounds cl=20 damage=24", 39),
        ("cure-critical-wounds cl=30 damage=32", 52),
        ("mass-cure-light-wounds cl=30 damage=8", 33),
    ],
)
def test_cure_spells(table, spell, healed):
    table.play("pc Ann 99", "set Ann hp=1", f"apply {spell.replace(' ', ' Ann ', 1)}")
    assert table["Ann"].hp == 1 + healed


def test_like_bonuses_from_two_spells_give_the_better(table):
    table.play("pc Ann 9", "apply heroism Ann", "apply good-hope Ann", "apply prayer Ann")
    assert table["Ann"].will == 3


def test_mage_armor_only_betters_worn_armor(table):
    table.play("pc Ann 9 ac=13 ac_parts=armor:3", "apply mage-armor Ann", "apply shield Ann")
    assert table["Ann"].ac == 18


def test_haste_and_slow_cancel(table):
    table.play("pc Ann 9", "apply slow Ann", "apply haste Ann")
    assert table["Ann"].effects == []


def test_a_will_save_negates_a_hostile_spell(table):
    table.play("pc Ann 9", "pc Bob 9", "apply hold-person party dc=14 save=14,13")
    assert [has(table[name], "paralyzed") for name in ("Ann", "Bob")] == [False, True]


def test_a_spell_s_temporary_hit_points_keep_the_higher_and_end_with_it(table):
    table.play("pc Ann 9", "apply aid Ann cl=3 damage=6", "apply aid Ann cl=3 damage=2")
    assert table["Ann"].temp_hp == 9
    table.play("wait 3m")
    assert table["Ann"].temp_hp == 0


@pytest.mark.parametrize(("level", "hp"), [(6, 10), (7, 20), (11, 30)])
def test_resist_energy_grows_with_the_caster(table, level, hp):
    table.play("pc Ann 40", f"apply resist-energy Ann energy=cold cl={level}", "dmg Ann 40 cold")
    assert table["Ann"].hp == hp


def test_rage_lasts_by_the_new_con_and_leaves_fatigue_for_the_fight(table):
    line_up(table, "set Ann level=3")
    table.play("apply rage Ann", "effect Ann song str+2:morale")
    assert figures(table["Ann"], "str hp") == [16, 26]
    turns(table, 14)
    assert table["Ann"].con == 14
    table.play("next")
    assert figures(table["Ann"], "hp conditions") == [20, ["fatigued"]]
    table.play("end")
    assert table["Ann"].conditions == []


def test_a_cast_spends_the_named_slot_or_else_an_unnamed_one(table):
    table.play('pc Ann 9 slots=0/3 prepared="1: sleep, grease"', "cast Ann level=1")
    assert figures(table["Ann"], "slots prepared") == [[0, 2], ["grease", "sleep"]]
    table.play("cast Ann sleep")
    assert "no sleep left" in table.refuses("cast Ann sleep")


def test_preparing_fills_unspent_slots_and_gives_no_cast_spell_back(table):
    table.play("pc Ann 9 slots=0/3", "cast Ann level=1", "prepare Ann 1 sleep,grease")
    table.play("cast Ann sleep", "prepare Ann 1 grease,sleep")
    assert figures(table["Ann"], "slots prepared") == [[0, 1], ["grease"]]


def test_a_spontaneous_caster_knows_spells_and_spends_any_slot_on_them(table):
    table.play("pc Ann 9 magic=spontaneous slots=0/2", "prepare Ann 1 sleep,grease,shield")
    table.play("cast Ann sleep", "cast Ann sleep")
    assert table["Ann"].slots == [0, 0]
    assert "no level 1 slot left" in table.refuses("cast Ann grease")
    assert "Add level=N" in table.refuses("cast Ann web")
