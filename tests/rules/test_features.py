"""Class features, which follow from `class=` and the levels in force."""

import re

import pytest

from rules.features.held import held_by
from rules.features.unarmed import flurry, unarmed_dice
from rules.srd.classes import CLASSES, base_attack
from tests.support import SHARED, needs_shared
from tracker.content.equipping import equipped
from tracker.sheets.abilities import describe_ability, read_ability
from tracker.sheets.keys import build_sheet

PALADIN = "pc Ser hp=34 class=paladin4 align=LG cha=16 fort=8"
MONK = 'pc Kwai hp=40 class=monk4 bab=3 str=12 wis=16 ac=15 feats="Stunning Fist"'


def lose_a_level(table, name):
    table.play(f"drain {name} 1 dc=40", "wait 24h save=2")


@pytest.mark.parametrize("name", CLASSES)
def test_every_feature_can_be_written_in_the_notation(table, name):
    table.play(f'pc Ann hp=99 class={name}20 cha=14 feats="Stunning Fist"')
    for ability in held_by(table.creature("Ann").sheet).abilities:
        assert read_ability(describe_ability(ability)) == ability


@pytest.mark.parametrize(
    ("level", "strength", "will", "uses", "tires"),
    [
        (1, 14, 2, 1, True),
        (8, 14, 2, 3, True),
        (11, 16, 3, 3, True),
        (17, 16, 3, 5, False),
        (20, 18, 4, 6, False),
    ],
)
def test_rage_grows_with_the_level(table, level, strength, will, uses, tires):
    table.play(f"pc Grom hp=99 class=barbarian{level} will=0", "start", "use Grom rage")
    grom = table["Grom"]
    assert (grom.str, grom.will, grom.uses) == (strength, will, {"rage": uses - 1})
    table.play("uncond Grom rage")
    assert ("fatigued" in table["Grom"].conditions) == tires


def test_a_stat_block_that_only_names_rage_gets_the_class_s(table):
    table.play("add Orc from=- hp=99 class=barbarian11 abilities=rage", "use Orc rage")
    assert (table["Orc"].str, table["Orc"].uses) == (16, {"rage": 2})


def test_lay_on_hands_gives_what_the_wound_needs_or_an_amount(table):
    table.play(PALADIN, "pc Brom hp=40", "dmg Brom 5", "use Ser lay on=Brom")
    assert (table["Brom"].hp, table["Ser"].uses["lay on hands"]) == (40, 7)
    assert "nothing is spent" in table.play("use Ser lay on=Brom")
    table.play("dmg Brom 20", "use Ser lay Brom 2", "use Ser lay on hands 1 on=Brom")
    assert (table["Brom"].hp, table["Ser"].uses["lay on hands"]) == (23, 4)
    assert "only 4" in table.refuses("use Ser lay 5 on=Brom")


def test_lay_on_hands_counts_the_halving_near_death(table):
    table.play("pc Ser hp=90 class=paladin10 cha=20", "pc Brom hp=20", "dmg Brom 24")
    table.play("use Ser lay on=Brom")
    assert (table["Brom"].hp, table["Ser"].uses["lay on hands"]) == (10, 26)


def test_lay_on_hands_harms_the_undead_and_a_miss_spends_nothing(table):
    table.play(PALADIN, "add Husk hp=30 type=undead", "use Ser lay on=Husk attack=1")
    assert table["Ser"].uses["lay on hands"] == 12
    table.play("use Ser lay 9 on=Husk attack=19")
    assert (table["Husk"].hp, table["Ser"].uses["lay on hands"]) == (21, 3)


def test_an_amount_is_refused_where_it_means_nothing(table):
    table.play("pc Grom hp=9 class=barbarian1")
    assert "takes no amount" in table.refuses("use Grom rage 3")


def test_a_paladin_s_gifts_follow_charisma(table):
    table.play(PALADIN, "ability Ser cha 4")
    assert (table["Ser"].fort, table["Ser"].uses["lay on hands"]) == (6, 4)


