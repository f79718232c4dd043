"""Items that heal their wearer, hour by hour or by closing wounds."""

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount
from rules.functions import function
from rules.gear.wards import by_itself, wards_of
from rules.model.ability import Invoke
from rules.model.base import HOUR, MINUTE, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect, Origin
from rules.model.events import EffectChanged, Working
from rules.model.keywords import CLOSES_WOUNDS
from rules.resolution import Resolution
from rules.srd.effects import begin_effect, end_effect
from rules.srd.hit_points import can_heal_naturally, change_nonlethal, restore_hp, stabilise
from rules.stats import stats_of
from rules.table import HealingKind, Rule, Table

_REGENERATES = "regenerates"
_NONLETHAL_EASES = 5 * MINUTE


@function(f"{_REGENERATES} [NUMBER] [WORDS]", "heals each hour", words=("nonlethal",))
def _regenerate(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Heals that many points, or else one a level, of the damage that its effect has counted."""
    if (effect := use.effect) is None:
        by_itself(table, use, who, call)
        return
    stats, owed = table.stats(who), effect.points or 0
    points = fixed_amount(table, use, who, call) if call.amount else stats.effective_level().value
    points = min(points, owed)
    if call.words:
        change_nonlethal(table, who, -points, "regeneration")
    elif can_heal_naturally(table, who, points):
        restore_hp(table, who, points, "regeneration", "natural")
    else:
        points = 0
    still_hurt = table[who].nonlethal if call.words else stats.max_hp - table[who].hp
    if min(owed - points, still_hurt) <= 0:
        end_effect(table, who, effect)
    elif points:
        standing = next(each for each in table[who].effects if each.id == effect.id)
        table.emit(EffectChanged(who, replace(standing, points=owed - points)))


def _count_for_regeneration(table: Table, who: CreatureId, points: int, *, lethal: bool) -> None:
    """Notes a wound on the item's effect, as only what is suffered while it is worn heals."""
    for ward, call, _ in () if table[who].sheet.lifeless else wards_of(table, who, _REGENERATES):
        every, words = (HOUR, ()) if lethal else (_NONLETHAL_EASES, ("nonlethal",))
        running = (each for each in table[who].effects if each.source == ward.name)
        if effect := next((each for each in running if each.every == every), None):
            owed = (effect.points or 0) + points if lethal else points
            table.emit(EffectChanged(who, replace(effect, points=owed)))
        elif points and (lethal or not call.amount):
            healing = Effect(
                "regenerating",
                source=ward.name,
                origin=Origin(ward.name, who, tags=ward.tags),
                repeats=(replace(call, words=words),),
                every=every,
                next_repeat=table.after(every),
                points=points,
                stacks=True,
            )
            begin_effect(table, who, healing)


class Regeneration(Rule):
    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        if table[who].sheet.gear:
            _count_for_regeneration(table, who, before - table[who].hp, lethal=True)
            if table[who].dying and CLOSES_WOUNDS in table.stats(who).traits:
                stabilise(table, who, tended=True)

    def wounded(self, table: Table, who: CreatureId) -> None:
        if table[who].nonlethal:
            _count_for_regeneration(table, who, table[who].nonlethal, lethal=False)

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        doubles = kind == "natural" and creature.rest and creature.sheet.gear
        return amount * (2 if doubles and CLOSES_WOUNDS in stats_of(creature).traits else 1), ()
