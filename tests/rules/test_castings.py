"""One casting as one thing, concentration, charms, barriers, and what is told to the GM."""

import pytest

MIRA = "pc Mira hp=60 class=wizard17 int=22 init=30 align=N checks=concentration:5"
THUG = 'add Thug hp=90 attacks="club +5 1d6 or sling +5 ranged 1d4"'
BROM = 'pc Brom hp=60 level=8 attacks="longsword +9 1d8"'


def effects(table, name):
    return [each.name for each in table.creature(name).effects]


@pytest.fixture
def fight(table):
    table.play(MIRA, BROM, THUG, "init Mira 30 Brom 20 Thug 10", "start")
    return table


def test_a_dispelled_spell_ends_for_all_of_its_casting_and_no_other(table):
    table.play(MIRA, BROM, THUG, "cast Mira haste on=Mira,Brom", "cast Mira haste on=Thug")
    table.play("cast Mira dispel magic on=Brom")
    assert [effects(table, name) for name in ("Mira", "Brom", "Thug")] == [[], [], ["haste"]]


def test_a_circle_ends_with_its_centre_but_not_with_another(table):
    table.play(MIRA, BROM, THUG, "cast Mira magic circle against evil on=Mira,Brom,Thug")
    table.play("uncond Thug magic circle against evil")
    assert effects(table, "Brom")
    table.play("uncond Mira magic circle against evil")
    assert not effects(table, "Brom")


def test_a_pattern_lasts_while_its_caster_concentrates_and_two_rounds_more(fight):
    fight.play("cast Mira hypnotic pattern on=Thug save=1", *["next"] * 12)
    assert "fascinated" in fight["Thug"].conditions
    fight.play("cast Mira shield", *["next"] * 3)
    assert "fascinated" in fight["Thug"].conditions
    fight.play(*["next"] * 3)
    assert "fascinated" not in fight["Thug"].conditions


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("dmg Mira 3 check=10", True),
        ("dmg Mira 3 check=9", False),
        ("cond Mira stunned", False),
        ("cast Mira shield", False),
    ],
)
def test_what_breaks_concentration_ends_the_spell(fight, line, holds):
    fight.play("cast Mira calm emotions level=2 on=Thug save=1", line)
    assert bool(effects(fight, "Thug")) == holds


def test_an_aura_lingers_after_its_owner_drops(table):
    table.play(BROM, 'add Bard hp=9 abilities="hum: dazzled, until user-down, lingers 1r"')
    table.play("use Bard hum on=Brom", "cond Bard unconscious")
    assert "dazzled" in table["Brom"].conditions
    table.play("wait 1r")
    assert "dazzled" not in table["Brom"].conditions


def test_the_dominated_change_sides_except_while_warded(fight):
    fight.play("cast Mira dominate person on=Thug save=1")
    assert fight.creature("Thug").side == "ally"
    fight.play("apply protection from evil Thug")
    assert fight.creature("Thug").side == "foe"
    fight.play("uncond Thug protection from evil")
    assert fight.creature("Thug").side == "ally"
    fight.play("use Thug resist domination save=20")
    assert (fight.creature("Thug").side, effects(fight, "Thug")) == ("foe", [])


def test_a_dominated_foe_that_dies_is_a_foe_again(fight):
    fight.play("cast Mira dominate person on=Thug save=1", "cond Thug dead")
    assert fight.creature("Thug").side == "foe"


def test_a_dominated_character_keeps_its_player_and_counts_as_a_foe(fight):
    fight.play("apply dominate person Brom by=Thug dc=30 save=2", "apply prayer Brom by=Mira")
    assert fight.creature("Brom").side == "party"
    assert fight["Brom"].will == -1


def test_the_charmed_wont_attack_the_caster_until_the_party_turns_on_it(fight):
    fight.play("cast Mira charm person on=Thug save=1")
    assert "won't attack" in fight.refuses("attack Thug Mira")
    fight.play("attack Brom Thug attack=2", "attack Thug Mira attack=19 damage=3")
    assert fight["Mira"].hp == 57


def test_a_wall_of_force_parts_the_two_sides_until_it_is_disintegrated(fight):
    fight.play("cast Mira wall of force on=Thug")
    fight.play("attack Thug Brom attack=19", "cast Mira magic missile on=Thug")
    fight.play("cast Mira disintegrate on=Thug attack=19")
    assert (fight["Brom"].hp, fight["Thug"].hp) == (60, 90)
    assert effects(fight, "Mira") == effects(fight, "Thug") == []


def test_bars_stop_a_club_and_not_a_sling(fight):
    fight.play("cast Mira forcecage on=Thug", "attack Thug Brom club attack=19")
    fight.play("attack Thug Brom sling attack=19 damage=2")
    assert fight["Brom"].hp == 58


