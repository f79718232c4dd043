from tracker.players.public_log import public_log


def whole_log(table):
    return [line.text for lines in public_log(table.session.journal.history) for line in lines]


def told(table, *commands):
    first = len(table.session.journal.history.entries)
    table.play(*commands)
    return [
        line.text for lines in public_log(table.session.journal.history, first) for line in lines
    ]


def test_a_fight_opens_without_its_title_or_any_initiative(fight):
    assert whole_log(fight) == [
        "Brom joins the party.",
        "Mira joins the party.",
        "A fight begins.",
        "Goblin 1 and 2 appear.",
        "Round 1",
        "Brom's turn.",
    ]


def test_damage_to_a_foe_is_told_only_as_its_word_changes(fight):
    assert told(fight, "dmg g1 3") == ["Goblin 1 is hurt."]
    assert told(fight, "dmg g1 3", "temp g1 5", "heal g1 1") == []
    assert told(fight, "dmg g1 45") == ["Goblin 1 is down."]


def test_a_foes_blow_is_told_in_the_partys_own_numbers(fight):
    assert told(fight, "attack g1 Mira +5 1d8+15 attack=15 damage=5") == [
        "Goblin 1 attacks Mira.",
        "Mira loses 20 hp: 18 to -2.",
        "Mira is dying, unconscious and debilitated.",
    ]


def test_a_hidden_attacker_is_not_named(fight):
    lines = told(fight, "hide g1", "attack g1 Brom +5 1d8 attack=15 damage=5")
    assert lines == ["Brom loses 5 hp: 40 to 35."]


def test_only_say_reaches_the_players(fight):
    lines = told(fight, "note the miller lies", "roll 2d6", "save g1 will 15", "say It rains.")
    assert lines == ["It rains."]


def test_a_foes_spell_is_not_named(fight):
    fight.play("set Mira,g1 magic=prepared casting=int int=16 slots=1/1")
    lines = told(fight, "cast Mira sleep level=1", "cast g1 doom level=1")
    assert lines == ["Mira casts sleep.", "Goblin 1 casts a spell."]


def test_a_public_name_covers_earlier_lines_even_after_the_foe_is_gone(fight):
    fight.play("dmg g1 3", "next", "alias g1 Stranger", "dmg g1 40", "end")
    assert "Stranger is hurt." in whole_log(fight)
    assert "Goblin 1" not in " ".join(whole_log(fight))


def test_hiding_a_foe_takes_it_out_of_earlier_lines(fight):
    fight.play("dmg g1 3", "next", "hide g1")
    assert "Goblin 1" not in " ".join(whole_log(fight))


def test_a_revealed_foe_appears_without_its_past(fight):
    fight.play("add Spy hp=9 hidden", "dmg Spy 1", "alias Spy Shadow")
    fight.play("reveal Spy", "alias Spy")
    assert whole_log(fight)[-3:] == [
        "Brom's turn.",
        "Shadow appears.",
        "Shadow is now known as Spy.",
    ]


def test_time_passing_is_told_with_what_it_did(fight):
    fight.play("dmg Brom 5")
    assert told(fight, "end", "rest 8h") == [
        "The fight is over.",
        "Brom gains 1 hp: 35 to 36.",
        "It is now Day 1, 16:00.",
    ]
