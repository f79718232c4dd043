"""Spells that lift, hurl or slow down, and those that go by a distance that the GM gives."""

from math import ceil

from msgspec.structs import replace

from rules.abilities.amounts import fixed_amount, user_of
from rules.abilities.effects import with_modifiers
from rules.abilities.outcomes import resolve
from rules.abilities.tree import calls_in
from rules.dice import parse_dice
from rules.functions import function
from rules.model.ability import BeginEffect, Branch, DamagePart, DealDamage, Invoke
from rules.model.amounts import Modifier, Scaled
from rules.model.base import CreatureId
from rules.model.effect import Effect
from rules.model.events import EffectChanged
from rules.model.predicates import IsOneOf
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.checks import chance
from rules.srd.effects import effect_with_trait
from rules.srd.natures import MEDIUM, grapple_size_modifier, size_modifier
from rules.table import Table

_STEP, _CUBE = 5, 10  # feet
_WORST_SWAY, _EACH_INCREMENT = -5, -2
_STAYS_ETHEREAL = 50  # percent
_MOST_HURLED = 15
_WINDS = ("light", "moderate", "strong", "severe", "windstorm", "hurricane", "tornado")
_LEVELS_A_STEP = 3
_EARTHBOUND = (IsOneOf(("flying",), negated=True),)


def _steps_in(use: Resolution) -> int:
    """Returns how many squares the GM's `range` takes, which is one if none is given."""
    return ceil((use.tactics.feet or _STEP) / _STEP)


def sway(table: Table, who: CreatureId) -> None:
    """Makes the next attack of one who levitates worse than the last."""
    if floating := effect_with_trait(table[who], "unsteady"):
        worst = min((each.amount for each in floating.modifiers), default=0)
        _set_sway(table, who, floating, max(_WORST_SWAY, worst - 1))


def _set_sway(table: Table, who: CreatureId, floating: Effect, penalty: int) -> None:
    modifiers = tuple(replace(each, amount=penalty) for each in floating.modifiers)
    if modifiers != floating.modifiers:
        table.emit(EffectChanged(who, replace(floating, modifiers=modifiers)))