def test_aura_of_courage(table):
    table.play(PALADIN, "pc Brom hp=40", "cond Ser shaken", "use Ser aura")
    table.play("save Brom will 14 fail=shaken save=10")
    assert table["Ser"].conditions == table["Brom"].conditions == []


def test_remove_disease_is_weekly(table):
    table.play("pc Ser hp=50 class=paladin6", "pc Brom hp=40", "disease Brom shakes save=2")
    table.play("use Ser remove on=Brom", "rest 6d")
    assert (table["Brom"].conditions, table["Ser"].uses["remove disease"]) == ([], 0)
    table.play("rest 1d")
    assert table["Ser"].uses["remove disease"] == 1


def test_songs_share_the_bard_s_uses(table):
    table.play("pc Lyra hp=9 class=bard2 checks=perform:7", "pc Brom hp=9", "add Orc from=- hp=9")
    table.play("use Lyra inspire", "use Lyra fascinate on=Orc check=10 save=16")
    assert table["Brom"].effects == ["inspire courage"]
    assert table["Orc"].conditions == ["fascinated"]
    assert "no use" in table.refuses("use Lyra countersong")


def test_a_song_lasts_while_it_is_sung_and_five_rounds_more(table):
    table.play("pc Lyra hp=9 class=bard1", "start", "use Lyra inspire", *["next"] * 8)
    table.play("uncond Lyra singing", *["next"] * 4)
    assert table["Lyra"].effects == ["inspire courage"]
    table.play("next")
    assert table["Lyra"].effects == []


def test_inspire_greatness_lends_two_hit_dice(table):
    table.play("pc Lyra hp=40 class=bard9", "pc Brom hp=40 con=14")
    table.play("use Lyra inspire greatness on=Brom damage=11")
    assert (table["Brom"].temp_hp, table["Brom"].fort) == (15, 3)


def test_suggestion_needs_a_fascinated_listener_and_takes_no_use(table):
    table.play("pc Lyra hp=40 class=bard6 cha=16", "add Orc x2 from=- hp=9", "cond Orc1 fascinated")
    table.play("use Lyra suggestion on=Orc1 save=15", "use Lyra suggestion on=Orc2")
    assert ("suggestion" in table["Orc 1"].effects, table["Orc 2"].effects) == (True, [])
    assert table["Lyra"].uses["bardic music"] == 6


def monk_rows():
    page = (SHARED / "srd/basic-rules-and-legal/character-classes-i.md").read_text()
    listing = next(each for each in page.split("<table") if "Flurry of Blows Attack Bonus" in each)
    rows = (re.findall(r"<td[^>]*>(.*?)</td>", row) for row in listing.split("<tr"))
    return [row for row in rows if len(row) == 10]


@needs_shared
def test_a_monk_has_the_srd_s_flurry_and_damage():
    rows = monk_rows()
    assert len(rows) == 20
    for level, row in enumerate(rows, start=1):
        bab = base_attack(CLASSES["monk"], level)
        keys = {"hp": "9", "class": f"monk{level}", "bab": str(bab)}
        sheet = equipped(build_sheet("Kwai", keys))
        assert flurry(sheet).bonuses == tuple(map(int, row[6].replace("–", "-").split("/")))
        assert str(unarmed_dice(sheet)) == row[7]


@pytest.mark.parametrize("line", ["full Kwai Wolf flurry", "use Kwai flurry on=Wolf"])
def test_a_flurry_of_ki_strikes_beats_damage_reduction(table, line):
    table.play(MONK, "add Wolf from=- hp=40 ac=12 dr=10/magic", f"{line} attack=10,9 damage=5")
    assert table["Wolf"].hp == 34


