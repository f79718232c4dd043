"""The three kinds of special ability, and those that are a spell but for a key or two."""

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.keywords import EXTRAORDINARY
from rules.model.predicates import IsOneOf

__all__ = ["EXTRAORDINARY", "SPELL_LIKE", "SUPERNATURAL", "as_changed", "is_for_itself"]

SUPERNATURAL = "supernatural"  # It is magic, but meets no spell resistance and can't be dispelled.
SPELL_LIKE = "spell-like"

_BLANK = Ability("")
_MAY_DIFFER = ("outcomes", "aim", "area", "harmless", "targets", "duration", "immunity")


def is_for_itself(ability: Ability) -> bool:
    return IsOneOf(("self",)) in ability.affects


def as_changed(spell: Ability, own: Ability) -> Ability:
    """Returns the spell that an ability stands for, with the keys in which the ability differs."""
    given = (key for key in _MAY_DIFFER if getattr(own, key) != getattr(_BLANK, key))
    return replace(
        spell,
        **{key: getattr(own, key) for key in given},
        affects=(*spell.affects, *own.affects),
        tags=tuple(dict.fromkeys((*spell.tags, *own.tags))),
    )
