import pytest

from tests.rules.staging import figures


def lose(table, levels=1):
    for _ in range(levels):
        table.play("drain Ann dc=40", "wait 1d save=1")


def sheet(table, name="Ann"):
    return table.creature(name).sheet


def test_hit_points_go_as_recorded_or_else_by_the_average(table):
    table.play('pc Ann 47 class=fighter6 record="6: hp 3"')
    lose(table)
    assert table["Ann"].max_hp == 44
    lose(table)
    assert figures(table["Ann"], "max_hp hp level") == [36, 36, 4]


def test_a_lost_level_lowers_hit_points_only_to_the_new_maximum(table):
    table.play("pc Ann 40 level=5", "dmg Ann 20")
    lose(table)
    assert figures(table["Ann"], "hp max_hp") == [20, 32]


def test_the_latest_class_loses_the_level(table):
    table.play("pc Ann 30 class=fighter2/rogue1 bab=2 fort=3 ref=2 will=0")
    lose(table)
    assert figures(table["Ann"], "bab fort ref will") == [2, 3, 0, 0]
    lose(table)
    assert figures(table["Ann"], "bab fort ref will") == [1, 2, 0, 0]


def test_a_class_taken_up_again_counts_all_its_levels(table):
    table.play("pc Ann 30 class=wizard2/fighter2/wizard1 bab=3 fort=4 ref=1 will=3")
    lose(table)
    assert figures(table["Ann"], "bab fort ref will") == [3, 3, 0, 3]


def test_slots_follow_the_class_table(table):
    table.play('pc Ann 30 class=wizard5 int=16 slots=4/4/3/2 prepared="3: fly, haste"')
    lose(table)
    assert figures(table["Ann"], "slots prepared") == [[4, 4, 3, 0], []]


def test_a_spent_slot_stays_spent_when_a_level_takes_another(table):
    table.play("pc Ann 30 class=sorcerer3 cha=11 slots=6/5", "cast Ann level=1")
    lose(table)
    assert table["Ann"].slots == [6, 3]


def test_a_standing_negative_level_takes_a_new_slot_when_its_own_is_lost(table):
    table.play("pc Ann 30 class=wizard5 int=13 slots=4/3/2/1")
    table.play("drain Ann dc=40", "wait 20h", "drain Ann dc=40", "wait 4h save=1")
    assert figures(table["Ann"], "level negative_levels slots") == [4, 1, [4, 3, 1, 0]]


def test_class_abilities_go(table):
    table.play("pc Ann 60 class=barbarian7 dr=1/-", "pc Bob 9 class=rogue2 traits=evasion")
    table.play("drain party dc=40", "wait 1d save=1,1")
    assert (sheet(table).dr, sheet(table, "Bob").traits) == ((), ())


def test_an_ability_that_another_class_gives_stays(table):
    table.play("pc Ann 30 class=monk3/rogue2 traits=evasion")
    lose(table)
    assert sheet(table).traits == ("evasion",)


def test_the_recorded_ability_gain_skills_and_feats_go(table):
    table.play(
        'pc Ann 40 class=fighter4 str=18 con=14 fort=6 will=3 feats="Dodge,Iron Will"'
        ' skills=climb:7,swim:3 record="4: hp 8, con, Iron Will, swim 2"'
    )
    lose(table)
    assert figures(table["Ann"], "str con max_hp fort will") == [18, 13, 29, 4, 1]
    assert (sheet(table).feats, sheet(table).skills) == (("Dodge",), {"climb": 7, "swim": 1})


@pytest.mark.parametrize(("level", "wisdom", "will"), [(8, 15, 4), (7, 16, 5)])
def test_an_unknown_gain_comes_off_the_highest_score_each_fourth_level(table, level, wisdom, will):
    table.play(f"pc Ann 40 level={level} str=15 wis=16 will=5")
    lose(table)
    assert figures(table["Ann"], "str wis will") == [15, wisdom, will]


def test_unknown_ranks_come_off_the_highest_ranked_skills(table):
    table.play("pc Ann 40 class=fighter5 skills=climb:8,jump:8,swim:2")
    lose(table)
    assert sheet(table).skills == {"climb": 7, "jump": 7, "swim": 2}


