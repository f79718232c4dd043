import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.grammar.names import Names, names_in


@pytest.fixture
def crowd(table):
    table.play("pc Žofie hp=50", "pc Ann hp=50", "pc Anna hp=50", "pc D'Arc hp=50")
    table.play(
        "add Goblin x4 from=- hp=50",
        "add Vampire Spawn x2 from=- hp=50",
        "add Drow x4 from=- hp=50",
    )
    table.play('add "Orc [elite]" hp=50', "ally Wolf from=- hp=50")
    return table


def hurt(table):
    return [each.name for each in table.state.creatures.values() if each.hp < 50]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zof", ["Žofie"]),
        ("ANN", ["Ann"]),
        ("d'arc", ["D'Arc"]),
        ("goblin2", ["Goblin 2"]),
        ("Goblin 2", ["Goblin 2"]),
        ('"goblin 2"', ["Goblin 2"]),
        ("'Goblin 2'", ["Goblin 2"]),
        ("“Goblin 2”", ["Goblin 2"]),
        ("vs2", ["Vampire Spawn 2"]),
        ("spawn1", ["Vampire Spawn 1"]),
        ("d4", ["Drow 4"]),
        ("elite", ["Orc [elite]"]),
        ("g1, g3,g1", ["Goblin 1", "Goblin 3"]),
        ('"Goblin 1","Drow 2"', ["Goblin 1", "Drow 2"]),
        ("g2-3", ["Goblin 2", "Goblin 3"]),
        ("g3-g2", ["Goblin 2", "Goblin 3"]),
        ("v*,allies", ["Vampire Spawn 1", "Vampire Spawn 2", "Wolf"]),
        ("party", ["Žofie", "Ann", "Anna", "D'Arc"]),
    ],
)
def test_targets(crowd, typed, meant):
    crowd.play(f"dmg {typed} 5")
    assert hurt(crowd) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("an", "'an' could be Ann or Anna."),
        ("goblin", "could be Goblin 1, Goblin 2, Goblin 3 or Goblin 4."),
        ("g1-9", "Nobody is called 'g9'"),
        ("Wlof", "Did you mean Wolf?"),
        ('"Ann', "A quote is left open"),
    ],
)
def test_a_doubtful_name_is_refused(crowd, typed, reason):
    assert reason in crowd.refuses(f"dmg {typed} 5")


def test_a_range_passes_over_one_who_left(crowd):
    crowd.play("remove g2", "dmg g1-3 5")
    assert hurt(crowd) == ["Goblin 1", "Goblin 3"]


def test_a_name_that_reads_as_dice_never_hurts_the_current_creature(crowd):
    crowd.play("start")
    assert "needs an amount" in crowd.refuses("dmg d4")


def test_a_name_may_look_like_a_count_or_a_number(table):
    table.play("pc X1 hp=9", "pc 007 9")
    assert list(table.now.creatures) == ["X1", "007"]


def test_an_exact_number_wins(table):
    table.play("add Rat x12 hp=50", "dmg r1 5")
    assert hurt(table) == ["Rat 1"]


def test_the_last_number_is_not_used_again(table):
    table.play("add Rat x3 hp=5", "remove r3", "add Rat hp=5")
    assert list(table.now.creatures) == ["Rat 1", "Rat 2", "Rat 4"]


@given(st.lists(st.from_regex(r"[abž]{1,3}( [ab])?( 1?[12])?", fullmatch=True), unique=True))
def test_every_label_finds_its_own_creature(names):
    index = Names(tuple(enumerate(names)), by_label=True)
    assert [index.one(index.label(who)) for who in range(len(names))] == list(range(len(names)))


def test_a_newcomer_changes_no_label_and_only_the_screen_goes_by_them(table):
    table.play("add Goblin x3 from=- hp=50", "add Ghoul x2 from=- hp=50")
    names = names_in(table.state)
    assert [names.label(who) for who in table.state.creatures] == ["g1", "g2", "g3", "gh1", "gh2"]
    assert names.several("g*") == names.several("g1-3") == [1, 2, 3]
    assert "could be Goblin 1 or Ghoul 1" in table.refuses("dmg g1 5")
    assert "could mean" in table.refuses("dmg g* 5")
