"""Enchantments, phantasms and necromancy. The figures are those of the SRD's pages."""

import pytest


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        "pc Mira hp=60 class=wizard17 int=20 bab=8 init=40 slots=9/9/9/9/9/9/9/9/9/9",
        'pc Tor hp=80 class=cleric9 wis=20 init=20 slots=9/9/9/9/9/9 attacks="mace +9 1d8"',
        "add Thug hp=40 level=4 type=humanoid init=-20",
    )


@pytest.mark.parametrize(
    ("face", "deed"),
    [
        (10, "attacks Mira"),
        (11, "acts normally"),
        (50, "babble"),
        (51, "flees from Mira"),
        (71, "attacks the nearest"),
    ],
)
def test_the_confused_roll_each_turn(table, face, deed):
    table.play("start", "cast Mira confusion on=Thug save=1", "next")
    assert deed in table.play(f"next chance={face}")


def test_the_confused_turn_on_an_attacker_once(table):
    table.play("start", "cond Thug confused", "next", "attack Tor Thug attack=1")
    assert "attacks Tor" in table.play("next chance=30")
    assert "babble" in table.play("next", "next", "next chance=30")


def test_a_charm_is_easier_to_resist_in_a_fight(table):
    table.play("start", "cast Mira charm person on=Thug save=11")
    assert table["Thug"].effects == []
    table.play("cast Mira charm person on=Thug save=10")
    assert table["Thug"].effects == ["charm person"]


def test_mass_charm_always_reaches_the_first_named(table):
    table.play("add Titan hp=300 level=40", "cast Mira mass charm monster on=Titan,Thug save=1,1")
    assert (table["Titan"].effects, table["Thug"].effects) == (["mass charm monster"], [])


def test_feeblemind_is_worse_for_a_wizard_and_past_dispelling(table):
    table.play("add Hexer hp=20 class=wizard3 int=18 will=4")
    table.play("cast Mira feeblemind on=Hexer save=19", "cast Mira dispel magic on=Hexer")
    assert (table["Hexer"].int, table["Hexer"].cha) == (1, 1)


def test_a_joke_is_lost_on_another_type(table):
    table.play("add Ogre hp=30 type=giant", "cast Mira hideous laughter on=Ogre save=13")
    table.play("cast Mira hideous laughter on=Thug save=13")
    assert (table["Ogre"].conditions, table["Thug"].conditions) == ([], ["prone", "dazed"])


def test_greater_command_gives_no_new_save_on_the_first_turn(table):
    table.play("start", "next", "cast Tor greater command on=Thug as=halt save=1", "next save=20")
    assert "dazed" in table["Thug"].conditions
    table.play("next", "next", "next save=20")
    assert "dazed" not in table["Thug"].conditions


def test_one_roll_dulls_all_three_scores(table):
    table.play("cast Mira touch of idiocy on=Thug attack=15 damage=4,1,1")
    assert [table["Thug"].int, table["Thug"].wis, table["Thug"].cha] == [6, 6, 6]


def test_calm_emotions_sets_courage_aside_until_a_wound(table):
    table.play("apply heroism Thug", "cast Tor calm emotions on=Thug save=1")
    assert table["Thug"].will == 0
    table.play("dmg Thug 1")
    assert table["Thug"].will == 2


@pytest.mark.parametrize(("saves", "hp"), [("19", 40), ("18,19", 30), ("18,18", None)])
def test_a_phantasmal_killer_takes_two_saves(table, saves, hp):
    table.play(f"cast Mira phantasmal killer on=Thug save={saves} damage=10")
    assert (None if "dead" in table["Thug"].conditions else table["Thug"].hp) == hp


def test_death_knell_lasts_ten_minutes_a_hit_die(table):
    table.play("dmg Thug 41", "cast Tor death knell on=Thug attack=15 save=1 damage=5", "wait 39m")
    assert "dead" in table["Thug"].conditions
    assert (table["Tor"].str, table["Tor"].temp_hp) == (12, 5)
    table.play("cast Tor flame strike on=Mira damage=60 save=20", "wait 1m")
    assert table["Tor"].str == 10


