"""Flying, moving through an attack, and fighting from a mount."""

import pytest

from tests.rules.staging import has, lacks

ANN = 'pc Ann hp=90 ac=13 dex=16 bab=6 attacks="longsword +8/+3 1d8+2 or longbow +9/+4 1d8"'
THUG = 'add Thug from=- hp=90 ac=12 attacks="club +5 1d6"'
DRAKE = (
    "add Drake from=- hp=90 level=12 bab=12 str=24 size=huge "
    'attacks="bite +15 2d6 and 2 claws +10 1d8 and 2 wings +10 1d6" '
    'abilities="breath: area; ref 12 half: 4d6 fire"'
)
FIGHT = ("init Ann 20 Thug 10", "start", "next", "next")


@pytest.mark.parametrize("blow", ["cond Thug paralyzed", "dmg Thug 95 save=20"])
def test_a_flier_that_cannot_beat_its_wings_drops(table, blow):
    table.play(THUG, "cond Thug flying")
    assert "fall Thug FEET" in table.play(blow)
    assert lacks(table["Thug"], "flying")


def test_magic_keeps_a_paralyzed_flier_aloft(table):
    table.play(THUG, "apply fly Thug cl=5")
    assert "fall Thug" not in table.play("cond Thug flying", "cond Thug paralyzed")


def test_a_dive_is_a_charge_with_claws_for_double_damage(table):
    table.play(ANN, DRAKE, "attack Drake Ann dive attack=2 damage=5")
    assert "2d8" in table.log
    assert has(table["Drake"], "flying", "charging")
    assert "claws or talons" in table.refuses("attack Drake Ann bite dive")


def test_a_spring_attack_gives_its_target_no_opportunity_in_that_turn(table):
    table.play(f'{ANN} feats="Spring Attack"', THUG, *FIGHT, "attack Ann Thug spring attack")
    assert "Spring Attack gives Thug no opening" in table.refuses("aoo Thug Ann moving")
    table.play("next", "aoo Thug Ann moving")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("full Ann Thug spring", "full attack"),
        ("attack Ann Thug spring charge", "charge"),
        ("aoo Ann Thug spring", "opportunity"),
        ("attack Ann Thug longbow spring", "needs a melee attack"),
        ("full Ann Thug on-the-run", "full attack"),
        ("attack Ann Thug longsword on-the-run", "needs a ranged attack"),
        ("full Ann Thug flyby", "full attack"),
        ("attack Thug Ann flyby", "no feat"),
    ],
)
def test_an_attack_on_the_move_is_one_plain_attack(table, line, reason):
    table.play(f'{ANN} feats="Spring Attack, Shot on the Run, Flyby Attack"', THUG)
    assert reason in table.refuses(line)


def test_heavy_armor_stops_a_spring_attack(table):
    table.play('pc Ann fighter 6 gear="longsword, full plate" feats="Spring Attack"', THUG)
    assert "heavy armor" in table.refuses("attack Ann Thug spring")


def test_some_ways_of_moving_give_no_opportunity(table):
    table.play(
        ANN, f'{THUG} abilities="jet: on always; tags extraordinary; no-provoking if moving"'
    )
    assert "no opening" in table.refuses("aoo Ann Thug moving")
    table.play("aoo Ann Thug")


def test_a_hovering_creature_has_no_wing_attacks(table):
    table.play(ANN, f"{DRAKE} feats=Hover", "use Drake hover")
    assert has(table["Drake"], "flying")
    assert "wing" not in table.play("full Drake Ann")
    assert "wing" in table.refuses("attack Drake Ann wing")
    assert "wing" in table.play("uncond Drake hovering", "attack Drake Ann wing")


@pytest.mark.parametrize(("feet", "needed"), [(10, None), (20, 80), (25, 50)])
def test_a_hover_raises_a_cloud_that_thickens_with_the_range(table, feet, needed):
    table.play(ANN, f"{DRAKE} feats=Hover", "use Drake hover", "use Drake cloud on=Ann")
    table.play(f"attack Ann Drake longbow range={feet} attack=15")
    assert (f"{needed}" in table.log and "concealment" in table.log) == bool(needed)


def test_the_cloud_spoils_spells_until_the_hovering_ends(table):
    table.play("pc Mira wizard 5 int=16", f"{DRAKE} feats=Hover", "use Drake hover")
    table.play("use Drake cloud on=Mira")
    assert "DC 16" in table.play("cast Mira shield check=2")
    assert table["Mira"].ac == 10
    table.play("uncond Drake hovering", "cast Mira shield")
    assert table["Mira"].ac == 14


def test_a_wingover_comes_once_a_round(table):
    table.play(ANN, f"{THUG} feats=Wingover", *FIGHT, "next", "use Thug wingover")
    assert "no uses" in table.refuses("use Thug wingover")
    table.play("next", "next", "use Thug wingover")


def snatched(table, size, weapon):
    table.play(f"{ANN} size={size}", f"{DRAKE} feats=Snatch", "init Drake 20 Ann 10", "start")
    table.play(f"attack Drake Ann {weapon} attack=15 damage=5 check=20,1")
    assert has(table["Ann"], "grappling")


