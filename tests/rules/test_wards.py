"""Wards, and the spells that end or suppress others. The figures are those of the SRD's pages."""

import pytest

MIRA = "pc Mira hp=60 class=wizard17 int=20 bab=8 slots=9/9/9/9/9/9/9/9/9/9"
TOR = "pc Tor hp=80 class=cleric17 wis=20 bab=12 align=LG slots=9/9/9/9/9/9/9/9/9/9"
HEXER = "add Hexer hp=60 class=wizard9 int=18 bab=4 align=CE slots=9/9/9/9/9/9"
BRUTE = 'add Brute hp=90 level=6 ac=10 will=0 fort=0 align=CE attacks="club +5 1d6"'


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(MIRA, TOR, HEXER, BRUTE)


def test_an_area_dispel_ends_one_spell_on_each_the_strongest_first(table):
    table.play("apply shield Hexer cl=3", "apply blur Hexer cl=9", "apply heroism Hexer cl=5")
    table.play("apply blur Brute cl=3")
    table.play("cast Mira dispel magic on=Hexer,Brute check=9,6,4")
    assert table["Hexer"].effects == ["shield", "blur"]
    assert table["Brute"].effects == []


def test_a_dispel_may_name_one_spell(table):
    table.play("apply shield Hexer cl=3", "apply blur Hexer cl=3")
    assert "shield, blur" in table.refuses("cast Mira dispel magic on=Hexer as=haste")
    table.play("cast Mira dispel magic on=Hexer as=blur check=20")
    assert table["Hexer"].effects == ["shield"]


def test_ones_own_spells_need_no_dispel_check(table):
    table.play("cast Mira blur on=Tor", "cast Mira dispel magic on=Tor check=1")
    assert table["Tor"].effects == []


def test_a_curse_yields_only_to_the_greater_dispel(table):
    table.play("apply bestow curse Tor cl=10 as=wis")
    assert "nothing" in table.play("cast Mira dispel magic on=Tor check=20")
    assert table["Tor"].wis == 14
    table.play("cast Mira greater dispel magic on=Tor check=3")
    assert table["Tor"].wis == 14
    table.play("cast Mira greater dispel magic on=Tor check=4")
    assert table["Tor"].wis == 20


def test_break_enchantment_spares_gifts_and_stops_at_15(table):
    table.play("cast Mira heroism on=Mira", "apply charm person Mira cl=10")
    table.play("cast Tor break enchantment on=Mira check=5")
    assert table["Mira"].effects == ["heroism", "charm person"]
    table.play("cast Tor break enchantment on=Mira check=6")
    assert table["Mira"].effects == ["heroism"]


@pytest.mark.parametrize(("level", "left"), [(15, []), (16, ["geas/quest"])])
def test_remove_curse_lifts_a_geas_only_from_two_levels_above(table, level, left):
    table.play(f"apply geas/quest Mira cl={level}", "apply bestow curse Mira as=rolls")
    table.play("cast Tor remove curse on=Mira")
    assert table["Mira"].effects == left


def test_disjunction_ends_every_spell_but_its_casters(table):
    table.play("apply shield Hexer cl=20", "apply shield Mira cl=20", "apply blur Hexer cl=20")
    table.play("cast Mira mage's disjunction on=Hexer,Mira")
    assert (table["Hexer"].effects, table["Mira"].effects) == ([], ["shield"])


def test_the_lesser_globe_stops_level_3_and_only_it_can_be_dispelled(table):
    table.play("apply shield Mira cl=1", "apply lesser globe of invulnerability Mira cl=7")
    table.play("cast Hexer fireball on=Mira damage=20 save=1")
    assert table["Mira"].hp == 60
    table.play("cast Hexer crushing despair on=Mira save=1")
    table.play("cast Hexer dispel magic on=Mira,Tor check=20")
    assert len(table["Mira"].effects) == 3
    table.play("cast Hexer dispel magic on=Mira check=20,20,20")
    assert table["Mira"].effects == ["shield", "crushing despair"]