def test_poison_has_its_own_dc(table):
    # 10 + 4 + 5, at either save.
    table.play("cast Tor poison on=Thug attack=15 save=19", "wait 1m save=18 damage=3")
    assert table["Thug"].con == 7


def test_a_symbol_of_death_skips_those_too_hale_for_what_is_left(table):
    table.play("add Ogre hp=120", "add Runt hp=30")
    table.play("cast Mira symbol of death on=Ogre,Thug,Runt save=1,1,1")
    dead = [each for each in ("Ogre", "Thug", "Runt") if "dead" in table[each].conditions]
    assert dead == ["Ogre", "Runt"]


def test_contagion_strikes_at_once_and_then_daily(table):
    table.play("cast Tor contagion on=Thug as=red-ache attack=15 save=1 damage=2")
    table.play("wait 1d save=14 damage=3")
    assert table["Thug"].str == 5
    table.play("wait 2d save=15,15")
    assert "diseased" not in table["Thug"].conditions


def test_a_curse_of_idleness_rolls_only_in_a_fight(table):
    table.play("cast Tor bestow curse on=Thug as=actions attack=15 save=1", "wait 300d")
    table.play("start", "next", "next chance=50")
    assert "dazed" in table["Thug"].conditions


def test_chill_touch_holds_a_touch_for_each_level(table):
    table.play("pc Odo hp=9 class=wizard2 int=16 slots=4/3")
    table.play("cast Odo chill touch on=Thug attack=15 damage=4 save=1")
    table.play("use Odo chill touch on=Thug attack=15 damage=3 save=14")
    assert (table["Thug"].hp, table["Thug"].str) == (33, 9)
    table.refuses("use Odo chill touch on=Thug")


def test_eyebite_strikes_again_at_the_spells_dc(table):
    table.play("add Ogre hp=50 level=10 fort=1", "cast Mira eyebite on=Thug save=1")
    table.play("use Mira eyebite on=Ogre save=19")
    assert {"unconscious", "panicked", "sickened"} <= set(table["Thug"].conditions)
    assert table["Ogre"].conditions == ["sickened"]


def test_a_shadow_fireball_does_a_fifth_to_one_who_disbelieves(table):
    table.play("add Ogre hp=60")
    table.play("cast Mira shadow evocation as=fireball on=Thug,Ogre damage=30 save=19,19,20,19")
    assert (table["Thug"].hp, table["Ogre"].hp, table["Mira"].slots[5]) == (10, 54, 8)
    assert "level 4" in table.refuses('cast Mira shadow evocation as="cone of cold" on=Ogre')
    assert "as=" in table.refuses("cast Mira shadow evocation on=Ogre")


def test_animate_dead_makes_two_hit_dice_a_level(table):
    table.play("add Orc x3 hp=5", "cond orc* dead")
    assert "24 Hit Dice" in table.refuses('cast Tor animate dead on=orc* creature="ogre zombie"')
    table.play('cast Tor animate dead on=orc1,orc2 creature="ogre zombie"')
    assert sum(each["side"] == "ally" for each in table.now.creatures.values()) == 2


def test_a_symbol_waits_and_then_strikes_at_its_casters_dc(table):
    table.play("cast Mira symbol of fear", "wait 2d", "use Mira symbol of fear on=Thug save=20")
    table.play("uncond Thug near the symbol")
    table.play("set Thug will=1", "use Mira symbol of fear on=Thug save=19", "wait 16r")
    assert table["Thug"].conditions == ["panicked"]
    table.play("wait 1r")
    assert table["Thug"].conditions == []


def test_a_spectral_hand_helps_a_touch_spell(table):
    table.play("set Thug ac=20 touch=20", "cast Mira spectral hand damage=3")
    table.play("cast Mira shocking grasp on=Thug attack=10 damage=9")
    assert (table["Mira"].hp, table["Thug"].hp) == (57, 31)


def test_binding_gives_the_weak_no_save(table):
    table.play("cast Mira binding on=Thug as=slumber save=20")
    assert "unconscious" in table["Thug"].conditions


