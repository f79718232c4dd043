"""The most played monsters, with the limits and exceptions of their pages."""

import pytest


def test_a_lich_is_back_after_its_days_unless_its_phylactery_is_gone(table):
    table.play("add Lich x2", "start", 'dmg "Lich 1" 99 fire duration=3')
    table.play('dmg "Lich 2" 99 fire duration=3', 'uncond "Lich 2" phylactery', "end", "wait 2d")
    assert table["Lich 1"].hp <= 0
    table.play("wait 1d")
    assert (table["Lich 1"].hp, "Lich 2" in table.now.creatures) == (71, False)


@pytest.mark.parametrize(("face", "is_back"), [(11, True), (10, False)])
def test_a_ghost_returns_on_a_level_check(table, face, is_back):
    table.play("add Ghost", "cond Ghost dead duration=2", f"wait 2d check={face}")
    assert ("dead" not in table["Ghost"].conditions) == is_back


def test_a_vampire_in_a_wolfs_form_heals_fast_and_cannot_dominate(table):
    table.play("pc Ann hp=50", "add Vampire", "dmg Vampire 10 fire")
    assert "can't take" in table.refuses("use Vampire alternate creature=lion")
    table.play("use Vampire alternate creature=wolf")
    assert (table["Vampire"].hp, table["Vampire"].str) == (22, 13)
    assert table.refuses("use Vampire dominate on=Ann save=1")
    table.play("wait 1r", "use Vampire alternate", "use Vampire dominate on=Ann save=1")
    assert (table["Vampire"].hp, table["Vampire"].str) == (27, 22)


def test_magic_damage_reduction_stops_in_an_antimagic_field(table):
    table.play("add Vampire", "add Mummy", "apply antimagic field Vampire,Mummy cl=11")
    table.play("dmg Vampire,Mummy 8 slashing")
    assert (table["Vampire"].hp, table["Mummy"].hp) == (24, 52)


def test_mummy_rot_is_cured_only_once_its_curse_is_lifted(table):
    table.play("pc Ann hp=90", "pc Tor hp=60 class=cleric9 wis=18", "add Mummy")
    table.play("attack Mummy Ann attack=15 damage=3 save=1")
    table.play("cast Tor remove disease on=Ann check=20", "cast Tor remove curse on=Ann check=10")
    table.play("cast Tor remove disease on=Ann check=20")
    assert "diseased" in table["Ann"].conditions
    table.play("cast Tor remove curse on=Ann check=11", "cast Tor remove disease on=Ann")
    assert "diseased" not in table["Ann"].conditions


def test_a_crush_hurts_each_round_that_the_pin_is_kept(table):
    table.play("pc Ann hp=200 size=small", "add Red from='adult red dragon'")
    table.play("init Red 30 Ann 1", "start", "use Red crush on=Ann save=1", "next")
    assert table["Ann"].hp == 200
    table.play("next check=10,10 damage=2", "next", "next check=10,10 damage=2")
    assert (table["Ann"].hp, "pinned" in table["Ann"].conditions) == (164, True)


def test_an_extraordinary_quality_is_part_of_the_creature(table):
    quality = "thick hide: on always; tags extraordinary; +2 ac, immune fire"
    table.play(f'add Beast from=- hp=20 ac=12 ability="{quality}"', "dmg Beast 5 fire")
    assert (table["Beast"].hp, table["Beast"].ac, table["Beast"].effects) == (20, 14, [])


def test_a_pyrohydra_breathes_with_every_head(table):
    table.play("pc Ann hp=200", "add Pyro from='five-headed pyrohydra'")
    table.play("use Pyro breath on=Ann save=1 damage=45")
    assert table["Ann"].hp == 155


def test_a_vampire_in_a_wolfs_form_is_still_undead_and_its_bite_drains(table):
    table.play("pc Ann hp=50 level=9", "add Vampire", "use Vampire alternate creature=wolf")
    table.play("attack Vampire Ann attack=19 damage=1", "apply hold animal Vampire cl=5 dc=40")
    assert (table["Ann"].hp, table["Vampire"].conditions) == (38, [])


def test_a_changed_shape_keeps_the_hide_and_loses_the_breath(table):
    shape = "shape: affects self; harmless; change-shape humanoid"
    breath = "breath weapon: area; 1d6 fire"
    table.play(f'add Fiend from=- hp=20 ac=19 ac_parts=natural:9 ability="{shape} | {breath}"')
    table.play("use Fiend shape creature=orc")
    assert table["Fiend"].ac == 19
    assert table.refuses("use Fiend breath on=Fiend")


def test_an_aura_that_was_given_to_another_ends_with_its_owner(table):
    table.play("pc Ann hp=50", 'add Saint from=- hp=5 ability="ward: on always; harmless; +2 ac"')
    table.play("use Saint ward on=Ann", "dmg Saint 50")
    assert table["Ann"].effects == []


def test_a_stirge_that_has_drunk_its_fill_attacks_no_more(table):
    table.play("pc Ann hp=50", "add Stirge", "attack Stirge Ann attack=15", "wait 1r damage=4")
    assert table.refuses("attack Stirge Ann attack=15")


def test_plain_healing_reminds_of_the_check_that_mummy_rot_asks_for(table):
    table.play("pc Ann hp=90", "add Mummy", "attack Mummy Ann attack=15 damage=3 save=1")
    table.play("heal Ann 3")
    assert "DC 20 caster level check" in table.log


@pytest.mark.parametrize("deed", ["attack", "grapple", "trip"])
def test_a_recoiling_vampire_cannot_touch_the_holder(table, deed):
    table.play("pc Ann hp=50", "add Vampire", "start", "use Vampire recoil on=Ann")
    assert "can't come within reach" in table.refuses(f"{deed} Vampire Ann")


def test_a_vampire_leaves_its_gaseous_form_when_it_likes(table):
    table.play("add Vampire", "use Vampire gaseous form", "use Vampire take solid form")
    assert "gaseous" not in table["Vampire"].conditions


def test_a_lich_changes_its_own_form_but_nobody_else_can(table):
    table.play("add Lich")
    assert "immune" in table.play("apply polymorph Lich creature=ghoul cl=11")
    assert "the form of Ghoul" in table.play("cast Lich polymorph on=Lich creature=ghoul anyway")


def test_one_who_saves_against_a_lichs_aura_is_not_shaken(table):
    table.play("pc Ann hp=9 level=1", "add Lich", "use Lich fear aura on=Ann save=20")
    assert not table["Ann"].conditions


def test_a_ghosts_touch_hurts_only_the_living(table):
    table.play("pc Ann hp=50", "add Ghost", "add Ghoul")
    table.play("attack Ghost Ann attack=15 damage=4", "attack Ghost Ghoul attack=15 damage=4")
    assert (table["Ann"].hp, table["Ghoul"].hp) == (46, 13)


def test_a_succubus_summons_as_with_a_spell(table):
    table.play("pc Ann hp=50", "add Succubus", "start", "next", "next")
    assert "attack of opportunity" in table.play("use Succubus summon chance=1")
    assert "is summoned" in table.refuses("use Vrock summon creature=vrock chance=99")
    table.play("apply dispel magic Vrock cl=10 check=20")
    assert "Vrock" not in table.now.creatures
