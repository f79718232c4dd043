"""What monsters throw and shoot: how far it goes, and a giant's catching of a rock."""

from rules.abilities.amounts import fixed_amount
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import SIZES, CreatureId
from rules.model.events import Rolled
from rules.resolution import Resolution
from rules.srd.checks import save_with
from rules.table import Table

_DC_BY_THROWER = {"huge": 20, "gargantuan": 25, "colossal": 25}  # The larger throw larger rocks.
_SMALL_ROCK = 15


@function("catch-rock NUMBER", "a Reflex save at {bonus} catches the rock")
def _catch_rock(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    rolls = (each for each in reversed(table.events) if isinstance(each, Rolled))
    thrower = next((each.who for each in rolls if each.key == "attack"), None)
    dc = _DC_BY_THROWER.get(SIZES[table.stats(thrower or who).size], _SMALL_ROCK)
    bonus = table.stats(who).save("ref", ())
    if bonus and (racial := fixed_amount(table, use, who, call)):
        bonus = bonus.plus("racial", racial)
    if save_with(table, who, "ref", bonus, dc, use.origin.ability):
        resolve(table, use, who, (Invoke("deflect"),))


@function("reaches NUMBER", "up to {amount} ft", roles=("range",))
def _reaches(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Objects to a `range=` beyond the farthest that a thing is thrown or shot."""
    if (use.tactics.feet or 0) > (most := fixed_amount(table, use, who, call)):
        table.object_to(f"The {use.origin.ability} reaches only {most} ft.")