def test_antimagic_suppresses_spells_while_their_time_runs(table):
    table.play("apply bear's endurance Mira cl=3", "apply shield Mira cl=1")
    table.play("cast Mira antimagic field on=Mira")
    assert (table["Mira"].ac, table["Mira"].hp) == (10, 60)
    table.play("cast Hexer fireball on=Mira damage=20 save=1", "wait 2m")
    assert "antimagic" in table.refuses("cast Mira blur on=Tor")
    assert "takes hold again" in table.play("uncond Mira antimagic field")
    assert (table["Mira"].ac, table["Mira"].hp) == (10, 94)


def test_spell_immunity_names_real_spells_and_a_few(table):
    assert "up to 1" in table.refuses('apply spell immunity Tor cl=7 as="fireball, slow"')
    table.refuses("cast Tor spell immunity on=Tor as=zzz")
    assert "above level 4" in table.refuses('cast Tor spell immunity on=Tor as="cone of cold"')
    table.play('cast Tor spell immunity on=Tor as="fireball, slow"')
    table.play("cast Hexer fireball on=Tor damage=20 save=1")
    table.play("cast Hexer cone of cold on=Tor damage=25 save=1")
    assert table["Tor"].hp == 55


def test_spell_turning_sends_back_targeted_spells_and_no_areas(table):
    table.play("cast Mira spell turning on=Mira damage=1")
    table.play("cast Hexer magic missile on=Mira damage=10")
    assert "6 spell levels left" in table.log
    table.play("cast Hexer fireball on=Mira damage=20 save=1")
    assert (table["Hexer"].hp, table["Mira"].hp) == (45, 40)


def test_sanctuary_takes_one_save_and_ends_with_an_attack(table):
    table.play("cast Tor sanctuary on=Mira", "attack Brute Mira save=15 attack=19 damage=3")
    table.play("attack Brute Mira save=20 attack=19 damage=3")
    table.play("cast Hexer magic missile on=Mira save=2 damage=10")
    assert table["Mira"].hp == 60
    table.play("cast Hexer fireball on=Mira save=1 damage=10")
    table.play("cast Mira magic missile on=Hexer", "attack Brute Mira attack=19 damage=3")
    assert (table["Mira"].hp, table["Brute"].effects) == (47, [])


def test_one_who_saves_against_sanctuary_goes_on_attacking(table):
    table.play("cast Tor sanctuary on=Mira", "attack Brute Mira save=16 attack=19 damage=3")
    table.play("attack Brute Mira save=1 attack=19 damage=3")
    assert table["Mira"].hp == 54


def test_shield_other_splits_what_gets_through(table):
    table.play("cast Tor shield other on=Mira", "apply resist energy Mira energy=fire cl=3")
    table.play("dmg Mira 21 fire")
    assert (table["Mira"].hp, table["Tor"].hp, table["Mira"].ac) == (55, 74, 11)


def test_an_image_has_its_own_ac_and_takes_one_hit(table):
    table.play("apply shield Mira", "apply mirror image Mira cl=3 damage=1")
    table.play("attack Brute Mira miss=34 attack=4")
    assert "1 image left" in table.play("attack Brute Mira miss=34 attack=5")
    table.play("attack Brute Mira miss=50 attack=9 damage=4")
    assert table["Mira"].hp == 56


def test_there_are_at_most_eight_images_and_each_missile_picks(table):
    table.play("cast Mira mirror image on=Mira damage=4")
    table.play("cast Hexer magic missile on=Mira miss=99,99,1,99,1 damage=4")
    assert "5 images left" in table.log
    assert table["Mira"].hp == 54


@pytest.mark.parametrize("illusion", ["blur", "displacement", "mirror image", "invisibility"])
def test_true_seeing_is_not_fooled(table, illusion):
    table.play(f"apply {illusion} Mira", "apply true seeing Brute")
    table.play("attack Brute Mira attack=10 miss=100 damage=4")
    assert table["Mira"].hp == 56


def test_true_strike_serves_one_roll_and_ignores_concealment(table):
    table.play("set Mira ac=26", "apply displacement Mira", "apply true strike Brute")
    table.play("attack Brute Mira attack=2 miss=100 damage=4")
    table.play("attack Brute Mira attack=19 miss=1 damage=4")
    assert (table["Mira"].hp, table["Brute"].effects) == (56, [])


