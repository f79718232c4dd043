"""Effects beginning and ending: conditions, temporary hit points and the GM's own."""

from collections.abc import Callable, Collection
from contextlib import nullcontext
from functools import cache

from msgspec.structs import replace

from rules.limits import MAX_EFFECTS
from rules.model.ability import Ending
from rules.model.base import HOUR, CreatureId
from rules.model.commands import Lift
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import EffectBegan, EffectChanged, EffectEnded, Seated, Unaffected
from rules.model.keywords import DISARMED, ENDS_FOR_ALL, OBJECT
from rules.refusal import Refusal
from rules.sightings import GIVEN_AWAY, veils_of
from rules.srd.conditions import CONDITIONS, FATIGUE, LADDERS
from rules.srd.hit_points import carrying_hp
from rules.table import Rule, Rules, Table

TEMP_HP = "temporary hp"

_ENDED_BY_A_WOUND = [name for name, known in CONDITIONS.items() if known.ends_on_wound]
# Conditions that follow from numbers, and how to change those numbers.
_IMPOSED_BY = {
    "dying": "dmg",
    "ability damaged": "ability",
    "ability drained": "ability",
    TEMP_HP: "temp",
}
_LIFTED_BY = {
    "dead": "apply raise-dead, or set NAME hp=1",
    "dying": "aid or heal",
    "ability damaged": "apply restoration, or rest",
    "ability drained": "apply restoration",
}


def begin_effect(table: Table, who: CreatureId, effect: Effect, seconds: int | None = None) -> int:
    """Returns the new effect's id."""
    if len(table[who].effects) >= MAX_EFFECTS:
        raise Refusal(f"{table[who].name} already has {MAX_EFFECTS} effects, which is the limit.")
    ends = effect.ends if seconds is None else table.after(seconds)
    new_id = table.new_effect_id(who, effect.name)
    effect = replace(effect, id=new_id, began=table.state.clock, ends=ends)
    with carrying_hp(table, who, "effect", effect.name, boost=True):
        table.emit(EffectBegan(who, effect))
        table.notify(Rule.effect_began, who, effect)
    return effect.id


def is_inert(effect: Effect) -> bool:
    """Returns whether it only changes rolls or is a label, so that nothing follows from its end."""
    bare = Effect(effect.name, effect.id, effect.began, effect.source, effect.origin, effect.ends)
    return (
        replace(effect, modifiers=(), conditions=(), secret=False, stacks=False) == bare
        and CONDITIONS.keys().isdisjoint(effect.conditions)
        and all(each.stat not in ("con", "max_hp", "fast_healing") for each in effect.modifiers)
    )


def end_effect(table: Table, who: CreatureId, effect: Effect) -> None:
    if all(standing.id != effect.id for standing in table[who].effects):
        return  # Ending an earlier one killed the bearer.
    with nullcontext() if is_inert(effect) else carrying_hp(table, who, "effect-end", effect.name):
        table.emit(EffectEnded(who, effect.id))
        table.notify(Rule.effect_ended, who, effect)
    if effect.leaves and table.state.fight and not table[who].death:
        left = Effect(effect.leaves, source=effect.name, secret=effect.secret)
        impose(table, who, replace(left, ends_on=("fight-end",)))


def end_effects(table: Table, who: CreatureId, matching: Callable[[Effect], bool]) -> None:
    for effect in filter(matching, table[who].effects):
        end_effect(table, who, effect)


def end_conditions(table: Table, who: CreatureId, *names: str) -> None:
    end_effects(table, who, lambda effect: not set(names).isdisjoint(effect.conditions))


def end_effects_on(
    table: Table, who: CreatureId, ending: Ending, spared: Collection[Effect] = ()
) -> None:
    """Ends the effects that this ending ends. A shared one ends for all of that casting."""
    effects = table[who].effects
    for effect in effects:
        if ending in effect.ends_on and effect not in spared:
            end_effect(table, who, effect)
            if ENDS_FOR_ALL in effect.traits:
                _end_for_all(table, effect)
    if effects and ending == "attacking":
        give_away(table, who)


def invisibilities(creature: Creature) -> list[Effect]:
    return [each for each in creature.effects if "invisible" in each.conditions]


def spared_by_a_blow(table: Table, who: CreatureId, target: CreatureId) -> list[Effect]:
    """Returns what an attack on that target doesn't end: invisibility, if it is an object."""
    veils = invisibilities(table[who])
    return veils if veils and OBJECT in table.stats(target).traits else []


def give_away(table: Table, who: CreatureId) -> None:
    """Lets the players know of an invisible foe, which stays invisible."""
    if table[who].side == "foe":
        for veil in veils_of(table[who]):
            table.emit(EffectChanged(who, replace(veil, traits=(*veil.traits, GIVEN_AWAY))))


def _end_for_all(table: Table, effect: Effect) -> None:
    for bearer in table.creatures:
        for twin in bearer.effects:
            if (twin.origin, twin.began) == (effect.origin, effect.began):
                end_effect(table, bearer.id, twin)


def effect_with_trait(creature: Creature, trait: str) -> Effect | None:
    """Returns the effect that gives a creature that trait."""
    for effect in creature.effects:
        if trait in effect.traits:
            return effect
    return None


def wake_from_wound(table: Table, who: CreatureId) -> None:
    if table[who].effects:
        end_conditions(table, who, *_ENDED_BY_A_WOUND)
        end_effects_on(table, who, "wound")


def spend_points(table: Table, who: CreatureId, effect_id: int, points: int) -> None:
    """Takes points from a ward, and ends it when they are gone."""
    for ward in table[who].effects:
        if ward.id == effect_id and ward.points is not None:
            table.emit(EffectChanged(who, replace(ward, points=max(0, ward.points - points))))
            if ward.points <= points:
                end_effect(table, who, ward)


