"""Held spells that are set on one foe at a time, such as a spiritual weapon or a giant hand."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, roll_span, user_of
from rules.abilities.castings import end_parts, is_same_casting, parts_of
from rules.abilities.gate import spell_resistance_stops
from rules.abilities.held_spells import as_granted, held_now, is_held
from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike
from rules.abilities.tree import calls_in
from rules.functions import function
from rules.model.ability import Ability, Attack, BeginEffect, Invoke, Limit
from rules.model.base import CreatureId
from rules.model.effect import Effect, Moment, Origin
from rules.model.events import EffectChanged, Unaffected
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.enclosures import is_walled_off
from rules.srd.actions import hindrance
from rules.srd.attack_roll import roll_attack
from rules.srd.effects import end_effect, end_effects
from rules.srd.links import HELD, links_of
from rules.srd.totals import ITERATIVE_STEP, iteratives_at
from rules.srd.weapons import bare_bonus
from rules.stacking import Total
from rules.table import Rule, Table

_ANEW = "anew"  # A pursuit has yet to strike at this foe.
_BLOW_WORDS = (
    *("bab", "by hand", "full", "guided", "keen", "quadruple", "ranged", "touch", "triple", "wide"),
)


def _call_off(table: Table, origin: Origin) -> None:
    """Ends what this casting keeps up on anyone. All the uses of what is no spell are one."""

    def is_its_doing(effect: Effect) -> bool:
        own = effect.origin
        if origin.spell_level is None:
            own = replace(own, casting=origin.casting)
        return is_same_casting(own, origin) and effect.zone and not is_held(effect)

    for creature in table.creatures:
        end_effects(table, creature.id, is_its_doing)


@function("alone: OUTCOMES", "on one foe at a time", roles=("directed",))
def _alone(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    _call_off(table, use.origin)
    resolve(table, use, who, call.outcomes)


@function("pursue [WORD]: OUTCOMES", "once a round", words=(_ANEW,), roles=("directed",))
def _pursue(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The pursuit repeats this same call. Turned on a new foe after it has struck, it waits."""
    by, allowance = user_of(table, use) if table.state.fight else None, _allowance(use)
    if use.effect is None:
        waits = by is not None and use.again and uses.bar_to_use(table.state, table[by], allowance)
        _call_off(table, use.origin)
        repeat = replace(call, words=(_ANEW,)) if waits else call
        resolve(table, use, who, (BeginEffect(zone=True, repeats=(repeat,), on_users_turn=True),))
        if waits:
            table.tell("has-struck", text=use.origin.ability)
            return
    elif by is not None and is_walled_off(table, by, who):
        table.emit(Unaffected(who, use.origin.ability, "barrier"))
        return
    elif call.words:
        pursuit = next(each for each in table[who].effects if each.id == use.effect.id)
        table.emit(EffectChanged(who, replace(pursuit, repeats=(replace(call, words=()),))))
    if by is not None:
        uses.spend(table, by, allowance)
    resolve(table, use, who, call.outcomes)


def _had_it_last_round(use: Resolution) -> bool:
    calls = calls_in(use.effect.repeats, "directed") if use.effect else ()
    return use.effect is not None and not any(each.words for each in calls)


def _allowance(use: Resolution) -> Ability:
    return Ability(f"{use.origin.ability} this round", limit=Limit(1, "turn"))


@function(
    "blow [NUMBER] [WORDS] [: OUTCOMES]",
    "{how}attack at {bonus}",
    words=_BLOW_WORDS,
    roles=("attack",),
)
def _blow(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A spell that already holds its target needs no roll to hit."""
    by, words = user_of(table, use), call.words
    holders = (hold.origin for hold, _ in links_of(table[who], *HELD))
    if by is None or any(is_same_casting(each, use.origin) for each in holders):
        resolve(table, use, who, call.outcomes)
        return
    user, ranged = table.stats(by), "ranged" in words
    if "by hand" not in words and {"flank", "above"}.intersection(use.tactics.words):
        raise Refusal(f"The {use.origin.ability} gains nothing from flanking or higher ground.")
    if "guided" in words and use.effect and (hindrance(user) or "blinded" in user.conditions):
        _call_off(table, use.origin)
        return
    threat = 18 if "wide" in words else 19 if "keen" in words else 20
    times = 4 if "quadruple" in words else 3 if "triple" in words else 2
    attack = Attack(use.origin.ability, (0,), ranged=ranged, touch="touch" in words, threat=threat)
    is_full = "full" in words or ("bab" in words and _had_it_last_round(use))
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
            if "guided" in words and _is_dispelled_by(table, use, who):
                return
            hit = use.as_hit(critical=result == "critical", multiplier=times)
            resolve(table, hit, who, call.outcomes)


def _is_dispelled_by(table: Table, use: Resolution, who: CreatureId) -> bool:
    """Rolls against spell resistance at a weapon's first hit, and ends the spell if that fails."""
    parts = parts_of(table, use.origin)
    held = next((effect for _, effect in parts if is_held(effect)), None)
    by = user_of(table, use)
    if held and by is not None:
        use = as_granted(table[by], held.abilities[0], use)
    if is_resisted := spell_resistance_stops(table, use, who):
        end_parts(table, parts)
    return is_resisted


@function("once-a-round", "once a round")
def _once_a_round(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    allowance = _allowance(use)
    if table.state.fight and use.targets_named and user_of(table, use) == who:
        if uses.bar_to_use(table.state, table[who], allowance):
            table.object_to(f"{table[who].name} has already used {allowance.name}.")
        uses.spend(table, who, allowance)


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
