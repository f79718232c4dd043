"""The help that is given with an ability which the GM runs from its words."""

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.uses import abilities_of
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.resolution import Resolution
from rules.table import Table


@function("by-hand", "yours to run")
def _by_hand(table: Table, use: Resolution, _: CreatureId, __: Invoke) -> None:
    if (by := user_of(table, use)) is not None:
        ability = abilities_of(table[by], table.rules).get(use.origin.ability)
        table.tell("by-hand", text=ability.text if ability else "")
        table.tell("to-complete", by, text=use.origin.ability)


@function("roll AMOUNT", "rolls {amount}")
def _roll(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if call.amount:
        roll_amount(table, use, who, call.amount, f"the dice of {use.origin.ability}")