def test_what_the_sheet_does_not_hold_becomes_a_checklist(table):
    table.play("pc Ann 40 class=fighter6")
    lose(table)
    assert [item.removeprefix("Level 6: ") for item in table["Ann"].checklist] == [
        "give up a bonus feat",
        "give up the feat taken at that level",
        "take 2 ranks off the highest-ranked skills",
    ]
    table.play("done Ann")
    assert table["Ann"].checklist == []


def test_a_character_with_only_hit_points_and_a_level(table):
    table.play("pc Ann 21 level=3")
    lose(table)
    assert figures(table["Ann"], "level max_hp bab xp") == [2, 14, 0, 2000]
    assert "base attack" in table["Ann"].checklist[0]


@pytest.mark.parametrize(("level", "xp"), [(2, 500), (6, 12_500), (11, 50_000)])
def test_xp_goes_to_the_midpoint_of_the_new_level(table, level, xp):
    table.play(f"pc Ann 90 level={level}")
    lose(table)
    assert table["Ann"].xp == xp


@pytest.mark.parametrize("loss", [["drain Ann dc=40", "wait 1d save=1"], ["dmg Ann 70"]])
def test_the_second_attack_goes_with_base_attack_six(table, loss):
    table.play('pc Ann 50 class=fighter6 bab=6 full_attack="axe +9/+4 1d8"', *loss)
    if "dead" in table["Ann"].conditions:
        table.play("apply raise-dead Ann")
    assert sheet(table).full_attacks[0][0].bonuses == (8,)


def test_the_second_attack_comes_with_base_attack_six(table):
    table.play('pc Ann 50 class=fighter5 bab=5 attacks="axe +8 1d8"', "levelup Ann hp=6")
    assert sheet(table).attacks[0].bonuses == (9, 4)


def test_a_familiar_follows_its_master(table):
    table.play("pc Ann 20 class=wizard5 bab=2")
    table.play("ally Owl hp=10 level=5 int=8 ac=19 bab=2 will=6 familiar_of=Ann")
    lose(table)
    assert figures(table["Owl"], "level max_hp int ac will") == [4, 8, 7, 18, 6]
    lose(table)
    assert figures(table["Owl"], "level bab will") == [3, 1, 5]


def test_a_companion_follows_its_master(table):
    table.play("pc Ann 20 class=druid3")
    table.play("ally Dog hp=26 level=4 str=14 dex=16 con=15 ac=17 bab=3 fort=6 companion_of=Ann")
    lose(table)
    assert figures(table["Dog"], "level max_hp str dex ac bab fort") == [2, 13, 13, 15, 14, 1, 5]


def test_xp_adds_up_and_says_when_a_level_is_due(table):
    table.play("pc Ann 20 level=2")
    assert "enough" not in table.play("xp Ann 1999")
    assert "enough for level 3" in table.play("xp Ann 1")
    assert figures(table["Ann"], "xp level") == [3000, 2]


def test_a_new_level_brings_its_class_s_figures(table):
    table.play("pc Ann 14 class=cleric2 con=12 wis=14 bab=1 fort=4 will=5 slots=4/4")
    table.play("levelup Ann damage=5")
    assert figures(table["Ann"], "level hp max_hp bab ref xp") == [3, 20, 20, 2, 1, 3000]
    assert table["Ann"].slots == [4, 4, 3]


def test_a_gain_in_con_counts_for_the_new_level_too(table):
    table.play("pc Ann 20 class=fighter3 con=13", "levelup Ann ability=con damage=5")
    assert table["Ann"].max_hp == 20 + 3 + 5 + 2


def test_a_level_gained_here_is_lost_by_its_record(table):
    table.play("pc Ann 20 class=fighter3 str=18 dex=13 bab=3")
    before = figures(table["Ann"], "max_hp str dex ac bab ref init")
    table.play('levelup Ann rogue hp=2 ability=dex feats="Improved Initiative"')
    assert figures(table["Ann"], "ac ref init") == [12, 5, 6]
    lose(table)
    assert figures(table["Ann"], "max_hp str dex ac bab ref init") == before
