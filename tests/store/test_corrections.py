from tests.support import Table

FIGHT = ("pc Brom hp=20", "add Orc hp=30", "init Brom 20 Orc 10", "start")


def test_later_commands_are_decided_again_with_their_own_dice(table):
    table.play(*FIGHT, "dmg Brom 18", "dmg Orc 2d6 damage=11", "dmg Brom 5", "next")
    log = table.play("next stabilise=90", "amend 5 dmg Brom 8")
    assert "Brom: hp -4 → 7" in log
    assert (table["Brom"].conditions, table["Orc"].hp, table.now.round) == ([], 19, 2)


def test_what_no_longer_applies_is_dropped_and_named(table):
    table.play(*FIGHT, "add Imp hp=5", "dmg Imp 2", "dmg Orc 2")
    assert "No longer applies: #6 dmg Imp 2" in table.play("strike 5")
    assert (list(table.now.creatures), table["Orc"].hp) == (["Brom", "Orc"], 28)


def test_a_roll_that_is_newly_needed_is_reported(table):
    table.play(*FIGHT, "dmg Brom 2", "next", "next")
    assert "Needs new dice, rolled by the program: #7 next" in table.play("amend 5 dmg Brom 22")


def test_later_commands_keep_their_targets_when_more_are_added(table):
    table.play("add Rat hp=9", "add Imp hp=9", "dmg Imp 4", "amend 1 add Rat x3 hp=9")
    assert [each.hp for each in table.state.creatures.values()] == [9, 9, 9, 5]


def test_a_later_override_brings_back_no_old_figure(table):
    table.play("pc Ann hp=9 ac=12", "set Ann will=4", "amend 1 pc Ann hp=9 ac=17")
    assert (table["Ann"].ac, table["Ann"].will) == (17, 4)


def test_one_undo_takes_a_correction_back_even_after_a_restart(table):
    table.play(*FIGHT, "dmg Orc 5", "dmg Orc 1")
    before = table.state
    table.play("strike -2")
    reopened = Table(table.path)
    assert reopened["Orc"].hp == 29
    reopened.play("undo")
    assert reopened.state == before


def test_a_bad_correction_changes_nothing(table):
    table.play(*FIGHT)
    assert "no command 9" in table.refuses("strike 9")
    assert "Nobody is called 'Orc'" in table.refuses("amend 2 dmg Orc 3")
    assert "can't stand in the past" in table.refuses("amend 2 undo")
    assert "No fight is running" in table.refuses("amend 2 next")


def test_a_branch_goes_its_own_way(table, tmp_path):
    table.play(*FIGHT, "dmg Orc 5", "dmg Orc 6", f"branch {tmp_path}/other at=5")
    other = Table(tmp_path / "other")
    other.play("heal Orc 1")
    assert (other["Orc"].hp, Table(table.path)["Orc"].hp) == (26, 19)
    assert "exists already" in table.refuses(f"branch {table.path}")


def test_one_fight_is_saved_with_the_wounds_carried_into_it_and_no_secrets_beyond(table, tmp_path):
    table.play(*FIGHT, "dmg Brom 11", "note the baron did it", "end")
    table.play("plan finale Lich hp=70", "start Second", "dmg Brom 2", "end", "dmg Brom 1")
    table.play(f"savefight {tmp_path}/second")
    alone = Table(tmp_path / "second")
    assert (alone["Brom"].hp, len(alone.session.journal.history.entries)) == (7, 4)
    assert b"baron" not in alone.path.read_bytes()
    assert b"Lich" not in alone.path.read_bytes()
