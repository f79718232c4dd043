"""What weapons, armor and magic items do in play."""

import pytest


@pytest.fixture
def fight(table):
    table.play(
        "pc Brom hp=60 level=8 bab=8 str=16 dex=10 ac=10 align=LG",
        "pc Mira hp=30 class=wizard5 int=18 slots=4/4/3/2",
        'add Orc hp=100 level=6 ac=10 attacks="axe +5 1d8+2"',
        "add Bones hp=100 level=6 ac=10 type=undead align=NE",
    )
    return table


def test_ammunition_is_counted_only_once_it_is_given(fight):
    fight.play("give Brom longbow", "full Brom Orc attack=10,10 damage=1,1", "give Brom 3 arrows")
    fight.play("full Brom Orc attack=10,1 damage=1", "attack Brom Orc attack=1")
    assert fight["Brom"].uses == {"arrows": 0}
    assert "too few arrows" in fight.refuses("attack Brom Orc")


def test_only_the_better_of_a_bow_s_and_an_arrow_s_enhancement_counts(fight):
    fight.play("give Brom +1 longbow", "give Brom +3 flaming arrows x2", "set Orc ac=21")
    fight.play("attack Brom Orc attack=9", "attack Brom Orc attack=10 damage=4,2")
    assert fight["Orc"].hp == 91


def test_a_slaying_arrow_waits_until_it_is_readied_and_then_is_gone(fight):
    fight.play("give Brom longbow", "give Brom arrows x5", "give Brom slaying arrow (undead)")
    fight.play("attack Brom Bones attack=10 damage=1 save=1", "wear Brom slaying")
    assert fight["Bones"].hp == 99
    fight.play("attack Brom Bones attack=10 damage=1 save=1", "attack Brom Orc attack=1")
    assert "dead" in fight["Bones"].conditions
    assert fight["Brom"].uses == {"arrows": 3}


def test_a_double_weapon_fights_as_a_one_handed_and_a_light_one(table):
    table.play(
        'pc Lin hp=20 bab=2 str=18 feats="Two-Weapon Fighting,Power Attack"',
        "give Lin quarterstaff",
        "add Post hp=50 ac=13",
    )
    table.play("full Lin Post quarterstaff and quarterstaff pa=1 attack=10,10 damage=1,1")
    assert table["Post"].hp == 50 - (1 + 4 + 1) - (1 + 2)


def test_a_rapier_gains_nothing_from_a_second_hand(fight):
    fight.play("give Brom rapier", "attack Brom Orc two-handed attack=10 damage=1")
    assert fight["Orc"].hp == 96


def test_a_shield_attacks_only_when_it_is_named(fight):
    fight.play("give Brom +2 bashing heavy steel shield", "give Brom club")
    fight.play("attack Brom Orc attack=10 damage=1", "attack Brom Orc shield attack=10 damage=8")
    assert fight["Orc"].hp == 100 - 4 - 12


def test_a_crossbow_shoots_once_in_a_full_attack(fight):
    fight.play("give Brom light crossbow", "full Brom Orc attack=15,15 damage=2,2")
    assert fight["Orc"].hp == 98


def test_a_burst_comes_with_a_critical_hit_even_on_the_immune(fight):
    fight.play("give Brom flame tongue", "attack Brom Bones attack=19 confirm=19 damage=4,3,10")
    assert fight["Bones"].hp == 100 - 8 - 3 - 10


def test_a_sun_blade_doubles_against_undead_and_is_keener_against_evil(fight):
    fight.play("give Brom sun blade", "attack Brom Bones attack=10 damage=2")
    assert fight["Bones"].hp == 100 - 2 - 2 * (3 + 4)


def test_an_oathbow_is_for_its_sworn_enemy(fight):
    fight.play("give Brom oathbow", "use Brom oathbow on=Orc")
    fight.play("attack Brom Orc attack=10 damage=1,2", "attack Brom Bones attack=10 damage=1")
    assert (fight["Orc"].hp, fight["Bones"].hp) == (100 - 1 - 2 - 5 - 2, 100 - 1 - 2)


def test_a_dwarven_thrower_is_thrown_only_by_a_dwarf(fight):
    fight.play("pc Dorn hp=20 subtypes=dwarf", "give Dorn dwarven thrower", "set Orc type=giant")
    fight.play("attack Dorn Orc range=20 attack=15 damage=1,2,3")
    assert fight["Orc"].hp == 100 - 4 - 2 - 3


