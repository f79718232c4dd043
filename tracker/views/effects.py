"""What an effect does, and the conditions on a creature with their time left."""

from collections import defaultdict
from collections.abc import Iterator

from rules.model.ability import Ability
from rules.model.amounts import Modifier
from rules.model.base import SAVES, SCORES
from rules.model.creature import Creature
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.srd.actions import ACTION_NAMES
from rules.srd.conditions import LADDERS
from rules.srd.effects import TEMP_HP
from rules.stats import Stats
from tracker.sheets.abilities import describe_outcomes
from tracker.sheets.defences import describe_reduction
from tracker.views.lines import counted, short_span, span, time_left

_STAT_NAMES = {stat: stat.title() for stat in (*SCORES, *SAVES)} | {
    "ac": "AC",
    "max_hp": "hp",
    "init": "initiative",
}
_OPERATIONS = {
    "halve": "halved",
    "lose-third": "less a third",
    "keep-two-thirds": "less a third",
    "zero": "0",
}
_IMPLIED = {
    "helpless": ("unconscious", "paralyzed", "petrified", "asleep"),
    "unconscious": ("dying", "stable"),
    "flat-footed": ("helpless",),
}


# What the points count, for the traits that give them a meaning.
_POINTS = {"mirror-images": "image", "spell-turning": "spell level"}
# They matter less to this very turn.
_LINGERING = ("debilitated", "ability damaged", "ability drained", "poisoned", "diseased")


def describe_effect(effect: Effect) -> str:
    return ", ".join(_parts_of(effect))


def describe_points(effect: Effect) -> str:
    unit = next((_POINTS[trait] for trait in effect.traits if trait in _POINTS), "point")
    return counted(effect.points or 0, unit)


def _parts_of(effect: Effect) -> Iterator[str]:
    if effect.dormant:
        yield "suppressed"
    yield from map(describe_modifier, effect.modifiers)
    yield from (each for each in effect.conditions if each != effect.name.lower())
    yield from (f"immune to {threat.replace('-', ' ')}" for threat in effect.immune)
    yield from (f"resists {kind} {points}" for kind, points in effect.resist.items())
    if effect.temp_hp:
        yield f"{effect.temp_hp} temporary hp"
    if effect.dr:
        yield f"damage reduction {describe_reduction(effect.dr)}"
    if effect.miss_chance:
        yield f"{effect.miss_chance}% miss chance"
    if effect.points is not None:
        yield describe_points(effect)
    yield from (f"absorbs {kind}" for kind in effect.absorbs)
    yield from (f"vulnerable to {kind}" for kind in effect.vulnerable)
    yield from (trait.replace("-", " ") for trait in effect.traits if trait not in _POINTS)
    if effect.suppresses:
        yield f"suppresses {'/'.join(effect.suppresses).replace('-', ' ')}"
    yield from (f"can't {ACTION_NAMES[action]}" for action in effect.forbids)
    yield from (attack.name for attack in effect.attacks)
    yield from (ability.name for ability in effect.abilities)
    if effect.escape_dc:
        yield f"Escape Artist DC {effect.escape_dc}"
    if effect.break_dc:
        yield f"break DC {effect.break_dc}"
    if effect.repeats:
        does = describe_outcomes(Ability("", effect.repeats), effect.origin.level, effect.origin.dc)
        yield f"{does} {f'every {span(effect.every)}' if effect.every else 'each turn'}"


def stat_name(stat: str) -> str:
    return _STAT_NAMES.get(stat, stat)


def describe_modifier(modifier: Modifier) -> str:
    stat = stat_name(modifier.stat)
    if modifier.operation != "add":
        return f"{stat} {_OPERATIONS[modifier.operation]}"
    kind = "" if modifier.type == "untyped" else f" ({modifier.type})"
    against = f" against {modifier.against}" if modifier.against else ""
    return f"{modifier.amount:+} {stat}{against}{kind}"


def is_implied(condition: str, conditions: list[str]) -> bool:
    """Whether another of a creature's conditions says as much."""
    return not set(_IMPLIED.get(condition, ())).isdisjoint(conditions)


def badges(state: State, stats: Stats) -> list[str]:
    """Conditions, then other effects, each with its time left: `shaken 3r`."""
    creature = stats.creature
    conditions = [name for name in stats.conditions if not is_implied(name, stats.conditions)]
    conditions.sort(key=lambda name: name in _LINGERING)
    shown = [_timed(state, creature, name) for name in conditions if name != "flat-footed"]
    others: dict[str, list[Effect]] = defaultdict(list)
    for effect in creature.effects:
        if effect.name.lower() not in (*effect.conditions, NEGATIVE_LEVEL, TEMP_HP):
            others[effect.name].append(effect)
    shown += [_with_time(state, name, copies) for name, copies in others.items()]
    if creature.seat and creature.seat.holding and not creature.death:
        shown.insert(0, "delaying" if creature.seat.holding == "delay" else "ready")
    return [*shown, "flat-footed"] if "flat-footed" in conditions else shown


def _timed(state: State, creature: Creature, condition: str) -> str:
    if condition == "energy drained":
        return f"drained {len(creature.negative_levels)}"
    for ladder in LADDERS:
        if condition in ladder:
            # The step that shows may go as soon as any of its causes does.
            ends = [
                each.ends
                for each in creature.effects
                if each.ends and set(each.conditions) & set(ladder)
            ]
            return f"{condition} {short_span(time_left(state, min(ends)))}" if ends else condition
    causes = [effect for effect in creature.effects if condition in effect.conditions]
    as_typed = next(
        (effect.name for effect in causes if effect.name.lower() == condition), condition
    )
    return _with_time(state, as_typed, causes)


def _with_time(state: State, label: str, causes: list[Effect]) -> str:
    ends = [effect.ends for effect in causes if effect.ends]
    return (
        f"{label} {short_span(time_left(state, max(ends)))}"
        if ends and len(ends) == len(causes)
        else label
    )
