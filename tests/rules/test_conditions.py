import pytest

from rules.model.predicates import Situation
from rules.srd.conditions import SRD_CONDITIONS
from rules.stats import Stats
from tests.rules.staging import figures, has, lacks, line_up

ANN = "pc Ann 20 str=14 dex=16 ac=17 fort=4 ref=5 will=2 init=3"


def numbers(table):
    stats = Stats(table.creature("Ann"))
    return {
        **vars(table["Ann"]),
        "melee": stats.attack(0, Situation.of("melee")).value,
        "ranged": stats.attack(0, Situation.of("ranged")).value,
        "damage": stats.damage().value,
        "check": stats.check(0).value,
        "ac_melee": stats.armor_class(situation=Situation.of(against=["melee"])).value,
        "ac_ranged": stats.armor_class(situation=Situation.of(against=["ranged"])).value,
    }


def test_there_are_thirty_eight_each_with_its_line():
    assert len(SRD_CONDITIONS) == 38
    assert all(condition.summary for condition in SRD_CONDITIONS.values())


ALL_ROLLS = {"melee": -2, "ranged": -2, "fort": 2, "ref": 3, "will": 0, "check": -2}
NUMBERS = {
    "fatigued": {"str": 12, "dex": 14, "ac": 16, "melee": -1, "damage": -1, "speed": 30},
    "exhausted": {"str": 8, "dex": 10, "ac": 14, "ranged": -3, "speed": 15},
    "shaken": ALL_ROLLS | {"damage": 0},
    "frightened": ALL_ROLLS,
    "panicked": ALL_ROLLS,
    "sickened": ALL_ROLLS | {"damage": -2},
    "blinded": {"ac": 12, "touch": 8, "speed": 15},
    "cowering": {"ac": 12},
    "stunned": {"ac": 12, "ref": 5},
    "flat-footed": {"ac": 14, "touch": 10},
    "entangled": {"melee": -2, "ranged": -4, "dex": 12, "ac": 15, "speed": 15},
    "dazzled": {"melee": -1, "ranged": -1},
    "deafened": {"init": -1},
    "invisible": {"melee": 2},
    "prone": {"melee": -4, "ranged": 0, "ac": 17, "ac_melee": 13, "ac_ranged": 21},
    "helpless": {"ac": 9, "ac_melee": 5, "ac_ranged": 9, "dex": 16},
    "unconscious": {"ac": 9, "ac_melee": 5, "dex": 16, "str": 14},
    "petrified": {"ac": 9, "dex": 16},
    "paralyzed": {"ac": 9, "ac_melee": 5, "dex": 0, "str": 0, "ref": -3},
    "grappling": {"ac": 14},
    "pinned": {"ac": 5},
}


@pytest.mark.parametrize("condition", NUMBERS)
def test_the_numbers_of_a_condition(table, condition):
    table.play(ANN, f"cond Ann {condition}")
    found = numbers(table)
    assert {name: found[name] for name in NUMBERS[condition]} == NUMBERS[condition]


def test_a_dex_penalty_stays_when_the_bonus_is_denied(table):
    table.play("pc Ann 9 dex=6 ac=12", "cond Ann stunned")
    assert table["Ann"].ac == 10


@pytest.mark.parametrize(("keys", "ac"), [("", 14), ("traits=uncanny-dodge", 18)])
def test_the_flat_footed_lose_dex_and_dodge_unless_they_have_uncanny_dodge(table, keys, ac):
    line_up(table, f"pc Dee 9 1 dex=16 ac=17 {keys}", "apply haste Dee")
    assert table["Dee"].ac == ac


@pytest.mark.parametrize("condition", ["stunned", "cowering", "dazed", "unconscious"])
def test_those_with_no_actions_cannot_act(table, condition):
    table.play(ANN, f"cond Ann {condition}")
    assert condition in table.refuses("exert Ann")


@pytest.mark.parametrize(
    ("causes", "shown"),
    [
        ("fatigued fatigued", "exhausted"),
        ("exhausted fatigued", "exhausted"),
        ("shaken shaken", "frightened"),
        ("frightened shaken", "panicked"),
        ("frightened frightened", "panicked"),
        ("shaken shaken shaken", "panicked"),
    ],
)
def test_escalation_shows_only_the_highest_step(table, causes, shown):
    table.play(ANN, *(f"cond Ann {cause}" for cause in causes.split()))
    assert table["Ann"].conditions == [shown]


def test_fear_costs_two_once_and_sickness_adds_to_it(table):
    table.play(ANN, "cond Ann shaken", "cond Ann frightened", "cond Ann sickened")
    table.play("cond Ann sickened")
    assert table["Ann"].will == -2


def test_one_steps_back_as_timed_causes_end(table):
    table.play(ANN, "cond Ann shaken 3r", "cond Ann frightened 1r", "wait 1r")
    assert table["Ann"].conditions == ["shaken"]


def test_an_hour_s_rest_eases_exhaustion_and_eight_more_end_fatigue(table):
    table.play(ANN, "cond Ann fatigued", "cond Ann fatigued", "wait 2d", "rest 59m")
    assert has(table["Ann"], "exhausted")
    table.play("rest 8h")
    assert table["Ann"].conditions == ["fatigued"]
    table.play("rest 1m")
    assert table["Ann"].conditions == []


def test_eased_exhaustion_does_not_outlast_its_cause(table):
    table.play(ANN, "cond Ann exhausted 2h", "rest 2h")
    assert table["Ann"].conditions == []


def test_each_halving_of_speed_applies_in_turn_down_to_five_feet(table):
    table.play("pc Ann 9 speed=50")
    seen = []
    for condition in ("blinded", "entangled", "exhausted", "disabled"):
        table.play(f"cond Ann {condition}")
        seen.append(table["Ann"].speed)
    assert seen == [25, 10, 5, 5]


def test_lifting_the_step_that_shows_lifts_its_causes(table):
    table.play(ANN, "cond Ann shaken", "cond Ann shaken", "uncond Ann frightened")
    assert lacks(table["Ann"], "shaken", "frightened")


def test_what_follows_from_the_numbers_cannot_be_typed_away(table):
    table.play(ANN, "dmg Ann 22")
    assert "aid" in table.refuses("uncond Ann dying")


@pytest.mark.parametrize(
    ("kind", "ac"),
    [("luck", 13), ("deflection", 13), ("dodge", 15), ("circumstance", 15), ("untyped", 15)],
)
def test_bonuses_of_one_type_do_not_stack_with_three_exceptions(table, kind, ac):
    table.play("pc Ann 9", f"effect Ann charm ac+2:{kind}", f"effect Ann ward ac+3:{kind}")
    assert table["Ann"].ac == ac


def test_an_effect_does_not_stack_with_itself(table):
    table.play("pc Ann 9", "effect Ann charm 1r ac+3", "effect Ann charm 2r ac+2")
    assert table["Ann"].ac == 13
    table.play("wait 1r")
    assert table["Ann"].ac == 12


def test_the_parts_of_one_effect_all_count(table):
    table.play("pc Ann 9", "effect Ann charm saves+1 will+2")
    assert figures(table["Ann"], "fort will") == [1, 3]


def test_a_bonus_and_a_penalty_of_one_type_both_count(table):
    table.play("pc Ann 9", "effect Ann charm will+3:morale", "effect Ann gloom will-1:morale")
    assert table["Ann"].will == 2
