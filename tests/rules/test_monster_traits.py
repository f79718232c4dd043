"""Reactions, lasting wounds, gazes, constant traits and death throes, on creatures made here."""

import pytest

GOLEM = (
    'add Golem hp=60 type=construct immune=magic abilities="'
    "chilled: on damage with magic fire, magic cold; slowed for 2d6r"
    "| charged: on damage with magic electricity; remove slow; mend 3"
    '| held: on spell with hold person; 4 spell"'
)
OOZE = (
    'add Ooze hp=45 type=ooze abilities="split: on damage with slashing, piercing; '
    'if hp > 10: split"'
)
DEVIL = (
    "add Devil hp=45 attacks='glaive +9 1d10' abilities='infernal wound: on hit; dc 16; "
    '"bleeding", stacks, trait cursed-wound, until healing/aid each turn: bleed 2\''
)
LIZARD = 'abilities="gaze: on exposure; tags gaze; affects not kin; fort 13: petrified for good"'


def effects_on(table, name):
    return [effect.name for effect in table.creature(name).effects]


def test_magical_fire_slows_a_golem_and_common_fire_burns_it(table):
    table.play(GOLEM, "pc Mira hp=9 abilities='blast: resistible; ref 15 half: 6d6 fire'")
    table.play("use Mira blast on=Golem")
    assert (table["Golem"].hp, effects_on(table, "Golem")) == (60, ["slow"])
    table.play("dmg Golem 5 fire")
    assert table["Golem"].hp == 55


def test_lightning_mends_a_golem_and_the_excess_is_temporary(table):
    table.play(GOLEM, "dmg Golem 4", "dmg Golem 9 cold spell", "dmg Golem 20 electricity spell")
    assert (table["Golem"].hp, table["Golem"].temp_hp) == (60, 2)
    assert "slow" not in effects_on(table, "Golem")


def test_a_named_spell_does_what_the_reaction_says(table):
    table.play(GOLEM, "apply hold person Golem dc=15")
    assert table["Golem"].hp == 56


def test_a_reaction_with_no_outcomes_lets_its_spell_through(table):
    table.play(
        'add Wisp hp=40 immune=magic abilities="open: on spell with slow"',
        "apply slow Wisp",
        "apply bane Wisp",
    )
    assert effects_on(table, "Wisp") == ["slow"]


def test_a_cut_splits_an_ooze_until_it_is_too_small(table):
    table.play(OOZE, "dmg Ooze 9 slashing")
    assert [each.hp for each in table.state.creatures.values()] == [22, 22]
    table.play("dmg ooze2 12 bludgeoning", "dmg ooze2 9 piercing")
    assert [each.hp for each in table.state.creatures.values()] == [22, 10]


def test_a_reaction_that_is_used_by_hand_acts_only_on_its_owner(table):
    table.play(OOZE, "pc Rex hp=40")
    assert "only on itself" in table.refuses("use Ooze split on=Rex")
    table.play("use Ooze split")
    assert (table["Ooze"].hp, table["Rex"].hp) == (22, 40)


def test_a_bite_crushes_an_ooze(table):
    table.play(OOZE, "pc Rex hp=9 attacks='bite +5 1d6'", "attack Rex Ooze attack=15 damage=4")
    assert table["Ooze"].hp == 41


def test_a_reaction_does_not_answer_itself(table):
    table.play(
        'add Imp from=- hp=40 abilities="flare: on damage with fire; 3 fire"', "dmg Imp 9 fire"
    )
    assert table["Imp"].hp == 37


def test_a_badger_rages_on_the_turn_after_a_wound(table):
    table.play(
        "pc Ann hp=9",
        'add Badger from=- hp=20 abilities=\'rage: on wound; affects not "rage"; '
        "next-turn: +4 str/con, -2 ac, until fight-end'",
        *("init Ann 30", "init Badger 1", "start", "dmg Badger 1", "dmg Badger 1"),
    )
    assert table["Badger"].str == 10
    table.play("next", "dmg Badger 1", "next", "next")
    assert (table["Badger"].str, effects_on(table, "Badger")) == (14, ["rage"])


