"""Amounts and durations, at one level."""

from rules.dice import Dice, parse_dice
from rules.limits import MAX_DAYS
from rules.model.ability import Invoke
from rules.model.amounts import Scaled, Span
from rules.model.base import DAY, CreatureId, modifier_of
from rules.resolution import Resolution
from rules.table import Table


def dice_at(amount: Scaled, level: int, modifier: int = 0) -> Dice:
    """Returns an amount's dice at a level. `modifier` is that of the score it names, if any."""
    dice = parse_dice(amount.base).plus(modifier if amount.score else 0)
    if amount.step is None:
        return dice
    steps = max(amount.fewest_steps, (level - amount.above) // amount.per)
    steps = steps if amount.most_steps is None else min(steps, amount.most_steps)
    return dice.joined(parse_dice(amount.step).times(steps))


def dice_for(table: Table, use: Resolution, who: CreatureId, amount: Scaled) -> Dice:
    """Returns an amount's dice in one use. A score is the user's, or with no user the target's."""
    modifier = 0
    if amount.score:
        user = user_of(table, use)
        stats = table.stats(who if user is None else user)
        score = (stats.sheet.casting or "cha") if amount.score == "casting" else amount.score
        modifier = modifier_of(stats.score(score))
    return dice_at(amount, use.origin.level, modifier).with_metamagic(use.origin.metamagic)


def fixed_amount(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> int:
    """Returns a function's amount where it has no dice. It may be below 0."""
    return dice_for(table, use, who, call.amount or Scaled()).bonus


def user_of(table: Table, use: Resolution) -> CreatureId | None:
    """Returns who uses the ability, or None if nobody does or the user has left the campaign."""
    return use.origin.by if use.origin.by in table.state.creatures else None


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
