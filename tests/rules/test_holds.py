"""A hold ends when the holder can't act, or when either creature is out of reach."""

import pytest

from tests.rules.staging import has, lacks


@pytest.fixture
def hold(table):
    table.play(
        "pc Mira 40 5 class=wizard15 int=22 checks=concentration:30",
        "pc Brom 40 1",
        "add Thug 20 10",
        "start",
        "grapple Thug Mira attack=19 check=20,1 damage=1",
    )
    assert has(table["Mira"], "grappling")
    return table


@pytest.mark.parametrize(
    "line",
    [
        *(f"cond Thug {name}" for name in ("asleep", "paralyzed", "stunned", "dazed", "petrified")),
        *(f"cond {who} {name}" for who in ("Thug", "Mira") for name in ("gaseous", "incorporeal")),
        "dmg Thug 21 nonlethal",
        "set Thug hp=-1",
        "ability Thug str 10",
        "ability Thug wis 10",
        "apply ethereal jaunt Mira",
        "apply maze Thug",
        "cast Mira dimension door",
        "cast Mira dimension door on=Brom",
        "cast Mira teleport",
        "cast Mira greater teleport",
        "apply word of recall Mira",
        "apply teleport Thug",
    ],
)
def test_what_ends_a_hold(hold, line):
    hold.play(line)
    assert lacks(hold["Mira"], "grappling")
    assert lacks(hold["Thug"], "grappling")


@pytest.mark.parametrize("line", ["cond Mira asleep", "cond Thug shaken", "apply teleport Brom"])
def test_what_leaves_a_hold(hold, line):
    hold.play(line)
    assert has(hold["Mira"], "grappling")
    assert has(hold["Thug"], "grappling")


def test_a_pin_ends_when_its_maker_cannot_act(hold):
    hold.play("pin Mira Thug check=20,1", "cond Mira stunned")
    assert lacks(hold["Thug"], "pinned")
    assert has(hold["Thug"], "grappling")


def test_a_holder_who_is_pinned_stays_in_the_grapple(hold):
    hold.play("pin Mira Thug check=20,1", "cond Thug stunned")
    assert has(hold["Thug"], "pinned", "grappling")


def test_one_who_is_swallowed_stays_inside_a_stunned_creature_but_can_teleport_out(hold):
    hold.play('set Thug abilities="gulp: swallow 10"', "use Thug gulp on=Mira check=20,1 anyway")
    hold.play("cond Thug stunned")
    assert "swallowed" in hold["Mira"].effects
    hold.play("cast Mira dimension door")
    assert "swallowed" not in hold["Mira"].effects
