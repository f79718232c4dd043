"""When a spell takes effect and when it ends, whom it must touch or see, and what hands hold."""

import pytest

MIRA = "pc Mira hp=40 class=wizard11 int=18"
TOR = "pc Tor hp=60 class=cleric11 wis=20"


@pytest.fixture
def fight(table):
    table.play(MIRA, TOR, "add Thug hp=90 ac=15 touch=15 level=2")
    table.play("init Mira 20", "init Tor 15", "init Thug 10", "start")
    return table


def effects(table, name):
    return [each.name for each in table.creature(name).effects]


def test_a_long_casting_is_told_in_a_fight(fight):
    assert "Casting it takes 1 round" in fight.play("cast Mira sleep on=Thug")
    assert "takes" not in fight.play("cast Mira shield")


def test_a_casting_of_minutes_is_objected_to_only_in_a_fight(table):
    table.play(TOR, MIRA, "add Thug hp=9")
    assert "Casting it" not in table.play("cast Tor scrying on=Thug")
    table.play("init Mira 20", "init Tor 15", "init Thug 10", "start", "cond Mira dead")
    assert "takes 1 minute" in table.refuses("cast Tor raise dead on=Mira level=6")
    table.play("cast Tor raise dead on=Mira level=6 anyway")


def test_a_touch_that_misses_is_held_until_it_lands(fight):
    assert "holds the charge" in fight.play("cast Mira shocking grasp on=Thug attack=2")
    fight.play("use Mira shocking grasp on=Thug attack=2")
    assert effects(fight, "Mira") == ["shocking grasp"]
    fight.play("use Mira shocking grasp on=Thug attack=18 damage=20")
    assert (fight["Thug"].hp, effects(fight, "Mira")) == (70, [])


def test_a_held_touch_keeps_its_own_duration(fight):
    fight.play("cast Mira touch of idiocy on=Thug attack=2", "next", "next", "next")
    fight.play("use Mira touch of idiocy on=Thug attack=18")
    assert fight.creature("Thug").effects[0].ends.clock == fight.state.clock + 110 * 60


def test_another_spell_loses_the_charge_and_a_ray_is_never_held(fight):
    fight.play("cast Mira touch of idiocy on=Thug attack=2")
    assert effects(fight, "Mira")
    fight.play("cast Mira ray of frost on=Thug attack=2")
    assert not effects(fight, "Mira")


def test_a_harmless_touch_must_hit_a_foe(fight):
    fight.play("cast Mira mage armor on=Thug attack=2")
    assert not effects(fight, "Thug")
    fight.play("use Mira mage armor on=Tor")
    assert (effects(fight, "Tor"), effects(fight, "Mira")) == (["mage armor"], [])
    fight.play("cast Mira mage armor on=Thug attack=18 save=1")
    assert effects(fight, "Thug") == ["mage armor"]


def test_a_targeted_dispel_and_telekinesis_need_sight(fight):
    fight.play("apply greater invisibility Thug")
    assert "can't see Thug" in fight.refuses("cast Mira dispel magic on=Thug")
    assert "can't see Thug" in fight.refuses("cast Mira telekinesis on=Thug as=trip")
    fight.play("cast Mira dispel magic on=Thug as=area check=20")
    assert not effects(fight, "Thug")


def test_days_of_gentle_repose_do_not_count_against_raising(table):
    table.play(MIRA, TOR, "cond Mira dead", "cast Tor gentle repose on=Mira", "wait 1d")
    table.play("cast Tor gentle repose on=Mira", "wait 22d")
    table.play("wait 1d")
    assert "cl=12" in table.refuses("cast Tor raise dead on=Mira")
    table.play("undo", "cast Tor raise dead on=Mira")
    assert (table.creature("Mira").death, effects(table, "Mira")) == (None, [])


def test_true_strike_ends_with_the_next_round(fight):
    fight.play("next", "next", "apply true strike Thug", "next", "next", "next")
    assert effects(fight, "Thug") == ["true strike"]
    fight.play("next")
    assert not effects(fight, "Thug")


def test_slimy_doom_turns_a_point_into_drain(fight):
    log = fight.play("apply contagion Thug as=slimy-doom dc=30 save=1,1")
    assert "1 of Thug's Con damage becomes drain" in log


def test_a_keen_blessed_sword_is_magic_but_must_confirm(table):
    table.play('pc Brom hp=9 attacks="longsword +9 1d8/19-20"', "add Imp hp=50 align=LE dr=5/magic")
    table.play("apply bless weapon Brom", "apply keen edge Brom")
    table.play("attack Brom Imp attack=19 confirm=1 damage=6")
    assert table["Imp"].hp == 44


@pytest.mark.parametrize(("spell", "told"), [("spike growth", "DC 28"), ("spike stones", "DC 29")])
def test_the_search_dc_of_spikes_is_told(table, spell, told):
    assert told in table.play("pc Fenn hp=60 class=druid13 wis=20", f"cast Fenn {spell}")


@pytest.mark.parametrize(("size", "ac"), [("medium", 14), ("small", 13)])
def test_a_tree_is_large(table, size, ac):
    table.play(f"pc Oak hp=20 class=druid3 wis=16 dex=10 ac=10 size={size}", "cast Oak tree shape")
    assert (table["Oak"].size, table["Oak"].ac) == ("large", ac)


def test_the_gaseous_stay_out_of_a_scene_under_water(table):
    table.play(MIRA, "cast Mira gaseous form")
    assert "can't enter water" in table.refuses("scene underwater")
    table.play("uncond Mira gaseous form", "scene underwater")
    assert "under water" in table.refuses("cast Mira gaseous form")


@pytest.mark.parametrize(("shield", "lost"), [("+1 heavy steel shield", 3), ("buckler", 0)])
def test_a_dropped_shield_guards_no_more(table, shield, lost):
    table.play(f'pc Brom hp=30 class=fighter3 gear="longsword, {shield}"', "add Thug hp=9")
    table.play("init Brom 20", "init Thug 10", "start")
    before = table["Brom"].ac
    table.play("cond Brom stunned", "uncond Brom stunned", "attack Brom Thug attack=1")
    assert table["Brom"].ac == before - lost
    table.play("uncond Brom shieldless" if lost else "next")
    assert table["Brom"].ac == before


def test_picking_up_a_weapon_takes_a_single_action(fight):
    fight.play('set Mira attacks="club +5 1d6"', "cond Mira stunned", "uncond Mira stunned")
    fight.play("apply slow Mira")
    assert "takes its one action" in fight.refuses("attack Mira Thug")


@pytest.mark.parametrize(
    ("template", "base", "feet"),
    [
        ("half-dragon", "size=large speed=40", 80),
        ("half-dragon", "size=large speed=70", 120),
        ("half-dragon", "speed=30", 0),
        ("half-celestial", "speed=30", 60),
        ("half-celestial", "speed=30 fly=40", 40),
        ("half-fiend", "speed=30", 30),
        ("half-fiend", "speed=30 fly=40", 40),
    ],
)
def test_a_template_gives_wings(table, template, base, feet):
    table.play(f"add Zed hp=20 level=3 int=10 {base}", "keep Zed")
    table.play(f'add Wing from="{template} zed"')
    assert table.creature("Wing").sheet.fly == feet
