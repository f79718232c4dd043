"""The steps that every ability takes, each shown with an ability written on the spot."""

from functools import partial

import pytest

from rules import decide
from rules.model.effect import Moment
from rules.table import Deadline, Rank, Rule
from tests.rules.staging import figures, has, lacks, line_up, turns


def duel(table, ability, ann="", *, attack="claw +5 1"):
    table.play(f"pc Ann 60 level=6 {ann}", f'add Imp from=- hp=30 level=4 attacks="{attack}"')
    table.play(f"set Imp abilities=“{ability}”")


@pytest.mark.parametrize(("dice", "strength"), [("attack=15 damage=3", 7), ("attack=1", 10)])
def test_a_hit_harms_a_score(table, dice, strength):
    duel(table, "grin", attack="touch +5 1d6 str")
    table.play(f"attack Imp Ann {dice}")
    assert figures(table["Ann"], "hp str") == [60, strength]


def test_a_critical_hit_doubles_ability_damage_and_not_poison(table):
    duel(table, "venom: on hit; poison 30: 1d2 dex", "str=20", attack="bite +5 1/x3 plus 1d6 str")
    table.refuses("attack Imp Ann attack=20 confirm=20 save=2 damage=12,3")
    table.play("attack Imp Ann attack=20 confirm=20 save=2 damage=12,2")
    assert figures(table["Ann"], "hp str dex") == [57, 8, 8]


@pytest.mark.parametrize("keys", ["type=undead", "immune=critical-hits", "type=plant"])
def test_the_immune_take_no_critical_hit(table, keys):
    duel(table, "grin", keys, attack="claw +5 4")
    table.play("attack Imp Ann attack=20 confirm=20")
    assert table["Ann"].hp == 56


def test_the_incorporeal_touch_each_other(table):
    duel(table, "grin", "subtypes=incorporeal")
    table.play("attack Imp Ann attack=15", "set Imp traits=incorporeal")
    assert table["Ann"].hp == 60
    table.play("attack Imp Ann attack=15 miss=100")
    assert table["Ann"].hp == 59


def test_a_paladin_casts_at_half_her_level(table):
    table.play("pc Ann 60 class=paladin8", "dmg Ann 30")
    table.play("apply cure light wounds Ann by=Ann damage=1")
    assert table["Ann"].hp == 35


def test_stoneskin_stops_ten_a_hit_and_ten_a_level_in_all(table):
    table.play("pc Ann 99 dr=3/-", "apply stoneskin Ann cl=1", "dmg Ann 14", "dmg Ann 5 adamantine")
    assert (table["Ann"].hp, table["Ann"].effects) == (93, ["stoneskin"])
    table.play("dmg Ann 14")
    assert (table["Ann"].hp, table["Ann"].effects) == (85, [])


def test_a_ward_absorbs_before_resistance(table):
    duel(table, "ward: absorb fire, 12 points for 1m", "resist=fire:5")
    table.play("use Imp ward on=Ann", "dmg Ann 20 fire")
    assert (table["Ann"].hp, table["Ann"].effects) == (57, [])


def test_an_area_is_rolled_once_and_recharges(table):
    duel(table, "breath: area; recharge 1d4r; ref 12 half: 2d6 fire")
    table.play("pc Bob 60", "use Imp bre on=party damage=9 save=11,12 duration=2", "wait 1r")
    assert (table["Ann"].hp, table["Bob"].hp) == (51, 56)
    assert "isn't ready" in table.refuses("use Imp breath on=Ann")
    assert "anyway" in table.play("use Imp breath on=Ann anyway damage=2 save=1 duration=1")
    table.play("wait 1r", "use Imp breath Ann damage=2 save=1")
    assert table["Ann"].hp == 47


def test_daily_uses_return_with_rest_and_for_foes_with_time(table):
    duel(table, "jab: 1/day; 1", 'abilities="jab: 1/day; 1"')
    table.play("use Imp jab on=Ann", "use Ann jab on=Imp", "rest 8h")
    assert (table["Ann"].uses, table["Imp"].uses) == ({"jab": 1}, {"jab": 0})
    table.play("wait 16h")
    assert table["Imp"].uses == {"jab": 1}


def test_one_who_saves_is_spared_for_a_day(table):
    duel(table, "stench: immunity on-save; fort 13: sickened for 1m")
    table.play("use Imp stench on=Ann save=20", "wait 23h", "use Imp stench on=Ann save=1")
    assert lacks(table["Ann"], "sickened")
    table.play("wait 1h", "use Imp stench on=Ann save=1")
    assert has(table["Ann"], "sickened")


def test_a_disease_strikes_unsaved_and_ends_with_two_passes_in_a_row(table):
    duel(table, "rot: on hit; disease 12 after 1d: 2 dex")
    table.play("attack Imp Ann attack=15 save=1", "attack Imp Ann attack=15 save=1", "wait 1d")
    assert table["Ann"].dex == 8
    table.play("wait 3d save=20,1,20")
    assert (table["Ann"].dex, has(table["Ann"], "diseased")) == (6, True)
    table.play("wait 1d save=20")
    assert lacks(table["Ann"], "diseased")


