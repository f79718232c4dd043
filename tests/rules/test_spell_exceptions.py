"""Footnotes, threats and one-way barriers: what a spell's page says after its dice."""

import pytest

from tests.support import Table


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path / "fight.jsonl")
    table.play(
        "pc Mira 90 class=wizard17 int=22",
        "pc Tor 90 class=cleric17 wis=22 domains=chaos,luck",
        "pc Fenn 90 class=druid17 wis=22",
        'pc Brom 60 class=fighter5 attacks="longbow +7 ranged 1d8"',
        "add Xan from=- hp=200 class=wizard17 int=22 align=LE",
    )
    return table


def effects(table, name):
    return {each.name: each for each in table.creature(name).effects}


@pytest.mark.parametrize(
    ("spell", "creature", "has_pipes"), [("iii", "satyr", False), ("v", "satyr with pipes", True)]
)
def test_a_summoned_satyr_has_pipes_only_from_the_higher_list(table, spell, creature, has_pipes):
    table.play(f'cast Fenn summon nature\'s ally {spell} creature="{creature}"')
    assert bool(table.creature("Satyr").sheet.abilities) == has_pipes


@pytest.mark.parametrize("creature", ["octopus", "porpoise", "wolf"])
def test_a_swimmer_is_summoned_only_into_water(table, creature):
    log = table.play(f"cast Fenn summon nature's ally i creature={creature} anyway")
    assert ("only into water" in log) == (creature != "wolf")


@pytest.mark.parametrize("charm", ["charm person", "charm monster", "mass charm monster"])
def test_a_hostile_spell_from_the_charmers_side_breaks_a_charm(table, charm):
    table.play(f"cast Mira {charm} on=Xan save=1", "cast Mira suggestion on=Xan save=20")
    assert charm in effects(table, "Xan")
    table.play("cast Tor hold person on=Xan save=20")
    assert charm not in effects(table, "Xan")


def test_the_charmed_keeps_its_friend_out_of_a_fireball(table):
    table.play("cast Mira charm person on=Xan save=1")
    assert "won't attack" in table.refuses("cast Xan fireball on=Mira")


def test_another_shape_loses_extraordinary_attacks_and_brings_racial_skills(table):
    table.play("add Trog from=troglodyte")
    table.play("apply alter self on=Trog cl=5 creature=hobgoblin")
    assert "= 13" in table.play("check Trog move silently check=10")
    assert "no special abilities" in table.refuses("use Trog stench on=Brom")


def test_no_form_has_a_template(table):
    assert "template" in table.refuses('cast Mira polymorph on=Mira creature="celestial dog"')


def test_a_turned_chain_lightning_strikes_its_caster_first(table):
    table.play("cast Mira spell turning", "cast Xan chain lightning on=Mira damage=60 save=1")
    assert (table["Mira"].hp, table["Xan"].hp) == (90, 140)


def test_a_spell_between_two_turnings_drains_away(table):
    table.play("cast Mira spell turning", "cast Xan spell turning")
    assert "drains away" in table.play("cast Xan magic missile on=Mira chance=50")


@pytest.mark.parametrize("against", ["law", "evil"])
@pytest.mark.parametrize("way", ["inward", "diagram check=20"])
def test_a_circle_bars_only_what_its_captive_sends_out(table, against, way):
    table.play(f"cast Mira magic circle against {against} on=Xan as={way}", "cast Xan shield")
    table.play("attack Tor Xan +20 1d6 attack=19 damage=3", "attack Xan Tor +20 1d6 attack=19")
    assert (table["Xan"].hp, table["Tor"].hp) == (197, 90)
    table.play("cast Xan magic missile on=Tor")
    assert (table["Tor"].hp < 90) == (way == "inward")


def test_a_badly_drawn_diagram_leaves_a_plain_circle(table):
    table.play("cast Mira magic circle against law on=Xan as=diagram check=1")
    table.play("cast Xan magic missile on=Tor")
    assert "bound" in effects(table, "Xan")
    assert table["Tor"].hp < 90


def test_a_captive_tests_the_circle_with_its_spell_resistance_each_day(table):
    table.play("set Xan sr=30", "cast Mira magic circle against law on=Xan as=inward sr=20")
    table.play("wait 25h sr=20")
    assert "bound" in effects(table, "Xan")
    table.play("wait 1d sr=1")
    assert "bound" not in effects(table, "Xan")


def test_one_save_disbelieves_every_ray(table):
    table.play(
        'cast Mira greater shadow evocation as="scorching ray" on=Xan '
        "attack=19,19,19 save=20 damage=10,10,10"
    )
    assert table["Xan"].hp == 182


def test_a_lasting_shadow_stays_disbelieved(table):
    table.play('cast Mira shadow evocation as="flaming sphere" on=Xan save=20,1 damage=10')
    table.play("use Mira shadow evocation on=Xan save=1 damage=10")
    assert table["Xan"].hp == 196


@pytest.mark.parametrize("spell", ["spike growth", "spike stones"])
def test_spikes_lame_only_the_wounded_until_a_heal_check_at_their_dc(table, spell):
    table.play("set Brom immune=piercing", f"cast Fenn {spell} on=Brom,Xan save=1")

    def is_lamed(name):
        return any("lamed" in each.conditions for each in table.creature(name).effects)

    assert not is_lamed("Brom")
    table.play("aid Xan check=18")
    assert is_lamed("Xan")
    table.play("aid Xan check=20")
    assert not is_lamed("Xan")


@pytest.mark.parametrize(
    ("boon", "bane"),
    [
        ("haste", "chaos hammer dc=30"),
        ("haste", "dictum"),
        ("haste", "slow dc=1"),
        ("good hope", "crushing despair dc=1"),
        ("bless", "bane dc=1"),
    ],
)
def test_a_spell_cancels_its_opposite(table, boon, bane):
    table.play("set Brom align=" + ("CE" if bane == "dictum" else "LE"))
    table.play(f"apply {boon} on=Brom cl=9", f"apply {bane} on=Brom cl=7")
    assert not {boon, "slow", "crushing despair", "bane"} & effects(table, "Brom").keys()


@pytest.mark.parametrize("damage", [62, 90])
def test_dust_takes_resurrection(table, damage):
    table.play(f"cast Xan disintegrate on=Brom attack=19 save=1 damage={damage}")
    assert "whole body" in table.refuses("cast Tor raise dead on=Brom")
    table.play("cast Tor resurrection on=Brom")
    assert not table.creature("Brom").death
    assert not effects(table, "Brom")


def test_the_limit_on_raising_recalls_gentle_repose(table):
    table.play("cond Brom dead", "wait 20d")
    assert "gentle repose" in table.refuses("cast Tor raise dead on=Brom")


@pytest.mark.parametrize(
    ("spell", "choice"),
    [("greater magic weapon", "ammunition"), ("align weapon", "good-ammunition")],
)
def test_enchanted_ammunition_runs_out(table, spell, choice):
    table.play(f"cast Tor {spell} on=Brom as={choice}", "attack Brom Xan")
    assert effects(table, "Brom")[spell].points == 49
