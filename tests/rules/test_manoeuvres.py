"""Grappling, tripping, disarming, bull rushing and feinting."""

import pytest

from tracker.session.hints import hint
from tracker.views.creatures.holds import holds_in

GRAB = "grapple Brom Orc attack=15 check=15,5 damage=2"


@pytest.fixture
def brawl(table):
    table.play(
        'pc Brom hp=40 level=4 bab=4 str=16 attacks="dagger +7 1d4+3 or greatsword +7 2d6+4"',
        'pc Vex hp=20 class=rogue3 checks=bluff:6 attacks="shortsword +3 1d6"',
        'add Orc from=- hp=40 bab=1 str=14 dex=16 ac=16 attacks="battleaxe +3 1d8+2"',
    )
    return table


def test_a_won_hold_links_both_and_deals_nonlethal_damage(brawl):
    brawl.play(GRAB)
    assert brawl["Brom"].conditions == brawl["Orc"].conditions == ["grappling"]
    assert (brawl["Orc"].hp, brawl["Orc"].nonlethal) == (40, 5)


def test_lethal_damage_in_a_grapple_is_at_minus_4(brawl):
    brawl.play(GRAB, "grapple Brom lethal check=10,11")
    assert brawl["Orc"].hp == 40
    brawl.play("grapple Brom lethal check=12,11 damage=1")
    assert brawl["Orc"].hp == 36


def test_a_weakling_still_deals_1(table):
    table.play("pc Pip hp=9 str=4", "add Rat hp=5", "grapple Pip Rat attack=19 check=20,1 damage=1")
    assert table["Rat"].nonlethal == 1


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_new_roll(brawl):
    brawl.play("grapple Brom Orc attack=15 check=10,14 damage=1")
    assert "grappling" in brawl["Orc"].conditions
    brawl.play("set Orc grapple=7", "escape Orc check=10,10,9,8")
    assert brawl["Orc"].conditions == []


def test_dex_is_kept_only_against_the_one_grappled(brawl):
    brawl.play(GRAB)
    assert "-4 (grappling) = 5 vs AC 16" in brawl.play("attack Brom Orc dagger attack=2")
    assert "vs AC 13" in brawl.play("attack Vex Orc attack=2")
    assert "light or natural" in brawl.refuses("attack Brom Orc greatsword")


def test_a_pin_lasts_a_round_and_exposes_only_to_others(brawl):
    brawl.play(GRAB, "pin Brom Orc check=15,5")
    assert "vs AC 16" in brawl.play("attack Brom Orc dagger attack=2")
    assert "vs AC 4" in brawl.play("attack Vex Orc attack=1")
    brawl.play("wait 1r")
    assert brawl["Orc"].conditions == ["grappling"]


@pytest.mark.parametrize(
    "ending",
    [
        ["dmg Brom 60 spell save=20"],
        ["dmg Brom 42"],
        ["dmg Brom 45 nonlethal"],
        ["remove Brom"],
        ["release Brom"],
        ["uncond Brom grappling"],
        ["start", "end"],
    ],
)
def test_a_grapple_and_its_pin_end_for_both(brawl, ending):
    brawl.play(GRAB, "pin Brom Orc check=15,5", *ending)
    assert brawl["Orc"].conditions == []


def test_joining_needs_no_touch_and_an_escape_must_beat_all(brawl):
    brawl.play(GRAB, "grapple Vex Orc check=18,2 damage=1", "escape Orc check=15,2,19")
    assert "grappling" in brawl["Orc"].conditions
    brawl.play("escape Orc check=15,2,3")
    assert [brawl[name].conditions for name in ("Brom", "Vex", "Orc")] == [[], [], []]


def test_an_escape_artist_uses_the_skill(brawl):
    brawl.play(GRAB, 'set Orc checks="escape artist:12"', "escape Orc check=10,10")
    assert brawl["Orc"].conditions == []


def test_announced_totals_settle_a_grapple(brawl):
    brawl.play("grapple Brom Orc hit=18 checked=21,9 dealt=4")
    assert brawl["Orc"].nonlethal == 4


def test_feats_and_negative_levels_count_in_the_grapple_total(brawl):
    brawl.play('set Brom feats="Improved Grapple"', "drain Brom 1 dc=10")
    assert brawl["Brom"].grapple == 10


@pytest.mark.parametrize("verb", ["grapple", "trip", "bullrush"])
def test_swarms_ghosts_and_giants_are_beyond_a_manoeuvre(brawl, verb):
    brawl.play("add Bugs hp=9 subtypes=swarm", "add Shade hp=9 subtypes=incorporeal")
    brawl.play("add Titan hp=99 size=huge")
    assert "immune" in brawl.play(f"{verb} Brom Bugs")
    assert "immune" in brawl.play(f"{verb} Brom Shade")
    assert "no solid body" in brawl.refuses(f"{verb} Shade Brom")
    assert "too big" in brawl.refuses(f"{verb} Brom Titan")


