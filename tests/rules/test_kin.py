"""Kin are told by what they are and can do, and not by what they are called."""

HOWL = 'ability="howl: area; affects not kin; 3 sonic"'


def test_those_of_a_type_who_share_the_ability_are_kin_under_any_name(table):
    table.play(f"add Fang hp=9 type=animal {HOWL}", f"add Snap hp=9 type=animal {HOWL}")
    table.play(f"add Crow hp=9 type=fey {HOWL}", "add Deer hp=9 type=animal")
    table.play("use Fang howl on=Snap,Crow,Deer")
    assert [table[name].hp for name in ("Snap", "Crow", "Deer")] == [9, 6, 6]


def test_a_renamed_creature_is_still_safe_from_the_poison_of_its_kind(table):
    sting = 'type=vermin attacks="sting +9 1 plus poison" poison="DC {} 1 str/1 str"'
    table.play(*(f"add {name} hp=9 {sting.format(dc)}" for name, dc in [("Al", 14), ("Bo", 14)]))
    table.play(f"add Cy hp=9 {sting.format(11)}")
    assert "immune" in table.play("attack Al Bo attack=15")
    assert "immune" not in table.play("attack Al Cy attack=15")