def test_a_nine_lives_stealer_keeps_its_use_when_the_victim_saves(fight):
    fight.play("set Brom align=N", "give Brom nine lives stealer")
    fight.play("attack Brom Orc attack=19 confirm=19 damage=2 save=20")
    assert fight["Brom"].uses == {"nine lives stealer": 9}
    fight.play("attack Brom Orc attack=19 confirm=19 damage=2 save=1")
    assert fight["Brom"].uses == {"nine lives stealer": 8}
    assert "dead" in fight["Orc"].conditions


def test_a_sword_of_life_stealing_takes_one_level_and_feeds_its_own_amount(fight):
    fight.play("give Brom sword of life stealing")
    fight.play("attack Brom Orc attack=19 confirm=19 damage=2,3")
    assert (fight["Orc"].negative_levels, fight["Brom"].temp_hp) == (1, 3)


def test_a_burden_outlasts_restoration_and_goes_with_the_weapon(fight):
    fight.play("give Brom +1 unholy club", "apply restoration Brom", "wait 2d")
    assert (fight["Brom"].negative_levels, fight["Brom"].level) == (1, 8)
    fight.play("stow Brom club")
    assert (fight["Brom"].negative_levels, fight["Brom"].hp) == (0, 60)


def test_a_typed_named_weapon_brings_its_powers_until_it_is_replaced(table):
    table.play('pc Ann hp=20 level=4 align=CE attacks="sun blade +6 1d10+2/19-20"')
    assert table["Ann"].negative_levels == 1
    table.play('set Ann attacks="club +3 1d6"')
    assert (table["Ann"].negative_levels, table["Ann"].gear) == (0, [])


def test_a_defending_weapon_moves_its_bonus_for_a_round(fight):
    fight.play("give Brom +3 defending club", "use Brom defending 2")
    fight.play("attack Brom Orc attack=10 damage=1")
    assert (fight["Brom"].ac, fight["Orc"].hp) == (12, 95)


def test_fortification_stops_a_sneak_attack(fight):
    fight.play("give Brom +1 padded armor of heavy fortification", "add Cur hp=9 class=rogue3")
    fight.play("attack Cur Brom +9 1d4 flank attack=15 damage=2,12")
    assert fight["Brom"].hp == 58


def test_boots_of_speed_spend_only_the_rounds_that_they_run(fight):
    fight.play("give Brom boots of speed", "use Brom boots", "wait 4r", "uncond Brom haste")
    assert fight["Brom"].uses == {"boots of speed": 6}
    fight.play("use Brom boots", "wait 5r")
    assert fight["Brom"].speed == 60
    fight.play("wait 1r")
    assert (fight["Brom"].speed, fight["Brom"].uses) == (30, {"boots of speed": 0})


def test_taking_the_boots_off_ends_their_haste_and_keeps_the_count(fight):
    fight.play("give Brom boots of speed", "use Brom boots", "wait 4r", "stow Brom boots")
    assert fight["Brom"].speed == 30
    fight.play("wear Brom boots")
    assert fight["Brom"].uses == {"boots of speed": 6}


def test_a_staff_has_the_higher_caster_level_and_its_own_heightening(table):
    table.play("pc Odo hp=50 class=wizard10 int=18", "add Orc hp=90 ref=0")
    table.play("give Odo staff of fire", "use Odo staff fireball on=Orc damage=60 save=17")
    table.play("give Odo staff of power", "use Odo power fireball on=Orc damage=10 save=18")
    assert table["Orc"].hp == 90 - 30 - 10


def test_the_power_that_is_typed_to_its_end_is_meant(fight):
    fight.play("give Mira staff of defense", "use Mira staff shield")
    assert fight["Mira"].effects == ["shield"]


def test_a_lesser_rod_refuses_a_higher_spell(table):
    table.play('pc Odo hp=50 class=wizard9 int=18 feats="Scribe Scroll"', "add Orc hp=90")
    table.play("give Odo lesser metamagic rod of maximize")
    assert "up to level 3" in table.refuses("cast Odo cone of cold meta=maximize on=Orc")
    table.play("cast Odo fireball meta=maximize on=Orc save=1")
    assert table["Orc"].hp == 36 or "dead" in table["Orc"].conditions


