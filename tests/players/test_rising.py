from tests.support import roundkeeper


def test_what_rises_keeps_the_victims_disguise(table):
    table.play("pc Ann hp=9", "add Spy hp=9", "alias Spy Stranger", "start")
    table.play("drain Spy 1 dc=14", "rise Spy", "next")
    shown = roundkeeper("show", table.path, "--players").stdout
    assert "Stranger the wight" in shown
    assert "Spy" not in shown