def test_a_shadow_web_seldom_holds_one_who_disbelieves(table):
    table.play("cast Mira shadow conjuration as=web on=Thug save=20,1 chance=21")
    assert table["Thug"].conditions == []
    table.play("cast Mira shadow conjuration as=web on=Thug save=20,1 chance=20")
    assert table["Thug"].conditions == ["entangled"]


def test_a_shadow_creature_has_a_fifth_of_its_hit_points(table):
    table.play('cast Mira shadow conjuration as="summon monster ii" creature=wolf')
    assert table["Fiendish Wolf"].hp == 13 // 5
    assert "20% of its damage" in table.play("attack wolf Thug")


def test_a_wound_to_one_of_the_calmed_frees_them_all(table):
    table.play("add Ogre hp=30", "cast Tor calm emotions on=Thug,Ogre save=1,1", "dmg Ogre 1")
    assert table["Thug"].effects == []


def test_a_command_must_be_heard_and_understood(table):
    table.play("add Dog hp=9 int=2", "cond Thug deafened")
    table.play("cast Tor greater command on=Dog,Thug as=halt save=1,1")
    assert (table["Dog"].conditions, table["Thug"].conditions) == ([], ["deafened"])


def test_one_creature_hypnotised_outside_a_fight_saves_at_minus_two(table):
    table.play("cast Mira hypnotism on=Thug damage=4 save=17")
    assert table["Thug"].conditions == ["fascinated"]


def test_a_symbol_of_stunning_takes_150_hit_points_of_creatures(table):
    table.play("add Giant hp=120", "cast Mira symbol of stunning on=Thug,Giant save=1,1")
    assert (table["Thug"].conditions, table["Giant"].conditions) == (["stunned"], [])


def test_a_mind_fog_clings_to_one_who_leaves_it(table):
    table.play("cast Mira mind fog on=Thug save=1", "uncond Thug mind fog duration=5", "wait 4r")
    assert table["Thug"].will == -10
    table.play("wait 1r")
    assert table["Thug"].will == 0


def test_one_who_is_told_of_an_illusion_saves_again_at_plus_four(table):
    table.play("start", "cast Mira major image", "use Mira major image on=Thug save=17")
    assert "fooled" in table["Thug"].conditions
    table.play("use Mira major image on=Thug as=told save=14")
    assert table["Thug"].effects == ["disbelief"]
    assert "d20" not in table.play("use Mira major image on=Thug")
    table.play("use Mira major image on=Thug as=struck")
    assert table["Mira"].effects == table["Thug"].effects == []


def test_true_seeing_needs_no_save_against_what_is_seen(table):
    table.play("apply true seeing Thug", "cast Mira ghost sound on=Thug save=1")
    assert "d20" not in table.play("cast Mira silent image on=Thug")
    assert table["Thug"].effects == ["true seeing", "ghost sound", "disbelief"]


def test_a_programmed_image_runs_a_round_a_level_once_it_is_met(table):
    table.play("cast Mira programmed image", "wait 9d")
    table.play("use Mira programmed image on=Thug save=1", "wait 16r")
    assert "fooled" in table["Thug"].conditions
    table.play("wait 1r")
    assert table["Mira"].effects == table["Thug"].effects == []


def test_a_projected_image_blinds_its_user_and_ends_with_a_teleport(table):
    table.play("cast Mira project image", "use Mira image's senses")
    assert table["Mira"].conditions == ["blinded", "deafened"]
    table.play("use Mira image's senses", "cast Mira dimension door")
    assert table["Mira"].effects == []


def test_a_disguise_is_seen_through_at_its_spells_dc(table):
    table.play("cast Mira disguise self", "use Mira glamer on=Thug save=16")
    assert table["Thug"].effects == ["disbelief"]


def test_a_reasonable_suggestion_is_harder_to_resist_and_a_harmful_one_fails(table):
    table.play("cast Mira suggestion on=Thug as=harmful")
    assert table["Thug"].effects == []
    table.play("cast Mira suggestion on=Thug as=peace,compelling save=19")
    assert "suggestion" in table.refuses("attack Thug Tor +5 1d6")


