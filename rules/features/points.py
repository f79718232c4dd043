"""Abilities whose uses are points, spent several at a time: lay on hands and its like."""

from bisect import bisect_left

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import user_of
from rules.abilities.outcomes import resolve
from rules.abilities.wounds import is_healed_by
from rules.functions import function
from rules.model.ability import Cure, Invoke
from rules.model.base import CreatureId
from rules.resolution import Resolution
from rules.srd.hit_points import healing_room
from rules.table import Rule, Table


@function("spend: OUTCOMES", "with the points spent as the level")
def pay_in_points(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Resolves the outcomes with the points spent standing in for the level."""
    by = user_of(table, use)
    ability = left = None
    if by is not None:
        ability = uses.abilities_of(table[by], table.rules).get(use.origin.ability)
        left = uses.uses_left(table.state, table[by], ability) if ability else None
    if by is None or ability is None or left is None:
        resolve(table, use, who, call.outcomes)
        return
    if use.amount and use.amount > left:
        table.object_to(f"{table[by].name} has only {left} of {ability.name} left.")
    # With none left, the GM has said anyway, and gets a day's worth.
    most = left or (ability.limit and ability.limit.uses) or 0
    points = use.amount or min(most, _points_needed(table, who, call, most))
    if not points:
        table.tell("needs-no-healing", who)
        return
    paid = replace(use, origin=replace(use.origin, level=points), copies=1, critical=False)
    resolve(table, paid, who, call.outcomes)
    uses.spend(table, by, ability, points)


def _points_needed(table: Table, who: CreatureId, call: Invoke, most: int) -> int:
    """Returns the points that would heal the target as far as it can be, or destroy it."""
    target = table[who]
    cure = next((each for each in call.outcomes if isinstance(each, Cure)), None)
    if cure is None:
        return 1
    if not is_healed_by(target.sheet, cure):
        return max(1, target.hp + target.temp_hp)

    def worth(points: int) -> int:
        for rule in table.rules_at(Rule.limit_healing):
            points = rule.limit_healing(target, points, "magic")[0]
        return points

    return bisect_left(range(most), max(healing_room(table, who), target.nonlethal), key=worth)
