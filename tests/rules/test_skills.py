"""Skill and ability checks."""

import pytest


@pytest.mark.parametrize(
    ("keys", "skill", "total"),
    [
        ("checks=spot:7 wis=14", "spot", 17),
        ("skills=spot:4 wis=14", "spot", 16),
        ("dex=14", "move silently", 12),
        ("dex=14 size=small", "hide", 16),
        ("str=16", "strength", 13),
        ("heal=6", "heal", 16),
        ('checks="knowledge (arcana):8"', "knowledge-arcana", 18),
        ("int=12", "knowledge (nature)", 11),
        ("skills=tumble:5", "jump", 12),
        ("skills=tumble:4,jump:1", "jump", 11),
        ("skills=bluff:5,sense-motive:5", "diplomacy", 14),
        ("skills=tumble:5 checks=jump:3", "jump", 13),
    ],
)
def test_where_the_bonus_comes_from(table, keys, skill, total):
    table.play(f"pc Ann hp=9 {keys}")
    assert f"= {total} vs DC {total}, passes" in table.play(f"check Ann {skill} {total} check=10")


def test_scores_and_conditions_carry_through(table):
    table.play("pc Ann hp=9 checks=spot:7 wis=14", "ability Ann wis 4", "cond Ann shaken,dazzled")
    assert "= 12 vs DC 13, fails" in table.play("check Ann spot 13 check=10")


def test_a_natural_20_is_no_pass(table):
    table.play("pc Ann hp=9")
    assert "fails" in table.play("check Ann climb 25 check=20")


def test_the_blind_spot_nothing(table):
    table.play("pc Ann hp=9", "cond Ann blinded")
    assert table.play("check Ann spot 5") == "Ann can't make a Spot check."


@pytest.mark.parametrize(
    ("line", "aware"),
    [
        ("check party spot vs=g*:hide check=16,3,10,15", "Ann,foes"),
        ("check party spot vs=g* checked=2,3,10,15", "foes"),
        ("check party hide vs=g*:spot check=12,14,2,19", "party,Goblin2"),
    ],
)
def test_an_opposed_check_settles_surprise(table, line, aware):
    table.play("pc Ann hp=9", "pc Bob hp=9", "add Goblin x2")
    advice = table.play(line).rpartition(": ")[2]
    assert advice == f"start surprise={aware}"
    assert "is surprised" in table.play(advice)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check Ann spott", "Did you mean spot?"),
        ("check Ann s", "could be"),
        ("check Ann spot 12 vs=Bob:hide", "not both"),
        ("check party spot vs=Bob:hide", "both sides"),
    ],
)
def test_refusals(table, line, reason):
    table.play("pc Ann hp=9", "pc Bob hp=9")
    assert reason in table.refuses(line)
