"""Evocations and conjurations that hurt, hinder and heal."""

import pytest

from tests.rules.staging import figures

MIRA = "pc Mira hp=90 class=wizard17 int=20 bab=8 init=30 slots=9/9/9/9/9/9/9/9/9/9"
TOR = "pc Tor hp=90 class=cleric15 wis=20 bab=11 init=30 align=LG domains=good"
FENN = "pc Fenn hp=40 class=druid5 wis=16 bab=3 init=30 slots=9/9/9/9"
THUGS = "add Thug x3 hp=200 level=5"


def hit_points(table):
    return [table[f"Thug {number}"].hp for number in (1, 2, 3)]


@pytest.fixture(autouse=True)
def _no_massive_damage(table):
    table.play("setting massive_damage off")


def test_chain_lightning_arcs_at_half_of_one_roll(table):
    table.play(MIRA, THUGS, "cast Mira chain lightning on=foes damage=61 save=2,2,20")
    assert hit_points(table) == [139, 170, 185]


def test_holy_smite_goes_by_alignment(table):
    table.play(TOR, THUGS, "set thug1 align=CE", "set thug3 align=NG")
    table.play("add Imp hp=200 type=outsider align=LE")
    table.play("cast Tor holy smite on=foes damage=21,40 save=2,2,20")
    assert [*hit_points(table), table["Imp"].hp] == [179, 190, 200, 180]
    assert [table[name].conditions for name in ("Thug 1", "Thug 2")] == [["blinded"], []]


def test_holy_word_banishes_the_extraplanar_at_minus_four(table):
    table.play(TOR, "add Imp hp=90 level=15 align=LE subtypes=extraplanar will=10")
    table.play("cast Tor holy word on=Imp save=15")
    assert "banished" in table["Imp"].effects


def test_a_meteor_that_hits_allows_no_save(table):
    table.play(MIRA, THUGS)
    table.play(
        "cast Mira meteor swarm on=thug1,thug2 attack=15,15,15,1 "
        "damage=2,10,2,10,2,10,10 save=20,20,20,20,2"
    )
    assert hit_points(table) == [200 - 36 - 5, 200 - 25, 200]


def test_prismatic_spray_strikes_twice_on_an_eight(table):
    table.play(MIRA, THUGS, "cast Mira prismatic spray on=thug1,thug2 check=8,1,8,2,5 save=2,20,2")
    assert hit_points(table) == [160, 200, 200]
    assert {"blinded", "petrified"} <= set(table["Thug 2"].conditions)


def test_disintegrate_kills_at_zero(table):
    table.play(MIRA, "add Thug hp=10", "cast Mira disintegrate on=Thug attack=15 save=20 damage=10")
    assert table["Thug"].conditions == ["dead"]


def test_call_lightning_has_a_bolt_a_level_at_its_own_dc(table):
    table.play(FENN, THUGS, "cast Fenn call lightning on=thug1 damage=10 save=15")
    table.play("use Fenn call lightning on=thug2 as=storm damage=30 save=16")
    table.play(*["use Fenn call lightning on=thug3 damage=4 save=2"] * 3)
    assert hit_points(table) == [190, 185, 188]
    assert figures(table["Fenn"], "effects slots") == [[], [9, 9, 9, 8]]


@pytest.mark.parametrize("passing", [["wait 1m"], ["start", *["next"] * 20]])
def test_a_zone_strikes_once_for_each_round_that_it_lasts(table, passing):
    table.play(MIRA, "add Thug hp=200", *passing[:-1][:1])
    table.play("apply acid fog Thug by=Mira cl=3")
    log = table.play(*passing[-20:])
    assert log.count("from acid fog") == 2
    assert table["Thug"].effects == []


def test_a_newcomer_to_a_zone_stays_only_as_long_as_the_spell(table):
    table.play(MIRA, THUGS, "cast Mira fog cloud", "wait 160m", "use Mira fog cloud on=thug1")
    assert table["Thug 1"].effects == ["fog cloud"]
    table.play("wait 10m")
    assert table["Thug 1"].effects == []


def test_nausea_outlasts_the_stinking_cloud(table):
    table.play(MIRA, "add Thug hp=20", "cast Mira stinking cloud on=Thug save=2", "wait 3r")
    table.play("uncond Thug stinking cloud duration=1", "wait 1r")
    assert table["Thug"].conditions == ["nauseated"]
    table.play("wait 1r")
    assert table["Thug"].effects == []


def test_a_wall_of_fire_burns_undead_doubly(table):
    table.play(MIRA, "add Thug hp=200", "add Husk hp=200 type=undead")
    table.play("cast Mira wall of fire on=Thug,Husk damage=3")
    assert (table["Thug"].hp, table["Husk"].hp) == (180, 160)


def test_a_wall_of_thorns_ignores_dexterity(table):
    table.play("add Thug hp=30 ac=18 dex=16", "apply wall of thorns Thug")
    assert table["Thug"].hp == 20


