"""Metal that carries heat or rusts, and limits that are left to the GM."""

import pytest

from tests.content.meeting import meet
from tracker.importers.summary import left_to_gm


@pytest.mark.parametrize(
    ("creature", "heading", "printed"),
    [("noble salamander", "Salamander", "longspear"), ("azer", None, "warhammer")],
)
def test_any_weapon_of_metal_conducts_its_wielders_heat(table, creature, heading, printed):
    meet(table, creature, heading)
    table.play("give Foe longsword", "give Foe club")
    for weapon, burns in (("longsword", 1), ("club", 0), (printed, 1)):
        log = table.play(f"attack Foe Ann {weapon} attack=18")
        wounds = [line for line in log.splitlines() if line.startswith("Ann takes")]
        assert sum("fire" in line for line in wounds) == burns, weapon


def test_a_rust_monster_can_dissolve_any_magic_item_of_metal(table):
    meet(table, "rust monster")
    table.play("give Bo ring of protection +1")
    assert "as=item" in table.play("attack Foe Bo attack=19")
    assert "dissolves" not in table.play("use Foe corrode on=Bo as=item save=20")
    log = table.play("use Foe corrode on=Bo as=item save=1")
    assert "DC 17" in log
    assert "dissolves" in log


@pytest.mark.parametrize("creature", ["imp", "quasit"])
def test_the_limit_of_two_forms_is_left_to_the_gm(table, creature):
    meet(table, creature)
    assert "alternate form" in left_to_gm(table.creature("Foe").sheet)
