"""Several encounters in a row, and what is to blame."""

import json
from collections import Counter

import pytest

from rules.model.commands import BringEncounter
from rules.refusal import Refusal
from tests.forecast.staging import deeds, played, tallied
from tests.support import roundkeeper

BROM = 'pc Brom hp=60 level=6 ac=16 fort=4 attacks="axe +12/+7 1d12+8"'
TOR = 'pc Tor hp=40 class=cleric5 wis=16 ac=18 slots=0/3/2 attacks="mace +5 1d8+1"'
CURES = ('prepare Tor 1 "cure light wounds","cure light wounds","cure light wounds"',)


def test_wounds_carry_on_and_cures_are_spent_between_fights(table):
    table.play(BROM, TOR, *CURES, "plan gate ogre x2", "plan hall ogre x2")
    first, second = tallied(table.state, 30, encounter="gate hall").stages.values()
    assert second.reached == first.won
    assert second.hp / second.reached < first.hp / first.reached == 100
    assert second.slots / second.reached < first.slots / first.reached == 5


def test_a_day_is_harder_than_its_last_fight(table):
    table.play(BROM, "plan gate ogre", "plan hall ogre")
    day, alone = (tallied(table.state, 60, encounter=each) for each in ("gate hall", "hall"))
    assert day.anyone.falls > alone.anyone.falls


def test_negative_levels_go_into_the_next_fight(table):
    table.play(BROM, "plan crypt wight x2", "plan hall kobold")
    _, hall = tallied(table.state, 30, encounter="crypt hall").stages.values()
    assert hall.negative_levels > 0


def test_nothing_is_spent_on_a_scratch(table):
    table.play(
        BROM, TOR, *CURES, "dmg Brom 2", "plan gate Mote from=- hp=1 ac=0", "plan hall kobold"
    )
    ((field, _),) = played(table.state, encounter="gate hall")
    between = [command for command, _ in field.log].index(BringEncounter("hall"))
    del field.log[between:]
    assert "cure light wounds" not in deeds(field, table.creature("Tor"))


def test_the_day_ends_where_it_is_lost(table):
    table.play('pc Ann hp=4 attacks="club +0 1"', "plan gate troll", "plan hall kobold")
    assert len(tallied(table.state, 5, encounter="gate hall").stages) == 1


def test_names_of_several_words_are_told_apart(table):
    table.play(BROM, 'plan "dark hall" kobold', "plan gate kobold")
    assert table.play("forecast gate dark hall runs=2").startswith("gate, then dark hall · 2 days")
    assert "no encounter 'moat'" in table.refuses("forecast gate moat")


def test_the_report_names_what_does_the_harm(table):
    table.play(
        'pc Ann hp=60 level=2 ac=10 attacks="club +0 1"', "plan crypt spectre", "plan crypt kobold"
    )
    assert tallied(table.state, 10, encounter="crypt").deaths == Counter(
        {("Spectre", "energy drain"): 10}
    )
    assert "Deaths come from: Spectre's energy drain 100%" in table.play("forecast crypt runs=10")


def test_one_who_bleeds_to_death_is_laid_to_the_blow(table):
    table.play(
        'pc Ann hp=3 ac=0 attacks="club -9 1"', 'add Imp from=- hp=50 attacks="pin +9 1d2+2"'
    )
    tally = tallied(table.state, 20)
    assert tally.deaths == Counter({("Imp", "pin"): tally.anyone.deaths})


def test_a_bad_fight_is_worse_than_a_typical_one_and_nothing_is_saved(table):
    table.play(BROM, "plan gate ogre x2")
    before = table.path.read_bytes()
    with pytest.raises(Refusal, match="Run forecast first"):
        table.session.to_replay("bad")
    table.play("forecast gate runs=40")
    lowest = {
        name: min(history.state_at(count).party[0].hp for count in range(len(history.entries) + 1))
        for name in ("typical", "bad")
        for history in [table.session.to_replay(name)]
    }
    assert lowest["bad"] < lowest["typical"]
    assert table.path.read_bytes() == before


def test_the_shell_tells_a_fight_and_gives_the_day_as_json(table):
    table.play(BROM, "plan gate kobold", "plan hall kobold")
    told = roundkeeper("forecast", table.path, "gate", "--runs=3", "--tell=bad").stdout
    assert "Brom" in told
    result = json.loads(
        roundkeeper("forecast", table.path, "gate", "hall", "--runs=3", "--json").stdout
    )
    assert [each["name"] for each in result["encounters"]] == ["gate", "hall"]