def test_two_pearls_bring_back_two_spells_and_only_those_cast(fight):
    fight.play("give Mira 2 pearl of power (1st)")
    assert "cast no" in fight.refuses("use Mira pearl")
    fight.play("cast Mira shield", "cast Mira shield", "use Mira pearl", "use Mira pearl")
    assert fight["Mira"].slots == [4, 4, 3, 2]


def test_armor_spoils_only_an_arcane_spell_with_gestures(fight):
    fight.play("give Mira chain shirt", "give Mira buckler", "pc Jo hp=9 class=cleric1 wis=12")
    fight.play("give Jo full plate", "cast Jo bless chance=1", "cast Mira shield chance=25")
    fight.play("cast Mira blur chance=1")
    assert fight["Mira"].effects == ["bless", "blur"]


def test_a_scarab_spends_one_charge_an_attack_and_crumbles(fight):
    fight.play("give Brom scarab of protection charges=3", "drain Brom 3 dc=20")
    fight.play("apply finger of death Brom dc=40 cl=13 sr=1")
    assert fight["Brom"].uses == {"scarab of protection": 2}
    fight.play("apply finger of death Brom dc=40 cl=13 sr=20")
    fight.play("apply inflict light wounds Brom cl=13 sr=20")
    assert (fight["Brom"].hp, fight["Brom"].gear, fight["Brom"].sr) == (60, [], None)


def test_a_brooch_takes_missiles_until_it_melts(fight):
    fight.play("give Orc brooch of shielding charges=10", "cast Mira magic missile on=Orc damage=4")
    assert (fight["Orc"].hp, fight["Orc"].uses) == (100, {"brooch of shielding": 3})
    fight.play("dmg Orc 5 force", "cast Mira magic missile on=Orc damage=4")
    assert (fight["Orc"].hp, fight["Orc"].gear) == (91, [])


def test_a_frost_brand_takes_ten_fire_a_round(fight):
    fight.play("give Brom frost brand", "dmg Brom 7 fire", "dmg Brom 7 fire", "wait 1r")
    fight.play("dmg Brom 7 fire")
    assert fight["Brom"].hp == 56


def test_a_rod_of_absorption_takes_a_ray_and_no_area(fight):
    fight.play("give Orc rod of absorption", "cast Mira scorching ray on=Orc attack=19 damage=8")
    fight.play("cast Mira fireball on=Orc damage=10 save=1")
    assert (fight["Orc"].hp, fight["Orc"].uses) == (90, {"rod of absorption": 48})


def test_a_ring_regenerates_only_what_was_suffered_while_it_was_worn(fight):
    fight.play("dmg Brom 20", "give Brom ring of regeneration", "dmg Brom 10", "wait 5h")
    assert (fight["Brom"].hp, fight["Brom"].effects) == (40, [])
    fight.play("dmg Brom 12 nonlethal", "wait 10m")
    assert fight["Brom"].nonlethal == 0


def test_a_periapt_doubles_the_healing_of_rest(fight):
    fight.play("give Brom periapt of wound closure", "dmg Brom 30", "rest 8h")
    assert fight["Brom"].hp == 46


def test_a_tome_raises_a_score_for_good_and_is_used_up(fight):
    fight.play("give Brom manual of bodily health +2", "use Brom manual")
    assert (fight["Brom"].con, fight["Brom"].hp, fight["Brom"].gear) == (12, 68, [])


def test_a_rod_of_wonder_goes_by_its_table(fight):
    fight.play("give Mira rod of wonder", "use Mira rod on=Orc chance=70 damage=12 save=1")
    assert fight["Orc"].hp == 88


def test_a_figurine_brings_its_creature(fight):
    fight.play("give Mira golden lions", "use Mira lions", "give Mira rust bag of tricks")
    fight.play("use Mira bag wolf")
    assert {"Lion 1", "Lion 2", "Wolf"} <= set(fight.now.creatures)


def test_until_full_stops_when_the_wand_is_empty_and_passes_over_the_undead(fight):
    fight.play("give Mira wand of cure light wounds charges=3", "dmg Brom 30", "dmg Bones 5")
    fight.play("set Mira class=adept5", "use Mira wand on=Bones,Mira,Brom until full damage=4,4,4")
    assert (fight["Brom"].hp, fight["Bones"].hp, fight["Mira"].uses) == (45, 95, {})


def test_until_full_is_refused_for_what_doesn_t_heal(fight):
    fight.play("give Mira wand of fireball")
    assert "heals" in fight.refuses("use Mira wand on=Orc until full")