def test_dimension_door_leaves_a_cage_and_ends_the_turn(fight):
    fight.play("apply forcecage Mira as=cell", "cast Mira dimension door")
    assert effects(fight, "Mira") == ["just arrived"]
    fight.refuses("cast Mira shield")


def test_a_flyer_sinks_when_the_spell_is_ended(fight):
    fight.play("cast Mira fly", "dismiss Mira fly duration=2")
    assert effects(fight, "Mira") == ["sinking"]


def test_a_shot_into_fog_misses_more_often_than_a_blow(fight):
    fight.play("cast Mira fog cloud on=Brom")
    fight.play("attack Thug Brom sling attack=19 miss=70")
    fight.play("attack Thug Brom club attack=19 miss=70 damage=3")
    assert fight["Brom"].hp == 57


def test_a_delayed_summons_comes_when_its_time_does(table):
    table.play('add Lord hp=9 abilities="howl: harmless; once: after 3r: summon 1 wolf for 1h"')
    table.play("use Lord howl", "wait 2r")
    assert "Wolf" not in table.now.creatures
    table.play("wait 1r")
    assert "Wolf" in table.now.creatures


def test_a_poison_waits_in_the_petrified(table):
    table.play(BROM, 'add Asp hp=9 abilities="bite: poison 30: nothing then 2 con"')
    table.play("use Asp bite on=Brom save=2", "cond Brom petrified", "wait 1h")
    table.play("uncond Brom petrified", "wait 5r")
    assert table["Brom"].con == 10
    table.play("wait 5r save=2")
    assert table["Brom"].con == 8


def test_antimagic_suppresses_a_supernatural_effect(table):
    table.play(BROM, 'add Hag hp=9 abilities="glare: tags supernatural; shaken for 1h"')
    table.play("use Hag glare on=Brom", "apply antimagic field Brom")
    assert "shaken" not in table["Brom"].conditions


def test_the_gm_is_told_at_the_casting_and_at_the_later_moment(fight):
    assert "total concealment" in fight.play("cast Mira tiny hut")
    assert "no nearer" not in fight.play("apply repulsion Brom cl=11")
    assert "no nearer" in fight.play("next", "next", "next", "next")


def test_a_spell_that_would_cost_a_level_is_refused(table):
    table.play("pc Tor hp=60 class=cleric13 wis=22 xp=78100")
    assert "lose a level" in table.refuses("cast Tor greater restoration")


def test_a_summoning_has_its_creatures_alignment(table):
    table.play("pc Tor hp=60 class=cleric5 wis=16 align=LG")
    assert "evil" in table.refuses("cast Tor summon monster ii creature=wolf")


def test_a_long_casting_cant_be_quickened(table):
    table.play(MIRA)
    assert "over a round" in table.refuses("cast Mira identify meta=quicken")


def test_one_spell_a_round_is_quickened(fight):
    fight.play("cast Mira shield meta=quicken")
    assert "already" in fight.refuses("cast Mira blur meta=quicken")
    fight.play("next", "next", "next", "cast Mira blur meta=quicken")


def test_a_dispelled_item_stops_working_for_some_rounds(table):
    table.play(MIRA, BROM, "give Brom cloak of resistance +2")
    table.play("cast Mira dispel magic on=Brom as=cloak check=20 duration=2")
    assert table["Brom"].will == 0
    table.play("wait 2r")
    assert table["Brom"].will == 2


def test_no_missile_leaves_a_solid_fog(fight):
    fight.play("cast Mira solid fog on=Thug", "attack Thug Brom sling attack=19 miss=1")
    assert fight["Brom"].hp == 60


def test_an_overwhelming_evil_stuns_the_good_who_detect_it(table):
    table.play("pc Tor hp=9 class=cleric1 wis=14 align=LG", "add Pit hp=9 level=18 type=outsider")
    table.play("set Pit align=LE", "cast Tor detect evil on=Pit", "wait 1r")
    assert effects(table, "Tor") == ["overwhelmed"]


def test_a_half_save_halves_the_damage_in_a_branch(table):
    table.play(BROM, 'add Imp hp=9 abilities="spit: ref 5 half: if living: 10 fire and shaken"')
    table.play("use Imp spit on=Brom save=19")
    assert (table["Brom"].hp, table["Brom"].conditions) == (55, [])


def test_an_item_that_fails_against_a_disjunction_is_spent_for_good(table):
    table.play(MIRA, BROM, "give Brom cloak of resistance +2")
    table.play("cast Mira mage's disjunction on=Brom save=1", "wait 1d")
    assert table["Brom"].will == 0


def test_a_hold_of_no_stated_kind_works_in_antimagic(table):
    table.play(BROM, 'add Bear hp=50 bab=9 abilities="hug: grab"', "apply antimagic field Brom")
    table.play("use Bear hug on=Brom check=20,1")
    assert "grappling" in table["Brom"].conditions
