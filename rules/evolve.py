"""State + event → state. This only assigns: every rule is in `decide`.

Opening a campaign folds its whole log, so events are looked up by type, not matched in turn.
"""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from rules.gear.charges import charges_of, recharged
from rules.model import events as e
from rules.model.creature import NEVER, Creature, Seat
from rules.model.effect import TOP_OF_ROUND
from rules.model.state import Fight, State
from rules.parts.fresh_slots import fresh_slots
from rules.sightings import in_sight, sighted_as, sightings


def evolve(state: State, event: e.Event) -> State:
    return state if type(event) in TOLD_ONLY else fold(state, (event,))


def fold(state: State, events: Iterable[e.Event]) -> State:
    """Raises LookupError on an event that can't follow the state, as in a damaged log."""
    # The handlers write into this one private copy, so a long fold doesn't copy for each event.
    creatures = dict(state.creatures)
    state = replace(state, creatures=creatures)
    for event in events:
        kind = type(event)
        if change := _CREATURE_CHANGES.get(kind):
            who = event.who  # type: ignore[union-attr]
            creatures[who] = change(creatures[who], event)  # type: ignore[index]
        elif step := _STATE_CHANGES.get(kind):
            state = step(state, event)
        if kind in _CHANGES_OF_SIGHT or (kind in _CHANGES_OF_EFFECT and _veil_moved(state, event)):
            state = replace(state, sightings=sightings(state))
    return state


def _fight_of(state: State) -> Fight:
    if state.fight is None:
        raise LookupError("no fight is running")
    return state.fight


def _resumed(state: State, event: e.Resumed) -> State:
    fight = event.state.fight
    if any(who != creature.id for who, creature in event.state.creatures.items()) or fight:
        raise LookupError("a log resumes between fights, with each creature under its own id")
    state.creatures.clear()
    state.creatures.update(event.state.creatures)
    return replace(event.state, creatures=state.creatures)


def _added(state: State, event: e.Added) -> State:
    sheet = event.sheet
    newcomer = state.creatures[event.who] = Creature(
        event.who,
        event.name,
        event.side,
        sheet,
        sheet.hp,
        slots=fresh_slots(sheet),
        hidden=event.hidden,
        summoned=event.summoned,
        scene=state.scene,
    )
    if in_sight(state, newcomer):
        state = replace(state, sightings={**state.sightings, event.who: sighted_as(newcomer)})
    kind, _, number = event.name.rpartition(" ")
    numbered = {kind.casefold(): int(number)} if number.isdecimal() else {event.name.casefold(): 1}
    next_id = max(state.next_id, event.who + 1)
    return replace(state, next_id=next_id, numbered=state.numbered | numbered)


def _removed(state: State, event: e.Removed) -> State:
    del state.creatures[event.who]
    if state.fight and state.fight.turn == event.who:
        return replace(state, fight=replace(state.fight, turn=None))
    return state


def _effect_began(state: State, event: e.EffectBegan) -> State:
    bearer = state.creatures[event.who]
    state.creatures[event.who] = replace(bearer, effects=(*bearer.effects, event.effect))
    return replace(state, next_id=max(state.next_id, event.effect.id + 1))


def _fight_began(state: State, event: e.FightBegan) -> State:
    for creature in list(state.creatures.values()):
        if creature.seat:
            state.creatures[creature.id] = replace(creature, seat=Seat(creature.seat.place, NEVER))
    return replace(state, fight=Fight(event.title, NEVER), fights=state.fights + 1)


def _round_began(state: State, event: e.RoundBegan) -> State:
    fight = Fight(_fight_of(state).title, event.round, None, TOP_OF_ROUND)
    return replace(state, fight=fight, clock=event.clock)


def _turn_began(state: State, event: e.TurnBegan) -> State:
    fight = _fight_of(state)
    if event.who is not None:
        actor = state.creatures[event.who]
        if actor.seat is None:
            raise LookupError(f"{actor.name} has no initiative")
        seat = Seat(
            actor.seat.place, actor.seat.joined, actor.seat.turns + 1, fight.round, fight.round
        )
        state.creatures[event.who] = replace(actor, seat=seat)
    return replace(state, fight=Fight(fight.title, fight.round, event.who, event.cursor))


def _fight_ended(state: State, _: e.FightEnded) -> State:
    for creature in list(state.creatures.values()):
        state.creatures[creature.id] = replace(creature, seat=None)
    kinds = {
        creature.name.casefold().rstrip("0123456789").rstrip()
        for creature in state.creatures.values()
    }
    return replace(
        state,
        fight=None,
        numbered={kind: last for kind, last in state.numbered.items() if kind in kinds},
    )


def _scene_set(state: State, event: e.SceneSet) -> State:
    for creature in list(state.creatures.values()):
        state.creatures[creature.id] = replace(creature, scene=event.scene)
    return replace(state, scene=event.scene)


def _encounter_set(state: State, event: e.EncounterSet) -> State:
    encounters = {**state.encounters, event.name: event.recruits}
    return replace(state, encounters={name: foes for name, foes in encounters.items() if foes})


def _ability_changed(creature: Creature, event: e.AbilityChanged) -> Creature:
    damage = {**creature.ability_damage, event.score: event.damage}
    drain = {**creature.ability_drain, event.score: event.drain}
    return replace(
        creature,
        ability_damage={score: points for score, points in damage.items() if points},
        ability_drain={score: points for score, points in drain.items() if points},
    )


