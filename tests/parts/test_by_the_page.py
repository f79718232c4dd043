"""Characters, foes and hazards, each held against a sentence of its page."""

import pytest

THUG = "add Thug hp=200 dex=18 ac=14"


def test_unfamiliar_armor_hinders_a_monk_s_own_strike(table):
    table.play('pc Li monk 4 str=18 gear="full plate"')
    assert "unarmed strike +1 melee" in table.play("sheet Li")


def test_a_smite_takes_no_penalty_from_charisma(table):
    table.play("pc Ser paladin 2 cha=8")
    assert "+0 attack, +2 damage" in table.play("sheet Ser")


@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_a_corrected_type_leaves_the_totals_alone(table, kind):
    table.play("add Zed hp=20 level=3", "add Rex from=wolf", f"set Zed,Rex type={kind}")
    assert (table["Zed"].max_hp, table["Rex"].max_hp) == (20, 13)


@pytest.mark.parametrize(("spell", "level", "dc"), [("cause fear", 1, 12), ("hold person", 2, 13)])
def test_a_spell_on_two_lists_goes_by_the_class_whose_slot_pays(table, spell, level, dc):
    table.play("pc Odo wizard 5 cleric 3 int=18 wis=12", THUG, "set Thug type=humanoid")
    origins = []
    while len(origins) < 8 and (not origins or origins[-1].level == 5):
        table.play(f"cast Odo {spell} on=Thug save=1")
        origins.append(table.creature("Thug").effects[-1].origin)
        table.play(f"uncond Thug {spell}")
    first, last = origins[0], origins[-1]
    assert (first.level, first.dc) == (5, 14 + first.spell_level)
    assert (last.level, last.spell_level, last.dc) == (3, level, dc)


def test_a_spell_is_prepared_by_the_class_that_has_it_at_that_level(table):
    table.play('pc Odo wizard 5 cleric 3 int=18 wis=12 gear="full plate"', THUG)
    assert "By the book" not in table.play("set Thug type=humanoid", "prepare Odo 2 hold person")
    told = table.play("cast Odo hold person on=Thug save=1")
    assert "DC 13" in told
    assert "armor" not in told


def test_an_impromptu_sneak_attack_finds_its_target_off_guard_once(table):
    table.play("pc Vex rogue 3 wizard 5 arcane trickster 3 gear=dagger", THUG, "use Vex impromptu")
    first, second = (table.play("attack Vex Thug attack=15") for _ in range(2))
    assert "vs AC 10" in first
    assert "sneak attack" in first
    assert "vs AC 14" in second


def test_a_mastered_terrain_gives_its_benefit(table):
    table.play('pc Wu ranger 5 horizon walker 6 feats="Fiery Mastery, Desert Mastery"')
    whole = table["Wu"].hp
    table.play("dmg Wu 25 fire", "cond Wu fatigued")
    assert (table["Wu"].hp, list(table["Wu"].conditions)) == (whole - 5, [])


@pytest.mark.parametrize(
    ("character", "told"),
    [
        ("sorcerer 5 dragon disciple 2", "two claws"),
        ("sorcerer 5 dragon disciple 5", "within 30 ft"),
        ('wizard 17 archmage 1 feats="Arcane Fire"', "ranged touch"),
    ],
)
def test_a_prestige_power_that_is_left_to_the_gm_is_told(table, character, told):
    assert told in table.play(f"pc Ann {character}", "start")


def test_a_rake_overcomes_what_the_creature_s_claws_do(table):
    table.play("add Leo from='celestial lion'", "add Thug hp=200 dr=10/magic")
    table.play("use Leo rake on=Thug attack=15,15 damage=3,3 anyway")
    assert table["Thug"].hp == 190


def test_a_lycanthrope_rakes_with_its_whole_base_attack(table):
    sheet = table.play('add Tam from="human fighter 1 weretiger animal form"', "sheet Tam")
    assert "claw +12 melee (1d8+8" in sheet
    assert "rake: 2 claws +12" in sheet


def test_a_weretiger_s_hybrid_claws_have_the_tiger_s_feat(table):
    sheet = table.play('add Tam from="human fighter 1 weretiger hybrid form"', "sheet Tam")
    assert "claw +12 melee (1d8+8" in sheet


def test_a_web_s_dcs_follow_constitution(table):
    sheet = table.play('add Webb from="half-fiend ettercap"', "sheet Webb")
    assert "Escape Artist DC 14, break DC 18" in sheet


@pytest.mark.parametrize(
    ("monster", "breath"), [("hell hound", "2d6 fire, Ref 19"), ("winter wolf", "4d6 cold, Ref 21")]
)
def test_hit_dice_raise_a_breath_s_dc_and_not_its_dice(table, monster, breath):
    assert breath in table.play(f'add Rex from="{monster}" hd=12', "sheet Rex")


def test_a_ghost_is_told_to_have_no_hold_on_the_living(table):
    assert "fail half the time" in table.play('add Leo from="ghost lion"', "start")


def test_an_hour_that_heals_nothing_is_not_logged(table):
    table.play("pc Ann hp=30", "hazard Ann cold")
    assert "recovery" not in table.play("wait 3h save=2,19,19")


def test_a_label_that_names_a_hazard_points_to_it(table):
    table.play("pc Brom hp=30")
    assert "hazard Brom burning" in table.play("cond Brom burning")
    assert "hazard" not in table.play("cond Brom soggy")
