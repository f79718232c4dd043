import pytest

BROM = 'pc Brom hp=40 level=6 str=16 bab=6 fort=5 attacks="longsword +9/+4 1d8+3/19-20"'
ORC = "add Orc hp=60 ac=15"


@pytest.mark.parametrize(
    ("said", "lost"),
    [
        ("15 9", 9),
        ("14 9", 0),
        ("15 to hit for 9 damage", 9),
        ("hit=15 dealt=9", 9),
        ("longsword 15 9 flank charge", 9),
        ("14 9 flank", 0),
        ("18 9 cover", 0),
        ("15 damage=4", 7),
        ("attack=6 dealt=9", 9),
        ("nat1 9", 0),
        ("23 20 crit", 20),
        ("23 crit 20", 20),
        ("hit=23 crit damage=8", 14),
        ("hit=23threat confirmed=14 damage=4", 7),
        ("hit=23threat confirmed=15 damage=4", 10),
    ],
)
def test_a_total_is_final(table, said, lost):
    table.play(BROM, ORC, f"attack Brom Orc {said}")
    assert table["Orc"].hp == 60 - lost


def test_a_natural_20_hits_anything_and_a_total_of_20_does_not(table):
    table.play(BROM, "add Orc hp=60 ac=50", "at Brom Orc 20 5", "at Brom Orc nat20 9")
    assert table["Orc"].hp == 51


def test_a_total_of_1_or_20_on_a_save_is_no_natural(table):
    table.play(BROM, "dmg Brom 10 fort=25 saved=20", "dmg Brom 10 fort=25 saved=nat20")
    assert table["Brom"].hp == 25


def test_damage_said_with_a_miss_is_not_passed_on(table):
    table.play(BROM, ORC, "full Brom Orc 12 9 18 7")
    assert table["Orc"].hp == 53


def test_the_totals_are_the_players_and_the_faces_the_gms(table):
    table.play(BROM, ORC, "dmg Orc,Brom 10 ref=15 saved=15 save=3")
    assert (table["Orc"].hp, table["Brom"].hp) == (50, 35)


def test_a_sheet_needs_no_attack_and_kinds_may_follow(table):
    table.play(
        "pc Ann hp=9", "add Orc hp=60 dr=5/silver", "at Ann Orc 15 9", "at Ann Orc 15 9 silver"
    )
    assert table["Orc"].hp == 47
    assert "use dmg" not in table.log


def test_a_total_holds_the_extra_dice_and_can_keep_them_apart(table):
    table.play('pc Vex hp=9 class=rogue3 attacks="flaming dagger +5 1d4"', f"{ORC} immune=fire")
    table.play("at Vex Orc flank 20 10+4")
    assert table["Orc"].hp == 50


@pytest.mark.parametrize(
    ("defence", "hp", "asked"),
    [("immune=fire", 51, True), ("dr=12/silver", 55, True), ("dr=5/silver", 51, False)],
)
def test_a_total_is_split_by_the_energys_die_where_that_matters(table, defence, hp, asked):
    table.play('pc Ann hp=9 attacks="flaming longsword +5 1d8+3"', f"{ORC} {defence}")
    table.play("at Ann Orc 20 14 damage=5")
    assert (table["Orc"].hp, "in that total" in table.log) == (hp, asked)


def test_a_ray_and_its_damage_can_be_announced(table):
    table.play("pc Mira hp=9 class=wizard3 int=16 slots=4/3/2", ORC)
    table.play("cast Mira scorching ray on=Orc hit=10 dealt=13")
    assert table["Orc"].hp == 47


def test_one_total_stands_for_all_of_a_hits_parts(table):
    table.play(ORC, "dmg Orc 3d6 + 2d6 cold dealt=18")
    assert table["Orc"].hp == 42


def test_healing_checks_and_initiative_can_be_announced(table):
    table.play(BROM, "dmg Brom 43", "aid Brom bonus=9 checked=14")
    assert "dying" in table["Brom"].conditions
    table.play("aid Brom bonus=-2 checked=15", "heal Brom 1d8+1 dealt=2")
    assert table["Brom"].hp == -1
    table.play("start checked=27")
    assert table.creature("Brom").seat.initiative == 27


def test_totals_survive_a_correction(table):
    table.play(BROM, ORC, "at Brom Orc 14 9", "full Brom Orc 14 5 20 7")
    assert table["Orc"].hp == 53
    table.play("amend 2 add Orc hp=60 ac=14")
    assert table["Orc"].hp == 39
    table.play('amend 1 pc Brom hp=40 attacks="greataxe +1/-4 1d12"')
    assert table["Orc"].hp == 39
    table.play("amend 2 add Orc hp=60 ac=21", "amend 2 add Orc hp=60 ac=15")
    assert table["Orc"].hp == 53


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("23 14 18 5", "use full"),
        ("23 14 hit=20", "twice"),
        ("5 1d8", "its sign"),
        ("+5 1d8 23 14", "by key"),
        ("23 flnak", "mean flank"),
        ("crit", "announced total"),
        ("nat1 crit", "that hits"),
        ("23 14 sliver", "silver"),
        ("hit=high", "isn't a total"),
        ("23 dealt=-4", "isn't a total of damage"),
    ],
)
def test_a_slip_is_refused(table, said, reason):
    table.play(BROM, ORC)
    assert reason in table.refuses(f"attack Brom Orc {said}")


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("full Brom Orc 20 5 20 5 20 5 9 5 20 5", 20),
        ("full Brom Orc 20 5 20 5 skip=2", 10),
        ("attack Brom Orc hit=20,20 dealt=5,5", 10),
    ],
)
def test_every_announced_attack_is_made_whatever_the_routine_holds(table, line, lost):
    table.play(BROM, ORC, line)
    assert table["Orc"].hp == 60 - lost
