"""The fine print of feats, races and classes."""

import pytest

from rules.dice import parse_dice
from rules.srd.weapons import resized
from tests.rules.staging import has, lacks

THUG = 'add Thug from=- hp=200 ac=5 align=CE attacks="club +5 1d6"'
MONK = 'pc Kwai monk 4 str=16 wis=16 gear="quarterstaff, club" feats="Stunning Fist"'
PALADIN = "pc Ser paladin 6 cha=16 gear=longsword"
WIZARD = "pc Mira wizard 5 int=16"
PSION = 'pc Kai hp=20 level=5 magic=psionic pp=20 powers="1: mind thrust; 2: ego whip"'


def test_a_flurry_with_a_monks_weapon_has_the_plain_str_bonus(table):
    table.play(MONK, THUG)
    assert table.play("full Kwai Thug quarterstaff flurry attack=15,15").count("1d6+3") == 2
    assert "no club flurry" in table.refuses("full Kwai Thug club flurry")


def test_a_flurrys_penalty_lasts_for_attacks_of_opportunity(table):
    table.play(MONK, THUG, "full Kwai Thug flurry")
    assert "-2 (flurry)" in table.play("aoo Kwai Thug unarmed")


def test_stunning_fist_comes_once_a_round_and_needs_vitals(table):
    table.play(MONK, f"{THUG} immune=critical-hits", "init Kwai 20 Thug 10", "start")
    table.play("use Kwai stunning on=Thug attack=15 save=1")
    assert lacks(table["Thug"], "stunned")
    assert "isn't ready" in table.refuses("use Kwai stunning on=Thug")


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        ("dex=18 gear=rapier", 5),
        ('dex=18 gear="rapier, heavy steel shield"', 3),
        ("dex=12 str=16 gear=rapier", 4),
    ],
)
def test_weapon_finesse_pays_for_a_shield_and_is_used_only_if_it_helps(table, keys, bonus):
    table.play(f'pc Ann fighter 1 feats="Weapon Finesse" {keys}')
    assert table.creature("Ann").sheet.attacks[0].bonuses == (bonus,)


def test_the_largest_natural_weapons_grow_by_the_page():
    assert [str(resized(parse_dice("4d6"), n)) for n in (1, 2, 3)] == ["6d6", "8d6", "12d6"]


def test_a_dwarf_is_stable_only_on_the_ground(table):
    table.play("pc Brom dwarf fighter 1", THUG, "cond Brom flying")
    assert "stability" not in table.play("bullrush Thug Brom")
    assert "stability" in table.play("uncond Brom flying", "bullrush Thug Brom")


def test_antimagic_stops_divine_grace_and_a_smite(table):
    table.play(PALADIN, THUG, "apply antimagic field Ser cl=11")
    table.play("attack Ser Thug smite attack=15 damage=4")
    assert (table["Ser"].fort, table["Thug"].hp) == (5, 196)


def test_a_fallen_paladin_has_no_powers(table):
    table.play(PALADIN, "set Ser align=CE")
    assert (table["Ser"].fort, table["Ser"].uses) == (5, {})


def test_a_paladin_mourns_her_mount(table):
    table.play(PALADIN, THUG, 'ally Rex from="heavy warhorse" mount_of=Ser', "dmg Rex 200")
    assert "-1 (mourning)" in table.play("attack Ser Thug")


def test_metal_stops_a_druids_magic(table):
    table.play('pc Fern druid 5 wis=16 gear="hide armor, heavy steel shield"')
    assert "metal" in table.refuses("cast Fern barkskin")
    table.play("stow Fern shield", "wait 1d", "cast Fern barkskin")


def test_a_countersong_stands_for_a_save_and_ends_what_a_sound_has_done(table):
    table.play("pc Lid bard 3 checks=perform:10", "pc Ann fighter 1")
    table.play('add Siren from=- hp=20 abilities="song: tags sonic; will 18: dazed for 9r"')
    table.play("init Lid 20 Ann 10 Siren 5", "start", "use Siren song on=Ann save=1")
    table.play("use Lid countersong check=7", "next", "next")
    assert has(table["Ann"], "dazed")
    table.play("next check=8", "use Siren song on=Ann save=2")
    assert lacks(table["Ann"], "dazed")
    table.play("uncond Lid singing", "use Siren song on=Ann save=2")
    assert has(table["Ann"], "dazed")


@pytest.mark.parametrize(("kind", "figure", "gift"), [("toad", "max_hp", 3), ("owl", "max_hp", 0)])
def test_a_familiar_gives_its_master_a_gift_while_it_lives(table, kind, figure, gift):
    table.play(WIZARD)
    before = getattr(table["Mira"], figure)
    table.play(f"ally Pet from={kind} familiar_of=Mira")
    assert getattr(table["Mira"], figure) == before + gift
    table.play("dmg Pet 40 save=20")
    assert (getattr(table["Mira"], figure), table["Mira"].xp) == (before, 9_500)


@pytest.mark.parametrize("feats", ["Track", "Alertness"])
def test_a_familiar_lends_alertness_to_one_who_lacks_it(table, feats):
    table.play(f"{WIZARD} feats={feats}", "ally Pet from=toad familiar_of=Mira")
    assert "= 12 " in table.play("check Mira spot 5 check=10")