def test_a_symbol_counts_its_hit_points_over_all_its_uses_and_outlives_its_caster(table):
    table.play("add Giant hp=120", "cast Mira symbol of death", "cast Mira invisibility")
    table.play("use Mira symbol of death on=Thug save=1")
    assert table["Mira"].conditions == ["invisible"]
    table.play("cond Mira dead", "use Mira symbol of death on=Giant,Tor save=1")
    assert (table["Giant"].conditions, table["Tor"].conditions) == ([], ["dead"])
    table.play("wait 170m")
    assert table["Mira"].effects == []


def test_a_symbols_pain_lasts_an_hour_after_its_victim_leaves(table):
    table.play("cast Mira symbol of pain on=Thug save=1", "wait 2h", "uncond Thug symbol of pain")
    table.play("wait 59m")
    assert table["Thug"].effects == ["lingering pain"]


def test_a_permanent_symbol_costs_xp_and_is_ready_again_in_ten_minutes(table):
    table.play("set Mira xp=150000", "add Giant hp=150", "cast Mira symbol of fear")
    assert "-3,000 XP" in table.play('cast Mira permanency as="symbol of fear"')
    table.play("use Mira symbol of fear on=Giant save=20")
    assert "isn't ready" in table.refuses("use Mira symbol of fear on=Thug")
    table.play("wait 9d", "use Mira symbol of fear on=Thug save=1")
    assert table["Thug"].conditions == ["panicked"]


def test_a_silence_fails_for_all_if_its_centre_saves(table):
    table.play("cast Tor silence on=Thug,Mira save=20", "cast Mira shield")
    table.play("cast Tor silence on=Thug save=1", "use Tor silence on=Mira")
    assert "silenced" in table.refuses("cast Mira shield")
    table.play("cast Mira hypnotic pattern on=Thug save=1")
    assert "fascinated" in table["Thug"].conditions


def test_those_in_one_invisibility_sphere_see_each_other(table):
    table.play("cast Mira invisibility sphere on=Mira,Tor")
    assert "concealment" in table.play("attack Thug Mira +5 1d6 attack=15")
    assert "concealment" not in table.play("attack Tor Mira attack=15")


def test_foresight_is_never_surprised_and_goes_with_the_dex_bonus(table):
    log = table.play("cast Mira foresight", "start surprise=Thug")
    assert ("Mira is surprised" in log, table["Mira"].conditions, table["Mira"].ac) == (
        False,
        [],
        12,
    )
    table.play("cond Mira stunned")
    assert (table["Mira"].ac, table["Mira"].ref) == (8, 5)


def test_a_spectral_hand_gives_its_points_back_unless_it_is_destroyed(table):
    assert "3 hp, AC 27" in table.play("cast Mira spectral hand damage=3")
    table.play("wait 17m", "cast Mira spectral hand damage=2", "dmg hand 2 force")
    assert (table["Mira"].hp, table["Mira"].effects) == (58, [])


def test_a_far_greater_mind_stuns_its_reader_in_the_second_round(table):
    table.play("set Thug int=30", "start", "cast Mira detect thoughts on=Thug", *["next"] * 3)
    assert table["Mira"].effects == ["overwhelmed"]


def test_a_mind_that_saves_stays_closed_for_that_casting(table):
    table.play("set Thug int=29", "cast Mira detect thoughts on=Thug", "wait 2r save=20")
    table.play("use Mira detect thoughts on=Thug", "wait 3r")
    assert table["Thug"].effects == ["closed mind"]


def test_created_undead_obey_nobody_and_the_animated_only_up_to_a_limit(table):
    table.play(
        "set Tor class=cleric11 slots=9/9/9/9/9/9/9", "cast Tor create undead creature=ghoul"
    )
    assert table["Ghoul"].side == "foe"
    table.play("add Orc x6 hp=5", "cond orc* dead")
    line = 'cast Tor animate dead creature="ogre zombie" on='
    table.play(f"{line}orc1,orc2", f"{line}orc3,orc4")
    assert "44 Hit Dice" in table.refuses(f"{line}orc5,orc6")


def test_a_wish_copies_a_spell_at_its_own_dc(table):
    assert "DC 24" in table.play("cast Mira wish as=fireball on=Thug")
    assert "up to level 6" in table.refuses('cast Mira limited wish as="finger of death" on=Thug')


