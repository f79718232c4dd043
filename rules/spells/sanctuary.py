"""Wards that keep an attacker from striking: sanctuary, and the barrier against the summoned."""

from collections.abc import Callable
from functools import partial

from rules.abilities.amounts import user_of
from rules.abilities.filters import on_one_side
from rules.abilities.gate import spell_resistance_stops
from rules.limits import MAX_NAME
from rules.model.ability import Ability, Attack
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import Thwarted
from rules.model.keywords import SUMMONED
from rules.resolution import Resolution
from rules.spells.barriers import is_targeted
from rules.srd.casters import lowest_dc
from rules.srd.checks import save_with
from rules.srd.effects import begin_effect, effect_with_trait, end_effect, end_effects
from rules.srd.natures import alignment_of
from rules.stacking import Total
from rules.table import Rule, Table

_SANCTUARY, _BARRIER = "bars-attackers", "bars-summoned"  # the traits of the two wards
_BARRED = "barred"
_MADE = frozenset({"transmutation", "creation"})  # What such spells bring isn't summoned.


def _verdict_origin(ward: Effect, warded: CreatureId) -> Origin:
    return Origin(ward.name, warded)


def _verdict(table: Table, who: CreatureId, warded: CreatureId, ward: Effect) -> Effect | None:
    return next(
        (each for each in table[who].effects if each.origin == _verdict_origin(ward, warded)), None
    )


def _record_verdict(
    table: Table, who: CreatureId, warded: CreatureId, ward: Effect, passed: bool
) -> None:
    """An attacker tries a ward once. The result stays on it, as an effect, until the ward ends."""
    name = f"{'a' if passed else 'no'} way past {table[warded].name}'s {ward.name}"
    traits = () if passed else (_BARRED,)
    verdict = Effect(name[:MAX_NAME], origin=_verdict_origin(ward, warded), traits=traits)
    begin_effect(table, who, verdict)


def _is_barred(
    table: Table, who: CreatureId, warded: CreatureId, ward: Effect, tries: Callable[[], bool]
) -> bool:
    """Returns whether a ward keeps an attacker off. Only its first attempt calls `tries`."""
    if verdict := _verdict(table, who, warded, ward):
        passed = _BARRED not in verdict.traits
    else:
        passed = tries()
        _record_verdict(table, who, warded, ward, passed)
    return not passed


def _sanctuary_bars(table: Table, who: CreatureId, target: CreatureId) -> bool:
    if not (ward := effect_with_trait(table[target], _SANCTUARY)):
        return False
    will = table.stats(who).save("will", ("spell", *ward.origin.tags, *ward.origin.alignment))
    saves = partial(save_with, table, who, "will", will, ward.origin.dc or lowest_dc(1), ward.name)
    if barred := _is_barred(table, who, target, ward, saves):
        table.emit(Thwarted(who, target, "sanctuary"))
    return barred


def _barrier_bars(table: Table, who: CreatureId, target: CreatureId) -> bool:
    if not (ward := _barrier_against(table, who, target)):
        return False
    resists = partial(spell_resistance_stops, table, Resolution(ward.origin), who)
    if barred := _is_barred(table, who, target, ward, resists):
        table.emit(Thwarted(who, target, "barrier"))
    return barred


def _barrier_against(table: Table, who: CreatureId, warded: CreatureId) -> Effect | None:
    """A summoned creature of the spell's own alignment is let through."""
    ward, stay = effect_with_trait(table[warded], _BARRIER), effect_with_trait(table[who], SUMMONED)
    if not (ward and stay) or not _MADE.isdisjoint(stay.origin.tags):
        return None
    return ward if set(ward.origin.tags).isdisjoint(alignment_of(table[who].sheet)) else None


def _drop_barrier(table: Table, warded: CreatureId, attacked: CreatureId) -> None:
    if ward := _barrier_against(table, attacked, warded):
        verdict = _verdict(table, attacked, warded, ward)
        if verdict and _BARRED in verdict.traits:
            end_effect(table, attacked, verdict)
        if not verdict or _BARRED in verdict.traits:
            _record_verdict(table, attacked, warded, ward, passed=True)


class Sanctuary(Rule):
    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        _drop_barrier(table, who, target)
        bodily = not attack.ranged and (attack.touch or attack.grip in ("natural", "unarmed"))
        return _sanctuary_bars(table, who, target) or (bodily and _barrier_bars(table, who, target))

    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by = user_of(table, use)
        if by is None or not ability.name or on_one_side(table[by], table[who]):
            return False
        _drop_barrier(table, by, who)
        return is_targeted(use, ability) and _sanctuary_bars(table, by, who)

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if not {_SANCTUARY, _BARRIER}.isdisjoint((effect.dormant or effect).traits):
            for other in table.creatures:
                end_effects(
                    table, other.id, lambda each: each.origin == _verdict_origin(effect, who)
                )
