"""Forms, levitation, telekinesis, hot metal and the shells, sentence by sentence."""

import pytest

from tests.content.meeting import meet
from tests.rules.staging import figures

POST = "add Post hp=200 ac=10"


@pytest.fixture(autouse=True)
def _casters(table):
    table.play("pc Mira wizard 17 int=20 hp=90", "pc Oak druid 15 wis=20 hp=90", POST)


def bonus(table, line):
    """Returns what the first roll of a line adds to a 10."""
    rolled = next(each for each in table.play(line).splitlines() if "d20 10" in each)
    return int(rolled.split("= ")[1].split()[0].strip(".,")) - 10


def test_a_form_brings_racial_skills_and_bonus_feats_but_no_other_feats(table):
    table.play('cast Mira polymorph creature="dire rat"')
    assert bonus(table, "check Mira swim check=10") == 8
    assert bonus(table, "attack Mira Post bite attack=10") == 8 + 3 + 1  # Dex and size
    table.play("apply polymorph Mira creature=wolf cl=9")
    assert bonus(table, "attack Mira Post bite attack=10") == 8 + 1
    table.play("apply polymorph Mira creature=choker cl=9")
    assert table["Mira"].init == 2 + 4


def test_a_human_is_a_form_and_the_slain_revert(table):
    table.play("cast Mira polymorph creature=human", "cast Mira polymorph creature=troll")
    table.play("dmg Mira 500")
    assert figures(table["Mira"], "type size") == ["humanoid", "medium"]


def test_a_beast_casts_only_what_needs_no_voice_or_hands(table):
    table.play('set Mira feats="Silent Spell, Still Spell"', "cast Mira polymorph creature=wolf")
    assert "needs words" in table.refuses("cast Mira shield")
    assert "needs gestures" in table.refuses("cast Mira shield meta=silent")
    table.play("cast Mira shield meta=silent,still")


def test_only_the_willing_are_polymorphed_and_they_lose_their_nature(table):
    table.play("cast Mira polymorph on=Post creature=toad")
    assert table["Post"].effects == []
    table.play("add Drow", "apply polymorph Drow creature=orc cl=9")
    assert table["Drow"].sr is None


def test_baleful_polymorph_takes_the_alignment_but_a_shapechanger_reverts(table):
    table.play("add Dop from=doppelganger align=LE")
    table.play("cast Mira baleful polymorph on=Dop creature=toad save=1,1")
    assert figures(table["Dop"], "int align") == [1, "N"]
    assert "change shape" not in table["Dop"].abilities
    table.play("use Dop revert")
    assert table["Dop"].effects == []
    assert "+4" in table.play("cast Mira baleful polymorph on=Post creature=toad as=fatal save=20")


def test_changing_back_spends_no_use(table):
    table.play('set Post ability="guise: 1/day; affects self; harmless; alternate-form animal"')
    table.play("use Post guise creature=toad", "use Post guise")
    assert figures(table["Post"], "effects uses") == [[], {"guise": 0}]


def test_shapechange_trades_supernatural_abilities(table):
    table.play("add Medusa", "apply shapechange Medusa cl=17 creature=troll")
    assert "petrifying gaze" not in table["Medusa"].abilities
    table.play("dmg Medusa 5")
    assert table["Medusa"].nonlethal == 5


def test_a_cloud_keeps_only_spell_like_abilities_and_drops_a_held_touch(table):
    table.play("cast Mira chill touch on=Post", "cast Mira gaseous form")
    assert table["Mira"].effects == ["gaseous form"]
    assert "needs words" in table.refuses("cast Mira shield")
    table.play('add Oni from="ogre mage"', "use Oni gaseous form", "use Oni darkness on=Oni")
    table.play("add Vampire", "use Vampire gaseous form")
    assert "gaseous" in table.refuses("use Vampire alternate form creature=wolf")


def test_a_wind_walker_takes_five_rounds_to_change(table):
    table.play("cast Oak wind walk", "use Oak change form", "wait 4r")
    assert "gaseous" in table["Oak"].conditions
    table.play("wait 1r")
    assert "gaseous" not in table["Oak"].conditions
    table.play("wait 1d")
    assert table["Oak"].effects == []


