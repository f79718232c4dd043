from contextlib import suppress
from random import Random

import pytest

from rules.refusal import Refusal
from tests.random_play import OPENING, random_line
from tracker.export import WRITERS, recap_of
from tracker.export.wording import summary
from tracker.store.journal import Journal
from tracker.views.lines import Line
from tracker.views.log import narrate


def sums(tallies):
    return {each.last.name: (each.dealt, each.taken, each.healed) for each in tallies}


def highlights(part):
    return [(each.when.round, each.kind, each.text) for each in part.highlights]


def open_texts(recap):
    return [f"{each.name}: {each.text}" for each in recap.still_open]


def test_damage_goes_to_its_named_dealer_or_else_to_whose_turn_it_is(fight, recap):
    fight.play("dmg Orc 7", "dmg Orc 3 by=Mira", "next", "dmg Brom 5", "dmg Mira 4 nonlethal")
    assert sums(recap(fight=1).parts[0].tallies) == {
        "Brom": (7, 5, 0),
        "Mira": (3, 4, 0),
        "Orc": (9, 10, 0),
    }


def test_nobody_deals_bleeding_ongoing_damage_exertion_or_a_blow_on_ones_own_turn(fight, recap):
    fight.play("dmg Brom 40", "exert Brom", "ongoing Orc 2 acid 3r", "next", "next")
    fight.play("next stabilise=99")
    assert sums(recap(fight=1).parts[0].tallies) == {
        "Brom": (0, 42, 0),
        "Mira": (0, 0, 0),
        "Orc": (0, 2, 0),
    }


def test_spell_drain_is_taken_and_can_knock_out(fight, recap):
    fight.play("set Mira magic=dynamic", "dmg Mira 15 by=Orc")
    fight.play("cast Mira dc=20 save=15 control=20 drain=5")
    part = recap(fight=1).parts[0]
    assert sums(part.tallies) == {"Brom": (0, 0, 0), "Mira": (0, 20, 0), "Orc": (15, 0, 0)}
    assert highlights(part) == [(1, "knock-out", "Mira is knocked out.")]


def test_temporary_hp_count_as_taken_and_only_hp_regained_as_healed(fight, recap):
    fight.play("temp Mira 5", "dmg Mira 8", "heal Mira 20")
    assert sums(recap(fight=1).parts[0].tallies)["Mira"] == (0, 8, 3)


def test_levels_constitution_and_overrides_are_neither_damage_nor_healing(fight, recap):
    fight.play("drain Mira dc=14", "ability Mira con 2", "set Orc hp=3", "set Orc hp=9")
    assert set(sums(recap(fight=1).parts[0].tallies).values()) == {(0, 0, 0)}


def test_turning_points_name_their_round(fight, recap):
    fight.play("drain Brom 2 by=Orc", "next", "dmg Mira 20", "next stabilise=1", "next")
    fight.play("dmg Orc 45", "dmg Brom 31 nonlethal")
    assert highlights(recap(fight=1).parts[0]) == [
        (1, "drain", "Brom takes 2 negative levels (Orc)."),
        (1, "fall", "Mira falls to -2 hp."),
        (2, "fall", "Orc falls to -5 hp."),  # It had fed on the drain.
        (2, "knock-out", "Brom is knocked out."),
    ]


def test_a_killing_blow_is_a_death_and_not_also_a_fall(fight, recap):
    fight.play("dmg Mira 30", "set Mira hp=1")
    assert highlights(recap(fight=1).parts[0]) == [
        (1, "death", "Mira is dead (-12 hp)."),
        (1, "revival", "Mira lives again."),
    ]


def test_the_defeated_are_foes_left_down_and_each_counts_once(fight, recap):
    fight.play(
        "add Imp from=- hp=5", "add Rat hp=2 cr=1/8", "dmg Orc 38", "dmg Rat 20", "remove Imp"
    )
    fight.play("end", "dmg Orc 5")
    assert [[(f.name, f.status, f.cr) for f in part.defeated] for part in recap().parts] == [
        [],
        [("Orc", "dying", "1/2"), ("Rat", "dead", "1/8")],
        [],
    ]


