"""The destroyed that come back: a lich by its phylactery, and a ghost to its haunt."""

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount
from rules.abilities.effects import effect_from
from rules.functions import function
from rules.model.ability import BeginEffect, Invoke
from rules.model.base import CreatureId
from rules.model.events import Revived
from rules.resolution import Resolution
from rules.srd.checks import roll_d20
from rules.srd.effects import begin_effect
from rules.srd.hit_points import put_hp_up
from rules.srd.initiative import rejoin
from rules.stacking import total_of
from rules.table import Rule, Table


@function("return [NUMBER] [for TIME]", "is back after {lasts}", roles=("returns",))
def _return(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Leaves an effect whose end calls this again. The number is the DC of a level check."""
    if use.effect is None:
        waiting = BeginEffect(lasts=call.lasts, secret=True, then=(replace(call, lasts=None),))
        begin_effect(table, who, effect_from(table, use, who, waiting))
        return
    if call.amount:
        dc = roll_amount(table, use, who, call.amount, "DC")
        bonus = total_of("Hit Dice", table[who].sheet.level)
        if not roll_d20(table, who, "check", "level check to return", bonus, dc).passed:
            return
    if table[who].death:
        hp = table.stats(who).max_hp
        table.emit(Revived(who, 0))
        put_hp_up(table, who, hp, "raised", hp)
        rejoin(table, who)
        table.notify(Rule.renewed, who, None)