def test_the_wards_against_missiles_do_nothing_in_melee(table):
    table.play('add Archer hp=9 attacks="longbow +5 ranged 1d8"')
    table.play("apply entropic shield Mira", "apply protection from arrows Mira cl=3")
    table.play("attack Archer Mira attack=15 miss=80 damage=8")
    assert "22 points left" in table.log
    assert "misses" in table.play("attack Archer Mira attack=15 miss=81")
    table.play("attack Brute Mira attack=15 miss=100 damage=4")
    assert table["Mira"].hp == 56


def test_protection_from_evil_suspends_a_domination(table):
    table.play("cast Hexer dominate person on=Mira save=1")
    assert "dominate person is suppressed" in table.play("apply protection from evil Mira cl=1")
    assert "dominate person takes hold again" in table.play("wait 1m")


def test_holy_aura_resists_and_blinds_only_the_evil(table):
    table.play("cast Tor holy aura on=Mira", "cast Hexer magic missile on=Mira sr=15 damage=5")
    table.play("apply magic missile Mira by=Tor cl=1 sr=1 damage=1")
    table.play("attack Brute Mira attack=9 damage=3 save=19")
    assert table["Mira"].hp == 55
    assert "blinded" in table["Brute"].conditions


def test_freedom_of_movement_suspends_and_stops_a_hold(table):
    table.play("apply hold person Mira cl=20", "cast Tor freedom of movement on=Mira")
    table.play("cast Hexer hold monster on=Mira save=1")
    assert table["Mira"].conditions == []


def test_remove_fear_suspends_only_the_fear_that_it_finds(table):
    table.play("apply doom Mira cl=20", "cast Tor remove fear on=Mira")
    assert table["Mira"].conditions == []
    table.play("cond Mira shaken 1r")
    assert table["Mira"].conditions == ["shaken"]
    table.play("wait 10m")
    assert table["Mira"].conditions == ["shaken"]


def test_silence_forbids_spoken_spells(table):
    table.play("cast Tor silence on=Hexer save=20", "cast Hexer blur on=Hexer")
    table.play("cast Tor silence on=Hexer as=area")
    assert "silenced" in table.refuses("cast Hexer magic missile on=Mira")
    table.play("cast Hexer invisibility on=Hexer anyway")
    assert "invisible" in table["Hexer"].conditions


def test_a_deafened_caster_loses_one_spell_in_five(table):
    table.play("cond Hexer deafened", "cast Hexer shield on=Hexer miss=81")
    assert (table["Hexer"].ac, table["Hexer"].slots[1]) == (10, 8)
    table.play("cast Hexer shield on=Hexer miss=80")
    assert table["Hexer"].ac == 14


@pytest.mark.parametrize(("save", "sent"), [(19, True), (20, False)])
def test_dismissal_sets_caster_level_against_hit_dice(table, save, sent):
    # DC 19 + 17 - 10.
    table.play("add Fiend hp=50 level=10 will=6 type=outsider subtypes=extraplanar")
    table.play(f"cast Tor dismissal on=Fiend save={save}")
    assert ("banished" in table["Fiend"].effects) == sent


def test_forbiddance_burns_by_the_distance_between_alignments(table):
    table.play("add Friar hp=50 align=LG", "add Monk hp=50 align=LN")
    table.play("cast Tor forbiddance on=Friar,Monk,Brute save=1,1 damage=6,12")
    assert [table[each].hp for each in ("Friar", "Monk", "Brute")] == [50, 44, 78]


def test_mass_invisibility_ends_for_all_when_one_attacks(table):
    table.play("cast Mira mass invisibility on=party", "cast Mira magic missile on=Brute")
    assert table["Tor"].conditions == []


def test_a_spell_that_is_only_partly_turned_shares_its_damage(table):
    table.play("cast Mira spell turning on=Mira damage=1")
    table.play("cast Hexer hold monster on=Mira save=20")
    table.play("cast Hexer phantasmal killer on=Mira save=1,20,1,20 damage=12")
    assert (table["Hexer"].hp, table["Mira"].hp, table["Mira"].effects) == (54, 54, [])