def test_a_helm_of_telepathy_turns_a_killer_on_its_caster(table):
    table.play("give Tor helm of telepathy", "cast Mira phantasmal killer on=Tor save=20,1,1")
    assert (table["Tor"].hp, table["Mira"].conditions) == (80, ["dead"])


@pytest.mark.parametrize(("save", "conditions"), [(1, ["prone"]), (20, [])])
def test_one_commanded_to_fall_does_so_on_its_own_turn(table, save, conditions):
    table.play("start", "next", f"cast Tor command on=Thug as=fall save={save}")
    assert "prone" not in table["Thug"].conditions
    table.play("next")
    assert table["Thug"].conditions == conditions


def test_the_confused_take_no_opportunity_and_do_nothing_while_they_babble(table):
    table.play("start", "cond Thug confused")
    assert "no opportunity" in table.refuses("attack Thug Tor +5 1d6")
    table.play("next", "next chance=30")
    assert "babbling" in table.refuses("attack Thug Tor +5 1d6")


def test_the_calmed_cast_nothing_hostile_and_any_hostile_spell_frees_them(table):
    table.play("add Hexer hp=20 class=wizard5 int=16", "cast Tor calm emotions on=Hexer save=1")
    assert "harms nobody" in table.refuses("cast Hexer magic missile on=Tor")
    table.play("cast Hexer shield", "cast Mira slow on=Hexer save=20")
    assert table["Hexer"].effects == ["shield"]


def test_a_dominated_animal_wont_attack_one_two_sizes_larger(table):
    table.play("add wolf", "add Giant hp=99 size=huge", "apply dominate animal wolf by=Mira save=1")
    assert "as large as" in table.refuses("attack wolf Giant")


def test_the_fascinated_save_again_at_a_possible_threat(table):
    table.play("cast Mira hypnotic pattern on=Thug save=1", "use Thug new save save=17")
    assert table["Thug"].effects == []


def test_break_enchantment_lifts_a_mark_of_justice_with_its_curse(table):
    table.play("cast Tor mark of justice on=Thug anyway", "use Thug transgress as=str")
    assert table["Thug"].str == 4
    table.play("cast Mira break enchantment on=Thug check=20,20")
    assert table["Thug"].effects == []


def test_remove_curse_ends_only_the_sickness_of_eyebite(table):
    table.play("cast Mira eyebite on=Thug save=1", "wait 1m", "cast Tor remove curse on=Thug")
    assert table["Thug"].effects == ["eyebite dread", "eyebite coma"]
    table.play("use Thug see the caster")
    assert "panicked" in table["Thug"].conditions


def test_discord_sets_its_victim_on_the_nearest_who_is_conscious(table):
    table.play("start", "apply song of discord Thug cl=13", "cond Mira unconscious", "next")
    assert "Thug attacks the nearest" in table.play("next chance=50")
    assert "unconscious" in table.refuses("attack Thug Mira +5 1d6")


def test_one_who_strikes_a_shadow_fire_shield_may_disbelieve_it(table):
    table.play('cast Mira shadow evocation as="fire shield,warm"')
    table.play("attack Thug Mira +5 1d6 attack=15 save=20 damage=1,5")
    assert table["Thug"].hp == 40 - (5 + 15) // 5
    assert "Will" not in table.play("attack Thug Mira +5 1d6 attack=15")


def test_the_dominated_wont_harm_themselves(table):
    table.play("add Hexer hp=20 class=wizard5 int=16", "cast Mira dominate person on=Hexer save=1")
    assert "won't harm itself" in table.refuses("cast Hexer fireball on=Hexer,Thug")


def test_guidance_can_be_kept_for_a_later_roll(table):
    table.play("cast Tor guidance on=Mira as=later")
    assert "guidance" not in table.play("save Mira will 10")
    assert "+1 (guidance)" in table.play("use Mira guided", "save Mira will 10")
    assert table["Mira"].effects == []


def test_destruction_leaves_nothing_to_resurrect(table):
    table.play("apply destruction Thug dc=20 save=1")
    table.refuses("apply resurrection Thug")
    table.play("apply true resurrection Thug")
    assert table["Thug"].conditions == []


