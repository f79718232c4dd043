"""Monsters' holds, and abilities that make a weapon attack."""

import pytest

from tracker.sheets.abilities import describe_abilities, read_abilities

GRAB = "improved grab: on hit; affects size < user; grab"
BITE = "attack Beast Ann attack=15 damage=2 check=10,10"


def stage(table, abilities, keys='attacks="bite +9 1d8+4"'):
    table.play(
        'pc Ann hp=100 level=10 con=14 attacks="dagger +9 1d4"',
        f'add Beast hp=80 size=large grapple=12 dex=18 ac=22 {keys} abilities="{abilities}"',
        "init Beast 20 Ann 10",
        "start",
    )


@pytest.mark.parametrize(
    "text",
    [
        "a: on hit; grab -2 apart: strike sting",
        "a: on grapple; 1d3+3 bludgeoning",
        "a: on pin; 1d4 con drain feeding 5",
        "a: attach 4: 1d4 con",
        "a: swallow 25 ac 17: 2d8+12 bludgeoning plus 8 acid",
        "a: ref 13: engulf: 1d6 acid and use paralysis",
        "a: trip +1; push",
        "a: rake {2 claws +7 1d4+2}",
        "a: strike {bite +5 1d6 plus poison}: shaken for 1r",
        "a: strike wis: 1d8 force",
        "a: entangled, escape 13, break 17",
        "a: grab: marked, until release each turn of the user: 1 con",
        "a: 3/day; turn 14",
    ],
)
def test_the_notation_is_written_as_it_is_read(table, text):
    table.play(f'add Beast hp=9 abilities="{text}"')
    abilities = table.creature("Beast").sheet.abilities
    assert tuple(read_abilities(describe_abilities(abilities)).values()) == abilities


def test_improved_grab_adds_no_damage_until_a_later_check(table):
    stage(table, GRAB)
    table.play(BITE)
    assert (table["Ann"].hp, "grappling" in table["Beast"].conditions) == (94, True)
    table.play("grapple check=10,10 damage=3")
    assert table["Ann"].hp == 87


def test_constriction_follows_each_won_check(table):
    stage(table, f"{GRAB} | constrict: on grapple; 5 bludgeoning")
    table.play(BITE, "grapple check=1,20", "grapple check=10,10 damage=1")
    assert table["Ann"].hp == 100 - 6 - 5 - 5 - 5


def test_what_follows_a_grab_needs_the_check(table):
    stage(table, "grab: on hit; grab 0 apart: strike {sting +9 1d6}")
    table.play("attack Ann attack=15 damage=2 check=9,10")
    assert table["Ann"].hp == 94
    table.play("attack Ann attack=15,15 damage=2,3 check=11,10")
    assert (table["Ann"].hp, table["Beast"].conditions) == (85, [])
    table.play("escape Ann check=11,10")
    assert "grappling" not in table["Ann"].conditions


def test_a_pin_drains_blood(table):
    stage(table, f"{GRAB} | blood drain: on pin; 1d4 con drain feeding 5")
    table.play(BITE, "pin check=10,10 damage=2")
    assert (table["Ann"].con, table["Beast"].temp_hp) == (12, 5)


def test_what_lasts_until_release_ends_with_the_hold(table):
    stage(table, "leech: on hit; grab: marked, until release each turn of the user: 1 con")
    table.play(BITE, "next", "next", "next", "escape check=20,1", "next")
    assert (table["Ann"].con, table["Ann"].effects) == (13, [])


def test_one_that_attaches_has_no_dex_and_lets_go_when_sated(table):
    stage(table, "attach: on hit; attach 4: 1d4 con")
    table.play("attack Ann attack=15 damage=1", "next")
    assert "vs AC 18" in table.play("attack Beast attack=2")
    table.play("next damage=3")
    assert (table["Ann"].con, table["Beast"].ac) == (11, 18)
    table.play("next", "next damage=1")
    assert (table["Ann"].con, table["Ann"].conditions) == (10, ["ability damaged"])


def test_a_pin_pulls_off_one_that_is_attached(table):
    stage(table, "attach: on hit; attach: 1d4 con")
    table.play("attack Ann attack=15 damage=1", "next", "pin check=20,1")
    assert table["Ann"].conditions == table["Beast"].conditions == []


@pytest.fixture
def gullet(table):
    stage(table, f"{GRAB} | swallow whole: swallow 10 ac 13: 7 acid")
    assert "in its mouth" in table.refuses("use Beast swallow on=Ann")
    table.play(BITE)
    assert "only on its next turn" in table.refuses("use Beast swallow on=Ann")
    table.play("next", "next", "use Beast swallow on=Ann check=10,10 damage=2", "next")
    return table


def test_the_swallowed_take_the_bite_and_then_the_gizzard(gullet):
    gullet.play("next")
    assert (gullet["Ann"].hp, gullet["Ann"].conditions) == (100 - 6 - 6 - 7, ["grappling"])
    assert gullet["Beast"].conditions == []