def test_a_spiritual_weapon_swings_more_at_the_foe_that_it_had(table):
    table.play(TOR, "add Thug x3 hp=200 ac=26 dr=10/silver", "start")
    table.play("cast Tor spiritual weapon on=thug1 attack=10 damage=1", "next", "next", "next")
    table.play("next attack=10,15,19 damage=1,1")
    table.play("use Tor spiritual weapon on=thug2", "next", "next", "next")
    assert hit_points(table) == [182, 200, 200]
    table.play("next attack=10,19 damage=1,1")
    assert hit_points(table) == [182, 194, 200]
    assert table["Thug 1"].effects == []
    table.play("uncond Tor spiritual weapon")
    assert table["Thug 2"].effects == []


def test_mages_sword_adds_the_casting_modifier(table):
    table.play(MIRA, "add Thug hp=200 ac=35", "cast Mira mage's sword on=Thug attack=9")
    table.play("use Mira mage's sword on=Thug attack=10 damage=10")
    assert table["Thug"].hp == 187


def test_an_interposing_hand_covers_against_one_foe(table):
    table.play(MIRA, 'add Thug x2 hp=9 attacks="club +0 1d6"')
    table.play("cast Mira interposing hand on=thug1")
    table.play("attack thug1 Mira attack=13 damage=1", "attack thug2 Mira attack=13 damage=2")
    assert table["Mira"].hp == 88


def test_black_tentacles_hold_and_then_crush(table):
    table.play(MIRA, "add Thug hp=200", "cast Mira black tentacles on=Thug")
    assert "grappling" in table["Thug"].conditions
    table.play("wait 1r damage=2")
    assert table["Thug"].hp == 194
    table.play("wait 2m")
    assert table["Thug"].effects == []


def test_a_warm_shield_halves_cold_and_burns_attackers(table):
    table.play(MIRA, 'add Thug hp=30 attacks="club +0 1d6"', "cast Mira fire shield as=warm")
    table.play("dmg Mira 20 cold", "apply cone of cold Mira dc=10 damage=20 save=19")
    table.play("attack Thug Mira attack=15 damage=1,2")
    assert [table["Mira"].hp, table["Thug"].hp] == [79, 13]


def test_glitterdust_shows_the_invisible(table):
    table.play(
        MIRA, "add Thug hp=9", "cond Thug invisible", "cast Mira glitterdust on=Thug save=20"
    )
    assert table["Thug"].conditions == []


def test_a_maze_is_left_by_an_intelligence_check(table):
    table.play(MIRA, "add Thug hp=9 int=12", "cast Mira maze on=Thug", "wait 1r check=18")
    assert table["Thug"].effects == ["maze"]
    table.play("wait 1r check=19")
    assert table["Thug"].effects == []


def test_a_wind_wall_stops_arrows(table):
    table.play(MIRA, 'add Thug hp=9 attacks="longbow +5 ranged 1d8"', "cast Mira wind wall")
    table.play("attack Thug Mira attack=15 damage=4")
    assert table["Mira"].hp == 90


def test_a_delayed_poison_comes_when_the_spell_ends(table):
    table.play(TOR, 'add Adder hp=9 attacks="bite +9 1d2 plus poison" poison="11 1d6 con/1d6 con"')
    table.play("apply delay poison Tor cl=1", "attack Adder Tor attack=15 damage=1", "wait 59m")
    assert table["Tor"].con == 10
    table.play("wait 3m save=1,20 damage=4")
    assert table["Tor"].con == 6


def test_remove_paralysis_gives_two_a_new_save_at_plus_four(table):
    table.play(TOR, "pc Ann 20", "pc Bo 20", "apply slow Ann,Bo dc=15 save=2,2")
    table.play("cast Tor remove paralysis on=Ann,Bo save=11,10")
    assert [table["Ann"].effects, table["Bo"].effects] == [[], ["slow"]]


@pytest.mark.parametrize(
    ("spell", "level"), [("resurrection", 5), ("true resurrection", 6), ("reincarnate", 5)]
)
def test_the_greater_raisings_give_full_health(table, spell, level):
    table.play("pc Ann 48 class=fighter6", "ability Ann str 4", "cond Ann dead")
    table.play(f"apply {spell} Ann")
    ann = table["Ann"]
    assert [ann.level, ann.hp, ann.str] == [level, ann.max_hp, 10]


def test_a_spell_on_a_place_is_timed_on_its_caster(table):
    table.play(MIRA, "cast Mira wall of force", "wait 16r")
    assert table["Mira"].effects == ["wall of force"]
    table.play("wait 1r")
    assert table["Mira"].effects == []


def test_a_web_is_saved_against_before_it_entangles(table):
    table.play("add Thug hp=9", "apply web Thug dc=15 save=15")
    assert figures(table["Thug"], "effects speed") == [["web"], 15]


