"""The creatures that are tried for a summoning or a change of shape, or that rise as spawn."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.abilities.tree import calls_in
from rules.functions import FUNCTIONS, has_role
from rules.model.ability import Ability, Invoke
from rules.model.amounts import Scaled
from rules.model.base import SIZES
from rules.model.sheet import Conjured, Sheet
from rules.refusal import Refusal
from rules.scaling import dice_at
from rules.stats import Stats
from tracker.content.bodies import with_inborn
from tracker.content.equipping import equipped
from tracker.content.summon_lists import as_listed, summon_list

if TYPE_CHECKING:  # It is slow to import, and few fights need it.
    from tracker.importers.library import Library

_MOST_TRIED = 4


def bodies_for(user: Stats, ability: Ability, level: int) -> Sequence[Conjured | None]:
    """Returns the strongest few that it may allow, or a lone None if it takes no creature."""
    for call in calls_in(ability.outcomes):
        if call.function in FUNCTIONS and (offer := FUNCTIONS[call.function].creatures):
            if has_role(call, "listed"):
                found = _from_a_list(call, is_afloat="in-water" in user.own_words)
            elif names := list(offer(call)):
                found = (body for name in names for body in conjured(name))
            else:
                found = _shapes(user.sheet, call, level)
            return list(islice(found, _MOST_TRIED))
    return [None]


def _from_a_list(call: Invoke, *, is_afloat: bool) -> Iterator[Conjured]:
    highest, levels = dice_at(call.amount or Scaled(), 1).bonus, summon_list(call.words[0])
    listed = (body for name in levels if levels[name] == highest for body in _listed(name, highest))
    found = (body for body in listed if is_afloat or not body.footnote)
    return iter(sorted(found, key=lambda each: -Fraction(each.sheet.cr or 0)))


def _shapes(user: Sheet, call: Invoke, level: int) -> Iterator[Conjured]:
    """Yields the built-in creatures of the types and sizes that the call names, by their CR."""
    from tracker.content.starters import keys_in, starter_tables

    words = {user.type if word == "own" else word for word in call.words} or {user.type}
    sizes = words.intersection(SIZES) or SIZES
    starters = ((name, keys_in(table)) for name, table in starter_tables().items())
    for name, keys in sorted(starters, key=lambda each: -Fraction(each[1].get("cr", 0))):
        if keys.get("type", "humanoid") in words and keys.get("size", "medium") in sizes:
            bodies = (body for body in conjured(name) if body.sheet.level <= level)
            yield from (replace(body, sheet=with_inborn(body.sheet)) for body in bodies)


@cache
def conjured(name: str) -> list[Conjured]:
    """Returns the creature of that name, if the library has it."""
    with suppress(Refusal):
        return [Conjured(name.lower(), _found(name))]
    return []


@cache
def _listed(name: str, level: int) -> list[Conjured]:
    with suppress(Refusal):
        return [as_listed(name, level, _found)]
    return []


def _found(name: str) -> Sheet:
    return equipped(_library().find(name))


@cache
def _library() -> "Library":
    from tracker.importers.library import Library

    return Library()
