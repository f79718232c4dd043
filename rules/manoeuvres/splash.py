"""Throwing a flask, which hits one creature and splashes those beside it."""

from msgspec.structs import replace

from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike, roll_touch
from rules.dice import Dice
from rules.functions import function
from rules.manoeuvres.contests import required_user
from rules.model.ability import Attack, Invoke
from rules.model.base import CreatureId
from rules.resolution import Resolution
from rules.srd.reach import require_in_range
from rules.table import Table

_INCREMENT, _SQUARE = 10, 5
_DIRECTIONS = Dice(((1, 8),))
_LANDED = "landed"  # a key of `Resolution.rolled`


@function("thrown: OUTCOMES", "thrown at the first, and splashes the rest", roles=("attack",))
def _thrown(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Only the first target is attacked. A miss lands elsewhere, and splashes none of them."""
    if use.origin.by is None or who != use.first_target:
        if use.rolled.get(_LANDED, True):
            resolve(table, use, who, call.outcomes)
        return
    by = required_user(table, use, call)
    flask = Attack(use.origin.ability, (0,), ranged=True, touch=True, grip="light")
    strike = aimed_strike(table, use, by, who, replace(flask, increment=_INCREMENT))
    require_in_range(table, strike)
    hit = roll_touch(table, use, strike)
    use.rolled[_LANDED] = hit is not None
    if hit:
        resolve(table, hit, who, call.outcomes)
    else:
        feet = _SQUARE * ((use.tactics.feet or 0) // _INCREMENT + 1)
        direction = table.roll(None, "chance", _DIRECTIONS, "where it lands")
        table.tell("scatters", by, figures=(feet, direction))
