"""A tail that holds several, and a shape that can hold no sword."""

from tests.content.meeting import meet


def test_a_noble_salamander_coils_round_several_small_foes_at_its_full_bonus(table):
    meet(table, "noble salamander", "Salamander")
    table.play("set Ann,Bo size=small")
    table.play(*(f"attack Foe {name} tail attack=19 check=20,1" for name in ("Ann", "Bo")))
    for name in ("Ann", "Bo"):
        assert "d20 10 +25 = 35" in table.play(f"grapple Foe {name} check=10,1")


def test_a_salamander_that_turns_on_a_larger_foe_holds_with_its_tail_alone(table):
    meet(table, "noble salamander", "Salamander")
    table.play("set Bo size=small", "attack Foe Bo tail attack=19 check=20,1")
    assert "one limb" in table.play("attack Foe Ann tail attack=2")


def test_a_hound_archon_bites_by_default_as_a_wolf(table):
    meet(table, "hound archon")
    table.play("use Foe change shape creature=wolf")
    assert "bite at Ann" in table.play("full Foe Ann attack=2")
    assert "no greatsword" in table.refuses("attack Foe Ann greatsword")
