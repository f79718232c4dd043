import pytest

from tests.support import Table
from tracker.views.log import narrate

FIGHT = ("pc Brom hp=20", "add Orc from=- hp=30", "init Brom 20 Orc 10", "start")


def test_later_commands_are_decided_again_with_their_own_dice(table):
    table.play(*FIGHT, "dmg Brom 18", "dmg Orc 2d6 damage=11", "dmg Brom 5", "next")
    log = table.play("next stabilise=90", "amend 5 dmg Brom 8")
    assert "Brom: hp -4 → 7" in log
    assert (table["Brom"].conditions, table["Orc"].hp, table.now.round) == ([], 19, 2)


def test_what_no_longer_applies_is_dropped_and_named(table):
    table.play(*FIGHT, "add Imp from=- hp=5", "dmg Imp 2", "dmg Orc 2")
    assert "No longer applies: #6 dmg Imp 2" in table.play("strike 5")
    assert (list(table.now.creatures), table["Orc"].hp) == (["Brom", "Orc"], 28)


def test_a_roll_that_is_newly_needed_is_reported(table):
    table.play(*FIGHT, "dmg Brom 2", "next", "next")
    assert "Needs new dice, rolled by the program: #7 next" in table.play("amend 5 dmg Brom 22")


def test_later_commands_keep_their_targets_when_more_are_added(table):
    table.play("add Rat hp=9", "add Imp from=- hp=9", "dmg Imp 4", "amend 1 add Rat x3 hp=9")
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
    table.play("plan finale Lich from=- hp=70", "start Second", "dmg Brom 2", "end", "dmg Brom 1")
    table.play(f"savefight {tmp_path}/second")
    alone = Table(tmp_path / "second")
    assert (alone["Brom"].hp, len(alone.session.journal.history.entries)) == (7, 4)
    assert b"baron" not in alone.path.read_bytes()
    assert b"Lich" not in alone.path.read_bytes()


# Who is who


def wounds(table):
    return {name: each["max_hp"] - each["hp"] for name, each in table.now.creatures.items()}


@pytest.fixture
def party(tmp_path):
    (path := tmp_path / "p.csv").write_text("Name,HP\nBrom,35\nMira,18\n")
    return path


def test_a_character_keeps_her_own_wounds_when_another_is_amended_away(table, party):
    log = table.play(f"import {party}", "brom -5", "mira -3", "amend 1 pc Mira 18")
    assert wounds(table) == {"Mira": 3}
    assert "No longer applies: #2 brom -5" in log


def test_a_stranger_gets_the_wounds_of_neither(table, party):
    table.play(f"import {party}", "brom -5", "mira -3", "amend 1 pc Zed 18")
    assert wounds(table) == {"Zed": 0}


@pytest.mark.parametrize(
    ("lines", "after"),
    [
        (("pc Bromm 35", "bromm -5", "amend 1 pc Brom 35"), {"Brom": 5}),
        (("add Rat x2 hp=9", "r2 -5", "amend 1 add Bat x2 hp=9"), {"Bat 1": 0, "Bat 2": 5}),
        (("add Rat x3 hp=9", "r1 -1", "r2 -2", 'amend 1 add "Rat 2" hp=9'), {"Rat 2": 2}),
        (("pc Ann 9", "pc Bob 9", "ann -1", "bob -2", "amend 1 pc Bob 9"), {"Bob": 2}),
        (
            ("add Rat hp=9", "add Rat hp=9", '"Rat 2" -4', "amend 1 add Rat x2 hp=9"),
            {"Rat 1": 0, "Rat 2": 0, "Rat 3": 4},
        ),
        (
            (
                "plan a Rat hp=9",
                "plan a Imp from=- hp=9",
                "bring a",
                "rat -1",
                "imp -2",
                "strike 1",
            ),
            {"Imp": 2},
        ),
        (
            (
                "plan a Rat hp=9",
                "plan a Imp from=- hp=9",
                "bring a",
                "imp -2",
                "amend 1 plan a Rat x2 hp=9",
            ),
            {"Rat 1": 0, "Rat 2": 0, "Imp": 2},
        ),
    ],
)
def test_wounds_stay_with_the_creature_that_took_them(table, lines, after):
    table.play(*lines)
    assert wounds(table) == after


# Dice


def test_a_typed_die_that_went_unused_is_there_when_it_is_needed(table):
    table.play(
        "pc Brom 50 ac=20", "add Orc from=- hp=5", "attack orc brom +0 1d40 attack=15 damage=1"
    )
    log = Table(table.path).play("amend 1 pc Brom 50 ac=10")
    assert (Table(table.path)["Brom"].hp, "Needs new dice" in log) == (49, False)


def test_a_die_outlasts_corrections_that_have_no_use_for_it(table):
    table.play("pc Brom 900 ac=10", "add Orc from=- hp=5", "attack orc brom +0 1d800 attack=15")
    hp = table["Brom"].hp
    table.play("amend 1 pc Brom 900 ac=20", "amend 2 add Orc from=- hp=6")
    assert table["Brom"].hp == 900
    assert "Needs new dice" not in table.play("amend 1 pc Brom 900 ac=10")
    assert table["Brom"].hp == hp


