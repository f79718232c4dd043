"""The exceptions, limits and endings of conjurations and evocations."""

import pytest

from tests.rules.staging import has, lacks, turns


@pytest.fixture(autouse=True)
def _cast(table):
    table.play(
        "setting massive_damage off",
        "pc Mira hp=200 class=wizard20 int=20 init=30",
        "pc Tor hp=100 class=cleric20 wis=20 init=20",
        "pc Fenn hp=100 class=druid20 wis=20 init=10",
        "add Thug hp=300 level=8 init=0 "
        'attacks="club +30 1d6, glaive +30 1d6, longbow +10 1d8, rapier +30 1d6"',
    )


def effects(table, name):
    return {each.name for each in table.creature(name).effects}


def test_a_feast_takes_an_hour_and_is_ruined_for_all_by_a_blow(table):
    table.play("cast Tor heroes' feast on=Mira,Fenn", "dmg Mira 1", "wait 1h")
    assert not effects(table, "Fenn")
    table.play("cast Tor heroes' feast on=Fenn", "wait 59m")
    assert not table.creature("Fenn").temp_hp
    table.play("wait 1m damage=5")
    assert table.creature("Fenn").temp_hp == 15


def test_a_curse_outlasts_restoration_and_death(table):
    table.play("cast Mira bestow curse on=Fenn as=str attack=19 save=1")
    table.play("cast Tor greater restoration on=Fenn", "cond Fenn dead")
    table.play("cast Tor true resurrection on=Fenn")
    assert (table["Fenn"].str, effects(table, "Fenn")) == (4, {"bestow curse"})


def test_recall_takes_all_out_of_the_fight_or_none(table):
    table.play("add Wagon hp=9 size=gargantuan side=ally", "start")
    assert "so many" in table.refuses("cast Tor word of recall on=Wagon")
    table.play("cast Tor word of recall on=Mira,Fenn", "dmg party 5")
    assert [table[name].hp for name in ("Mira", "Tor", "Fenn")] == [200, 100, 100]
    table.play("end")
    assert not effects(table, "Fenn")


def test_a_caster_leaves_a_cage_with_a_passenger(table):
    table.play("cast Mira forcecage on=Mira,Tor", "cast Mira dimension door on=Tor")
    assert not effects(table, "Mira") | effects(table, "Tor")


def test_only_a_plane_shift_leads_out_of_a_maze(table):
    table.play("apply maze Mira", "cast Mira dimension door")
    assert "barrier" in table.play("cast Mira fireball on=Thug")
    table.play("cast Mira plane shift")
    assert not effects(table, "Mira")


def test_a_gate_costs_xp_and_controls_only_so_much(table):
    table.play("set Mira xp=195000", 'cast Mira gate creature="hell hound" as=several')
    assert (table["Mira"].xp, len(table.now.creatures)) == (194000, 4 + 5)
    table.play('apply gate Tor by=Tor cl=1 creature="hell hound"')
    assert table.creature("Hellhound 6").side == "foe"
    table.play("wait 20r")
    assert "gone home" in effects(table, "Hellhound 1")


def test_planar_allies_bargain_for_a_round(table):
    table.play("start", 'cast Tor planar ally as=two creature="hell hound" anyway')
    assert "bargaining" in table.refuses("attack hellhound2 Thug")


def test_venom_can_be_taken_away(table):
    table.play('set Thug attacks="bite +30 1 plus poison" ability="poison: poison 40: 1d6 con"')
    table.play("cast Fenn neutralize poison as=venom on=Thug attack=19 save=1")
    table.play("attack Thug Mira attack=10")
    assert lacks(table["Mira"], "poisoned")


def test_tentacles_cannot_hold_the_gargantuan(table):
    table.play("set Thug size=gargantuan", "cast Mira black tentacles on=Thug check=20,1")
    assert lacks(table["Thug"], "grappling")


def test_blades_give_cover_across_them(table):
    table.play("cast Tor blade barrier as=behind on=Mira,Fenn")
    assert "vs AC 14" in table.play("attack Thug Mira longbow")
    assert "vs AC 10" in table.play("attack Fenn Mira +1 1")
    assert "+2 (cover)" in table.play("cast Mira fireball on=Thug")


def test_daylight_shines_once_the_darkness_is_gone(table):
    table.play("set Thug traits=light-sensitivity", "start", "cast Mira darkness on=Thug")
    table.play("cast Tor daylight on=Thug")
    assert lacks(table["Thug"], "dazzled")
    table.play("dismiss Mira darkness")
    turns(table, 4)
    assert has(table["Thug"], "dazzled")


def test_a_spells_darkness_is_a_shadowy_light(table):
    table.play("scene dark", "cast Mira darkness on=Thug,Mira")
    assert lacks(table["Thug"], "blinded")
    assert "needs 80 or less" in table.play("attack Thug Mira club attack=10")


