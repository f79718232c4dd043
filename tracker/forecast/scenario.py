"""Which fight a forecast plays."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from rules.model.commands import BringEncounter, Command, End, Remove, Start
from rules.model.creature import Creature
from rules.model.state import State
from rules.refusal import Refusal
from rules.sightings import without_number
from tracker.forecast.dice import ForecastDice, decided
from tracker.forecast.lent_spells import has_unnamed_spells, with_lent_spells
from tracker.forecast.standing import Standing, standing_of

MAX_FIGHTERS, MAX_ENCOUNTERS = 100, 10


class Scenario(Struct, frozen=True):
    state: State
    opening: tuple[Command, ...]  # Each fight begins with these, and rolls their dice anew.
    title: str
    later: tuple[str, ...] = ()  # the planned encounters that follow on the same day
    guessed: tuple[str, ...] = ()  # the casters who were lent spells


def scenario_for(state: State, encounters: Sequence[str] = ()) -> Scenario:
    """Picks the planned encounters alone, else the fight as it stands, else the foes present."""
    if len(encounters) > MAX_ENCOUNTERS:
        raise Refusal(f"A forecast plays at most {MAX_ENCOUNTERS} encounters in a row.")
    first, *later = [_picked(state, each) for each in encounters] or [_picked(state, None)]
    guessed = {
        each.name if each.side == "party" else without_number(each.name): None
        for scenario in (first, *later)
        for each in fighters_of(scenario)
        if has_unnamed_spells(each.sheet)
    }
    state = with_lent_spells(first.state) if guessed else first.state
    return Scenario(
        state, first.opening, first.title, tuple(each.title for each in later), (*guessed,)
    )


def fighters_of(scenario: Scenario) -> list[Creature]:
    """Returns all who take part in its first fight, and refuses too many."""
    living = [each for each in starting_state(scenario).creatures.values() if not each.death]
    if len(living) > MAX_FIGHTERS:
        raise Refusal(f"A forecast plays at most {MAX_FIGHTERS} creatures, and not {len(living)}.")
    return living


def each_fight(scenario: Scenario) -> list[Scenario]:
    return [scenario, *(_planned(scenario.state, name) for name in scenario.later)]


def _picked(state: State, encounter: str | None) -> Scenario:
    if all(each.death for each in state.party):
        raise Refusal("There is no living party to forecast for. Add one with pc, or import.")
    if encounter is not None:
        return _planned(state, encounter)
    foes = [each for each in state.creatures.values() if each.side == "foe"]
    if all(standing_of(each) is Standing.OUT for each in foes):
        advice = "Add some, or plan an encounter: plan crypt wight x4."
        if state.encounters:
            advice = f"Name a planned encounter: {', '.join(state.encounters)}."
        raise Refusal(f"There are no foes left to fight. {advice}")
    if state.fight:
        return Scenario(state, (), state.fight.title)
    return Scenario(state, (Start(),), "")


def _planned(state: State, encounter: str) -> Scenario:
    if state.fight:
        state = _after(state, End())
    if foes := tuple(who for who, each in state.creatures.items() if each.side == "foe"):
        state = _after(state, Remove(foes))
    everyone = _after(state, BringEncounter(encounter)).creatures.values()
    if all(each.side != "foe" for each in everyone):
        raise Refusal(f"The encounter '{encounter}' has no foes in it.")
    return Scenario(state, (BringEncounter(encounter), Start()), encounter)


def starting_state(scenario: Scenario) -> State:
    """Returns the state with everyone who takes part, before any blow is struck."""
    state = scenario.state
    for command in scenario.opening:
        if not isinstance(command, Start):
            state = _after(state, command)
    return state


def _after(state: State, command: Command) -> State:
    return decided(state, command, ForecastDice(Random(0).random)).state