@pytest.mark.parametrize("weapon", ["bite", "claw"])
@pytest.mark.parametrize(("size", "squeezed"), [("small", True), ("medium", False)])
def test_a_snatch_squeezes_one_who_is_three_sizes_smaller(table, weapon, size, squeezed):
    snatched(table, size, weapon)
    table.play("next", "next")
    assert (table["Ann"].hp < 85) == squeezed


@pytest.mark.parametrize(("weapon", "hp"), [("bite", 65), ("claw", 75)])
def test_one_snatched_in_the_mouth_has_no_save_against_the_breath(table, weapon, hp):
    snatched(table, "medium", weapon)
    table.play("use Drake breath on=Ann damage=20" + " save=20" * (weapon == "claw"))
    assert table["Ann"].hp == hp


def test_a_flier_flings_for_the_distance_or_the_fall(table):
    snatched(table, "medium", "claw")
    table.play("cond Drake flying")
    assert "height" in table.refuses("use Drake fling on=Ann")
    assert "9d6" in table.play("use Drake fling on=Ann as=90")
    assert lacks(table["Ann"], "grappling")


def test_an_awesome_blow_can_end_against_an_obstacle(table):
    table.play(ANN, THUG, f'{DRAKE} feats="Awesome Blow"')
    table.play("attack Drake Ann awesome attack=15 damage=10 save=1")
    table.play("use Drake obstacle on=Ann,Thug damage=3")
    assert (table["Ann"].hp, table["Thug"].hp) == (77, 87)


def test_improved_trip_strikes_the_fallen(table):
    table.play(f'{ANN} feats="Improved Trip"', THUG)
    table.play("trip Ann Thug attack=15,2 check=20,1 damage=4")
    assert table["Thug"].hp == 84


@pytest.mark.parametrize(
    ("keys", "feet", "ac"),
    [("", 120, 10), ("feats=Run", 150, 12), ('feats=Run gear="full plate"', 80, 19)],
)
def test_a_sprint(table, keys, feet, ac):
    table.play(f"pc Ann fighter 1 dex=14 {keys}")
    assert f"{feet} ft" in table.play("sprint Ann")
    assert table["Ann"].ac == ac
    assert "fatigued" in (table.play("cond Ann fatigued") and table.refuses("sprint Ann"))


@pytest.mark.parametrize(
    ("keys", "throws"),
    [("gear=dagger", 1), ('gear=dagger feats="Quick Draw"', 2), ("gear=shuriken", 2)],
)
def test_thrown_weapons_make_a_full_attack_only_with_quick_draw(table, keys, throws):
    table.play(f"pc Ann fighter 6 {keys}")
    (thrown,) = (each for each in table.creature("Ann").sheet.attacks if each.ranged)
    assert len(thrown.bonuses) == throws


def test_a_word_on_a_check_brings_its_bonus_and_the_log_offers_it(table):
    table.play("pc Brom dwarf fighter 1")
    assert "+2 on this if you add the word stone" in table.play("check Brom search 12 check=10")
    assert "fail" in table.log
    assert "fail" not in table.play("check Brom search 12 stone check=10")
    assert "word" not in table.play("check Brom spot 12")


def mounted(table, trait):
    table.play(ANN, THUG, f'ally Steed hp=30 size=large traits={trait} attacks="hoof +4 1d6"')
    table.play("mount Ann Steed")


@pytest.mark.parametrize(("first", "second"), [("Ann", "Steed"), ("Steed", "Ann")])
@pytest.mark.parametrize(("face", "attacks"), [(7, True), (6, False)])
def test_it_takes_a_ride_check_for_rider_and_warhorse_both_to_attack(
    table, first, second, face, attacks
):
    mounted(table, "war-trained")
    assert "Ride" not in table.play(f"attack {first} Thug")
    assert ("at Thug" in table.play(f"attack {second} Thug check={face}")) == attacks
    assert "Ride" not in table.play(f"attack {first} Thug")
    assert attacks or "failed Ride check" in table.refuses(f"attack {second} Thug")


@pytest.mark.parametrize(("face", "refused"), [(17, "full"), (16, "attack")])
def test_an_untrained_mount_does_not_fight_and_takes_its_riders_time(table, face, refused):
    mounted(table, "untrained-mount")
    assert "carries a rider" in table.refuses("attack Steed Thug")
    table.play("init Steed 21 Ann 20 Thug 10", "start", f"next check={face}")
    assert "controlling the mount" in table.refuses(f"{refused} Ann Thug")
    assert refused == "attack" or table.play("attack Ann Thug")


def test_a_rage_rules_out_patient_skills_and_combat_expertise(table):
    table.play('pc Ann barbarian 3 feats="Combat Expertise" gear=club', THUG, "use Ann rage")
    assert "d20" not in table.play("check Ann hide 10")
    assert "d20" in table.play("check Ann ride 10")
    assert "rage" in table.refuses("attack Ann Thug expertise=1")
    assert "bluff" in table.refuses("feint Ann Thug")
