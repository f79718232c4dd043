"""An elf is immune to magic sleep, and not to a poison's."""

import pytest

POISON = "tags poison; fort 30: asleep for 1m"


@pytest.mark.parametrize(
    ("who", "does", "sleeps"),
    [
        ("race=elf", POISON, True),
        ("race=half-elf", POISON, True),
        ("immune=sleep", POISON, False),
        ("race=elf", "will 30: asleep for 1m", False),
        ("race=elf", "tags sleep; will 30: dazed for 1m", False),
    ],
)
def test_who_sleeps(table, who, does, sleeps):
    table.play(f"pc Ann hp=10 {who}", f'add Imp hp=10 ability="lull: {does}"')
    table.play("use Imp lull on=Ann save=1")
    assert ("asleep" in table["Ann"].conditions or "dazed" in table["Ann"].conditions) == sleeps
