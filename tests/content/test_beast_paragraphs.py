"""The limits and exceptions of the beasts, from the doppelganger to the yrthak."""

from tests.content.meeting import effects_on, meet


def _start(table, creature, heading=None):
    meet(table, creature, heading)
    return table.play("init Foe 20 Ann 10 Bo 5", "start")


def test_a_doppelganger_starts_and_stops_reading_minds_for_free(table):
    _start(table, "doppelganger")
    table.play("cond Foe staggered", "use Foe detect thoughts on=Ann", "attack Foe Ann")
    assert effects_on(table, "Ann")
    table.play("use Foe stop listening")
    assert not effects_on(table, "Ann")


def test_a_dragon_turtle_needs_the_length_of_the_vessel(table):
    _start(table, "dragon turtle")
    assert "over-60-ft" in table.refuses("use Foe capsize")
    assert "needs 50 or less" in table.play("use Foe capsize as=up-to-60-ft")


def test_one_roar_of_a_dragonne_reaches_the_near_and_the_far(table):
    _start(table, "dragonne")
    assert "close blast" in table.play("use Foe roar on=Ann,Bo save=1,1")
    table.play("use Foe close blast on=Ann")
    assert "exhausted" in table["Ann"].conditions
    assert "exhausted" not in table["Bo"].conditions


def test_a_formian_who_joins_an_alert_hive_is_not_flat_footed(table):
    _start(table, "formian warrior", "Formian")
    table.play('add Late from="formian warrior"')
    assert "vs AC 18" in table.play("attack Ann Late attack=2")


def test_a_neglected_thrall_saves_against_a_taskmaster(table):
    _start(table, "formian taskmaster", "Formian")
    table.play("use Foe dominate monster on=Bo save=1")
    table.play("use Bo resist domination as=neglected save=20")
    assert not effects_on(table, "Bo")


def test_a_silence_ends_a_trill(table):
    _start(table, "frost worm")
    table.play("use Foe trill on=Bo save=1", "apply silence Foe cl=5", *["next"] * 15)
    assert "stunned" not in table["Bo"].conditions


def test_a_shrieker_says_what_sets_it_off(table):
    assert "within 10 ft." in _start(table, "shrieker", "Fungus")


def test_a_weapon_thrown_at_a_rust_monster_is_told_to_corrode(table):
    _start(table, "rust monster")
    assert "corrodes" in table.play("attack Ann Foe dagger ranged attack=10")
    table.play("give Ann longbow")
    assert "corrodes" not in table.play("attack Ann Foe longbow attack=19")


def test_a_stunning_shock_has_one_target(table):
    _start(table, "shocker lizard")
    assert "limit is 1" in table.refuses("use Foe stunning shock on=Ann,Bo")


def test_the_third_roar_deals_ability_damage(table):
    _start(table, "androsphinx", "Sphinx")
    table.play("set Bo immune=ability-damage")
    table.play("use Foe roar on=Ann as=first", "use Foe roar on=Ann as=second")
    table.play("use Foe roar on=Bo as=third save=1")
    assert not effects_on(table, "Bo")


def test_the_symbol_of_a_gynosphinx_lasts_a_week(table):
    meet(table, "gynosphinx", "Sphinx")
    table.play("cast Foe symbol of pain", "wait 6d")
    assert "symbol of pain" in effects_on(table, "Foe")
    table.play("wait 1d")
    assert "symbol of pain" not in effects_on(table, "Foe")


def test_the_tarrasque_is_told_to_regrow_what_it_loses(table):
    assert "1d6 minutes" in _start(table, "tarrasque")


def test_a_unicorn_wards_anyone_near_and_detects_evil_for_free(table):
    _start(table, "unicorn")
    table.play("cond Foe staggered", "cast Foe detect evil", "use Foe magic circle on=Ann")
    assert "hits" in table.play("attack Foe Bo attack=15")
    assert "magic circle against evil" in effects_on(table, "Ann")
    table.play("dmg Foe 100")
    assert not effects_on(table, "Ann")


def test_the_bite_of_a_winter_wolf_is_not_cold_in_antimagic(table):
    _start(table, "winter wolf")
    table.play("attack Foe Ann attack=15 damage=4,3")
    assert table["Ann"].hp == 187
    table.play("apply antimagic field Foe cl=11", "attack Foe Bo attack=15 damage=4,3")
    assert table["Bo"].hp == 90


def test_a_wyvern_is_reminded_that_its_talons_need_a_flyby(table):
    _start(table, "wyvern")
    assert "only in a flyby" in table.play("attack Foe Ann talon attack=1")
    assert "only in a flyby" not in table.play("attack Foe Ann talon flyby attack=1")


def test_a_yrthak_is_blind_to_the_far_and_its_lance_is_short(table):
    _start(table, "yrthak")
    table.play("give Ann longbow")
    assert "vs AC 14" in table.play("attack Ann Foe longbow range=130 attack=1")
    assert "vs AC 18" in table.play("attack Ann Foe longbow range=120 attack=1")
    assert "60 ft" in table.refuses("use Foe sonic lance on=Ann range=70")
    table.play("apply silence Foe cl=5")
    assert "silence" in table.refuses("use Foe sonic lance on=Ann")
    assert "silence" in table.refuses("use Foe explosion on=Ann")