@pytest.mark.parametrize(
    ("foe", "stunned"), [("", True), ("dr=20/-", False), ("type=plant", False), ("fort=1", False)]
)
def test_stunning_fist_needs_a_wound_a_vital_spot_and_a_failed_save(table, foe, stunned):
    table.play(
        MONK, f"add Orc from=- hp=40 {foe}", "use Kwai stun on=Orc attack=15 damage=4 save=14"
    )
    assert ("stunned" in table["Orc"].conditions) == stunned
    assert table["Kwai"].uses["stunning fist"] == 3


def test_quivering_palm_kills_when_the_monk_wills(table):
    table.play("pc Kwai hp=99 class=monk15 bab=11 wis=16", "add Orc from=- hp=99")
    table.play("use Kwai quivering on=Orc attack=10", "wait 14d", "use Kwai will on=Orc save=19")
    assert "dead" in table["Orc"].conditions


def test_a_high_monk_s_body_and_mind(table):
    table.play("pc Kwai hp=99 class=monk13", "dmg Kwai 30", "use Kwai wholeness")
    assert (table["Kwai"].hp, table["Kwai"].sr) == (95, 23)
    assert "immune" in table.play("poison Kwai arsenic")
    assert "immune" in table.play("disease Kwai shakes")
    assert "caught" in table.play("disease Kwai mummy rot save=2")
    assert "still mind" in table.play("apply hold person Kwai cl=20 dc=12 sr=20 save=10")


def test_wild_shape_is_timed_and_counted(table):
    table.play("pc Fern hp=40 class=druid6", "dmg Fern 10", "use Fern wild", "wait 5h")
    fern = table["Fern"]
    assert (fern.effects, fern.uses, fern.hp) == (["wild shape"], {"wild shape": 1}, 36)
    table.play("wait 1h")
    assert table["Fern"].effects == []


@pytest.mark.parametrize(
    ("foe", "dealt"),
    [("type=undead", 9), ("subtypes=goblinoid", 7), ("type=undead subtypes=goblinoid", 9), ("", 5)],
)
def test_favored_enemies(table, foe, dealt):
    table.play(
        'pc Kai hp=40 class=ranger5 favored="undead, humanoid (goblinoid)" attacks="axe +5 1d8"'
    )
    table.play(f"add Foe hp=40 {foe}", "attack Kai Foe attack=15 damage=5")
    assert table["Foe"].hp == 40 - dealt


def test_a_lost_level_takes_a_favored_enemy_and_its_step(table):
    table.play('pc Kai hp=40 class=ranger5 favored=undead:4,giant attacks="axe +5 1d8"')
    lose_a_level(table, "Kai")
    table.play("add Husk hp=40 type=undead", "add Ettin from=- hp=40 type=giant")
    table.play("attack Kai Husk attack=15 damage=5", "attack Kai Ettin attack=15 damage=5")
    assert (table["Husk"].hp, table["Ettin"].hp) == (33, 35)


@pytest.mark.parametrize(
    ("keys", "figure", "higher", "lower"),
    [
        ("class=monk3 speed=40", "speed", 40, 30),
        ("class=monk3 speed=30 ac_parts=armor:2", "speed", 30, 30),
        ("class=rogue1/barbarian1 speed=40", "speed", 40, 30),
        ("class=monk5 ac=15 touch=15", "touch", 15, 14),
        ("class=rogue1/monk1 wis=16 ac=13 touch=13", "flat", 13, 10),
        ("class=monk4 wis=16 ac=13", "ac", 13, 12),
        ("class=monk13", "sr", 23, None),
        ("class=paladin2 cha=16 ref=3", "ref", 3, 0),
        ("class=paladin4 cha=16 ref=4", "ref", 4, 3),
        ("class=barbarian4", "uses", {"rage": 2}, {"rage": 1}),
        ("class=wizard3/fighter1 int=14 slots=4/3/2", "slots", [4, 3, 2], [4, 3, 1]),
    ],
)
def test_features_follow_a_lost_and_a_restored_level(table, keys, figure, higher, lower):
    table.play(f"pc Ann hp=60 {keys}")
    lose_a_level(table, "Ann")
    assert getattr(table["Ann"], figure) == lower
    table.play("apply restoration Ann")
    assert getattr(table["Ann"], figure) == higher