def test_the_feebleminded_understand_no_command_and_the_raging_dont_concentrate(table):
    table.play("cast Mira feeblemind on=Thug save=1", "cast Tor command on=Thug as=halt save=1")
    assert table["Thug"].conditions == []
    assert "can't" in table.play("check Thug bluff")
    assert "can't" in table.play("cast Mira rage on=Tor", "check Tor concentration")


def test_a_weaker_caster_cant_dispel_what_a_wizard_made_permanent_on_herself(table):
    table.play("cast Mira see invisibility", 'cast Mira permanency as="see invisibility"')
    table.play("cast Tor dispel magic on=Mira check=20", "wait 9d")
    assert table["Mira"].effects == ["see invisibility"]


@pytest.mark.parametrize("manoeuvre", ["grapple", "trip", "bullrush", "overrun"])
def test_a_manoeuvre_is_an_attack_to_the_charmed(table, manoeuvre):
    table.play("cast Mira charm person on=Thug save=1")
    assert "won't attack" in table.refuses(f"{manoeuvre} Thug Mira")
    assert "Charm person ends" in table.play(f"{manoeuvre} Tor Thug")


def test_the_confused_must_attack_one_who_hurt_them_with_a_spell(table):
    table.play("start", "cond Thug confused", "cast Mira magic missile on=Thug", "next", "next")
    assert "must attack Mira" in table.refuses("attack Thug Tor +1 1d4")


def test_one_commanded_to_fall_stays_down_for_the_round(table):
    table.play("start", "cast Tor command on=Thug as=fall save=1", "next", "next")
    assert "stays down" in table.refuses("stand Thug")
    assert "stands up" in table.play("next", "next", "next", "stand Thug")


def test_a_dancer_does_not_flee(table):
    table.play("start", "cast Mira irresistible dance on=Thug attack=19")
    assert "can't flee" in table.refuses("flee Thug")


@pytest.mark.parametrize("spell", ["sleep", "hypnotic pattern"])
def test_aid_shakes_a_creature_awake(table, spell):
    assert "ends on Thug" in table.play(f"cast Mira {spell} on=Thug save=1", "aid Thug by=Tor")


def test_a_held_swimmer_goes_under(table):
    table.play("cond Thug swimming")
    assert "goes under" in table.play("cast Mira hold person on=Thug save=1")
    assert "can't make a Swim check" in table.play("check Thug swim")


def test_calm_emotions_only_holds_insanity_off(table):
    table.play("cast Mira insanity on=Thug save=1", "cast Tor calm emotions on=Thug save=1")
    assert "confused" not in table["Thug"].conditions
    table.play("dmg Thug 1")
    assert "confused" in table["Thug"].conditions


def test_a_neglected_quest_allows_a_save_against_the_sickness(table):
    table.play("cast Mira geas/quest on=Thug", "use Thug neglect geas save=20")
    assert table["Thug"].conditions == []


def test_a_lesser_geas_takes_its_penalties_with_it(table):
    table.play("cast Mira lesser geas on=Thug save=1", "use Thug neglect geas as=2")
    table.play("cast Tor break enchantment on=Thug check=20,1")
    assert table["Thug"].effects == []


def test_a_suggestion_can_wait_for_its_condition(table):
    table.play("cast Mira suggestion on=Thug as=later save=1", "attack Thug Tor +1 1d4")
    table.play("use Thug heed suggestion as=peace")
    assert "suggestion" in table.refuses("attack Thug Tor +1 1d4")


def test_bless_and_rage_pass_over_foes_and_bless_keeps_its_caster_unseen(table):
    table.play("cast Mira invisibility on=Tor", "cast Tor bless on=Tor,Thug")
    table.play("cast Mira rage on=Thug")
    assert (table["Thug"].effects, table["Tor"].effects) == ([], ["invisibility", "bless"])


@pytest.mark.parametrize(("own", "other"), [("bane", "bless"), ("bestow curse", "remove curse")])
def test_a_spell_counters_its_opposite(table, own, other):
    assert "Spellcraft" in table.play(f'cast Tor {own} counter="{other}"')
    assert "only itself" in table.refuses(f"cast Tor {own} counter=doom")


