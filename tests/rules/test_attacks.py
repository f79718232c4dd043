import pytest

from tests.rules.staging import has

ANN = 'pc Ann 30 str=14 dex=14 attacks="sword +5 1d8+2/19-20 or bow +4 ranged 1d8/x3"'
ORC = "add Orc from=- hp=99 ac=16 dex=14"


def dealt(table, line, *before):
    table.play(ANN, ORC, *before, line)
    return 99 - table["Orc"].hp


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("attack=11 damage=4", 6),
        ("attack=10", 0),
        ("attack=9 mod=2 damage=4", 6),
        ("attack=1 mod=30", 0),
        ("attack=20 mod=-30 confirm=19 damage=4", 6),
        ("attack=19 confirm=11 damage=9", 13),
        ("attack=19 confirm=10 damage=4", 6),
        ("attack=19 mod=-9 confirm=20", 0),
        ("bow attack=19 confirm=20 damage=4", 4),
        ("bow attack=20 confirm=12 damage=15", 15),
        ("attack=19 confirm=11 extra=1d6:fire damage=9,6", 19),
        ("attack=11 conceal=20 miss=80 damage=4", 6),
        ("attack=11 conceal=20 miss=81", 0),
    ],
)
def test_hits_threats_and_miss_chances(table, words, damage):
    assert dealt(table, f"attack Ann Orc {words}") == damage


@pytest.mark.parametrize(
    ("condition", "weapon", "needed"),
    [
        ("cond Orc flat-footed", "sword", 9),
        ("cond Orc prone", "sword", 7),
        ("cond Orc prone", "bow", 16),
        ("cond Orc paralyzed", "bow", 5),
        ("cond Ann invisible", "sword", 7),
        ("ability Ann str 4", "sword", 13),
        ("ability Ann str 4", "bow", 12),
        ("ability Ann dex 4", "bow", 14),
        ("apply bless Ann", "sword", 10),
    ],
)
def test_the_roll_needed_has_every_modifier(table, condition, weapon, needed):
    assert dealt(table, f"attack Ann Orc {weapon} attack={needed - 1}", condition) == 0
    table.play(f"attack Ann Orc {weapon} attack={needed}")
    assert table["Orc"].hp < 99


def test_a_touch_attack_ignores_armor(table):
    line = "attack Ann Orc +0 touch 3 attack=12"
    assert dealt(table, line, "apply mage-armor Orc") == 3


def test_str_carries_to_melee_damage_and_a_hit_deals_at_least_one(table):
    assert dealt(table, "attack Ann Orc attack=18 damage=4", "apply bulls-strength Ann") == 8
    table.play("ability Ann str 16", "attack Ann Orc attack=18 damage=1")
    assert table["Orc"].hp == 90


@pytest.mark.parametrize("unseen", ["cond Ann blinded", "apply displacement Orc"])
def test_the_unseen_are_missed_half_the_time(table, unseen):
    assert dealt(table, "attack Ann Orc attack=18 miss=51", unseen) == 0


@pytest.mark.parametrize(
    ("words", "damage"), [("", 0), ("magic miss=51", 0), ("magic miss=50", 5), ("force", 5)]
)
def test_the_incorporeal(table, words, damage):
    line = f"attack Ann Orc +9 5 {words} attack=15"
    assert dealt(table, line, "cond Orc incorporeal") == damage


def test_a_full_attack_makes_every_swing_and_haste_adds_one(table):
    table.play('pc Ann 30 full_attack="axe +9/+4 3 and 2 claws +2 (1)"', ORC)
    table.play("full Ann Orc attack=7,11,14,14")
    assert table["Orc"].hp == 94
    table.play("apply haste Ann", "full Ann Orc attack=6,6,11,2,2")
    assert table["Orc"].hp == 85


def test_a_full_attack_stops_when_the_target_is_dead(table):
    table.play('pc Ann 30 full_attack="axe +9/+4 20"', "add Rat hp=2", "full Ann Rat attack=9,9")
    assert table["Rat"].hp == -18
    assert "dead" in table.refuses("attack Ann Rat")


