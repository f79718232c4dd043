"""What a familiar or a special mount does to its master."""

from rules.abilities.amounts import fixed_amount
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.resolution import Resolution
from rules.srd.bonds import is_bound_to
from rules.srd.levels import add_xp
from rules.table import Table


@function("master: OUTCOMES", "on its master")
def on_master(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    for master in table.creatures:
        if is_bound_to(table[who].sheet, master.name) and not master.death:
            resolve(table, use, master.id, call.outcomes)


@function("lose-xp NUMBER", "loses {amount} XP")
def lose_xp(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if table[who].side == "party":
        add_xp(table, who, -fixed_amount(table, use, who, call))
