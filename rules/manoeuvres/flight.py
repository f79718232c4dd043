"""Leaving the air: a flier that can't beat its wings, and one who is flung."""

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import DamagePart, DealDamage, Invoke
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.effects import end_conditions
from rules.table import Table

_FEET_A_DIE, _MOST_FALLING_DICE = 10, 20


def drop_if_limp(table: Table, who: CreatureId) -> None:
    """Ends the flight of one who has collapsed, unless magic or having no body keeps it aloft."""
    if any("flying" in each.conditions for each in table[who].effects):
        stats = table.stats(who)
        is_limp = "helpless" in stats.conditions or {"prone", "dazed"}.issubset(stats.conditions)
        if is_limp and not ("flying" in stats.traits or stats.incorporeal):
            end_conditions(table, who, "flying")
            table.tell("plummets", who)


@function("flung AMOUNT", "flung {amount} × 10 ft., for 1d6 each 10", roles=("choice",))
def _flung(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A flier's height comes with `as=`, and the fall counts instead if it is the worse."""
    by, height = user_of(table, use), use.choice or ""
    needs_height = height or (by is not None and "flying" in table.stats(by).own_words)
    if needs_height and not (height.isdecimal() and len(height) < 6):
        raise Refusal("From what height? Add the feet, such as as=60.")
    tens = roll_amount(table, use, who, call.amount or Scaled(), "tens of feet that it is flung")
    dice = max(1, tens, min(int(height or 0) // _FEET_A_DIE, _MOST_FALLING_DICE))
    landing = DealDamage((DamagePart(Scaled(f"{dice}d6"), ("falling",)),))
    resolve(table, replace(use, rolled={}), who, (landing,))