def test_a_campaign_is_its_fights_and_the_times_between(fight, recap):
    fight.play("dmg Orc 45", "dmg Mira 6", "end", "rest 8h", "note Dawn.", "start", "dmg Mira 1")
    whole = recap()
    assert [(part.title, part.fight, part.running) for part in whole.parts] == [
        ("Opening", None, False),
        ("Ambush", 1, False),
        ("Between fights", None, False),
        ("Fight 2", 2, True),
    ]
    assert [(n.when.date, n.text) for n in whole.parts[2].notes] == [("Day 1, 16:00", "Dawn.")]
    assert sums(whole.totals)["Mira"][1:] == (7, 5)


def test_the_log_is_cut_where_the_round_turns(fight, recap):
    fight.play("next", "next", "next")
    _, first, second = recap(fight=1).parts[0].log
    assert [line.text for line in first.lines] == ["Brom's turn.", "Orc's turn.", "Mira's turn."]
    assert (second.when.round, second.lines) == (2, [Line("Brom's turn.", "turn")])


def test_only_standing_commands_count(fight, recap):
    fight.play("dmg Orc 18", "amend -1 dmg Orc 8", "dmg Orc 5", "undo")
    assert sums(recap(fight=1).parts[0].tallies)["Orc"] == (0, 8, 0)


def test_what_is_open_is_as_of_the_end_of_what_is_exported(fight, recap):
    fight.play("drain Brom 2 dc=14", "dmg Mira 20", "heal Mira 4", "dmg Orc 45", "end")
    fight.play("rest 24h save=20,1")
    assert open_texts(recap(fight=1)) == [
        "Brom: 2 negative levels: Fortitude DC 14 for each on Day 2, 08:00.",
        "Mira: Debilitated: healing stops at 9 hp; needs 1 day of rest.",
    ]
    lost, *checklist = open_texts(recap())
    assert lost == "Brom: Lost level 6 (fighter) on Day 2, 08:00, not yet restored."
    assert checklist == [f"Brom: To do: {item}." for item in fight.creature("Brom").checklist]
    assert checklist


def test_risings_and_conditions_are_open(fight, recap):
    fight.play("drain Mira 5 dc=14", "cond Brom fatigued", "cond Brom fatigued", "cond Brom cursed")
    assert open_texts(recap()) == [
        "Brom: Cursed.",
        "Brom: Exhausted.",
        "Mira: Dead since Day 1, 08:00 (energy drain).",
        "Mira: Rises as a wight on Day 1, 20:00.",
    ]


def test_a_saved_fight_has_the_same_figures(fight, recap, tmp_path):
    fight.play("dmg Orc 7", "next", "dmg Brom 5", f"savefight {tmp_path / 'one.jsonl'}")
    saved = recap_of(Journal.open(tmp_path / "one.jsonl").history, fight=1)
    assert saved.parts[0].tallies == recap(fight=1).parts[0].tallies


@pytest.mark.parametrize("seed", range(4))
def test_any_campaign_exports_whole(table, recap, exported, seed):
    random = Random(seed)
    table.play(*OPENING)
    for _ in range(200):
        with suppress(Refusal):
            table.session.run(random_line(random, table.state))
    history, whole = table.session.journal.history, recap()

    told = [line for part in whole.parts for passage in part.log for line in passage.lines]
    assert told == [
        line
        for count, entry in enumerate(history.entries)
        for line in narrate(history.state_at(count), entry.events)
        if not (line.tone == "heading" and line.text.startswith(("Round ", "Surprise round")))
    ]
    hp_now = {each.name: each.hp for each in table.state.party}
    assert hp_now.items() <= {(t.last.name, t.last.hit_points.hp) for t in whole.totals}
    for part in whole.parts:
        assert sum(t.dealt for t in part.tallies) <= sum(t.taken for t in part.tallies)
        assert not part.fight or recap(fight=part.fight).parts == [part]
    for file_format in WRITERS:
        assert exported(file_format)
        assert exported(file_format, players=True)


def test_nobody_is_credited_with_plain_damage_to_several_or_to_a_friend(fight, recap):
    fight.play("add Imp from=- hp=50", "foes -4", "dmg Mira 2")
    assert [each.dealt for each in recap(fight=1).parts[0].tallies] == [0, 0, 0, 0]


def test_the_recap_counts_rounds_as_end_does(table):
    table.play("pc Ann 9 20", "add Orc 9 10", "start surprise=Orc", "next", "next", "next")
    assert "ends after 2 rounds" in table.play("end")
    (part,) = recap_of(table.session.journal.history, fight=1).parts
    assert summary(part).endswith("2 rounds")
