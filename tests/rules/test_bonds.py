"""Companions, familiars and special mounts, by their tables."""

import pytest

from tracker.sheets.keys import sheet_values


def lose(table, name):
    table.play(f"drain {name} 1 dc=30", "wait 24h save=1")


def figures(table, name, keys):
    return [getattr(table[name], key) for key in keys.split()]


def test_a_companion_stands_on_its_row_and_moves_with_its_master(table):
    table.play("pc Fern druid 5", "ally Rex from=wolf companion_of=Fern")
    assert figures(table, "Rex", "level max_hp str dex ac bab") == [4, 26, 14, 16, 17, 3]
    table.play("levelup Fern druid hp=5")
    assert figures(table, "Rex", "level hp str dex ac size") == [6, 39, 15, 17, 19, "medium"]


def test_a_companion_has_evasion_from_the_third_level(table):
    table.play("pc Fern druid 3", "ally Rex from=wolf companion_of=Fern")
    table.play("dmg Rex 8 fire ref=5 save=10")
    assert table["Rex"].hp == table["Rex"].max_hp
    lose(table, "Fern")
    table.play("dmg Rex 8 fire ref=5 save=10")
    assert table["Rex"].hp == 13 - 4


@pytest.mark.parametrize(
    ("master", "animal", "hit_dice"),
    [("ranger 6", "wolf", 4), ("druid 7", "dire wolf", 6), ("druid 9", "dire wolf", 8)],
)
def test_a_ranger_and_a_stronger_animal_count_fewer_levels(table, master, animal, hit_dice):
    table.play(f"pc Fern {master}", f'ally Rex from="{animal}" companion_of=Fern')
    assert table["Rex"].level == hit_dice


def test_the_ninth_level_brings_a_second_bite_or_multiattack(table):
    def bonuses(name):
        return [each.bonuses for each in table.creature(name).sheet.full_attacks[0]]

    table.play("pc Fern druid 9", "ally Rex from=wolf companion_of=Fern")
    table.play("ally Brock from=badger companion_of=Fern")
    (claws,), (bite,) = bonuses("Brock")
    assert (bonuses("Rex"), claws - bite) == ([(10, 5)], 2)
    lose(table, "Fern")
    (claws,), (bite,) = bonuses("Brock")
    assert (bonuses("Rex"), claws - bite) == ([(7,)], 5)


def test_a_familiar_takes_its_figures_from_its_master(table):
    table.play("pc Mira wizard 11 hp=40", "ally Toad familiar_of=Mira")
    keys = "level max_hp int ac bab will sr type"
    assert figures(table, "Toad", keys) == [11, 20, 11, 21, 5, 9, 16, "magical beast"]
    lose(table, "Mira")
    assert figures(table, "Toad", keys) == [10, 18, 10, 20, 5, 9, None, "magical beast"]


def test_a_mount_shares_base_saves_and_is_ordinary_below_the_fifth_level(table):
    table.play("pc Ser paladin 5 cha=18 align=LG", 'ally Rex from="heavy warhorse" mount_of=Ser')
    assert figures(table, "Rex", "level str int ac fort") == [6, 19, 6, 18, 8]
    lose(table, "Ser")
    assert figures(table, "Rex", "level str ac max_hp") == [4, 18, 14, 30]


def test_a_level_lost_and_gained_leaves_a_mount_as_it_was(table):
    table.play("pc Ser paladin 15 align=LG", 'ally Rex from="heavy warhorse" mount_of=Ser')
    before = sheet_values(table.creature("Rex").sheet)
    assert (table["Rex"].sr, table["Rex"].uses["command"]) == (20, 7)
    lose(table, "Ser")
    table.play("levelup Ser paladin hp=5")
    assert sheet_values(table.creature("Rex").sheet) == before


def test_a_typed_total_stands(table):
    table.play("pc Fern druid 6", "ally Rex from=wolf companion_of=Fern hp=50 ac=25")
    assert figures(table, "Rex", "level max_hp ac") == [6, 50, 25]


def test_an_animal_that_is_here_already_can_be_bound(table):
    table.play("pc Fern druid 6", "ally Rex from=wolf", "set Rex companion_of=Fern")
    assert figures(table, "Rex", "level hp ac bab fort") == [6, 39, 19, 4, 7]
    assert table.creature("Rex").sheet.attacks[0].bonuses == (7,)


def test_a_master_who_is_not_here_is_refused(table):
    table.play("pc Fern druid 6")
    assert "Fern" in table.refuses("ally Rex from=wolf companion_of=Fren")
    assert "one bond" in table.refuses("ally Rex from=wolf companion_of=Fern mount_of=Fern")