def test_an_infernal_wound_bleeds_past_reduction_until_it_is_bound(table):
    table.play("pc Ann hp=50 dr=3/-", DEVIL, "attack Devil Ann attack=15 damage=5", "wait 2r")
    assert table["Ann"].hp == 44
    table.play("aid Ann check=15", "wait 1r", "aid Ann check=16", "wait 3r")
    assert table["Ann"].hp == 42


def test_a_cure_needs_a_caster_level_check_to_close_it(table):
    table.play("pc Ann hp=50", DEVIL, "attack Devil Ann attack=15 damage=9")
    table.play("apply cure light wounds Ann cl=5 check=10 damage=1")
    assert table["Ann"].hp == 41
    table.play("apply cure light wounds Ann cl=5 check=11 damage=1", "wait 3r")
    assert table["Ann"].hp == 47


def test_a_cursed_wound_does_not_heal_by_rest_and_goes_when_it_is_healed(table):
    table.play(
        "pc Ann hp=50 level=5",
        "add Clay hp=9 attacks='slam +9 1d10' "
        "abilities='cursed wound: on hit; dc 26; marked, trait cursed-wound'",
        *("attack Clay Ann attack=15 damage=9", "rest 24h"),
    )
    assert table["Ann"].hp == 41
    table.play("heal Ann 9")
    assert effects_on(table, "Ann") == []


def test_a_gaze_spares_the_blind_and_its_own_kind(table):
    table.play("pc Ann hp=9", "pc Bob hp=9", f"add Lizard x2 hp=9 {LIZARD}", "cond Bob blinded")
    table.play("cond lizard1 stunned", "use lizard1 gaze on=Ann,Bob,lizard2 save=1,1,1")
    stone = [name for name in ("Ann", "Bob", "Lizard 2") if "petrified" in table[name].conditions]
    assert stone == ["Ann"]


def test_a_turn_reminds_the_gm_of_a_gaze(table):
    table.play(f"add Lizard hp=9 {LIZARD}", "pc Seer hp=9", "init Lizard 20 Seer 1")
    assert "use Lizard gaze on=" in table.play("start")


def test_a_constant_trait_comes_and_goes_with_its_ability(table):
    table.play("add Stalker hp=9 abilities='unseen: on always; invisible'")
    assert "invisible" in table["Stalker"].conditions
    table.play("set Stalker ac=12", "set Stalker abilities='unseen: on always; 50% miss'")
    assert effects_on(table, "Stalker") == ["unseen"]
    table.play("set Stalker abilities='unseen: -'")
    assert effects_on(table, "Stalker") == []


def test_blindsight_finds_the_invisible(table):
    table.play(
        "add Stalker hp=9 abilities='unseen: on always; invisible'",
        "add Bat hp=9 senses='blindsight 60 ft' attacks='bite +5 1d4'",
        "attack Bat Stalker attack=15 miss=100 damage=4",
    )
    assert table["Stalker"].hp == 5


def test_a_fiery_body_burns_a_bite_and_not_a_sword(table):
    table.play(
        "add small fire elemental",
        "pc Ann hp=20 attacks='longsword +9 1d8 or bite +9 1d4'",
        "attack Ann small longsword attack=15 damage=1",
    )
    assert table["Ann"].hp == 20
    table.play("attack Ann small bite attack=15 damage=1,3 save=20")
    assert table["Ann"].hp == 17


def test_death_throes_outlast_the_fight_and_come_once(table):
    table.play("pc Ann hp=50", "add Worm hp=9 abilities='throes: on death; 20 cold'", "start")
    assert "use Worm throes on=" in table.play("dmg Worm 30")
    table.play("end", "use Worm throes on=Ann")
    assert table["Ann"].hp == 30
    assert "no use" in table.refuses("use Worm throes on=Ann")
    table.play("start", "end")
    assert len(table.state.creatures) == 1


def test_regeneration_may_need_two_kinds_at_once(table):
    table.play("add Fiend hp=90 regeneration=5/good+silver,fire")
    table.play("dmg Fiend 9 good", "dmg Fiend 7 good silver", "dmg Fiend 3 fire")
    assert (table["Fiend"].hp, table["Fiend"].nonlethal) == (80, 9)


