"""The clock and every deadline. It serves `next`, `wait` and `rest` alike."""

from collections import deque
from collections.abc import Collection, Iterable
from functools import partial
from math import inf

from rules.abilities import lingering
from rules.dice import parse_dice
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Skip
from rules.model.creature import Creature
from rules.model.effect import TOP_OF_ROUND, Moment, Place
from rules.model.events import ClockAdvanced, CreatureFact, SkipBegan
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd import rest, upkeep
from rules.srd.effects import is_inert
from rules.table import Deadline, Rule, Rules, Table, joining_at

_Order = tuple[int, Place, int]


def deadlines(state: State, rules: Rules) -> list[Deadline]:
    """Returns all that is due, in the order in which it will happen."""
    found = _deadlines_of(state, state.creatures.values(), rules)
    return sorted(found, key=partial(_firing_order, state))


def _firing_order(state: State, deadline: Deadline) -> _Order:
    return deadline.at.clock, deadline.at.place if state.fight else TOP_OF_ROUND, deadline.rank


def _deadlines_of(
    state: State, creatures: Collection[Creature], rules: Rules, by: float = inf
) -> list[Deadline]:
    """Returns their deadlines. It may leave out those that come later than `by` on the clock."""
    found: list[Deadline] = []
    for creature in creatures:
        if creature.effects:
            found += lingering.deadlines(creature, by)
        if creature.stability or creature.nonlethal_eases:
            found += upkeep.deadlines(creature)
        if creature.rest:
            found += rest.deadlines(state, creature, rules)
    for rule in joining_at(Rule.deadlines, rules):
        found += rule.deadlines(state, creatures)
    return found


class _Agenda:
    """Each creature's deadlines in order. They are looked up again only when it changes."""

    def __init__(self, table: Table) -> None:
        self._table, self._events_seen = table, len(table.events)
        self._queues: dict[CreatureId, deque[Deadline]] = {}
        self._heads: dict[CreatureId, tuple[_Order, CreatureId]] = {}
        self._changed: set[CreatureId] = set()
        self._look_up(table.creatures)

    def _look_up(self, creatures: Iterable[Creature]) -> None:
        state = self._table.state
        for creature in creatures:
            if found := _deadlines_of(state, (creature,), self._table.rules):
                found.sort(key=partial(_firing_order, state))
                self._queues[creature.id] = deque(found)
                self._note_head(creature.id)

    def _note_head(self, who: CreatureId) -> None:
        if queue := self._queues[who]:
            self._heads[who] = _firing_order(self._table.state, queue[0]), who

    def _catch_up(self) -> None:
        if events := self._table.events[self._events_seen :]:
            self._events_seen += len(events)
            changed = {each.who for each in events if isinstance(each, CreatureFact)}
            self._changed |= changed
            for who in changed:
                self._heads.pop(who, None)
            self._look_up(self._present(changed))

    def _present(self, ids: Iterable[CreatureId]) -> list[Creature]:
        creatures = self._table.state.creatures
        return [creatures[who] for who in sorted(ids) if who in creatures]

    def changed(self) -> list[Creature]:
        """Returns the creatures that have changed since this was last asked."""
        self._catch_up()
        changed, self._changed = self._changed, set()
        return self._present(changed)

    def first(self) -> Deadline | None:
        self._catch_up()
        return self._queues[min(self._heads.values())[1]][0] if self._heads else None

    def fire_due(self, place: Place | None = None) -> None:
        table = self._table
        while (due := self.first()) and _is_due(due.at, table.state.clock, place):
            due.fire(table)
            # Nothing else can have changed, so the creature's other deadlines stand.
            if due.ending and is_inert(due.ending) and len(table.events) == self._events_seen + 1:
                self._events_seen += 1
                del self._heads[due.who]
                self._queues[due.who].popleft()
                self._note_head(due.who)


def _is_due(at: Moment, clock: int, place: Place | None) -> bool:
    return at.clock < clock or (at.clock == clock and (place is None or at.place <= place))


def fire_due(table: Table, place: Place | None = None) -> None:
    """Fires all that is due by the present clock: up to a place in the order, or at any."""
    state = table.state
    found = _deadlines_of(state, state.creatures.values(), table.rules, state.clock)
    if found and any(_is_due(each.at, state.clock, place) for each in found):
        _Agenda(table).fire_due(place)


def skip(table: Table, command: Skip) -> None:
    if table.state.fight:
        verb = "rest" if command.resting else "wait"
        raise Refusal(f"You can't {verb} during a fight. Use next, or end it first.")
    times = max(1, table.roll(None, "duration", parse_dice(command.times), "duration"))
    seconds = command.length_in(table.state) * times
    # A correction may have taken one of the sleepers out of the campaign.
    living = tuple(o.id for o in table.creatures if o.id in command.resting and not o.death)
    table.emit(SkipBegan(seconds, living))
    _pass_time(table, table.state.clock + seconds, set(command.resting))
    rest.count_idle_marks(table)
    for creature in table.creatures:
        if creature.id in command.resting:
            rest.get_up(table, creature.id)


def _pass_time(table: Table, end: int, resting: Collection[CreatureId]) -> None:
    """Moves the clock from each moment at which anything happens to the next."""
    agenda, changed = _Agenda(table), table.creatures
    ticking: set[CreatureId] = set()  # who must be taken round by round
    while table.state.clock < end:
        rest.settle_in(table, changed, resting)
        ticking -= {each.id for each in changed}
        ticking |= {each.id for each in changed if upkeep.needs_upkeep(table, each)}
        ticking = {who for who in ticking if who in table.state.creatures}
        if ticking:
            stop = table.state.clock + ROUND
        else:
            stop = min(end, due.at.clock) if (due := agenda.first()) else end
        table.emit(ClockAdvanced(max(stop, table.state.clock)))
        for who in sorted(ticking):
            upkeep.start_of_turn(table, who)
        agenda.fire_due()
        changed = agenda.changed()
