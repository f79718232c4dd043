from rules.model.commands import Cast, MakeAttack, Use
from rules.model.events import HpChanged
from tests.forecast.staging import deeds, played

DUMMY = 'add Ogre from=- hp=60 attacks="club +0 1"'
SWORD = 'attacks="sword +5 1d8"'


def first_deeds(table, name, count=1):
    ((field, _),) = played(table.state)
    return deeds(field, table.creature(name))[:count]


def commands(table, kind):
    ((field, _),) = played(table.state)
    return [command for command, _ in field.log if isinstance(command, kind)]


def test_the_weapon_that_gets_through_is_chosen(table):
    table.play('pc Ann hp=50 attacks="sword +5 1d8 or dagger +5 1d4 silver"', DUMMY)
    assert first_deeds(table, "Ann") == ["sword"]
    table.play("set Ogre dr=10/silver")
    assert first_deeds(table, "Ann") == ["dagger"]


def test_a_caster_spends_its_best_spells_and_then_takes_a_weapon(table):
    table.play(
        'pc Mira hp=50 class=wizard5 int=16 slots=0/1/0/1 attacks="staff +2 1d4"',
        *('prepare Mira 1 "magic missile"', "prepare Mira 3 fireball", DUMMY),
    )
    assert first_deeds(table, "Mira", 3) == ["fireball", "magic missile", "staff"]
    table.play("set Ogre immune=fire")
    assert first_deeds(table, "Mira", 2) == ["magic missile", "staff"]


def test_a_prepared_spell_keeps_its_metamagic(table):
    table.play(
        "pc Mira hp=50 class=wizard5 int=16 slots=0/0/0/1",
        *('prepare Mira 3 "empowered magic missile"', DUMMY),
    )
    assert [each.metamagic for each in commands(table, Cast)] == [("empower",)]


def test_a_sorcerer_falls_back_on_higher_slots(table):
    table.play(
        "pc Kai hp=50 class=sorcerer4 cha=16 slots=0/1/2", 'prepare Kai 1 "magic missile"', DUMMY
    )
    assert [each.level for each in commands(table, Cast)] == [None, 2, 2]


def test_unnamed_slots_are_filled_as_a_ready_made_foe_s(table):
    table.play("pc Mira hp=50 class=wizard5 int=16", f"{DUMMY} type=construct")
    assert first_deeds(table, "Mira", 2) == ["fireball", "magic missile"]


def test_a_dynamic_caster_keeps_to_its_named_spells_and_risks_the_drain(table):
    table.play(
        "pc Kai hp=50 class=sorcerer5 cha=16 magic=dynamic fort=-5 control=20",
        *('prepare Kai 1 "magic missile"', DUMMY),
    )
    ((field, _),) = played(table.state)
    assert set(deeds(field, table.creature("Kai"))) == {"magic missile"}
    rolls = {getattr(event, "key", None) for _, events in field.log for event in events}
    assert "drain" in rolls


def test_a_breath_waits_for_its_recharge_and_catches_three(table):
    table.play(
        *(f"pc {name} hp=90 {SWORD}" for name in ("Ann", "Bob", "Cid", "Dee")),
        'add Wolf from=- hp=200 attacks="bite +5 1d6" '
        'abilities="breath: area; recharge 2r; 4d6 cold"',
    )
    assert first_deeds(table, "Wolf", 3) == ["breath", "bite", "breath"]
    assert len(commands(table, Use)[0].targets) == 3


def test_an_area_is_worth_more_against_more(table):
    table.play(
        f"pc Ann hp=90 {SWORD}",
        'add Wolf from=- hp=200 attacks="bite auto 5d1" abilities="breath: area; 3 cold"',
    )
    assert first_deeds(table, "Wolf") == ["bite"]
    table.play(f"pc Bob hp=90 {SWORD}")
    assert first_deeds(table, "Wolf") == ["breath"]


def test_the_party_gangs_up_on_the_weakest_foe(table):
    table.play(f"pc Ann hp=90 {SWORD}", 'add Ogre x3 from=- hp=60 attacks="club +0 1"', "dmg o2 5")
    own = (each for each in commands(table, MakeAttack) if each.weapon == "sword")
    assert next(own).targets[0] == table.creature("Ogre 2").id


