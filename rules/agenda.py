"""The clock and every deadline. It serves `next`, `wait` and `rest` alike."""

from collections.abc import Collection, Iterable
from functools import partial

from rules.abilities import lingering
from rules.dice import parse_dice
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Skip
from rules.model.creature import Creature
from rules.model.effect import TOP_OF_ROUND, Place
from rules.model.events import ClockAdvanced, SkipBegan
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd import rest, upkeep
from rules.table import Deadline, Rule, Rules, Table, joining_at


def deadlines(state: State, rules: Rules) -> list[Deadline]:
    """Returns all that is due, in the order in which it will happen."""
    found = _deadlines_of(state, state.creatures.values(), rules)
    return sorted(found, key=partial(_firing_order, state))


def _firing_order(state: State, deadline: Deadline) -> tuple[int, Place, int]:
    return deadline.at.clock, deadline.at.place if state.fight else TOP_OF_ROUND, deadline.rank


def _deadlines_of(state: State, creatures: Iterable[Creature], rules: Rules) -> list[Deadline]:
    found: list[Deadline] = []
    timekeepers = joining_at(Rule.deadlines, rules)
    for creature in creatures:
        found += lingering.deadlines(creature)
        found += upkeep.deadlines(creature)
        found += rest.deadlines(state, creature, rules)
        for rule in timekeepers:
            found += rule.deadlines(state, creature)
    return found


def fire_due(table: Table, place: Place | None = None) -> None:
    """Fires all that is due by the present clock: up to a place in the order, or at any."""

    def is_due(deadline: Deadline) -> bool:
        at, clock = deadline.at, table.state.clock
        return at.clock < clock or (at.clock == clock and (place is None or at.place <= place))

    def due_for(creatures: Iterable[Creature]) -> list[Deadline]:
        found = list(filter(is_due, _deadlines_of(table.state, creatures, table.rules)))
        return sorted(found, key=partial(_firing_order, table.state)) if len(found) > 1 else found

    while batch := due_for(table.creatures):
        # One deadline can change its creature's others, so each is looked up again as it comes.
        for who in (each.who for each in batch if each.who in table.state.creatures):
            if own := due_for([table[who]]):
                own[0].fire(table)


def skip(table: Table, command: Skip) -> None:
    if table.state.fight:
        verb = "rest" if command.resting else "wait"
        raise Refusal(f"You can't {verb} during a fight. Use next, or end it first.")
    times = max(1, table.roll(None, "duration", parse_dice(command.times), "duration"))
    # A correction may have taken one of the sleepers out of the campaign.
    living = tuple(o.id for o in table.creatures if o.id in command.resting and not o.death)
    table.emit(SkipBegan(times * command.seconds, living))
    end = table.state.clock + times * command.seconds
    while table.state.clock < end:
        _jump_ahead(table, end, command.resting)
    rest.count_idle_marks(table)
    for creature in table.creatures:
        if creature.id in command.resting:
            rest.get_up(table, creature.id)


def _jump_ahead(table: Table, end: int, resting: Collection[CreatureId]) -> None:
    """Moves the clock to the next moment at which anything happens."""
    rest.settle_in(table, resting)
    ticking = [each.id for each in table.creatures if upkeep.needs_upkeep(table, each)]
    if ticking:
        stop = table.state.clock + ROUND
    else:
        stop = min([end, *(due.at.clock for due in deadlines(table.state, table.rules)[:1])])
    table.emit(ClockAdvanced(max(stop, table.state.clock)))
    for who in ticking:
        upkeep.start_of_turn(table, who)
    fire_due(table)
