import pytest

from tests.rules.staging import figures

both_kinds = pytest.mark.parametrize("kind", ["undead", "construct"])


@both_kinds
def test_they_have_no_con_and_are_destroyed_at_zero(table, kind):
    table.play(f"add Husk hp=12 type={kind}", "dmg Husk 12")
    assert figures(table["Husk"], "con conditions") == [None, ["dead"]]
    assert "doesn't work on that type" in table.refuses("apply raise-dead Husk")


@both_kinds
def test_what_they_ignore(table, kind):
    table.play(f"add Husk hp=12 level=3 type={kind}")
    before = table["Husk"]
    for condition in (
        *("fatigued", "exhausted", "stunned", "paralyzed", "asleep", "poisoned", "diseased"),
        *("shaken", "frightened", "panicked", "confused", "fascinated"),
    ):
        table.play(f"cond Husk {condition}")
    table.play("drain Husk dc=14", "dmg Husk 9 nonlethal", "poison Husk 40 2 wis/2 wis")
    table.play("ability Husk wis 2 drain", "ability Husk str 2", "ability Husk con 2")
    table.play("apply bless Husk", "apply hold-person Husk")
    assert table["Husk"] == before


@pytest.mark.parametrize(("kind", "wisdom"), [("undead", 8), ("construct", 10)])
def test_only_the_undead_take_mental_ability_damage(table, kind, wisdom):
    table.play(f"add Husk hp=12 type={kind}", "ability Husk wis 2")
    assert table["Husk"].wis == wisdom


@both_kinds
def test_they_take_no_critical_hits(table, kind):
    table.play(f"add Husk hp=30 type={kind}", "pc Ann 9")
    table.play("attack Ann Husk +5 1d8 attack=20 confirm=20 damage=4")
    assert table["Husk"].hp == 26


@pytest.mark.parametrize(
    ("keys", "hp"), [("type=undead", 6), ("type=undead int=-", 4), ("type=construct", 4)]
)
def test_only_undead_with_minds_heal_naturally(table, keys, hp):
    table.play(f"add Husk hp=12 level=2 {keys}", "dmg Husk 8", "rest 8h Husk")
    assert table["Husk"].hp == hp


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("apply cure-light-wounds Husk cl=3 damage=5", 142),
        ("apply cure-light-wounds Husk cl=3 damage=5 dc=12 save=12", 146),
        ("apply heal Husk cl=11", 40),
        ("apply inflict-light-wounds Husk cl=3 damage=5", 158),
        ("apply harm Husk cl=11", 200),
        ("heal Husk 5", 155),
    ],
)
def test_positive_and_negative_energy_are_reversed_for_the_undead(table, line, hp):
    table.play("add Husk hp=200 type=undead", "dmg Husk 50", line)
    assert table["Husk"].hp == hp
