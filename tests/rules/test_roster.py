import pytest

from tests.rules.staging import figures, line_up


def test_a_number_is_not_used_again_while_others_of_the_name_are_present(table):
    table.play("add Thug x2 hp=5", "remove Thug2", "add Thug hp=5")
    assert list(table.now.creatures) == ["Thug 1", "Thug 3"]
    table.play("remove foes", "add Thug x2 hp=5")
    assert list(table.now.creatures) == ["Thug 1", "Thug 2"]


def test_a_name_that_is_taken_or_stands_for_a_group_is_refused(table):
    table.play("pc Ann 9", "pc Bob 9")
    for line in ("pc ann 9", "rename Bob Ann", "pc party 9"):
        table.refuses(line)


def test_rolled_hit_points_are_rolled_for_each(table):
    table.play("add wight x2 hp=roll damage=10,40")
    assert [table[name].max_hp for name in ("Wight 1", "Wight 2")] == [10, 40]


def test_a_prepared_encounter_joins_as_reinforcements(table):
    line_up(table, "plan den Thug x2 5 12")
    table.play("bring den")
    assert table.now.order == ["Ann", "Bob", "Thug 1", "Thug 2", "Cid"]
    table.play("unplan den")
    assert "no encounter" in table.refuses("bring den")


def test_a_familiar_follows_a_renamed_master(table):
    table.play("pc Ann 20 class=wizard3", "ally Owl hp=10 level=3 familiar_of=Ann")
    table.play("rename Ann Una", "levelup Una hp=4")
    assert figures(table["Owl"], "level hp") == [4, 12]


def test_set_overrides_the_running_totals(table):
    table.play("pc Ann 20", "temp Ann 9", "set Ann max_hp=15 nonlethal=4 temp_hp=2")
    assert figures(table["Ann"], "hp nonlethal temp_hp") == [15, 4, 2]


def test_set_overrides_past_the_maximum_and_what_was_spent(table):
    table.play("pc Ann 20 slots=2/2", "cast Ann level=1", "set Ann hp=25 slots=2/2")
    assert (table["Ann"].hp, table["Ann"].max_hp, table["Ann"].slots) == (25, 25, [2, 2])


@pytest.mark.parametrize("verb", ["add", "ally", "plan crypt"])
@pytest.mark.parametrize(("keys", "ac"), [("hp=20", 14), ("20", 14), ("hp=20 from=-", 10)])
def test_keys_change_the_library_creature_of_that_name(table, verb, keys, ac):
    table.play(f"{verb} Ghoul {keys}", *(["bring crypt"] if "plan" in verb else []))
    assert (table["Ghoul"].max_hp, table["Ghoul"].ac) == (20, ac)


def test_hit_points_make_a_new_creature_of_any_other_name(table):
    table.play("add Ghou hp=20", "pc Ghoul hp=20")
    assert table["Ghou"].ac == table["Ghoul"].ac == 10
    assert "hit points" in table.refuses("add wolf from=-")
