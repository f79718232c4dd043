"""The three kinds of special ability, and those that are a spell but for a key or two."""

from msgspec.structs import replace

from rules.model.ability import Ability, BeginEffect
from rules.model.amounts import Reduction
from rules.model.keywords import EXTRAORDINARY, NO_ACTION
from rules.model.predicates import IsOneOf

_BLANK = Ability("")
_MAY_DIFFER = ("outcomes", "aim", "area", "harmless", "targets", "shots", "duration", "immunity")
_PASSIVE = ("modifiers", "traits", "immune", "vulnerable", "resist", "dr", "halved")
_MAGICAL_KINDS = frozenset({"magic", "epic", "good", "evil", "lawful", "chaotic"})


def is_a_choice(ability: Ability) -> bool:
    """Tells whether its bearer would choose it. One that takes no action only records an event."""
    return bool(NO_ACTION not in ability.tags or ability.again or ability.casts)


def is_for_itself(ability: Ability) -> bool:
    return IsOneOf(("self",)) in ability.affects


def as_changed(spell: Ability, own: Ability) -> Ability:
    """Returns the spell that an ability stands for, with the keys in which the ability differs."""
    given = (key for key in _MAY_DIFFER if getattr(own, key) != getattr(_BLANK, key))
    # A duration of its own takes the place of concentrating.
    tags = (each for each in spell.tags if each != "concentration" or own.duration is None)
    return replace(
        spell,
        **{key: getattr(own, key) for key in given},
        affects=(*spell.affects, *own.affects),
        tags=tuple(dict.fromkeys((*tags, *own.tags))),
    )


def inborn_part(ability: Ability) -> BeginEffect | None:
    """Returns what an extraordinary quality gives at all times, if it needs no effect to show."""
    match ability:
        case Ability(trigger="always", outcomes=(BeginEffect() as gives,)):
            passive = BeginEffect(**{field: getattr(gives, field) for field in _PASSIVE})
            return gives if EXTRAORDINARY in ability.tags and gives == passive else None
    return None


def is_supernatural(reduction: Reduction) -> bool:
    """Tells whether damage reduction is magic, as it is if magic or an alignment overcomes it."""
    return any(not _MAGICAL_KINDS.isdisjoint(kinds) for kinds in reduction.bypass)