def test_a_foe_spreads_its_choice_over_the_fights(table):
    table.play(
        *(f'pc {name} hp=9 attacks="axe auto 30d1"' for name in ("Ann", "Bob")),
        'add Orc from=- hp=1 init=50 attacks="axe auto 1d1"',
    )
    wounded = [
        who
        for _, ending in played(table.state, 60)
        for who, character in ending.characters.items()
        if character.hp_left < 9
    ]
    assert 15 < wounded.count(table.creature("Ann").id) < 45


def test_a_full_attack_stops_when_the_last_enemy_falls(table):
    table.play(f"pc Ann hp=5 {SWORD}", 'add Bear hp=99 init=50 attacks="4 claws +30 6"')
    table.play("set Ann immune=critical-hits")
    ((field, _),) = played(table.state)
    _, (_, claws), *_ = field.log
    assert [each.hp for each in claws if isinstance(each, HpChanged)] == [-1]


def test_a_cleric_gives_up_a_spell_to_cure_the_dying(table):
    table.play(
        f"pc Tor hp=50 class=cleric3 wis=14 slots=0/1/1 init=50 {SWORD}",
        *("prepare Tor 1 bless", "prepare Tor 2 aid"),
        *(f"pc Ann hp=20 {SWORD}", "dmg Ann 22", DUMMY),
    )
    assert first_deeds(table, "Tor") == ["cure moderate wounds"]


def test_only_the_trained_stop_fighting_to_give_first_aid(table):
    table.play(f"pc Bob hp=50 init=50 {SWORD}", f"pc Ann hp=20 {SWORD}", "dmg Ann 22", DUMMY)
    assert first_deeds(table, "Bob") == ["sword"]
    table.play("set Bob checks=heal:8")
    assert first_deeds(table, "Bob") == ["aid"]


def test_a_potion_goes_to_the_dying(table):
    table.play(f"pc Bob hp=50 init=50 {SWORD}", f"pc Ann hp=20 {SWORD}", "dmg Ann 22", DUMMY)
    table.play("give Bob potion of cure light wounds")
    assert first_deeds(table, "Bob") == ["potion of cure light wounds"]


def test_the_prone_stand_up_and_make_one_attack(table):
    table.play('pc Ann hp=50 attacks="sword +9/+4 1d8"', DUMMY, "cond Ann prone")
    assert first_deeds(table, "Ann", 2) == ["stand", "sword"]
    own = [each.full for each in commands(table, MakeAttack) if each.weapon == "sword"]
    assert own[:2] == [False, True]


def test_a_surprise_round_allows_one_attack(table):
    table.play('pc Ann hp=50 attacks="sword +9/+4 1d8"', DUMMY, "start surprise=Ann")
    own = [each.full for each in commands(table, MakeAttack) if each.weapon == "sword"]
    assert own[:2] == [False, True]


def test_a_helpful_spell_is_no_weapon(table):
    table.play(
        'pc Mira hp=50 class=wizard5 int=16 slots=0/0/0/1 attacks="staff +2 1d4"',
        *('prepare Mira 3 "gaseous form"', DUMMY),
    )
    assert first_deeds(table, "Mira") == ["staff"]


def test_a_gaze_comes_with_each_turn_and_takes_no_action(table):
    table.play(
        f"pc Ann hp=90 {SWORD}",
        'add Eye hp=60 attacks="bite +0 1" abilities="gaze: on exposure; 1 fire"',
    )
    assert first_deeds(table, "Eye", 4) == ["gaze", "bite", "gaze", "bite"]


def test_a_turning_reaches_three_of_the_undead(table):
    table.play("pc Tor 40 class=cleric5 cha=18 slots=- init=30", "add ghoul x5")
    ((field, _),) = played(table.state)
    turnings = [each for each, _ in field.log if getattr(each, "name", "") == "turn undead"]
    assert len(turnings[0].targets) == 3