def test_consecration_dispels_desecration_and_bars_the_undead(table):
    table.play("cast Tor desecrate on=Thug,Mira", "cast Tor consecrate on=Mira")
    assert not effects(table, "Thug")
    assert "consecrated" in table.refuses("cast Mira animate dead creature=ghoul")


@pytest.mark.parametrize(("weapon", "hp"), [("club", 280), ("glaive", 300)])
def test_a_fire_shield_spares_a_long_weapon(table, weapon, hp):
    table.play("cast Mira fire shield as=warm", f"attack Thug Mira {weapon} attack=10 damage=5,5")
    assert table["Thug"].hp == hp


def test_implosion_has_one_try_at_a_creature_for_each_casting(table):
    table.play("cast Tor implosion on=Thug save=20")
    assert "twice" in table.refuses("use Tor implosion on=Thug")
    table.play("cast Tor implosion on=Thug save=1")
    assert has(table["Thug"], "dead")


def test_disintegrate_ends_a_spiritual_weapon(table):
    table.play("cast Tor spiritual weapon on=Thug", "use Tor spiritual weapon on=Tor")
    table.play("cast Mira disintegrate on=spiritual attack=19")
    assert not effects(table, "Tor") | effects(table, "Thug")


def test_a_flame_blade_threatens_as_a_scimitar(table):
    table.play("cast Fenn flame blade on=Thug attack=18 confirm=18 damage=10")
    assert table["Thug"].hp == 270


def test_a_globe_that_is_held_too_long_bursts_on_its_caster(table):
    table.play("cast Mira freezing sphere as=held", "wait 20r damage=40")
    assert table["Mira"].hp == 160


def test_a_tree_shelters_its_strider_until_it_is_felled(table):
    table.play("cast Fenn tree stride", "use Fenn tree step")
    assert "barrier" in table.play("attack Thug Fenn club")
    table.play("use Fenn tree felled")
    assert has(table["Fenn"], "dead")


def test_a_swimmer_is_summoned_only_into_water(table):
    assert "water" in table.refuses("cast Mira summon monster i creature=porpoise")
    table.play("scene underwater", "cast Mira summon monster i creature=porpoise")
    assert len(table.now.creatures) == 5


def test_spell_resistance_meets_a_walls_heat_once_and_not_its_smoke(table):
    table.play("set Thug sr=35", "cast Mira wall of fire as=behind on=Thug")
    assert "behind the flames" in effects(table, "Thug")
    table.play("use Mira wall of fire on=Thug sr=1", "use Mira wall of fire on=Thug sr=20")
    assert table["Thug"].hp == 300


def wound(table, name, *lines):
    before = table[name].hp
    table.play(*lines)
    return before - table[name].hp


def last(table):
    return list(table.state.creatures.values())[-1]


def test_a_wall_takes_a_quarter_of_cold_and_half_of_a_missile(table):
    table.play("cast Mira wall of stone")
    assert wound(table, "Wall of stone", "cast Mira cone of cold on=wall damage=60") == 15 - 8
    table.play("dismiss Mira wall of stone anyway", "cast Mira wall of ice")
    assert wound(table, "Wall of ice", "attack Thug wall longbow attack=1 damage=8") == 4


def test_hardness_is_no_help_against_an_earthquake(table):
    table.play("cast Mira wall of iron")
    assert wound(table, "Wall of iron", "cast Tor earthquake on=wall") == 100


def test_a_hand_takes_magic_missiles_and_slows_by_weight(table):
    table.play("cast Mira interposing hand on=Thug", "add Gale hp=50 size=huge speed=60")
    assert wound(table, "Interposing hand", "cast Mira magic missile on=interposing")
    assert "as=light" in table.refuses("use Mira interposing hand on=Gale as=past")
    assert "speed halved" in table.play("use Mira interposing hand on=Gale as=light")


@pytest.mark.parametrize("spell", ["Fenn call lightning", "Fenn sunbeam", "Tor implosion"])
def test_one_bolt_comes_each_round(table, spell):
    table.play("add Lout hp=90 init=1", "start", "next", *["next"] * spell.startswith("Fenn"))
    table.play(f"cast {spell} on=Thug save=20")
    assert "this round" in table.refuses(f"use {spell} on=Lout")
    turns(table, 5)
    assert "Lout" in table.play(f"use {spell} on=Lout")


@pytest.mark.parametrize("spell", ["solid fog", "acid fog", "grease", "gust of wind"])
def test_nobody_charges_through_what_hampers(table, spell):
    table.play(f"cast Mira {spell} on=Thug save={1 if 'gust' in spell else 20}")
    assert "can't charge" in table.refuses("attack Thug Mira club charge")


