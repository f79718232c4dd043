"""One action a round, for the slowed, the staggered, the disabled and zombies."""

from rules.abilities import uses
from rules.model.ability import Ability, Limit
from rules.model.base import CreatureId
from rules.srd.actions import hindrance
from rules.table import Table

# It goes by the round, since one of a group may act before its own place has come.
_ACTION = Ability("single action", limit=Limit(1, "round"))


def take_action(table: Table, who: CreatureId) -> None:
    """Counts the action of one who can't both move and act, and objects to a second."""
    if not (table.state.fight and hindrance(table.stats(who), "full-attack")):
        return
    if not uses.uses_left(table.state, table[who], _ACTION):
        table.object_to(f"{table[who].name} has had its one action of this round.")
    uses.spend(table, who, _ACTION)
