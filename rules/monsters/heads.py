"""A hydra's heads. It has one for each bite, and one for each Hit Die when it is whole."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.abilities.amounts import roll_span
from rules.abilities.lingering import expire
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.dice import D4
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.base import DAY, ROUND, CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectEnded
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.breakage import wear_down
from rules.srd.defences import Blow
from rules.srd.effects import begin_effect, end_effect
from rules.srd.hit_points import kill, lose_hp
from rules.srd.levels import change_sheet
from rules.srd.totals import with_attacks
from rules.srd.weapons import every_attack
from rules.table import Rule, Table

MANY_HEADED = "many-headed"
_CUT, _STUMP, _EXTRA = "cut neck", "stump", "extra heads"
_TO_SEAR = 5  # points of damage


def _heads(table: Table, who: CreatureId) -> int:
    if any(each.name == "headless" for each in table[who].effects):
        return 0
    return max((each.count for each in every_attack(table[who].sheet)), default=1)


def _set_heads(table: Table, who: CreatureId, count: int) -> None:
    """Sets the number of bites. A count can't be 0, so an effect stands for having no head."""
    for effect in (each for each in table[who].effects if each.name == "headless"):
        table.emit(EffectEnded(who, effect.id))
    sheet = with_attacks(table[who].sheet, lambda bite: replace(bite, count=max(1, count)))
    change_sheet(table, who, sheet, f"heads now {count}")
    if not count:
        begin_effect(table, who, Effect("headless", forbids=("attack", "use")))


def _sears(table: Table, who: CreatureId, blows: Sequence[Blow]) -> bool:
    searing = {"acid", "cold" if table.stats(who).immune_to("fire") else "fire"}
    return sum(each.amount for each in blows if searing.intersection(each.kinds)) >= _TO_SEAR


def strike_head(table: Table, who: CreatureId, blows: Sequence[Blow]) -> None:
    """Deals a won sunder's damage to a head, which keeps its wounds until it is severed."""
    sheet = table[who].sheet
    full = max(1, sheet.hp // sheet.racial_hit_dice)
    if wear_down(table, who, _CUT, full, sum(each.amount for each in blows)) <= 0:
        _set_heads(table, who, _heads(table, who) - 1)
        if not _sears(table, who, blows):
            rounds = table.roll(who, "duration", D4, "rounds until two heads grow")
            stump = Effect(_STUMP, stacks=True, then=(Invoke("regrow"),))
            begin_effect(table, who, stump, rounds * ROUND)
        lose_hp(table, who, full // 2, "effect", source="a severed head")
        _die_if_all_are_seared(table, who)


def _die_if_all_are_seared(table: Table, who: CreatureId) -> None:
    has_stump = any(each.name == _STUMP for each in table[who].effects)
    if table.is_alive(who) and not (_heads(table, who) or has_stump):
        kill(table, who, "losing every head")


@function("regrow", "two heads grow")
def _regrow(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    original = table[who].sheet.racial_hit_dice
    _set_heads(table, who, min(_heads(table, who) + 2, 2 * original))
    if _heads(table, who) > original and all(each.name != _EXTRA for each in table[who].effects):
        begin_effect(table, who, Effect(_EXTRA, then=(Invoke("wither"),)), DAY)


@function("regrow-all [for TIME]", "lost heads and limbs grow back")
def _regrow_all(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    original, stumps = table[who].sheet.racial_hit_dice, []
    lacks_heads = "many-headed" in table.stats(who).traits and _heads(table, who) < original
    for effect in table[who].effects:
        if any(each.function == "regrow-limb" for each in calls_in(effect.then)):
            stumps.append(effect)
    if call.lasts and (stumps or lacks_heads):
        growth = Effect("regrowing", then=(Invoke("regrow-all"),))
        begin_effect(table, who, growth, roll_span(table, use, who, call.lasts, "time to regrow"))
        return
    for stump in stumps:
        expire(table, who, stump)
    if lacks_heads:
        _set_heads(table, who, original)


@function("sear-stump", "one stump grows no heads")
def _sear(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    if (stump := next((each for each in table[who].effects if each.name == _STUMP), None)) is None:
        raise Refusal(f"{table[who].name} has no stump to sear.")
    end_effect(table, who, stump)


@function("wither", "the extra heads wither")
def _wither(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    _set_heads(table, who, min(_heads(table, who), table[who].sheet.racial_hit_dice))


@function("each-head: OUTCOMES", "for each head")
def _each_head(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    heads = 1 if use.origin.by is None else _heads(table, use.origin.by)
    resolve(table, replace(use, copies=heads), who, call.outcomes)


class Heads(Rule):
    def meets_blows(self, table: Table, who: CreatureId, blows: Sequence[Blow]) -> Sequence[Blow]:
        if any(each.name == _STUMP for each in table[who].effects) and _sears(table, who, blows):
            table.tell("seared-stump", who)
        return blows

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if effect.name == _STUMP and MANY_HEADED in table[who].sheet.traits:
            _die_if_all_are_seared(table, who)