def test_a_monk_s_dice_follow_a_lost_level_and_are_no_chore(table):
    table.play('pc Kwai hp=40 class=monk4 wis=17 attacks="unarmed strike +3 1d8+1"')
    lose_a_level(table, "Kwai")
    assert table.creature("Kwai").sheet.attacks[0].damage[0].amount == "1d6+1"
    assert not [each for each in table["Kwai"].checklist if "give up" in each]


def test_rage_comes_once_a_fight(table):
    table.play("pc Grom hp=40 class=barbarian4", "start", "use Grom rage", "uncond Grom rage")
    assert "once a fight" in table.refuses("use Grom rage")
    table.play("end", "use Grom rage")
    assert table["Grom"].str == 14


def test_a_druid_resists_the_spells_of_fey(table):
    table.play("pc Fern hp=30 class=druid4", "add Sprite hp=9 type=fey")
    assert "nature's lure" in table.play("apply sleep Fern by=Sprite dc=12 save=9")


def test_a_favored_enemy_counts_on_opposed_checks(table):
    table.play("pc Ran hp=9 class=ranger1 favored=undead", "add Lurker hp=9 type=undead")
    table.play("add Thug hp=9")
    assert "Ran beats Lurker" in table.play("check Ran spot vs=Lurker check=9,10")
    assert "Ran loses to Thug" in table.play("check Ran spot vs=Thug check=9,10")
    assert "Lurker loses to Ran" in table.play("check Lurker hide vs=Ran check=10,9")


def test_wild_shape_takes_the_animals_body_and_silences_spells(table):
    table.play("pc Fern hp=40 class=druid6 wis=16 bab=4", "use Fern wild creature=wolf")
    fern = table["Fern"]
    assert (fern.str, fern.dex, fern.speed, fern.ac, fern.max_hp) == (13, 15, 50, 14, 40)
    assert "can't cast" in table.refuses("cast Fern entangle")
    table.play("uncond Fern wild shape")
    assert table["Fern"].str == 10


@pytest.mark.parametrize(("form", "why"), [("brown bear", "Large"), ("orc", "type")])
def test_wild_shape_keeps_to_the_forms_of_the_level(table, form, why):
    table.play("pc Fern hp=40 class=druid7")
    assert why in table.refuses(f'use Fern wild creature="{form}"')


def test_a_bears_shape_brings_its_grab(table):
    table.play("pc Fern hp=40 class=druid8", 'use Fern wild creature="brown bear"', "add Foe hp=50")
    table.play("at Fern Foe attack=15 check=15,1")
    assert "grappling" in table["Foe"].conditions


def test_a_stunning_fist_can_flank(table):
    table.play('pc Kwai hp=9 class=monk1 feats="Stunning Fist"', "add Foe hp=50 ac=17")
    table.play("use Kwai stunning on=Foe flank attack=15 save=1")
    assert "stunned" in table["Foe"].conditions


def test_negative_levels_count_in_a_features_sums(table):
    table.play("pc Ser hp=60 class=paladin6 cha=16", "drain Ser 2 dc=14")
    assert (table["Ser"].uses["lay on hands"], table["Ser"].uses["smite evil"]) == (12, 2)


@pytest.mark.parametrize(
    ("race", "threat"),
    [
        ("dwarf", 'poison Ann "black adder venom" dc=12'),
        ("dwarf", "apply blindness/deafness Ann as=blindness dc=12"),
        ("elf", "apply hold person Ann dc=12"),
        ("gnome", "apply color spray Ann dc=12"),
        ("halfling", "apply doom Ann dc=12"),
    ],
)
def test_a_race_gives_two_on_its_saves(table, race, threat):
    table.play(f"pc Ann hp=20 subtypes={race}")
    assert "= 12 vs DC 12, passes" in table.play(f"{threat} save=10")
    assert (table["Ann"].fort, table["Ann"].will) == (0, 0)


