"""Effects beginning and ending: conditions, temporary hit points and the GM's own."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.limits import MAX_EFFECTS
from rules.model.commands import Affect, GrantTempHp, Impose, Lift
from rules.model.creature import Creature, CreatureId
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.events import EffectBegan, EffectChanged, EffectEnded, Seated
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS, FATIGUE, LADDERS
from rules.srd.hit_points import carrying_hp, kill, stabilise
from rules.srd.order import just_after
from rules.table import Deadline, Rank, Table

TEMP_HP = "temporary hp"

# Conditions that follow from numbers, and how to change those numbers.
_IMPOSED_BY = {
    "dying": "dmg",
    "energy drained": "drain",
    "ability damaged": "ability",
    "ability drained": "ability",
    "debilitated": "dmg",
    NEGATIVE_LEVEL: "drain",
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
    effect = replace(effect, id=table.state.next_id, began=table.state.clock, ends=ends)
    with carrying_hp(table, who, effect.name, boost=True):
        table.emit(EffectBegan(who, effect))
    return effect.id


def end_effect(table: Table, who: CreatureId, effect: Effect) -> None:
    if all(standing.id != effect.id for standing in table[who].effects):
        return  # Ending an earlier one killed the bearer.
    with carrying_hp(table, who, f"end of {effect.name}"):
        table.emit(EffectEnded(who, effect.id))
        for rule in table.house_rules:
            rule.effect_ended(table, who, effect)
    if effect.leaves and table.state.fight and not table[who].death:
        impose(table, who, Effect(effect.leaves, source=effect.name, ends_with_fight=True))


def end_effects(table: Table, who: CreatureId, matching: Callable[[Effect], bool]) -> None:
    for effect in filter(matching, table[who].effects):
        end_effect(table, who, effect)


def end_conditions(table: Table, who: CreatureId, *names: str) -> None:
    end_effects(table, who, lambda effect: not set(names).isdisjoint(effect.conditions))


def deadlines(creature: Creature) -> Iterator[Deadline]:
    """An effect that ends in a save is left to the rule that knows what the save is for."""
    for effect in creature.effects:
        if effect.ends and effect.save_dc is None:
            fire = partial(end_effect, who=creature.id, effect=effect)
            yield Deadline(effect.ends, Rank.EFFECT, creature.id, f"{effect.name} ends", fire)


def unaffected(table: Table, who: CreatureId, what: str, *immunities: str) -> bool:
    """Whether a creature is dead or immune, with a word in the log if so."""
    if table[who].death:
        table.remark(f"{table[who].name} is dead: no {what}.")
    elif table.stats(who).immune_to(*immunities):
        table.remark(f"{table[who].name} is immune: no {what}.")
    else:
        return False
    return True


# Conditions


def impose(table: Table, who: CreatureId, effect: Effect, seconds: int | None = None) -> None:
    """Begin the condition that the effect is named after."""
    known = CONDITIONS.get(effect.name)
    if not unaffected(table, who, "effect", *(known.resisted_by if known else ())):
        begin_effect(table, who, replace(effect, conditions=(effect.name.lower(),)), seconds)


def _require_no_reserved_name(*names: str) -> None:
    for name in map(str.lower, names):
        if name in _IMPOSED_BY:
            raise Refusal(f"'{name}' follows from the numbers. Use {_IMPOSED_BY[name]}.")


def impose_condition(table: Table, command: Impose) -> None:
    name = command.condition
    _require_no_reserved_name(name)
    for who in command.targets:
        if name == "stable":
            if table[who].hp >= 0:
                table.remark(f"{table[who].name} isn't below 0 hp.")
            stabilise(table, who, tended=True)
        elif name != "dead":
            impose(table, who, Effect(name, secret=command.secret), command.seconds)
        elif not unaffected(table, who, "effect"):
            kill(table, who, "the GM's word")


def lift(table: Table, command: Lift) -> None:
    for who in command.targets:
        _lift(table, who, command.name.lower())


def _lift(table: Table, who: CreatureId, name: str) -> None:
    creature, shown = table[who], table.stats(who).conditions
    # Lifting the step that shows lifts all that added up to it.
    causes = next((ladder for ladder in LADDERS if name in ladder and name in shown), (name,))
    before = len(table.events)
    end_conditions(table, who, *causes)
    end_effects(
        table, who, lambda effect: name in (effect.name.lower(), (effect.source or "").lower())
    )
    if name == "flat-footed" and creature.seat and creature.seat.flat_footed:
        table.emit(Seated(who, replace(creature.seat, turns=1), "alert"))
    if len(table.events) > before:
        return
    if name in shown:
        advice = _LIFTED_BY.get(name, f"why {creature.name} {name} to see the cause")
        raise Refusal(f"{creature.name} is {name}, and no effect makes it so. Use {advice}.")
    table.remark(f"{creature.name} isn't {name}.")


def ease_exhaustion(table: Table, who: CreatureId) -> None:
    """Exhausted becomes fatigued, and fatigued ends."""
    exhausted = "exhausted" in table.stats(who).conditions
    ends = [effect.ends for effect in fatigue_causes(table[who])]
    end_conditions(table, who, *FATIGUE)
    if exhausted:
        # It mustn't outlast what caused it.
        last = max(end for end in ends if end) if all(ends) else None
        impose(table, who, Effect("fatigued", ends=last))


def fatigue_causes(creature: Creature) -> list[Effect]:
    return [effect for effect in creature.effects if not set(FATIGUE).isdisjoint(effect.conditions)]


def affect(table: Table, command: Affect) -> None:
    effect, state = command.effect, table.state
    _require_no_reserved_name(effect.name, *effect.conditions)
    if "dead" in effect.conditions:
        raise Refusal("Death is no passing effect. Use cond NAME dead.")
    for who in command.targets:
        if unaffected(table, who, effect.name):
            continue
        stats = table.stats(who)
        held = (
            name
            for name in effect.conditions
            if name not in CONDITIONS or not stats.immune_to(*CONDITIONS[name].resisted_by)
        )
        own = replace(effect, conditions=tuple(held))
        ends = table.after(command.seconds) if command.seconds else None
        if ends and effect.recurring and state.fight and state.fight.turn == who:
            # This turn has started, so the last tick is at the very place it would end before.
            ends = replace(ends, place=just_after(state, ends.place))
        begin_with_temp_hp(table, who, replace(own, ends=ends))


# Temporary hit points


def begin_with_temp_hp(
    table: Table, who: CreatureId, effect: Effect, seconds: int | None = None
) -> None:
    """Begin an effect. Of two pools of temporary hit points from one source, the higher stays."""
    pools = [each for each in table[who].effects if each.temp_hp and effect.temp_hp]
    for rival in (each for each in pools if _pool_source(each) == _pool_source(effect)):
        if rival.temp_hp <= effect.temp_hp:
            _shrink_pool(table, who, rival, 0)
            continue
        table.remark(
            f"{table[who].name} keeps the higher {rival.temp_hp} temporary hp. "
            "Only different sources add up: source=NAME."
        )
        if effect.name == TEMP_HP:
            return
        effect = replace(effect, temp_hp=0)
    begin_effect(table, who, effect, seconds)


def _pool_source(effect: Effect) -> str:
    """Pools that name no source count as having the same one."""
    return ((effect.source or "") if effect.name == TEMP_HP else effect.name).lower()


def grant_temp_hp(table: Table, command: GrantTempHp) -> None:
    amount = table.roll(None, "damage", parse_dice(command.amount), "temporary hp")
    for who in command.targets:
        if amount <= 0:
            table.remark(f"{table[who].name} gains no temporary hp.")
        elif not unaffected(table, who, TEMP_HP):
            pool = Effect(TEMP_HP, source=command.source, temp_hp=amount)
            begin_with_temp_hp(table, who, pool, command.seconds)


def spend_temp_hp(table: Table, who: CreatureId, amount: int) -> int:
    """Oldest first. Returns how much of the amount they took."""
    left = amount
    for pool in table[who].effects:
        if taken := min(left, pool.temp_hp):
            left -= taken
            _shrink_pool(table, who, pool, pool.temp_hp - taken)
    return amount - left


def _shrink_pool(table: Table, who: CreatureId, pool: Effect, size: int) -> None:
    table.emit(EffectChanged(who, replace(pool, temp_hp=size)))
    if not size and pool.name == TEMP_HP:
        table.emit(EffectEnded(who, pool.id))
