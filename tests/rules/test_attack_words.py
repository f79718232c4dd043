import pytest

BROM = 'pc Brom hp=40 ac=18 level=6 str=16 bab=6 attacks="longsword +9/+4 1d8+3/19-20"'
VEX = 'pc Vex hp=18 class=rogue3 attacks="dagger +5 1d4"'
ORC = "add Orc from=- hp=60 ac=15"
SMITE = "smite good: on smite; 1/day; affects good; +[1/level] damage"


def fight(table, *creatures):
    table.play(BROM, *creatures, "init Brom 30", "start")


@pytest.mark.parametrize(
    ("words", "ac"),
    [
        ("charge", 16),
        ("defensive", 20),
        ("expertise=3", 21),
        ("expertise=2 fighting defensively", 22),
    ],
)
def test_a_stance_lasts_until_the_next_turn(table, words, ac):
    fight(table, ORC)
    table.play(f"at Orc {words} attack=1", "next")
    assert table["Brom"].ac == ac
    table.play("next")
    assert table["Brom"].ac == 18


@pytest.mark.parametrize(("words", "face"), [("defensive", 10), ("ce=2", 8), ("pa=3", 9)])
def test_a_stance_costs_later_attacks_of_the_round_too(table, words, face):
    table.play(BROM, ORC, f"at Brom Orc {words} attack=1")
    assert "misses" in table.play(f"at Brom Orc attack={face - 1}")
    assert "hits" in table.play(f"at Brom Orc attack={face}")


def test_total_defence_is_4_ac_and_no_attack(table):
    fight(table, ORC)
    table.play("defend")
    assert table["Brom"].ac == 22
    assert "total defence" in table.refuses("at Orc")
    table.play("next", "next", "at Orc")
    assert table["Brom"].ac == 18


def test_a_group_that_charges_early_keeps_the_penalty_through_its_turns(table):
    table.play(BROM, "add Orc x2 from=- hp=9 ac=15", "init o1 20 o2 15 Brom 5", "start")
    table.play("at o1-2 Brom charge attack=1,1", "next", "next")
    assert (table["Orc 1"].ac, table["Orc 2"].ac) == (13, 13)


@pytest.mark.parametrize(
    ("weapon", "lost"), [("dagger", 4), ("mace", 7), ("greataxe", 10), ("claw", 7)]
)
def test_power_attack_goes_by_the_grip(table, weapon, lost):
    table.play(
        f'pc Ann hp=9 bab=3 attacks="{weapon} +9 1d4"', ORC, "at Ann Orc pa=3 attack=9 damage=4"
    )
    assert table["Orc"].hp == 60 - lost


@pytest.mark.parametrize(
    ("before", "command", "reason"),
    [
        ("note -", "at Brom Orc pa=7", "base attack"),
        ("note -", "at Brom Orc expertise=6", "at most 5"),
        ("set Brom feats=Dodge", "at Brom Orc pa=1", "no feat that allows"),
        ("cond Brom fatigued", "at Brom Orc charge", "can't charge"),
        ("note -", "full Brom Orc charge", "pounce"),
        ("note -", "at Brom Orc ranged flank", "melee"),
        ("note -", "at Brom Orc coup", "helpless"),
        ("note -", "at Brom Orc smite", "no smite"),
        ("note -", "at Brom Orc lethal nonlethal", "not both"),
        ("add Elf hp=5", "at Brom Orc,Elf", "use full"),
    ],
)
def test_what_the_rules_forbid_is_refused(table, before, command, reason):
    table.play(BROM, ORC, before)
    assert reason in table.refuses(command)


def test_a_pounce_is_a_full_attack_on_a_charge(table):
    table.play(ORC, 'add Cat hp=9 traits=pounce attacks="2 claws +3 1d4"')
    table.play("full Cat Orc charge attack=10,10 damage=1,2")
    assert table["Orc"].hp == 57


@pytest.mark.parametrize("does", ["4d6+6", "weapon {gore +9 4d6+6}"])
def test_a_powerful_charge_replaces_the_weapons_damage(table, does):
    table.play(ORC, f'add Bull hp=9 attacks="gore +4 1d8" abilities="ram: on charge; {does}"')
    table.play("at Bull Orc charge attack=15 damage=10", "at Bull Orc attack=15 damage=3")
    assert table["Orc"].hp == 41