def test_each_attack_unsteadies_one_who_levitates(table):
    table.play("cast Mira levitate")
    swing = "attack Mira Post +0 1d4 attack=10"
    assert [bonus(table, swing) for _ in range(6)] == [-1, -2, -3, -4, -5, -5]
    table.play("use Mira steady")
    assert bonus(table, swing) == -1


def test_a_blinker_is_slower_and_may_be_shunted_out_of_a_wall(table):
    table.play("cast Mira blink", "use Mira step through range=10 chance=1,1")
    assert figures(table["Mira"], "speed hp") == [20, 90]
    assert "2d6" in table.play("use Mira step through range=20 chance=1,99")


def test_telekinesis_wrestles_by_level_and_mind_and_a_thrust_spends_it(table):
    table.play("add Orc hp=90")
    assert "d20 10 +5 " in table.play("cast Mira telekinesis as=trip on=Orc attack=19 check=10,1")
    assert bonus(table, "use Mira telekinesis as=disarm on=Orc check=10,1") == 22
    assert "d20 10 +22 " in table.play(
        "use Mira telekinesis as=grapple on=Post attack=19 check=10,1"
    )
    assert "up to 15" in table.refuses('cast Mira telekinesis as=missile on=Orc weapon="16 x 1d8"')
    thrust = 'cast Mira telekinesis as=missile on=Orc weapon="2 x 1d8" attack=10,10 damage=3,4'
    assert bonus(table, thrust) == 8 + 5
    assert (table["Orc"].hp, table["Mira"].effects, table["Post"].effects) == (83, [], [])


def test_reversed_gravity_drops_its_victim_twice_under_a_ceiling(table):
    table.play("cast Mira reverse gravity on=Post as=ceiling range=30 damage=10")
    assert "3d6" in table.play("dismiss Mira reverse gravity damage=11")
    assert table["Post"].hp == 179
    table.play("cast Mira reverse gravity on=Post as=handhold save=20")
    assert table["Post"].effects == []


def test_hot_metal_goes_by_armor_and_cancels_cold(table):
    table.play("give Post chainmail", "add Wolf hp=50", "cast Oak heat metal on=Post,Wolf save=1,1")
    table.play("wait 1r damage=3", "dmg Post 5 cold", "wait 1r damage=6")
    assert (table["Post"].hp, table["Wolf"].hp) == (200 - 3 - 2 - 4, 50 - 1 - 2)


def test_water_halves_hot_metal_and_stops_cold_metal(table):
    table.play("apply heat metal Post as=laden", "apply chill metal Mira", "scene underwater")
    table.play("wait 1r damage=4")
    assert (table["Post"].hp, table["Mira"].hp) == (198, 90)


def test_water_breathing_shares_its_time(table):
    assert "15 hours" in table.play("cast Oak water breathing on=Oak,Mira")


def test_lowered_water_slows_only_creatures_of_water(table):
    table.play(
        'add Wave from="small water elemental"', "cast Oak control water on=Wave,Post save=1"
    )
    assert (table["Wave"].effects, table["Post"].effects) == (["slow"], [])


def test_controlled_wind_goes_by_level_and_carries_an_air_walker(table):
    assert "so far" in table.refuses("cast Oak control winds as=tornado on=Post")
    table.play("cast Oak air walk on=Mira")
    assert "50 ft." in table.play("cast Oak control winds as=windstorm on=Post,Mira save=1,20")
    assert "prone" in table["Post"].conditions


def test_a_shell_keeps_off_the_living_until_it_is_pressed_on_them(table):
    table.play("add Ghoul", "cast Oak antilife shell")
    assert "recoils" in table.play("attack Post Oak +20 1d6")
    assert "hits" in table.play("attack Ghoul Oak +20 1d6 attack=10")
    assert "hits" in table.play("attack Post Oak +20 1d6 ranged attack=10")
    table.play("attack Oak Post +5 1d6")
    assert table["Oak"].effects == table["Post"].effects == []


def test_only_strong_vermin_cross_the_barrier_and_it_hurts(table):
    table.play("add Ant type=vermin level=4 hp=40", "add Bug type=vermin level=5 hp=40")
    assert "recoils" in table.play("cast Oak repel vermin", "attack Ant Oak +20 1d6")
    table.play("attack Bug Oak +20 1d6 save=20 damage=7,2 attack=10")
    assert (table["Bug"].hp, table["Oak"].hp) == (33, 88)