def test_one_saves_against_a_symbol_again_only_after_leaving_it(table):
    table.play("cast Mira symbol of weakness on=Thug save=20")
    assert "Fortitude" not in table.play("use Mira symbol of weakness on=Thug")
    table.play("uncond Thug near the symbol")
    assert "Fortitude" in table.play("use Mira symbol of weakness on=Thug")


def test_a_pattern_keeps_its_hit_dice_for_those_who_come_later(table):
    table.play("add Ogre hp=30 level=13", "add Late hp=9 level=1", "start")
    table.play("cast Mira scintillating pattern on=Thug")
    table.play("use Mira scintillating pattern on=Thug,Ogre")
    assert "confused" in table["Ogre"].conditions
    assert "is spared" in table.play("use Mira scintillating pattern on=Late")


def test_a_pattern_that_is_used_again_leaves_the_fascinated_as_they_are(table):
    table.play("start", "cast Mira hypnotic pattern on=Thug save=1")
    table.play("use Mira hypnotic pattern on=Thug")
    assert "Will" not in table.log
    assert "fascinated" in table["Thug"].conditions


def test_each_reader_of_thoughts_has_a_chance_of_its_own(table):
    table.play("pc Ada hp=9 class=wizard3 int=14", "cast Ada detect thoughts on=Thug")
    table.play("wait 2r save=20", "cast Mira detect thoughts on=Thug", "wait 2r save=1")
    assert "overheard" in table["Thug"].conditions


def test_a_monster_casts_an_image_again_while_it_holds_one(table):
    table.play('set Thug ability="major image: casts major image; cl 9; dc 14; 2/day"')
    table.play("cast Thug major image", "cast Thug major image")
    assert "no uses" in table.refuses("cast Thug major image")


def test_a_failed_contact_bars_only_arcane_spells(table):
    table.play("pc Ada hp=30 class=wizard9/cleric3 int=18 wis=16")
    table.play("cast Ada contact other plane check=1", "apply fox's cunning Ada cl=5")
    assert "no arcane spells" in table.refuses("cast Ada shield")
    assert "has bless" in table.play("cast Ada bless")


def test_silence_stops_a_wand_and_listening(table):
    table.play("give Tor wand of cure light wounds", "cast Tor silence on=Tor as=area")
    assert "silenced" in table.refuses("use Tor wand on=Tor")
    assert "can't make a Listen check" in table.play("check Tor listen")


def test_true_seeing_finds_the_invisible_only_within_its_range(table):
    table.play("cast Tor true seeing on=Tor", "cond Thug invisible")
    assert "concealment" in table.play("attack Tor Thug +5 1d6 ranged range=150 attack=19")
    assert "concealment" not in table.play("attack Tor Thug +5 1d6 ranged range=120 attack=19")


def test_a_corpse_is_animated_once_and_only_as_a_mindless_thing(table):
    table.play("cond Thug dead")
    assert "skeleton or a zombie" in table.refuses("cast Tor animate dead on=Thug creature=wight")
    table.play("cast Tor animate dead on=Thug creature=skeleton")
    assert "no body" in table.refuses("cast Tor animate dead on=Thug creature=skeleton")


def test_blindness_outlasts_the_sickness_that_caused_it(table):
    table.play("cast Tor contagion on=Thug as=blinding-sickness attack=19 save=1,1 damage=3")
    table.play("cast Tor remove disease on=Thug")
    assert table["Thug"].effects == ["blinded"]


def test_another_spell_wastes_the_charges_of_a_chill_touch(table):
    table.play("cast Mira chill touch on=Thug", "cast Mira shield")
    assert table["Mira"].effects == ["shield"]


def test_a_mark_of_justice_needs_a_willing_or_restrained_subject(table):
    assert "neither willing" in table.refuses("cast Tor mark of justice on=Thug")
    assert "has mark" in table.play("cond Thug paralyzed", "cast Tor mark of justice on=Thug")


def test_a_ray_exhausts_the_fatigued_for_all_of_its_time(table):
    table.play("cond Thug fatigued 1", "cast Mira ray of exhaustion on=Thug attack=19 save=20")
    table.play("wait 2r")
    assert "exhausted" in table["Thug"].conditions
