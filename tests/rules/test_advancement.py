"""More Hit Dice, class levels on monsters, and their challenge ratings."""

import pytest

from tracker.importers.library import Library
from tracker.sheets.keys import sheet_values


def test_a_worg_grows_large_with_its_bite_and_its_trip(table):
    table.play("add Alpha from=worg hd=7")
    alpha, keys = table["Alpha"], sheet_values(table.creature("Alpha").sheet)
    assert (alpha.size, alpha.str, alpha.max_hp, alpha.ac, alpha.cr) == ("large", 25, 66, 14, "4")
    assert keys["attacks"].startswith("bite +13 melee (1d8+10")
    assert "trip 11" in keys["abilities"]


def test_dcs_follow_hit_dice_and_the_score_that_they_go_by():
    basilisk = sheet_values(Library().find("basilisk 12 hd"))["abilities"]
    spider = sheet_values(Library().find("hell hound 10 hd"))["abilities"]
    assert "fort 16" in basilisk  # 13, and 3 for its dice: Charisma doesn't grow.
    assert "ref 18" in spider  # 13, 3 for its dice, and 2 for Constitution
    assert Library().find("wight 8 hd").drain_dc == 16


def test_a_rake_and_a_squeeze_grow_too():
    assert "+10 melee (1d4+2)" in sheet_values(Library().find("lion 9 hd"))["abilities"]
    assert "1d4+10" in sheet_values(Library().find("constrictor snake 6 hd"))["abilities"]


def test_a_template_goes_by_the_new_hit_dice(table):
    table.play("add fiendish wolf hd=4")
    assert (table["Fiendish Wolf"].sr, table["Fiendish Wolf"].size) == (9, "large")


def test_hit_dice_are_only_added(table):
    assert "only adds" in table.refuses("add ogre hd=2")


@pytest.mark.parametrize(
    ("keys", "rating"),
    [
        ("class=fighter3", "3"),
        ("class=warrior1", "1/2"),
        ("class=warrior3/fighter2", "4"),
        ("class=fighter3 cr=9", "9"),
        ("race=goblin class=adept3", "1"),
        ("from=goblin class=rogue3", "3"),
        ("from=kobold class=warrior2", "1/3"),
        ("from=ogre class=barbarian4", "7"),
        ("from=ogre class=cleric6", "7"),
        ("from=ogre class=warrior6", "6"),
        ("from=vampire class=fighter7", "9"),
        ('from="adult red dragon" class=sorcerer2', "17"),
    ],
)
def test_class_levels_give_a_rating(table, keys, rating):
    table.play(f"add Boss {keys}")
    assert table["Boss"].cr == rating