def unaffected(table: Table, who: CreatureId, what: str, *immunities: str) -> bool:
    """Returns whether a creature is dead or immune, and logs it if so."""
    if table[who].death:
        table.emit(Unaffected(who, what, "dead"))
    elif table.stats(who).immune_to(*immunities):
        table.emit(Unaffected(who, what, "immune"))
    else:
        return False
    return True


# Conditions


def impose(table: Table, who: CreatureId, effect: Effect, seconds: int | None = None) -> None:
    """Begins the condition that the effect is named after."""
    known = CONDITIONS.get(effect.name)
    if not unaffected(table, who, effect.name, *(known.resisted_by if known else ())):
        begin_effect(table, who, replace(effect, conditions=(effect.name.lower(),)), seconds)


def require_no_reserved_name(table: Table, *names: str) -> None:
    verbs = _reserved_names(table.rules)
    for name in map(str.lower, names):
        if name in verbs:
            raise Refusal(f"'{name}' follows from the numbers. Use {verbs[name]}.")


@cache
def _reserved_names(rules: Rules) -> dict[str, str]:
    return _IMPOSED_BY | {name: verb for rule in rules for name, verb in rule.conditions.items()}


def lift(table: Table, command: Lift) -> None:
    for who in command.targets:
        for name in command.names:
            _lift(table, who, name.lower())


def _lift(table: Table, who: CreatureId, name: str) -> None:
    creature, shown = table[who], table.stats(who).conditions
    if name == DISARMED and (order := effect_with_trait(creature, "empty-handed")):
        table.object_to(f"{creature.name} picks nothing up because of {order.name}.")
    # Lifting the step that shows lifts all that added up to it.
    causes = next((ladder for ladder in LADDERS if name in ladder and name in shown), (name,))
    before = len(table.events)
    end_conditions(table, who, *causes)
    named = [each for each in table[who].effects if name in _names_of(each)]
    # A caster who walks out of its own fog still holds the spell.
    is_inside = any(each.zone and each.origin.by == who for each in named)
    if any(each.zone for each in named):  # One who has slipped in it crawls out.
        named = [each for each in named if each.name != "prone"]
    for effect in named:
        if not (is_inside and any(each.again for each in effect.abilities)):
            end_effect(table, who, effect)
    if name == "flat-footed" and creature.seat and creature.seat.flat_footed:
        table.emit(Seated(who, replace(creature.seat, turns=1), "alert"))
    if len(table.events) > before:
        return
    if name in shown:
        advice = _LIFTED_BY.get(name, f"why {creature.name} {name} to see the cause")
        raise Refusal(f"{creature.name} is {name}, and no effect makes it so. Use {advice}.")
    table.tell("is-not", who, text=name)


def _names_of(effect: Effect) -> set[str]:
    return {name.lower() for name in (effect.name, effect.origin.ability, effect.source or "")}


def ease_exhaustion(table: Table, who: CreatureId) -> None:
    """Makes the exhausted fatigued, and ends fatigue."""
    exhausted = "exhausted" in table.stats(who).conditions
    causes = fatigue_causes(table[who])
    ends = [effect.ends for effect in causes]
    end_conditions(table, who, *FATIGUE)
    if exhausted:
        # It mustn't outlast what caused it.
        last = max(end for end in ends if end) if all(ends) else None
        impose(
            table, who, Effect("fatigued", ends=last, secret=all(each.secret for each in causes))
        )


def fatigue_causes(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if not set(FATIGUE).isdisjoint(effect.conditions)]


# Temporary hit points


def begin_with_temp_hp(
    table: Table, who: CreatureId, effect: Effect, seconds: int | None = None
) -> None:
    """Begins an effect. Of two pools of temporary hit points from one source, the higher stays."""
    pools = [each for each in table[who].effects if each.temp_hp and effect.temp_hp]
    for rival in (each for each in pools if _pool_source(each) == _pool_source(effect)):
        if rival.temp_hp <= effect.temp_hp:
            _shrink_pool(table, who, rival, 0)
            continue
        table.tell("higher-pool", who, figures=(rival.temp_hp,))
        if effect.name == TEMP_HP:
            return
        effect = replace(effect, temp_hp=0)
    begin_effect(table, who, effect, seconds)


def _pool_source(effect: Effect) -> str:
    """Pools that name no source count as having the same one."""
    return ((effect.source or "") if effect.name == TEMP_HP else effect.name).lower()


def feed_temp_hp(
    table: Table, who: CreatureId, temp_hp: int, source: str, *, by_spell: bool = False
) -> None:
    """Gives temporary hit points for an hour. Each hit adds a pool, but a spell doesn't stack."""
    if temp_hp and not table[who].death:
        begin = begin_with_temp_hp if by_spell else begin_effect
        begin(table, who, Effect(TEMP_HP, source=source, temp_hp=temp_hp), HOUR)


def spend_temp_hp(table: Table, who: CreatureId, amount: int) -> int:
    """Takes from the pools, the oldest first. Returns how much of the amount they took."""
    left = amount
    for pool in table[who].effects:
        if taken := min(left, pool.temp_hp):
            left -= taken
            _shrink_pool(table, who, pool, pool.temp_hp - taken)
    return amount - left


def _shrink_pool(table: Table, who: CreatureId, pool: Effect, size: int) -> None:
    table.emit(EffectChanged(who, replace(pool, temp_hp=size)))
    if not size and (pool.name == TEMP_HP or "used" in pool.ends_on):
        table.emit(EffectEnded(who, pool.id))
