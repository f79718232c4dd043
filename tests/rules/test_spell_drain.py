import pytest

from rules.spell_drain import drain_dice
from tests.rules.staging import figures, has, lacks, line_up, turns

KAI = "pc Kai 40 level=2 fort=5 control=4 magic=dynamic"


def dc_of(table, cast):
    table.play(f"cast Kai {cast} save=20")
    return table.session.journal.history.entries[-1].events[0].against


def test_the_table_of_drain():
    rows = "1d6 1d8 1d10 2d6 2d8 2d10 4d6 4d8 4d10 8d6 8d8 8d10 16d6 16d8 16d10"
    for lowest, dice in zip(range(20, 95, 5), rows.split(), strict=True):
        assert {str(drain_dice(dc)) for dc in range(lowest, lowest + 5)} == {dice}
    assert [str(drain_dice(dc)) for dc in (-5, 19, 200)] == ["1d4", "1d4", "16d10"]


def test_the_fallback_dcs_by_spell_level(table):
    table.play(KAI)
    dcs = [dc_of(table, f"level={level}") for level in range(10)]
    assert dcs == [15, 20, 25, 30, 34, 38, 42, 45, 48, 51]


def test_a_campaign_s_own_spells_forms_and_fallbacks(table):
    table.play(KAI, "setting spell gale 33", "setting form chalk -2")
    table.play("setting level_dcs 1/2/3/4/5/6/7/8/9/10")
    assert dc_of(table, "gale level=1") == 33
    assert dc_of(table, "gale forms=chalk,incantation mod=1") == 27
    assert dc_of(table, "gale dc=12") == 12
    assert dc_of(table, "level=4") == 5


def test_an_unknown_dc_or_form_is_refused(table):
    table.play(KAI)
    assert "DC" in table.refuses("cast Kai gale")
    assert "incantation" in table.refuses("cast Kai dc=20 forms=incantaton")


def test_the_changed_dc_serves_the_save_the_table_and_control(table):
    table.play(KAI, "pc Bob 9")
    table.refuses("cast Kai dc=25 forms=incantation save=14 drain=7")
    table.play("cast Kai mage armor dc=25 forms=incantation on=Bob save=14 control=6 drain=6")
    assert (table["Kai"].nonlethal, table["Bob"].ac) == (6, 14)


@pytest.mark.parametrize("dice", ["dc=20 save=15", "dc=60 save=20"])
def test_a_pass_costs_nothing_and_needs_no_control(table, dice):
    table.play(KAI, f"cast Kai shield on=Kai {dice} control=1")
    assert figures(table["Kai"], "nonlethal conditions ac") == [0, [], 14]


@pytest.mark.parametrize(("control", "ac"), [(8, 14), (7, 10)])
def test_a_failed_control_check_spoils_the_spell_and_the_drain_applies(table, control, ac):
    table.play(KAI, f"cast Kai shield on=Kai dc=22 save=16 control={control} drain=3")
    assert figures(table["Kai"], "ac nonlethal hp") == [ac, 3, 40]


def test_control_is_a_check_with_no_natural_twenty(table):
    table.play(KAI, "cond Kai shaken", "cast Kai shield on=Kai dc=33 save=19 control=20")
    assert "shield" not in table["Kai"].effects


def test_the_control_dc_is_a_setting(table):
    table.play(KAI, "setting control_offset 0", "cast Kai shield on=Kai dc=22 save=16 control=17")
    assert table["Kai"].ac == 10


@pytest.mark.parametrize(
    ("dice", "tired"), [("dc=25 save=11", False), ("dc=25 save=10", True), ("dc=5 save=1", False)]
)
def test_only_failing_by_ten_tires(table, dice, tired):
    table.play(KAI, f"cast Kai {dice} drain=2")
    assert (table["Kai"].nonlethal, has(table["Kai"], "fatigued")) == (2, tired)


def test_three_steps_knock_out_for_a_round_a_point_and_the_caster_wakes_exhausted(table):
    table.play(KAI, "cast Kai dc=30 save=2 drain=1", "cast Kai dc=30 save=2 drain=1")
    assert table["Kai"].conditions == ["exhausted"]
    table.play("cast Kai dc=30 save=2 drain=7", "wait 6r")
    assert has(table["Kai"], "unconscious")
    table.play("wait 1r")
    assert table["Kai"].conditions == ["exhausted"]


def test_thirty_points_are_three_minutes(table):
    table.play(KAI, "cond Kai exhausted 1r", "cast Kai dc=60 save=2 drain=30", "wait 29r")
    assert has(table["Kai"], "unconscious")
    table.play("wait 1r")
    assert table["Kai"].conditions == ["exhausted"]


def test_in_a_fight_the_caster_wakes_as_a_turn_of_theirs_starts(table):
    line_up(table, KAI, "init Kai 17", "cond Kai exhausted")
    table.play("next", "cast Kai dc=30 save=2 drain=1")
    turns(table, 3)
    assert has(table["Kai"], "unconscious")
    assert (turns(table, 1), lacks(table["Kai"], "unconscious")) == (["Kai"], True)


def test_a_caster_who_passes_out_still_finishes_the_spell(table):
    table.play(KAI, "pc Bob 9", "cond Kai exhausted")
    table.play("cast Kai mage armor on=Bob dc=30 save=2 control=16")
    assert (has(table["Kai"], "unconscious"), table["Bob"].ac) == (True, 14)


def test_the_drain_comes_after_the_spell(table):
    table.play(KAI, "cast Kai heal on=Kai dc=30 save=2 control=16 drain=4")
    assert figures(table["Kai"], "nonlethal conditions") == [4, ["fatigued"]]


def test_curing_does_not_shorten_the_timer_but_the_heal_spell_ends_it(table):
    table.play(KAI, "cond Kai exhausted", "cast Kai dc=30 save=2 drain=9", "heal Kai 20")
    assert (table["Kai"].nonlethal, has(table["Kai"], "unconscious")) == (0, True)
    table.play("apply heal Kai")
    assert table["Kai"].conditions == []


def test_the_caster_wakes_when_timer_and_damage_are_both_over(table):
    table.play(KAI, "dmg Kai 37", "cond Kai exhausted", "cast Kai dc=30 save=2 drain=4", "wait 59m")
    assert has(table["Kai"], "unconscious")
    table.play("wait 1m")
    assert table["Kai"].conditions == ["exhausted"]


def test_drain_is_no_wound(table):
    table.play(f"{KAI} dr=10/-", "temp Kai 5", "cast Kai dc=90 save=2,1 drain=100")
    assert figures(table["Kai"], "hp temp_hp nonlethal depth") == [40, 5, 100, None]
    assert lacks(table["Kai"], "dead", "dying")


@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_lifeless_check_control_and_ignore_the_rest(table, kind):
    table.play(f"{KAI} type={kind}", "cast Kai shield on=Kai dc=30 save=2 control=2")
    assert figures(table["Kai"], "ac nonlethal conditions") == [10, 0, []]


def test_a_caster_with_slots_risks_no_drain(table):
    table.play("pc Kai 40 slots=1", "cast Kai level=0 save=1")
    assert figures(table["Kai"], "slots nonlethal") == [[0], 0]


def test_with_the_system_off_spells_just_work(table):
    table.play(KAI, "setting spell_drain off", "cast Kai shield on=Kai save=1 control=1")
    assert figures(table["Kai"], "ac nonlethal") == [14, 0]