def test_a_scroll_needs_the_casting_score_in_force(fight):
    fight.play("give Mira scroll of fireball", "ability Mira int 6")
    assert "Int 13" in fight.refuses("use Mira scroll on=Orc")


def test_a_ring_of_wizardry_doubles_only_the_table_s_slots(table):
    table.play("pc Odo wizard 5 int=18", "give Odo ring of wizardry II")
    assert table["Odo"].slots == [4, 4, 5, 2]


def test_what_an_item_leaves_to_the_gm_is_told_at_its_moment(fight):
    fight.play("give Orc necklace of fireballs type I", "give Mira pipes of haunting")
    assert "all go off" not in fight.play("cast Mira magic missile on=Orc")
    assert "all go off" in fight.play("cast Mira fireball on=Orc")
    assert "DC 15 Perform" in fight.play("use Mira pipes on=Orc")


def test_a_holy_avenger_dispels_at_the_paladin_s_level(fight):
    fight.play("pc Ser paladin 8 align=LG", "give Ser holy avenger", "apply blur Orc cl=10")
    fight.play("use Ser avenger on=Orc check=12")
    assert fight["Orc"].effects == ["blur"]
    fight.play("wait 1r", "use Ser avenger on=Orc check=13")
    assert fight["Orc"].effects == []


def test_a_monk_s_belt_adds_five_levels(table):
    table.play("pc Lin monk 3 wis=14", "pc Bo fighter 1 wis=14", "add Post hp=90 ac=1")
    table.play("give Lin,Bo monk's belt", "attack Lin Post unarmed attack=9 damage=10")
    table.play("attack Bo Post unarmed attack=9 damage=8")
    assert (table["Lin"].ac, table["Bo"].ac, table["Post"].hp) == (13, 13, 72)


def test_a_ring_casts_the_spells_that_are_stored_in_it_once_each(fight):
    assert "at most 3" in fight.refuses(
        'give Brom "minor ring of spell storing (fireball, shield)"'
    )
    fight.play('give Brom "ring of spell storing (fireball, shield)"', "use Brom ring shield")
    fight.play("use Brom ring fireball on=Orc damage=30 save=1")
    assert (fight["Brom"].ac, fight["Orc"].hp) == (14, 70)
    assert "no uses" in fight.refuses("use Brom ring fireball on=Orc")


def test_a_ring_of_counterspells_stops_its_own_spell_once(fight):
    fight.play('give Orc "ring of counterspells (magic missile)"')
    fight.play(*["cast Mira magic missile on=Orc damage=3"] * 2)
    assert fight["Orc"].hp == 94


def test_a_shield_deflects_an_arrow_on_a_reflex_save(fight):
    fight.play("give Orc +1 buckler of arrow deflection", "give Brom longbow", "set Orc ref=0")
    fight.play("attack Brom Orc attack=18 damage=1 save=20", "wait 1r")
    fight.play("attack Brom Orc attack=18 damage=2 save=19")
    assert fight["Orc"].hp == 98


def test_mighty_cleaving_gives_a_second_cleave(table):
    table.play('pc Ann fighter 1 str=16 feats=Cleave gear="+1 mighty cleaving club"')
    table.play("add Imp x4 from=- hp=1 ac=1", "start", "full Ann Imp1-4 attack=9,9,9,9 anyway")
    assert [table[f"Imp {number}"].hp < 0 for number in (1, 2, 3, 4)] == [True, True, True, False]


def test_shifter_s_sorrow_ends_a_wild_shape(fight):
    fight.play("pc Fern druid 6 hp=60", "use Fern wild shape creature=wolf")
    fight.play("give Brom shifter's sorrow", "attack Brom Fern attack=18 damage=1 save=1")
    assert fight["Fern"].effects == []


def test_a_rod_of_negation_stills_the_item_that_is_named(fight):
    fight.play("give Mira rod of negation", "give Orc ring of protection +2")
    fight.play("use Mira negation protection on=Orc attack=19 check=10 duration=2")
    assert fight["Orc"].ac == 10
    fight.play("wait 2r")
    assert fight["Orc"].ac == 12


def test_only_a_bard_s_own_spells_are_safe_in_light_armor(table):
    table.play('pc Pip bard 2 wizard 1 cha=14 int=14 gear="chain shirt"')
    table.play("cast Pip cure light wounds on=Pip chance=1")
    assert "fails" not in table.log
    assert "fails" in table.play("cast Pip shield chance=1")