def test_the_undead_with_a_mind_have_one_save_to_notice_the_hidden(table):
    table.play("add Zombie", "add Ghoul", "apply hide from undead Oak,Mira by=Oak cl=5")
    assert "doesn't know" in table.refuses("attack Zombie Oak")
    assert "hits" not in table.play("attack Ghoul Oak save=1 miss=51")
    assert "Will" not in table.play("attack Ghoul Mira miss=50 attack=1")


def test_a_typed_magic_weapon_is_only_masterwork_in_antimagic(table):
    table.play('pc Brom hp=40 attacks="+2 longsword +11 1d8+6"', "set Post dr=5/magic")
    table.play("apply antimagic field Brom")
    assert bonus(table, "attack Brom Post attack=10 damage=4") == 10
    assert table["Post"].hp == 200 - (4 + 4 - 5)


def test_antimagic_drops_a_flier_at_once(table):
    assert "drops" in table.play("cast Mira fly", "cast Mira antimagic field")


def test_only_a_monks_fist_takes_magic_weapon(table):
    table.play("pc Kai monk 4", "cast Mira magic weapon on=Kai", "cast Mira magic weapon")
    assert "1d8+1" in table.play("attack Kai Post unarmed attack=19")
    assert "1d3+1" not in table.play("attack Mira Post unarmed attack=19")


def test_each_loathed_thing_helps_a_banishment(table):
    table.play("add Vrock", "cast Mira banishment on=Vrock as=2 sr=1 save=20")
    assert "+2 (loathed things)" in table.log
    assert "DC 26" in table.log


def test_nobody_charges_over_soft_ground(table):
    table.play("cast Oak soften earth and stone on=Post as=dirt")
    assert "soft ground" in table.refuses("attack Post Oak +1 1d6 charge")


def test_speed_helps_a_jump(table):
    table.play("cast Mira expeditious retreat")
    assert bonus(table, "check Mira jump check=10") == 12


def test_goodberries_cure_eight_points_a_day(table):
    table.play("dmg Mira 20")
    for _ in range(2):
        table.play("apply goodberry Oak cl=5 damage=5", *["use Oak goodberry on=Mira"] * 5)
    assert table["Mira"].hp == 78


def test_rust_spares_leather_and_magic(table):
    for armor in ("leather armor", "+1 chainmail"):
        table.play(f"give Post {armor}", "apply rusting grasp Post as=armor", f"take Post {armor}")
        assert table["Post"].effects == []
    table.play("give Post chainmail", "apply rusting grasp Post as=armor")
    assert table["Post"].effects == ["ruined armor"]


def test_fly_is_slower_in_armor(table):
    table.play("give Oak hide armor", "cast Mira fly on=Oak")
    assert "fly 40 ft." in table.play("info Oak")


def test_nothing_but_abjuration_reaches_one_in_stasis(table):
    table.play("apply temporal stasis Post", "cast Mira hold monster on=Post")
    assert table["Post"].effects == ["temporal stasis"]
    table.play("cast Mira freedom on=Post save=1")
    assert table["Post"].effects == []


def test_freedom_opens_a_maze(table):
    table.play("cast Mira maze on=Oak", "apply freedom Oak by=Mira")
    assert table["Oak"].effects == []


def test_spikes_wound_for_each_step(table):
    table.play("cast Oak spike growth on=Post range=15 damage=1,2,3 save=1")
    assert table["Post"].hp == 194


def test_a_magic_stone_has_a_range_increment(table):
    table.play("cast Oak magic stone")
    assert bonus(table, "use Oak magic stone on=Post range=45 attack=10") == 11 + 1 - 4
    assert bonus(table, "use Oak magic stone on=Post as=sling range=45 attack=10") == 11 + 1


def test_make_whole_repairs_a_sundered_sword(table):
    table.play('set Post attacks="axe +30 1d4+9"', "give Mira longsword")
    table.play("sunder Post Mira damage=3", "apply make whole Mira")
    assert "Damaged longsword ends" in table.log


def test_moved_earth_reaches_an_earth_elemental(table):
    table.play('add Clod from="small earth elemental"')
    assert "Fortitude" in table.play("cast Oak move earth on=Clod")


