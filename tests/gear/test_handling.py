"""Naming, giving, wearing and taking gear."""

import pytest

from rules.refusal import Refusal
from tracker.content.gear import describe_gear, gear_named, read_gear
from tracker.grammar.completion import completions
from tracker.grammar.context import Context
from tracker.session.user_files import UserFiles
from tracker.system.folders import config_folder


@pytest.fixture
def brom(table):
    table.play("pc Brom hp=40 level=6 bab=6 str=16 ac=10 will=2", "add Orc hp=90 ac=10")
    return table


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Crossbow, Light", "light crossbow"),
        ("chain mail", "chainmail"),
        ("shortsword", "short sword"),
        ("+2 cloak of resistance", "cloak of resistance +2"),
        ("ring of energy resistance, minor (fire)", "minor ring of energy resistance (fire)"),
        ("pearl of power (1st-level spell)", "pearl of power (1st)"),
        ("Monk’s Belt", "monk's belt"),
        ("luckstone", "stone of good luck"),
        ("ioun stone (dusty rose)", "dusty rose ioun stone"),
        ("metamagic rod, lesser empower", "lesser metamagic rod of empower"),
    ],
)
def test_an_item_is_found_as_players_write_it(typed, name):
    assert gear_named(typed).name == name


def test_each_run_of_words_belongs_to_one_part():
    shield = gear_named("+1 heavy steel shield of light fortification")
    assert (shield.armor.bonus, shield.hardness, shield.hit_points) == (2, 12, 30)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("elven chain", ("light", 4, 2, 20)),
        ("mithral full plate of speed", ("medium", 3, 3, 25)),
        ("celestial armor", ("light", 8, 2, 15)),
        ("rhino hide", ("medium", 4, 1, 20)),
        ("heavy mithral shield", ("shield", None, 0, 5)),
        ("darkwood shield", ("shield", None, 0, 15)),
    ],
)
def test_named_armor_has_its_printed_figures(name, figures):
    armor = gear_named(name).armor
    assert (armor.weight, armor.max_dex, armor.check_penalty, armor.spell_failure) == figures


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("longswrod", "Did you mean longsword?"),
        ("belt of giant strength", "belt of giant strength +4 or belt of giant strength +6"),
        ("+1 flamming longsword", "flaming for flamming"),
        ("silver cold iron dagger", "of silver already"),
        ("+1 holy holy dagger", "twice"),
        ("a mithral silver darkwood idol x", "add plain"),
        ("keen club", "piercing or slashing"),
        ("longsword (+2 Str bonus)", "Only a composite bow"),
        ("+1 bag of holding type I", "Only a weapon or armor"),
        ("mysterious idol", "add plain"),
    ],
)
def test_an_unknown_item_is_refused_with_the_nearest(brom, typed, advice):
    assert advice in brom.refuses(f'give Brom "{typed}"')


def test_a_list_of_gear_is_written_back_with_its_counts():
    text = (
        "dagger x3, arrows (12 charges), staff of fire (7 charges), cloak of resistance +1, "
        "cloak of elvenkind (stowed), necklace of fireballs type i (0/1 charges), "
        "wand of magic missile (cl 5) (9 charges), idol (plain)"
    )
    assert describe_gear(read_gear(text)) == text


def test_a_third_ring_is_stowed_unless_a_hand_of_glory_wears_it(brom):
    brom.play("give Brom ring of swimming", "give Brom ring of evasion")
    assert "stowed" in brom.play("give Brom ring of protection +2")
    brom.play("give Brom hand of glory", "wear Brom protection")
    assert brom["Brom"].ac == 12
    assert len(brom["Brom"].gear) == 4


def test_armor_and_a_robe_share_the_body(brom):
    brom.play("give Brom chain shirt", "give Brom robe of stars")
    assert (brom["Brom"].ac, brom["Brom"].will) == (14, 2)
    brom.play("wear Brom robe")
    assert (brom["Brom"].ac, brom["Brom"].will) == (10, 3)


def test_an_item_s_bonus_overlaps_a_spell_s_of_its_type(brom):
    brom.play("give Brom gauntlets of ogre power", "give Brom +1 leather armor")
    brom.play("apply bull's strength Brom", "apply mage armor Brom")
    assert (brom["Brom"].str, brom["Brom"].ac) == (20, 14)


def test_force_and_ghost_touch_stop_an_incorporeal_touch(brom):
    brom.play('add Shade hp=9 subtypes=incorporeal attacks="incorporeal touch +0 1d4"')
    brom.play("give Brom bracers of armor +4", "give Brom +1 ghost touch heavy steel shield")
    brom.play("attack Shade Brom attack=16 damage=1")
    assert (brom["Brom"].hp, brom["Brom"].touch) == (40, 10)
    brom.play("attack Shade Brom attack=17 damage=1")
    assert brom["Brom"].hp == 39


