"""Amounts and durations, at one level."""

from rules.dice import Dice
from rules.limits import MAX_DAYS
from rules.model.ability import Invoke
from rules.model.amounts import Scaled, Span
from rules.model.base import DAY, CreatureId
from rules.resolution import Resolution
from rules.scaling import dice_at, level_for
from rules.table import Table


def dice_for(table: Table, use: Resolution, who: CreatureId, amount: Scaled) -> Dice:
    """Returns an amount's dice in one use. A score is the user's, or with no user the target's."""
    level, modifier = use.origin.level if use.measure is None else use.measure, 0
    if amount.score or amount.of_class:
        user = user_of(table, use)
        stats = table.stats(who if user is None else user)
        level, modifier = level_for(amount, stats.sheet, level), stats.modifier_in(amount)
    return dice_at(amount, level, modifier).with_metamagic(use.origin.metamagic)


def fixed_amount(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> int:
    """Returns a function's amount where it has no dice. It may be below 0."""
    return dice_for(table, use, who, call.amount or Scaled()).bonus


def user_of(table: Table, use: Resolution) -> CreatureId | None:
    """Returns who uses the ability, or None if nobody does or the user has left the campaign."""
    return use.origin.by if use.origin.by in table.state.creatures else None


def is_commanded(use: Resolution) -> bool:
    """Tells whether a command asked for the use. One that comes by itself can't be refused."""
    return use.afterwards is not None


def roll_amount(
    table: Table, use: Resolution, who: CreatureId, amount: Scaled, purpose: str
) -> int:
    dice = dice_for(table, use, who, amount)
    return max(0, table.roll(user_of(table, use), "damage", dice, purpose))


def roll_span(
    table: Table, use: Resolution, who: CreatureId, span: Span | None, purpose: str = "duration"
) -> int | None:
    """Rolls a duration, and returns its seconds, or None if it has no end."""
    if span is None or not span.unit:
        return None
    units = table.roll(None, "duration", dice_for(table, use, who, span.length), purpose)
    # What a spell does on later turns is no part of its duration.
    extended = "extend" in use.origin.metamagic and use.effect is None
    return min(max(1, units) * span.unit * (2 if extended else 1), MAX_DAYS * DAY)