@function("weighing AMOUNT [WORDS]: OUTCOMES", "up to {amount} lb. in all", roles=("choice",))
def _weighing(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """No sheet has a weight, so a number in `as=` gives it. Its other words are passed on.

    It is asked for a `thing`, or for more than one Medium creature. Other words name the only
    choices that ask.
    """
    said, most = (use.choice or "").split(","), fixed_amount(table, use, who, call)
    pounds = next((each for each in said if each.isdecimal()), None)
    rest = ",".join(each for each in said if each != pounds)
    is_bulky = who != use.origin.by and (use.targets_named > 1 or table.stats(who).size > MEDIUM)
    title = use.origin.ability.capitalize()
    if pounds and int(pounds[:9]) > most:
        table.object_to(f"{title} takes no more than {most:,} lb.")
    if not pounds and ("thing" in call.words or (is_bulky and rest in (call.words or ("",)))):
        table.object_to(
            f"{title} takes up to {most:,} lb. in all. "
            f"Give the pounds, as in as={rest}{',' * bool(rest)}{most}."
        )
    resolve(table, replace(use, choice=rest or None), who, call.outcomes)


@function("turn-wind WORD", "one step for each 3 levels, to a {words} wind", words=_WINDS)
def _turn_wind(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The steps count from the wind that blew on the creature before the spell."""
    earlier = (each.dormant or each for each in table[who].effects)
    blowing = (
        gust.words[0]
        for effect in earlier
        if not effect.zone
        for gust in calls_in(effect.repeats)
        if gust.function == "wind" and gust.words[0] in _WINDS
    )
    was = next(blowing, _WINDS[0])
    if abs(_WINDS.index(call.words[0]) - _WINDS.index(was)) > use.origin.level // _LEVELS_A_STEP:
        table.object_to(f"Caster level {use.origin.level} can't turn a {was} wind so far.")


@function("moor", "it can't travel by magic while it is bound")
def _moor(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    for circle in table[who].effects:
        if not {"encircled", "sealed-in"}.isdisjoint(circle.traits):
            immune = (*circle.immune, "teleportation", "planar-travel")
            table.emit(EffectChanged(who, replace(circle, immune=immune)))


@function("steady", "its attacks start again at -1")
def _steady(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    if floating := effect_with_trait(table[who], "unsteady"):
        _set_sway(table, who, floating, -1)


@function("three-quarters-speed: OUTCOMES", "at three-quarters speed")
def _three_quarters_speed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    speed = table.stats(who).speed().value
    left = max(speed * 3 // 4 // _STEP * _STEP, min(speed, _STEP))
    resolve(table, use, who, with_modifiers(call.outcomes, Modifier("speed", left - speed)))


@function(
    "shunt [WORD]", "1d6 for each 5 ft. of solid matter", words=("by-chance",), roles=("range",)
)
def _shunt(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The GM's `range` is the way out or, for one who blinks through, the whole thickness."""
    steps = _steps_in(use)
    if call.words:
        table.count_steps(steps)
        passed = 0
        while passed < steps and chance(table, who, "chance", _STAYS_ETHEREAL, "to stay ethereal"):
            passed += 1
        steps = min(passed + 1, steps - passed)  # The nearest open space is behind it or ahead.
    if steps:
        resolve(table, use, who, (DealDamage((DamagePart(Scaled(f"{steps}d6"), ("force",)),)),))


@function(
    "fall-up [WORD]",
    "falls up, and down again when the spell ends",
    words=("ceiling",),
    roles=("range",),
)
def _fall_up(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The GM's `range` is the height of the area, or of the ceiling that stops the fall."""
    fall = Invoke("falls", Scaled(str(use.tactics.feet or _CUBE)))
    aloft = BeginEffect(conditions=("aloft",), zone=True, then=(Branch(_EARTHBOUND, (fall,)),))
    resolve(table, use, who, (fall, aloft) if call.words else (aloft,))


@function(
    "by-mind WORD",
    "{words} by caster level and casting modifier",
    words=("trip", "push", "disarm", "grab"),
)
def _by_mind(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """Makes a manoeuvre with the caster's own size. A trip or a grab begins with a touch."""
    by, manoeuvre = user_of(table, use), call.words[0]
    bonus = fixed_amount(table, use, who, replace(call, amount=Scaled(score="casting")))
    if manoeuvre in ("disarm", "grab"):
        bonus += use.origin.level
    size = MEDIUM if by is None else table.stats(by).size
    for_size = 0 if manoeuvre == "disarm" else grapple_size_modifier(size)
    attempt = Invoke(manoeuvre, Scaled(str(bonus + for_size)))
    if manoeuvre in ("trip", "grab"):
        words = ("touch", "bab") if manoeuvre == "trip" else ("touch",)
        attempt = Invoke(
            "blow", Scaled(str(bonus + size_modifier(size))), words, outcomes=(attempt,)
        )
    resolve(table, use, who, (attempt,))


@function("each-step: OUTCOMES", "for each 5 ft. walked", roles=("range",))
def _each_step(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    for _ in range(_steps_in(use)):
        if table.is_alive(who):
            resolve(table, replace(use, rolled={}), who, call.outcomes)


@function("lobbed NUMBER: OUTCOMES", "with a range increment of {amount} ft.", roles=("range",))
def _lobbed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    increments = (use.tactics.feet or 0) // max(1, fixed_amount(table, use, who, call))
    tactics = replace(use.tactics, bonus=use.tactics.bonus + _EACH_INCREMENT * increments)
    resolve(table, replace(use, tactics=tactics), who, call.outcomes)


@function("hurl", "an attack for each thing that weapon= names", roles=("weapon", "attack"))
def _hurl(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    count, __, dice = (use.weapon or "").rpartition("x")
    count, most = count.strip() or "1", min(use.origin.level, _MOST_HURLED)
    if not (dice.strip() and count.isdecimal() and 0 < int(count[:9]) <= most):
        raise Refusal(
            f'What is hurled? Give up to {most} things and their damage: weapon="3 x 1d8".'
        )
    hit = DealDamage((DamagePart(Scaled(str(parse_dice(dice.strip())))),))
    # A thing that is hurled is no spell, to damage reduction.
    thrown = replace(use, origin=replace(use.origin, spell_level=None))
    blow = Invoke("blow", Scaled(score="casting"), ("bab", "ranged"), outcomes=(hit,))
    resolve(table, thrown, who, (blow,) * int(count))
