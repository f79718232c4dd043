"""Flanking, and the sneak attack."""

from msgspec.structs import replace

from rules.abilities.amounts import dice_for
from rules.abilities.uses import own_use, triggered_by
from rules.dice import Dice, parse_dice
from rules.model.ability import DealDamage
from rules.model.base import CreatureId
from rules.model.events import Unaffected
from rules.model.tactics import Tactics
from rules.srd.attack_roll import concealment, is_fortified
from rules.srd.hives import is_watched_over
from rules.srd.strike import Strike
from rules.stats import Stats
from rules.table import Table

SNEAK = "sneak"  # in place of a kind, on extra dice that the GM types
_LEVELS_TO_OUTFLANK = 4
_SNEAK_RANGE = 30


def with_flanking_judged(
    table: Table, who: CreatureId, target: CreatureId, tactics: Tactics
) -> Tactics:
    """Takes flanking out where it does no good, and logs that."""
    if "flank" not in tactics:
        return tactics
    if is_watched_over(table, target):
        table.tell("hive-watch", target)
    elif _can_flank(table.stats(who), table.stats(target)):
        return tactics
    else:
        table.emit(Unaffected(target, "flanking", "immune"))
    return replace(tactics, words=tuple(word for word in tactics.words if word != "flank"))


def _can_flank(attacker: Stats, defender: Stats) -> bool:
    if defender.immune_to("flanking"):
        return False
    guards = defender.terms("guard_level")
    # Uncanny dodge from a second class is the improved kind.
    if len(guards) < 2 and "improved-uncanny-dodge" not in defender.traits:
        return True
    level = sum(each.amount for each in guards) or defender.sheet.level
    return attacker.total("sneak_level") >= level + _LEVELS_TO_OUTFLANK


def sneak_dice(table: Table, who: CreatureId) -> Dice | None:
    """Returns a creature's sneak attack dice. An ability's printed total replaces the class's."""
    stats = table.stats(who)
    for ability in triggered_by(table, who, "sneak"):
        for outcome in ability.outcomes:
            if isinstance(outcome, DealDamage):
                return dice_for(table, own_use(stats, ability), who, outcome.parts[0].amount)
    count = stats.total("sneak_dice")
    return Dice(((count, 6),)) if count > 0 else None


def sneak_attack(table: Table, strike: Strike) -> Dice | None:
    """Returns the dice that a sneak attack adds to a hit. Typed dice replace its own."""
    typed = (parse_dice(each.amount) for each in strike.tactics.extra if SNEAK in each.kinds)
    dice = next(typed, None)
    if dice is None and _has_an_opening(strike):
        dice = sneak_dice(table, strike.who)
    return dice if dice and _finds_a_vital_spot(table, strike) else None


def _has_an_opening(strike: Strike) -> bool:
    tactics = strike.tactics
    if tactics.sneak is not None:
        return tactics.sneak
    # The flat of a blade finds no vitals.
    is_clumsy = strike.attack.automatic or (tactics.nonlethal and strike.is_against_the_grain)
    is_near = (tactics.feet or 0) <= _SNEAK_RANGE
    return is_near and not is_clumsy and ("flank" in tactics or strike.is_off_guard)


def _finds_a_vital_spot(table: Table, strike: Strike) -> bool:
    """Returns whether a sneak attack can hurt the target, and logs why if not."""
    if strike.defender.immune_to("critical-hits"):
        table.emit(Unaffected(strike.target, "sneak attacks", "immune"))
    elif concealment(strike):
        table.tell("no-sneak-attack")
    else:
        return not is_fortified(table, strike, "sneak attack")
    return False