def test_cutting_a_way_out_adds_up_against_the_inner_ac(gullet):
    gullet.play("attack Beast 13 6")
    assert gullet["Ann"].effects == ["swallowed"]
    gullet.play("attack Beast 13 4", "next")
    assert (gullet["Ann"].hp, gullet["Ann"].conditions) == (88, [])


def test_an_escape_from_the_gizzard_ends_in_the_mouth(gullet):
    gullet.play("escape check=20,1", "next")
    assert (gullet["Ann"].hp, gullet["Beast"].conditions) == (88, ["grappling"])
    gullet.play("use Beast swallow on=Ann check=10,10 damage=2")
    assert gullet["Ann"].effects == ["swallowed"]


def test_the_swallowers_death_frees(gullet):
    gullet.play("dmg Beast 45", "dmg Beast 45")
    assert gullet["Ann"].conditions == []


def test_engulfing_harms_at_once_and_each_turn(table):
    stage(table, "engulf: ref 13: engulf: 3 acid")
    table.play("use Beast engulf on=Ann save=2", "next", "next")
    assert table["Ann"].hp == 94
    table.play("escape Ann check=20,1")
    assert table["Ann"].conditions == []


def test_a_printed_trip_follows_strength_and_has_no_counter(table):
    stage(table, "trip: on hit; trip +1")
    table.play("ability Beast str 4", "attack Ann attack=15 damage=2 check=10,10,20,1")
    assert "prone" not in table["Ann"].conditions + table["Beast"].conditions
    table.play("attack Ann attack=15 damage=2 check=12,10")
    assert "prone" in table["Ann"].conditions


def test_a_rake_needs_a_hold_from_an_earlier_turn(table):
    stage(table, f"{GRAB} | rake: rake {{2 claws +0 1d4+2}}")
    table.play(BITE)
    assert "began its turn" in table.refuses("use Beast rake on=Ann")
    table.play("next", "next", "use Beast rake on=Ann attack=10,10 damage=1,1")
    assert table["Ann"].hp == 88


def test_a_pounce_rakes(table):
    stage(table, "rake: rake {2 claws +7 1d4+2}", 'attacks="bite +9 1d8+4" traits=pounce')
    table.play("full Ann charge attack=15,15,15 damage=1,1,1")
    assert table["Ann"].hp == 89


def test_a_stunning_blow_must_wound(table):
    stage(table, "stun: tags stunning; strike bite: fort 15: stunned for 1r")
    table.play("set Ann dr=20/-", "use Beast stun on=Ann attack=15 damage=1")
    assert "stunned" not in table["Ann"].conditions
    table.play("set Ann dr=1/-", "use Beast stun on=Ann attack=15 damage=1 save=2")
    assert "stunned" in table["Ann"].conditions


def test_a_strike_by_a_score_adds_base_attack(table):
    stage(table, "blade: strike wis: 1d8 force", "wis=16 bab=2")
    table.play("use Beast blade on=Ann attack=4", "use Beast blade on=Ann attack=5 damage=6")
    assert table["Ann"].hp == 94


def test_a_web_is_left_by_the_easier_check(table):
    stage(table, "web: entangled, escape 13, break 17")
    table.play("use Beast web on=Ann", "escape Ann check=14", "escape Ann strength check=16")
    assert "entangled" in table["Ann"].conditions
    table.play("escape Ann check=15")
    assert "entangled" not in table["Ann"].conditions


BLOOD_DRAIN = f"{GRAB} | blood drain: on pin; 1d4 con drain feeding 5"


def test_a_pin_that_feeds_is_kept_up_and_feeds_once_a_round(table):
    stage(table, BLOOD_DRAIN)
    table.play(BITE, "pin check=10,10 damage=2", "next", "next check=10,10 damage=3")
    assert table["Ann"].con == 9
    table.play("pin check=10,10 damage=4")
    assert table["Ann"].con == 9
    assert "pinned" in table["Ann"].conditions


def test_a_pin_that_is_not_kept_leaves_the_grapple(table):
    stage(table, BLOOD_DRAIN)
    table.play(BITE, "pin check=10,10 damage=2", "next", "next check=1,20")
    assert (table["Ann"].con, table["Ann"].conditions) == (12, ["grappling", "ability drained"])


def test_one_who_joins_the_grapple_can_break_the_pin_on_another(table):
    stage(table, GRAB)
    table.play("pc Bob hp=40 bab=8", BITE, "pin check=10,10")
    assert "grapple first" in table.refuses("unpin Bob Ann")
    table.play("grapple Bob Beast check=20,1", "unpin Bob Ann check=1,20")
    assert "pinned" in table["Ann"].conditions
    table.play("unpin Bob Ann check=20,1")
    assert "pinned" not in table["Ann"].conditions
    assert "grappling" in table["Ann"].conditions


@pytest.mark.parametrize(("size", "falls"), [("large", True), ("huge", False)])
def test_a_free_trip_fells_nobody_two_sizes_larger(table, size, falls):
    table.play(f"pc Ann hp=90 size={size}", "add wolf")
    table.play("attack Wolf Ann attack=19 check=20,1")
    assert ("prone" in table["Ann"].conditions) == falls
