"""An area's damage is rolled once, whichever branch of the ability each target takes."""

from tests.content.meeting import meet


def test_targets_in_different_branches_share_the_roll(table):
    meet(table, "salt mephit")
    table.play("add Tree from=- hp=50 type=plant")
    table.play("use Foe draw moisture on=Ann,Tree save=1,1 damage=5,9")
    assert (table["Ann"].hp, table["Tree"].hp) == (195, 45)
