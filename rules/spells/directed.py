"""Held spells that are set on one foe at a time, such as a spiritual weapon or a giant hand."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, roll_span, user_of
from rules.abilities.held_spells import held_now, is_held
from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike
from rules.abilities.tree import calls_in
from rules.functions import function
from rules.model.ability import Attack, BeginEffect, Invoke
from rules.model.base import CreatureId
from rules.model.effect import Effect, Moment, Origin
from rules.model.events import EffectChanged
from rules.resolution import Resolution
from rules.srd.attack_roll import roll_attack
from rules.srd.effects import end_effect, end_effects
from rules.srd.totals import ITERATIVE_STEP, iteratives_at
from rules.srd.weapons import bare_bonus
from rules.stacking import Total
from rules.table import Rule, Table

_BLOW_WORDS = ("bab", "by hand", "full", "keen", "quadruple", "ranged", "touch", "triple", "wide")


def _call_off(table: Table, origin: Origin) -> None:
    """Ends what the spell keeps up on anyone, though its caster still holds it."""

    def is_its_doing(effect: Effect) -> bool:
        same = (effect.origin.by, effect.origin.ability) == (origin.by, origin.ability)
        return same and effect.zone and not is_held(effect)

    for creature in table.creatures:
        end_effects(table, creature.id, is_its_doing)


@function("alone: OUTCOMES", "on one foe at a time", roles=("directed",))
def _alone(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _call_off(table, use.origin)
    resolve(table, use, who, call.outcomes)


@function("pursue: OUTCOMES", "each round", roles=("directed",))
def _pursue(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _call_off(table, use.origin)
    pursuit = BeginEffect(zone=True, repeats=call.outcomes, on_users_turn=True)
    resolve(table, use, who, (pursuit, *call.outcomes))


@function("blow [NUMBER] [WORDS] [: OUTCOMES]", "{how}attack at {bonus}", words=_BLOW_WORDS)
def _blow(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by, words = user_of(table, use), call.words
    if by is None:
        resolve(table, use, who, call.outcomes)
        return
    user, ranged = table.stats(by), "ranged" in words
    threat = 18 if "wide" in words else 19 if "keen" in words else 20
    times = 4 if "quadruple" in words else 3 if "triple" in words else 2
    attack = Attack(use.origin.ability, (0,), ranged=ranged, touch="touch" in words, threat=threat)
    # It swings more than once only at the foe that it had last round.
    is_full = "full" in words or ("bab" in words and use.effect)
    swings = iteratives_at(user.base_attack) if is_full else 1
    for swing in range(swings):
        if table[who].death:
            return
        strike = aimed_strike(table, use, by, who, attack)
        bonus = Total(tuple(strike.circumstances()))
        if "by hand" in words:
            bonus = strike.bonus(bare_bonus(user.sheet, attack))
        bonus = bonus.plus("spell", fixed_amount(table, use, who, call))
        bonus = bonus.plus("base attack", user.base_attack if "bab" in words else 0)
        bonus = bonus.plus("later swing", -ITERATIVE_STEP * swing)
        if (result := roll_attack(table, strike, bonus, bodily=False)) != "miss":
            hit = use.as_hit(critical=result == "critical", multiplier=times)
            resolve(table, hit, who, call.outcomes)


@function("shorten for TIME", "uses up {lasts}")
def _shorten(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if use.held and use.held.ends:
        _end_by(table, use, use.held.ends.clock - (roll_span(table, use, who, call.lasts) or 0))


@function("cut-short for TIME", "{lasts} is left at most")
def _cut_short(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _end_by(table, use, table.state.clock + (roll_span(table, use, who, call.lasts) or 0))


def _end_by(table: Table, use: Resolution, clock: int) -> None:
    """Makes the held spell end at that time, unless it would end sooner."""
    by, held = user_of(table, use), held_now(table, use)
    if by is None or held is None:
        return
    if clock <= table.state.clock:
        end_effect(table, by, held)
    elif held.ends is None or clock < held.ends.clock:
        place = (held.ends or table.after(0)).place
        table.emit(EffectChanged(by, replace(held, ends=Moment(clock, place))))


class Directed(Rule):
    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if any(calls_in(ability.outcomes, "directed") for ability in effect.abilities):
            _call_off(table, effect.origin)
