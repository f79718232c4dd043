"""What a confused creature does with its turn, whatever confused it."""

from rules.dice import D100
from rules.model.ability import Attack
from rules.model.base import CreatureId
from rules.model.effect import Effect, Origin
from rules.model.events import Behaviour, Compelled
from rules.srd.actions import hindrance
from rules.srd.effects import begin_effect, effect_with_trait, end_effect
from rules.stacking import Total
from rules.table import Rule, Table

_PROVOKED = "provoked"
# Each with the highest roll that gives it.
_BEHAVIOURS: tuple[tuple[int, Behaviour], ...] = (
    (10, "attacks"),
    (20, "normal"),
    (50, "babbles"),
    (70, "flees"),
    (100, "attacks-nearest"),
)


def _confusion(table: Table, who: CreatureId) -> Effect | None:
    return next((each for each in table[who].effects if "confused" in each.conditions), None)


class Confusion(Rule):
    def turn_started(self, table: Table, who: CreatureId) -> None:
        if provoked := effect_with_trait(table[who], _PROVOKED):
            end_effect(table, who, provoked)
        if not (cause := _confusion(table, who)) or hindrance(table.stats(who)):
            return
        if provoked:
            table.emit(Compelled(who, "attacks", provoked.origin.by))
            return
        face = table.roll(who, "chance", D100, "confusion")
        behaviour = next(each for highest, each in _BEHAVIOURS if face <= highest)
        table.emit(Compelled(who, behaviour, cause.origin.by))

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        """Stops nothing, but has the confused turn on their first attacker."""
        victim = table[target]
        if victim.seat and _confusion(table, target) and not effect_with_trait(victim, _PROVOKED):
            grudge = Effect(
                _PROVOKED,
                source=table[who].name,
                origin=Origin(by=who),
                traits=(_PROVOKED,),
                ends_on=("fight-end",),
            )
            begin_effect(table, target, grudge)
        return False
