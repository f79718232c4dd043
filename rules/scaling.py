"""What an amount that grows comes to."""

from rules.dice import Dice, parse_dice
from rules.model.amounts import Scaled
from rules.model.base import Score
from rules.model.sheet import Sheet


def dice_at(amount: Scaled, level: int, modifier: int = 0) -> Dice:
    """Returns an amount's dice at a level. `modifier` is that of the score it names, if any."""
    dice = parse_dice(amount.base)
    if amount.step is not None:
        steps = max(amount.fewest_steps, (level - amount.above) // amount.per)
        steps = steps if amount.most_steps is None else min(steps, amount.most_steps)
        dice = dice.joined(parse_dice(amount.step).times(steps))
    if amount.times_score:
        return dice.times(max(0, modifier))
    return dice.plus(modifier) if amount.score else dice


def level_for(amount: Scaled, sheet: Sheet, usual: int) -> int:
    """Returns the level that an amount goes by: the usual one, unless it names a class."""
    if amount.of_class is None:
        return usual
    in_class = sheet.class_level(amount.of_class)
    return sheet.level - in_class if amount.other_classes else in_class


def score_for(amount: Scaled, sheet: Sheet) -> Score | None:
    return (sheet.casting or "cha") if amount.score == "casting" else amount.score


def size_on(sheet: Sheet, amount: Scaled, level: int, modifier: int | None = None) -> int:
    """Returns a flat amount, of at least 0. A score's modifier is the sheet's, unless given."""
    if modifier is None:
        score = score_for(amount, sheet)
        modifier = sheet.modifier(score) if score else 0
    return max(0, dice_at(amount, level_for(amount, sheet, level), modifier).bonus)