def test_transformation_teaches_martial_weapons(table):
    table.play("give Mira longsword", "cast Mira transformation")
    assert bonus(table, "attack Mira Post longsword attack=10") == 17 + 2


def test_an_area_dispel_checks_a_summoning_apart_from_other_spells(table):
    table.play("cast Oak summon nature's ally i creature=wolf", "cast Mira haste on=Wolf")
    table.play("apply dispel magic Wolf as=area cl=10 check=20,20")
    assert "Wolf" not in table.now.creatures


def test_antimagic_takes_the_magic_out_of_an_ac_once(table):
    table.play("add Sir hp=9 ac=17 touch=12 ac_parts=armor:5,deflection:2")
    table.play("give Mira +2 chainmail", "give Mira ring of protection +1")
    table.play("apply antimagic field Sir,Mira")
    assert figures(table["Sir"], "ac touch") == figures(table["Mira"], "ac touch") == [15, 10]
    table.play("uncond Sir antimagic field")
    assert table["Sir"].ac == 17


@pytest.mark.parametrize("deed", ["bullrush Ogre Mira", "overrun Ogre Mira", "attack Rats Mira"])
@pytest.mark.parametrize("ward", ["antilife shell", "sanctuary"])
def test_a_ward_stops_what_needs_no_attack_roll(table, ward, deed):
    table.play("add Ogre", 'add Rats from="rat swarm"', f"apply {ward} Mira cl=11")
    assert "no way past" in table.play(f"{deed} save=1")
    assert (table["Mira"].hp, table["Mira"].conditions) == (90, [])


def test_an_antiplant_shell_stops_a_trample_and_an_animated_tree(table):
    meet(table, "huge animated object", "Animated Object")
    table.play("add Treant", "add Moss class=druid15 wis=20", "cast Oak antiplant shell")
    table.play("use Treant trample on=Oak")
    assert "mix of sizes" in table.play('cast Moss animate plants creature="huge animated object"')
    assert "recoils" in table.play('attack "Huge Animated Object 1" Oak')
    assert table["Oak"].hp == 90


def test_small_animated_plants_have_no_hardness(table):
    meet(table, "medium animated object", "Animated Object")
    table.play('cast Oak animate plants creature="medium animated object"')
    assert "takes 10 damage" in table.play('dmg "Medium Animated Object 1" 10')


@pytest.mark.parametrize("ward", ["sanctuary", "spell turning"])
def test_a_spell_that_makes_a_thing_passes_the_wards_against_targeting(table, ward):
    table.play(f"apply {ward} Post cl=13", "cast Mira flaming sphere on=Post save=1 damage=7")
    assert (table["Post"].hp, table["Mira"].hp) == (193, 90)


def test_a_touch_ends_hiding_from_animals(table):
    table.play("add Wolf", "cast Oak hide from animals on=Oak,Mira")
    table.play("cast Oak cure light wounds on=Wolf")
    assert table["Mira"].effects == []


def test_a_holy_aura_answers_a_touch_spell_and_a_sword(table):
    table.play(
        "set Post align=CE class=wizard5 int=16",
        "add Orc",
        "apply holy aura Mira by=Oak cl=15 dc=20",
    )
    table.play("cast Post shocking grasp on=Mira attack=19 confirm=1 sr=20 save=1")
    table.play("attack Orc Mira attack=17 save=1")
    assert table["Post"].conditions == table["Orc"].conditions == ["blinded"]


def test_an_antimagic_field_takes_in_newcomers_and_ends_for_all(table):
    table.play("use Oak wild shape creature=eagle", "cast Mira antimagic field")
    table.play("use Mira antimagic field on=Oak")
    assert table["Oak"].size == "medium"
    table.play("apply mage's disjunction Oak cl=17 chance=1")
    assert table["Mira"].effects == []


def test_antimagic_keeps_out_a_shadow_and_the_magic_of_a_sword(table):
    table.play("add Shadow", "give Post +3 flaming longsword", "cast Mira antimagic field")
    assert "d20" not in table.play("attack Shadow Mira")
    outside = bonus(table, "attack Post Oak attack=10")
    assert bonus(table, "attack Post Mira attack=10 damage=4") == outside - 2
    assert table["Mira"].hp == 86