def test_a_good_spell_wounds_a_pit_fiend_for_good(table):
    table.play("add pit fiend", "apply holy smite Pit cl=20 dc=40 sr=20 save=1 damage=20")
    assert (table["Pit Fiend"].hp, table["Pit Fiend"].nonlethal) == (205, 0)


def test_a_burning_body_scorches_whoever_grapples_it_each_round(table):
    table.play("add Imp from=- hp=30 abilities='flames: on grappling; 4 fire'", "pc Ann hp=30")
    table.play("pc Bob hp=30", "init Ann 20", "init Imp 10", "init Bob 5", "start")
    table.play("grapple Ann Imp attack=15 check=19,1", "next")
    assert (table["Ann"].hp, table["Bob"].hp) == (26, 30)
    table.play("next", "next", "release Ann", "next")
    assert table["Ann"].hp == 26


def test_a_constriction_may_deal_the_damage_of_the_limb_that_holds(table):
    table.play(
        "add Squid from=- hp=90 attacks='tentacle +9 7 or arm +9 3' "
        "abilities='grab: on hit; grab | constrict: on grapple; held-damage'",
        "pc Ann hp=30",
        "attack Squid Ann arm attack=15 check=19,1",
    )
    assert table["Ann"].hp == 30 - 3 - 3


def test_a_menace_ends_with_a_hit_on_its_source(table):
    table.play("add Archon hp=30 abilities='menace: -2 ac, until user-hit'", "add Orc from=- hp=30")
    table.play("pc Ann hp=30 attacks='club +5 1'", "use Archon menace on=Ann")
    table.play("attack Ann Orc attack=15", "attack Ann Archon attack=1")
    assert table["Ann"].ac == 8
    table.play("attack Ann Archon attack=15")
    assert table["Ann"].ac == 10


def test_no_gaze_works_on_its_own_kind(table):
    table.play("add Hag x2 hp=9 abilities='glare: on exposure; tags gaze; fort 30: dies'")
    table.play("use hag1 glare on=hag2")
    assert "dead" not in table["Hag 2"].conditions


def test_the_unwarded_have_no_damage_reduction_or_immunity_to_magic(table):
    table.play("add Golem hp=60 dr=10/- immune=magic abilities='soft: on always; trait unwarded'")
    table.play("dmg Golem 5", "apply magic missile Golem cl=1 damage=1")
    assert table["Golem"].hp == 53


def test_a_vampire_that_turns_to_mist_lets_go(table):
    table.play("add vampire", "pc Ann hp=30", "grapple Vampire Ann attack=15 check=19,1")
    table.play("dmg Vampire 99 fire")
    assert "grappling" not in table["Ann"].conditions


@pytest.mark.parametrize("vampire", ["vampire", "vampire spawn", "vampire orc"])
def test_a_vampire_may_stay_mist_by_choice_but_has_two_hours_at_0_hp(table, vampire):
    table.play(f'add Count from="{vampire}"', "use Count gaseous form", "wait 3h")
    assert table["Count"].conditions == ["gaseous"]
    table.play("dmg Count 500 fire", "wait 119m")
    assert "dead" not in table["Count"].conditions
    table.play("wait 1m")
    assert "dead" in table["Count"].conditions


@pytest.mark.parametrize("first", ["note whole", "ability Blob con 4"])
def test_the_halves_of_an_ooze_are_alike(table, first):
    table.play('add Blob hp=60 abilities="split: on damage with slashing; split"', first)
    table.play("set Blob hp=41", "dmg Blob 5 slashing")
    assert [(table[name].hp, table[name].max_hp) for name in ("Blob", "Blob 2")] == [(20, 20)] * 2


def test_healing_that_cannot_work_logs_nothing(table):
    table.play("ally Mender hp=30 fast_healing=2", "dmg Mender 9")
    table.play('add Hex hp=9 abilities="curse: trait cursed-wound"', "use Hex curse on=Mender")
    assert "healing" not in table.play("wait 8h")
    assert "hp" not in table.play("rest 1d Mender")
    assert table["Mender"].hp == 21
