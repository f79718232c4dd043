"""Damage that won't heal: a chaotic weapon's on an inevitable, and a vargouille's bite."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import Cause, EffectChanged, HpChanged, Working
from rules.monsters.tallies import add_to_tally, tally
from rules.resolution import Resolution
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table

_CHAOTIC, _FESTERING = "chaotic wounds", "festering"


@function("fester", "the blow's damage doesn't heal")
def _fester(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    wounds = (x for x in reversed(table.events) if isinstance(x, HpChanged) and x.who == who)
    if points := next((each.amount for each in wounds), 0):
        wound = Effect(_FESTERING, origin=use.origin, traits=(_FESTERING,), points=points)
        begin_effect(table, who, replace(wound, stacks=True))


def _unhealing(creature: Creature, kind: HealingKind) -> int:
    """Returns how much of a creature's damage that kind of healing must leave."""
    is_delayed = kind == "magic" and "delays-poison" in stats_of(creature).traits
    return sum(
        each.points or 0
        for each in creature.effects
        if (_FESTERING in each.traits and not is_delayed)
        or (each.name == _CHAOTIC and kind == "natural")
    )


class Scars(Rule):
    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        if "scarred-by-chaos" in table[who].sheet.traits:
            of_weapons = (each for each in blows if "spell" not in each.kinds)
            if dealt := sum(each.amount for each in of_weapons if "chaotic" in each.kinds):
                add_to_tally(table, who, _CHAOTIC, dealt)
        return blows

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        if creature.effects and (kept := _unhealing(creature, kind)):
            amount = max(0, min(amount, stats_of(creature).max_hp - creature.hp - kept))
        return amount, ()

    def rallied(self, table: Table, who: CreatureId, cause: Cause | None = None) -> None:
        """Repairs, or temporary hit points that took the blow, leave less to count."""
        for name in (_CHAOTIC, _FESTERING) if table[who].effects else ():
            if scars := tally(table[who], name):
                if (missing := table.stats(who).max_hp - table[who].hp) <= 0:
                    end_effect(table, who, scars)
                elif missing < (scars.points or 0):
                    table.emit(EffectChanged(who, replace(scars, points=missing)))

    def wounded(self, table: Table, who: CreatureId) -> None:
        self.rallied(table, who)
