"""A fight from start to end: rounds, turns, delay and ready."""

from msgspec.structs import replace

from rules import agenda
from rules.abilities.lingering import repeat_on_turn
from rules.abilities.tree import calls_in
from rules.abilities.uses import refresh_after_fight, throes_to_come
from rules.model.base import ROUND, CreatureId
from rules.model.commands import Act, End, Hold, Next, Start
from rules.model.creature import Creature
from rules.model.effect import Place
from rules.model.events import FightBegan, FightEnded, Removed, RoundBegan, Seated, TurnBegan
from rules.model.keywords import FLED
from rules.model.state import SURPRISE_ROUND, Fight, State
from rules.refusal import Refusal
from rules.srd import rest, upkeep
from rules.srd.actions import require_able
from rules.srd.conditions import is_forewarned
from rules.srd.effects import end_conditions, end_effects_on
from rules.srd.experience import note_defeats
from rules.srd.hit_points import break_rest, is_down
from rules.srd.hives import with_hive_mates
from rules.srd.initiative import roll_for_unseated, seat_of
from rules.srd.order import just_after, just_before, places_to_come, stops_play
from rules.stats import stats_of
from rules.table import Rule, Table


def _fight(table: Table) -> Fight:
    if table.state.fight is None:
        raise Refusal("No fight is running. Use start.")
    return table.state.fight


def start(table: Table, command: Start) -> None:
    if table.state.fight:
        raise Refusal("A fight is already running. Use next, or end it first.")
    if all(creature.death or creature.sheet.trap for creature in table.creatures):
        raise Refusal("There is nobody to fight. Try pc Brom 30, or add goblin x3.")
    roll_for_unseated(table, tuple(table.state.creatures))
    table.emit(FightBegan(command.title or f"Fight {table.state.fights + 1}"))
    _break_rests(table)
    table.emit(RoundBegan(SURPRISE_ROUND if command.aware else 1, table.state.clock))
    aware = with_hive_mates(table, command.aware or ())
    for creature in table.state.order:
        if aware and creature.id not in aware and not is_forewarned(creature):
            passed_over = replace(seat_of(creature), acted=SURPRISE_ROUND)
            table.emit(Seated(creature.id, passed_over, "unaware"))
    pass_turn(table)


def _break_rests(table: Table) -> None:
    for creature in table.creatures:
        if not is_down(creature):
            break_rest(table, creature.id)


def next_turn(table: Table, _: Next) -> None:
    _fight(table)
    if not _has_anyone_to_act(table.state):
        raise Refusal("Nobody is left to act. Use end.")
    pass_turn(table)


def _has_anyone_to_act(state: State) -> bool:
    return any(each.seat and not each.death for each in state.creatures.values())


def pass_turn(table: Table) -> None:
    while (waiting := places_to_come(table.state)) or _has_anyone_to_act(table.state):
        if _repeats_on_users_turns(table.state):
            _pass_the_dead(table)
            waiting = places_to_come(table.state)
        if not waiting:
            _next_round(table)
            continue
        (place, who), cursor = min(waiting), _fight(table).cursor
        # One who was moved above the current creature acts next: the round never runs backward.
        _begin_turn(table, who, place if place >= cursor else just_after(table.state, cursor))
        if table[who].side != "foe" or stops_play(table[who]):
            return
        if not table[who].death and not any(map(stops_play, table.state.order)):
            return  # Only downed foes are left, and the GM must get the keyboard back.
    table.emit(TurnBegan(None, _fight(table).cursor))


def _repeats_on_users_turns(state: State) -> bool:
    return any(effect.on_users_turn for each in state.creatures.values() for effect in each.effects)


def _pass_the_dead(table: Table) -> None:
    """Runs what repeats on the turns of the dead whose places come before the next turn."""
    cursor = _fight(table).cursor
    dead = ((each.seat.place, each.id) for each in table.creatures if each.death and each.seat)
    for place, who in sorted(dead):
        if place > cursor and all(place < later for later, _ in places_to_come(table.state)):
            agenda.fire_due(table, place)
            repeat_on_turn(table, who)


