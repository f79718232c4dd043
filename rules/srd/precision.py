"""Flanking, and the sneak attack."""

from functools import lru_cache

from rules.abilities.amounts import dice_for
from rules.abilities.triggers import triggered_by
from rules.abilities.uses import own_use
from rules.dice import Dice, parse_dice
from rules.model.ability import Attack, DealDamage
from rules.model.base import CreatureId
from rules.model.commands import Tactics
from rules.model.events import Unaffected
from rules.model.sheet import ClassLevels
from rules.srd.attack_roll import concealment, loses_dex
from rules.srd.totals import class_level
from rules.table import Table

SNEAK = "sneak"  # in place of a kind, on extra dice that the GM types
# The level of a class's first die, and the levels from one die to the next.
_SNEAK_STEPS = {
    "rogue": (1, 2),
    "assassin": (1, 2),
    "arcane trickster": (2, 2),
    "blackguard": (4, 3),
}
_DODGERS = ("barbarian", "rogue", "assassin", "shadowdancer", "dwarven defender")
_LEVELS_TO_OUTFLANK = 4


def flanks(table: Table, who: CreatureId, target: CreatureId) -> bool:
    """Returns whether standing on the far side does any good, and logs it if not."""
    defender, sheet = table.stats(target), table[who].sheet
    immune = defender.immune_to("flanking")
    if "improved-uncanny-dodge" in defender.traits and not immune:
        level = class_level(defender.sheet, *_DODGERS) or defender.sheet.level
        immune = class_level(sheet, "rogue", "assassin") < level + _LEVELS_TO_OUTFLANK
    if immune:
        table.emit(Unaffected(target, "flanking", "immune"))
    return not immune


def sneak_dice(table: Table, who: CreatureId) -> Dice | None:
    """Returns a creature's sneak attack dice. An ability's printed total replaces the class's."""
    for ability in triggered_by(table, who, "sneak"):
        for outcome in ability.outcomes:
            if isinstance(outcome, DealDamage):
                use = own_use(table.stats(who), ability)
                return dice_for(table, use, who, outcome.parts[0].amount)
    count = _dice_by_class(table[who].sheet.classes)
    return Dice(((count, 6),)) if count else None


@lru_cache(maxsize=256)
def _dice_by_class(classes: tuple[ClassLevels, ...]) -> int:
    return sum(
        len(range(first, sum(each.levels for each in classes if each.name == name) + 1, step))
        for name, (first, step) in _SNEAK_STEPS.items()
    )


def sneak_attack(
    table: Table, who: CreatureId, target: CreatureId, attack: Attack, tactics: Tactics
) -> Dice | None:
    """Returns the dice that a sneak attack adds to a hit. Typed dice replace its own."""
    dice = next((parse_dice(each.amount) for each in tactics.extra if SNEAK in each.kinds), None)
    if dice is None and (own := sneak_dice(table, who)):
        dice = own if _has_an_opening(table, who, target, attack, tactics) else None
    return dice if dice and _finds_a_vital_spot(table, who, target, tactics) else None


def _has_an_opening(
    table: Table, who: CreatureId, target: CreatureId, attack: Attack, tactics: Tactics
) -> bool:
    if tactics.sneak is not None:
        return tactics.sneak
    if attack.automatic:
        return False
    return tactics.flank or loses_dex(table.stats(who), table.stats(target), ranged=attack.ranged)


def _finds_a_vital_spot(
    table: Table, who: CreatureId, target: CreatureId, tactics: Tactics
) -> bool:
    """Returns whether a sneak attack can hurt the target, and logs why if not."""
    defender = table.stats(target)
    if defender.immune_to("critical-hits"):
        table.emit(Unaffected(target, "sneak attacks", "immune"))
    elif concealment(table.stats(who), defender, tactics.miss_chance):
        table.tell("no-sneak-attack")
    else:
        return True
    return False
