from fractions import Fraction

import pytest

from tracker.session.hints import hint
from tracker.views.creatures.initiative import summaries
from tracker.views.creatures.party import party_lines
from tracker.views.lines import percent, short_span, span


def preview(table, line):
    return hint(line, table.session.context, table.session.journal.history).text


def test_a_roll_shows_its_arithmetic(table):
    table.play("pc Brom hp=40 level=6 will=3", "drain Brom 2 dc=14", "cond Brom shaken")
    assert table.play("save Brom will 14 save=15") == (
        "Brom, Will save: d20 15 +3 -2 (shaken) -2 (negative level) = 14 vs DC 14, passes."
    )


def test_area_damage_shows_each_targets_sum(table):
    table.play("add Imp hp=30 resist=fire:5", "add Mummy hp=60 vulnerable=fire")
    log = table.play("dmg foes 25 fire ref=15 save=20,2")
    assert "Imp takes 7 damage (25 fire, halved by the save, -5 resistance): 30 → 23." in log
    assert "Mummy takes 37 damage (25 fire, +12 vulnerable): 60 → 23." in log


def test_what_happens_during_a_skip_is_dated(table):
    table.play("pc Ann hp=9", "cond Ann sickened 90m")
    assert table.play("wait 1d").split("\n") == [
        "Waiting for 1 day.",
        "Day 1, 09:30:",
        "Ann is no longer sickened.",
        "It is now Day 2, 08:00.",
    ]


def test_rounds_left_count_the_turns_that_a_condition_will_touch(table):
    table.play("pc Ann 9 20", "pc Bob 9 10", "pc Cid 9 5", "start", "next", "cond Ann dazed 2")
    seen = []
    for _ in range(7):
        seen += map(str, summaries(table.state, [table.creature("Ann")])[0].badges or ["-"])
        table.play("next")
    assert seen == ["dazed 2r", "dazed 2r", "dazed 2r", "dazed 1r", "dazed 1r", "dazed 1r", "-"]


def test_the_party_pane_names_each_threat(table):
    table.play("pc Kai hp=40 level=6 magic=dynamic", "drain Kai 2 dc=14", "dmg Kai 3 nonlethal")
    table.play("cond Kai exhausted", "wait 1r", "dmg Kai 31")
    assert [line.text.strip() for line in party_lines(table.state, table.creature("Kai"))] == [
        "Kai  -1/30  DYING",
        "dead in 9r, survives 61.3%",
        "2 negative levels, dies at 6",
        "DC 14 save in 24h",
        "debilitated: cap 15, rest 24h",
        "3 nonlethal, out cold",
        "exhausted, next: knock-out",
    ]


def test_a_preview_stops_at_the_first_roll(table):
    table.play("add Orc hp=30")
    assert preview(table, "dmg orc 2d6 fire") == "Rolls 2d6: fire damage"
    assert preview(table, "dmg orc 2d6 damage=7").startswith("Orc 30 → 23")


def test_the_preview_of_a_cast_gives_its_odds(table):
    table.play("pc Kai hp=30 fort=6 magic=dynamic control=9")
    assert (
        preview(table, "cast kai dc=26")
        == "DC 26: drains 95%, tires 50%, knocks out 0%, fizzles 28.5%"
    )


def test_odds_of_a_dying_caster_with_a_negative_level(table):
    table.play("pc Mira hp=10 level=3 fort=4 slots=2", "drain Mira 1 dc=14", "dmg Mira 8")
    assert table.play("odds").split("\n") == [
        "Mira: 52.2% to stabilise in time (7 rolls).",
        "Mira: spells lost at depth 3: 0: 70%, 1: 30%.",
        "Mira: levels lost, if Fortitude stays as it is: 0: 35%, 1: 65%.",
    ]


def test_why_shows_each_step_its_end_its_command_and_what_didnt_stack(table):
    table.play("pc Brom hp=40 will=3", "apply heroism Brom cl=4", "effect Brom hymn will+1:morale")
    assert table.play("why Brom will").split("\n") == [
        "Brom's will is 5.",
        "   3  sheet, from #1 pc Brom hp=40 will=3",
        "  +2  heroism (morale), ends in 40m (Day 1, 08:40), from #2 apply heroism Brom cl=4",
        "  +1  hymn (morale), not counted: doesn't stack with heroism, "
        "from #3 effect Brom hymn will+1:morale",
    ]


def test_why_follows_a_number_through_a_score_and_a_condition_to_its_causes(table):
    table.play("pc Brom hp=40 dex=14 ref=3", "cond Brom fatigued 1h", "cond Brom fatigued")
    assert "-3  Dex 8, -6 exhausted" in table.play("why Brom ref")
    for topic in ("ref", "exhausted"):
        log = table.play(f"why Brom {topic}")
        assert "from #2 cond Brom fatigued 1h" in log
        assert "from #3 cond Brom fatigued" in log
    table.play("dmg Brom 41")
    assert "#4 dmg Brom 41\n  Brom takes 41 damage: 40 → -1." in table.play("why Brom dying")


def test_why_takes_a_skill_apart(table):
    table.play('pc Ann elf rogue 6 dex=16 gear="chain shirt" skills="hide 4"', "cond Ann shaken")
    heading, _, *parts = (" ".join(line.split()) for line in table.play("why Ann hide").split("\n"))
    assert heading == "Ann's hide is 3."
    assert parts == ["+4 ranks", "+3 Dex", "-2 armor", "-2 shaken, from #2 cond Ann shaken"]
    assert table.play("why Ann spe").startswith("Ann's speed is 30.")


def test_why_explains_every_number_that_scripts_see(table):
    table.play("pc Mira hp=30 level=5 slots=1/1", "drain Mira 1 dc=14", "dmg Mira 27")
    for field, value in table.now.creatures["Mira"].items():
        if isinstance(value, int):
            assert table.play(f"why Mira {field}").startswith(f"Mira's {field} is {value}.")


def test_a_sheet_shows_the_numbers_in_force_and_the_gms_notes(table):
    table.play('add wight notes="Flees at dawn"', "cond wight prone")
    sheet = table.play("sheet wight")
    for text in ("-1 melee", "Drains 1 level, DC 14", "Con -", "Note: Flees at dawn"):
        assert text in sheet


@pytest.mark.parametrize(
    ("seconds", "short", "full"),
    [
        (6, "1r", "1 round"),
        (60, "10r", "1 minute"),
        (5400, "90m", "1 hour 30 minutes"),
        (86_394, "24h", "23 hours 59 minutes 9 rounds"),
    ],
)
def test_spans(seconds, short, full):
    assert (short_span(seconds), span(seconds)) == (short, full)


def test_only_certainty_reads_as_certain():
    chances = (0, Fraction(1, 10**6), 1 - Fraction(1, 10**6), 1)
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<0.1%", ">99.9%", "100%"]