def test_scripts_see_the_features_that_need_no_command(table):
    table.play("pc Vex hp=12 class=rogue2")
    assert sorted(table["Vex"].abilities) == ["evasion", "sneak attack"]


BARD = "pc Lark hp=30 class=bard12 cha=16", "pc Ann hp=30 class=fighter4"


def test_a_song_must_be_played_and_heard(table):
    table.play(*BARD, "pc Bo hp=9", "cond Bo deafened", "use Lark courage on=Ann,Bo")
    assert (table["Ann"].effects, table["Bo"].effects) == (["inspire courage"], ["deafened"])
    table.play("uncond Ann inspire courage", "cond Lark deafened", "use Lark courage Ann chance=90")
    assert (table["Ann"].effects, table["Lark"].uses["bardic music"]) == ([], 10)
    table.play("apply silence Lark cl=3")
    assert "silenced" in table.refuses("use Lark courage on=Ann")


def test_inspire_greatness_counts_as_hit_dice_against_sleep(table):
    table.play(*BARD, "use Lark greatness on=Ann", "apply sleep Ann cl=1 dc=30 save=2")
    assert "asleep" not in table["Ann"].conditions


def test_inspire_competence_helps_one_skill(table):
    table.play(*BARD, "use Lark competence on=Ann as=climb")
    assert "competence" in table.play("check Ann climb 10")
    assert "competence" not in table.play("check Ann spot 10")


def test_an_attack_ends_fascination(table):
    table.play(*BARD, "add orc", "use Lark fascinate on=Orc check=15 save=2")
    assert "fascinated" in table["Orc"].conditions
    table.play("attack Ann Orc attack=1")
    assert "fascinated" not in table["Orc"].conditions


@pytest.mark.parametrize("spell", ["hold person", "slow", "entangle"])
def test_the_travel_domain_frees_as_soon_as_magic_hinders(table, spell):
    table.play("pc Eli hp=40 class=cleric6 wis=16 domains=travel", f"apply {spell} Eli cl=5 dc=40")
    eli = table["Eli"]
    assert (eli.speed, eli.conditions, eli.uses["free movement"]) == (30, [], 5)
    table.play("wait 1r")
    assert (table["Eli"].speed, table["Eli"].uses["free movement"]) == (30, 4)


def test_the_travel_domain_is_not_spent_on_what_is_no_magic(table):
    table.play("pc Eli hp=40 class=cleric6 domains=travel", "add orc", "start")
    table.play("grapple Orc Eli attack=19 check=20,1 damage=1", "next", "next")
    assert table["Eli"].uses["free movement"] == 6


def test_a_lawful_barbarian_has_no_rage(table):
    table.play("pc Grom hp=40 class=barbarian4 align=LN")
    assert "rage" not in table["Grom"].abilities


def test_a_druid_can_change_no_shape_but_her_own(table):
    table.play("pc Fern hp=40 class=druid8", "pc Brom hp=40")
    assert table.refuses("use Fern wild shape creature=wolf on=Brom")


@pytest.mark.parametrize(
    ("feats", "shape", "blows"),
    [
        ("alertness", "wolf", ["bite +7"]),  # The wolf's own Weapon Focus stays behind.
        ("weapon focus (bite)", "wolf", ["bite +8"]),
        ("alertness", "cheetah", ["bite +9", "claws +4"]),  # So does Weapon Finesse.
        ("multiattack", "brown bear", ["claws +13", "bite +11"]),
    ],
)
def test_a_shape_strikes_with_the_feats_of_whoever_takes_it(table, feats, shape, blows):
    table.play(f'pc Fern human druid 8 feats="{feats}"', f"use Fern wild shape {shape}")
    sheet = table.play("sheet Fern")
    assert [blow for blow in blows if blow not in sheet] == []
