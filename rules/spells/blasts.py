"""Damage that data can't say: shares of a roll, random beams, meteors, thorns and wind."""

from msgspec.structs import replace

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.filters import fits
from rules.abilities.outcomes import resolve
from rules.abilities.targets import aimed_strike, roll_touch
from rules.dice import D4, Dice
from rules.functions import function
from rules.model.ability import Attack, Choice, DamagePart, DealDamage, Invoke
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.predicates import IsOneOf
from rules.resolution import Resolution
from rules.spells.dispelling import is_dispellable
from rules.table import Table

_HALF, _DOUBLE = 1, 4  # in halves
_MOST_REROLLS = 20


def _is_one_of(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> bool:
    return fits(table, use, who, (IsOneOf(call.words),))


@function("halved: OUTCOMES", "halved")
@function("half-unless WORDS: OUTCOMES", "halved unless {words}", words="tests")
def _half(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    spared = not _is_one_of(table, use, who, call)
    resolve(table, replace(use, halves=_HALF) if spared else use, who, call.outcomes)


@function("double-if WORDS: OUTCOMES", "doubled if {words}", words="tests")
def _double(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    doubled = _is_one_of(table, use, who, call)
    resolve(table, replace(use, halves=_DOUBLE) if doubled else use, who, call.outcomes)


@function("beams: OPTIONS", "by a die, one or two of")
def _beams(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """The die has a face for each option, and one more that means two of them."""
    choices = (each for each in call.outcomes if isinstance(each, Choice))
    beams = list(next(choices).options.items())
    die, purpose = Dice(((1, len(beams) + 1),)), f"which beam strikes {table[who].name}"
    faces, wanted = [], 1
    for _ in range(_MOST_REROLLS):
        if (face := table.roll(None, "check", die, purpose)) > len(beams):
            wanted = 2
        else:
            faces.append(face)
        if len(faces) == wanted:
            break
    for color, outcomes in (beams[face - 1] for face in faces):
        if not table[who].death:
            table.tell("beam", who, text=color)
            resolve(table, use, who, outcomes)


def _damage(amount: Scaled, kind: str) -> tuple[DealDamage]:
    return (DealDamage((DamagePart(amount, (kind,)),)),)


@function("meteor AMOUNT: OUTCOMES", "a ray for {amount}, and no save if it hits")
def _meteor(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = user_of(table, use)
    if by is not None and use.first_target == who:
        attack = Attack("meteor", (0,), ranged=True, touch=True)
        if hit := roll_touch(table, use, aimed_strike(table, use, by, who, attack)):
            hit = replace(hit, area=False)
            resolve(table, hit, who, _damage(call.amount or Scaled(), "bludgeoning"))
            use = replace(use, willing=True)
    if not table[who].death:
        resolve(table, use, who, call.outcomes)


@function("roll-away", "rolled 1d4 × 10 ft., for 1d4 nonlethal each 10")
def _roll_away(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    tens = table.roll(None, "check", D4, f"tens of feet that {table[who].name} is rolled")
    resolve(table, replace(use, rolled={}), who, _damage(Scaled(f"{tens}d4"), "nonlethal"))


@function("douse NUMBER", "dispel checks on fire spells at {bonus}")
def _douse(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    fires = (each for each in table[who].effects if "fire" in each.origin.tags)
    for name in dict.fromkeys(each.origin.ability for each in fires if is_dispellable(each)):
        resolve(table, replace(use, choice=name), who, (Invoke("dispel", call.amount),))


@function("free-rounds AMOUNT", "{amount} rounds to act in")
def _free_rounds(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    rounds = roll_amount(table, use, who, call.amount or Scaled(), "number of rounds")
    table.tell("free-rounds", who, figures=(rounds,))
