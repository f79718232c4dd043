"""Wounds that go on bleeding, and those that resist healing."""

from rules.abilities.amounts import roll_amount, user_of
from rules.functions import function
from rules.model.ability import Ability, Invoke
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import Unaffected, Working
from rules.resolution import Resolution
from rules.srd.checks import roll_d20
from rules.srd.effects import end_effects
from rules.srd.hit_points import break_rest, lose_hp
from rules.stacking import total_of
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table


def _is_curse(effect: Effect) -> bool:
    return "cursed-wound" in effect.traits


@function("bleed [AMOUNT]", "loses {amount} hp")
def _bleed(table: Table, use: Resolution, who: CreatureId, outcome: Invoke) -> None:
    points = roll_amount(table, use, who, outcome.amount, "bleeding") if outcome.amount else 1
    break_rest(table, who)
    lose_hp(table, who, points, "effect", source=use.origin.ability)


class LastingWounds(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        if "healing" not in ability.tags or use.origin.spell_level is None:
            return False
        if not (dcs := [each.origin.dc or 0 for each in table[who].effects if _is_curse(each)]):
            return False
        bonus = total_of("caster level", use.origin.level)
        purpose = f"to heal {table[who].name}'s cursed wound"
        if roll_d20(table, user_of(table, use), "check", purpose, bonus, max(dcs)).passed:
            return False
        table.emit(Unaffected(who, ability.name, "cursed"))
        return True

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        cursed = kind != "magic" and any(map(_is_curse, creature.effects))
        return 0 if cursed else amount, ()

    def rallied(self, table: Table, who: CreatureId) -> None:
        creature = table[who]
        if any(map(_is_curse, creature.effects)) and creature.hp >= stats_of(creature).max_hp:
            end_effects(table, who, _is_curse)