def test_missiles_go_to_the_targets_in_turn_and_a_pool_to_the_weakest(table):
    duel(table, "darts: shots 3; 1d4 force | lull: pool 7; asleep for 1m")
    table.play("pc Bob 9 level=2", "use Imp darts on=Ann,Bob damage=8,4", "use Imp lull on=party")
    assert (table["Ann"].hp, table["Bob"].hp) == (52, 5)
    assert (has(table["Ann"], "asleep"), has(table["Bob"], "asleep")) == (False, True)


def test_an_effect_leads_to_the_next(table):
    duel(table, "spray: if hd <= 6: stunned for 1r then: dazzled for 1r else dazed for 1r")
    table.play("use Imp spray on=Ann", "wait 1r")
    assert table["Ann"].conditions == ["dazzled"]


def test_an_effect_can_keep_its_users_time_and_end_with_the_user(table):
    line_up(table, 'set Ann abilities="hex: until user-gone each turn of the user: 1"')
    table.play("use Ann hex on=Bob")
    turns(table, 2)
    assert table["Bob"].hp == 20
    turns(table, 1)
    table.play("remove Ann")
    assert figures(table["Bob"], "hp effects") == [19, []]


def test_a_choice_is_asked_for_unless_only_one_option_fits(table):
    duel(table, "mend: as eyes: remove blinded; as ears: remove deafened")
    table.play("cond Ann blinded,deafened")
    assert "as=eyes|ears" in table.refuses("use Imp mend on=Ann")
    table.play("use Imp mend on=Ann as=ears", "use Imp mend on=Ann")
    assert table["Ann"].conditions == []


def test_a_fortitude_effect_passes_over_the_unliving(table):
    duel(table, "gaze: fort 13: petrified", "type=undead")
    assert "immune" in table.play("use Imp gaze on=Ann save=1")


def test_what_is_struck_strikes_back(table):
    duel(table, "spines: on struck; 3 piercing", 'attacks="fist +9 1 or sling +9 1"')
    table.play("attack Ann Imp sling attack=15", "attack Ann Imp fist attack=15")
    assert table["Ann"].hp == 57


def test_an_ability_that_uses_itself_is_refused(table):
    duel(table, "loop: on hit; use loop")
    assert "without end" in table.refuses("attack Imp Ann attack=15")


def test_notes_decide_nothing(table):
    table.play("pc Ann 60", 'add Cat hp=9 full_attack="2 claws +9 1" notes="Rendezvous at dawn"')
    assert "Rendezvous" not in table.play("full Cat Ann attack=15,15")


def test_an_effects_name_is_no_cause(table):
    table.play("pc Ann 20")
    assert "bleeds" not in table.play("effect Ann bleeding con+4")


def test_a_vampire_is_mist_for_two_hours(table):
    table.play("add vampire", "dmg Vampire 45 fire", "dmg Vampire 9 fire", "wait 119m")
    assert (table["Vampire"].hp, table["Vampire"].conditions) == (0, ["gaseous"])
    table.play("wait 1m")
    assert has(table["Vampire"], "dead")


def test_a_score_that_is_set_carries_through_to_what_is_not_given(table):
    table.play('pc Ann 30 level=3 ac=14 attacks="greataxe +4 1d12"', "dmg Ann 5")
    table.play("set Ann dex=16 con=14 str=14 ref=1")
    assert figures(table["Ann"], "ac init ref fort hp max_hp") == [17, 3, 1, 2, 31, 36]
    assert "greataxe +6 melee (1d12+3)" in table.play("sheet Ann")
    table.play("set Ann con=10")
    assert figures(table["Ann"], "hp max_hp") == [25, 30]


def test_a_caster_is_asked_for_the_casting_ability_when_it_matters(table):
    table.play("pc Ann 9 slots=3/3/3/3", "add Orc from=- hp=9", "cast Ann bless on=Ann")
    assert "casting=" in table.refuses("cast Ann slow on=Orc")
    table.play("dmg Ann 10", "heal Ann 9 spells=10,10,10,10,10,10,10,10,10,10,10")
    assert "casting=" in table.refuses("cast Ann level=1")


def test_the_agenda_asks_a_rule_about_every_creature(table, monkeypatch):
    class Dusk(Rule):
        def deadlines(self, state, creatures):
            def fire(at, who):
                decide.abilities.impose_conditions(at, decide.c.Impose((who,), ("dim",)))

            for who in (each.id for each in creatures if not each.effects):
                yield Deadline(Moment(60), Rank.EFFECT, who, "dusk", partial(fire, who=who))

    monkeypatch.setattr(decide, "RULES", (*decide.RULES, Dusk()))
    table.play("pc Ann 9", "wait 2m")
    assert has(table["Ann"], "dim")


@pytest.mark.parametrize(
    "ability", ["blast: resistible; 5 fire", "blast: past-sr: 5 fire"], ids=["whole", "part"]
)
def test_a_users_own_spell_resistance_does_not_stop_it(table, ability):
    table.play(f'add Hag x2 hp=20 sr=99 abilities="{ability}"', "use h1 blast on=h1,h2")
    assert (table["Hag 1"].hp, table["Hag 2"].hp) == (15, 20)


@pytest.mark.parametrize("harm", ["per hd: 2/level fire", "{as usual: 8 fire; as frost: 8 cold}"])
def test_a_passed_save_for_half_takes_half_of_harm_that_is_measured_or_chosen(table, harm):
    table.play("pc Ann 30 level=4", f'add Imp hp=9 ability="blast: ref 10 half: {harm}"')
    table.play("use Imp blast on=Ann save=20")
    assert table["Ann"].hp == 26