def _next_round(table: Table) -> None:
    agenda.fire_due(table)
    this_round = _fight(table).round
    if this_round == SURPRISE_ROUND:
        for creature in table.state.order:
            _run_upkeep(table, creature.id, seat_of(creature).upkept)  # The unaware bleed too.
    for creature in table.creatures:
        if not creature.seat and table.is_alive(creature.id):
            upkeep.start_of_turn(table, creature.id)  # Those who have left the order bleed on.
    rest.settle_in(table, table.creatures)
    table.emit(RoundBegan(this_round + 1, table.state.clock + ROUND))


def _begin_turn(table: Table, who: CreatureId, place: Place) -> None:
    agenda.fire_due(table, place)
    upkept = seat_of(table[who]).upkept
    table.emit(TurnBegan(who, place))
    if upkept < _fight(table).round:
        upkeep.start_of_turn(table, who)
        for rule in table.rules_at(Rule.turn_started):
            if who in table.state.creatures:
                rule.turn_started(table, who)


def _run_upkeep(table: Table, who: CreatureId, last_round: int) -> None:
    """Runs a creature's start-of-turn effects, unless they have run in this round."""
    if last_round < _fight(table).round:
        upkeep.start_of_turn(table, who)


def hold(table: Table, command: Hold) -> None:
    _fight(table)
    holder = table.state.current
    if holder is None or holder.death:
        raise Refusal(f"There is nobody to {command.holding}. Use next.")
    require_able(table, holder.id)
    seat = replace(seat_of(holder), holding=command.holding)
    table.emit(Seated(holder.id, seat, command.holding))
    if command.trigger:
        table.tell("plan", text=command.trigger)
    pass_turn(table)


def act(table: Table, command: Act) -> None:
    fight, actor, interrupted = _fight(table), table[command.who], table.state.current
    seat = seat_of(actor)
    if not seat.holding or actor.death:
        raise Refusal(
            f"{actor.name} has neither delayed nor readied. To change the order, use move."
        )
    require_able(table, actor.id)
    # One who was moved this round is acting away from their place.
    place = just_before(table.state, seat_of(interrupted).place if interrupted else fight.cursor)
    cursor = just_before(table.state, fight.cursor)
    if seat.holding == "ready":
        moved = replace(seat, place=place, holding=None, acted=fight.round, upkept=fight.round)
        table.emit(Seated(actor.id, moved, "acted"))
        _run_upkeep(table, actor.id, seat.upkept)
        return
    if interrupted:
        begun = seat_of(interrupted)
        deferred = replace(begun, acted=fight.round - 1, turns=begun.turns - 1)
        table.emit(Seated(interrupted.id, deferred, "deferred"))
    table.emit(Seated(actor.id, replace(seat, place=place), "moved"))
    _begin_turn(table, actor.id, cursor)


def _may_come_back(body: Creature) -> bool:
    return bool(body.rising) or any(calls_in(each.then, "returns") for each in body.effects)


def _is_gone(foe: Creature) -> bool:
    """Tells whether it has fled, or is a trap that has done its work."""
    return FLED in stats_of(foe).conditions or bool(foe.sheet.trap and foe.defeated)


def end(table: Table, _: End) -> None:
    _fight(table)
    note_defeats(table, table.state.creatures)
    table.emit(FightEnded())
    _break_rests(table)
    for creature in table.creatures:
        end_effects_on(table, creature.id, "fight-end")
        end_conditions(table, creature.id, "grappling", "pinned")
        rest.get_up(table, creature.id)
        refresh_after_fight(table, creature.id)
    agenda.fire_due(table)
    for creature in table.creatures:
        is_done = _is_gone(creature) or (creature.death and not _may_come_back(creature))
        if creature.side != "foe" or not is_done:
            continue
        if creature.death and (throes := throes_to_come(table.state, creature)):
            table.tell("throes-to-come", creature.id, text=throes[0].name)
        else:
            table.emit(Removed(creature.id))
