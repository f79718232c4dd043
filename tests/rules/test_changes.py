"""Forms, levitation, telekinesis, hot metal and the shells, sentence by sentence."""

import pytest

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
    assert bonus(table, "cast Mira telekinesis as=trip on=Orc check=10,1") == 5
    assert bonus(table, "use Mira telekinesis as=disarm on=Orc check=10,1") == 22
    assert bonus(table, "use Mira telekinesis as=grapple on=Post check=10,1") == 22
    assert "up to 15" in table.refuses('use Mira telekinesis as=missile on=Orc weapon="16 x 1d8"')
    thrust = 'use Mira telekinesis as=missile on=Orc weapon="2 x 1d8" attack=10,10 damage=3,4'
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
    assert "fly 40 ft." in table.play("give Oak hide armor", "cast Mira fly on=Oak")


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