def test_a_storm_of_vengeance_goes_round_by_round(table):
    table.play(TOR, "add Thug hp=200", "apply storm of vengeance Thug by=Tor save=20")
    table.play("wait 2r damage=3", "use Tor storm bolt on=Thug damage=30 save=2")
    table.play("wait 2r damage=10")
    assert figures(table["Thug"], "hp speed") == [157, 5]


def test_a_hound_that_has_barked_lasts_only_rounds(table):
    table.play(MIRA, "add Thug hp=200", "cast Mira mage's faithful hound", "wait 1h")
    table.play("use Mira mage's faithful hound on=Thug attack=10 damage=2", "wait 17r")
    assert [table["Thug"].hp, table["Mira"].effects] == [195, []]


@pytest.mark.parametrize("spell", ["web", "entangle"])
def test_one_who_is_held_fast_cannot_move_even_when_hasted(table, spell):
    table.play("add Thug hp=9", "apply haste Thug cl=5", f"apply {spell} Thug dc=15 save=2")
    assert table["Thug"].speed == 0


def test_entangle_slows_those_who_save(table):
    table.play("add Thug hp=9", "apply entangle Thug dc=15 save=20")
    assert figures(table["Thug"], "speed dex") == [15, 10]


def test_solid_fog_sets_a_speed_that_haste_does_not_raise(table):
    table.play("add Thug hp=9", "apply solid fog Thug", "apply haste Thug")
    assert table["Thug"].speed == 5


def test_a_stinking_cloud_is_no_poison(table):
    table.play("add Fiend hp=9 immune=poison", "apply stinking cloud Fiend dc=15 save=2")
    assert "nauseated" in table["Fiend"].conditions


@pytest.mark.parametrize("spell", ["sound burst", "greater shout", "holy word"])
def test_silence_stops_all_of_a_sonic_spell(table, spell):
    table.play("add Thug hp=90", "apply silence Thug", f"apply {spell} Thug cl=15")
    assert figures(table["Thug"], "hp effects") == [90, ["silence"]]


def test_a_spiritual_weapon_that_is_resisted_is_gone(table):
    table.play(TOR, "add Fiend hp=40 sr=30", "cast Tor spiritual weapon on=Fiend sr=2")
    assert table["Tor"].effects == table["Fiend"].effects == []


def test_spell_resistance_stops_fireworks_and_not_smoke(table):
    table.play("add Fiend hp=40 sr=30", "apply pyrotechnics Fiend as=fireworks sr=2")
    assert table["Fiend"].effects == []
    table.play("apply pyrotechnics Fiend as=smoke sr=2")
    assert table["Fiend"].str == 6


def test_a_zone_must_find_the_incorporeal_each_round(table):
    table.play("add Haunt hp=40 subtypes=incorporeal", "apply acid fog Haunt miss=90")
    table.play("wait 2r miss=90,10 damage=7,7")
    assert table["Haunt"].hp == 33


def test_spell_resistance_has_one_chance_against_one_casting(table):
    table.play(FENN, "add Fiend x2 hp=40 sr=15")
    table.play("cast Fenn call lightning on=foes sr=10,9 damage=10 save=2")
    table.play("use Fenn call lightning on=foes sr=1,20 damage=10 save=2")
    assert [table["Fiend 1"].hp, table["Fiend 2"].hp] == [20, 40]


def test_spell_penetration_counts_when_a_spell_is_used_again(table):
    table.play(f'{FENN} feats="Spell Penetration"', "add Fiend hp=40 sr=15")
    table.play("cast Fenn call lightning", "use Fenn call lightning on=Fiend sr=8 damage=9 save=2")
    assert table["Fiend"].hp == 31


@pytest.mark.parametrize("spell", ["holy word", "word of chaos"])
def test_a_word_of_power_spares_those_who_cannot_hear(table, spell):
    table.play(THUGS, "cond t1 deafened", "apply silence t2", f"apply {spell} t1-3 cl=15")
    assert ["dead" in table[f"Thug {n}"].conditions for n in (1, 2, 3)] == [False, False, True]


def test_the_faithful_hound_bites_as_a_magic_weapon(table):
    table.play(MIRA, "add Imp hp=30 dr=5/magic", "add Rat hp=30 dr=5/silver")
    table.play("cast Mira faithful hound on=Imp attack=15 damage=7")
    table.play("use Mira mage on=Rat attack=15 damage=7")
    assert (table["Imp"].hp, table["Rat"].hp) == (20, 25)


def test_a_flaming_sphere_burns_one_foe_each_round_until_it_is_moved(table):
    table.play(FENN, "add Thug x2 hp=40", "start")
    table.play("cast Fenn flaming sphere on=t1 damage=7 save=2", "next", "next")
    table.play("next damage=5 save=2", "use Fenn flaming on=t2", "next", "next")
    table.play("next damage=6 save=2")
    assert (table["Thug 1"].hp, table["Thug 2"].hp) == (28, 34)


def test_a_fire_shield_may_be_chosen_by_its_flames(table):
    table.play(MIRA, "cast Mira fire shield energy=fire", "dmg Mira 10 cold")
    assert table["Mira"].hp == 85
