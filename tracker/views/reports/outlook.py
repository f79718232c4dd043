"""What is ahead: the agenda, and the odds."""

from collections.abc import Iterator
from fractions import Fraction

from rules import agenda, house_odds, odds
from rules.model.commands import Cast
from rules.model.creature import Creature
from rules.model.state import State
from rules.rulebook import RULES
from tracker.views.lines import Line, counted, date, headcount, percent, short_span, time_left


def agenda_lines(state: State) -> list[Line]:
    lines = []
    for creature in state.creatures.values():
        if creature.dying:
            left = counted(odds.rounds_to_live(state, creature), "round")
            lines.append(Line(f" now  {creature.name}: dying, {left} to live", "danger"))
    for due in agenda.deadlines(state, RULES):
        left, name = short_span(time_left(state, due.at)), state.creatures[due.who].name
        lines.append(Line(f"{left:>4}  {name}: {due.what} ({date(state, due.at.clock)})"))
    for name, recruits in state.encounters.items():
        lines.append(Line(f"plan  {name}: {headcount(recruits)}", "quiet"))
    return lines or [Line("Nothing is due.", "quiet")]


def odds_lines(state: State, creatures: list[Creature]) -> list[Line]:
    lines = [Line(f"{each.name}: {text}.") for each in creatures for text in _odds_for(state, each)]
    return lines or [
        Line("Nothing hangs on the dice. For a spell, try odds cast NAME dc=25.", "quiet")
    ]


def _odds_for(state: State, creature: Creature) -> Iterator[str]:
    if creature.dying:
        rolls = counted(odds.rounds_to_live(state, creature), "roll")
        yield f"{percent(odds.stabilises_in_time(state, creature))} to stabilise in time ({rolls})"
    if len(spells := house_odds.spells_lost(creature)) > 1 and creature.fall:
        yield f"spells lost at depth {creature.fall.depth}: {_spread(spells)}"
    if len(levels := house_odds.levels_lost(state, creature.id)) > 1:
        yield f"levels lost, if Fortitude stays as it is: {_spread(levels)}"


def _spread(chances: list[Fraction]) -> str:
    return ", ".join(f"{lost}: {percent(chance)}" for lost, chance in enumerate(chances) if chance)


def cast_odds_text(state: State, command: Cast) -> str:
    found = house_odds.cast_odds(state, command)
    return (
        f"DC {found.dc}: drains {percent(found.drains)}, tires {percent(found.tires)}, "
        f"knocks out {percent(found.knocks_out)}, fizzles {percent(found.fizzles)}"
    )
