"""The names that books print for our spells."""

import re
from functools import cache, lru_cache

from rules.model.ability import Ability
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from tracker.content.catalogue import our_catalogue
from tracker.content.usual import usual
from tracker.sheets.vocabulary import one_typo_apart

_SHORTEST_MENDED = 12  # letters


def _key(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z']+", name))


@cache
def _spell_names() -> dict[str | frozenset[str], str]:
    names = list(our_catalogue("spells").names())
    return {key: name for name in names for key in (_key(name), name.lower())}


def known_spell(name: str) -> Ability | None:
    """Finds a built-in spell by its name, or else by its words in any order."""
    name = usual("renamed spells").get(name, name)
    found = _spell_names().get(name) or _spell_names().get(_key(name))
    return our_catalogue("spells").ability(found) if found else None


@lru_cache(maxsize=1024)
def present_name(name: str) -> str:
    """Mends a spell's name that is an earlier one, or is long and has one letter amiss."""
    name = str(usual("renamed spells").get(name, name))
    if len(name) < _SHORTEST_MENDED or known_spell(name):
        return name
    near = (each for each in _spell_names() if isinstance(each, str) and one_typo_apart(name, each))
    return name if re.search(r" [ivx]+$", name) else next(near, name)


def plain_spell(name: str) -> tuple[str, tuple[Metamagic, ...]]:
    """Returns a spell's name as our entry has it, and the metamagic that is printed before it."""
    first, _, rest = name.partition(" ")
    if (spell := known_spell(name)) or first not in BY_ADJECTIVE or not rest:
        return spell.name.lower() if spell else name, ()
    plain, feats = plain_spell(rest)
    return plain, (BY_ADJECTIVE[first], *feats)
