"""Giving creatures their place in the order, and moving them in it."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.dice import Dice
from rules.model.base import CreatureId
from rules.model.commands import Move, SetInitiative, Targets
from rules.model.creature import Creature, Seat
from rules.model.effect import Effect, Place
from rules.model.events import SeatCause, Seated
from rules.model.keywords import FLED, OBJECT, SUMMONED, SURRENDERED
from rules.refusal import Refusal
from rules.srd.checks import roll_d20
from rules.srd.effects import end_conditions
from rules.srd.hives import has_alert_hive
from rules.srd.order import Places, first_place, just_after, just_before
from rules.srd.saddle import mount_of, riders_of
from rules.table import Table


def seat_of(creature: Creature) -> Seat:
    if creature.seat is None:
        raise Refusal(f"{creature.name} has no initiative yet. Use init {creature.name} TOTAL.")
    return creature.seat


def set_initiative(table: Table, command: SetInitiative) -> None:
    named = {who for group, _ in command.totals for who in group}
    for group, total in command.totals:
        seat_group(table, group, total)
        for who in group:
            end_conditions(table, who, FLED, SURRENDERED)
            if (mount := mount_of(table.state, table[who])) and mount.id not in named:
                move_behind(table, who, mount.id)


def is_a_withdrawal(effect: Effect) -> bool:
    return FLED in effect.conditions or SURRENDERED in effect.conditions


def has_withdrawn(creature: Creature) -> bool:
    return any(map(is_a_withdrawal, creature.effects))


def _takes_turns(creature: Creature) -> bool:
    trap = creature.sheet.trap
    if OBJECT in creature.sheet.traits:
        return False
    return not (creature.death or has_withdrawn(creature) or (trap and not trap.each_round))


def roll_for_unseated(table: Table, candidates: Targets) -> None:
    groups: dict[object, list[CreatureId]] = {}
    followers: dict[CreatureId, list[CreatureId]] = {}
    mounts: dict[CreatureId, CreatureId] = {}
    for creature in (table[who] for who in candidates):
        if creature.seat or not _takes_turns(creature):
            continue
        if riders := riders_of(table.state, creature.id):
            mounts[creature.id] = riders[0].id
        elif (master := _summoner(table, creature)) is not None:
            followers.setdefault(master, []).append(creature.id)
        else:
            together = table.settings.group_initiative and creature.side != "party"
            kind = (creature.side, creature.sheet.name) if together else creature.id
            groups.setdefault(kind, []).append(creature.id)
    places = Places(table.state)
    for group in groups.values():
        seat_group(table, tuple(group), None, places)
    for master, group in followers.items():
        seat_behind(table, master, group)
    for mount, rider in mounts.items():
        move_behind(table, rider, mount)


def _summoner(table: Table, creature: Creature) -> CreatureId | None:
    masters = (each.origin.by for each in creature.effects if SUMMONED in each.traits)
    master = table.state.creatures.get(next(masters, None) or 0)
    return master.id if master and not master.death else None


def seat_behind(table: Table, leader: CreatureId, group: Sequence[CreatureId]) -> None:
    """Seats a group right after a leader. They act this round, and are not flat-footed."""
    fight, seat = table.state.fight, table[leader].seat
    if seat is None:
        if fight:
            seat_group(table, tuple(group), None)
        return
    for who in group:
        seat = Seat(just_after(table.state, seat.place))
        if fight:
            seat = replace(seat, joined=fight.round, turns=1, acted=fight.round - 1)
        table.emit(Seated(who, seat, "initiative"))


def seat_group(
    table: Table, group: Targets, total: int | None, places: Places | None = None
) -> None:
    """Seats a group on one total, or on the first one's roll. Equals go in the order given."""
    if total is None:
        bonus = table.stats(group[0]).initiative()
        total = roll_d20(table, group[0], "initiative", "initiative", bonus, None).total
    places = places or Places(table.state)
    last_with: dict[int, Place] = {}
    for who in group:
        modifier = table.stats(who).initiative().value
        if modifier in last_with:
            place = places.after(last_with[modifier])
        else:
            place = first_place(total, modifier)
            if rivals := places.tied_with(place, but=group):
                place = _break_tie(table, who, rivals, places)
        places.seat(who, place)
        _take_place(table, who, place, "initiative")
        last_with[modifier] = place


def _break_tie(table: Table, who: CreatureId, rivals: list[Place], places: Places) -> Place:
    """Places one among those tied, by one die that gives every order the same chance."""
    purpose = f"roll-off for {table[who].name}'s place in the tie"
    position = table.roll(None, "rolloff", Dice(((1, len(rivals) + 1),)), purpose)
    if position > len(rivals):
        return places.after(rivals[-1])
    return places.before(rivals[position - 1])


def _take_place(table: Table, who: CreatureId, place: Place, cause: SeatCause) -> None:
    """Moves a creature in the order, so that it has exactly one turn in this round."""
    fight, old = table.state.fight, table[who].seat
    seat = replace(old, place=place) if old else Seat(place, fight.round if fight else None)
    if fight and seat.joined == fight.round and seat.upkept < fight.round:
        # A newcomer above the current creature waits for the next round.
        seat = replace(seat, acted=fight.round if place < fight.cursor else fight.round - 1)
    if fight and not old and has_alert_hive(table, who):
        seat = replace(seat, turns=1)
    table.emit(Seated(who, seat, cause))


def move(table: Table, command: Move) -> None:
    if command.who == command.anchor:
        name = table[command.who].name
        raise Refusal(f"{name} can't be moved past itself. Name another creature.")
    beside = just_after if command.after else just_before
    place = beside(table.state, seat_of(table[command.anchor]).place)
    _take_place(table, command.who, place, "moved")


def move_behind(table: Table, leader: CreatureId, who: CreatureId) -> None:
    """Puts a creature right after another in the order, as a mount follows its rider."""
    if seat := table[leader].seat:
        cause: SeatCause = "moved" if table[who].seat else "initiative"
        _take_place(table, who, just_after(table.state, seat.place), cause)


def seat_for_next_round(table: Table, who: CreatureId) -> None:
    """Gives one who has no place the present one, a whole round from now."""
    if not table[who].seat:
        _take_place(table, who, just_before(table.state, table.state.now.place), "initiative")


def rejoin(table: Table, who: CreatureId) -> None:
    """Brings one who is raised during a fight back into the order, as a newcomer."""
    fight, seat = table.state.fight, table[who].seat
    if fight and seat is None:
        seat_group(table, (who,), None)
    elif fight and seat and seat.place < fight.cursor:
        table.emit(Seated(who, replace(seat, acted=fight.round), "alert"))
