"""A smite: one melee attack with an ability's bonuses, if the target is of the right kind."""

from rules.abilities import uses
from rules.abilities.amounts import dice_for
from rules.abilities.filters import fits
from rules.model.ability import Ability, BeginEffect
from rules.model.base import CreatureId
from rules.model.events import AbilityUsed, Unaffected
from rules.model.keywords import EXTRAORDINARY
from rules.refusal import Refusal
from rules.table import Table


def smite(table: Table, who: CreatureId, target: CreatureId) -> dict[str, int]:
    """Spends a use, whatever the target. Returns what it adds to the attack and the damage."""
    user = table.stats(who)

    def works(ability: Ability) -> bool:
        return fits(table, uses.own_use(user, ability), target, ability.affects)

    def bar(ability: Ability) -> str | None:
        return uses.bar_to_use(table.state, user.creature, ability)

    if not (smites := uses.triggered_by(table, who, "smite")):
        raise Refusal(f"{user.creature.name} has no smite. Give its bonuses: mod=3 extra=4.")
    ability = min(smites, key=lambda each: (not works(each), bool(bar(each))))
    if reason := bar(ability):
        table.object_to(reason)
    table.emit(AbilityUsed(ability.name, (target,), who))
    uses.spend(table, who, ability)
    is_suppressed = "antimagic" in user.traits and EXTRAORDINARY not in ability.tags
    if is_suppressed or not works(ability):
        table.emit(
            Unaffected(target, ability.name, "antimagic" if is_suppressed else "not-subject")
        )
        return {}
    use = uses.own_use(user, ability)
    return {
        each.modifier.stat: max(0, dice_for(table, use, who, each.size).bonus)
        for outcome in ability.outcomes
        if isinstance(outcome, BeginEffect)
        for each in outcome.modifiers
    }
