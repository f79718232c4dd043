"""Spells that put a creature out of reach: on another plane, or half on one."""

from bisect import bisect_left

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.outcomes import resolve
from rules.dice import D100, Dice
from rules.functions import function
from rules.model.ability import (
    Ability,
    Attack,
    BeginEffect,
    DamagePart,
    DealDamage,
    Invoke,
    SavingThrow,
)
from rules.model.amounts import Scaled, Span
from rules.model.base import DAY, CreatureId
from rules.model.events import Unaffected
from rules.model.keywords import BLINKING, OUT_OF_THE_FIGHT, OUT_OF_THE_PLANE
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.checks import chance
from rules.srd.weapons import all_kinds_of
from rules.stacking import Total
from rules.stats import Stats
from rules.table import Rule, Table

_CROSSING = frozenset({"force", "abjuration"})  # These reach the Ethereal Plane, but not back.
_SPELL_FINDS_BLINKER, _BLINKERS_SPELL_LANDS = 50, 80  # percent
_CAST_IN_TIME = "cast between blinks"  # a key of `Resolution.rolled`
# By how well a place is known, the highest d% that is on target, off target, and a like place.
_ARRIVALS = {
    "familiar": (97, 99, 100),
    "studied": (94, 97, 99),
    "seen": (88, 94, 98),
    "glimpsed": (76, 88, 96),
    "false": (0, 0, 92),
}
_MOST_MISHAPS = 20
_MISHAPS = "mishaps"  # a key of `Resolution.rolled`
_ASTRAY, _SCRAMBLED = Dice(((1, 20),), 80), DealDamage((DamagePart(Scaled("1d10")),))
_BANISHED = BeginEffect(
    "banished", Span.of(DAY), traits=(OUT_OF_THE_FIGHT, "enclosed", OUT_OF_THE_PLANE)
)


@function(
    "send-home [NUMBER]", "banishes the extraplanar, Will at -{amount} negates", roles=("unheard",)
)
def _send_home(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A user who is extraplanar too is not on its home plane, and banishes nobody."""
    by = user_of(table, use)
    at_home = by is None or "extraplanar" not in table[by].sheet.subtypes
    if at_home and "extraplanar" in table[who].sheet.subtypes:
        penalty = fixed_amount(table, use, who, call)
        save = SavingThrow("will", on_fail=(_BANISHED,))
        resolve(table, replace(use, save_bonus=-penalty), who, (save,))


@function("stray: OUTCOMES", "by d%, on target, off it or in a like place", roles=("choice",))
def _stray(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Rolls once where all the travellers land, and deals each the damage of the mishaps.

    The outcomes past the third come to each who goes `away`.
    """
    words = (use.choice or "").split(",")
    known = ",".join(word for word in words if word != "away") or "familiar"
    if _MISHAPS not in use.rolled:
        if (limits := _ARRIVALS.get(known)) is None:
            raise Refusal(f"How well is the place known? Add as={'|'.join(_ARRIVALS)}.")
        die, mishaps = _ASTRAY if known == "false" else D100, 0
        while (face := table.roll(None, "chance", die, "where the teleport leads")) > limits[-1]:
            die, mishaps = _ASTRAY, mishaps + 1
            if mishaps == _MOST_MISHAPS:
                break
        use.rolled[_MISHAPS], landing = mishaps, bisect_left(limits, face)
        resolve(table, use, who, call.outcomes[:3][landing : landing + 1])
    for _ in range(use.rolled[_MISHAPS]):
        resolve(table, replace(use, rolled={}), who, (_SCRAMBLED,))
    if "away" in words:
        resolve(table, use, who, call.outcomes[3:])


@function("lasting: OUTCOMES", "which outlasts the spell")
def _lasting(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """What has come through a gate is no part of its casting, and can't be dispelled."""
    apart = replace(use.origin, casting=0, tags=(*use.origin.tags, "undispellable"))
    resolve(table, replace(use, origin=apart, held=None), who, call.outcomes)


@function("check NUMBER WORD [: OUTCOMES]", "on a DC {amount} {scores} check")
def _check(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    dc = fixed_amount(table, use, who, call)
    if skills.roll(table, skills.roller(table.stats(who), call.words[0]), dc) >= dc:
        resolve(table, use, who, call.outcomes)


def _are_apart(source: Stats | None, target: Stats, kinds: tuple[str, ...]) -> bool:
    from_beyond = source is not None and "ethereal" in source.traits
    is_on_both = BLINKING in target.traits or (source is not None and BLINKING in source.traits)
    if is_on_both or from_beyond == ("ethereal" in target.traits):
        return False
    return from_beyond or _CROSSING.isdisjoint(kinds)


class Planes(Rule):
    def stops_ability(
        self, table: Table, use: Resolution, who: CreatureId, ability: Ability
    ) -> bool:
        by = user_of(table, use)
        if who == by or not (table[who].effects or (by and table[by].effects)):
            return False
        user, target = None if by is None else table.stats(by), table.stats(who)
        went_first = user and any(each.origin == use.origin for each in user.creature.effects)
        went_first = went_first and "planar-travel" in ability.tags  # Its companions follow.
        if user and not went_first and _are_apart(user, target, ability.tags):
            table.emit(Unaffected(who, ability.name, "ethereal"))
            return True
        # An attack roll has met the blinking already.
        if use.origin.spell_level is None or ability.aim or use.held or not user:
            return False
        if BLINKING in user.traits and not _lands(table, use, by):
            return True
        sees = not user.traits.isdisjoint(("see-invisible", "true-seeing"))
        seen = sees and not _CROSSING.isdisjoint(ability.tags)
        if BLINKING in target.traits and not (ability.area or seen):
            purpose = f"to find {target.creature.name} between blinks"
            return not chance(table, by, "miss", _SPELL_FINDS_BLINKER, purpose)
        return False

    def stops_attack(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, bonus: Total
    ) -> bool:
        defender = table.stats(target)
        kinds = all_kinds_of(attack)
        if attack.damage and _are_apart(table.stats(who), defender, kinds):
            table.emit(Unaffected(target, attack.name, "ethereal"))
            return True
        return False


def _lands(table: Table, use: Resolution, by: CreatureId | None) -> bool:
    """Rolls whether a blinking caster's spell takes effect, once for all its targets."""
    if _CAST_IN_TIME not in use.rolled:
        purpose = "to cast while on this plane"
        use.rolled[_CAST_IN_TIME] = chance(table, by, "miss", _BLINKERS_SPELL_LANDS, purpose)
    return bool(use.rolled[_CAST_IN_TIME])