def test_a_failed_trip_is_countered_and_the_fallen_stand_up(brawl):
    brawl.play("trip Brom Orc attack=15 check=5,10,15,5")
    assert (brawl["Brom"].conditions, brawl["Orc"].conditions) == (["prone"], [])
    brawl.play("stand Brom")
    assert brawl["Brom"].conditions == []


@pytest.mark.parametrize("steadiness", ["subtypes=dwarf", "traits=stability"])
def test_stability_offsets_improved_trip(brawl, steadiness):
    brawl.play(f"set Orc {steadiness}", 'set Brom feats="Improved Trip"')
    brawl.play("trip Brom Orc attack=15 check=10,11,1,20")
    assert brawl["Orc"].conditions == []
    brawl.play("trip Brom Orc attack=15 check=12,11")
    assert brawl["Orc"].conditions == ["prone"]


def test_a_bull_rush_gains_5_feet_for_each_5_points(brawl):
    assert "up to 15 ft" in brawl.play("bullrush Brom Orc charge check=12,5")
    assert brawl["Brom"].ac == 8
    assert "fails to move" in brawl.play("bullrush Brom Orc check=3,5")


def test_a_two_handed_weapon_disarms_at_plus_4(brawl):
    brawl.play("disarm Brom Orc greatsword check=5,12")
    assert "lost the battleaxe" in brawl.refuses("attack Orc Brom")
    brawl.play("uncond Orc disarmed", "attack Orc Brom attack=2")


def test_only_improved_disarm_is_safe_from_the_counter(brawl):
    brawl.play("disarm Vex Orc check=5,12,15,2")
    assert brawl["Vex"].conditions == ["disarmed"]
    brawl.play('set Brom feats="Improved Disarm"', "disarm Brom Orc check=1,20,20,1")
    assert brawl["Brom"].conditions == []


def test_a_feint_opens_one_sneak_attack_on_the_next_turn(brawl):
    brawl.play("init Vex 20 Orc 10 Brom 5", "start", "feint Vex Orc check=10,10")
    brawl.play("next", "next")
    assert "vs AC 16" in brawl.play("attack Brom Orc attack=2")
    brawl.play("next", "attack Vex Orc attack=10 damage=1,7")
    assert brawl["Orc"].hp == 32
    assert "vs AC 16" in brawl.play("attack Vex Orc attack=2")


def test_a_feint_lapses_after_the_next_turn(brawl):
    brawl.play("init Vex 20 Orc 10 Brom 5", "start", "feint Vex Orc check=10,10", *["next"] * 4)
    assert brawl["Orc"].conditions == []


def test_animals_are_hard_to_feint_and_the_mindless_impossible(brawl):
    brawl.play("add Dog from=- hp=6 type=animal int=2", "add Blob hp=9 int=-")
    assert "isn't fooled" in brawl.play("feint Vex Dog check=11,10")
    assert "immune" in brawl.play("feint Vex Blob")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("trip Brom Orc", "touch 75%"),
        ("feint Vex Orc", "Vex +6 wins"),
        ("check Vex bluff 15", "Vex +6 passes 60%"),
        ("pin Brom Orc", "Use grapple first"),
    ],
)
def test_the_preview(brawl, line, shown):
    assert shown in hint(line, brawl.session.context, brawl.session.journal.history).text


def test_the_sheet_says_who_holds_whom(brawl):
    brawl.play(GRAB, "pin Brom Orc check=15,5")
    orc, brom = brawl.creature("Orc"), brawl.creature("Brom")
    assert holds_in(brawl.state)[orc.id] == ["pinned by Brom"]
    assert holds_in(brawl.state)[brom.id] == ["pins Orc"]


@pytest.mark.parametrize("words", ["dagger", "of=dagger", "unarmed of=dagger"])
def test_a_disarm_can_name_the_foes_weapon(table, words):
    table.play('pc Ann hp=9 attacks="axe +5 1d8"')
    table.play('add Thug hp=9 attacks="club +1 1d6 or dagger +1 1d4"')
    table.play(f"disarm Ann Thug {words} check=20,1", "at Thug Ann club attack=1")
    assert "lost the dagger" in table.refuses("at Thug Ann dagger")


def test_those_who_can_stand_do_so_after_the_fight_or_a_rest(table):
    table.play(
        "pc Ann hp=9", "pc Bob hp=9", "start", "cond party prone", "cond Bob asleep 1h", "end"
    )
    assert ["prone" in table[name].conditions for name in ("Ann", "Bob")] == [False, True]
    table.play("rest 8h")
    assert table["Bob"].conditions == []
