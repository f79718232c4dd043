"""Whom illusions fool, and what ends them."""

import pytest

SLOTS = "slots=9/9/9/9/9/9/9/9/9/9"


@pytest.fixture(autouse=True)
def cast_of_characters(table):
    table.play(
        f'pc Mira hp=60 class=wizard17 int=20 {SLOTS} attacks="dagger +9 1d4"',
        "pc Brom hp=80 class=fighter9",
        'add Thug hp=40 level=4 attacks="axe +5 1d8; bow +5 ranged 1d6"',
        f'add Hexer hp=50 class=wizard17 int=20 {SLOTS} attacks="bow +5 ranged 1d6"',
    )


@pytest.mark.parametrize(
    "blow", ["attack Mira wall", "cast Mira ray of frost on=wall", "bullrush Mira wall"]
)
def test_invisibility_outlasts_a_blow_at_an_object(table, blow):
    table.play("cast Hexer wall of stone", "cast Mira invisibility")
    table.play(blow)
    assert "invisible" in table["Mira"].conditions
    table.play("attack Mira Thug")
    assert "invisible" not in table["Mira"].conditions


@pytest.mark.parametrize("spell", ["invisibility sphere", "mass invisibility"])
def test_a_veil_that_takes_in_a_foe_does_not_end_itself(table, spell):
    table.play(f"cast Mira {spell} on=Mira,Brom,Thug save=1")
    assert all("invisible" in table[each].conditions for each in ("Mira", "Brom", "Thug"))


def test_the_invisible_have_no_gaze(table):
    table.play("add medusa", "cast Hexer invisibility on=Medusa")
    table.play("use Medusa gaze on=Brom save=1")
    assert table["Brom"].conditions == []


def test_an_aura_is_no_attack(table):
    table.play('set Thug ability="reek: on exposure; fort 13: sickened for 1r"')
    table.play("cast Hexer invisibility on=Thug", "use Thug reek on=Brom")
    assert "invisible" in table["Thug"].conditions


def test_the_invisible_hide_well(table):
    assert "+20 (invisible)" in table.play("cast Mira invisibility", "check Mira hide")


@pytest.mark.parametrize(
    ("before", "attack", "is_fooled"),
    [
        ("cast Hexer obscuring mist on=Mira", "attack Thug Mira bow range=30", False),
        ("cast Hexer obscuring mist on=Mira", "attack Thug Mira axe", True),
        ("set Thug traits=sightless", "attack Thug Mira axe", False),
        ("cast Hexer true seeing", "attack Hexer Mira range=120", False),
        ("cast Hexer true seeing", "attack Hexer Mira range=125", True),
        ('set Thug senses="blindsight 40"', "attack Thug Mira bow range=40", False),
        ('set Thug senses="blindsight 40"', "attack Thug Mira bow range=45", True),
        *(
            ("cond Brom shaken", f"{each} Thug Mira", True)
            for each in ("disarm", "sunder", "bullrush", "overrun")
        ),
    ],
)
def test_mirror_images_fool_whoever_goes_by_plain_sight(table, before, attack, is_fooled):
    table.play("cast Mira mirror image", before)
    assert ("among the images" in table.play(attack)) == is_fooled


def test_mirror_images_fool_one_who_looks_through_a_projected_image(table):
    table.play("cast Hexer mirror image", "cast Mira project image", "use Mira senses")
    assert "among the images" in table.play("cast Mira magic missile on=Hexer miss=1")


@pytest.mark.parametrize(
    ("lines", "ends"),
    [
        (["cast Mira dimension door"], True),
        (["cast Mira ethereal jaunt"], True),
        (["give Mira cape of the mountebank", "use Mira cape"], True),
        (["pc Tor cleric 17 wis=20", "cast Tor plane shift on=Mira"], True),
        (["use Mira project image as=blocked"], True),
        (["cast Mira teleport"], True),
        (["cast Mira greater teleport on=Mira,Brom"], True),
        (["cast Mira plane shift on=Mira"], True),
        (["cast Hexer maze on=Mira"], True),
        (["cast Mira maze on=Thug"], False),
        (["cast Hexer plane shift on=Mira attack=20 save=20"], False),
    ],
)
def test_a_projected_image_ends_when_its_caster_leaves(table, lines, ends):
    table.play("cast Mira project image", *lines)
    assert ("project image" not in table["Mira"].effects) == ends


@pytest.mark.parametrize("spell", ["phantasmal killer", "weird"])
def test_true_seeing_sees_through_a_deadly_phantasm(table, spell):
    table.play("cast Hexer true seeing", f"cast Mira {spell} on=Hexer save=1,1")
    assert table["Hexer"].hp == 50


def test_illusory_script_must_be_seen_and_takes_any_suggestion(table):
    table.play("cast Mira illusory script", "cond Hexer blinded")
    table.play("use Mira illusory script on=Hexer,Thug as=peace save=1")
    assert "illusory script" not in table["Hexer"].effects
    assert "can't attack" in table.refuses("attack Thug Mira")
