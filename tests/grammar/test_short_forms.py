import pytest

from rules.refusal import Refusal


@pytest.fixture
def fight(table):
    table.play("pc Ann 30 18", "pc Brom 30 9", "add Goblin x4 hp=20", "pc Unit-7 9", "dmg Ann 9")
    return table


@pytest.mark.parametrize(
    ("line", "name", "hp"),
    [
        ("a+5", "Ann", 26),
        ("brom-5", "Brom", 25),
        ("a,b-5 fire", "Brom", 25),
        ("b-1d6+2 damage=3", "Brom", 25),
        ("g1-1d6 damage=3", "Goblin 1", 17),
        ("g1-3 -4", "Goblin 3", 16),
        ("Unit-7 -4", "Unit-7", 5),
    ],
)
def test_a_sign_needs_no_space(fight, line, name, hp):
    fight.play(line)
    assert fight[name].hp == hp


@pytest.mark.parametrize(
    ("line", "name", "conditions"),
    [
        ("b sha 3", "Brom", ["shaken"]),
        ("ann blinded,stunned for 2 rounds", "Ann", ["blinded", "stunned"]),
        ("g1-3 prone", "Goblin 2", ["prone"]),
        ("g4 off guard 1r secret", "Goblin 4", ["off guard"]),
    ],
)
def test_a_name_and_a_condition_need_no_verb(fight, line, name, conditions):
    fight.play(line)
    assert fight[name].conditions == conditions


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("g1-4", "reads as a range. For damage, type g1 -4"),
        ("g1-12", "For damage, type g1 -12"),
        ("brom poison", "could mean: poison brom, or: brom poison TARGET"),
        ("brom stun g1", "'g1' isn't a duration"),
        ("brom wibble", "'wibble' is nothing that brom can do"),
        ("brom sta", "could be"),
    ],
)
def test_what_could_mean_something_else_is_refused(fight, line, cause):
    with pytest.raises(Refusal, match=cause):
        fight.play(line)