@pytest.mark.parametrize("veil", ["fog cloud", "sleet storm"])
def test_no_spell_is_aimed_at_one_who_is_out_of_sight(table, veil):
    table.play(f"cast Mira {veil} on=Thug")
    assert "can't see" in table.refuses("cast Tor hold person on=Thug")
    assert wound(table, "Thug", "cast Tor flame strike on=Thug")


def test_a_caster_leaves_its_own_mist_and_keeps_the_spell(table):
    table.play("cast Mira obscuring mist")
    assert "concealment" in table.play("attack Thug Mira club attack=10")
    table.play("uncond Mira obscuring mist")
    assert "concealment" not in table.play("attack Thug Mira club attack=10")
    assert "in fog" in table.play("use Mira obscuring mist on=Tor")


def test_a_permanent_fog_forms_again(table):
    table.play("cast Mira solid fog on=Thug", 'cast Mira permanency as="solid fog"')
    table.play("cast Mira gust of wind on=Thug save=20", "wait 1m")
    assert lacks(table["Thug"], "hampered")
    table.play("wait 10m")
    assert has(table["Thug"], "hampered")


def test_a_higher_light_outshines_darkness(table):
    table.play("cast Mira darkness on=Tor", "cast Mira continual flame on=Tor")
    assert "concealment" in table.play("attack Thug Tor club attack=10")
    table.play("cast Tor continual flame")
    assert "concealment" not in table.play("attack Thug Tor club attack=10")


def test_a_summoned_beast_has_the_alignment_of_its_list(table):
    table.play("cast Mira summon monster ii creature=wolf")
    assert last(table).sheet.align == "LE"
    table.play("set Tor align=CN")
    assert "lawful" in table.refuses("cast Tor summon monster ii creature=wolf")


def test_no_land_beast_is_summoned_under_water(table):
    table.play("scene underwater")
    assert "under water" in table.refuses("cast Fenn summon nature's ally i creature=wolf")


def test_a_spiritual_weapon_meets_resistance_only_when_it_hits(table):
    table.play("set Thug sr=30", "start", "cast Tor spiritual weapon on=Thug attack=1")
    assert "resistance" not in table.log
    assert wound(table, "Thug", "next attack=15 sr=1") == 0
    assert not table.creature("Tor").effects


def test_a_spiritual_weapon_hovers_when_nobody_directs_it(table):
    table.play("start", "cast Tor spiritual weapon on=Thug", "cond Tor stunned")
    assert wound(table, "Thug", *["next"] * 5) == 0


def test_a_holy_word_banishes_through_a_silence(table):
    table.play("set Thug subtypes=extraplanar", "cast Tor silence on=Thug as=area")
    assert "banished" in table.play("cast Tor holy word on=Thug save=1")
    assert lacks(table["Thug"], "paralyzed")


def test_only_a_point_passes_the_bars_of_a_cage(table):
    table.play("cast Mira forcecage on=Tor")
    assert wound(table, "Tor", "attack Thug Tor club attack=10") == 0
    assert "vs AC 14, hits" in table.play("attack Thug Tor rapier attack=10")


def test_no_spell_reaches_a_trapped_soul_or_a_mansion(table):
    table.play("cast Mira trap the soul on=Thug save=1", "cast Tor holy word on=Thug")
    assert lacks(table["Thug"], "deafened")
    table.play("cast Mira mage's magnificent mansion on=Fenn")
    assert wound(table, "Fenn", "cast Tor flame strike on=Fenn") == 0


def test_sunlight_burns_a_fungus_as_undead(table):
    table.play("set Thug traits=fungus")
    assert "20d6" in table.play("cast Fenn sunburst on=Thug")


def test_a_web_is_waded_and_burns(table):
    table.play("cast Mira web on=Thug save=20")
    assert "10 ft" in table.play("use Mira web on=Thug as=moving check=20")
    assert wound(table, "Thug", "cast Mira burning hands on=Thug save=1 damage=8,10") == 18
    assert lacks(table["Thug"], "entangled")


def test_thorns_spare_a_druid(table):
    assert wound(table, "Tor", "cast Fenn wall of thorns on=Tor,Fenn") == 15
    assert table["Fenn"].hp == 100


def test_a_greased_weapon_slips_and_greased_armor_only_resists(table):
    table.play("cast Mira grease on=Thug as=item save=1", "use Thug pick up save=1")
    assert "lost the club" in table.refuses("attack Thug Tor club")
    table.play("use Thug pick up save=20", "cast Mira grease on=Tor as=armor")
    assert "(grease)" not in table.play("grapple Tor Mira attack=19 check=1,20")
    assert "+10 (grease)" in table.play("grapple Thug Tor attack=19")