def test_a_staff_is_taken_whole_and_arrows_by_number(brom):
    brom.play("give Brom staff of fire", "give Brom 20 arrows", "take Brom staff x5")
    brom.play("take Brom arrows x3")
    assert brom["Brom"].uses == {"staff of fire": 45, "arrows": 17}
    brom.play("take Brom staff", "take Brom arrows all")
    assert brom["Brom"].gear == []


def test_use_says_why_a_piece_does_nothing(brom):
    brom.play("give Brom boots of speed", "give Brom cloak of resistance +1", "stow Brom boots")
    assert "stowed" in brom.refuses("use Brom boots")
    assert "no power" in brom.refuses("use Brom cloak")


def test_antimagic_leaves_a_masterwork_weapon_and_its_material(brom):
    brom.play("give Brom +3 flaming adamantine longsword", "give Brom +2 dwarven plate")
    brom.play("apply antimagic field Brom cl=11", "attack Brom Orc attack=2 damage=4,6")
    assert (brom["Orc"].hp, brom["Brom"].ac) == (83, 18)
    brom.play("dmg Brom 5", "wait 2h")
    assert (brom["Brom"].hp, brom["Brom"].ac) == (38, 20)


def test_gear_melds_into_a_wild_shape(table):
    table.play("pc Fern hp=40 class=druid6 wis=16 will=8", "give Fern cloak of resistance +2")
    table.play("give Fern wand of cure light wounds", "use Fern wild shape creature=wolf")
    assert table["Fern"].will == 8
    assert "melded" in table.refuses("use Fern wand")
    table.play('uncond Fern "wild shape"')
    assert table["Fern"].will == 10


def test_completion_offers_items_and_what_is_carried(brom):
    brom.play("give Brom boots of speed")
    context = Context(brom.state, UserFiles())
    assert 'give Brom "flame tongue" ' in completions("give Brom flame ton", context)
    assert 'stow Brom "boots of speed" ' in completions("stow Brom boo", context)


def test_info_gives_an_item_s_figures_and_lists_those_of_a_name(table):
    assert "1d8+1/17-20" in table.play("info +1 keen longsword")
    assert "2 of 50 charges" in table.play("info staff of fire")
    assert "cloak of resistance +5" in table.play("info cloak of resistance")


def _write_items(text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "items.toml").write_text(text, encoding="utf-8")


def test_the_gm_s_own_items_are_read_from_the_config_folder(brom):
    _write_items(
        '["sash of nerve +N"]\nN = [1, 2]\nworn = "waist"\ncl = 3\ngives = "+N morale will"\n'
        '[caustic]\ngoes_on = "weapon"\ncl = 8\nadds = "1d6 acid"\n'
        'gives = "+1 damage with it vs humanoid"\n'
    )
    brom.play("give Brom sash of nerve +2", "give Brom +1 caustic club")
    brom.play("attack Brom Orc attack=10 damage=2,5")
    assert (brom["Brom"].will, brom["Orc"].hp) == (4, 78)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ('worn = "nose"', "line 2"),
        ('givs = "+1 ac"', "Did you mean gives?"),
        ('spells = "firebal"', "Did you mean fireball?"),
        ('like = "idol"', "like itself"),
        ("max_dex = 3", "only armor"),
        ('tags = "mind-afecting"\ndoes = "dies"', "mind-affecting"),
    ],
)
def test_a_broken_item_is_refused_with_its_place_and_cause(keys, reason):
    _write_items(f"[idol]\n{keys}\n")
    with pytest.raises(Refusal, match=r"items\.toml") as refusal:
        gear_named("idol")
    assert reason in str(refusal.value)


def test_wearing_a_weapon_makes_it_the_first_choice(brom):
    brom.play("give Brom club", "give Brom sun blade", "stow Brom sun", "wear Brom sun")
    assert "sun blade at Orc: d20 2 +11" in brom.play("attack Brom Orc attack=2")
    brom.play("wear Brom club")
    assert "club at Orc" in brom.play("attack Brom Orc attack=2")


def test_an_elixir_works_on_after_it_is_gone(brom):
    brom.play("give Brom elixir of fire breath", "use Brom elixir", "give Brom club")
    brom.play("use Brom fire breath on=Orc damage=10 save=1")
    assert brom["Orc"].hp == 80


def test_a_weapon_s_reminder_comes_only_with_its_own_hits(brom):
    brom.play("give Brom club", "give Brom +1 whip")
    assert "no damage through" not in brom.play("attack Brom Orc club attack=15")
    assert "no damage through" in brom.play("attack Brom Orc whip attack=15")


def test_a_broken_file_is_named_where_its_item_is_asked_for(brom):
    _write_items("[idol\n")
    assert "not valid TOML" in brom.refuses("give Brom idol")
    assert "not valid TOML" in brom.play("info idol")
