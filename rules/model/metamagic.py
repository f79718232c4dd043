"""The metamagic feats, and how a prepared spell's name shows them."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Metamagic = Literal[
    "empower", "enlarge", "extend", "heighten", "maximize", "quicken", "silent", "still", "widen"
]

# How many levels higher a slot each takes. Heighten raises the spell's own level instead.
EXTRA_LEVELS: dict[Metamagic, int] = {
    "empower": 2,
    "enlarge": 1,
    "extend": 1,
    "heighten": 0,
    "maximize": 3,
    "quicken": 4,
    "silent": 1,
    "still": 1,
    "widen": 3,
}
_ADJECTIVES: dict[Metamagic, str] = {
    "empower": "empowered",
    "enlarge": "enlarged",
    "extend": "extended",
    "heighten": "heightened",
    "maximize": "maximized",
    "quicken": "quickened",
    "silent": "silent",
    "still": "stilled",
    "widen": "widened",
}
BY_ADJECTIVE: dict[str, Metamagic] = {
    **{adjective: feat for feat, adjective in _ADJECTIVES.items()},
    "maximised": "maximize",
    "silenced": "silent",
    "still": "still",
}


def extra_levels(feats: Iterable[Metamagic]) -> int:
    return sum(EXTRA_LEVELS[feat] for feat in feats)


def with_adjectives(spell: str, feats: Iterable[Metamagic]) -> str:
    return " ".join((*(_ADJECTIVES[feat] for feat in feats), spell))


def metamagic_in(prepared: str, spell: str) -> tuple[Metamagic, ...] | None:
    """Returns the feats in a name such as `empowered fireball`, or None for another spell."""
    left = list(name_key(prepared))
    for word in name_key(spell):
        if word not in left:
            return None
        left.remove(word)
    if not all(word in BY_ADJECTIVE for word in left):
        return None
    return tuple(sorted({BY_ADJECTIVE[word] for word in left}))


@lru_cache(maxsize=8192)
def name_key(name: str) -> tuple[str, ...]:
    """Returns a key that ignores word order, but keeps `flesh to stone` from `stone to flesh`."""
    plain = re.sub("['’]", "", name.casefold())
    return tuple(sorted(re.findall(r"[^\s,()/]+(?: to\b)?", re.sub("[_-]", " ", plain))))