def test_a_smite_is_one_blow_and_is_wasted_on_the_wrong_target(table):
    table.play("pc Ann hp=40 align=LG", "pc Bob hp=40")
    table.play(f'add Imp x2 from=- hp=9 level=4 attacks="2 claws +3 1d4" abilities="{SMITE}"')
    table.play("full i1 Ann smite attack=15,15 damage=1,1", "at i2 Bob smite attack=15 damage=1")
    assert (table["Ann"].hp, table["Bob"].hp) == (34, 39)
    assert "no use" in table.refuses("at i2 Ann smite")
    assert "part of an attack" in table.refuses("use i2 smite on=Ann")


@pytest.mark.parametrize(
    ("orc", "condition", "words", "sneaks"),
    [
        ("", "stunned", "", True),
        ("", "stunned", "nosneak", False),
        ("", "stunned", "nonlethal", False),
        ("", "prone", "", False),
        ("", "prone", "flank conceal=20 miss=1", False),
        ("type=undead", "prone", "flank", False),
        ("immune=flanking", "prone", "flank", False),
        ("traits=improved-uncanny-dodge", "prone", "flank", False),
        ("traits=improved-uncanny-dodge", "stunned", "flank", True),
    ],
)
def test_a_sneak_attack_comes_by_itself(table, orc, condition, words, sneaks):
    table.play(VEX, f"{ORC} {orc}", f"cond Orc {condition}")
    table.play(f"at Vex Orc {words} attack=18 damage=1,7")
    assert 60 - table["Orc"].hp + table["Orc"].nonlethal == (8 if sneaks else 1)


def test_a_rogue_four_levels_higher_flanks_the_wary(table):
    table.play(
        VEX.replace("rogue3", "rogue9"), f"{ORC} class=barbarian5 traits=improved-uncanny-dodge"
    )
    assert "5d6" in table.play("at Vex Orc flank attack=15")


def test_a_monsters_sneak_attack_is_an_ability(table):
    fight(table, 'add Imp from=- hp=9 attacks="claw +9 1d4" abilities="stab: on sneak; 2d6"', ORC)
    table.play("at Imp Orc attack=15 damage=1,12")
    assert table["Orc"].hp == 47


def test_a_coup_de_grace_can_be_announced_and_spares_a_regenerating_troll(table):
    table.play(BROM, ORC, "add Brute hp=60 regeneration=5/fire", "cond Orc,Brute paralyzed")
    table.play("at Brom Orc coup de grace 12 saved=21", "at Brom Brute coup 12 saved=2")
    assert "dead" in table["Orc"].conditions
    assert "dead" not in table["Brute"].conditions


def test_a_full_attack_goes_on_when_its_target_falls(table):
    table.play(BROM, "add Orc x2 from=- hp=8", "full Brom o1,o2 15 9 15 3")
    assert (table["Orc 1"].hp, table["Orc 2"].hp) == (-1, 5)


def test_the_attacks_that_are_left_can_be_made_later(table):
    table.play(BROM, "add Orc x2 from=- hp=8")
    assert "skip=1" in table.play("full Brom o1 15 20")
    assert "+4" in table.play("full Brom o2 skip=1 attack=10 damage=1")
    assert table["Orc 2"].hp == 4


def test_a_group_leaves_out_the_helpless_and_stops_at_a_death(table):
    table.play("pc Ann hp=1", 'add Orc x3 from=- hp=9 attacks="axe +5 1d8+10"', "cond o1 stunned")
    log = table.play("at o1-3 Ann attack=15")
    assert "Orc 1 is stunned" in log
    assert "Yet to attack: Orc 3." in log


def test_the_current_creature_is_the_attacker(table):
    fight(table, "add Lizard hp=30")
    table.play("f l attack=10,1 damage=1", "at l 23 9")
    assert table["Lizard"].hp == 17


def test_a_swarm_needs_no_attack_roll_and_ignores_concealment(table):
    table.play("pc Ann hp=20 ac=40", 'add Rats hp=9 attacks="swarm (1d6)"', "cond Ann invisible")
    assert "d20" not in table.play("at Rats Ann damage=4")
    assert table["Ann"].hp == 16


