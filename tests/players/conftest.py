import pytest


@pytest.fixture
def fight(table):
    """Brom's turn; then Goblin 1, Mira and Goblin 2."""
    table.play(
        "pc Brom hp=40",
        "pc Mira hp=18",
        "add Goblin x2 from=- hp=20 ac=17",
        *("init Brom 20", "init g1 15", "init Mira 10", "init g2 5"),
        "start Ambush at the mill",
    )
    return table
