"""What is on a creature, in a word or two each and the gravest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum

from msgspec import Struct

from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.sightings import is_kept_secret
from rules.srd.conditions import LADDERS
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.views.abilities.effects import is_implied
from tracker.views.lines import short_span, time_left

AFFLICTIONS = ("diseased", "poisoned")


class Gravity(IntEnum):
    HELPLESS = 0
    STOPPED = 1  # It can't do as it likes.
    HAMPERED = 2
    NOTED = 3  # a label or a spell, for good or ill
    FAINT = 4


_BY_GRAVITY = {
    Gravity.HELPLESS: (
        *("dead", "dying", "petrified", "stable", "unconscious", "paralyzed", "asleep"),
        "helpless",
    ),
    Gravity.STOPPED: (
        *("stunned", "rebuked", "cowering", "dazed", "pinned", "nauseated", "panicked", "turned"),
        *("confused", "fascinated", "gaseous", "disabled", "staggered", "grappling", "frightened"),
    ),
    Gravity.HAMPERED: (
        *("blinded", "energy drained", "entangled", "prone", "knocked down", "exhausted"),
        *("off guard", "sickened", "shaken", "fatigued", "deafened", "dazzled"),
    ),
    Gravity.FAINT: ("ability drained", "ability damaged", "flat-footed"),
}
_GRAVITY = {name: gravity for gravity, names in _BY_GRAVITY.items() for name in names}
_PLACE = {name: place for place, name in enumerate(_GRAVITY)}


class Badge(Struct, frozen=True):
    name: str
    gravity: Gravity = Gravity.NOTED
    left: str = ""  # its time, or another figure
    secret: bool = False  # The players aren't told of it.
    condition: str | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.left, "(secret)" if self.secret else "")))


def badges(state: State, stats: Stats, holds: Sequence[str] = ()) -> list[Badge]:
    """Returns its badges. Any `holds` take the place of grappling and pinned."""
    creature, conditions = stats.creature, stats.conditions
    said = ("grappling", "pinned") if holds else ()
    names = [name for name in conditions if name not in said and not is_implied(name, conditions)]
    found = [_condition(state, creature, name) for name in names if not _is_named(creature, name)]
    found += [Badge(hold, Gravity.STOPPED, condition="grappling") for hold in holds]
    if creature.seat and creature.seat.holding and not creature.death:
        found.append(Badge("delaying" if creature.seat.holding == "delay" else "ready"))
    found += _other_effects(state, creature, {each.condition for each in found})
    return sorted(found, key=lambda each: (each.gravity, _PLACE.get(each.condition or "", 99)))


def _is_named(creature: Creature, condition: str) -> bool:
    """Tells whether the condition is a disease or a poison that shows by its own name."""
    return condition in AFFLICTIONS and all(each.name != condition for each in creature.effects)


def _other_effects(state: State, creature: Creature, shown: set[str | None]) -> Iterator[Badge]:
    """Yields the effects that no condition shows already: not `sleep` beside `asleep`."""
    copies: dict[str, list[Effect]] = defaultdict(list)
    for effect in creature.effects:
        is_told = effect.name.lower() in (*effect.conditions, NEGATIVE_LEVEL, TEMP_HP)
        if not (is_told or effect.link) and shown.isdisjoint(effect.conditions):
            copies[effect.name].append(effect)
    for name, effects in copies.items():
        gravity = Gravity.HAMPERED if any(each.forbids for each in effects) else Gravity.NOTED
        secret = all(is_kept_secret(state, creature, each) for each in effects)
        yield Badge(name, gravity, _time_of(state, effects), secret)


def _condition(state: State, creature: Creature, condition: str) -> Badge:
    gravity = _GRAVITY.get(condition, Gravity.NOTED)
    if condition == "energy drained":
        return Badge("drained", gravity, str(len(creature.negative_levels)), condition=condition)
    ladder = next((each for each in LADDERS if condition in each), ())
    wanted = {condition, *ladder}
    causes = [each for each in creature.effects if not wanted.isdisjoint(each.conditions)]
    if ladder:  # The step that shows may go as soon as any of its causes does.
        ends = [each.ends for each in causes if each.ends]
        left = short_span(time_left(state, min(ends))) if ends else ""
    else:
        left = _time_of(state, causes)
    as_typed = next((each.name for each in causes if each.name.lower() == condition), condition)
    secret = bool(causes) and all(is_kept_secret(state, creature, each) for each in causes)
    return Badge(as_typed, gravity, left, secret, condition)


def _time_of(state: State, causes: list[Effect]) -> str:
    ends = [effect.ends for effect in causes if effect.ends]
    return short_span(time_left(state, max(ends))) if ends and len(ends) == len(causes) else ""