@pytest.mark.parametrize(
    ("weapon", "foe", "dice", "lost"),
    [
        ("holy mace +5 1d8", "align=CE", "attack=15 damage=4,7", 11),
        ("holy mace +5 1d8", "align=N", "attack=15 damage=4,7", 4),
        ("giant bane mace +5 1d8", "type=giant", "attack=8 damage=4,7", 13),
        ("giant bane mace +5 1d8", "", "attack=8", 0),
        ("icy burst axe +5 1d8/x3", "", "attack=15 damage=4,1", 5),
        ("icy burst axe +5 1d8/x3", "", "attack=20 confirm=15 damage=4,1,20", 25),
        ("keen longsword +5 1d8/19-20", "", "attack=17 confirm=15 damage=16", 16),
    ],
)
def test_a_magic_weapon_does_what_its_name_says(table, weapon, foe, dice, lost):
    table.play(f'pc Ann hp=9 attacks="{weapon}"', f"{ORC} {foe}", f"at Ann Orc {dice}")
    assert table["Orc"].hp == 60 - lost


@pytest.mark.parametrize(("foe", "lost"), [("type=outsider align=CE", 6), ("type=outsider", 0)])
def test_a_bonus_against_a_kind_of_creature(table, foe, lost):
    table.play('pc Ann hp=9 attacks="mace +5 1d8"', f"{ORC} {foe}")
    table.play('set Ann abilities="hate: +2 attack/damage vs evil outsider"', "use Ann hate on=Ann")
    table.play("at Ann Orc attack=8 damage=4")
    assert table["Orc"].hp == 60 - lost


def test_a_weapons_own_ability_comes_with_that_weapon_alone(table):
    table.play(
        'pc Ann hp=20 attacks="mace of disruption +9 1d8 or vicious axe +9 1d8 or dagger +9 1d4"'
    )
    table.play(f"{ORC} type=undead", "at Ann Orc dagger 20 1", "at Ann Orc axe 20 9 damage=3")
    assert (table["Orc"].hp, table["Ann"].hp) == (50, 17)
    table.play("at Ann Orc mace 20 1 saved=13")
    assert "dead" in table["Orc"].conditions


def test_a_monks_fist_is_nonlethal_at_no_penalty(table):
    table.play('pc Kwai hp=9 class=monk1 attacks="unarmed strike +1 1d6"', ORC)
    table.play("at Kwai Orc nonlethal attack=14 damage=4")
    assert table["Orc"].nonlethal == 4


TRICKSTER = "pc Vex hp=30 class=rogue3/wizard7 int=16 slots=4/4/3/2"


def test_only_the_first_ray_at_the_flat_footed_is_a_sneak_attack(table):
    table.play(TRICKSTER, "add Orc from=- hp=99 resist=fire:10", "init Vex 20 Orc 1", "start")
    table.play("cast Vex scorching ray on=Orc attack=15,15 damage=14,7,12")
    assert table["Orc"].hp == 99 - (14 + 7 - 10) - (12 - 10)


def test_an_announced_ray_holds_its_sneak_attack(table):
    table.play(TRICKSTER, "add Orc from=- hp=99", "init Vex 20 Orc 1", "start")
    table.play("cast Vex ray of frost on=Orc hit=15 dealt=9")
    assert table["Orc"].hp == 90


def test_threat_may_stand_apart_from_its_total(table):
    table.play("pc Ann hp=9", "add Foe hp=50")
    assert "critical" in table.play("at Ann Foe 22 threat confirmed=15 dealt=9")


def test_a_touch_spell_can_flank_and_a_ray_can_meet_cover(table):
    table.play(TRICKSTER, "add Orc from=- hp=99")
    table.play("cast Vex shocking grasp on=Orc flank attack=8 damage=20,7")
    table.play("cast Vex ray of frost on=Orc cover attack=8")
    assert table["Orc"].hp == 72
    assert "no attack roll" in table.refuses("cast Vex magic missile on=Orc cover")


def test_an_archer_who_is_now_too_weak_for_the_bow_is_at_minus_two(table):
    table.play('pc Ann hp=9 str=14 attacks="composite longbow (+2 str) +5 ranged 1d8+2"')
    table.play("add Orc from=- hp=99 ac=15", "ability Ann str 2", "at Ann Orc attack=11")
    table.play("at Ann Orc attack=12 damage=4")
    assert table["Orc"].hp == 94