def test_antimagic_stills_a_bards_song(table):
    table.play("pc Lark bard 8 cha=16", "use Lark inspire courage on=Oak anyway")
    assert "inspire courage is suppressed" in table.play("apply antimagic field Oak cl=11")


def test_a_globe_suppresses_only_the_younger_spells_of_one_who_enters(table):
    table.play("cast Mira mage armor on=Oak", "cast Mira globe of invulnerability")
    table.play("cast Oak barkskin on=Oak", "use Mira globe of invulnerability on=Oak")
    assert table["Oak"].ac == 14
    table.play("uncond Oak globe of invulnerability")
    assert table["Oak"].ac == 19


def test_an_anchor_stops_blinking_and_lasts_as_long_as_a_circle(table):
    table.play("cast Mira blink", "apply dimensional anchor Mira cl=9")
    assert "concealment" not in table.play("attack Post Mira +9 1d6 attack=15")
    table.play("add Vrock", "cast Mira magic circle against evil on=Vrock as=inward sr=20")
    table.play("cast Mira dimensional anchor on=Vrock attack=19 sr=20", "wait 2h")
    table.play("cast Vrock greater teleport")
    assert table["Vrock"].effects == ["bound"]


def test_a_circle_only_wards_one_who_is_too_large_for_it(table):
    table.play("set Post size=gargantuan", "cast Mira magic circle against evil on=Post as=inward")
    assert table["Post"].effects == ["magic circle against evil"]


def test_dispelling_spares_ones_own_check_and_counters_no_spell_like_ability(table):
    table.play("cast Mira haste on=Oak", "add Vrock")
    assert "dispel check" not in table.play("cast Mira dispel magic on=Oak as=own")
    assert table["Oak"].effects == []
    assert "can't be countered" in table.refuses("cast Mira dispel magic on=Vrock as=counter")


def test_break_enchantment_frees_from_a_cursed_item_and_a_form(table):
    table.play("give Oak bracers of defenselessness")
    table.play("cast Mira break enchantment on=Oak as=bracers check=9")
    assert table["Oak"].ac == 5
    table.play("cast Mira break enchantment on=Oak as=bracers check=10")
    assert table["Oak"].ac == 10
    table.play("apply baleful polymorph Oak creature=toad cl=9")
    table.play("cast Mira break enchantment on=Oak check=19")
    assert table["Oak"].size == "medium"


def test_what_may_be_too_heavy_is_weighed(table):
    table.play("add Ogre")
    assert "up to 300 lb." in table.refuses("apply levitate Ogre cl=3")
    assert "no more than 300 lb." in table.refuses("apply levitate Ogre cl=3 as=650")
    table.play("apply levitate Ogre cl=7 as=650")
    assert table["Ogre"].speed == 15
    assert "375 lb." in table.refuses("cast Mira telekinesis on=Post,Oak as=hurl,400")
    table.play("cast Mira telekinesis on=Post,Oak as=hurl,375 save=1,20 damage=6")
    assert table["Post"].hp == 194


def test_a_spell_pushes_with_no_step_of_its_casters(table):
    assert "Telekinesis pushes Post back 20 ft." in table.play(
        "cast Mira telekinesis on=Post as=push check=11,1"
    )


def test_control_winds_counts_its_steps_from_the_wind_that_blows(table):
    table.play("hazard Post wind as=moderate", "cast Oak control winds as=tornado on=Post save=20")
    table.play("hazard Mira wind as=tornado save=20")
    assert "so far" in table.refuses("use Oak control winds as=calm on=Mira")


def test_shapechange_changes_once_a_round_and_back(table):
    table.play("start", "cast Mira shapechange creature=troll")
    assert "this round" in table.refuses("use Mira shapechange creature=ogre")
    table.play("next", "next", "next", "use Mira shapechange")
    assert table["Mira"].size == "medium"


def test_one_in_an_animal_shape_may_leave_it_alone(table):
    table.play("apply animal shapes Mira,Oak creature=eagle cl=15", "use Mira resume form")
    assert (table["Mira"].size, table["Oak"].size) == ("medium", "small")
    assert "fly 80 ft." in table.play("info Oak")


@pytest.mark.parametrize("spell", ["fly", "gaseous form", "slow", "soften earth and stone"])
def test_who_cannot_run(table, spell):
    table.play(f"apply {spell} Post cl=9")
    assert "can't run" in table.refuses("sprint Post")