@pytest.mark.parametrize(("keys", "strength"), [("", 8), ("dr=5/-", 10)])
def test_a_bite_poisons_unless_it_fails_to_wound(table, keys, strength):
    table.play('add Asp hp=4 attacks="bite +5 2 plus poison" poison="DC 12 2 str/2 str"')
    table.play(f"pc Ann 30 {keys}", "attack Asp Ann attack=15 save=2")
    assert table["Ann"].str == strength


@pytest.mark.parametrize("cause", ["cond Ann paralyzed", "ability Ann str 14"])
def test_the_helpless_cannot_attack(table, cause):
    table.play(ANN, ORC, cause)
    assert "helpless" in table.refuses("attack Ann Orc")


def test_a_group_saves_each_with_its_own_bonus(table):
    table.play(
        "pc Ann 9 will=4", "pc Bob 9", "apply bless Bob", "save party will 14 fear save=9,13"
    )
    rolls = table.session.journal.history.entries[-1].events
    assert [roll.passed for roll in rolls] == [False, True]


def test_inflict_spells_hurt_the_living_with_a_save_for_half(table):
    table.play(ORC, "apply inflict-moderate-wounds Orc cl=12 dc=13 save=13 damage=9")
    assert table["Orc"].hp == 90


def test_harm_leaves_one_who_saves_a_hit_point(table):
    table.play("pc Ann 30", "pc Bob 30", "apply harm party cl=11 dc=15 save=15,14")
    assert (table["Ann"].hp, has(table["Bob"], "dead")) == (1, True)


def test_a_sheet_with_no_attacks_strikes_with_base_attack_and_strength(table):
    table.play("pc Ann 30 bab=6 str=14 level=6", "add Shade hp=30 ac=18 drain=1 drain_dc=12")
    table.play("attack Ann Shade attack=9 damage=5", "attack Ann Shade attack=10 damage=5")
    assert table["Shade"].hp == 23
    assert "use dmg" in table.play("attack Shade Ann attack=10")
    assert (table["Ann"].negative_levels, table["Ann"].hp) == (1, 25)


def test_invisibility_ends_with_the_first_attack(table):
    table.play("pc Ann 30 bab=6", "add Orc from=- hp=30 ac=14 dex=14", "apply invisibility Ann")
    log = table.play("full Ann Orc attack=4,12")
    assert ("= 12 vs AC 12, hits" in log, "= 13 vs AC 14, misses" in log) == (True, True)


def test_a_sneak_attack_goes_by_rogue_levels_and_spares_the_undead(table):
    table.play(
        'pc Vex 20 class=rogue5 attacks="rapier +7 1d6"', "add Orc from=- hp=40", "add wight"
    )
    table.play("attack Vex Orc sneak attack=15 damage=2,18")
    assert "immune to sneak" in table.play("attack Vex wight sneak attack=15 damage=2")
    assert (table["Orc"].hp, table["Wight"].hp) == (20, 24)


def test_a_full_attack_stops_when_a_vampire_turns_to_gas(table):
    table.play('pc Brom hp=40 attacks="longsword +9/+4 1d8"', "add Vampire Spawn")
    assert "1 of 2 attacks left" in table.play("full Brom vampire hit=30,30 dealt=45,9")
    assert "out of the fight" in table.play("attack Brom vampire 30 9")


def test_a_grappler_attacks_only_within_the_grapple(table):
    table.play("pc Brom hp=40", "pc Ann hp=20", "add Orc x2 from=- hp=20")
    table.play("grapple Brom o1 attack=15 check=20,1")
    assert "within the grapple" in table.refuses("attack Brom o2 +5 1d3")
    assert "within the grapple" in table.refuses("attack o1 Ann +5 1d3")
    table.play("attack o1 Brom +5 1d3", "attack Ann o1 +5 1d3")


def test_a_monster_that_has_grabbed_one_may_attack_another(table):
    table.play("pc Brom hp=90", "pc Ann hp=90", "add owlbear")
    table.play("attack Owlbear Brom claw attack=15 check=20,1")
    assert "grappling" in table["Brom"].conditions
    assert "-20 on its grapple checks" in table.play("attack Owlbear Ann bite attack=15 damage=1")
    assert table["Ann"].hp < 90