def test_two_turnings_may_jam_each_other(table):
    table.play("apply spell turning Mira,Hexer", "cast Hexer magic missile on=Mira chance=81")
    table.play("cast Hexer magic missile on=Mira damage=5")
    assert table["Mira"].hp == 50


def test_protection_from_evil_bars_a_summoned_bite_until_its_bearer_attacks(table):
    table.play('cast Hexer summon monster I creature="fiendish dire rat"')
    table.play("cast Tor protection from evil on=Mira")
    assert "recoils" in table.play("attack fiendish Mira attack=19")
    table.play("cast Mira ray of frost on=fiendish attack=1")
    table.play("attack fiendish Mira attack=19 damage=2 save=20")
    assert table["Mira"].hp == 58


def test_dispelling_a_summoned_creature_sends_it_away(table):
    table.play('cast Hexer summon monster I creature="fiendish dire rat"')
    table.play("cast Mira dispel magic on=fiendish check=10")
    assert list(table.now.creatures) == ["Mira", "Tor", "Hexer", "Brute"]


def test_a_summoned_creature_winks_out_in_antimagic_and_comes_back(table):
    table.play('cast Hexer summon monster I creature="fiendish dire rat"')
    table.play("cast Mira antimagic field on=Mira,fiendish")
    assert "can't attack" in table.refuses("attack fiendish Mira")
    table.play("dismiss Mira antimagic field", "attack fiendish Mira attack=19 damage=2 save=20")
    assert table["Mira"].hp == 58


def test_a_globe_with_no_target_holds_only_its_caster(table):
    table.play("cast Mira lesser globe")
    assert "shielded" in table.play("apply magic missile Mira cl=1")
    assert table["Tor"].effects == []


def test_silence_with_no_target_silences_nobody(table):
    assert "silenced" not in table.play("cast Tor silence", "cast Tor bless")
    assert table["Mira"].effects == ["bless"]


def test_the_anchored_cannot_teleport(table):
    table.play("cast Mira dimensional anchor on=Hexer attack=15")
    assert "anchored" in table.refuses("cast Hexer dimension door")


def test_death_ward_stops_all_that_negative_energy_does(table):
    table.play("cast Tor death ward on=Mira", "cast Hexer waves of fatigue on=Mira")
    table.play("cast Hexer chill touch on=Mira attack=15 save=1")
    assert (table["Mira"].hp, table["Mira"].str, table["Mira"].conditions) == (60, 10, [])


def test_what_an_instantaneous_spell_leaves_cannot_be_dispelled(table):
    table.play("cast Tor sound burst on=Brute save=1", "cast Mira dispel magic on=Brute check=20")
    assert table["Brute"].conditions == ["stunned"]


def test_one_slain_by_a_death_effect_needs_resurrection(table):
    table.play("cast Mira finger of death on=Hexer save=1")
    assert "resurrection" in table.refuses("cast Tor raise dead on=Hexer")
    table.play("cast Tor resurrection on=Hexer")
    assert "dead" not in table["Hexer"].conditions


def test_resurrection_waits_until_the_risen_undead_is_destroyed(table):
    table.play("drain Brute 6 dc=14", "wait 1d", "rise Brute")
    assert "destroyed first" in table.refuses("cast Tor resurrection on=Brute")
    table.play('dmg "Brute the wight" 40', "cast Tor resurrection on=Brute")
    assert "dead" not in table["Brute"].conditions


def test_a_zone_is_dispelled_by_name_and_not_with_its_casters_wards(table):
    table.play("cast Hexer web on=Tor save=1", "cast Mira dispel magic on=Hexer check=20")
    assert table["Tor"].conditions == ["entangled"]
    table.play("cast Mira dispel magic on=Hexer as=web check=20")
    assert table["Tor"].effects == table["Hexer"].effects == []


def test_false_life_ends_when_it_is_spent(table):
    table.play("cast Mira false life damage=1", "dmg Mira 11")
    assert (table["Mira"].hp, table["Mira"].effects) == (60, [])