def test_a_jolt_finds_metal_more_easily(table):
    assert "+3" not in table.play("cast Mira shocking grasp on=Thug attack=5")
    table.play("give Thug chainmail")
    assert "+3" in table.play("cast Mira shocking grasp on=Thug attack=5")


def test_each_mishap_of_a_teleport_hurts_all(table):
    line = "cast Mira teleport on=Tor as=studied chance=100,20,16 damage=1,2,3,4"
    assert wound(table, "Tor", line) == 7
    assert table["Mira"].hp == 197
    assert "off target" in table.log


def test_a_bead_waits_for_its_round(table):
    table.play("start", "cast Mira delayed blast fireball as=2")
    assert "early" in table.refuses("use Mira delayed blast fireball on=Thug")
    turns(table, 4)
    assert "bursts" in table.play("use Mira handle bead chance=25")
    assert wound(table, "Thug", "use Mira delayed blast fireball on=Thug")


def test_a_phase_door_counts_each_who_passes(table):
    table.play("cast Mira phase door cl=6", "use Mira phase door on=Mira,Tor")
    assert table.creature("Mira").effects[0].points == 1


@pytest.mark.parametrize("spell", ["web", "solid fog", "grease", "black tentacles"])
def test_nothing_solid_hampers_the_incorporeal(table, spell):
    table.play("add Wisp hp=30 subtypes=incorporeal", f"cast Mira {spell} on=Wisp save=1")
    assert lacks(table["Wisp"], "hampered", "entangled", "prone")


def test_no_cure_clears_sleet_from_the_eyes(table):
    table.play("start", "cast Mira sleet storm on=Fenn", "cast Tor heal on=Fenn", "next", "next")
    assert has(table["Fenn"], "blinded", "hampered")


def test_an_anchored_caster_takes_nobody_through_a_door(table):
    table.play("apply dimensional anchor Mira")
    assert "anchored" in table.refuses("cast Mira dimension door on=Tor")


def test_only_a_rogue_finds_a_teleportation_circle(table):
    table.play("pc Sly hp=40 class=rogue10 skills=search:20", "cast Mira teleportation circle")
    assert "Only a rogue" in table.play("use Mira teleportation circle on=Tor as=search")
    assert "finds" in table.play("use Mira teleportation circle on=Sly as=search check=19")


def test_one_who_sinks_in_a_quake_drowns(table):
    table.play("set Thug con=3", "cast Tor earthquake on=Thug as=marsh save=1", "wait 2m check=1")
    assert has(table["Thug"], "dead")


@pytest.mark.parametrize(("face", "hp"), [(4, 300), (5, 270)])
def test_a_fireball_needs_a_touch_attack_to_pass_a_gap(table, face, hp):
    table.play(f"cast Mira fireball on=Thug as=15 attack={face} save=1 damage=30")
    assert table.creature("Thug").hp == hp


def test_gear_that_is_set_alight_takes_a_turn_to_put_out(table):
    table.play("cast Mira burning hands on=Thug as=igniting", "use Thug beat out flames")
    assert effects(table, "Thug") == {"beating out flames"}


@pytest.mark.parametrize(
    ("light", "roll", "burns"),
    [("torch", 99, False), ("hooded lantern", 51, True), ("hooded lantern", 50, False)],
)
def test_a_gust_puts_out_a_torch_and_half_of_the_lanterns(table, light, roll, burns):
    table.play(f"give Thug {light}", f"use Thug {light}")
    table.play(f"cast Mira gust of wind on=Thug chance={roll}")
    assert ("open flame" in effects(table, "Thug")) == burns


def test_a_fist_that_is_sent_at_a_new_foe_still_strikes_once_a_round(table):
    table.play("add Lout hp=300", "start", "cast Mira clenched fist on=Thug")
    table.play("use Mira clenched fist on=Lout attack=10")
    assert table.creature("Lout").hp == 300
    table.play("next", "next", "next", "next", "next attack=10 damage=1")
    assert table.creature("Lout").hp == 288


def test_a_sunburst_ends_the_darkness_around_one_who_resists_it(table):
    table.play("set Thug sr=99", "cast Mira darkness on=Thug", "cast Mira sunburst on=Thug")
    assert not effects(table, "Thug")
    assert table.creature("Thug").hp == 300


def test_a_permanent_wall_of_fire_forms_again_in_ten_minutes(table):
    table.play("cast Mira wall of fire", 'cast Mira permanency as="wall of fire" on=Mira')
    table.play("use Mira wall of fire as=length", 'dmg "wall of fire" 20 cold', "wait 9m")
    assert "gap in the wall of fire" in effects(table, "Mira")
    table.play("wait 1m")
    assert effects(table, "Mira") == {"wall of fire"}


def test_a_wall_of_stone_cannot_be_dismissed(table):
    table.play("cast Mira wall of stone")
    assert "can't be dismissed" in table.refuses("dismiss Mira wall of stone")
