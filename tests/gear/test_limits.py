"""Who may use an item, what it doesn't add up with, and what a curse does."""

import pytest

from tracker.content.party_keys import from_parts, shortest_keys


@pytest.fixture
def party(table):
    table.play(
        'pc Brom dwarf fighter 6 16/12/16/10/10/6 gear="longsword"',
        "pc Mira human wizard 9 10/14/12/18/10/10",
        "add Thug hp=200 level=9 ac=10",
    )
    return table


@pytest.mark.parametrize("item", ["wand of fireball", "scroll of fireball", "staff of fire"])
def test_a_spell_from_an_item_must_be_on_the_user_s_class_list(party, item):
    use = f"use Brom {item}{' fireball' if 'staff' in item else ''} on=Thug damage=20 save=1"
    party.play(f"give Brom {item}")
    assert "class list" in party.refuses(use)
    party.play(f"{use} anyway")
    assert party["Thug"].hp == 180


@pytest.mark.parametrize("user", ["human paladin 2", "human bard 1", "hp=9 level=3"])
def test_a_wand_needs_no_slots_and_takes_the_word_of_one_with_no_class(party, user):
    party.play(f"pc Jo {user}", "dmg Thug 9", "give Jo wand of cure light wounds")
    party.play("use Jo wand on=Thug damage=4")
    assert party["Thug"].hp == 196


def test_a_barred_school_is_barred_from_a_wand_too(party):
    party.play("set Mira school=divination barred=evocation", "give Mira wand of fireball")
    assert "class list" in party.refuses("use Mira wand on=Thug")


def test_anyone_releases_a_stored_spell(party):
    party.play("give Brom ring of spell storing (shield)", "use Brom ring")
    assert party["Brom"].ac == 15


def test_only_the_best_inherent_bonus_counts(party):
    for bonus in (2, 3):
        party.play(f"give Brom manual of gainful exercise +{bonus}", "use Brom manual")
    assert party["Brom"].str == 19
    party.play("give Brom manual of gainful exercise +1")
    assert "+3 to Str already" in party.refuses("use Brom manual")
    saved = shortest_keys(party.creature("Brom").sheet)
    assert from_parts("Brom", saved, party=True).inherent == {"str": 3}


def test_magic_fang_does_not_add_to_an_amulet_of_mighty_fists(party):
    party.play('pc Lin human monk 6 14/14/12/10/16/8 gear="amulet of mighty fists +2"')
    party.play("apply magic fang Lin", "attack Lin Thug attack=15 damage=1")
    assert party["Thug"].hp == 195


def test_armor_stops_a_monk_s_belt_s_ac_but_not_its_damage(party):
    party.play("give Brom monk's belt")
    assert party["Brom"].ac == 12
    party.play("give Brom full plate")
    assert party["Brom"].ac == 19
    assert "1d8+3" in party.play("attack Brom Thug unarmed attack=15")


def test_a_rod_of_negation_stills_an_item_and_no_spell(party):
    party.play("give Brom rod of negation", "give Thug ring of protection +2", "apply bless Thug")
    assert "ring of protection +2" in party.refuses("use Brom rod on=Thug attack=19")
    assert "ring of protection +2" in party.refuses("use Brom rod bless on=Thug attack=19")
    party.play("use Brom rod ring on=Thug attack=19")
    assert party["Thug"].ac == 10


def test_a_rod_of_alertness_prays_only_for_friends(party):
    party.play("give Brom rod of alertness", "use Brom rod prayer on=Mira,Thug")
    assert party.creature("Mira").effects
    assert not party.creature("Thug").effects


def test_horseshoes_do_not_speed_a_dwarf(party):
    party.play("give Brom horseshoes of speed")
    assert party["Brom"].speed == 20


def test_a_ring_of_elemental_command_is_against_natives_of_its_plane(party):
    party.play("give Brom ring of elemental command (fire)", "set Thug type=dragon subtypes=fire")
    assert "+4" not in party.play("attack Brom Thug attack=2")
    party.play("set Thug type=elemental")
    assert "+4" in party.play("attack Brom Thug attack=2")


def test_curses_move_the_figures(party):
    party.play("give Mira ring of clumsiness", "give Mira loadstone", "use Mira stone")
    party.play("give Brom cursed sword")
    assert (party["Mira"].dex, party["Mira"].speed) == (10, 15)
    party.play("attack Brom Thug cursed attack=15 damage=4")
    assert party["Thug"].hp == 195


def test_a_cloak_of_poisonousness_allows_its_wearer_a_save(party):
    party.play("give Brom cloak of poisonousness", "use Brom cloak save=20")
    assert not party.creature("Brom").death
    party.play("use Brom cloak save=2")
    assert party.creature("Brom").death


def test_antimagic_leaves_an_artifact_alone(party):
    party.play("give Mira staff of the magi", "apply antimagic field Mira")
    assert party["Mira"].sr == 23


@pytest.mark.parametrize("weapon", ["mattock of the titans", "hammer of thunderbolts"])
def test_a_named_weapon_keeps_the_size_of_what_it_is_like(party, weapon):
    party.play("add Titan hp=99 size=gargantuan", f"give Titan {weapon}")
    assert "4d6" in party.play("attack Titan Thug attack=19")