def _effect_changed(creature: Creature, event: e.EffectChanged) -> Creature:
    new = event.effect
    return replace(
        creature, effects=tuple(new if old.id == new.id else old for old in creature.effects)
    )


def _effect_ended(creature: Creature, event: e.EffectEnded) -> Creature:
    return replace(
        creature, effects=tuple([old for old in creature.effects if old.id != event.effect])
    )


_CHANGES_OF_SIGHT = frozenset({e.Resumed, e.Removed, e.Relabelled, e.FightBegan, e.FightEnded})
_CHANGES_OF_EFFECT = frozenset({e.EffectBegan, e.EffectChanged, e.EffectEnded})


def _veil_moved(state: State, event: Any) -> bool:
    """Returns whether a foe has just turned invisible, or come back into sight."""
    return in_sight(state, state.creatures[event.who]) != (event.who in state.sightings)


def _uses_changed(creature: Creature, event: e.UsesChanged) -> Creature:
    spent = {**creature.spent, event.ability: event.spent}
    return replace(creature, spent={name: used for name, used in spent.items() if used})


def _stocked(creature: Creature, event: e.Stocked) -> Creature:
    item, gear = event.item, creature.sheet.gear
    if any(item.name in charges_of(each) for each in gear):
        left = {item.name: (item.limit and item.limit.uses) or 0}
        gear = tuple(recharged(each, left) for each in gear)
        return replace(creature, sheet=replace(creature.sheet, gear=gear))
    abilities = {each.name: each for each in (*creature.sheet.abilities, item)}
    if not (item.limit and item.limit.uses):
        del abilities[item.name]
    return replace(creature, sheet=replace(creature.sheet, abilities=tuple(abilities.values())))


def _defeated(state: State, event: e.Defeated) -> State:
    state.creatures[event.who] = replace(state.creatures[event.who], defeated=True)
    return replace(state, defeats=(*state.defeats, event.defeat))


def _rising_changed(creature: Creature, event: e.RisingChanged) -> Creature:
    death = creature.death
    if death and creature.rising and not event.rising:
        death = replace(death, risen=True, spawn=event.spawn)
    return replace(creature, rising=event.rising, death=death)


# These only tell what happened. Any other event must change the state.
TOLD_ONLY = {
    e.SpellDismissed,
    *(e.SkipBegan, e.Noted, e.Remarked, e.Rolled, e.Chose, e.SpellCast, e.Attacked),
    *(e.Manoeuvred, e.Opposed, e.TurningRolled),
    *(e.AbilityUsed, e.Unaffected, e.Overruled, e.Thwarted, e.Compelled),
}

_STATE_CHANGES: dict[type, Callable[[State, Any], State]] = {
    e.Resumed: _resumed,
    e.Added: _added,
    e.Removed: _removed,
    e.EffectBegan: _effect_began,
    e.FightBegan: _fight_began,
    e.RoundBegan: _round_began,
    e.TurnBegan: _turn_began,
    e.FightEnded: _fight_ended,
    e.Defeated: _defeated,
    e.Overcame: lambda state, event: replace(state, defeats=(*state.defeats, event.defeat)),
    e.SceneSet: _scene_set,
    e.Awarded: lambda state, _: replace(state, defeats=()),
    e.EncounterSet: _encounter_set,
    e.SettingChanged: lambda state, event: replace(state, settings=event.settings),
    e.CalendarSet: lambda state, event: replace(state, epoch=event.epoch),
    e.ClockAdvanced: lambda state, event: replace(state, clock=event.clock),
}

_CREATURE_CHANGES: dict[type, Callable[[Creature, Any], Creature]] = {
    e.AbilityChanged: _ability_changed,
    e.EffectChanged: _effect_changed,
    e.EffectEnded: _effect_ended,
    e.HpChanged: lambda old, event: replace(old, hp=event.hp),
    e.NonlethalChanged: lambda old, event: replace(
        old, nonlethal=event.total, nonlethal_eases=event.eases
    ),
    e.StabilityChanged: lambda old, event: replace(old, stability=event.stability),
    e.Died: lambda old, event: replace(old, death=event.death, stability=None),
    e.Revived: lambda old, event: replace(old, death=None, rising=None, hp=event.hp),
    e.Seated: lambda old, event: replace(old, seat=event.seat),
    e.Unseated: lambda old, _: replace(old, seat=None),
    e.SheetChanged: lambda old, event: replace(old, sheet=event.sheet),
    e.LevelChanged: lambda old, event: replace(
        old, sheet=event.sheet, lost_levels=event.lost_levels
    ),
    e.SlotsChanged: lambda old, event: replace(old, slots=event.slots),
    e.PowerPointsChanged: lambda old, event: replace(old, pp_spent=event.spent),
    e.RestChanged: lambda old, event: replace(old, rest=event.rest, nursed=event.nursed),
    e.FallChanged: lambda old, event: replace(old, fall=event.fall),
    e.RisingChanged: _rising_changed,
    e.Stocked: _stocked,
    e.UsesChanged: _uses_changed,
    e.SparedChanged: lambda old, event: replace(old, spared=event.spared),
    e.ChecklistChanged: lambda old, event: replace(old, checklist=event.items),
    e.Relabelled: lambda old, event: replace(
        old, name=event.name, side=event.side, hidden=event.hidden, public_name=event.public_name
    ),
}