def test_an_amended_command_keeps_its_unused_dice_unless_they_are_typed_anew(table):
    table.play(
        "pc Brom 50 ac=20", "add Orc from=- hp=5", "attack orc brom +0 1d40 attack=15 damage=1"
    )
    table.play("amend 3 attack orc brom +5 1d40")
    assert table["Brom"].hp == 49
    table.play("undo", "amend 3 attack orc brom +5 1d40 damage=7")
    assert table["Brom"].hp == 43


def test_a_die_that_is_typed_anew_leaves_the_others_where_they_fell(table):
    table.play("add Rat x2 hp=20", "dmg r1,r2 10 ref=14 save=2,19")
    table.play("amend 2 dmg r1,r2 10 ref=14 save=18")
    assert wounds(table) == {"Rat 1": 5, "Rat 2": 5}


@pytest.mark.parametrize("typed", ["", "damage=41"], ids=["none typed", "one that can't be rolled"])
@pytest.mark.parametrize("amend", ["1 pc Brom 50 ac=10", "3 attack orc brom +5 1d40"])
def test_each_die_that_is_rolled_anew_is_listed_as_it_fell(table, amend, typed):
    table.play(
        "pc Brom 50 ac=20", "add Orc from=- hp=5", f"attack orc brom +0 1d40 attack=15 {typed}"
    )
    log = table.play(f"amend {amend}")
    assert "Needs new dice, rolled by the program: #3 attack" in log
    assert f"(damage={50 - table['Brom'].hp})" in log


# Numbers


def texts(table):
    return [entry.text for entry in table.session.journal.history.entries]


def test_striking_a_note_renumbers_nothing(table):
    table.play("pc Ann 20", "note rain", "ann -1", "ann -2", "strike 2", "strike 3")
    assert table["Ann"].hp == 18
    assert "struck already" in table.refuses("strike 2")
    table.play("amend 1 pc Ann 30")
    assert "struck already" in table.refuses("strike 3")


def test_a_command_that_no_longer_applies_keeps_its_number(table):
    table.play(
        "pc Ann 20", "add Imp from=- hp=5", "imp -1", "ann -2", "ann -4", "strike 2", "strike 4"
    )
    assert (table["Ann"].hp, texts(table)[2]) == (16, "no longer applies: imp -1")


def test_the_mark_of_an_amended_command_outlasts_an_earlier_correction(table):
    table.play("pc Ann 20", "ann -1", "amend 2 ann -2", "amend 1 pc Ann 30")
    history = table.session.journal.history
    told = [line.text for line in narrate(history.state_at(1), history.entries[1].events)]
    assert "Amended; it was: ann -1" in " ".join(told)


def test_the_others_rest_on_when_a_sleeper_is_struck_out(table):
    table.play("pc Ann 20", "pc Bo 20", "ann -5", "rest 8h", "done Bo")
    assert "No longer applies: #5 done Bo" in table.play("strike 2")
    history = table.session.journal.history
    told = [line.text for line in narrate(history.state_at(3), history.entries[3].events)]
    assert table["Ann"].hp == 16
    assert "Ann" in told[0]


@pytest.mark.parametrize(
    "line",
    [
        "cond Ann cursed 3650d",
        "apply bless Ann for=30d",
        "temp Ann 5 30d",
        'set Ann abilities="wasting: marked for 30d every 15d: 1 con"',
    ],
)
def test_a_command_with_a_long_duration_can_be_decided_again(table, line):
    table.play("pc Ann 20", "ann -1", line)
    assert "No longer applies" not in table.play("strike 2")
    assert table["Ann"].hp == 20


def test_a_correction_tells_of_things_in_plain_words(table):
    table.play("pc Ann 20", "give Ann rope x2")
    assert "uses rope 2 → none" in table.play("strike 2")


# One fight on its own


def test_a_saved_fight_holds_the_encounter_that_it_brings_and_no_other(table, tmp_path):
    table.play(
        "pc Brom 20",
        "plan help Imp from=- hp=9",
        "plan finale Lich from=- hp=70",
        "plan redo Hag hp=9",
    )
    table.play("start", "brom -1", "plan help Rat hp=4", "plan later Baron hp=9", "unplan redo")
    table.play(
        "plan redo Bat hp=2", "bring help", "bring redo", "imp -2", "plan help Ghost from=- hp=9"
    )
    table.play("plan oops Kraken hp=9", "strike -1", f"savefight {tmp_path}/fight")
    alone = Table(tmp_path / "fight")
    assert "No longer applies" not in alone.play("amend 3 brom -3")
    assert wounds(alone) == {"Brom": 3, "Imp": 2, "Rat": 0, "Bat": 0}
    saved = alone.path.read_text()
    assert [name for name in ("Lich", "Baron", "Hag", "Ghost", "Kraken") if name in saved] == []
