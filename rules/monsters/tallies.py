"""Outcomes that go by a count: of mouths that cling, of thralls, of a herd, of hours or doses."""

from msgspec.structs import replace

from rules.abilities import uses
from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.effects import is_named_by
from rules.abilities.filters import on_one_side
from rules.abilities.lingering import expire
from rules.abilities.outcomes import resolve
from rules.functions import function
from rules.model.ability import Ability, Invoke, Limit
from rules.model.base import ROUND, CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import EffectChanged, Unaffected
from rules.resolution import Resolution
from rules.srd.actions import hindrance
from rules.srd.checks import chance
from rules.srd.effects import begin_effect, end_effect, spend_points
from rules.srd.hit_points import carrying_hp
from rules.table import Table

_TIME_TO_SETTLE = 11 * ROUND  # the round of the roll, and then a minute's rest


def tally(creature: Creature, name: str) -> Effect | None:
    return next((each for each in creature.effects if each.name == name), None)


def add_to_tally(
    table: Table, who: CreatureId, name: str, points: int, seconds: int | None = None
) -> int:
    """Keeps a count as the points of a secret effect, and returns what it has come to."""
    if earlier := tally(table[who], name):
        points += earlier.points or 0
        ends = table.after(seconds) if seconds else None
        table.emit(EffectChanged(who, replace(earlier, points=points, ends=ends)))
    else:
        begin_effect(table, who, Effect(name, secret=True, points=points), seconds)
    return points


@function("growing-chance: OUTCOMES", "on a chance that grows by 1% each round")
def _growing_chance(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    name = f"chance of {use.origin.ability or 'it'}"
    percent = min(100, add_to_tally(table, who, name, 1, _TIME_TO_SETTLE))
    if chance(table, who, "chance", percent, f"the {name}"):
        resolve(table, use, who, call.outcomes)


@function("after-rounds NUMBER: OUTCOMES", "once it has gone on for over {amount} rounds in a row")
def _after_rounds(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    name = f"rounds of {use.origin.ability or 'it'}"
    if add_to_tally(table, who, name, 1, 2 * ROUND) > fixed_amount(table, use, who, call):
        resolve(table, use, who, call.outcomes)


def _bears_enough(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> bool:
    borne = sum(each.name in call.words for each in table[who].effects)
    return borne >= fixed_amount(table, use, who, call)


@function("with-at-least NUMBER WORDS: OUTCOMES", "with at least {amount} × {words}")
def _with_at_least(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if _bears_enough(table, use, who, call):
        resolve(table, use, who, call.outcomes)


@function("with-fewer-than NUMBER WORDS: OUTCOMES", "with fewer than {amount} × {words}")
def _with_fewer_than(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if not _bears_enough(table, use, who, call):
        resolve(table, use, who, call.outcomes)


@function("keeps NUMBER WORDS [: OUTCOMES]", "up to {amount} of {words} at a time")
def _keeps(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Past the limit its outcomes are left out, or if it has none, the command is refused."""
    by, most = user_of(table, use) or who, fixed_amount(table, use, who, call)
    effects = (effect for bearer in table.creatures for effect in bearer.effects)
    if sum(x.origin.by == by and is_named_by(x, call.words) for x in effects) < most:
        resolve(table, use, who, call.outcomes)
    elif call.outcomes:
        table.emit(Unaffected(who, call.words[0], "pool"))
    else:
        table.object_to(f"{table[by].name} has {most} of {call.words[0]} already, its limit.")


@function("band NUMBER [: OUTCOMES]", "for each {amount} of its kind")
def _band(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Counts those of the user's side who have this same ability, and can act."""
    user, needed = table[user_of(table, use) or who], max(1, fixed_amount(table, use, who, call))
    alike = (
        x for x in table.creatures if use.origin.ability in (a.name for a in x.sheet.abilities)
    )
    kin = (each for each in alike if on_one_side(each, user))
    able = sum(not hindrance(table.stats(each.id)) for each in kin)
    if able < needed:
        table.object_to(f"That takes {needed} of {user.name}'s kind, and there are {able}.")
    resolve(table, replace(use, copies=max(1, able // needed)), who, call.outcomes)


@function("use-up WORDS: OUTCOMES", "while its {words} last")
def _use_up(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = user_of(table, use) or who
    if (supply := tally(table[by], call.words[0])) and supply.points:
        spend_points(table, by, supply.id, 1)
        resolve(table, use, who, call.outcomes)


@function("once-each: OUTCOMES", "once a round on each target")
def _once_each(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if table.state.fight and (by := user_of(table, use)) is not None:
        allowance = Ability(f"{use.origin.ability} on {who}", limit=Limit(1, "turn"))
        if uses.bar_to_use(table.state, table[by], allowance):
            table.emit(Unaffected(who, f"a second {use.origin.ability}", "not-subject"))
            return
        uses.spend(table, by, allowance)
    resolve(table, use, who, call.outcomes)


@function("count-down", "1 point less, and at 0 its time has run out")
def _count_down(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    if use.effect and (use.effect.points or 0) > 1:
        spend_points(table, who, use.effect.id, 1)
    elif use.effect:
        expire(table, who, use.effect)


@function("fade", "the bonus falls by 1")
def _fade(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """Of several effects of one name, only the oldest fades."""
    effect = use.effect and tally(table[who], use.effect.name)
    if not (effect and use.effect and effect.id == use.effect.id):
        return
    if left := tuple(replace(x, amount=x.amount - 1) for x in effect.modifiers if x.amount > 1):
        with carrying_hp(table, who, "effect-end", effect.name):
            table.emit(EffectChanged(who, replace(effect, modifiers=left)))
        return
    end_effect(table, who, effect)
    if heir := tally(table[who], effect.name):
        table.emit(EffectChanged(who, replace(heir, next_repeat=effect.next_repeat)))