def test_the_slowed_give_no_coup_de_grace(table):
    table.play("apply slow Post cl=9", "cond Oak helpless")
    assert "slow" in table.refuses("attack Post Oak +5 1d6 coup")


@pytest.mark.parametrize(
    "spell", ["transmute rock to mud", "plant growth", "soften earth and stone"]
)
def test_freedom_of_movement_crosses_changed_ground(table, spell):
    table.play("cast Oak freedom of movement on=Mira", f"apply {spell} Mira cl=9")
    assert table["Mira"].speed == 30


def test_mud_to_rock_ends_the_whole_of_the_mud(table):
    table.play("cast Mira transmute rock to mud on=Post", "use Mira transmute rock to mud on=Oak")
    table.play("cast Mira transmute mud to rock on=Post save=20")
    assert table["Oak"].effects == []


def test_reducing_dispels_enlarging_with_no_save(table):
    table.play("cast Mira enlarge person on=Post save=1", "cast Mira reduce person on=Post save=20")
    assert table["Post"].effects == []


def test_rusting_grasp_wounds_only_iron(table):
    assert "not of iron" in table.refuses("cast Oak rusting grasp on=Post as=creature attack=19")


def test_a_blessed_weapon_confirms_unless_magic_has_made_it_keen(table):
    table.play(
        "set Post align=CE", "give Oak scimitar", 'set Oak feats="Improved Critical (scimitar)"'
    )
    table.play("apply bless weapon Oak cl=5")
    assert "confirm" not in table.play("attack Oak Post attack=19")
    table.play("give Mira dagger", "apply bless weapon Mira cl=5", "cast Mira keen edge on=Mira")
    assert "confirm" in table.play("attack Mira Post attack=19")


def test_a_fiery_source_of_pyrotechnics_is_hurt_and_a_rope_trick_drops_its_guests(table):
    table.play("set Post subtypes=fire", "cast Mira pyrotechnics on=Post as=source")
    assert table["Post"].hp == 183
    assert "3d6" in table.play("cast Mira rope trick on=Mira as=30", "wait 17h")


def test_etherealness_takes_those_who_are_named_after_its_caster(table):
    table.play("cast Mira etherealness on=Mira,Oak")
    assert table["Oak"].effects == ["etherealness"]


def test_nondetection_is_harder_to_pass_on_its_own_caster(table):
    table.play("cast Mira nondetection on=Mira", "cast Mira nondetection on=Oak")
    log = table.play("apply detect thoughts Mira,Oak cl=12 dc=15 check=19,16 save=1")
    assert "31 vs DC 32, fails" in log
    assert "28 vs DC 28, passes" in log
    assert table["Mira"].effects == ["nondetection"]


def test_a_prismatic_sphere_spares_its_caster(table):
    table.play("cast Mira prismatic sphere on=Mira")
    assert table["Mira"].hp == 90


def test_one_who_grows_in_too_little_room_bursts_out_or_is_stuck(table):
    table.play("cast Mira enlarge person on=Mira as=20 check=19")
    table.play("cast Mira enlarge person on=Oak as=20 check=18")
    assert (table["Mira"].speed, table["Oak"].speed) == (30, 0)


def test_one_who_has_taken_wing_does_not_fall_when_gravity_returns(table):
    table.play("cast Mira reverse gravity on=Post range=30", "cond Post flying")
    table.play("dismiss Mira reverse gravity")
    assert table["Post"].hp == 200


def test_a_commanded_plant_resists_an_order_by_charisma(table):
    table.play("add Treant", "cast Oak command plants on=Treant save=1")
    assert "refuses" in table.play("use Treant resist order check=20,1")
    assert "refuses" not in table.play("use Treant resist order check=1,20")
    assert "Oak" in table.log


def test_a_vestment_adds_to_worn_armor_and_not_to_mage_armor(table):
    table.play(
        "give Oak leather armor", "cast Mira mage armor on=Mira", "cast Mira mage armor on=Oak"
    )
    table.play("apply magic vestment Mira cl=12", "apply magic vestment Oak cl=12")
    assert (table["Mira"].ac, table["Oak"].ac) == (10 + 4, 10 + 2 + 3)