def test_a_ranger_is_asked_for_a_style_which_brings_its_feats_in_light_armor(table):
    assert "traits=archery-style" in table.play("pc Rin ranger 6 gear=longbow", THUG)
    table.play('set Rin traits=archery-style feats="Rapid Shot"', "attack Rin Thug manyshot")
    assert table.play("full Rin Thug rapid").count("longbow at") == 3
    assert "style" not in table.play("levelup Rin ranger")
    table.play("give Rin breastplate")
    assert "no feat" in table.refuses("attack Rin Thug manyshot")


def test_a_weaponless_character_strikes_unarmed_unless_figures_are_typed(table):
    table.play("pc Ogg fighter 1", THUG, "attack Ogg Thug attack=15", "attack Ogg Thug 23 14")
    assert table["Thug"].hp == 186
    assert 1 <= table["Thug"].nonlethal <= 3
    assert "unarmed strike +1" in table.play("sheet Ogg")


def test_an_augmented_power_costs_what_is_given(table):
    table.play(PSION, "cast Kai mind thrust pp=5")
    assert table["Kai"].pp == 15
    assert "at most 5" in table.refuses("cast Kai mind thrust pp=6")
    assert "at least 3" in table.refuses("cast Kai ego whip pp=2")


def test_setting_power_points_leaves_the_maximum(table):
    table.play(PSION, "set Kai pp=4")
    assert table["Kai"].pp == 4
    table.play("rest 8h")
    assert table["Kai"].pp == 20
    table.play("set Kai max_pp=12", "rest 24h")
    assert table["Kai"].pp == 12


@pytest.mark.parametrize(
    ("foe", "change", "rating"),
    [
        ("Ogre", "set Ogre class=barbarian4", "7"),
        ("Ogre", "set Ogre class=barbarian4 cr=5", "5"),
        ("Ogre", "levelup Ogre fighter", "4"),
        ("Orc", "levelup Orc barbarian", "1"),
        ("Wolf", "set Wolf level=5", "2"),
        ("Wolf", "set Wolf ac=20", "1"),
    ],
)
def test_a_cr_follows_levels(table, foe, change, rating):
    table.play(f"add {foe}", change)
    assert table[foe].cr == rating


@pytest.mark.parametrize(("face", "spent"), [(15, 1), (14, 0)])
def test_a_counterspell_needs_a_spellcraft_check(table, face, spent):
    table.play(WIZARD, f"cast Mira fireball counter=fireball check={face}")
    assert ("counters fireball" in table.log) == bool(spent)
    assert sum(each.spent for each in table.creature("Mira").slots) == spent


def test_improved_counterspell_takes_a_higher_spell_of_the_school(table):
    table.play(WIZARD)
    assert "only itself" in table.refuses("cast Mira fireball counter=shatter")
    table.play('set Mira feats="Improved Counterspell"', "cast Mira fireball counter=shatter")
    assert "above level 3" in table.refuses('cast Mira fireball counter="lightning bolt"')
    assert "same school" in table.refuses("cast Mira fireball counter=sleep")


def test_a_heavy_crossbow_shoots_once_a_round(table):
    table.play('pc Ann fighter 6 gear="heavy crossbow" feats="Rapid Shot"', THUG)
    assert "too slow" in table.refuses("full Ann Thug rapid")
    table.play("apply haste Ann cl=5")
    assert table.play("full Ann Thug").count("crossbow at") == 1


def test_a_bards_spell_is_never_silent(table):
    table.play('pc Lid bard 6 cha=18 feats="Silent Spell"', THUG)
    assert "silent" in table.refuses("cast Lid daze on=Thug meta=silent")


def test_a_bards_suggestion_is_the_spell_at_the_bards_dc(table):
    table.play("pc Lid bard 6 cha=18", THUG, "cond Thug fascinated")
    assert "DC 17" in table.play("use Lid suggestion on=Thug as=peace save=2")
    table.play("uncond Thug fascinated")
    assert "suggestion" in table.refuses("attack Thug Lid")


def test_the_magic_domain_uses_a_wizards_wand(table):
    table.play('pc Odo cleric 6 domains=magic,luck gear="wand of magic missile"', THUG)
    table.play("use Odo wand on=Thug")
    assert table["Thug"].hp < 200


@pytest.mark.parametrize(("feats", "is_told"), [("Track", True), ("Improved Precise Shot", False)])
def test_a_shot_into_a_grapple_may_be_at_either_grappler(table, feats, is_told):
    table.play(f'pc Ann fighter 6 gear=longbow feats="{feats}"', THUG, "cond Thug grappling")
    assert ("at random" in table.play("attack Ann Thug")) == is_told


def test_deflecting_an_arrow_needs_a_free_hand(table):
    table.play(
        'pc Ann hp=30 feats="Deflect Arrows"', 'add Bow from=- hp=9 attacks="longbow +9 1d8"'
    )
    assert "hands full" in table.play("attack Bow Ann attack=15", "wait 1r")
    table.play("cond Ann hands full", "attack Bow Ann attack=15 damage=4")
    assert table["Ann"].hp == 26


def test_a_fallen_paladins_casting_is_questioned(table):
    table.play(f"{PALADIN} wis=14 align=CE")
    assert "lost a paladin's spells" in table.play("cast Ser bless")
