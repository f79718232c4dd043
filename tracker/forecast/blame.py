"""Who and what brought each character down."""

from collections.abc import Collection, Iterator

from rules.model.creature import CreatureId
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.events import (
    AbilityChanged,
    Added,
    CreatureFact,
    Died,
    DueTo,
    EffectBegan,
    Event,
    HpChanged,
)
from rules.model.state import State
from rules.sightings import without_number

Blame = tuple[str, str]  # the kind of creature, and its weapon, spell or ability


def blames(
    state: State, events: list[Event], victims: Collection[CreatureId], *, for_death: bool
) -> Iterator[Blame]:
    """Yields the cause of each victim's death, or first fall: the last harm that led up to it."""
    names = {who: each.name for who, each in state.creatures.items()}
    causes: dict[CreatureId, DueTo] = {}
    waiting = set(victims)
    for event in events:
        if type(event) is Added:
            names[event.who] = event.name
        elif isinstance(event, CreatureFact) and event.who in waiting:
            if event.due_to and event.due_to.by not in (None, event.who) and _is_harm(event):
                # An effect, such as a negative level, is laid to what gave it.
                is_echo = event.due_to.kind == "effect" and event.who in causes
                if not (is_echo and causes[event.who].by == event.due_to.by):
                    causes[event.who] = event.due_to
            falls = type(event) is HpChanged and event.hp < 0
            if type(event) is Died or (falls and not for_death):
                waiting.remove(event.who)
                if (cause := causes.get(event.who)) and cause.by in names:
                    yield without_number(names[cause.by]), cause.what


def _is_harm(event: Event) -> bool:
    if isinstance(event, HpChanged):
        return event.cause == "damage"
    if isinstance(event, EffectBegan):
        return bool(event.effect.repeats) or event.effect.name == NEGATIVE_LEVEL
    return isinstance(event, Died | AbilityChanged)
